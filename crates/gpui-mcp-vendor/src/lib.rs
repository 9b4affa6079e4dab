//! Internal to gpui-mcp: turns a GPUI release into a patched copy.
