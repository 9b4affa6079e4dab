//! Scroll containers: how far they scroll, what sticks inside them, and their scrollbars.

use crate::{
    canvas::Canvas,
    rounded::{Rounded, grow, snap},
};
use gpui_mcp_html_markup::{
    Affine, ComputedStyle, NodeId,
    color::Color,
    geometry::{Point, Rect},
    style::{Length, Overflow, ScrollbarWidth},
};

/// A box that `overflow` makes scrollable, a field, or the viewport under the root element.
#[derive(Clone, Debug, PartialEq)]
pub struct Scroller {
    pub node: NodeId,
    /// The padding box on the screen.
    pub port: Rect,
    /// As drawn: within range, and on a device pixel.
    pub offset: Point,
    /// Below zero only in a reversed flex container, or from right to left.
    pub min: Point,
    pub max: Point,
    /// Whether the user may scroll it along that axis, which `overflow: hidden` forbids.
    pub scrolls_x: bool,
    pub scrolls_y: bool,
    pub horizontal: Option<Scrollbar>,
    pub vertical: Option<Scrollbar>,
}

/// On the screen. The thumb crosses the track as the offset goes from its least to its most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scrollbar {
    pub track: Rect,
    pub thumb: Rect,
}

const SHORTEST_THUMB: f32 = 24.;

impl Scroller {
    /// `port` and `content` are in the document's coordinates. The offset starts at zero.
    pub(crate) fn new(node: NodeId, port: Rect, content: Rect, overflow: [Overflow; 2]) -> Self {
        let [scrolls_x, scrolls_y] =
            overflow.map(|axis| !matches!(axis, Overflow::Hidden | Overflow::Clip));
        // Less than half a pixel is the error of adding up fractions.
        let beyond = |by: f32| if by < 0.5 { 0. } else { by };
        Self {
            node,
            port,
            offset: Point::default(),
            min: Point {
                x: 0. - beyond(port.x - content.x),
                y: 0. - beyond(port.y - content.y),
            },
            max: Point {
                x: beyond(content.right() - port.right()),
                y: beyond(content.bottom() - port.bottom()),
            },
            scrolls_x,
            scrolls_y,
            horizontal: None,
            vertical: None,
        }
    }

    pub(crate) fn settle(&mut self, wish: Point, scale: f32, screen: Affine, bars: ScrollbarWidth) {
        let settle =
            |wish: f32, min: f32, max: f32| (wish.max(min).min(max) * scale).round() / scale;
        self.offset = Point {
            x: settle(wish.x, self.min.x, self.max.x),
            y: settle(wish.y, self.min.y, self.max.y),
        };
        let port = self.port;
        self.port = screen.bounds(port);
        let width = match bars {
            ScrollbarWidth::Auto => 12.,
            ScrollbarWidth::Thin => 8.,
            ScrollbarWidth::None => return,
        };
        let thumb = |length: f32, offset: f32, min: f32, max: f32| {
            let size = (length * length / (length + max - min)).max(SHORTEST_THUMB);
            let size = size.min(length);
            (
                (length - size) * ((offset - min) / (max - min)).min(1.),
                size,
            )
        };
        let bar = |track, thumb| Scrollbar {
            track: screen.bounds(track),
            thumb: screen.bounds(thumb),
        };
        if self.scrolls_x && self.max.x > self.min.x {
            let track = Rect::new(port.x, port.bottom() - width, port.width, width);
            let (at, size) = thumb(port.width, self.offset.x, self.min.x, self.max.x);
            self.horizontal = Some(bar(track, Rect::new(track.x + at, track.y, size, width)));
        }
        if self.scrolls_y && self.max.y > self.min.y {
            let track = Rect::new(port.right() - width, port.y, width, port.height);
            let (at, size) = thumb(port.height, self.offset.y, self.min.y, self.max.y);
            self.vertical = Some(bar(track, Rect::new(track.x, track.y + at, width, size)));
        }
    }

    pub(crate) fn paint_bars(&self, canvas: &mut Canvas, style: &ComputedStyle) {
        // A grey that shows on light and dark content alike.
        let usual = (Color::rgba(128, 128, 128, 0.7), Color::TRANSPARENT);
        let (thumb, track) = style.scrollbar_color.unwrap_or(usual);
        let device = Affine::scaling(canvas.scale, canvas.scale);
        for bar in self.horizontal.iter().chain(&self.vertical) {
            canvas.fill(&snap(device.bounds(bar.track)).into(), track);
            let rect = device.bounds(bar.thumb);
            let rect = snap(grow(rect, -rect.width.min(rect.height) / 4.));
            canvas.fill(&Rounded::even(rect, rect.width), thumb);
        }
    }
}

/// How far a sticky box moves to stay in `view`, without leaving `limit`.
pub(crate) fn stick(rect: Rect, limit: Rect, view: Rect, style: &ComputedStyle) -> Point {
    let axis = |span: [[f32; 2]; 3], before: &Option<Length>, after: &Option<Length>| {
        let [[start, end], [least, most], [from, to]] = span;
        let inset = |inset: &Length| inset.resolve(to - from);
        let back = after.as_ref().map_or(0., |after| {
            (to - inset(after) - end).max(least - start).min(0.)
        });
        let forth = before.as_ref().map_or(0., |before| {
            (from + inset(before) - start).min(most - end).max(0.)
        });
        back + forth
    };
    let (all, inset) = ([rect, limit, view], &style.inset);
    Point {
        x: axis(all.map(|r| [r.x, r.right()]), &inset.left, &inset.right),
        y: axis(all.map(|r| [r.y, r.bottom()]), &inset.top, &inset.bottom),
    }
}
