//! The `<text>` of an SVG. resvg has no fonts, so each becomes an invisible marker that tells
//! where it lands and in which colour, and the host's glyphs are drawn there.

use crate::{canvas::Canvas, rounded::nearest};
use gpui_mcp_html_layout::host::{Font, Host};
use gpui_mcp_html_markup::{Affine, color::Color, geometry::Point};
use resvg::usvg::{self, roxmltree::Node};
use std::sync::Arc;

const MARKER: &str = "gpui-mcp-label-";

/// A `<text>` element. What it leaves unset comes from the element that shows the SVG.
pub(crate) struct Label {
    text: String,
    at: Point,
    /// `dy` where it is in ems, and what `dominant-baseline` adds.
    drop: f32,
    /// The part of its width that lies before `at`.
    anchor: f32,
    size: Option<f32>,
    weight: Option<f32>,
    italic: Option<bool>,
    families: Option<Arc<[Arc<str>]>>,
}

/// Where a label landed.
pub(crate) struct Landing {
    label: usize,
    /// From its user space to the SVG's viewport.
    matrix: Affine,
    color: Color,
}

/// From the `style` or the attribute of the element or its nearest ancestor.
fn inherited<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| {
        let declarations = node.attribute("style").unwrap_or_default().rsplit(';');
        let mut declarations = declarations.filter_map(|it| it.split_once(':'));
        let declared = declarations.find(|it| it.0.trim() == name).map(|it| it.1);
        declared.or(node.attribute(name)).map(str::trim)
    })
}

fn number(text: &str, unit: &str) -> Option<f32> {
    let number = text.trim().strip_suffix(unit)?.parse::<f32>().ok();
    number.filter(|it| it.abs() < 1e6)
}

fn pixels(text: &str) -> Option<f32> {
    number(text, "").or_else(|| number(text, "px"))
}

impl Label {
    /// `view` is the size that percentages refer to. `None` where the text is more than one run.
    pub fn read(node: Node, view: Option<Point>) -> Option<Self> {
        let plain =
            |it: Node| !it.is_element() || (it.has_tag_name("tspan") && it.attributes().len() == 0);
        if !node.descendants().skip(1).all(plain) {
            return None;
        }
        let length = |name, whole: Option<f32>| match node.attribute(name) {
            None => Some(0.),
            Some(text) => pixels(text).or_else(|| Some(number(text, "%")? * whole? / 100.)),
        };
        let (width, height) = (view.map(|it| it.x), view.map(|it| it.y));
        let ems = node.attribute("dy").and_then(|it| number(it, "em"));
        let dy = if ems.is_some() {
            0.
        } else {
            length("dy", height)?
        };
        let texts = node.descendants().filter(Node::is_text);
        let text: String = texts.filter_map(|it| it.text()).collect();
        let family = |name: &str| Arc::from(name.trim().trim_matches(['"', '\'']));
        Some(Self {
            text: Vec::from_iter(text.split_ascii_whitespace()).join(" "),
            at: Point {
                x: length("x", width)? + length("dx", width)?,
                y: length("y", height)? + dy,
            },
            drop: ems.unwrap_or(0.)
                + match inherited(node, "dominant-baseline") {
                    Some("middle") => 0.27,
                    Some("central") => 0.35,
                    Some("hanging") => 0.74,
                    _ => 0.,
                },
            anchor: match inherited(node, "text-anchor") {
                Some("middle") => 0.5,
                Some("end") => 1.,
                _ => 0.,
            },
            size: inherited(node, "font-size").and_then(pixels),
            weight: inherited(node, "font-weight").map(|it| match it {
                "bold" | "bolder" => 700.,
                _ => number(it, "").unwrap_or(400.),
            }),
            italic: inherited(node, "font-style").map(|it| it != "normal"),
            families: inherited(node, "font-family").map(|it| it.split(',').map(family).collect()),
        })
    }

    /// What stands in for `node` in `source`.
    pub fn marker(&self, index: usize, node: Node, source: &str) -> String {
        let Point { x, y } = self.at;
        let kept = [
            "class",
            "style",
            "transform",
            "fill",
            "fill-opacity",
            "opacity",
            "color",
            "display",
            "visibility",
        ];
        let kept = node.attributes().filter(|it| kept.contains(&it.name()));
        let kept = Vec::from_iter(kept.filter_map(|it| source.get(it.range()))).join(" ");
        format!("<path id='{MARKER}{index}' d='M{x} {y}h.01v.01z' stroke='none' {kept}/>")
    }
}

pub(crate) fn landings(group: &usvg::Group, outer: Affine, opacity: f32, found: &mut Vec<Landing>) {
    let it = group.transform();
    let matrix = outer.after(Affine([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty]));
    let opacity = opacity * group.opacity().get();
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => landings(group, matrix, opacity, found),
            usvg::Node::Path(path) if path.is_visible() => {
                let label = path
                    .id()
                    .strip_prefix(MARKER)
                    .and_then(|it| it.parse().ok());
                let (Some(label), Some(fill)) = (label, path.fill()) else {
                    continue;
                };
                let color = match fill.paint() {
                    usvg::Paint::Color(color) => Some(*color),
                    usvg::Paint::LinearGradient(it) => it.stops().first().map(usvg::Stop::color),
                    usvg::Paint::RadialGradient(it) => it.stops().first().map(usvg::Stop::color),
                    usvg::Paint::Pattern(_) => None,
                };
                let usvg::Color { red, green, blue } = color.unwrap_or(usvg::Color::black());
                let color = Color::rgba(red, green, blue, opacity * fill.opacity().get());
                found.push(Landing {
                    label,
                    matrix,
                    color,
                });
            }
            _ => {}
        }
    }
}

impl Landing {
    /// `device` leads from the SVG's viewport to the canvas. Says whether the label is upright.
    pub fn paint(
        &self,
        canvas: &mut Canvas,
        labels: &[Label],
        font: &Font,
        device: Affine,
        host: &mut dyn Host,
    ) -> bool {
        let Some(label) = labels.get(self.label) else {
            return true;
        };
        let (matrix, size) = (device.after(self.matrix), label.size.unwrap_or(font.size));
        let zoom = matrix.stretch().y;
        // Shaped at the size that it shows in, since a user unit may be far from a pixel.
        let font = Font {
            families: label
                .families
                .clone()
                .unwrap_or_else(|| font.families.clone()),
            size: size * zoom / canvas.scale,
            weight: label.weight.unwrap_or(font.weight),
            italic: label.italic.unwrap_or(font.italic),
            features: Vec::new(),
        };
        if font.size >= 1. {
            let (shaped, at) = (host.shape(&label.text, &font), matrix.point(label.at));
            let origin = Point {
                x: at.x - label.anchor * shaped.width * canvas.scale,
                y: nearest(at.y + label.drop * size * zoom),
            };
            let plain = Affine::scaling(canvas.scale, canvas.scale);
            canvas.glyphs(
                origin,
                font.size,
                plain,
                self.color,
                &shaped.glyphs.as_slice().into(),
            );
        }
        matrix.is_upright()
    }
}
