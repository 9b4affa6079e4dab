//! The list that a `select` opens.

use crate::{
    Geometry, OpenSelect,
    canvas::Canvas,
    list::Shape,
    rounded::{Rounded, grow, nearest, snapped},
    scene::{Scene, font},
    shade::{faded, rgb},
    swatches,
};
use gpui_mcp_html_layout::host::{Font, Host, Shaped};
use gpui_mcp_html_markup::{
    Affine, ComputedStyle, Dom, NodeId, State,
    color::Color,
    geometry::{Corners, Point, Rect},
    style::Display,
};
use std::rc::Rc;

/// On the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Popup {
    pub rect: Rect,
    /// Each `option` that is not hidden, also those scrolled out of `rect`.
    pub options: Vec<(NodeId, Rect)>,
    /// Of a colour input, in the order of their indices.
    pub swatches: Vec<Rect>,
    /// As drawn.
    pub scroll: f32,
    pub max_scroll: f32,
}

impl Popup {
    pub fn swatch_at(&self, point: Point) -> Option<usize> {
        self.swatches.iter().position(|it| it.contains(point))
    }

    pub fn option_at(&self, point: Point) -> Option<NodeId> {
        let mut options = self.options.iter().filter(|_| self.rect.contains(point));
        options.find(|(_, rect)| rect.contains(point)).map(|o| o.0)
    }
}

const MOST_ROWS: usize = 20;
const PADDING: f32 = 6.;
const INDENT: f32 = 15.;

/// An `option`, or the heading of an `optgroup`.
struct Row<'a> {
    node: NodeId,
    style: &'a ComputedStyle,
    indent: f32,
    text: Rc<Shaped>,
}

fn label(dom: &Dom, node: NodeId) -> String {
    let text = match dom.attribute(node, "label").filter(|it| !it.is_empty()) {
        Some(label) => label.to_owned(),
        None if dom.tag(node) == "option" => dom.text_content(node),
        None => String::new(),
    };
    Vec::from_iter(text.split_ascii_whitespace()).join(" ")
}

fn rows<'a>(scene: &Scene<'a>, select: NodeId, font: &Font, host: &mut dyn Host) -> Vec<Row<'a>> {
    let dom = scene.dom;
    let row = |node| {
        let style = scene.styles.get(node)?;
        let weight = match dom.tag(node) {
            _ if style.display == Display::None => return None,
            "option" => font.weight,
            "optgroup" => 700.,
            _ => return None,
        };
        let font = Font {
            weight,
            ..font.clone()
        };
        let grouped = dom.parent(node).is_some_and(|it| dom.tag(it) == "optgroup");
        Some(Row {
            node,
            style,
            indent: PADDING + if grouped { INDENT } else { 0. },
            text: host.shape(&label(dom, node), &font),
        })
    };
    dom.subtree(select).filter_map(row).collect()
}

/// Under `anchor`, or over it where there is more room. It shrinks to the height `least`.
pub(crate) fn beside(anchor: Rect, (width, wanted): (f32, f32), least: f32, scene: &Scene) -> Rect {
    let viewport = scene.inputs.viewport;
    let (above, below) = (anchor.y, viewport.height - anchor.bottom());
    let downward = wanted <= below || below >= above;
    let height = wanted.min(if downward { below } else { above }).max(least);
    let y = if downward {
        anchor.bottom()
    } else {
        anchor.y - height
    };
    let width = width.min(viewport.width);
    let x = anchor.x.min(viewport.width - width).max(0.);
    Rect::new(x, y.min(viewport.height - height).max(0.), width, height)
}

/// Draws the shadow, the paper and the edge of a popup, and gives the edge's colour.
pub(crate) fn panel(canvas: &mut Canvas, rect: Rect, dark: bool, tint: Option<Color>) -> Color {
    let (paper, edge) = if dark {
        (0x3b3b3b, 0x858585)
    } else {
        (0xffffff, 0x767676)
    };
    let scale = canvas.scale;
    let frame = Rounded::from(snapped(Affine::scaling(scale, scale), rect));
    canvas.draw(Shape::Shadow {
        rect: frame.moved(0., 2. * scale).rect,
        radii: Corners::default(),
        sigma: 3. * scale,
        color: faded(Color::BLACK, 0.25),
    });
    canvas.fill(&frame, rgb(paper));
    canvas.fill(&frame, tint.unwrap_or(Color::TRANSPARENT));
    canvas.ring(&frame, scale.floor().max(1.), rgb(edge));
    rgb(edge)
}

pub(crate) fn paint(
    canvas: &mut Canvas,
    scene: &Scene,
    geometry: &Geometry,
    open: &OpenSelect,
    host: &mut dyn Host,
) -> Option<Popup> {
    let style = scene.styles.get(open.node)?;
    let anchor = geometry.of_node(scene.layout, open.node)?.rect;
    if scene.dom.tag(open.node) == "input" {
        return Some(swatches::paint(canvas, scene, style, anchor, open));
    }
    let font = font(style);
    let (rows, metrics) = (rows(scene, open.node, &font, host), host.metrics(&font));
    let step = metrics.ascent.round() + metrics.descent.round() + 6.;

    let widths = rows
        .iter()
        .map(|row| row.indent + row.text.width + PADDING + 2.);
    let width = widths.fold(anchor.width, f32::max).ceil();
    let wanted = rows.len().clamp(1, MOST_ROWS) as f32 * step + 2.;
    let rect = beside(anchor, (width, wanted), step + 2., scene);
    let list = grow(rect, -1.);

    let max_scroll = (rows.len() as f32 * step - list.height).max(0.);
    let mut scroll = open.scroll;
    if let Some(index) = rows.iter().position(|r| Some(r.node) == open.highlighted) {
        let top = index as f32 * step;
        scroll = scroll.max(top + step - list.height).min(top);
    }
    let scroll = scroll.max(0.).min(max_scroll);
    let place = |index: usize| Rect {
        y: list.y + index as f32 * step - scroll,
        height: step,
        ..list
    };

    let device = Affine::scaling(scene.scale, scene.scale);
    let (mark, marked_text) = match style.dark {
        true => (0x99c8ff, 0x3b3b3b),
        false => (0x1967d2, 0xffffff),
    };
    let tint = style.author_decorated.then_some(style.background_color);
    let edge = panel(canvas, rect, style.dark, tint);
    canvas.within(&snapped(device, list).into(), |canvas| {
        for (index, row) in rows.iter().enumerate() {
            let rect = snapped(device, place(index));
            if !canvas.shows(rect) {
                continue;
            }
            let mut lineage = scene.dom.ancestors(row.node).take(1).chain([row.node]);
            let disabled = lineage.any(|it| scene.dom.state(it).contains(State::DISABLED));
            let (fill, color) = match row.style.color {
                _ if Some(row.node) == open.highlighted => (rgb(mark), rgb(marked_text)),
                _ if disabled => (row.style.background_color, rgb(0x808080)),
                color => (row.style.background_color, color),
            };
            canvas.fill(&rect.into(), fill);
            let origin = Point {
                x: match style.is_rtl() {
                    true => rect.right() - (row.indent + row.text.width) * scene.scale,
                    false => rect.x + row.indent * scene.scale,
                },
                y: nearest(rect.y + (3. + metrics.ascent.round()) * scene.scale),
            };
            let glyphs = row.text.glyphs.as_slice().into();
            canvas.glyphs(origin, font.size, device, color, &glyphs);
        }
        if max_scroll > 0. {
            let total = list.height + max_scroll;
            let (top, length) = (
                list.height * scroll / total,
                list.height * list.height / total,
            );
            let thumb = Rect::new(list.right() - 6., list.y + top, 4., length);
            let thumb = snapped(device, thumb);
            canvas.fill(&Rounded::even(thumb, thumb.width), edge);
        }
    });
    let options = rows.iter().enumerate();
    let options = options.filter(|(_, row)| scene.dom.tag(row.node) == "option");
    Some(Popup {
        rect,
        options: options.map(|(i, row)| (row.node, place(i))).collect(),
        swatches: Vec::new(),
        scroll,
        max_scroll,
    })
}
