//! Forms: what is valid, what is submitted, and resetting.

use super::{editor::units, number};
use crate::{
    EventKind, Page, Value,
    kind::{Field, Kind, closest, form_of, has, is_disabled, lower},
};
use gpui_mcp_html_markup::NodeId;

impl Page {
    /// In document order, with its buttons.
    fn members(&self, form: NodeId) -> Vec<NodeId> {
        let dom = &self.dom;
        let listed =
            |it: &NodeId| matches!(dom.tag(*it), "input" | "select" | "textarea" | "button");
        let all = dom.subtree(dom.root()).filter(listed);
        all.filter(|it| form_of(dom, *it) == Some(form)).collect()
    }

    pub(super) fn submits(&self, node: NodeId) -> bool {
        match (self.dom.tag(node), &*lower(&self.dom, node, "type")) {
            ("button" | "input", "submit") | ("input", "image") => true,
            ("button", "button" | "reset") => false,
            ("button", _) => !has(&self.dom, node, "commandfor"),
            _ => false,
        }
    }

    /// Enter in a control. It presses the form's first submit button, if there is one.
    pub(crate) fn submit_around(&mut self, control: NodeId) {
        let Some(form) = form_of(&self.dom, control) else {
            return;
        };
        match self.members(form).into_iter().find(|it| self.submits(*it)) {
            Some(button) => self.click(button),
            None => self.submit(form, None),
        }
    }

    pub(super) fn submit(&mut self, form: NodeId, button: Option<NodeId>) {
        let members = self.members(form);
        let unchecked = has(&self.dom, form, "novalidate")
            || button.is_some_and(|it| has(&self.dom, it, "formnovalidate"));
        let invalid = members
            .iter()
            .filter(|it| !unchecked && self.complaint(**it).is_some());
        let invalid: Vec<NodeId> = invalid.copied().collect();
        for &control in &invalid {
            self.memory_mut(control).judged = true;
            self.refresh(control);
        }
        if !invalid.is_empty() {
            if let Some(&first) = invalid.iter().find(|it| self.can_focus(**it)) {
                self.focus_and_reveal(first, true);
            }
            return;
        }
        self.emit(form, EventKind::Submit, self.form_data(&members, button));
        let method = button.map(|it| lower(&self.dom, it, "formmethod"));
        let method = method.filter(|it| !it.is_empty());
        if method.unwrap_or_else(|| lower(&self.dom, form, "method")) == "dialog"
            && let Some(dialog) = closest(&self.dom, form, "dialog")
        {
            let answer = button.map(|it| self.text_of(it)).unwrap_or_default();
            self.user_opens(dialog, false, &answer);
        }
    }

    fn form_data(&self, members: &[NodeId], button: Option<NodeId>) -> Value {
        let dom = &self.dom;
        let name_of = |node| dom.attribute(node, "name").or(dom.attribute(node, "id"));
        let mut data = Value::record::<&str, Value>([]);
        for &node in members.iter().filter(|it| !is_disabled(dom, **it)) {
            let Some(name) = name_of(node) else { continue };
            let shared = || {
                members
                    .iter()
                    .any(|it| *it != node && name_of(*it) == Some(name))
            };
            match Kind::of(dom, node) {
                Kind::Button if Some(node) != button || !has(dom, node, "name") => {}
                // A group with no choice is null.
                Kind::Radio if !self.is_on(node) => _ = data.get_mut(name),
                Kind::Checkbox if shared() => {
                    let ticked = self.is_on(node).then(|| self.text_of(node).into());
                    data.get_mut(name).list_mut().extend(ticked);
                }
                _ => data.set(name, self.value_of(node)),
            }
        }
        data
    }

    pub(super) fn reset(&mut self, form: NodeId) {
        let members = self.members(form);
        for &node in &members {
            let bound = self
                .memory
                .remove(&self.dom.key(node))
                .and_then(|it| it.bound);
            self.memory_mut(node).bound = bound;
        }
        for node in members {
            self.refresh(node);
            self.write_back(node);
        }
    }

    /// Why a control keeps its form from being submitted.
    pub(crate) fn complaint(&self, node: NodeId) -> Option<String> {
        let dom = &self.dom;
        let (kind, required) = (Kind::of(dom, node), has(dom, node, "required"));
        let missing = match kind {
            Kind::Checkbox => required && !self.is_on(node),
            Kind::Radio => required && !self.peers(node).iter().any(|it| self.is_on(*it)),
            Kind::ListBox => required && self.picked(node).is_empty(),
            Kind::Select | Kind::Field(_) | Kind::File => required && self.text_of(node).is_empty(),
            _ => false,
        };
        let complaint = match kind {
            _ if missing => "A value is required".into(),
            Kind::Field(field) => self.text_complaint(node, field)?,
            _ => return None,
        };
        let exempt = is_disabled(dom, node) || (kind.is_field() && has(dom, node, "readonly"));
        (!exempt).then_some(complaint)
    }

    fn text_complaint(&self, node: NodeId, field: Field) -> Option<String> {
        let text = Some(self.text_of(node)).filter(|text| !text.is_empty())?;
        if field == Field::Number {
            let bounds = self.bounds(node);
            let Some(value) = number(&text) else {
                return Some("Not a number".into());
            };
            return match (bounds.min, bounds.max, bounds.step) {
                (Some(min), ..) if value < min => Some(format!("The least is {min}")),
                (_, Some(max), _) if value > max => Some(format!("The most is {max}")),
                (.., Some(step)) if (bounds.snap(value) - value).abs() > step * 1e-6 => {
                    Some(format!("Not on a step of {step}"))
                }
                _ => None,
            };
        }
        if let Field::Date(format) = field {
            let Some(moment) = format.parse(&text) else {
                return Some(format!("Not a valid {}", format.pattern()));
            };
            let limit = |name| {
                let text = self.dom.attribute(node, name)?;
                Some((format.parse(text)?, text))
            };
            return match (limit("min"), limit("max")) {
                (Some((min, text)), _) if moment < min => Some(format!("The earliest is {text}")),
                (_, Some((max, text))) if moment > max => Some(format!("The latest is {text}")),
                _ => None,
            };
        }
        let several = has(&self.dom, node, "multiple");
        if field == Field::Email && !text.split(|c| several && c == ',').all(is_email) {
            return Some("Not an email address".into());
        }
        let least: usize = self.dom.attribute(node, "minlength")?.trim().parse().ok()?;
        let typed = self.memory(node).is_some_and(|memory| memory.touched);
        (typed && units(&text) < least).then(|| format!("At least {least} characters are needed"))
    }
}

fn is_email(text: &str) -> bool {
    let is_label = |it: &str| !it.is_empty() && it.chars().all(|c| c.is_alphanumeric() || c == '-');
    text.trim().split_once('@').is_some_and(|(name, host)| {
        !name.is_empty() && !name.contains(char::is_whitespace) && host.split('.').all(is_label)
    })
}
