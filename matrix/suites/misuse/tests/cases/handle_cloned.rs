// A clone is a `Bridge`, which does not keep the window on offer.
pub fn keep(handle: &gpui_mcp::BridgeHandle) -> gpui_mcp::BridgeHandle {
    (*handle).clone()
}

fn main() {}
