//! Walks the elements and gives each its box.

use super::{Identity, Inside, LayoutBox, Origin, Role, markers::Numbering};
use crate::{
    fragment::Bullet,
    host::{Font, Host},
    inputs::Inputs,
    shaping::{FontId, Fonts, SpacedFont},
    sizing::{has_percent_height, is_percent, snap},
    stack::deeper,
};
use gpui_mcp_html_markup::{
    ComputedStyle, Dom, NodeId, Pseudo, Styles,
    style::{Dimension, Display, FlexDirection, Float, FontStyle, Overflow, Position},
};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// The content of a box, with inline elements flattened.
pub(crate) enum Child<'a> {
    Text {
        origin: Origin<'a>,
        source: Option<NodeId>,
        text: Cow<'a, str>,
    },
    /// The flag is false where a block cut the inline box.
    Open(Origin<'a>, bool),
    Close(bool),
    /// With the `<br>`, if there is one.
    Break(Option<Origin<'a>>),
    BreakOpportunity,
    Bullet {
        origin: Origin<'a>,
        bullet: Bullet,
        outside: bool,
    },
    Box(LayoutBox<'a>),
}

impl<'a> Child<'a> {
    pub(super) fn generated(origin: Origin<'a>, text: impl Into<Cow<'a, str>>) -> Self {
        Self::Text {
            origin,
            source: None,
            text: text.into(),
        }
    }
}

pub(crate) struct Builder<'a, 'h> {
    pub dom: &'a Dom,
    pub styles: &'a Styles,
    pub inputs: &'a Inputs,
    pub initial: &'a ComputedStyle,
    pub fonts: &'h mut Fonts,
    pub host: &'h mut dyn Host,
    /// The text of every paragraph, one after the other.
    pub text: &'h mut String,
    pub scratch: Scratch,
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub box_count: usize,
    pub breaks: Vec<bool>,
    pub(super) numbering: Numbering,
    fonts: FxHashMap<*const ComputedStyle, FontId>,
}

impl<'a> Builder<'a, '_> {
    /// The box of the root element, or of one in the top layer.
    pub fn root(&mut self, node: NodeId, pseudo: Option<Pseudo>) -> Option<LayoutBox<'a>> {
        let origin = self.origin(node, pseudo)?;
        (origin.style.display != Display::None).then(|| self.element_box(origin))
    }

    pub(super) fn origin(&self, node: NodeId, pseudo: Option<Pseudo>) -> Option<Origin<'a>> {
        let style = match pseudo {
            None => self.styles.get(node)?,
            Some(pseudo) => self.styles.pseudo(node, pseudo)?,
        };
        Some(Origin {
            node,
            pseudo,
            style,
        })
    }

    pub fn font(&mut self, style: &ComputedStyle) -> FontId {
        *self.scratch.fonts.entry(style).or_insert_with(|| {
            let mut features = Vec::new();
            if style.letter_spacing != 0. {
                features.extend([(*b"liga", 0), (*b"clig", 0)]);
            }
            features.extend(style.font_features());
            let font = SpacedFont {
                font: Font {
                    families: style.font_family.clone(),
                    // Chromium keeps hundredths of a pixel, and FreeType sixty-fourths.
                    size: snap((style.font_size * 100. + 0.01).floor() / 100.),
                    weight: style.font_weight,
                    italic: style.font_style == FontStyle::Italic,
                    features,
                },
                letter_spacing: style.letter_spacing,
                word_spacing: style.word_spacing,
            };
            self.fonts.intern(font, self.host)
        })
    }

    pub(super) fn add_node(&mut self, node: NodeId, parent: Origin<'a>, into: &mut Vec<Child<'a>>) {
        if let Some(text) = self.dom.text(node) {
            into.push(Child::Text {
                origin: parent,
                source: Some(node),
                text: text.into(),
            });
        } else if let Some(origin) = self.origin(node, None)
            && !self.inputs.top_layer.contains(&node)
        {
            deeper(|| self.add_element(origin, into));
        }
    }

    fn add_element(&mut self, origin: Origin<'a>, into: &mut Vec<Child<'a>>) {
        match (origin.style.display, self.tag(origin)) {
            (Display::None, _) => {}
            (_, "br") => into.push(Child::Break(Some(origin))),
            (_, "wbr") => into.push(Child::BreakOpportunity),
            (Display::Contents, _) => self.add_content(origin, into),
            (Display::Inline, _) if !self.is_atomic(origin) => {
                into.push(Child::Open(origin, true));
                let start = into.len();
                self.add_content(origin, into);
                self.wrap_inline_tables(origin, into, start);
                into.push(Child::Close(true));
            }
            _ => into.push(Child::Box(self.element_box(origin))),
        }
    }

    /// Empty for a pseudo-element.
    pub(super) fn tag(&self, origin: Origin) -> &'a str {
        match origin.pseudo {
            None => self.dom.tag(origin.node),
            Some(_) => "",
        }
    }

    fn add_content(&mut self, origin: Origin<'a>, into: &mut Vec<Child<'a>>) {
        if origin.pseudo.is_some() {
            let text = origin.style.content.as_deref();
            return into.extend(text.map(|text| Child::generated(origin, text)));
        }
        let (dom, node) = (self.dom, origin.node);
        self.add_pseudo(node, Pseudo::Before, into);
        let outer_list = self.enter_list(node);
        match dom.tag(node) {
            "details" => self.add_details(origin, into),
            "optgroup" => self.add_options(origin, into),
            "option" if !self.label(node).is_empty() => {
                into.push(Child::generated(origin, self.label(node)))
            }
            "input" | "img" => into.push(Child::generated(origin, self.label(node))),
            _ => {
                for child in dom.children(node) {
                    self.add_node(child, origin, into);
                }
            }
        }
        if let Some(outer) = outer_list {
            self.scratch.numbering = outer;
        }
        self.add_pseudo(node, Pseudo::After, into);
    }

    pub(super) fn add_pseudo(&mut self, node: NodeId, pseudo: Pseudo, into: &mut Vec<Child<'a>>) {
        if let Some(origin) = self.origin(node, Some(pseudo)) {
            self.add_element(origin, into);
        }
    }

    fn add_details(&mut self, origin: Origin<'a>, into: &mut Vec<Child<'a>>) {
        let dom = self.dom;
        let children = dom.children(origin.node);
        let summary = children.clone().find(|&it| dom.tag(it) == "summary");
        match summary {
            Some(summary) => self.add_node(summary, origin, into),
            None => into.push(Child::generated(origin, "Details")),
        }
        let mut rest = Vec::new();
        if dom.attribute(origin.node, "open").is_some() {
            for child in children.filter(|&it| Some(it) != summary) {
                self.add_node(child, origin, &mut rest);
            }
        }
        let inside = self.flow(origin, rest);
        into.push(Child::Box(self.anonymous(origin, Role::Block, inside)));
    }

    fn element_box(&mut self, origin: Origin<'a>) -> LayoutBox<'a> {
        let style = origin.style;
        let mut role = role_of(style);
        let mut marker = None;
        let inside = match self.replaced(origin) {
            Some(inside) => {
                if role.is_table_part() {
                    role = Role::Atomic;
                }
                inside
            }
            None => {
                let mut children = Vec::new();
                if style.display == Display::ListItem {
                    marker = self.add_marker(origin, &mut children);
                }
                self.add_content(origin, &mut children);
                match self.tag(origin) {
                    "fieldset" if !role.is_table_part() => self.fieldset(origin, children),
                    _ => self.arrange(origin, children),
                }
            }
        };
        LayoutBox {
            marker,
            ..self.styled_box(origin, role, inside)
        }
    }

    pub(super) fn styled_box(
        &mut self,
        origin: Origin<'a>,
        role: Role,
        inside: Inside<'a>,
    ) -> LayoutBox<'a> {
        let style = origin.style;
        let scrolls = !matches!(style.overflow_y, Overflow::Visible | Overflow::Clip);
        LayoutBox {
            style,
            identity: Identity::Element,
            border: match role.is_track() {
                true => self.initial.border_width,
                false => style.border_width,
            },
            control: self.control(origin),
            is_button: self.is_button(origin),
            scrolls: scrolls && !self.scrolls_viewport(origin),
            ..self.anonymous(origin, role, inside)
        }
        .with_collapsed_border()
    }

    fn scrolls_viewport(&self, origin: Origin) -> bool {
        match self.tag(origin) {
            "html" => true,
            "body" => (self.styles.get(self.dom.root()))
                .is_some_and(|root| root.overflow_y == Overflow::Visible),
            _ => false,
        }
    }

    pub fn anonymous(
        &mut self,
        origin: Origin<'a>,
        role: Role,
        inside: Inside<'a>,
    ) -> LayoutBox<'a> {
        self.scratch.box_count += 1;
        LayoutBox {
            id: self.scratch.box_count - 1,
            origin,
            style: self.initial,
            identity: Identity::Anonymous,
            role,
            percent_heights: percent_heights(origin.style, &inside),
            inside,
            border: self.initial.border_width,
            marker: None,
            is_button: false,
            control: None,
            scrolls: false,
            yields_to_cell: false,
            rtl: origin.style.is_rtl(),
        }
        .with_collapsed_border()
    }
}

impl LayoutBox<'_> {
    fn with_collapsed_border(mut self) -> Self {
        if let Inside::Table(table) = &self.inside
            && let Some(border) = table.collapsed_border()
        {
            self.border = border;
        }
        self
    }
}

pub(super) fn role_of(style: &ComputedStyle) -> Role {
    match style.display {
        _ if matches!(style.position, Position::Absolute | Position::Fixed) => Role::Absolute,
        _ if style.float != Float::None => Role::Float,
        Display::Inline
        | Display::InlineBlock
        | Display::InlineFlex
        | Display::InlineGrid
        | Display::InlineTable => Role::Atomic,
        Display::TableRowGroup | Display::TableHeaderGroup | Display::TableFooterGroup => {
            Role::Section
        }
        Display::TableRow => Role::Row,
        Display::TableCell => Role::Cell,
        Display::TableCaption => Role::Caption,
        Display::TableColumn | Display::TableColumnGroup => Role::Column,
        _ => Role::Block,
    }
}

fn percent_heights(style: &ComputedStyle, inside: &Inside) -> bool {
    let column = matches!(
        style.flex_direction,
        FlexDirection::Column | FlexDirection::ColumnReverse
    );
    let (children, passes_height_on) = match inside {
        Inside::Blocks(children) => (&children[..], false),
        Inside::Lines(paragraph) => (&paragraph.boxes[..], false),
        Inside::Flex(children) | Inside::Grid(children) => (&children[..], true),
        Inside::Fieldset(_) | Inside::Table(_) | Inside::Component(_) => return true,
        Inside::Field(_) | Inside::Replaced(_) => return false,
    };
    let mut in_flow = children.iter().filter(|it| it.role != Role::Absolute);
    in_flow.any(|child| {
        let passes = passes_height_on || child.identity != Identity::Element;
        has_percent_height(child.style)
            || (column && is_percent(&child.style.flex_basis))
            || (passes_height_on && child.ratio().is_some())
            || (passes && child.percent_heights && child.style.height == Dimension::Auto)
    })
}
