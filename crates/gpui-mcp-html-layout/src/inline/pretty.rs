//! `text-wrap: pretty`, which keeps a short word from standing alone on the last line.

use super::{Piece, PieceKind};

/// Where to end a line that could run from `start` to `end`, in lines of this `width`.
pub(super) fn end_of_line(pieces: &[Piece], start: usize, end: usize, width: f32) -> usize {
    let from = |at: usize| pieces[at..].iter().map(|it| it.width).sum::<f32>();
    let is_break = |it: &Piece| matches!(it.kind, PieceKind::Break { .. });
    let leaves_one_word = pieces.get(end).is_some_and(|it| it.breakable)
        && !pieces[end + 1..].iter().any(|it| it.breakable)
        && !pieces[start..].iter().any(is_break);
    if !leaves_one_word || from(end) >= width / 3. {
        return end;
    }
    let earlier = (start + 1..end).rfind(|&at| pieces[at].breakable);
    earlier.filter(|&at| from(at) <= width).unwrap_or(end)
}
