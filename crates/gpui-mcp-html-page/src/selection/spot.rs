//! Places in the document's text, and the way to them from the screen and to the layout's text.

use crate::{Page, keys::Key, kind::lineage};
use gpui_mcp_html_layout::{FragmentId, Kind};
use gpui_mcp_html_markup::{NodeId, geometry::Point, style::Visibility};

/// It outlasts layouts and reloads, and means nothing once its element is gone.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    parent: Key,
    /// The text's place among the parent's children.
    child: usize,
    /// In bytes of the text as it is written.
    offset: usize,
}

/// A text node, and an offset in it.
pub type Place = (NodeId, usize);

/// The offset in `to` that stands for one in `from`, where they differ in white space and case.
fn corresponding(from: &str, offset: usize, to: &str) -> usize {
    let is_blank = |it: char| it.is_ascii_whitespace();
    let (before, after) = from.split_at_checked(offset).unwrap_or((from, ""));
    let mut inked = to.char_indices().filter(|it| !is_blank(it.1));
    let count = before.chars().filter(|it| !is_blank(*it)).count();
    let last = inked.by_ref().take(count).last();
    let (least, most) = (
        last.map_or(0, |(at, it)| at + it.len_utf8()),
        inked.next().map_or(to.len(), |it| it.0),
    );
    let blanks = before.len() - before.trim_end_matches(is_blank).len();
    match after.starts_with(|it| !is_blank(it)) {
        // In capitals a letter may become two.
        _ if after.is_empty() && most < to.len() => to.len(),
        true => most,
        false => most.min(least + blanks),
    }
}

impl Page {
    pub(super) fn spot(&self, text: NodeId, offset: usize) -> Option<Spot> {
        let parent = self.dom.parent(text)?;
        Some(Spot {
            parent: self.dom.key(parent),
            child: self.dom.children(parent).position(|it| it == text)?,
            offset,
        })
    }

    /// The text may have changed since.
    pub(super) fn find(&self, spot: Spot) -> Option<Place> {
        let node = self.dom.children(self.node(spot.parent)?).nth(spot.child)?;
        let text = self.dom.text(node)?;
        let mut offsets = 0..=spot.offset.min(text.len());
        Some((node, offsets.rfind(|it| text.is_char_boundary(*it))?))
    }

    pub(super) fn precedes(&self, a: Spot, b: Spot) -> Option<bool> {
        let (a, b, dom) = (self.find(a)?, self.find(b)?, &self.dom);
        if a.0 == b.0 {
            return Some(a.1 < b.1);
        }
        let first = dom.subtree(dom.root()).find(|it| [a.0, b.0].contains(it));
        Some(first? == a.0)
    }

    pub(super) fn laid_offset(&self, node: NodeId, offset: usize) -> Option<usize> {
        let (start, laid) = self.layout.text_of(node)?;
        Some(start + corresponding(self.dom.text(node)?, offset, laid))
    }

    /// The place nearest to a point, or with `inside` the start of the nearest character. The
    /// text in the element under the point goes before any other.
    pub(super) fn text_at(&self, at: Point, inside: bool) -> Option<Place> {
        let fragments = self.layout.fragments();
        let under = lineage(&self.dom, self.node_at(at).unwrap_or(self.dom.root()));
        let boxes = under.filter_map(|node| {
            let mut pieces = self.layout.fragments_of(node);
            let first = pieces.next()?;
            Some(first..fragments[pieces.last().unwrap_or(first)].end)
        });
        let mut scopes = boxes.chain(std::iter::once(0..fragments.len()));
        let (_, id, node, part) = scopes.find_map(|scope| {
            let runs = scope.filter_map(|id| self.reach(id, at));
            runs.min_by(|a, b| a.0.total_cmp(&b.0))
        })?;
        let x = part * fragments[id].rect.width;
        let (start, laid) = self.layout.text_of(node)?;
        let offset = self.layout.offset_in_run(id, x, inside)? - start;
        Some((node, corresponding(laid, offset, self.dom.text(node)?)))
    }

    /// For a run of selectable text in view: how far a point is from it, the run, its node, and
    /// how far along it the point is, from 0 to 1. A run on the point's line is nearer than any other.
    fn reach(&self, id: FragmentId, at: Point) -> Option<(f32, FragmentId, NodeId, f32)> {
        let fragment = &self.layout.fragments()[id];
        let Kind::Text(run) = &fragment.kind else {
            return None;
        };
        let placed = self.picture.geometry.of_fragment(&self.layout, id);
        let (rect, style) = (placed.rect, self.styles.get(fragment.node)?);
        if rect.intersection(placed.clip).is_empty()
            || style.visibility != Visibility::Visible
            || !self.is_selectable(fragment.node)
        {
            return None;
        }
        let off = |at: f32, from: f32, to: f32| (from - at).max(at - to).max(0.);
        let distance = 1e3 * off(at.y, rect.y, rect.bottom()) + off(at.x, rect.x, rect.right());
        Some((distance, id, run.source?, (at.x - rect.x) / rect.width))
    }
}
