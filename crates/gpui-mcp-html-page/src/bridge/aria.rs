//! An element's role, name and states, from its tag and its ARIA attributes.

use crate::{
    Page,
    controls::number,
    kind::{Field, Kind, by_id_near, closest, collapsed, has, is_disabled, lower},
};
use gpui_mcp_core::{
    protocol::{Checked, Number, Role},
    scene::{Declared, FieldKind, Semantics},
};
use gpui_mcp_html_markup::{NodeId, State, style::Display};

const LANDMARKS: [&str; 5] = ["article", "aside", "main", "nav", "section"];

impl Page {
    pub(super) fn role(&self, node: NodeId) -> Option<Declared> {
        let (dom, kind) = (&self.dom, Kind::of(&self.dom, node));
        let written = lower(dom, node, "role");
        let written = written.split_whitespace().next().unwrap_or_default();
        if let Kind::Field(field) = kind {
            let (role, kind) = match (field, written) {
                (Field::Password, _) => (Role::TextBox, FieldKind::Password),
                (_, "combobox") => (Role::ComboBox, FieldKind::Line),
                (Field::Search, _) | (_, "searchbox") => (Role::SearchBox, FieldKind::Line),
                (Field::Number, _) => (Role::SpinButton, FieldKind::Line),
                (Field::Area, _) => (Role::TextBox, FieldKind::Multiline),
                (Field::Email | Field::Text | Field::Date(_), _) => {
                    (Role::TextBox, FieldKind::Line)
                }
            };
            return Some(Declared::field(role, kind));
        }
        let role = match written {
            "none" | "presentation" | "generic" if !kind.is_interactive() => None,
            "img" => Some(Role::Image),
            // A browser too passes over a role that it does not know.
            _ => (written.replace('-', "").parse().ok()).or_else(|| self.native_role(node, kind)),
        };
        role.map(Declared::from)
    }

    fn native_role(&self, node: NodeId, kind: Kind) -> Option<Role> {
        let dom = &self.dom;
        let named = || has(dom, node, "aria-label") || has(dom, node, "aria-labelledby");
        let of_page = || {
            !dom.ancestors(node)
                .any(|it| LANDMARKS.contains(&dom.tag(it)) || dom.tag(it) == "dialog")
        };
        Some(match (kind, dom.tag(node)) {
            (Kind::Checkbox, _) if has(dom, node, "switch") => Role::Switch,
            (Kind::Checkbox, _) => Role::CheckBox,
            (Kind::Radio, _) => Role::Radio,
            (Kind::Range, _) => Role::Slider,
            (Kind::Color, _) => Role::ColorWell,
            (Kind::ListBox, _) => Role::ListBox,
            (Kind::Select, _) => Role::ComboBox,
            (Kind::Option, _) => Role::Option,
            (Kind::Button, _) => Role::Button,
            (Kind::Link, _) => Role::Link,
            (Kind::Summary, _) => Role::Button,
            (Kind::Dialog, _) => Role::Dialog,
            (_, "progress") => Role::ProgressBar,
            (_, "meter") => Role::Meter,
            (_, "details" | "fieldset" | "optgroup") => Role::Group,
            (_, "h1" | "h2" | "h3" | "h4" | "h5" | "h6") => Role::Heading,
            (_, "ul" | "ol" | "menu") => Role::List,
            (_, "li") => Role::ListItem,
            (_, "table") => Role::Table,
            (_, "tr") => Role::Row,
            (_, "td") => Role::Cell,
            (_, "th") if lower(dom, node, "scope") == "row" => Role::RowHeader,
            (_, "th") => Role::ColumnHeader,
            (_, "img") if dom.attribute(node, "alt") != Some("") => Role::Image,
            (_, "svg") if named() => Role::Image,
            (_, "hr") => Role::Separator,
            (_, "output") => Role::Status,
            (_, "form") => Role::Form,
            (_, "search") => Role::Search,
            (_, "nav") => Role::Navigation,
            (_, "main") => Role::Main,
            (_, "aside") => Role::Complementary,
            (_, "article") => Role::Article,
            (_, "figure") => Role::Figure,
            (_, "section") if named() => Role::Region,
            (_, "header") if of_page() => Role::Banner,
            (_, "footer") if of_page() => Role::ContentInfo,
            _ => return None,
        })
    }

    pub(super) fn is_aria_hidden(&self, node: NodeId) -> bool {
        lower(&self.dom, node, "aria-hidden") == "true"
    }

    /// The words in an element. No control's value is among them, so no password is.
    fn words(&self, top: NodeId) -> String {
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
    pub(super) fn aria_name(&self, node: NodeId) -> Option<String> {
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
        self.aria_name(node)
            .or_else(labelled)
            .or_else(native)
            .or_else(title)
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
    pub(super) fn semantics(
        &self,
        node: NodeId,
        role: Option<Declared>,
        labels: &[NodeId],
    ) -> Semantics {
        let (dom, kind) = (&self.dom, Kind::of(&self.dom, node));
        let attribute = |name| filled(dom.attribute(node, name)?);
        let flag = |name| lower(dom, node, name).parse::<bool>().ok();
        let tick = |on| if on { Checked::Yes } else { Checked::No };
        let three = |name| match &*lower(dom, node, name) {
            "mixed" => Some(Checked::Mixed),
            other => other.parse().ok().map(tick),
        };
        let label = self.name(node, kind, labels);
        let complaint = dom
            .state(node)
            .contains(State::USER_INVALID)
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
        Semantics {
            role,
            author_id: None,
            label,
            description: filled(&description),
            value: match kind {
                _ if self.is_secret(node) => None,
                Kind::Field(_) | Kind::Color => Some(self.text_of(node)),
                Kind::Select => self.chosen(node).map(|it| self.option_label(it)),
                _ => attribute("aria-valuetext"),
            },
            placeholder: match kind {
                Kind::Field(Field::Date(format)) => Some(format.pattern().into()),
                _ => attribute("placeholder").or_else(|| attribute("aria-placeholder")),
            },
            number: self.number(node, kind),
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
            one_line: false,
            inferred: false,
        }
    }
}

fn filled(text: &str) -> Option<String> {
    Some(collapsed(text)).filter(|text| !text.is_empty())
}
