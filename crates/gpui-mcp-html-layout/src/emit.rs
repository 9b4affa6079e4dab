//! Writes laid-out boxes as fragments in the document's coordinates. Absolute boxes are laid out on
//! the way, since their containing blocks have places by then.

mod field;
mod overflow;
mod text;

pub(crate) use field::emit_field;

use crate::{
    absolute::relative_offset,
    block::from_left,
    boxes::{Identity, Inside, LayoutBox, Origin, Role, margin_of},
    engine::{Engine, Height},
    fragment::{BoxFragment, Content, Fragment, FragmentId, Kind, Level, inset},
    inline::InlineBox,
    laid::{Laid, Placed, What},
    layout::Output,
    sizing::{Basis, Sizer, across, map_sides, resolve},
    stack::deeper,
    widths::Auto,
};
use gpui_mcp_html_markup::{
    geometry::{Point, Rect, Sides, Size},
    style::{Dimension, Position},
};

/// What a fragment takes from the boxes around it.
#[derive(Clone, Copy)]
struct Scope {
    /// Is added to the rectangles of what was placed.
    origin: Point,
    parent: Option<FragmentId>,
    /// The containing blocks of absolute and of fixed boxes.
    absolute: Option<FragmentId>,
    fixed: Option<FragmentId>,
    sticky_limit: Rect,
    basis: Basis,
    in_collapsed_table: bool,
    rtl: bool,
}

struct Emitter<'a, 'h, 'o> {
    engine: Engine<'a, 'h>,
    output: &'o mut Output,
    viewport: Rect,
    /// Whether the document scrolls leftwards.
    rtl: bool,
}

pub(crate) fn emit<'a>(
    engine: Engine<'a, '_>,
    roots: &'a [LayoutBox<'a>],
    viewport: Size,
    rtl: bool,
    output: &mut Output,
) {
    output.fragments.clear();
    output.by_node.clear();
    output.fields.clear();
    output.grids.clear();
    let basis = Basis {
        width: Some(viewport.width),
        height: Some(viewport.height),
    };
    let viewport = Rect::new(0., 0., viewport.width, viewport.height);
    output.extent = viewport;
    let scope = Scope {
        rtl,
        origin: Point::default(),
        parent: None,
        absolute: None,
        fixed: None,
        sticky_limit: viewport,
        basis,
        in_collapsed_table: false,
    };
    let mut emitter = Emitter {
        engine,
        output,
        viewport,
        rtl,
    };
    for root in roots {
        if root.role == Role::Absolute {
            emitter.absolute(
                root,
                None,
                viewport,
                Point {
                    x: from_left(0., rtl),
                    y: 0.,
                },
                scope,
            );
            continue;
        }
        let (sizer, margin) = (Sizer::new(root, basis), root.margin(viewport.width));
        let room = viewport.width - across(margin);
        let width = emitter.engine.width(&sizer, Auto::Fill(room), None);
        let laid = emitter.engine.lay_out(&sizer, width, Height::Styled);
        let x = match (&root.style.margin.left, &root.style.margin.right) {
            (None, None) => (room - width).max(0.) / 2.,
            _ if rtl => margin.left + room - width,
            _ => margin.left,
        };
        let placed = Placed::boxed(laid, Point { x, y: margin.top }, margin, Level::Block);
        emitter.entries(&[placed], scope);
    }
}

impl<'a> Emitter<'a, '_, '_> {
    fn entries(&mut self, entries: &[Placed<'a>], mut scope: Scope) {
        let mut outer = Vec::new();
        let mut area = None;
        for Placed { rect, what } in entries {
            let rect = rect.moved(scope.origin);
            match what {
                What::Box(laid, margin, level) => {
                    let scope = Scope {
                        sticky_limit: area.take().unwrap_or(scope.sticky_limit),
                        ..scope
                    };
                    deeper(|| self.boxed(laid, rect, *margin, *level, scope.parent, scope));
                }
                What::Area => area = Some(rect),
                What::Absolute(of, share) => {
                    deeper(|| self.absolute(of, area.take(), rect, *share, scope));
                }
                What::Open {
                    inline,
                    first,
                    last,
                } => {
                    outer.push(scope);
                    scope = self.open_inline(inline, rect, (*first, *last), scope);
                }
                What::Close => {
                    if let (Some(id), Some(outer)) = (scope.parent, outer.pop()) {
                        self.close(id, None);
                        scope = outer;
                    }
                }
                What::Text { span, range, tail } => {
                    self.text(span, range.clone(), *tail, rect, scope.parent)
                }
                What::Bullet(origin, bullet) => {
                    self.push(*origin, rect, scope.parent, Kind::Bullet(*bullet));
                }
                What::CollapsedBorder(origin, side) => {
                    self.push(*origin, rect, scope.parent, Kind::CollapsedBorder(*side));
                }
                What::Line { .. } | What::Stop(_) | What::Vacant => {}
            }
        }
    }

    fn push(
        &mut self,
        origin: Origin,
        rect: Rect,
        parent: Option<FragmentId>,
        kind: Kind,
    ) -> FragmentId {
        let id = self.output.fragments.len();
        let fragment = Fragment {
            node: origin.node,
            pseudo: origin.pseudo,
            rect,
            parent,
            end: id + 1,
            kind,
        };
        if let Some(owner) = fragment.owner() {
            self.output.by_node.entry(owner).or_insert((id, id)).1 = id;
        }
        self.output.fragments.push(fragment);
        id
    }

    fn absolute(
        &mut self,
        of: &'a LayoutBox<'a>,
        area: Option<Rect>,
        rest: Rect,
        share: Point,
        scope: Scope,
    ) {
        let container = match of.style.position {
            Position::Fixed => scope.fixed,
            _ => scope.absolute,
        };
        let block = container.map(|id| self.containing_block(id));
        let area = area.or_else(|| {
            let grid = &self.output.fragments[container?];
            let lines = self.output.grids.get(&container?)?;
            lines.area(of.style, grid.content_rect(), grid.padding_rect())
        });
        let block = area.or(block).unwrap_or(self.viewport);
        let Placed { rect, what } = self
            .engine
            .lay_out_absolute(of, block, rest, share, scope.rtl);
        if let What::Box(laid, margin, level) = what {
            self.boxed(&laid, rect, margin, level, container, scope);
        }
    }

    /// That of an inline box on several lines starts with its first piece.
    fn containing_block(&self, id: FragmentId) -> Rect {
        let Output {
            fragments, by_node, ..
        } = &*self.output;
        let own = fragments[id].padding_rect();
        let Some(&(first, _)) = fragments[id]
            .owner()
            .and_then(|it| by_node.get(&it))
            .filter(|it| it.0 != id)
        else {
            return own;
        };
        let Rect { x, y, .. } = fragments[first].padding_rect();
        Rect::new(x, y, (own.right() - x).max(0.), own.bottom() - y)
    }

    fn open_inline(
        &mut self,
        inline: &InlineBox,
        rect: Rect,
        (first, last): (bool, bool),
        mut scope: Scope,
    ) -> Scope {
        let style = inline.origin.style;
        let basis = scope.basis.width.unwrap_or(0.);
        let cut = |sides: Sides<f32>| Sides {
            left: if first { sides.left } else { 0. },
            right: if last { sides.right } else { 0. },
            ..sides
        };
        let offset = relative_offset(style, scope.basis, scope.rtl);
        let rect = rect.moved(offset);
        let fragment = BoxFragment {
            level: Level::Inline { first, last },
            content: Content::Children,
            margin: cut(margin_of(style, basis)),
            border: cut(style.border_width),
            padding: cut(map_sides(&style.padding, |it| resolve(it, basis).max(0.))),
            container: scope.parent,
            overflow: rect,
            sticky_limit: scope.sticky_limit,
        };
        let id = self.push(inline.origin, rect, scope.parent, Kind::Box(fragment));
        scope.parent = Some(id);
        scope.origin.x += offset.x;
        scope.origin.y += offset.y;
        if style.position != Position::Static {
            scope.absolute = Some(id);
        }
        scope
    }

    fn boxed(
        &mut self,
        laid: &Laid<'a>,
        mut rect: Rect,
        margin: Sides<f32>,
        level: Level,
        container: Option<FragmentId>,
        outer: Scope,
    ) {
        let of = laid.of;
        let style = of.origin.style;
        let mut scope = Scope {
            rtl: style.is_rtl(),
            ..outer
        };
        let mut id = None;
        if of.identity != Identity::Anonymous {
            rect = rect.moved(relative_offset(style, outer.basis, outer.rtl));
            let fragment = BoxFragment {
                level: match of.identity {
                    Identity::Continuation => Level::Inline {
                        first: false,
                        last: false,
                    },
                    _ => level,
                },
                content: content(laid, rect, outer.in_collapsed_table),
                margin,
                border: of.border,
                padding: laid.padding,
                container,
                overflow: inset(rect, of.border),
                sticky_limit: inset(outer.sticky_limit, without_automatic(margin, of)),
            };
            id = Some(self.push(of.origin, rect, outer.parent, Kind::Box(fragment)));
            scope.parent = id;
            self.output.grids.extend(id.zip(laid.flow.grid.clone()));
            if of.contains_fixed() {
                (scope.absolute, scope.fixed) = (id, id);
            } else if style.position != Position::Static {
                scope.absolute = id;
            }
        }

        let mut inner = inset(inset(rect, of.border), laid.padding);
        scope.origin = Point {
            x: inner.x,
            y: inner.y,
        };
        if of.identity == Identity::Element && !matches!(of.role, Role::Section | Role::Row) {
            scope.basis = Basis {
                width: Some(inner.width),
                height: (style.height != Dimension::Auto || level == Level::Item)
                    .then_some(inner.height),
            };
            if of.scrolls {
                inner.height = inner.height.max(laid.flow.height);
                let rights = laid.flow.placed.iter().map(|it| it.rect.right());
                inner.width = rights.fold(inner.width, f32::max);
            }
            scope.sticky_limit = inner;
        }
        scope.in_collapsed_table = match &of.inside {
            Inside::Table(table) => table.collapses(),
            _ => outer.in_collapsed_table && of.role != Role::Cell,
        };
        self.entries(&laid.flow.placed, scope);
        if let Inside::Field(field) = &of.inside
            && field.content == Content::Field
        {
            self.field_lines(of.origin.node, field, &laid.flow.placed, inner);
        }
        if let Some(id) = id {
            self.close(id, Some(laid));
        }
    }
}

fn without_automatic(used: Sides<f32>, of: &LayoutBox) -> Sides<f32> {
    let own = map_sides(&of.style.margin, |it| f32::from(it.is_some()));
    Sides {
        top: used.top * own.top,
        right: used.right * own.right,
        bottom: used.bottom * own.bottom,
        left: used.left * own.left,
    }
}

fn content(laid: &Laid, rect: Rect, in_collapsed_table: bool) -> Content {
    let corner = Point {
        x: rect.x,
        y: rect.y,
    };
    match (&laid.of.inside, laid.flow.content) {
        (_, Some(Content::Table { grid, collapsed })) => Content::Table {
            grid: grid.moved(corner),
            collapsed,
        },
        (_, Some(Content::Fieldset { frame, legend })) => Content::Fieldset {
            frame: frame.moved(corner),
            legend: legend.moved(corner),
        },
        (Inside::Replaced(replaced), _) => replaced.content,
        (Inside::Field(field), _) => field.content,
        (Inside::Component(_), _) => Content::Component,
        _ if in_collapsed_table
            && laid.of.role.is_table_part()
            && laid.of.role != Role::Caption =>
        {
            Content::CollapsedPart
        }
        _ => Content::Children,
    }
}
