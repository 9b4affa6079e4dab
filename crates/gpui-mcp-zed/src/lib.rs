//! Internal to gpui-mcp: the adapter for Zed's `gpui`.
#![warn(missing_docs)]

include!(env!("GPUI_MCP_ADAPTER_SOURCE"));
