//! Carries the sources' values into the document, and the user's changes back.

use super::{
    format::{Mode, Property},
    plan::{Bound, Plan, Source},
};
use crate::{Effect, Page, Value, kind::Kind};
use gpui_mcp_html_markup::{Diagnostic, Dom, NodeId, State};

impl Plan {
    pub fn of(&self, dom: &Dom, node: NodeId) -> Option<&Bound> {
        self.by_id.get(dom.element(node)?.id()?)
    }
}

/// One step from a value to a part of it.
enum Step {
    Field(String),
    Index(usize),
}

pub(super) fn follow<'a>(value: &'a Value, fields: &[String]) -> &'a Value {
    fields.iter().fold(value, |value, field| value.get(field))
}

impl Page {
    pub(super) fn apply_to(&mut self, node: NodeId) {
        let plan = self.compiled.plan.clone();
        let Some(bound) = plan.of(&self.dom, node) else {
            return;
        };
        // A control's value is read in the light of its attributes, so they come first.
        for states in [false, true] {
            for (property, source, mode) in &bound.properties {
                let is_state = matches!(
                    property,
                    Property::Value | Property::Checked | Property::Open
                );
                if is_state != states {
                    continue;
                }
                if *property == Property::Value && self.is_password(node) {
                    self.secrets.insert(source.text.clone());
                }
                let value = self.read(node, source);
                let altered = match is_state {
                    true => self.apply_state(node, property, *mode, value),
                    false => self.apply_markup(node, property, source, &value),
                };
                if altered {
                    self.altered.push(self.dom.key(node));
                }
            }
        }
        if let Some((source, key)) = &bound.repeat {
            self.repeat(node, source, key.as_deref());
        }
    }

    /// Gives whether the document changed.
    fn apply_markup(
        &mut self,
        node: NodeId,
        property: &Property,
        source: &Source,
        value: &Value,
    ) -> bool {
        let (dom, on) = (&mut self.dom, value.as_bool());
        match property {
            Property::Text => {
                let text = value.to_string();
                let only = dom
                    .first_child(node)
                    .filter(|it| dom.next_sibling(*it).is_none());
                let shown = match dom.first_child(node) {
                    Some(_) => only.and_then(|it| dom.text(it)),
                    None => Some(""),
                };
                if shown == Some(&text) {
                    return false;
                }
                for child in Vec::from_iter(dom.child_elements(node)) {
                    self.forget(child);
                }
                self.dom.set_text(node, &text);
                true
            }
            Property::Visible => dom.set_state(node, State::HIDDEN, !on),
            Property::Disabled => {
                dom.set_attribute(node, "disabled", on.then_some(""));
                dom.set_state(node, State::DISABLED, on)
            }
            Property::Class(name) => {
                let had = dom
                    .element(node)
                    .is_some_and(|it| it.has_class(name.as_str()));
                dom.set_class(node, name.as_str(), on);
                had != on
            }
            Property::Attribute(name) => self.apply_attribute(node, name.as_str(), source, value),
            Property::Value | Property::Checked | Property::Open => false,
        }
    }

    fn apply_attribute(
        &mut self,
        node: NodeId,
        name: &str,
        source: &Source,
        value: &Value,
    ) -> bool {
        let spells = name.starts_with("aria-") || name.starts_with("data-") || name == "value";
        let mut text = match value {
            Value::Null => None,
            Value::Bool(on) if !spells => on.then(String::new),
            other => Some(other.to_string()),
        };
        if self.dom.attribute(node, name) == text.as_deref() {
            return false;
        }
        let tag = self.dom.tag(node);
        let refusal = text
            .as_deref()
            .and_then(|text| gpui_mcp_html_markup::refusal(tag, name, text));
        if let Some(reason) = refusal {
            self.warn_of(source, format!("`{name}` was not set: {reason}"));
            text = None;
        }
        let changes = self.dom.attribute(node, name) != text.as_deref();
        self.dom.set_attribute(node, name, text.as_deref());
        if self.dom.tag(node) == "img" {
            self.measure_image(node);
        }
        changes
    }

    /// Gives whether it opened or closed something.
    fn apply_state(&mut self, node: NodeId, property: &Property, mode: Mode, value: Value) -> bool {
        let kind = Kind::of(&self.dom, node);
        if kind == Kind::Gauge {
            let text = value.as_number().map(|number| number.to_string());
            self.dom.set_attribute(node, "value", text.as_deref());
            let unknown = text.is_none() && self.dom.tag(node) == "progress";
            self.dom.set_state(node, State::INDETERMINATE, unknown);
            return false;
        }
        let value = match property {
            Property::Value if kind != Kind::Radio => value,
            Property::Value => (value.to_string() == self.text_of(node)).into(),
            _ => value.as_bool().into(),
        };
        let known = self.memory_mut(node).bound.replace(value.clone());
        let in_step = match (mode, known) {
            (_, None) => false,
            (Mode::OneWay, Some(known)) => known == value,
            (Mode::TwoWay, _) if kind.ticks() || kind.opens() => {
                self.is_on(node) == value.as_bool()
            }
            (Mode::TwoWay, _) => self.value_of(node) == value,
        };
        self.stale_controls |= !in_step;
        match kind {
            _ if in_step => false,
            Kind::Details | Kind::Dialog => self.set_open(node, value.as_bool()),
            Kind::Checkbox | Kind::Radio => {
                self.set_on(node, value.as_bool());
                false
            }
            _ => {
                self.assign(node, &value);
                false
            }
        }
    }

    /// Whether it is a password field, or shows a source that one is or was bound to.
    pub(crate) fn is_secret(&self, node: NodeId) -> bool {
        let holds_secret = |source: &Source| {
            let mut rests = self
                .secrets
                .iter()
                .filter_map(|it| it.strip_prefix(&source.text));
            rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let bound = self.compiled.plan.of(&self.dom, node).into_iter();
        let mut shown = bound
            .flat_map(|it| &it.properties)
            .filter(|it| matches!(it.0, Property::Value | Property::Text));
        self.is_password(node) || shown.any(|it| holds_secret(&it.1))
    }

    pub(super) fn warn_of(&mut self, source: &Source, message: String) {
        let ((line, column), file) = (source.place, &self.compiled.plan.file);
        self.warn(Diagnostic::warning(file, line, column, message));
    }

    pub(super) fn read(&mut self, node: NodeId, source: &Source) -> Value {
        let start = match &source.name {
            Some(name) => self.values.get(name),
            None => self.row_at(node).map(|row| &row.item),
        };
        let mut value = start.unwrap_or(&Value::Null);
        for field in &source.fields {
            let reason = match (value, value.field(field)) {
                (_, Some(inner)) => {
                    value = inner;
                    continue;
                }
                (Value::Null, _) => return Value::Null,
                (Value::Record(fields), _) => {
                    let advice = crate::nearest::advice(field, fields.keys().map(String::as_str));
                    format!("there is no field `{field}`{advice}")
                }
                (other, _) => format!("{} has no fields", other.kind()),
            };
            self.warn_of(source, format!("`{}` is null, as {reason}", source.text));
            return Value::Null;
        }
        value.clone()
    }

    /// The registered source and the way into it, as that source is now.
    fn path(&self, node: NodeId, source: &Source) -> Option<(String, Vec<Step>, &Value)> {
        let (name, mut steps, value) = match &source.name {
            Some(name) => {
                let value = self.values.get(name).unwrap_or(&Value::Null);
                (name.clone(), Vec::new(), value)
            }
            None => {
                let row = self.row_at(node)?;
                let template = self.node(row.list)?;
                let (list, key) = self
                    .compiled
                    .plan
                    .of(&self.dom, template)?
                    .repeat
                    .as_ref()?;
                let (name, mut steps, items) = self.path(template, list)?;
                let index = row.index_in(items.as_list(), key.as_deref())?;
                steps.push(Step::Index(index));
                (name, steps, &items.as_list()[index])
            }
        };
        steps.extend(source.fields.iter().cloned().map(Step::Field));
        Some((name, steps, follow(value, &source.fields)))
    }

    /// The item of the row around a node, with what was written to it since the last frame.
    pub(super) fn current_item(&self, node: NodeId) -> Option<&Value> {
        Some(self.path(node, &Source::default())?.2)
    }

    /// Tells the sources of its `TwoWay` bindings what the user made of a control.
    pub(crate) fn write_back(&mut self, node: NodeId) {
        let plan = self.compiled.plan.clone();
        let properties = plan
            .of(&self.dom, node)
            .map_or(&[][..], |it| &it.properties);
        for (property, source, _) in properties.iter().filter(|it| it.2 == Mode::TwoWay) {
            let Some((name, steps, old)) = self.path(node, source) else {
                continue;
            };
            let kind = Kind::of(&self.dom, node);
            let new = match (property, self.value_of(node)) {
                (Property::Value, _) if kind == Kind::Radio && !self.is_on(node) => continue,
                // A choice among numbers stays a number.
                (Property::Value, new) if !kind.is_field() && matches!(old, Value::Number(_)) => {
                    new.as_number().map_or(new, Value::from)
                }
                (Property::Value, Value::List(new))
                    if matches!(old.as_list(), [Value::Number(_), ..]) =>
                {
                    new.iter()
                        .map(|it| it.as_number().map_or(it.clone(), Value::from))
                        .collect()
                }
                (Property::Value, new) => new,
                _ => self.is_on(node).into(),
            };
            if new == *old {
                continue;
            }
            let whole = self.values.entry(name.clone()).or_default();
            *steps.iter().fold(&mut *whole, |value, step| match step {
                Step::Field(field) => value.get_mut(field),
                Step::Index(index) => &mut value.list_mut()[*index],
            }) = new;
            let value = whole.clone();
            self.source_changed(&name);
            self.effects.push(Effect::Write {
                source: name,
                value,
            });
        }
    }
}
