//! Blocks under one another, with collapsing margins and floats.

use crate::{
    boxes::{Identity, Inside, LayoutBox},
    engine::{Engine, Height, Inner},
    floats::{Band, Floats},
    fragment::{Content, Level},
    laid::{Flow, Laid, Margins, Placed},
    sizing::{Sizer, ZERO_SIDES, across, down, snap},
    widths::Auto,
};
use gpui_mcp_html_markup::{
    geometry::{Point, Rect, Sides},
    style::{Align, Clear, TextAlign},
};
use std::rc::Rc;

/// What the blocks of one formatting context share.
#[derive(Default)]
pub(crate) struct Context {
    pub floats: Floats,
    pub clamp: Clamp,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Clamp {
    pub lines_left: Option<u32>,
    /// The bottom of the last line that is shown.
    pub end: Option<f32>,
}

/// A block's place in its parent's formatting context.
pub(crate) struct InFlow<'c> {
    context: &'c mut Context,
    /// Of its border box.
    corner: Point,
}

impl Context {
    /// Where a box may start at the earliest.
    pub fn clearance(&self, clear: Clear) -> f32 {
        let clears = |side| clear == side || clear == Clear::Both;
        self.floats.end(clears(Clear::Left), clears(Clear::Right))
    }
}

/// The state of a container between two of its children.
struct Stack<'a, 'c> {
    parent: &'a LayoutBox<'a>,
    inner: &'c Inner,
    context: &'c mut Context,
    /// Of the container's content box, in the formatting context.
    origin: Point,
    flow: Flow<'a>,
    pending: Margins,
    /// Whether the pending margins leave through the container's top.
    at_top: bool,
    /// Whether they are those of an empty box that floats pushed down, which stay inside.
    cleared: bool,
    /// Where the floats before the current child let it start.
    clearance: f32,
}

impl Stack<'_, '_> {
    /// Where a child starts that brings these margins, and whether floats pushed it there.
    fn top_of(&self, margins: Margins) -> (f32, bool) {
        let y = match self.at_top {
            true => 0.,
            false => self.flow.height + self.pending.join(margins).sum(),
        };
        (y.max(self.clearance), self.clearance > y)
    }

    /// How much of the spare width goes before a child, if the child is to be aligned at all.
    fn alignment(&self, child: &LayoutBox) -> Option<f32> {
        let align = match child.style.justify_self {
            _ if child.identity != Identity::Element => return None,
            Align::Auto => self.parent.style.justify_items,
            align => align,
        };
        fraction(align.for_item(child.style.is_rtl() != self.parent.rtl))
    }

    fn left_of(&self, child: &LayoutBox, width: f32, margin: Sides<f32>, band: Band) -> f32 {
        let centred = self.parent.origin.style.text_align == TextAlign::WebkitCenter;
        let rtl = self.parent.rtl;
        let share = match (&child.style.margin.left, &child.style.margin.right) {
            (None, None) => 0.5,
            (None, _) => 1.,
            (_, None) => 0.,
            _ if centred => 0.5,
            _ => from_left(self.alignment(child).unwrap_or(0.), rtl),
        };
        let spare = band.width() - width - across(margin);
        let share = if spare < 0. {
            from_left(0., rtl)
        } else {
            share
        };
        band.left + margin.left + snap(spare * share)
    }
}

/// How much of the spare room an alignment puts first. `None` for those that stretch.
pub(crate) fn fraction(align: Align) -> Option<f32> {
    match align.plain() {
        Align::Auto | Align::Normal | Align::Stretch => None,
        Align::Center | Align::SpaceAround | Align::SpaceEvenly => Some(0.5),
        Align::End | Align::FlexEnd => Some(1.),
        _ => Some(0.),
    }
}

/// Turns a share of the room from the start into one from the left.
pub(crate) fn from_left(share: f32, rtl: bool) -> f32 {
    if rtl { 1. - share } else { share }
}

impl<'a> Engine<'a, '_> {
    pub fn lay_out_flow(
        &mut self,
        sizer: &Sizer<'a>,
        inner: &Inner,
        outer: Option<InFlow>,
    ) -> Flow<'a> {
        let of = sizer.of;
        let Some(InFlow { context, corner }) = outer else {
            let mut context = Context::default();
            context.clamp.lines_left = of.style.line_clamp;
            let origin = Point::default();
            let mut flow = self.stack(of, inner, &mut context, origin, (false, false));
            let end = flow.height.max(context.floats.end(true, true));
            flow.height = context.clamp.end.unwrap_or(end);
            flow.hollow = false;
            return flow;
        };
        let top = of.border.top + sizer.padding.top;
        let origin = Point {
            x: corner.x + of.border.left + sizer.padding.left,
            y: corner.y + top,
        };
        let open_below = sizer.frame.height == top && inner.height.is_none();
        let was_clamped = context.clamp.end.is_some();
        let mut flow = self.stack(of, inner, context, origin, (top == 0., open_below));
        if let Some(end) = context.clamp.end.filter(|_| !was_clamped) {
            flow.height = flow.height.min(end - origin.y).max(0.);
        }
        flow
    }

    /// `open` says whether margins leave through the top, and through the bottom.
    fn stack(
        &mut self,
        parent: &'a LayoutBox<'a>,
        inner: &Inner,
        context: &mut Context,
        origin: Point,
        open: (bool, bool),
    ) -> Flow<'a> {
        let children = match &parent.inside {
            Inside::Lines(text) => return self.lay_out_lines(text, inner, context, origin),
            Inside::Blocks(children) => &children[..],
            _ => &[],
        };
        let mut stack = Stack {
            parent,
            inner,
            context,
            origin,
            flow: Flow::default(),
            pending: Margins::default(),
            at_top: open.0,
            cleared: false,
            clearance: 0.,
        };
        stack.flow.placed.reserve_exact(children.len());
        for child in children {
            self.add_block(&mut stack, child);
        }
        let mut flow = stack.flow;
        if stack.at_top {
            flow.top = stack.pending;
            flow.hollow = true;
        } else if open.1 && !stack.cleared {
            flow.bottom = stack.pending;
        } else {
            flow.height += stack.pending.sum();
        }
        flow.height = flow.height.max(0.);
        flow
    }

    fn add_block(&mut self, stack: &mut Stack<'a, '_>, child: &'a LayoutBox<'a>) {
        let sizer = Sizer::new(child, stack.inner.basis);
        let margin = child.margin(stack.inner.width);
        stack.clearance = stack.context.clearance(child.style.clear) - stack.origin.y;
        let (laid, at, pushed) = match child.joins_flow() {
            true => self.place_in_flow(stack, &sizer, margin),
            false => self.place_beside_floats(stack, &sizer, margin),
        };
        let top = laid.flow.top.with(margin.top);
        let bottom = laid.flow.bottom.with(margin.bottom);
        if laid.flow.hollow && !pushed {
            stack.pending = stack.pending.join(top).join(bottom);
        } else {
            if std::mem::take(&mut stack.at_top) {
                stack.flow.top = match pushed {
                    true => stack.pending,
                    false => stack.pending.join(top),
                };
            }
            stack.flow.height = at.y + laid.size.height;
            stack.pending = bottom;
            stack.cleared = laid.flow.hollow;
            if stack.cleared {
                stack.flow.height -= top.sum();
                stack.pending = top.join(bottom);
            }
        }
        let flow = &mut stack.flow;
        let first = laid.first_baseline().map(|it| it + at.y);
        let last = match child.inside {
            Inside::Table(_) => None,
            Inside::Blocks(_) | Inside::Lines(_) if child.scrolls => {
                Some(laid.size.height + margin.bottom)
            }
            _ => laid.last_baseline(),
        };
        flow.first_baseline = flow.first_baseline.or(first);
        flow.last_baseline = last.map(|it| it + at.y).or(flow.last_baseline);
        flow.placed
            .push(Placed::boxed(laid, at, margin, Level::Block));
    }

    fn block_width(&mut self, stack: &Stack, sizer: &Sizer<'a>, room: f32) -> f32 {
        let auto = match sizer.of.shrinks_to_fit() || stack.alignment(sizer.of).is_some() {
            true => Auto::Fit(room),
            false => Auto::Fill(room),
        };
        self.width(sizer, auto, None)
    }

    fn place_in_flow(
        &mut self,
        stack: &mut Stack<'a, '_>,
        sizer: &Sizer<'a>,
        margin: Sides<f32>,
    ) -> (Rc<Laid<'a>>, Point, bool) {
        let child = sizer.of;
        let band = Band {
            left: 0.,
            right: stack.inner.width,
        };
        let width = self.block_width(stack, sizer, band.width() - across(margin));
        let x = stack.left_of(child, width, margin, band);
        let (float_count, clamp) = (stack.context.floats.count(), stack.context.clamp);
        // Floats need to know where the child is, which depends on the margins inside it. A wrong
        // guess costs one more layout, in which the descendants guess right.
        let mut guess = self.memos[child.id].top_margins;
        let mut may_retry = true;
        loop {
            let (guessed_y, _) = stack.top_of(guess.with(margin.top));
            let in_flow = InFlow {
                context: stack.context,
                corner: Point {
                    x: stack.origin.x + x,
                    y: stack.origin.y + guessed_y,
                },
            };
            let laid = self.lay_out_in_flow(sizer, width, in_flow);
            guess = laid.flow.top;
            self.memos[child.id].top_margins = guess;
            let (y, pushed) = stack.top_of(guess.with(margin.top));
            let matters = stack.context.floats.count() > 0 || clamp.lines_left.is_some();
            if y == guessed_y || !matters || !std::mem::take(&mut may_retry) {
                return (laid, Point { x, y }, pushed);
            }
            stack.context.floats.truncate(float_count);
            stack.context.clamp = clamp;
        }
    }

    fn place_beside_floats(
        &mut self,
        stack: &Stack<'a, '_>,
        sizer: &Sizer<'a>,
        margin: Sides<f32>,
    ) -> (Rc<Laid<'a>>, Point, bool) {
        let (origin, floats) = (stack.origin, &stack.context.floats);
        let (mut y, mut pushed) = stack.top_of(Margins::default().with(margin.top));
        let whole = Band {
            left: origin.x + margin.left,
            right: origin.x + stack.inner.width - margin.right,
        };
        let container = Band {
            left: origin.x,
            right: origin.x + stack.inner.width,
        };
        // A float that takes none of the container's width does not stop a negative margin.
        let narrow = |band, top, height| match floats.narrow(container, top, height) == container {
            true => band,
            false => floats.narrow(band, top, height),
        };
        let mut band = narrow(whole, origin.y + y, 0.);
        loop {
            let room = match band == whole {
                true => stack.inner.width - across(margin),
                false => band.width(),
            };
            let width = self.block_width(stack, sizer, room);
            let laid = self.lay_out(sizer, width, Height::Styled);
            let clear = narrow(band, origin.y + y, laid.size.height);
            if clear != band {
                band = clear;
            } else if band != whole
                && width > band.width() + 0.01
                && let Some(next) = floats.next_end(origin.y + y + 0.01)
                && next - origin.y > y
            {
                (y, pushed) = (next - origin.y, true);
                band = narrow(whole, next, 0.);
            } else {
                let band = Band {
                    left: band.left - origin.x,
                    right: band.right - origin.x,
                };
                let x = stack.left_of(sizer.of, width, ZERO_SIDES, band);
                return (laid, Point { x, y }, pushed);
            }
        }
    }

    /// The legend sits on the top border, and pushes the rest down if it is taller.
    pub fn lay_out_fieldset(
        &mut self,
        fieldset: &Sizer<'a>,
        [legend, rest]: &'a [LayoutBox<'a>; 2],
        inner: &Inner,
    ) -> Flow<'a> {
        let border = fieldset.of.border;
        let sizer = Sizer::new(legend, inner.basis);
        let margin = legend.margin(inner.width);
        let width = self.width(&sizer, Auto::Fit(inner.width - across(margin)), None);
        let legend = self.lay_out(&sizer, width, Height::Styled);
        let height = legend.size.height;
        let top = snap((border.top - height) / 2.).max(0.);
        let pushed = (top + height + margin.bottom - border.top).max(0.);
        let at = Point {
            x: match fieldset.of.style.is_rtl() {
                true => inner.width - width - margin.right,
                false => margin.left,
            },
            y: top - border.top - fieldset.padding.top,
        };
        let rest_height = inner.height.map_or(Height::Content, |it| Height::Imposed {
            height: it - pushed,
            definite: inner.basis.height.is_some(),
        });
        let rest = self.lay_out(&Sizer::new(rest, inner.basis), inner.width, rest_height);
        let flow_height = pushed + rest.size.height;
        let outer_height = inner
            .height
            .unwrap_or(inner.height_limits.clamp(flow_height))
            + down(border)
            + down(fieldset.padding);
        let frame_top = snap((height - border.top) / 2.).max(0.);
        let outer_width = inner.width + fieldset.frame.width;
        let legend_left = border.left + fieldset.padding.left + at.x;
        Flow {
            height: flow_height,
            first_baseline: rest.first_baseline().map(|it| it + pushed),
            last_baseline: rest.last_baseline().map(|it| it + pushed),
            content: Some(Content::Fieldset {
                frame: Rect::new(0., frame_top, outer_width, outer_height - frame_top),
                legend: Rect::new(legend_left, top, width, height),
            }),
            placed: vec![
                Placed::boxed(legend, at, margin, Level::Block),
                Placed::boxed(rest, Point { x: 0., y: pushed }, ZERO_SIDES, Level::Block),
            ],
            ..Flow::default()
        }
    }
}
