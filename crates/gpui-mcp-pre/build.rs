//! Finds the source that all adapters share.

fn main() {
    gpui_mcp_adapter::lend_source();
}
