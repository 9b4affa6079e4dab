//! Scrolling: by the wheel, the keys and the scrollbars, and to bring the focus into view.

use crate::{Modifiers, Page, input::MAC};
use gpui_mcp_html_layout::Fragment;
use gpui_mcp_html_markup::{
    Damage, NodeId,
    geometry::{Point, Rect},
    style::{Overflow, Overscroll},
};
use gpui_mcp_html_paint::{Geometry, Scroller};

/// As in Chromium: an arrow key's distance, and the part of the view that a page key moves.
const LINE: f32 = 40.;
const PAGE: f32 = 0.875;

fn within(scroller: &Scroller, offset: Point) -> Point {
    Point {
        x: offset.x.min(scroller.max.x).max(scroller.min.x),
        y: offset.y.min(scroller.max.y).max(scroller.min.y),
    }
}

/// How far to scroll along an axis so that a span is in view.
fn distance([start, end]: [f32; 2], [from, to]: [f32; 2], centres: bool) -> f32 {
    if (start >= from && end <= to) || (start <= from && end >= to) {
        0.
    } else if end - start > to - from {
        start - from
    } else if centres && (end <= from || start >= to) {
        (start + end - from - to) / 2.
    } else if start < from {
        start - from
    } else {
        end - to
    }
}

impl Page {
    pub(crate) fn scroll_of(&self, node: NodeId) -> Point {
        self.scrolls
            .get(&self.dom.key(node))
            .copied()
            .unwrap_or_default()
    }

    /// Gives whether that moved it.
    pub(crate) fn set_scroll(&mut self, node: NodeId, offset: Point) -> bool {
        let moves = offset != self.scroll_of(node) && (offset.x + offset.y).is_finite();
        if moves {
            self.scrolls.insert(self.dom.key(node), offset);
            match self.layout.field(node) {
                Some(_) => self.damage_field(node, Damage::Paint),
                None => self.repaint(),
            }
        }
        moves
    }

    pub(crate) fn update_scroll_looks(&mut self) {
        let live = |(key, offset): (&_, &Point)| Some((*self.nodes.get(key)?, *offset));
        self.looks.scroll = self.scrolls.iter().filter_map(live).collect();
    }

    /// Content that has shrunk takes the offset with it.
    pub(crate) fn clamp_scrolls(&mut self) {
        for scroller in self.picture.geometry.scrollers() {
            if let Some(offset) = self.scrolls.get_mut(&self.dom.key(scroller.node)) {
                *offset = within(scroller, *offset);
            }
        }
    }

    /// A node's box, and those whose scrolling moves it, from the inside out.
    fn containers(&self, node: NodeId) -> impl Iterator<Item = &Fragment> {
        let fragments = self.layout.fragments();
        let boxed = crate::kind::lineage(&self.dom, node)
            .find_map(|it| self.layout.fragments_of(it).next());
        let outer = |id: &usize| {
            fragments[*id]
                .as_box()
                .map_or(fragments[*id].parent, |it| it.container)
        };
        let all = std::iter::successors(boxed, outer).map(|id| &fragments[id]);
        all.filter(|it| it.pseudo.is_none() && it.node != self.dom.root())
    }

    /// The elements that might scroll a node, ending in the root, which stands for the viewport.
    pub(crate) fn scroll_chain(&self, node: NodeId) -> Vec<NodeId> {
        let around = self.containers(node).map(|it| it.node);
        around.chain([self.dom.root()]).collect()
    }

    /// Whether the `overflow` of the body is that of the viewport.
    fn lends_overflow(&self, node: NodeId) -> bool {
        let root = self
            .styles
            .get(self.dom.root())
            .filter(|_| Some(node) == self.dom.body());
        root.is_some_and(|it| [it.overflow_x, it.overflow_y] == [Overflow::Visible; 2])
    }

    /// Whether it has more content than room, and lets the user scroll.
    pub(crate) fn user_scrolls(&self, node: NodeId) -> bool {
        let allows = |overflow| matches!(overflow, Overflow::Auto | Overflow::Scroll);
        let axes = self
            .styles
            .get(node)
            .map(|it| [allows(it.overflow_x), allows(it.overflow_y)]);
        let Some([x, y]) = axes.filter(|axes| axes.contains(&true)) else {
            return false;
        };
        let own = self
            .containers(node)
            .next()
            .filter(|it| it.node == node && !self.lends_overflow(node));
        own.map(Fragment::scroll_range)
            .is_some_and(|it| (x && it.width >= 1.) || (y && it.height >= 1.))
    }

    /// What scrolls a node up and down: the element, its view in the document's coordinates, and
    /// its greatest offset. It needs only the layout.
    pub(crate) fn vertical_scroller(&self, node: NodeId) -> (NodeId, Rect, f32) {
        let scrolls = |it: &&Fragment| {
            let overflow = self.styles.get(it.node).map(|style| style.overflow_y);
            !matches!(overflow, None | Some(Overflow::Visible | Overflow::Clip))
                && it.scroll_range().height >= 1.
                && !self.lends_overflow(it.node)
        };
        match self.containers(node).skip(1).find(scrolls) {
            Some(it) => (it.node, it.padding_rect(), it.scroll_range().height),
            None => {
                let view = self.looks.viewport;
                let most = (self.layout.document_rect().height - view.height).max(0.);
                (
                    self.dom.root(),
                    Rect::new(0., 0., view.width, view.height),
                    most,
                )
            }
        }
    }

    /// Gives whether it moved.
    pub(crate) fn scroll_within(&mut self, scroller: &Scroller, by: Point) -> bool {
        let Point { x, y } = within(scroller, self.scroll_of(scroller.node));
        let (from, to) = (
            Point { x, y },
            within(
                scroller,
                Point {
                    x: x + by.x,
                    y: y + by.y,
                },
            ),
        );
        from != to && (by.x + by.y).is_finite() && self.set_scroll(scroller.node, to)
    }

    /// Scrolls the innermost container around a node that can still go that way.
    pub(crate) fn scroll_from(&mut self, node: NodeId, delta: impl Fn(&Scroller) -> Point) -> bool {
        for node in self.scroll_chain(node) {
            let Some(scroller) = self.picture.geometry.scroller(node).cloned() else {
                continue;
            };
            let wanted = delta(&scroller);
            let by = Point {
                x: if scroller.scrolls_x { wanted.x } else { 0. },
                y: if scroller.scrolls_y { wanted.y } else { 0. },
            };
            if self.scroll_within(&scroller, by) {
                self.show_bars(Some(node));
                return true;
            }
            let contains = self.styles.get(node).is_some_and(|it| {
                (by.x != 0. && it.overscroll_behavior_x == Overscroll::Contain)
                    || (by.y != 0. && it.overscroll_behavior_y == Overscroll::Contain)
            });
            if contains {
                return true;
            }
        }
        false
    }

    pub(crate) fn scroll_key(&mut self, key: &str, modifiers: Modifiers) -> bool {
        const FAR: f32 = 1e9;
        let (x, y, pages) = match key {
            "up" if MAC && modifiers.platform => (0., -FAR, 0.),
            "down" if MAC && modifiers.platform => (0., FAR, 0.),
            "home" => (0., -FAR, 0.),
            "end" => (0., FAR, 0.),
            _ if !modifiers.plain() => return false,
            "left" => (-LINE, 0., 0.),
            "right" => (LINE, 0., 0.),
            "up" => (0., -LINE, 0.),
            "down" => (0., LINE, 0.),
            "pageup" => (0., 0., -PAGE),
            "space" if modifiers.shift => (0., 0., -PAGE),
            "pagedown" | "space" => (0., 0., PAGE),
            _ => return false,
        };
        let from = self.focus.key.or(self.focus.start).or(self.pointer.hovered);
        let from = from.and_then(|key| self.node(key)).or(self.dom.body());
        let delta = |it: &Scroller| Point {
            x,
            y: y + pages * it.port.height,
        };
        from.is_some_and(|node| self.scroll_from(node, delta))
    }

    /// Where a press holds the thumb. One beside the thumb brings its middle there.
    pub(crate) fn grip_scrollbar(&self, node: NodeId, vertical: bool, at: Point) -> Option<f32> {
        let scroller = self.picture.geometry.scroller(node)?;
        let (offset, length) = match vertical {
            true => scroller
                .vertical
                .map(|it| (at.y - it.thumb.y, it.thumb.height))?,
            false => scroller
                .horizontal
                .map(|it| (at.x - it.thumb.x, it.thumb.width))?,
        };
        Some(if (0.0..length).contains(&offset) {
            offset
        } else {
            length / 2.
        })
    }

    pub(crate) fn drag_scrollbar(
        &mut self,
        node: NodeId,
        vertical: bool,
        grip: f32,
        at: Point,
    ) -> Option<()> {
        let scroller = self.picture.geometry.scroller(node)?;
        let (Scroller { min, max, .. }, mut offset) = (scroller, self.scroll_of(node));
        let part = |along: f32, room: f32| ((along - grip) / room.max(1.)).clamp(0., 1.);
        if vertical {
            let bar = scroller.vertical?;
            offset.y = min.y
                + (max.y - min.y) * part(at.y - bar.track.y, bar.track.height - bar.thumb.height);
        } else {
            let bar = scroller.horizontal?;
            offset.x = min.x
                + (max.x - min.x) * part(at.x - bar.track.x, bar.track.width - bar.thumb.width);
        }
        self.set_scroll(node, offset);
        Some(())
    }

    /// Scrolls each container around a node by what `delta` makes of `rect` and its view.
    fn bring(
        &mut self,
        geometry: &Geometry,
        node: NodeId,
        mut rect: Rect,
        delta: impl Fn(Rect, Rect) -> Point,
    ) -> bool {
        let mut moved = false;
        for outer in self.scroll_chain(node).into_iter().filter(|it| *it != node) {
            if let Some(scroller) = geometry.scroller(outer) {
                let before = within(scroller, self.scroll_of(outer));
                if self.scroll_within(scroller, delta(rect, scroller.port)) {
                    let after = self.scroll_of(outer);
                    rect = rect.moved(Point {
                        x: before.x - after.x,
                        y: before.y - after.y,
                    });
                    moved = true;
                }
            }
        }
        moved
    }

    pub(crate) fn scroll_to_top_of(&mut self, node: NodeId) {
        let geometry = self.picture.geometry.clone();
        if let Some(placed) = geometry.of_node(&self.layout, node) {
            self.bring(&geometry, node, placed.rect, |rect, view| Point {
                x: distance([rect.x, rect.right()], [view.x, view.right()], false),
                y: rect.y - view.y,
            });
        }
    }

    /// Brings the element or the caret that asked for it into view. Gives whether any scrolled.
    pub(crate) fn reveal_focus(&mut self) -> bool {
        let Some(node) = self.focus.reveal.take().and_then(|key| self.node(key)) else {
            return false;
        };
        if self.is_damaged() {
            self.update_scroll_looks();
            let geometry = Geometry::new(&self.dom, &self.styles, &self.layout, &self.looks);
            return self.reveal(&geometry, node);
        }
        let geometry = std::mem::take(&mut self.picture.geometry);
        let scrolled = self.reveal(&geometry, node);
        self.picture.geometry = geometry;
        scrolled
    }

    fn reveal(&mut self, geometry: &Geometry, node: NodeId) -> bool {
        let Some(mut rect) = geometry.of_node(&self.layout, node).map(|it| it.rect) else {
            return false;
        };

        let delta = |rect: Rect, view: Rect, centres| Point {
            x: distance([rect.x, rect.right()], [view.x, view.right()], centres),
            y: distance([rect.y, rect.bottom()], [view.y, view.bottom()], centres),
        };
        let own = self.containers(node).next().map(Fragment::content_rect);
        if let (Some(caret), Some(view), Some(scroller)) =
            (self.caret_rect(node), own, geometry.scroller(node))
        {
            let caret = Rect { width: 1., ..caret };
            let view = view.moved(within(scroller, self.scroll_of(node)));
            self.scroll_within(scroller, delta(caret, view, false));
            // Of a field that may not fit, it is the caret that must show.
            if self.dom.tag(node) == "textarea" && rect.height > self.looks.viewport.height / 3. {
                rect.y += caret.y
                    - self.scroll_of(node).y
                    - self.layout.rect_of(node).map_or(0., |it| it.y);
                rect.height = caret.height;
            }
        }
        self.bring(geometry, node, rect, |rect, view| delta(rect, view, true))
    }
}
