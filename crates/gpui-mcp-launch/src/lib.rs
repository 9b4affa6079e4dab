//! Internal to gpui-mcp: starts apps and private displays, and ends them.
