//! What an element is and does, as far as its markup tells.

use gpui_mcp_html_markup::{
    Dom, NodeId, State,
    dom::{DateFormat, Element},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Field(Field),
    Checkbox,
    Radio,
    Range,
    /// A drop-down.
    Select,
    /// A `<select>` that shows its options.
    ListBox,
    Color,
    File,
    /// `<input type="hidden">`.
    Hidden,
    Button,
    Link,
    Label,
    Option,
    Summary,
    Details,
    Dialog,
    /// `<progress>` or `<meter>`.
    Gauge,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Text,
    Password,
    Number,
    Search,
    Email,
    Area,
    Date(DateFormat),
}

impl Kind {
    pub fn of(dom: &Dom, node: NodeId) -> Self {
        match dom.tag(node) {
            "input" => match &*lower(dom, node, "type") {
                "password" => Self::Field(Field::Password),
                "number" => Self::Field(Field::Number),
                "search" => Self::Field(Field::Search),
                "email" => Self::Field(Field::Email),
                "checkbox" => Self::Checkbox,
                "radio" => Self::Radio,
                "range" => Self::Range,
                "hidden" => Self::Hidden,
                "submit" | "reset" | "button" | "image" => Self::Button,
                "file" => Self::File,
                "color" => Self::Color,
                _ => {
                    let format = dom.element(node).and_then(Element::date_format);
                    Self::Field(format.map_or(Field::Text, Field::Date))
                }
            },
            "textarea" => Self::Field(Field::Area),
            "select" if dom.element(node).and_then(Element::list_rows).is_some() => Self::ListBox,
            "select" => Self::Select,
            "button" => Self::Button,
            "a" if has(dom, node, "href") => Self::Link,
            "label" => Self::Label,
            "option" => Self::Option,
            "summary" if is_first_in(dom, node, "details") => Self::Summary,
            "details" => Self::Details,
            "dialog" => Self::Dialog,
            "progress" | "meter" => Self::Gauge,
            _ => Self::Other,
        }
    }

    pub fn is_field(self) -> bool {
        matches!(self, Self::Field(_))
    }

    /// Whether the user gives it a value.
    pub fn is_control(self) -> bool {
        self.is_field()
            || self.ticks()
            || matches!(
                self,
                Self::Range | Self::Select | Self::ListBox | Self::Color | Self::File
            )
    }

    pub fn ticks(self) -> bool {
        matches!(self, Self::Checkbox | Self::Radio)
    }

    pub fn opens(self) -> bool {
        matches!(self, Self::Details | Self::Dialog)
    }

    /// Whether it takes the focus with no `tabindex`.
    pub fn is_interactive(self) -> bool {
        self.is_control() || matches!(self, Self::Button | Self::Link | Self::Summary)
    }

    pub fn takes_label(self) -> bool {
        self.is_control() || matches!(self, Self::Button | Self::Gauge)
    }
}

pub fn has(dom: &Dom, node: NodeId, attribute: &str) -> bool {
    dom.attribute(node, attribute).is_some()
}

/// An attribute whose values are keywords. Empty when it is absent.
pub fn lower(dom: &Dom, node: NodeId, attribute: &str) -> String {
    let value = dom.attribute(node, attribute).unwrap_or_default();
    value.trim().to_ascii_lowercase()
}

/// The node, then its ancestors.
pub fn lineage(dom: &Dom, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
    std::iter::once(node).chain(dom.ancestors(node))
}

pub fn closest(dom: &Dom, node: NodeId, tag: &str) -> Option<NodeId> {
    lineage(dom, node).find(|&it| dom.tag(it) == tag)
}

pub fn holds(dom: &Dom, outer: NodeId, inner: NodeId) -> bool {
    lineage(dom, inner).any(|it| it == outer)
}

/// Whether its parent has this tag, and no earlier child like it.
fn is_first_in(dom: &Dom, node: NodeId, parent_tag: &str) -> bool {
    let parent = dom.parent(node).filter(|&it| dom.tag(it) == parent_tag);
    parent.and_then(|it| dom.children(it).find(|&c| dom.tag(c) == dom.tag(node))) == Some(node)
}

pub fn can_be_disabled(tag: &str) -> bool {
    matches!(
        tag,
        "input" | "button" | "select" | "textarea" | "fieldset" | "option" | "optgroup"
    )
}

pub fn is_disabled(dom: &Dom, node: NodeId) -> bool {
    let flagged = |node| dom.state(node).contains(State::DISABLED);
    // What is in a fieldset's legend stays enabled, so that it can hold the switch.
    let disables = |(child, outer): (NodeId, NodeId)| {
        flagged(outer) && !(dom.tag(child) == "legend" && is_first_in(dom, child, "fieldset"))
    };
    can_be_disabled(dom.tag(node))
        && (flagged(node) || lineage(dom, node).zip(dom.ancestors(node)).any(disables))
}

/// The element with an id. In a repeated row, where ids recur, it is the nearest one.
pub fn by_id_near(dom: &Dom, node: NodeId, id: &str) -> Option<NodeId> {
    let matches = |it: &NodeId| dom.element(*it).and_then(|element| element.id()) == Some(id);
    let in_siblings = |from: NodeId| {
        let mut after = std::iter::successors(dom.next_sibling(from), |&n| dom.next_sibling(n));
        let before = dom.previous_sibling(from);
        let mut before = std::iter::successors(before, |&n| dom.previous_sibling(n));
        let outward = std::iter::from_fn(move || match [after.next(), before.next()] {
            [None, None] => None,
            pair => Some(pair),
        });
        let mut siblings = outward.flatten().flatten();
        siblings.find_map(|sibling| dom.subtree(sibling).find(matches))
    };
    let inside = dom.subtree(node).find(matches);
    inside.or_else(|| {
        lineage(dom, node).find_map(|it| Some(it).filter(matches).or_else(|| in_siblings(it)))
    })
}

/// The control that a `<label>` is for.
pub fn labelled(dom: &Dom, label: NodeId) -> Option<NodeId> {
    let fits = |node: &NodeId| Kind::of(dom, *node).takes_label();
    match dom.attribute(label, "for") {
        Some(id) => by_id_near(dom, label, id).filter(fits),
        None => dom.subtree(label).find(fits),
    }
}

/// What a press on a node operates: the nearest interactive element, or a label's control.
pub fn operated(dom: &Dom, node: NodeId) -> Option<NodeId> {
    lineage(dom, node).find_map(|it| match Kind::of(dom, it) {
        Kind::Label => labelled(dom, it),
        kind => kind.is_interactive().then_some(it),
    })
}

pub fn form_of(dom: &Dom, node: NodeId) -> Option<NodeId> {
    match dom.attribute(node, "form") {
        Some(id) => by_id_near(dom, node, id).filter(|&it| dom.tag(it) == "form"),
        None => closest(dom, node, "form"),
    }
}

/// With each stretch of white space made one space.
pub fn collapsed(text: &str) -> String {
    Vec::from_iter(text.split_ascii_whitespace()).join(" ")
}

/// Such as `<input type="radio">`, for messages.
pub fn spelled(dom: &Dom, node: NodeId) -> String {
    match (dom.tag(node), dom.attribute(node, "type")) {
        ("input", Some(kind)) => format!("<input type=\"{kind}\">"),
        (tag, _) => format!("<{tag}>"),
    }
}
