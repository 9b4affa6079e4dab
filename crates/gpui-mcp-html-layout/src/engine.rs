//! Lays a box out at a given width, at most once for each request, and finds its height.

use crate::{
    block::{Context, InFlow, fraction},
    boxes::{Control, Field, Identity, Inside, LayoutBox, Role},
    fragment::Level,
    host::{Host, Room},
    inputs::Inputs,
    items::Inherited,
    laid::{Flow, Laid, Margins, Placed, What},
    shaping::Fonts,
    sizing::{Basis, Limits, Sizer, ZERO_SIDES, across, down, snap},
    stack::deeper,
};
use gpui_mcp_html_markup::{
    NodeId,
    geometry::{Point, Size},
    style::{Align, Dimension},
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(crate) struct Engine<'a, 'h> {
    pub inputs: &'a Inputs,
    pub text: &'a str,
    pub fonts: &'h mut Fonts,
    pub host: &'h mut dyn Host,
    /// By the id of the box.
    pub memos: Vec<Memo<'a>>,
}

#[derive(Clone, Default)]
pub(crate) struct Memo<'a> {
    pub content_widths: Option<Limits>,
    /// The same for each definite height that its content may follow.
    pub widths_by_height: Vec<(f32, Limits)>,
    /// The children's margins that last came out through its top.
    pub top_margins: Margins,
    /// What a subgrid takes from its parent, for its columns and for its rows.
    pub inherited: [Option<Rc<Inherited>>; 2],
    results: Vec<(Request, Rc<Laid<'a>>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Height {
    /// As the box's style says.
    Styled,
    /// That of the content, whatever the style says.
    Content,
    /// Percentages inside the box refer to it only when it is definite.
    Imposed { height: f32, definite: bool },
}

/// All that the layout of a box depends on, in sizes of the border box.
#[derive(Clone, Copy, PartialEq)]
struct Request {
    width: f32,
    height: Option<f32>,
    definite: bool,
    limits: (f32, f32),
    frame: Size,
}

impl Request {
    fn new(sizer: &Sizer, width: f32, height: Height) -> Self {
        let free = (sizer.frame.height, f32::INFINITY);
        let (height, definite, limits) = match height {
            Height::Content => (None, false, free),
            Height::Imposed { height, definite } => (Some(height.max(free.0)), definite, free),
            Height::Styled => match (sizer.height(), sizer.height_limits()) {
                (None, limits) => (None, false, (limits.min, limits.max)),
                (height, _) => (height, true, free),
            },
        };
        Self {
            width: width.max(sizer.frame.width),
            height,
            definite: (definite || sizer.of.ratio().is_some()) && sizer.of.percent_heights,
            limits,
            frame: sizer.frame,
        }
    }

    fn limits(&self) -> Limits {
        let (min, max) = self.limits;
        Limits { min, max }
    }
}

/// The content box, as far as it is known before the content is laid out.
#[derive(Clone, Copy)]
pub(crate) struct Inner {
    pub width: f32,
    pub height: Option<f32>,
    pub height_limits: Limits,
    /// For the children.
    pub basis: Basis,
}

impl<'a> Engine<'a, '_> {
    /// For a box that nothing around it reaches into.
    pub fn lay_out(&mut self, sizer: &Sizer<'a>, width: f32, height: Height) -> Rc<Laid<'a>> {
        let request = Request::new(sizer, width, height);
        let id = sizer.of.id;
        if let Some((_, laid)) = self.memos[id].results.iter().find(|it| it.0 == request) {
            return laid.clone();
        }
        let laid = self.adapt(sizer.of, request);
        let laid = laid.unwrap_or_else(|| Rc::new(self.compute(sizer, request, None)));
        self.memos[id].results.push((request, laid.clone()));
        laid
    }

    pub fn lay_out_in_flow(&mut self, sizer: &Sizer<'a>, width: f32, flow: InFlow) -> Rc<Laid<'a>> {
        let request = Request::new(sizer, width, Height::Styled);
        Rc::new(self.compute(sizer, request, Some(flow)))
    }

    /// Flex and grid measure an item, then impose a height. That seldom moves its content.
    fn adapt(&self, of: &LayoutBox, request: Request) -> Option<Rc<Laid<'a>>> {
        let height = request.height.filter(|_| !of.percent_heights)?;
        let (_, laid) = self.memos[of.id].results.iter().find(|(it, _)| {
            it.height.is_none() && it.width == request.width && it.frame == request.frame
        })?;
        if laid.size.height == height {
            return Some(laid.clone());
        }
        let stays = matches!(of.inside, Inside::Blocks(_) | Inside::Lines(_));
        (stays && content_alignment(of) == 0.).then(|| {
            let mut laid = Laid::clone(laid);
            laid.size.height = height;
            Rc::new(laid)
        })
    }

    fn compute(&mut self, sizer: &Sizer<'a>, request: Request, flow: Option<InFlow>) -> Laid<'a> {
        let Sizer { of, frame, .. } = *sizer;
        let by_ratio = sizer.height_by_ratio(request.width);
        let by_ratio = by_ratio.filter(|_| request.height.is_none());
        let limits = request.limits();
        let grows = by_ratio.is_some() && !of.scrolls && of.style.min_height == Dimension::Auto;
        let mut known = request.height.or(by_ratio.map(|it| limits.clamp(it)));
        // Items are aligned in the height that the container ends up with.
        if grows && !of.percent_heights && matches!(of.inside, Inside::Flex(_) | Inside::Grid(_)) {
            let free = Inner {
                width: request.width - frame.width,
                height: None,
                height_limits: Limits {
                    min: 0.,
                    max: f32::INFINITY,
                },
                basis: Basis {
                    width: Some(request.width - frame.width),
                    height: None,
                },
            };
            let content = deeper(|| self.lay_out_inside(sizer, &free, None)).height;
            known = known.map(|it| it.max(limits.clamp(content + frame.height)));
        }
        let width = request.width - frame.width;
        let height = known.map(|it| it - frame.height);
        let inner = Inner {
            width,
            height,
            height_limits: limits.map(|it| it - frame.height),
            basis: Basis {
                width: Some(width),
                height: match of.identity {
                    _ if request.definite || by_ratio.is_some() => height,
                    Identity::Element => None,
                    _ => sizer.basis.height.filter(|_| flow.is_some()),
                },
            },
        };
        let mut flow = deeper(|| self.lay_out_inside(sizer, &inner, flow));
        if let Some(marker) = &of.marker {
            self.hang_marker(sizer, marker, width, &mut flow);
        }
        let natural = frame.height
            + match of.control {
                Some(Control::List(rows)) => f32::from(rows) * Self::row_height(of, &flow),
                _ => flow.height,
            };
        let mut height = limits.clamp(natural);
        if matches!(of.inside, Inside::Table(_)) {
            height = natural;
        } else if let Some(known) = known {
            let replaced = matches!(of.inside, Inside::Replaced(_));
            height = match grows && !replaced {
                true => height.max(known),
                false => known,
            };
        }
        if height != natural {
            flow.bottom = Margins::default();
        }
        flow.hollow &= height == 0.;
        let y = snap((height - natural).max(0.) * content_alignment(of));
        if y != 0. {
            flow.shift(Point { x: 0., y });
        }
        if matches!(of.inside, Inside::Replaced(it) if it.ignores_margin)
            || of.control == Some(Control::Slider)
        {
            flow.first_baseline = Some(height - of.border.top - sizer.padding.top);
            flow.last_baseline = flow.first_baseline;
        }
        Laid {
            of,
            size: Size {
                width: request.width - flow.lost_width,
                height,
            },
            padding: sizer.padding,
            flow,
        }
    }

    /// Of the tallest option of a list box.
    fn row_height(list: &LayoutBox, flow: &Flow) -> f32 {
        let heights = flow.placed.iter().filter_map(|placed| match &placed.what {
            What::Box(laid, ..)
                if matches!(laid.of.inside, Inside::Blocks(_)) && !laid.flow.placed.is_empty() =>
            {
                Some(Self::row_height(list, &laid.flow))
            }
            What::Box(laid, ..) => Some(laid.size.height),
            _ => None,
        });
        heights
            .reduce(f32::max)
            .unwrap_or((1.2 * list.style.font_size + 1.).floor())
    }

    fn lay_out_inside(
        &mut self,
        sizer: &Sizer<'a>,
        inner: &Inner,
        flow: Option<InFlow>,
    ) -> Flow<'a> {
        let of = sizer.of;
        let mut flow = match &of.inside {
            Inside::Blocks(_) | Inside::Lines(_) => self.lay_out_flow(sizer, inner, flow),
            Inside::Flex(items) | Inside::Grid(items) => self.lay_out_items(sizer, items, inner),
            Inside::Table(table) => return self.lay_out_table(sizer, table, inner),
            Inside::Fieldset(children) => self.lay_out_fieldset(sizer, children, inner),
            Inside::Field(field) => self.lay_out_field(field, inner),
            Inside::Replaced(replaced) => Flow {
                height: replaced.height.unwrap_or(150.),
                ..Flow::default()
            },
            Inside::Component(key) => {
                let height = inner.height.map_or(Room::MaxContent, Room::Exactly);
                let size = self.component_size(*key, Room::Exactly(inner.width), height);
                Flow {
                    height: size.height,
                    ..Flow::default()
                }
            }
        };
        if !self.inputs.space_before.is_empty() || !self.inputs.space_after.is_empty() {
            self.open_spaces(&mut flow);
        }
        flow
    }

    pub fn component_size(&mut self, key: u64, width: Room, height: Room) -> Size {
        let size = self.host.measure_component(key, width, height);
        Size {
            width: snap(size.width.max(0.)),
            height: snap(size.height.max(0.)),
        }
    }

    /// What a virtual list leaves empty before and after this row.
    pub fn spaces(&self, row: &LayoutBox) -> (f32, f32) {
        let is_own = row.identity == Identity::Element && row.origin.pseudo.is_none();
        let space = |spaces: &FxHashMap<NodeId, f32>| {
            let space = spaces.get(&row.origin.node).filter(|_| is_own);
            space.copied().unwrap_or(0.)
        };
        let inputs = self.inputs;
        (space(&inputs.space_before), space(&inputs.space_after))
    }

    fn open_spaces(&self, flow: &mut Flow) {
        let mut opened = 0.;
        for placed in &mut flow.placed {
            let (before, after) = match &placed.what {
                What::Box(laid, _, Level::Block | Level::Item) => self.spaces(laid.of),
                _ => (0., 0.),
            };
            placed.rect.y += opened + before;
            opened += before + after;
        }
        flow.height += opened;
    }

    fn lay_out_field(&mut self, field: &'a Field<'a>, inner: &Inner) -> Flow<'a> {
        let inset = field.inset;
        let room = Inner {
            width: (inner.width - across(inset)).max(0.),
            ..*inner
        };
        let mut context = Context::default();
        let mut flow = self.lay_out_lines(&field.text, &room, &mut context, Point::default());
        let line = field.text.strut.height();
        flow.height = line * field.rows.unwrap_or(1.) + down(inset);
        let spare = match field.rows {
            Some(_) => 0.,
            None => {
                let height = inner.height.unwrap_or(flow.height);
                inner.height_limits.clamp(height) - flow.height
            }
        };
        flow.shift(Point {
            x: inset.left,
            y: inset.top + snap(spare / 2.),
        });
        flow
    }

    fn hang_marker(
        &mut self,
        item: &Sizer<'a>,
        marker: &'a LayoutBox<'a>,
        room: f32,
        flow: &mut Flow<'a>,
    ) {
        let width = self.content_widths(marker, None).max;
        let laid = self.lay_out(&Sizer::new(marker, item.basis), width, Height::Content);
        let baselines = flow.first_baseline.zip(laid.first_baseline());
        let y = baselines.map_or(0., |(line, own)| line - own);
        if baselines.is_none() {
            flow.height = flow.height.max(laid.size.height);
        } else if y < 0. {
            flow.shift(Point { x: 0., y: -y });
            flow.height -= y;
        }
        let at = Point {
            x: match item.of.style.is_rtl() {
                true => room + item.padding.right + item.of.border.right,
                false => -(width + item.padding.left + item.of.border.left),
            },
            y: y.max(0.),
        };
        let placed = Placed::boxed(laid, at, ZERO_SIDES, Level::Atomic);
        flow.placed.insert(0, placed);
    }
}

/// How much of a block container's spare height goes above its content.
fn content_alignment(of: &LayoutBox) -> f32 {
    match (&of.inside, of.style.align_content) {
        (Inside::Blocks(_) | Inside::Lines(_), _) if of.role == Role::Cell => 0.,
        (Inside::Blocks(_) | Inside::Lines(_), Align::Normal) if of.is_button => 0.5,
        (Inside::Blocks(_) | Inside::Lines(_), align) => fraction(align).unwrap_or(0.),
        _ => 0.,
    }
}
