"""The official Python client, given: SERVER PROTOCOL_VERSION."""

import asyncio
import base64
import sys

from mcp import Client, StdioServerParameters

MESSAGES = "gpui://messages"


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result
    return result.content


async def main(command, version):
    # "auto" probes with server/discover, and "legacy" asks for the newest handshake.
    modern = version >= "2026-07-28"
    server = StdioServerParameters(command=command)
    async with Client(server, mode="auto" if modern else "legacy") as client:
        assert client.protocol_version == version, client.protocol_version
        listing = await client.list_tools()
        assert "click_element" in [tool.name for tool in listing.tools]
        await call(client, "wait_for_element", id="target")
        await call(client, "click_element", id="target")

        _, image = await call(client, "screenshot")
        assert base64.b64decode(image.data).startswith(b"\x89PNG")

        if modern:
            async with client.listen(resource_subscriptions=[MESSAGES]) as updates:
                words = {"text": "announced"}
                await call(client, "execute_app_command", name="post", arguments=words)
                assert (await anext(updates)).uri == MESSAGES
            [page] = await call(client, "wait_for_messages")
            assert "announced" in page.text, page


asyncio.run(main(*sys.argv[1:]))
