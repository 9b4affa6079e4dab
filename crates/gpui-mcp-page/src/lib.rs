//! A running document, with its bindings, controls and input. Internal to `gpui-mcp-html`.
