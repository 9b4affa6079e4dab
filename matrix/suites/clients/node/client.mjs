// Version 2 of the official TypeScript client, on any protocol version.

import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import {
  command,
  hearOfAMessage,
  info,
  lookAndClick,
  messages,
  post,
  text,
  version,
} from "./steps.mjs";

const modern = version >= "2026-07-28";
const negotiation = modern
  ? { versionNegotiation: { mode: { pin: version } } }
  : { supportedProtocolVersions: [version] };

async function connect(extensions) {
  const connected = new Client(info, { ...negotiation, extensions });
  await connected.connect(new StdioClientTransport({ command }));
  assert.equal(connected.getNegotiatedProtocolVersion(), version);
  return connected;
}

const client = await connect([]);
await lookAndClick(client);

const updated = new Promise((resolve) => {
  client.setNotificationHandler("notifications/resources/updated", resolve);
});
if (modern) {
  await client.listen({ resourceSubscriptions: [messages] });
} else {
  await client.subscribeResource({ uri: messages });
}
await hearOfAMessage(client, updated);

// A second server, whose client declares tasks.
const tasks = new TasksClientExtension();
const waiter = await connect([tasks]);
const wait = { name: "wait_for_messages", arguments: { timeout_ms: 30000 } };
if (modern) {
  const { task } = await tasks.callTool(wait);
  assert.equal(task.status, "working");
  await post(client, "awaited");
  assert.match(text((await tasks.waitFor(task.taskId)).result), /awaited/);

  const { task: unwanted } = await tasks.callTool(wait);
  await tasks.cancel(unwanted.taskId);
  assert.equal((await tasks.waitFor(unwanted.taskId)).status, "cancelled");
} else {
  const [outcome] = await Promise.all([tasks.callTool(wait), post(client, "awaited")]);
  assert.equal(outcome.kind, "result");
  assert.match(text(outcome.result), /awaited/);
}
await Promise.all([client.close(), waiter.close()]);
