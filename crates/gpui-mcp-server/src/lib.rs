//! The gpui-mcp binary: an MCP server and command line for GPUI apps.
