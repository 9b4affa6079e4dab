//! Internal to gpui-mcp: the adapter for Zed's `gpui`.

include!(env!("GPUI_MCP_ADAPTER_SOURCE"));
