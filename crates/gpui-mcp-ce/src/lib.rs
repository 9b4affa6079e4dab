//! Internal to gpui-mcp: the adapter for `gpui-ce`.

include!(env!("GPUI_MCP_ADAPTER_SOURCE"));
