//! Each element's box and colours, to be compared with a browser's.

use crate::Page;
use gpui_mcp_html_markup::{NodeId, color::Color};
use serde_json::{Value, json};

impl Page {
    /// For every element under `<html>` that has a box, in document order: its `path`, such as
    /// `body>div:1>p:0`, its `rect` on the screen, and its `color`, `background` and top `border`.
    pub fn inspect(&self) -> Value {
        let mut found = Vec::new();
        if let Some(body) = self.dom.body() {
            self.inspect_under(body, "body", &mut found);
        }
        found.into()
    }

    fn inspect_under(&self, node: NodeId, path: &str, found: &mut Vec<Value>) {
        let Some(style) = self.styles.get(node) else {
            return;
        };
        if let Some(placed) = self.picture.geometry.of_node(&self.layout, node) {
            let rect = placed.rect;
            found.push(json!({
                "path": path,
                "rect": [rect.x, rect.y, rect.width, rect.height],
                "color": channels(style.color),
                "background": channels(style.background_color),
                "border": channels(style.border_color.top),
            }));
        }
        for (index, child) in self.dom.child_elements(node).enumerate() {
            let path = format!("{path}>{}:{index}", self.dom.tag(child));
            self.inspect_under(child, &path, found);
        }
    }
}

fn channels(Color { r, g, b, a }: Color) -> Value {
    let [r, g, b] = [r, g, b].map(|channel| (channel * 255.).round() as u8);
    json!([r, g, b, (f64::from(a) * 1000.).round() / 1000.])
}
