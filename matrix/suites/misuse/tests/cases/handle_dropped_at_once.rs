#![deny(unused_must_use)]

pub fn set_up(window: &mut gpui::Window, cx: &mut gpui::App) {
    gpui_mcp::BridgeHandle::install(window, cx, Default::default()).unwrap();
}

fn main() {}
