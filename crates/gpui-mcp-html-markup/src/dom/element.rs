//! An element's tag, attributes and dynamic state.

use html5ever::{LocalName, local_name};
use smallvec::SmallVec;
use std::{ops::BitOr, rc::Rc};

/// What pseudo-classes match. The page sets each flag on each element that has it: `HOVER`, `ACTIVE`
/// and `FOCUS_WITHIN` do not spread to ancestors of themselves.
///
/// The parser sets `CHECKED` (also for `<option selected>`), `DISABLED`, `OPEN` and
/// `PLACEHOLDER_SHOWN` from the markup. After that no attribute changes a flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State(u16);

impl State {
    pub const NONE: Self = Self(0);
    pub const HOVER: Self = Self(1);
    pub const ACTIVE: Self = Self(1 << 1);
    pub const FOCUS: Self = Self(1 << 2);
    pub const FOCUS_VISIBLE: Self = Self(1 << 3);
    pub const FOCUS_WITHIN: Self = Self(1 << 4);
    pub const CHECKED: Self = Self(1 << 5);
    pub const INDETERMINATE: Self = Self(1 << 6);
    /// Also matches inside a `<fieldset>` that has it.
    pub const DISABLED: Self = Self(1 << 7);
    pub const PLACEHOLDER_SHOWN: Self = Self(1 << 8);
    /// On `<details>` and `<dialog>`, setting it also sets the `open` attribute.
    pub const OPEN: Self = Self(1 << 9);
    pub const MODAL: Self = Self(1 << 10);
    pub const INVALID: Self = Self(1 << 11);
    pub const USER_INVALID: Self = Self(1 << 12);
    /// Gives `display: none`, whatever the stylesheets say.
    pub const HIDDEN: Self = Self(1 << 13);
    pub const POPOVER_OPEN: Self = Self(1 << 14);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, flags: Self, on: bool) -> Self {
        Self(if on {
            self.0 | flags.0
        } else {
            self.0 & !flags.0
        })
    }

    pub(crate) fn differences(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitOr for State {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Debug)]
pub struct Element {
    pub(crate) tag: LocalName,
    pub(crate) attributes: Vec<(LocalName, Rc<str>)>,
    /// The hashes of the classes, by which rules are looked up.
    pub(crate) classes: SmallVec<[u64; 2]>,
    pub(crate) state: State,
    pub(crate) key: u64,
    pub(crate) content: Option<super::NodeId>,
    pub(crate) svg: Option<Rc<str>>,
    /// Whether the cascade has written into `svg`.
    pub(crate) svg_is_styled: bool,
    /// Of the start tag in the HTML, from 1. An implied element has the place of what implied it.
    pub line: u32,
    pub column: u32,
}

impl Element {
    pub(crate) fn new(
        tag: LocalName,
        attributes: Vec<(LocalName, Rc<str>)>,
        (line, column): (u32, u32),
    ) -> Self {
        let mut element = Self {
            tag,
            attributes,
            classes: SmallVec::new(),
            state: State::NONE,
            key: 0,
            content: None,
            svg: None,
            svg_is_styled: false,
            line,
            column,
        };
        element.index_classes();
        element
    }

    /// Whether it can have `::before` and `::after`.
    pub(crate) fn can_generate_content(&self) -> bool {
        match self.tag() {
            "input" => matches!(self.attribute("type"), Some("checkbox" | "radio" | "range")),
            tag => !matches!(tag, "img" | "svg" | "textarea" | "select" | "br"),
        }
    }

    pub(crate) fn links_stylesheet(&self) -> bool {
        let rel = self.attribute("rel").filter(|_| self.tag() == "link");
        rel.is_some_and(|rel| rel.trim().eq_ignore_ascii_case("stylesheet"))
    }

    pub(crate) fn can_be_disabled(&self) -> bool {
        matches!(
            self.tag(),
            "button" | "input" | "select" | "textarea" | "option" | "optgroup" | "fieldset"
        )
    }

    /// In lower case.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes().find(|(n, _)| *n == name).map(|(_, v)| v)
    }

    /// Faster than comparing text.
    pub(crate) fn get(&self, name: &LocalName) -> Option<&Rc<str>> {
        let found = self.attributes.iter().find(|(n, _)| n == name);
        found.map(|(_, value)| value)
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|(n, v)| (&**n, &**v))
    }

    pub fn id(&self) -> Option<&str> {
        let id = self.get(&local_name!("id"));
        id.map(|id| &**id).filter(|id| !id.is_empty())
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        let list = self.get(&local_name!("class"));
        list.map_or("", |list| &**list).split_ascii_whitespace()
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.classes().any(|other| other == class)
    }

    /// How many rows a `select` shows, unless it is a drop-down.
    pub fn list_rows(&self) -> Option<u16> {
        let size = self.attribute("size").and_then(|it| it.trim().parse().ok());
        let rows = match self.has_attribute("multiple") {
            true => Some(size.filter(|it| *it > 0).unwrap_or(4)),
            false => size.filter(|it| *it > 1),
        };
        rows.filter(|_| self.tag() == "select")
    }

    /// What the button of a file input says.
    pub fn file_button_label(&self) -> &'static str {
        match self.has_attribute("multiple") {
            _ if self.has_attribute("webkitdirectory") => "Choose Folder",
            true => "Choose Files",
            false => "Choose File",
        }
    }

    pub(crate) fn is_input(&self, kind: &str) -> bool {
        self.tag() == "input"
            && self
                .attribute("type")
                .is_some_and(|it| it.eq_ignore_ascii_case(kind))
    }

    /// How far along a `progress` is, from 0 to 1. `None` when it has no value.
    pub fn progress(&self) -> Option<f32> {
        let number = |name| {
            let number = self.attribute(name)?.trim().parse::<f32>().ok();
            number.filter(|it| it.is_finite())
        };
        let max = number("max").filter(|max| *max > 0.).unwrap_or(1.);
        Some((number("value")? / max).clamp(0., 1.))
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// Zero until the page sets it.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// An inline `<svg>` has no children. This is its source, as a standalone SVG file. A restyle
    /// replaces it when the styles of its insides change.
    pub fn svg(&self) -> Option<&Rc<str>> {
        self.svg.as_ref()
    }

    pub(crate) fn index_classes(&mut self) {
        self.classes = self.classes().map(hash_name).collect();
    }
}

pub(crate) fn hash_name(name: &str) -> u64 {
    use std::hash::BuildHasher;
    rustc_hash::FxBuildHasher.hash_one(name)
}
