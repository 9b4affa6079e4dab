fn main() {
    let _: gpui_mcp::AppId = String::from("my app");
}
