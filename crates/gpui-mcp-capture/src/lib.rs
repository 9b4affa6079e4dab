//! Internal to gpui-mcp: window pixels, image comparison and video.
