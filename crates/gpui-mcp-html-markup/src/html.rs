//! Reading HTML, and deciding what of it is refused or ignored.

mod check;
mod parse;
mod retext;
mod sink;
mod svg;
pub mod vocabulary;

pub use check::{check, refusal};
pub use parse::parse;
pub use retext::PlainTexts;
pub use svg::source as svg_source;

use crate::{Bundle, Dom, NodeId, diagnostic::Place};
use html5ever::QualName;

/// Layout and paint recurse once for each level.
const DEEPEST: usize = 128;
const MOST_BYTES: usize = 4 << 20;
const MOST_NODES: usize = 200_000;

/// A tree as the parser left it, with the insides of each `<svg>`.
pub struct Parsed {
    pub dom: Dom,
    /// By node. Only those of elements mean anything.
    names: Vec<QualName>,
    /// Where the text of each `<style>` starts.
    pub style_starts: Vec<(NodeId, Place)>,
    pub texts: PlainTexts,
}

pub fn place_of(dom: &Dom, node: NodeId) -> Place {
    let (line, column) = dom
        .element(node)
        .map_or((1, 1), |element| (element.line, element.column));
    Place {
        file: Bundle::HTML.into(),
        line,
        column,
    }
}
