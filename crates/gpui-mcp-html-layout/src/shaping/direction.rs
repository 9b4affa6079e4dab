//! Shapes text in a given direction. A toolkit guesses the direction from the letters, and gives
//! the glyphs of right-to-left text in an order of its own.

use crate::host::{Font, Glyph, Host, Shaped};
use std::rc::Rc;
use unicode_bidi::{BidiClass, bidi_class};
use unicode_bidi_mirroring::get_mirrored;
use unicode_segmentation::UnicodeSegmentation;

/// Whether any of it would not simply be set from left to right.
pub(crate) fn has_rtl(text: &str) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    let turns = |it| matches!(bidi_class(it), R | AL | AN | RLE | RLI | RLO);
    !text.is_ascii() && text.chars().any(turns)
}

/// The clusters come from left to right, each with its base glyph first.
pub(super) fn shape(text: &str, font: &Font, rtl: bool, host: &mut dyn Host) -> Rc<Shaped> {
    let has_rtl = has_rtl(text);
    let shaped = match rtl && !has_rtl {
        true => host.shape(&mirrored(text), font),
        false => host.shape(text, font),
    };
    match rtl || has_rtl || !shaped.glyphs.is_sorted_by_key(|it| it.index) {
        true => Rc::new(rearranged(text, &shaped, rtl)),
        false => shaped,
    }
}

/// With `(` for `)` and so on, each at the same byte.
fn mirrored(text: &str) -> String {
    let mirror = |own: char| get_mirrored(own).filter(|it| it.len_utf8() == own.len_utf8());
    text.chars().map(|own| mirror(own).unwrap_or(own)).collect()
}

struct Cluster {
    glyphs: Vec<Glyph>,
    left: f32,
    width: f32,
}

fn rearranged(text: &str, shaped: &Shaped, rtl: bool) -> Shaped {
    let mut glyphs = shaped.glyphs.clone();
    // Marks follow their base in the order of the text.
    if glyphs.first().map(|it| it.index) > glyphs.last().map(|it| it.index) {
        glyphs.reverse();
    }
    glyphs.sort_by_key(|it| it.index);
    let starts = Vec::from_iter(text.grapheme_indices(true).map(|it| it.0));
    for glyph in &mut glyphs {
        glyph.index = starts[starts.partition_point(|it| *it <= glyph.index) - 1];
    }
    let cluster = |glyphs: &[Glyph]| Cluster {
        left: glyphs[0].x,
        width: 0.,
        glyphs: glyphs.into(),
    };
    let mut clusters = Vec::from_iter(glyphs.chunk_by(|a, b| a.index == b.index).map(cluster));
    // That decides between a cluster with no width and its neighbour.
    if clusters.first().map(|it| it.left) > clusters.last().map(|it| it.left) {
        clusters.reverse();
    }
    clusters.sort_by(|a, b| a.left.total_cmp(&b.left));
    let mut right = shaped.width;
    for (at, cluster) in clusters.iter_mut().enumerate().rev() {
        cluster.left = if at == 0 { 0. } else { cluster.left };
        (cluster.width, right) = (right - cluster.left, cluster.left);
    }

    clusters.sort_by_key(|it| it.glyphs[0].index);
    if rtl {
        clusters.reverse();
    }
    let mut ordered = Shaped::default();
    for Cluster {
        glyphs,
        left,
        width,
    } in clusters
    {
        let by = ordered.width - left;
        (ordered.glyphs).extend(glyphs.into_iter().map(|it| Glyph { x: it.x + by, ..it }));
        ordered.width += width;
    }
    ordered
}
