//! Holds a binding document against the HTML and against what the app registered.

use super::{
    format::{Binding, EventKind, Mode, Name, Property},
    plan::{Plan, Source},
    read::{Lines, read},
};
use crate::{
    Names,
    keys::written_elements,
    kind::{Kind, can_be_disabled, closest, has, spelled},
    nearest::advice,
};
use gpui_mcp_html_markup::{Bundle, Diagnostic, Dom, NodeId};
use rustc_hash::FxHashMap;

pub const FILES: [&str; 2] = ["app.bindings.ron", "app.bindings.json"];
/// A file that is wrong throughout is refused without a search for every name's nearest.
const MOST_ERRORS: usize = 50;

pub fn plan(bundle: &Bundle, dom: &Dom, names: &Names) -> Result<Plan, Vec<Diagnostic>> {
    let refuse = |file, message: &str| vec![Diagnostic::error(file, 1, 1, message)];
    let file = match FILES.map(|file| bundle.get(file).is_some()) {
        [false, false] => return Ok(Plan::default()),
        [true, true] => {
            let message = "there is also an `app.bindings.ron`; keep one of the two";
            return Err(refuse(FILES[1], message));
        }
        [ron, _] => FILES[usize::from(!ron)],
    };
    let text = bundle.text(file);
    let text: &str =
        &text.ok_or_else(|| refuse(file, "the file is not UTF-8; save it as UTF-8"))?;
    let lines = Lines::new(text);
    let document = read(file, text).map_err(|fault| {
        let (line, column) = lines.position(fault.offset);
        vec![Diagnostic::error(file, line, column, fault.message)]
    })?;

    let written = written_elements(dom).into_iter();
    let identified = written.filter_map(|it| Some((dom.element(it.0)?.id()?, it)));
    let mut checker = Checker {
        dom,
        names,
        text,
        lines,
        bindings: &document.bindings,
        elements: identified.collect(),
        plan: Plan {
            file: file.into(),
            ..Plan::default()
        },
        errors: Vec::new(),
    };
    for binding in &document.bindings {
        if checker.errors.len() < MOST_ERRORS {
            checker.add(binding);
        }
    }
    for binding in &document.bindings {
        if checker.errors.is_empty() {
            checker.check_reachable(binding.target());
        }
    }
    checker.plan.sources.sort_unstable();
    checker.plan.sources.dedup();
    match checker.errors.is_empty() {
        true => Ok(checker.plan),
        false => Err(checker.errors),
    }
}

struct Checker<'a> {
    dom: &'a Dom,
    names: &'a Names,
    text: &'a str,
    lines: Lines<'a>,
    bindings: &'a [Binding],
    /// By id, with the template that each lies in.
    elements: FxHashMap<&'a str, (NodeId, Option<NodeId>)>,
    plan: Plan,
    errors: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn place(&self, name: &Name) -> (u32, u32) {
        self.lines.position(name.offset(self.text).unwrap_or(0))
    }

    fn refuse(&mut self, at: &Name, message: String) {
        let (line, column) = self.place(at);
        let error = Diagnostic::error(&self.plan.file, line, column, message);
        self.errors.push(error);
    }

    fn add(&mut self, binding: &Binding) {
        let target = binding.target();
        let id = target.as_str();
        let found = self.elements.get(id).copied();
        match found {
            Some((node, _)) => self.check_fit(binding, node),
            None => {
                let advice = advice(id.trim_start_matches('#'), self.elements.keys().copied());
                self.refuse(target, format!("no element has the id `{id}`{advice}"));
            }
        }
        let mut bound = self.plan.by_id.remove(id).unwrap_or_default();
        let twice = match binding {
            Binding::Event { event, handler, .. } => {
                let (name, known) = (handler.as_str(), &self.names.handlers);
                if !known.contains(name) {
                    let advice = advice(name, known.iter().map(String::as_str));
                    self.refuse(handler, format!("the app has no handler `{name}`{advice}"));
                }
                let twice = bound.handler(*event).is_some();
                bound.events.push((*event, name.into()));
                twice
            }
            Binding::Property {
                property,
                source,
                mode,
                ..
            } => {
                let twice = bound.properties.iter().any(|other| other.0 == *property);
                let parsed = self.source(source, found);
                if *mode == Mode::TwoWay {
                    self.check_writable(source, found.and_then(|found| found.1));
                }
                bound.properties.push((property.clone(), parsed, *mode));
                twice
            }
            Binding::Repeat { source, key, .. } => {
                let mut path = key.as_str().split('.').peekable();
                path.next_if_eq(&"item");
                let key = (!key.as_str().is_empty()).then(|| path.map(String::from).collect());
                let source = self.source(source, found);
                bound.repeat.replace((source, key)).is_some()
            }
        };
        if twice {
            let what = title(binding);
            self.refuse(target, format!("`{id}` already has a `{what}` binding"));
        }
        self.plan.by_id.insert(id.into(), bound);
    }

    /// The registered name at the start of a source. It may have dots of its own.
    fn registered<'n>(&self, source: &'n str) -> Option<&'n str> {
        let ends = source.match_indices('.').map(|(at, _)| at);
        let mut starts = ends.chain([source.len()]).rev().map(|end| &source[..end]);
        starts.find(|name| self.names.sources.contains_key(*name))
    }

    fn source(&mut self, source: &Name, target: Option<(NodeId, Option<NodeId>)>) -> Source {
        let text = source.as_str();
        let first = text.split('.').next().unwrap_or_default();
        let in_row = target.is_none_or(|(_, template)| template.is_some());
        let name = (self.registered(text)).filter(|_| !(in_row && first == "item"));
        let rest = &text[name.unwrap_or(first).len()..];
        let fields: Vec<String> = rest.split('.').skip(1).map(String::from).collect();
        if let Some(name) = name {
            self.plan.sources.push(name.into());
        } else if first != "item" {
            let known = self.names.sources.keys().map(String::as_str);
            let advice = advice(first, known.chain(in_row.then_some("item")));
            self.refuse(source, format!("the app has no source `{first}`{advice}"));
        } else if !in_row {
            let message = "`item` has a meaning only inside a repeated <template>";
            self.refuse(source, message.into());
        }
        if fields.iter().any(String::is_empty) {
            self.refuse(source, format!("`{text}` has a dot with no field after it"));
        }
        Source {
            text: text.into(),
            name: name.map(String::from),
            fields,
            place: self.place(source),
        }
    }

    /// An item is as writable as the list that it comes from.
    fn check_writable(&mut self, at: &Name, mut template: Option<NodeId>) {
        let mut source = at.as_str();
        while let Some(node) = template.filter(|_| source.split('.').next() == Some("item")) {
            let id = self.dom.attribute(node, "id").unwrap_or_default();
            let list = self.bindings.iter().find_map(|binding| match binding {
                Binding::Repeat { source, .. } if binding.target().as_str() == id => Some(source),
                _ => None,
            });
            let Some(list) = list else { return };
            (source, template) = (list.as_str(), self.elements.get(id).and_then(|it| it.1));
        }
        if let Some(name) = self
            .registered(source)
            .filter(|it| !self.names.sources[*it])
        {
            let advice = "use `OneWay`, and a handler for the change";
            self.refuse(
                at,
                format!("`TwoWay` cannot write `{name}`, which is computed; {advice}"),
            );
        }
    }

    fn check_fit(&mut self, binding: &Binding, node: NodeId) {
        let (dom, target) = (self.dom, binding.target());
        let (tag, kind) = (dom.tag(node), Kind::of(dom, node));
        let needs = match binding {
            Binding::Repeat { .. } if tag == "template" && closest(dom, node, "head").is_some() => {
                let message = "a <template> that comes before all content belongs to <head>, where no row would show; put it inside <body>";
                return self.refuse(target, message.into());
            }
            Binding::Repeat { .. } => (tag != "template").then_some("a <template>"),
            _ if matches!(tag, "template" | "style" | "link" | "meta")
                || closest(dom, node, "head").is_some() =>
            {
                Some("an element that is shown")
            }
            Binding::Event { event, .. } => event_needs(dom, node, *event),
            Binding::Property { property, .. } => property_needs(tag, kind, property),
        };
        let (what, id, element) = (title(binding), target.as_str(), spelled(dom, node));
        if let Some(needs) = needs {
            return self.refuse(
                target,
                format!("`{what}` needs {needs}, but `{id}` is {element}"),
            );
        }
        let Binding::Property { property, mode, .. } = binding else {
            return;
        };
        let edited = match property {
            Property::Value => kind.is_control(),
            other => matches!(other, Property::Checked | Property::Open),
        };
        if *mode == Mode::TwoWay && !edited {
            let message =
                format!("`TwoWay` has no use, as the user cannot change `{what}` of {element}");
            self.refuse(target, message);
        }
        match property {
            Property::Class(name)
                if name.as_str().is_empty()
                    || name.as_str().contains([' ', '\t', '\n'])
                    || name.as_str().starts_with('.') =>
            {
                self.refuse(
                    name,
                    "`Class` takes one class, with no dot and no spaces".into(),
                );
            }
            Property::Attribute(name) => {
                if let Some(reason) = attribute_refusal(tag, kind, name.as_str()) {
                    self.refuse(name, format!("`{what}` cannot be bound: {reason}"));
                }
            }
            _ => {}
        }
    }

    /// Whether the target will exist while the page runs.
    fn check_reachable(&mut self, target: &Name) {
        let (dom, id) = (self.dom, target.as_str());
        let (node, template) = self.elements[id];
        let bound = |node| self.plan.by_id.get(dom.attribute(node, "id")?);
        let has_text = |node: &NodeId| {
            bound(*node).is_some_and(|it| it.properties.iter().any(|p| p.0 == Property::Text))
        };
        if let Some(outer) = dom.ancestors(node).find(has_text) {
            let outer = dom.attribute(outer, "id").unwrap_or_default();
            let message = format!("`{id}` is inside `{outer}`, whose `Text` binding replaces it");
            self.refuse(target, message);
        } else if template.is_some_and(|it| bound(it).is_none_or(|it| it.repeat.is_none())) {
            let message = format!("`{id}` is inside a <template> that has no `Repeat` binding");
            self.refuse(target, message);
        }
    }
}

fn title(binding: &Binding) -> String {
    match binding {
        Binding::Event { event, .. } => format!("{event:?}"),
        Binding::Property { property, .. } => format!("{property:?}"),
        Binding::Repeat { .. } => "Repeat".into(),
    }
}

/// What the target would have to be, unless it is.
fn event_needs(dom: &Dom, node: NodeId, event: EventKind) -> Option<&'static str> {
    let kind = Kind::of(dom, node);
    let (fits, needs) = match event {
        EventKind::Click | EventKind::DoubleClick | EventKind::KeyDown => return None,
        EventKind::Input | EventKind::Change => (
            (dom.subtree(node))
                .any(|it| Kind::of(dom, it).is_control() || dom.tag(it) == "template"),
            "a control, or an element around one",
        ),
        EventKind::Submit => (dom.tag(node) == "form", "a <form>"),
        EventKind::Focus | EventKind::Blur => (
            kind.is_interactive() || kind == Kind::Dialog || has(dom, node, "tabindex"),
            "a control, a link or an element with `tabindex`",
        ),
        EventKind::Toggle => (kind.opens(), "a <details> or a <dialog>"),
        EventKind::Close => (kind == Kind::Dialog, "a <dialog>"),
    };
    (!fits).then_some(needs)
}

fn property_needs(tag: &str, kind: Kind, property: &Property) -> Option<&'static str> {
    const NO_TEXT: [&str; 16] = [
        "html", "input", "textarea", "select", "optgroup", "img", "svg", "br", "hr", "progress",
        "meter", "table", "thead", "tbody", "tfoot", "tr",
    ];
    let (fits, needs) = match property {
        Property::Visible | Property::Class(_) | Property::Attribute(_) => return None,
        Property::Value if kind == Kind::Checkbox => (false, "a field; a checkbox has `Checked`"),
        Property::Value => (
            kind.is_control() || matches!(kind, Kind::Gauge | Kind::Hidden),
            "a field, a range, a radio button, a <select>, a <progress> or a <meter>",
        ),
        Property::Checked => (kind.ticks(), "a checkbox or a radio button"),
        Property::Text if kind.is_field() => (false, "an element with text; a field has `Value`"),
        Property::Text => (!NO_TEXT.contains(&tag), "an element that can hold text"),
        Property::Disabled => (can_be_disabled(tag), "a control, a button or a <fieldset>"),
        Property::Open => (kind.opens(), "a <details> or a <dialog>"),
    };
    (!fits).then_some(needs)
}

fn attribute_refusal(tag: &str, kind: Kind, name: &str) -> Option<&'static str> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    Some(match name {
        _ if name.is_empty() || !name.chars().all(allowed) => {
            "a name has only lower-case letters, digits, `-` and `_`"
        }
        "open" => "use `Open`",
        _ if name.starts_with("on") => "documents have no scripts; use an `Event` binding",
        "id" => "bindings and agents rely on ids",
        "type" => "it decides what the element is",
        "class" => "use `Class(\"name\")`",
        "checked" => "use `Checked`",
        "selected" => "use `Value` on the <select>",
        "disabled" if can_be_disabled(tag) => "use `Disabled`",
        "value" if kind.is_control() && !kind.ticks() => "use `Value`",
        _ => return None,
    })
}
