//! How far the content of each box, and of the document, can be scrolled.

use super::Emitter;
use crate::{
    boxes::{Inside, LayoutBox, Role},
    fragment::{FragmentId, Kind, inset},
    laid::{Laid, Placed, What},
    sizing::map_sides,
};
use gpui_mcp_html_markup::{
    geometry::{Point, Rect, Size},
    style::{FlexDirection, FlexWrap, Overflow, Position},
};

impl Emitter<'_, '_, '_> {
    /// Ends a box's fragment, and adds what it covers to its container's overflow.
    pub(super) fn close(&mut self, id: FragmentId, laid: Option<&Laid>) {
        let end = self.output.fragments.len();
        let fragment = &mut self.output.fragments[id];
        fragment.end = end;
        let (rect, port) = (fragment.rect, fragment.padding_rect());
        let Kind::Box(own) = &mut fragment.kind else {
            return;
        };
        let container = own.container;
        let Some(laid) = laid else {
            let covered = own.overflow;
            return self.overflow_into(container, covered);
        };
        let (of, style) = (laid.of, laid.of.style);
        if of.scrolls {
            own.overflow = scrollable(laid, port, own.overflow);
        }
        let mut covered = rect.union(own.overflow);
        if of.scrolls || style.overflow_x == Overflow::Clip {
            (covered.x, covered.width) = (rect.x, rect.width);
        }
        if of.scrolls || style.overflow_y == Overflow::Clip {
            (covered.y, covered.height) = (rect.y, rect.height);
        }
        if style.has_transform() {
            covered = transformed(covered, rect, of);
        }
        if container.is_none() && of.role != Role::Absolute {
            covered.height = covered
                .height
                .max(rect.bottom() + own.margin.bottom - covered.y);
        }
        if container.is_some() || style.position != Position::Fixed {
            self.overflow_into(container, covered);
        }
    }

    pub(super) fn overflow_into(&mut self, container: Option<FragmentId>, rect: Rect) {
        let output = &mut *self.output;
        match container.map(|id| &mut output.fragments[id].kind) {
            _ if rect.width <= 0. && rect.height <= 0. => {}
            Some(Kind::Box(container)) => container.overflow = container.overflow.union(rect),
            _ => {
                let (known, all) = (output.extent, output.extent.union(rect));
                let (left, right) = match self.rtl {
                    true => (all.x, known.right()),
                    false => (known.x, all.right()),
                };
                output.extent = Rect::new(left, 0., right - left, all.bottom());
            }
        }
    }
}

/// Adds the padding after a scroll container's content, and drops what cannot be scrolled to.
fn scrollable(laid: &Laid, port: Rect, overflow: Rect) -> Rect {
    let padding = laid.padding;
    let mut flow = Rect::new(0., 0., 0., laid.flow.height);
    for Placed { rect, what } in &laid.flow.placed {
        match what {
            What::Box(_, margin, _) => flow = flow.union(inset(*rect, map_sides(margin, |it| -it))),
            What::Text { .. } | What::Line { .. } => flow = flow.union(*rect),
            _ => {}
        }
    }
    let all = overflow.union(Rect::new(
        port.x + flow.x,
        port.y + flow.y,
        flow.width + padding.left + padding.right,
        flow.height + padding.top + padding.bottom,
    ));
    let style = laid.of.style;
    let wraps_back = style.flex_wrap == FlexWrap::WrapReverse;
    let (leftwards, upwards) = match style.flex_direction {
        _ if !matches!(laid.of.inside, Inside::Flex(_)) => (false, false),
        FlexDirection::Row => (false, wraps_back),
        FlexDirection::RowReverse => (true, wraps_back),
        FlexDirection::Column => (wraps_back, false),
        FlexDirection::ColumnReverse => (wraps_back, true),
    };
    let leftwards = match laid.of.inside {
        // Its text may have a direction of its own.
        Inside::Field(_) => flow.x < 0.,
        _ => leftwards != style.is_rtl(),
    };
    let (left, right) = match leftwards {
        true => (all.x, port.right()),
        false => (port.x, all.right()),
    };
    let (top, bottom) = match upwards {
        true => (all.y, port.bottom()),
        false => (port.y, all.bottom()),
    };
    Rect::new(left, top, right - left, bottom - top)
}

/// The bounds of `covered` under the transform of the box at `rect`.
fn transformed(covered: Rect, rect: Rect, of: &LayoutBox) -> Rect {
    let matrix = of.style.matrix(Size {
        width: rect.width,
        height: rect.height,
    });
    let corner = |x: f32, y: f32| {
        let at = matrix.point(Point {
            x: x - rect.x,
            y: y - rect.y,
        });
        Rect::new(rect.x + at.x, rect.y + at.y, 0., 0.)
    };
    corner(covered.x, covered.y)
        .union(corner(covered.right(), covered.y))
        .union(corner(covered.x, covered.bottom()))
        .union(corner(covered.right(), covered.bottom()))
}
