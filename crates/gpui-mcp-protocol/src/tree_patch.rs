//! A tree told by how it differs from one that the driver holds. Most frames change few nodes.

use crate::{Diagnostic, Node, Result, Tree, bail};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TreePatch {
    pub frame: u64,
    pub animating: bool,
    pub edition: u64,
    /// The number of nodes in the new tree.
    pub count: usize,
    /// Those that are not what the old tree has at their index, in rising order.
    pub nodes: Vec<(usize, Node)>,
    /// Nothing when they are the old tree's.
    pub sources: Option<Vec<String>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl TreePatch {
    /// Nothing when most nodes differ, as after scrolling, so that the whole tree costs less.
    pub fn between(old: &Tree, new: &Tree) -> Option<Self> {
        let differs = |&index: &usize| old.nodes.get(index) != Some(&new.nodes[index]);
        let changed: Vec<_> = (0..new.nodes.len()).filter(differs).collect();
        let copy = |&index: &usize| (index, new.nodes[index].clone());
        (changed.len() <= new.nodes.len() / 2).then(|| Self {
            frame: new.frame,
            animating: new.animating,
            edition: new.edition,
            count: new.nodes.len(),
            nodes: changed.iter().map(copy).collect(),
            sources: (old.sources != new.sources).then(|| new.sources.clone()),
            diagnostics: new.diagnostics.clone(),
        })
    }

    pub fn apply(self, old: &Tree) -> Result<Tree> {
        let mut nodes = Vec::with_capacity(self.count.min(old.nodes.len() + self.nodes.len()));
        let mut changed = self.nodes.into_iter().peekable();
        for index in 0..self.count {
            let new = changed.next_if(|(at, _)| *at == index);
            match (new, old.nodes.get(index)) {
                (Some((_, node)), _) => nodes.push(node),
                (None, Some(node)) => nodes.push(node.clone()),
                (None, None) => bail!(
                    Io,
                    "the app's tree lacks node {index}; update gpui-mcp in the app and here"
                ),
            }
        }
        Ok(Tree {
            frame: self.frame,
            animating: self.animating,
            edition: self.edition,
            nodes,
            sources: self.sources.unwrap_or_else(|| old.sources.clone()),
            diagnostics: self.diagnostics,
        })
    }
}
