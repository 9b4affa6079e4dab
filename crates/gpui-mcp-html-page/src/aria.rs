//! An element's name and states, from its tag and its ARIA attributes.

mod role;

pub use role::Role;

use crate::{
    Page,
    controls::number,
    kind::{Field, Kind, by_id_near, closest, collapsed, has, is_disabled, labelled, lower},
};
use gpui_mcp_html_markup::{NodeId, State, style::Display};
use rustc_hash::FxHashMap;

/// All that is said of an element, other than its role. A secret has no value in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aria {
    pub label: Option<String>,
    pub description: Option<String>,
    pub value: Option<String>,
    pub placeholder: Option<String>,
    pub number: Option<Number>,
    pub checked: Option<Checked>,
    pub selected: Option<bool>,
    pub expanded: Option<bool>,
    pub level: Option<u32>,
    pub disabled: bool,
    pub read_only: bool,
    /// [`Page::set_value`] takes a value for it.
    pub settable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checked {
    No,
    Yes,
    Mixed,
}

impl Page {
    /// The `<label>`s of the document, by their control.
    pub(crate) fn labels(&self) -> FxHashMap<NodeId, Vec<NodeId>> {
        let (dom, mut labels) = (&self.dom, FxHashMap::<_, Vec<_>>::default());
        for label in dom.subtree(dom.root()).filter(|it| dom.tag(*it) == "label") {
            if let Some(control) = labelled(dom, label) {
                labels.entry(control).or_default().push(label);
            }
        }
        labels
    }

    pub(crate) fn is_aria_hidden(&self, node: NodeId) -> bool {
        lower(&self.dom, node, "aria-hidden") == "true"
    }

    /// The words in an element. No control's value is among them, so no password is.
    pub(crate) fn words(&self, top: NodeId) -> String {
        let mut text = String::new();
        // What a reference points to counts even when it is not shown.
        self.gather(top, self.layout.rect_of(top).is_none(), &mut text);
        collapsed(&text)
    }

    fn gather(&self, node: NodeId, hidden_too: bool, text: &mut String) {
        let dom = &self.dom;
        for child in dom.children(node).filter(|_| !self.is_secret(node)) {
            if let Some(own) = dom.text(child) {
                text.push_str(own);
                continue;
            }
            let display = self
                .styles
                .get(child)
                .map_or(Display::None, |it| it.display);
            let skipped =
                Kind::of(dom, child).takes_label() || matches!(dom.tag(child), "style" | "dialog");
            if skipped || self.is_aria_hidden(child) || (display == Display::None && !hidden_too) {
                continue;
            }
            let apart = if display == Display::Inline && dom.tag(child) != "br" {
                ""
            } else {
                " "
            };
            text.push_str(apart);
            match dom
                .attribute(child, "aria-label")
                .or(dom.attribute(child, "alt"))
            {
                Some(said) => text.extend([" ", said, " "]),
                None => self.gather(child, hidden_too, text),
            }
            text.push_str(apart);
        }
    }

    fn referenced(&self, node: NodeId, attribute: &str) -> Option<String> {
        let ids = self.dom.attribute(node, attribute)?.split_whitespace();
        let targets = ids.filter_map(|id| by_id_near(&self.dom, node, id));
        let said = |it: NodeId| match self.dom.attribute(it, "aria-label") {
            Some(label) => label.into(),
            None if Kind::of(&self.dom, it).is_control() => String::new(),
            None => self.words(it),
        };
        filled(&Vec::from_iter(targets.map(said)).join(" "))
    }

    /// The name that ARIA gives, which goes before any other.
    pub(crate) fn aria_name(&self, node: NodeId) -> Option<String> {
        let label = || filled(self.dom.attribute(node, "aria-label")?);
        self.referenced(node, "aria-labelledby").or_else(label)
    }

    /// The tree itself names a button or a heading after the text that it shows.
    fn name(&self, node: NodeId, kind: Kind, labels: &[NodeId]) -> Option<String> {
        let dom = &self.dom;
        let attribute = |name| filled(dom.attribute(node, name)?);
        let child = |tag| filled(&self.words(dom.children(node).find(|it| dom.tag(*it) == tag)?));
        let shows_text = || {
            let mut texts = dom
                .subtree(node)
                .filter(|it| dom.text(*it).is_some_and(|text| !text.trim().is_empty()));
            let spoken = |text| !dom.ancestors(text).any(|it| self.is_aria_hidden(it));
            texts.any(|it| self.layout.rect_of(it).is_some() && spoken(it))
        };
        let native = || match dom.tag(node) {
            "img" => attribute("alt"),
            "input" if kind == Kind::Button => attribute("value")
                .or_else(|| attribute("alt"))
                .or_else(|| match &*lower(dom, node, "type") {
                    "submit" => Some("Submit".into()),
                    "reset" => Some("Reset".into()),
                    _ => None,
                }),
            "option" => filled(&self.option_label(node)),
            "optgroup" => attribute("label"),
            "fieldset" => child("legend"),
            "table" => child("caption"),
            "button" | "a" | "summary" if !shows_text() => filled(&self.words(node)),
            _ => None,
        };
        let labelled =
            || filled(&Vec::from_iter(labels.iter().map(|it| self.words(*it))).join(" "));
        let title = || attribute("title").filter(|_| kind.is_control() || !shows_text());
        let file_input = dom.element(node).filter(|_| kind == Kind::File);
        let button = || Some(file_input?.file_button_label().into());
        self.aria_name(node)
            .or_else(labelled)
            .or_else(native)
            .or_else(title)
            .or_else(button)
    }

    fn number(&self, node: NodeId, kind: Kind) -> Option<Number> {
        let read = |name| self.dom.attribute(node, name).and_then(number);
        let (value, min, max, step) = match kind {
            Kind::Range | Kind::Field(Field::Number) => {
                let bounds = self.bounds(node);
                (
                    self.value_of(node).as_number()?,
                    bounds.min,
                    bounds.max,
                    bounds.step,
                )
            }
            Kind::Gauge => {
                let (min, max) = (read("min").unwrap_or(0.), read("max").unwrap_or(1.));
                (read("value")?.min(max).max(min), Some(min), Some(max), None)
            }
            _ => (
                read("aria-valuenow")?,
                read("aria-valuemin"),
                read("aria-valuemax"),
                None,
            ),
        };
        Some(Number {
            value,
            min,
            max,
            step,
        })
    }

    /// `labels` are the `<label>`s for it.
    pub(crate) fn aria(&self, node: NodeId, labels: &[NodeId]) -> Aria {
        let (dom, kind) = (&self.dom, Kind::of(&self.dom, node));
        let attribute = |name| filled(dom.attribute(node, name)?);
        let flag = |name| lower(dom, node, name).parse::<bool>().ok();
        let tick = |on| if on { Checked::Yes } else { Checked::No };
        let three = |name| match &*lower(dom, node, name) {
            "mixed" => Some(Checked::Mixed),
            other => other.parse().ok().map(tick),
        };
        let label = self.name(node, kind, labels);
        // A browser's date field cannot hold a wrong text, so here that is told at once.
        let is_typed_date = matches!(kind, Kind::Field(Field::Date(_)))
            && self.memory(node).is_some_and(|memory| memory.touched);
        let complaint = (is_typed_date || dom.state(node).contains(State::USER_INVALID))
            .then(|| self.complaint(node));
        let hint = (self.referenced(node, "aria-describedby"))
            .or_else(|| attribute("aria-description"))
            .or_else(|| attribute("title").filter(|title| Some(title) != label.as_ref()));
        let description = Vec::from_iter(complaint.flatten().into_iter().chain(hint)).join(". ");

        let current = !matches!(&*lower(dom, node, "aria-current"), "" | "false");
        let heading = dom
            .tag(node)
            .strip_prefix('h')
            .and_then(|level| level.parse().ok());
        Aria {
            label,
            description: filled(&description),
            value: match kind {
                _ if self.is_secret(node) => None,
                Kind::Field(_) | Kind::Color => Some(self.text_of(node)),
                Kind::File => self.file_names(node),
                Kind::Select => self.chosen(node).map(|it| self.option_label(it)),
                _ => attribute("aria-valuetext"),
            },
            placeholder: match kind {
                Kind::Field(Field::Date(format)) => Some(format.pattern().into()),
                _ => attribute("placeholder").or_else(|| attribute("aria-placeholder")),
            },
            number: self.number(node, kind).filter(|_| !self.is_secret(node)),
            checked: match kind.ticks() {
                true => Some(tick(self.is_on(node))),
                false => three("aria-checked").or_else(|| three("aria-pressed")),
            },
            selected: match kind {
                Kind::Option => Some(dom.state(node).contains(State::CHECKED)),
                _ => flag("aria-selected").or(current.then_some(true)),
            },
            expanded: match kind {
                Kind::Summary => closest(dom, node, "details").map(|it| self.is_on(it)),
                Kind::Select | Kind::Color => {
                    Some(self.open_select().is_some_and(|it| it.node == node))
                }
                _ => flag("aria-expanded")
                    .or_else(|| Some(self.shows_popover(self.popover_of(node)?.0))),
            },
            level: attribute("aria-level")
                .and_then(|level| level.parse().ok())
                .or(heading),
            // A fieldset would pass it on to its legend and its texts, which stay enabled.
            disabled: (is_disabled(dom, node) && dom.tag(node) != "fieldset")
                || flag("aria-disabled") == Some(true),
            read_only: (kind.is_field() && has(dom, node, "readonly"))
                || flag("aria-readonly") == Some(true),
            settable: matches!(kind, Kind::Range | Kind::Color)
                || (kind.is_field() && self.is_writable(node)),
        }
    }
}

fn filled(text: &str) -> Option<String> {
    Some(collapsed(text)).filter(|text| !text.is_empty())
}
