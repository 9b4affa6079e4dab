//! Internal to gpui-mcp: the bridge, written once for every GPUI.
