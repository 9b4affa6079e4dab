//! Internal to gpui-mcp: the adapter for `gpui-ce`.
#![warn(missing_docs)]

include!(env!("GPUI_MCP_ADAPTER_SOURCE"));
