//! Cuts a paragraph's text into words, and marks the pieces that a line may start with.

use super::{
    Embedding, Paragraph, Piece, PieceKind, SOFT_HYPHEN, Spaces, Word, breaks::find_breaks,
};
use crate::boxes::Builder;
use gpui_mcp_html_markup::{
    ComputedStyle,
    style::{WhiteSpaceCollapse, WordBreak},
};
use unicode_segmentation::UnicodeSegmentation;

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
                if let Some(open) = pieces.iter_mut().rev().take_while(is_open).last() {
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
            let (text, allowed) = (&text[at..at + whole.end], &mut allowed[at..at + whole.end]);
            adjust_breaks(text, allowed, span.origin.style);
            let mut start = 0;
            while start < text.len() {
                let next = item
                    .wraps
                    .then(|| (start + 1..text.len()).find(|&it| allowed[it]));
                let end = next.flatten().unwrap_or(text.len());
                let spaces = match span.spaces {
                    Spaces::Kept => end,
                    _ => start + text[start..end].trim_end_matches(' ').len(),
                };
                let word = Word {
                    start,
                    spaces,
                    end,
                    ..whole
                };
                let piece = pieces.push_mut(span.piece(word, breakable));
                if span.hyphen > 0. && text[..end].ends_with(SOFT_HYPHEN) {
                    piece.hang = -span.hyphen;
                }
                (start, breakable) = (end, true);
            }
        }
        pieces
    }
}

fn adjust_breaks(text: &str, allowed: &mut [bool], style: &ComputedStyle) {
    let breaks_spaces = style.white_space_collapse == WhiteSpaceCollapse::BreakSpaces;
    if !breaks_spaces && !matches!(style.word_break, WordBreak::BreakAll | WordBreak::KeepAll) {
        return;
    }
    for (at, grapheme) in text.grapheme_indices(true).skip(1) {
        let letters = grapheme.starts_with(char::is_alphanumeric)
            && text[..at].ends_with(char::is_alphanumeric);
        match style.word_break {
            _ if breaks_spaces && text[..at].ends_with(' ') => allowed[at] = true,
            WordBreak::BreakAll if !grapheme.starts_with([' ', ',', '.', ';', ':', '!', '?']) => {
                allowed[at] = true;
            }
            WordBreak::KeepAll if letters => allowed[at] = false,
            _ => {}
        }
    }
}
