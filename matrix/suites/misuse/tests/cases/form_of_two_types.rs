pub fn offer(bridge: &gpui_mcp::Bridge) {
    let form: gpui_mcp::Form<u8> = gpui_mcp::Form::new(|_| "text", |_, _, _| ());
    let _ = bridge.form("profile", form);
}

fn main() {}
