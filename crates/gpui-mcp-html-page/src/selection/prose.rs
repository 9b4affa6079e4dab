//! The text that can be selected, in reading order and with its line breaks.

use super::spot::Place;
use crate::{Page, kind::Kind};
use gpui_mcp_html_markup::{
    NodeId,
    style::{Display, Visibility, WhiteSpaceCollapse},
};
use std::ops::Range;

#[derive(Clone)]
pub enum Piece {
    /// A part of a text node, with no line break that shows.
    Text(NodeId, Range<usize>),
    /// A `<br>`, or a line break that is kept.
    Break,
    /// The edge of a block. Several in a row make one line break.
    Edge,
    /// Between two cells of a row.
    Tab,
}

impl Piece {
    pub fn text(&self) -> Option<(NodeId, Range<usize>)> {
        match self {
            Self::Text(node, range) => Some((*node, range.clone())),
            _ => None,
        }
    }
}

impl Page {
    pub(super) fn prose(&self, top: NodeId) -> Vec<Piece> {
        let mut pieces = Vec::new();
        self.add_prose(top, &mut pieces);
        pieces
    }

    fn add_prose(&self, node: NodeId, pieces: &mut Vec<Piece>) {
        let (dom, style) = (&self.dom, self.styles.get(node));
        let Some(style) = style.filter(|it| it.display != Display::None) else {
            return;
        };
        let is_block = match style.display {
            Display::TableCell => {
                let first = dom
                    .parent(node)
                    .and_then(|it| dom.child_elements(it).next());
                pieces.extend((first != Some(node)).then_some(Piece::Tab));
                false
            }
            Display::Inline | Display::Contents => false,
            Display::InlineBlock | Display::InlineFlex | Display::InlineGrid => false,
            _ => true,
        };
        pieces.extend((dom.tag(node) == "br").then_some(Piece::Break));
        pieces.extend(is_block.then_some(Piece::Edge));
        let is_selectable = style.visibility == Visibility::Visible && self.is_selectable(node);
        let is_control = matches!(
            Kind::of(dom, node),
            Kind::Field(_) | Kind::Select | Kind::ListBox
        );
        for child in dom.children(node).filter(|_| !is_control) {
            let Some(text) = dom.text(child) else {
                self.add_prose(child, pieces);
                continue;
            };
            // White space has no run where a line wraps, and still parts two words.
            let shows = text.trim_ascii().is_empty() || self.layout.text_of(child).is_some();
            if !(is_selectable && shows) {
                continue;
            }
            let breaks = style.white_space_collapse != WhiteSpaceCollapse::Collapse;
            let mut start = 0;
            for line in text.split(|it| breaks && it == '\n') {
                pieces.extend((start > 0).then_some(Piece::Break));
                pieces.push(Piece::Text(child, start..start + line.len()));
                start += line.len() + 1;
            }
        }
        pieces.extend(is_block.then_some(Piece::Edge));
    }

    /// Nothing if one of the two can no longer be selected.
    pub(super) fn prose_between(&self, start: Place, end: Place) -> Vec<Piece> {
        let all = self.prose(self.dom.root());
        let [first, last] = [start, end].map(|(node, offset)| {
            let mut texts = all.iter().map(Piece::text);
            texts.position(|it| it.is_some_and(|it| it.0 == node && offset <= it.1.end))
        });
        let between = first.zip(last).and_then(|(from, to)| all.get(from..=to));
        let mut pieces = between.unwrap_or_default().to_vec();
        if let Some(Piece::Text(_, range)) = pieces.first_mut() {
            range.start = start.1;
        }
        if let Some(Piece::Text(_, range)) = pieces.last_mut() {
            range.end = end.1;
        }
        pieces
    }

    /// As plain text, with white space collapsed as it is on the screen.
    pub(super) fn spell(&self, pieces: &[Piece]) -> String {
        // What parts the text so far from the next, if there is any.
        let (mut text, mut gap) = (String::new(), String::new());
        for piece in pieces {
            let (node, range) = match piece {
                Piece::Text(node, range) => (*node, range.clone()),
                Piece::Break => {
                    gap.retain(|it| it == '\n');
                    text.extend([&*std::mem::take(&mut gap), "\n"]);
                    continue;
                }
                Piece::Edge => {
                    gap = if text.ends_with('\n') { "" } else { "\n" }.into();
                    continue;
                }
                Piece::Tab => {
                    gap.retain(|it| it != ' ');
                    gap.push('\t');
                    continue;
                }
            };
            let style = self.dom.parent(node).and_then(|it| self.styles.get(it));
            let collapses = style.is_some_and(|it| {
                use WhiteSpaceCollapse::{Collapse, PreserveBreaks};
                matches!(it.white_space_collapse, Collapse | PreserveBreaks)
            });
            for next in self.dom.text(node).map_or("", |it| &it[range]).chars() {
                if !(collapses && next.is_ascii_whitespace()) {
                    let gap = std::mem::take(&mut gap);
                    text.push_str(if text.is_empty() { "" } else { &gap });
                    text.push(next);
                } else if gap.is_empty() && !text.ends_with('\n') {
                    gap.push(' ');
                }
            }
        }
        text
    }
}
