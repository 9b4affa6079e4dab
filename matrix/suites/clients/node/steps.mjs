// The steps that both TypeScript clients take, given as: SERVER PROTOCOL_VERSION.

import assert from "node:assert/strict";

export const [command, version] = process.argv.slice(2);
export const info = { name: "gpui-mcp-client-tests", version: "1" };
export const messages = "gpui://messages";

export function text(result) {
  assert.ok(!result.isError, JSON.stringify(result));
  return result.content[0].text;
}

export async function call(client, name, args = {}) {
  return text(await client.callTool({ name, arguments: args }));
}

export async function lookAndClick(client) {
  const { tools } = await client.listTools();
  assert.ok(tools.some((tool) => tool.name === "click_element"));
  assert.match(await call(client, "wait_for_element", { id: "target" }), /#target/);
  await call(client, "click_element", { id: "target" });

  const wrong = await client.callTool({ name: "click_element", arguments: { di: "target" } });
  assert.ok(wrong.isError);
  assert.match(wrong.content[0].text, /^invalid_argument: /);

  const shot = await client.callTool({ name: "screenshot", arguments: {} });
  const image = shot.content.find((block) => block.type === "image");
  assert.ok(image, JSON.stringify(shot));
  assert.equal(image.mimeType, "image/png");
  assert.equal(Buffer.from(image.data, "base64").toString("latin1", 1, 4), "PNG");
}

/** Makes the app post a message that holds `words`. */
export async function post(client, words) {
  await call(client, "execute_app_command", { name: "post", arguments: { text: words } });
}

/** `updated` is the promise of the next notification about a resource. */
export async function hearOfAMessage(client, updated) {
  await post(client, "announced");
  assert.equal((await updated).params.uri, messages);
  const { contents } = await client.readResource({ uri: messages });
  assert.match(contents[0].text, /announced/);
  assert.match(await call(client, "wait_for_messages"), /announced/);
}
