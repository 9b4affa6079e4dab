//! Takes an edit of the words between two tags without parsing the document again.

use super::MOST_BYTES;
use crate::{Dom, NodeId, diagnostic::advance};
use std::ops::Range;

/// A line and a column.
type Position = (u32, u32);

/// The text nodes that stand in the source just as they are, in its order.
#[derive(Clone, Debug, Default)]
pub struct PlainTexts(Vec<Plain>);

#[derive(Clone, Debug)]
struct Plain {
    node: NodeId,
    bytes: Range<usize>,
    end: Position,
}

/// A document after such an edit.
pub struct Retexted {
    pub dom: Dom,
    pub texts: PlainTexts,
    /// Where the text ended. What followed it on that line has moved.
    pub end: Position,
}

/// White space at the start of a text can decide where the parser puts it.
fn indent(text: &str) -> Option<&str> {
    let words = Some(text.trim_ascii_start()).filter(|it| !it.is_empty())?;
    Some(&text[..text.len() - words.len()])
}

impl PlainTexts {
    /// `piece` is a tag with the text after it. It made `node`, and ends at `offset` and `end`.
    pub(super) fn note(
        &mut self,
        dom: &Dom,
        node: NodeId,
        piece: &str,
        offset: usize,
        end: Position,
    ) {
        let tail = piece.split_once('>').map(|it| it.1);
        if let Some(text) = tail.filter(|it| indent(it).is_some() && dom.text(node) == Some(it)) {
            let bytes = offset - text.len()..offset;
            self.0.push(Plain { node, bytes, end });
        }
    }

    /// `None` unless the sources differ in one of these texts alone, and in no line break.
    pub fn edit(&self, dom: &Dom, old: &str, new: &str) -> Option<Retexted> {
        let same = old
            .bytes()
            .zip(new.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        let at = self.0.partition_point(|it| it.bytes.end < same);
        let Plain { node, bytes, end } =
            self.0.get(at).filter(|it| it.bytes.start <= same)?.clone();
        let (was, rest) = (&old[bytes.clone()], &old[bytes.end..]);
        let is = new.get(bytes.start..)?.strip_suffix(rest)?;
        let start = (1, 1);
        let [before, after] = [was, is].map(|it| advance(start, it));
        // More text may have joined the node, and an `<svg>` holds a copy of its source.
        if dom.text(node) != Some(was)
            || !rest.starts_with('<')
            || is.contains(['<', '&', '\r'])
            || (indent(is), after.0) != (indent(was), before.0)
            || new.len() > MOST_BYTES
            || dom.ancestors(node).any(|it| dom.tag(it) == "svg")
        {
            return None;
        }
        let moved = |(line, column): Position| match line == end.0 && column >= end.1 {
            true => (line, column + after.1 - before.1),
            false => (line, column),
        };
        let (mut dom, mut texts) = (dom.clone(), self.clone());
        is.clone_into(dom.text_mut(node)?);
        for element in dom.elements_mut() {
            (element.line, element.column) = moved((element.line, element.column));
        }
        for text in &mut texts.0[at..] {
            if text.node != node {
                text.bytes.start = text.bytes.start + is.len() - was.len();
            }
            text.bytes.end = text.bytes.end + is.len() - was.len();
            text.end = moved(text.end);
        }
        Some(Retexted { dom, texts, end })
    }
}
