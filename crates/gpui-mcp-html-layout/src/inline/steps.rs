//! The content of one line as steps from left to right.

use super::{Paragraph, Piece, PieceKind, Spaces, Word, lines::Setting};
use rustc_hash::FxHashMap;
use std::ops::Range;
use unicode_bidi::{BidiInfo, Level};

/// Each `Open` has its `Close` on the same line.
#[derive(Clone, Copy)]
pub(super) enum Step {
    /// An inline box, and whether it has its margin, border and padding here.
    Open(usize, bool),
    Close(usize, bool),
    /// With whether a hyphen ends it.
    Text(Word, bool),
    Other(Piece),
}

/// In the order of the text. Words of one span are joined, unless `apart`.
pub(super) fn in_text_order(
    setting: &mut Setting,
    range: Range<usize>,
    wrapped: bool,
    apart: bool,
) -> Vec<Step> {
    let inlines = &setting.paragraph.inlines;
    let mut steps = Vec::from_iter(setting.open.iter().map(|&it| Step::Open(it, false)));
    for at in range.clone() {
        let piece = setting.pieces[at];
        let step = match piece.kind {
            PieceKind::Open(index) => {
                setting.open.push(index);
                Step::Open(index, inlines[index].first)
            }
            PieceKind::Close(index) => {
                setting.open.pop();
                Step::Close(index, inlines[index].last)
            }
            PieceKind::Text(mut word) => {
                if let Some(&Step::Text(before, _)) = steps.last().filter(|_| !apart)
                    && before.span == word.span
                {
                    word.start = before.start;
                    steps.pop();
                }
                Step::Text(word, wrapped && at + 1 == range.end && piece.hang < 0.)
            }
            _ => Step::Other(piece),
        };
        steps.push(step);
    }
    steps.extend(setting.open.iter().rev().map(|&it| Step::Close(it, false)));
    steps
}

/// What moves as one when a line is reordered.
struct Leaf {
    /// An empty inline box has none, and no level of its own.
    content: Option<(Step, Level)>,
    /// The inline boxes around it, outermost first.
    inside: Vec<usize>,
}

/// For each inline box, whether it has its left edge on this line, and its right one.
type Edges = FxHashMap<usize, [bool; 2]>;

fn leaves(paragraph: &Paragraph, steps: &[Step], base: Level) -> (Vec<Leaf>, Edges) {
    let (mut leaves, mut edges, mut open) = (Vec::new(), Edges::default(), Vec::new());
    let is_ink = |it: &Step| match it {
        Step::Other(piece) => matches!(piece.kind, PieceKind::Atomic(_)),
        step => matches!(step, Step::Text(..)),
    };
    let last = steps.iter().rposition(is_ink);
    for (at, &step) in steps.iter().enumerate() {
        let mut add = |content, open: &[usize]| {
            leaves.push(Leaf {
                content,
                inside: open.into(),
            })
        };
        let rtl = |index: usize| usize::from(paragraph.inlines[index].origin.style.is_rtl());
        match step {
            Step::Open(index, edge) => {
                edges.entry(index).or_default()[rtl(index)] = edge;
                open.push(index);
            }
            Step::Close(index, edge) => {
                edges.entry(index).or_default()[1 - rtl(index)] = edge;
                if matches!(steps[at - 1], Step::Open(..)) {
                    add(None, &open);
                }
                open.pop();
            }
            Step::Text(word, hyphenated) => {
                let span = &paragraph.spans[word.span];
                // The spaces that hang at the end of a line go to the paragraph's end.
                let hangs = Some(at) == last && span.spaces == Spaces::Hang;
                let end = if hangs { word.spaces } else { word.end };
                add(
                    Some((
                        Step::Text(Word { end, ..word }, hyphenated),
                        span.embedding.level,
                    )),
                    &open,
                );
                if hangs {
                    add(
                        Some((Step::Text(Word { start: end, ..word }, false), base)),
                        &open,
                    );
                }
            }
            Step::Other(piece) => add(Some((step, piece.embedding.level)), &open),
        }
    }
    (leaves, edges)
}

/// An inline box whose content comes apart is opened again for each part.
pub(super) fn reordered(paragraph: &Paragraph, steps: &[Step], base: Level) -> Vec<Step> {
    let (leaves, edges) = leaves(paragraph, steps, base);
    let level = |leaf: &Leaf| leaf.content.map(|it| it.1);
    let levels = (0..leaves.len()).map(|at| {
        let before = leaves[..=at].iter().rev().find_map(level);
        let after = leaves[at..].iter().find_map(level);
        before.unwrap_or(base).min(after.unwrap_or(base))
    });
    let order = BidiInfo::reorder_visual(&Vec::from_iter(levels));
    let mut reach: FxHashMap<usize, (usize, usize)> = FxHashMap::default();
    for (place, &leaf) in order.iter().enumerate() {
        for &index in &leaves[leaf].inside {
            reach.entry(index).or_insert((place, place)).1 = place;
        }
    }
    let (mut ordered, mut open) = (Vec::with_capacity(steps.len()), &[][..]);
    for place in 0..=order.len() {
        let leaf = order.get(place).map(|it| &leaves[*it]);
        let inside = leaf.map_or(&[][..], |it| &it.inside);
        let shared = open.iter().zip(inside).take_while(|(a, b)| a == b).count();
        let close = |it: &usize| Step::Close(*it, edges[it][1] && reach[it].1 + 1 == place);
        ordered.extend(open[shared..].iter().rev().map(close));
        let start = |it: &usize| Step::Open(*it, edges[it][0] && reach[it].0 == place);
        ordered.extend(inside[shared..].iter().map(start));
        ordered.extend(leaf.and_then(|it| it.content).map(|it| it.0));
        open = inside;
    }
    ordered
}
