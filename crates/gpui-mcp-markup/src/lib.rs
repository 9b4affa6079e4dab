//! HTML, CSS, the cascade and motion. Internal to `gpui-mcp-html`.

pub mod color;
pub mod geometry;
