// Version 1 of the official TypeScript SDK, which always asks for its newest protocol version.

import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { command, hearOfAMessage, info, lookAndClick, messages, version } from "./steps.mjs";

const client = new Client(info);
const transport = new StdioClientTransport({ command });
let negotiated;
transport.setProtocolVersion = (agreed) => {
  negotiated = agreed;
};
await client.connect(transport);
assert.equal(negotiated, version);
await lookAndClick(client);

const updated = new Promise((resolve) => {
  client.setNotificationHandler(ResourceUpdatedNotificationSchema, resolve);
});
await client.subscribeResource({ uri: messages });
await hearOfAMessage(client, updated);
await client.close();
