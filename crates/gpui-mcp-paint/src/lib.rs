//! A laid-out document as a list of things that GPUI can draw. Internal to `gpui-mcp-html`.

pub mod list;
