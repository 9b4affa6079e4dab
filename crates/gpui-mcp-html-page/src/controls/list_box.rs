//! A `<select>` that shows its options, of which several may be picked.

use crate::{
    Modifiers, Page, Value,
    keys::Key,
    kind::{closest, has},
};
use gpui_mcp_html_markup::NodeId;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Picks {
    /// `None` while the markup decides.
    values: Option<FxHashSet<String>>,
    /// The option from which a range reaches, and the one that the keys move from.
    anchor: Option<Key>,
    lead: Option<Key>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pick {
    Only,
    Toggle,
    /// From the anchor.
    Range,
}

impl Page {
    /// In document order.
    pub(crate) fn picked(&self, list: NodeId) -> Vec<NodeId> {
        let values = self.memory(list).and_then(|it| it.picks.values.as_ref());
        let picked = self.options(list).filter(|it| match values {
            Some(values) => values.contains(&self.text_of(*it)),
            None => has(&self.dom, *it, "selected"),
        });
        match has(&self.dom, list, "multiple") {
            true => picked.collect(),
            false => Vec::from_iter(picked.last()),
        }
    }

    pub(super) fn assign_picks(&mut self, list: NodeId, value: &Value) {
        let values = match value {
            Value::List(_) | Value::Null => value.as_list(),
            one => std::slice::from_ref(one),
        };
        self.memory_mut(list).picks.values = Some(values.iter().map(Value::to_string).collect());
    }

    /// `node` is an option, or lies in one.
    pub(crate) fn press_option(&mut self, list: NodeId, node: NodeId, modifiers: Modifiers) {
        let how = match modifiers.shift {
            true => Pick::Range,
            false if modifiers.shortcut() => Pick::Toggle,
            false => Pick::Only,
        };
        self.pick_in_list(list, node, how);
    }

    pub(crate) fn drag_over_option(&mut self, list: NodeId, node: NodeId) {
        let lead = self.memory(list).and_then(|it| it.picks.lead);
        if closest(&self.dom, node, "option").map(|it| self.dom.key(it)) != lead {
            self.pick_in_list(list, node, Pick::Range);
        }
    }

    fn pick_in_list(&mut self, list: NodeId, node: NodeId, how: Pick) -> Option<()> {
        let option = closest(&self.dom, node, "option")?;
        let all = Vec::from_iter(self.options(list).filter(|it| self.can_pick(*it)));
        let place = |option| all.iter().position(|it| *it == option);
        let (to, mut picked) = (place(option)?, self.picked(list));
        let anchor = self.memory(list).and_then(|it| self.node(it.picks.anchor?));
        let from = anchor.or(picked.first().copied()).and_then(place);
        let from = from.filter(|_| how == Pick::Range).unwrap_or(to);
        match how {
            _ if !has(&self.dom, list, "multiple") => picked = vec![option],
            Pick::Toggle if picked.contains(&option) => picked.retain(|it| *it != option),
            Pick::Toggle => picked.push(option),
            Pick::Only | Pick::Range => picked = all[from.min(to)..=from.max(to)].into(),
        }
        let keys = (Some(self.dom.key(all[from])), Some(self.dom.key(option)));
        let picks = &mut self.memory_mut(list).picks;
        (picks.anchor, picks.lead) = keys;
        self.choose_options(list, picked);
        Some(())
    }

    fn choose_options(&mut self, list: NodeId, options: Vec<NodeId>) {
        let values: Value = options.into_iter().map(|it| self.text_of(it)).collect();
        self.choose(list, &values);
    }

    pub(crate) fn list_key(&mut self, list: NodeId, key: &str, modifiers: Modifiers) -> bool {
        if key == "a" && modifiers.shortcut() && has(&self.dom, list, "multiple") {
            let all = self.options(list).filter(|it| self.can_pick(*it)).collect();
            self.choose_options(list, all);
            self.commit(list);
            return true;
        }
        let lead = self.memory(list).and_then(|it| self.node(it.picks.lead?));
        let lead = lead.or(self.picked(list).last().copied());
        let rows = self.dom.element(list).and_then(|it| it.list_rows());
        let page = rows.map_or(1, |rows| rows as isize - 1).max(1);
        let is_letter = key.chars().count() == 1;
        let (next, how) = match self.option_for_key(list, lead, key, page) {
            _ if key == "space" => (lead, Some(Pick::Toggle)),
            Some(next) if modifiers.shift && !is_letter => (next, Some(Pick::Range)),
            Some(next) if modifiers.plain() => (next, Some(Pick::Only)),
            // That passes over options, for Space to toggle one.
            Some(next) if modifiers.shortcut() && !is_letter => (next, None),
            _ => return false,
        };
        if let Some(next) = next {
            how.and_then(|how| self.pick_in_list(list, next, how));
            let key = Some(self.dom.key(next));
            (self.memory_mut(list).picks.lead, self.focus.reveal) = (key, key);
            self.repaint();
            self.commit(list);
        }
        true
    }
}
