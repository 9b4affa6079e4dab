//! Internal to gpui-mcp: the adapter for `gpui-pre` and GPUI Kit.
#![warn(missing_docs)]

include!(env!("GPUI_MCP_ADAPTER_SOURCE"));
