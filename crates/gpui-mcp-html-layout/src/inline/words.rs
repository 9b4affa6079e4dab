//! Cuts a paragraph's text into words, and marks the pieces that a line may start with.

use super::{
    Embedding, Paragraph, Piece, PieceKind, SOFT_HYPHEN, Spaces, Word,
    breaks::find_breaks,
    tailoring::{is_hanging_space, tailor},
};
use crate::boxes::{Builder, Origin};
use gpui_mcp_html_markup::{Dom, NodeId, style::Hyphens};

/// A piece whose text is not cut into words yet.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub kind: PieceKind,
    pub width: f32,
    /// Its offset in the paragraph.
    pub at: usize,
    /// Whether a line may break inside it, and whether between it and what came before.
    pub wraps: bool,
    pub wraps_before: bool,
    pub embedding: Embedding,
}

impl Builder<'_, '_> {
    pub(super) fn cut(&mut self, paragraph: &Paragraph, items: &[Item]) -> Vec<Piece> {
        let text = &self.text[paragraph.range.clone()];
        let allowed = &mut self.scratch.breaks;
        find_breaks(text, allowed);
        for item in items {
            match item.kind {
                PieceKind::Text(word) => {
                    let Origin { node, style, .. } = paragraph.spans[word.span].origin;
                    let range = item.at..item.at + word.end;
                    tailor(text, range, allowed, style, || {
                        is_east_asian(self.dom, node)
                    });
                }
                PieceKind::Tab {
                    spaces: Spaces::Kept,
                    ..
                } => {
                    allowed[item.at + 1] = !text[item.at + 1..].starts_with('\n');
                }
                _ => {}
            }
        }
        let is_blank = |at: usize| {
            text.as_bytes()
                .get(at)
                .is_some_and(|it| b" \t\n".contains(it))
        };
        let mut pieces: Vec<Piece> = Vec::with_capacity(items.len() + text.len() / 6);
        // Of the last content: whether it wraps, and whether it was an atomic box.
        let mut before = (false, false);
        for item in items {
            let at = item.at;
            let atomic = matches!(item.kind, PieceKind::Atomic(_));
            let mut breakable = false;
            if atomic || matches!(item.kind, PieceKind::Text(_) | PieceKind::Tab { .. }) {
                let wraps = match at > 0 && is_blank(at - 1) {
                    true => before.0 || (atomic && item.wraps_before),
                    false => item.wraps_before,
                };
                breakable = wraps && (allowed[at] || atomic || (before.1 && !is_blank(at)));
                before = (item.wraps, atomic);
                // The boxes that open just before a break go to the next line with their content.
                let is_open = |it: &&mut Piece| matches!(it.kind, PieceKind::Open(_));
                let leads =
                    |it: &&mut Piece| is_open(it) || matches!(it.kind, PieceKind::Absolute(_));
                if let Some(open) = pieces
                    .iter_mut()
                    .rev()
                    .take_while(leads)
                    .filter(is_open)
                    .last()
                {
                    open.breakable = std::mem::take(&mut breakable);
                }
            }
            let PieceKind::Text(whole) = item.kind else {
                pieces.push(Piece {
                    kind: item.kind,
                    width: item.width,
                    hang: 0.,
                    breakable,
                    embedding: item.embedding,
                });
                continue;
            };
            let span = &paragraph.spans[whole.span];
            let (text, allowed) = (&text[at..at + whole.end], &allowed[at..at + whole.end]);
            let mut start = 0;
            while start < text.len() {
                let next = item
                    .wraps
                    .then(|| (start + 1..text.len()).find(|&it| allowed[it]));
                let end = next.flatten().unwrap_or(text.len());
                let spaces = match span.spaces {
                    Spaces::Kept => end,
                    _ => start + text[start..end].trim_end_matches(is_hanging_space).len(),
                };
                let word = Word {
                    start,
                    spaces,
                    end,
                    ..whole
                };
                let piece = pieces.push_mut(span.piece(word, breakable));
                if span.hyphen > 0.
                    && span.origin.style.hyphens == Hyphens::Manual
                    && text[..end].ends_with(SOFT_HYPHEN)
                {
                    piece.hang = -span.hyphen;
                }
                (start, breakable) = (end, true);
            }
        }
        pieces
    }
}

/// Whether an element's language is Chinese or Japanese.
fn is_east_asian(dom: &Dom, node: NodeId) -> bool {
    let mut lineage = std::iter::once(node).chain(dom.ancestors(node));
    let language = lineage.find_map(|it| dom.attribute(it, "lang"));
    matches!(
        language.and_then(|it| it.split('-').next()),
        Some("ja" | "zh")
    )
}
