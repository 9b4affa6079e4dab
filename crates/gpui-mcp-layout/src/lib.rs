//! Where the boxes and lines of a styled document go. Internal to `gpui-mcp-html`.

pub mod host;
