//! Turns what happens in the document into calls of the app's handlers.

use crate::{
    Effect, Event, EventItem, EventKind, Page, Value,
    kind::{Kind, lineage, operated},
};
use gpui_mcp_html_markup::NodeId;

impl Page {
    pub(crate) fn listens(&self, node: NodeId, kind: EventKind) -> bool {
        let bound = self.compiled.plan.of(&self.dom, node);
        bound.is_some_and(|bound| bound.handler(kind).is_some())
    }

    /// Calls the element's own handler.
    pub(crate) fn emit(&mut self, node: NodeId, kind: EventKind, value: Value) {
        self.call(node, node, kind, value);
    }

    /// Calls the handlers of the element and of its ancestors.
    pub(crate) fn bubble(&mut self, node: NodeId, kind: EventKind, value: Value) {
        let listeners = lineage(&self.dom, node).filter(|it| self.listens(*it, kind));
        for listener in Vec::from_iter(listeners) {
            self.call(listener, node, kind, value.clone());
        }
    }

    /// Handlers cannot stop an event, so a click ends at the first that takes it, and does not
    /// pass a control that the app already hears from.
    pub(crate) fn emit_click(&mut self, node: NodeId) {
        let control = operated(&self.dom, node);
        let is_label = |it: &NodeId| Kind::of(&self.dom, *it) == Kind::Label;
        let is_heard = |it: NodeId| {
            Kind::of(&self.dom, it).is_control() && self.compiled.plan.of(&self.dom, it).is_some()
        };
        let label = lineage(&self.dom, node).find(is_label);
        let last = label.or(control).filter(|_| control.is_some_and(is_heard));
        let mut way = Vec::new();
        for it in lineage(&self.dom, node) {
            way.push(it);
            way.extend(control.filter(|_| Some(it) == label));
            if Some(it) == last {
                break;
            }
        }
        if let Some(&listener) = way.iter().find(|it| self.listens(**it, EventKind::Click)) {
            self.call(listener, node, EventKind::Click, self.value_of(listener));
        }
    }

    fn call(&mut self, listener: NodeId, origin: NodeId, kind: EventKind, value: Value) {
        let bound = self.compiled.plan.of(&self.dom, listener);
        let Some(handler) = bound.and_then(|bound| bound.handler(kind)) else {
            return;
        };
        let event = Event {
            kind,
            target: self
                .dom
                .attribute(listener, "id")
                .unwrap_or_default()
                .into(),
            value,
            item: self.event_item(origin),
        };
        let handler = handler.into();
        self.effects.push(Effect::Call { handler, event });
    }

    fn event_item(&self, node: NodeId) -> Option<EventItem> {
        let row = self.row_at(node)?;
        let outer = self.node(row.list).and_then(|it| self.event_item(it));
        Some(EventItem {
            index: row.index,
            key: row.name.clone(),
            value: self.current_item(node).unwrap_or(&row.item).clone(),
            outer: outer.map(Box::new),
        })
    }
}
