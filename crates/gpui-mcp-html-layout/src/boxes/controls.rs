//! Images, components and form controls, with the natural sizes that Chromium gives them on Linux.

use super::{Builder, Child, Field, Inside, Origin, Replaced};
use crate::{fragment::Content, inline::Mode, shaping::FontId, sizing::ZERO_SIDES};
use gpui_mcp_html_markup::{
    NodeId, Pseudo, State,
    geometry::Sides,
    style::{Appearance, Dimension, Overflow},
};
use std::{borrow::Cow, str::FromStr};

/// What a text area keeps for its scrollbar, and a number field for its arrows.
const SCROLLBAR: f32 = 15.;

/// How often in 1,000 characters each occurs, as OpenType defines a font's average width.
const FREQUENCIES: (&str, [u8; 27]) = (
    "abcdefghijklmnopqrstuvwxyz ",
    [
        64, 14, 27, 35, 100, 20, 14, 42, 63, 3, 6, 35, 20, 56, 56, 17, 4, 49, 56, 71, 31, 10, 18,
        3, 18, 2, 166,
    ],
);

/// The width of the box around all of a font's glyphs, in ems. GPUI does not report it, so these
/// are DejaVu's, proportional and monospaced.
const WIDEST: (f32, f32) = (2.814, 1.276);

pub(super) const SLIDER_WIDTH: f32 = 129.;
/// The side of the thumb that the system draws.
pub const SLIDER_THUMB: f32 = 16.;

pub(super) fn widget<'a>(width: f32, height: f32, ignores_margin: bool) -> Inside<'a> {
    Inside::Replaced(Replaced {
        content: Content::Widget,
        width: Some(width),
        height: Some(height),
        ratio: None,
        ignores_margin,
    })
}

impl<'a> Builder<'a, '_> {
    pub(super) fn number<T: FromStr>(&self, node: NodeId, attribute: &str) -> Option<T> {
        self.dom.attribute(node, attribute)?.trim().parse().ok()
    }

    fn count(&self, node: NodeId, attribute: &str) -> Option<f32> {
        let count = self.number::<u16>(node, attribute);
        count.filter(|&count| count > 0).map(f32::from)
    }

    /// Whether `display: inline` still gives it one box.
    pub(super) fn is_atomic(&self, origin: Origin) -> bool {
        match self.tag(origin) {
            "" => false,
            "img" | "svg" | "input" | "textarea" | "select" | "button" | "progress" | "meter"
            | "fieldset" | "canvas" => true,
            _ => self.inputs.components.contains(&origin.node),
        }
    }

    pub(super) fn input_type(&self, node: NodeId) -> Cow<'a, str> {
        match self.dom.attribute(node, "type").unwrap_or("text") {
            kind if kind.bytes().all(|it| it.is_ascii_lowercase()) => kind.into(),
            kind => kind.to_ascii_lowercase().into(),
        }
    }

    pub(super) fn is_button(&self, origin: Origin) -> bool {
        match self.tag(origin) {
            "input" => matches!(
                &*self.input_type(origin.node),
                "button" | "submit" | "reset"
            ),
            tag => tag == "button" || origin.pseudo == Some(Pseudo::FileButton),
        }
    }

    /// The text of a button `input` or of an image that cannot be shown, or the label of an option.
    pub(super) fn label(&self, node: NodeId) -> &'a str {
        let attribute = |name| self.dom.attribute(node, name);
        match self.dom.tag(node) {
            "img" => attribute("alt").unwrap_or(""),
            "option" => attribute("label").unwrap_or(""),
            _ => match (self.inputs.fields.get(&node), attribute("value")) {
                (Some(field), _) if !field.text.is_empty() => &field.text,
                (_, Some(value)) => value,
                _ if self.input_type(node) == "submit" => "Submit",
                _ if self.input_type(node) == "reset" => "Reset",
                _ => "",
            },
        }
    }

    /// The content of an element whose children get no boxes.
    pub(super) fn replaced(&mut self, origin: Origin<'a>) -> Option<Inside<'a>> {
        let Origin { node, style, .. } = origin;
        if let Some(parts) = self.parts(origin) {
            return Some(parts);
        }
        Some(match self.tag(origin) {
            "" => return None,
            "img" => Inside::Replaced(self.image(origin)?),
            "svg" => Inside::Replaced(self.svg(node)),
            "canvas" => Inside::Replaced(self.canvas(node)),
            "progress" => widget(style.font_size * 10., style.font_size, false),
            "meter" => widget(style.font_size * 5., style.font_size, false),
            "textarea" => self.text_area(origin),
            "select" => self.drop_down(origin),
            "input" => match &*self.input_type(node) {
                _ if self.is_button(origin) => return None,
                // Authors draw these with `::before` and `::after`.
                "checkbox" | "radio" if style.appearance == Appearance::None => {
                    let mut children = Vec::new();
                    for pseudo in [Pseudo::Before, Pseudo::After] {
                        self.add_pseudo(node, pseudo, &mut children);
                    }
                    self.arrange(origin, children)
                }
                "checkbox" | "radio" => widget(13., 13., true),
                "range" => widget(SLIDER_WIDTH, SLIDER_THUMB, true),
                kind => self.text_input(origin, kind == "number"),
            },
            _ if self.inputs.components.contains(&node) => Inside::Component(self.dom.key(node)),
            _ => return None,
        })
    }

    fn image(&self, origin: Origin) -> Option<Replaced> {
        let natural = self.inputs.images.get(&origin.node).copied();
        let sized = origin.style.width != Dimension::Auto && origin.style.height != Dimension::Auto;
        if natural.is_none() && !sized && !self.label(origin.node).is_empty() {
            return None;
        }
        let size = natural.unwrap_or_default();
        Some(Replaced {
            content: Content::Image,
            width: Some(size.width),
            height: Some(size.height),
            ratio: natural.map(|size| size.width / size.height),
            ignores_margin: false,
        })
    }

    fn canvas(&self, node: NodeId) -> Replaced {
        let side = |name, default| self.number::<u16>(node, name).map_or(default, f32::from);
        let (width, height) = (side("width", 300.), side("height", 150.));
        Replaced {
            content: Content::Image,
            width: Some(width),
            height: Some(height),
            ratio: Some(width / height),
            ignores_margin: false,
        }
    }

    fn svg(&self, node: NodeId) -> Replaced {
        let length = |text: &str| {
            let number = text.trim().trim_end_matches("px").parse::<f32>().ok();
            number.filter(|it| (0. ..1e7).contains(it))
        };
        let attribute = |name| self.dom.attribute(node, name);
        let width = attribute("width").and_then(length);
        let height = attribute("height").and_then(length);
        let view_box = attribute("viewBox").or_else(|| attribute("viewbox"));
        let view_ratio = view_box.and_then(|text| {
            let mut size = text.split([' ', ',']).filter(|it| !it.is_empty()).skip(2);
            Some(length(size.next()?)? / length(size.next()?)?)
        });
        let ratio = width.zip(height).map(|(w, h)| w / h).or(view_ratio);
        let ratio = ratio.filter(|it| it.is_normal());
        Replaced {
            content: Content::Image,
            width: width.or(height.zip(ratio).map(|(height, ratio)| height * ratio)),
            height,
            ratio,
            ignores_margin: false,
        }
    }

    fn text_input(&mut self, origin: Origin<'a>, is_number: bool) -> Inside<'a> {
        let node = origin.node;
        let length = |name| Some(self.dom.attribute(node, name)?.len() as f32);
        let size = match is_number {
            true => length("min").zip(length("max")).map(|(a, b)| a.max(b)),
            false => self.count(node, "size"),
        };
        let font = self.font(origin.style);
        let (average, widest) = self.character_widths(font);
        let mut width = (average * (size.unwrap_or(20.) - 1.) + widest).ceil();
        if is_number && size.is_some() {
            width += SCROLLBAR;
        }
        if let Some(format) = self.dom.element(node).and_then(|it| it.date_format()) {
            // Chromium keeps this much room for the button of its calendar.
            let room = 6. + 2.5 * origin.style.font_size;
            width = (self.fonts.shape(font, format.pattern(), self.host).width() + room).ceil();
        }
        let value = || match self.dom.attribute(node, "value").unwrap_or("") {
            value if self.input_type(node) == "password" => "•".repeat(value.chars().count()),
            value => value.to_owned(),
        };
        let text = self.shown(origin, value);
        self.field(origin, text, Mode::Input, width, None, ZERO_SIDES)
    }

    fn text_area(&mut self, origin: Origin<'a>) -> Inside<'a> {
        let Origin { node, style, .. } = origin;
        let font = self.font(style);
        let columns = self.count(node, "cols").unwrap_or(20.);
        let mut width = (self.character_widths(font).0 * columns).ceil();
        if matches!(style.overflow_y, Overflow::Auto | Overflow::Scroll) {
            width += SCROLLBAR;
        }
        let rows = self.count(node, "rows").unwrap_or(2.);
        let text = self.shown(origin, || self.dom.text_content(node));
        self.field(origin, text, Mode::TextArea, width, Some(rows), ZERO_SIDES)
    }

    fn drop_down(&mut self, origin: Origin<'a>) -> Inside<'a> {
        let dom = self.dom;
        let label = |option| {
            let label = dom.attribute(option, "label");
            let text = label.map_or_else(|| dom.text_content(option), str::to_owned);
            text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
        };
        let options = (dom.subtree(origin.node)).filter(|&it| dom.tag(it) == "option");
        let font = self.font(origin.style);
        let mut width = 0f32;
        for option in options.clone() {
            let grouped = dom.parent(option) != Some(origin.node);
            let text = "    ".repeat(usize::from(grouped)) + &label(option);
            width = width.max(self.fonts.shape(font, &text, self.host).width());
        }
        let chosen = || {
            let checked = |it: &NodeId| dom.state(*it).contains(State::CHECKED);
            let option = options.clone().find(checked).or(options.clone().next());
            option.map(label).unwrap_or_default()
        };
        let text = self.shown(origin, chosen);
        let mut inset = match origin.style.appearance {
            Appearance::None => ZERO_SIDES,
            Appearance::Auto => Sides {
                top: 1.,
                right: SCROLLBAR + 1.,
                bottom: 1.,
                left: 4.,
            },
        };
        if origin.style.is_rtl() {
            std::mem::swap(&mut inset.left, &mut inset.right);
        }
        let width = width.ceil() + inset.left + inset.right;
        self.field(origin, text, Mode::Select, width, None, inset)
    }

    /// The text in a field, and whether it is the placeholder.
    fn shown(&self, origin: Origin, in_markup: impl FnOnce() -> String) -> (Cow<'a, str>, bool) {
        if let Some(field) = self.inputs.fields.get(&origin.node) {
            return (field.text.as_str().into(), field.placeholder);
        }
        match (in_markup(), self.dom.attribute(origin.node, "placeholder")) {
            (value, Some(placeholder)) if value.is_empty() => (placeholder.into(), true),
            (value, _) => (value.into(), false),
        }
    }

    fn field(
        &mut self,
        origin: Origin<'a>,
        (text, placeholder): (Cow<'a, str>, bool),
        mode: Mode,
        width: f32,
        rows: Option<f32>,
        inset: Sides<f32>,
    ) -> Inside<'a> {
        let styled = self.origin(origin.node, placeholder.then_some(Pseudo::Placeholder));
        // The break gives an empty last line its height.
        let children = vec![
            Child::generated(styled.unwrap_or(origin), text),
            Child::Break(None),
        ];
        let mut text = self.paragraph(origin, children, mode);
        text.ellipsis &= placeholder || mode == Mode::Select;
        Inside::Field(Box::new(Field {
            text,
            content: match mode {
                Mode::Select => Content::Select,
                _ => Content::Field,
            },
            width,
            rows,
            inset,
            placeholder,
        }))
    }

    /// The average and the greatest.
    fn character_widths(&mut self, font: FontId) -> (f32, f32) {
        let (letters, frequencies) = FREQUENCIES;
        let mut width = |text| self.fonts.shape(font, text, self.host).width();
        let weighted = frequencies.into_iter().enumerate();
        let average: f32 = weighted
            .map(|(at, frequency)| width(&letters[at..=at]) * f32::from(frequency) / 1000.)
            .sum();
        let ems = match width("i") == width("m") {
            false => WIDEST.0,
            true => WIDEST.1,
        };
        let widest = (ems * self.fonts.metrics(font).size).round();
        (average.max(average.round()), widest)
    }
}
