//! The elements that calls have aimed at, kept only while a trace asks for them.

use gpui_mcp_protocol::Node;
use std::sync::Mutex;

#[derive(Default)]
pub struct Aims(Mutex<Option<Vec<Node>>>);

impl Aims {
    pub fn note(&self, node: &Node) {
        if let Some(nodes) = &mut *self.0.lock().unwrap() {
            nodes.retain(|earlier| earlier.key != node.key);
            nodes.push(node.clone());
        }
    }

    /// Those since the last time. The first time turns the keeping on.
    pub fn take(&self) -> Vec<Node> {
        let taken = self.0.lock().unwrap().replace(Vec::new());
        taken.unwrap_or_default()
    }
}
