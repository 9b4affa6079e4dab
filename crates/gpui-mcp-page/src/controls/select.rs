//! `<select>`: its choice, its popup and its keys.

use super::number;
use crate::{
    Modifiers, Page, Value,
    keys::Key,
    kind::{closest, collapsed, has, is_disabled},
};
use gpui_mcp_layout::FieldText;
use gpui_mcp_markup::{NodeId, State, geometry::Point, style::Display};
use gpui_mcp_paint::OpenSelect;

const PAGE: isize = 10;

pub struct Popup {
    pub select: Key,
    highlighted: Option<Key>,
    pub scroll: f32,
}

impl Page {
    fn options(&self, select: NodeId) -> impl Iterator<Item = NodeId> {
        self.dom
            .subtree(select)
            .filter(|it| self.dom.tag(*it) == "option")
    }

    /// Whether it shows its options in place, with no popup.
    pub(crate) fn is_list_box(&self, select: NodeId) -> bool {
        let size = self.dom.attribute(select, "size").and_then(number);
        size.map_or(has(&self.dom, select, "multiple"), |size| size > 1.)
    }

    pub(crate) fn chosen(&self, select: NodeId) -> Vec<NodeId> {
        let several = has(&self.dom, select, "multiple");
        let options = self.options(select);
        if let Some(values) = self.memory(select).and_then(|it| it.values.as_ref()) {
            let named = options.filter(|it| values.contains(&self.text_of(*it)));
            let chosen: Vec<_> = named.take(if several { usize::MAX } else { 1 }).collect();
            // A binding may choose nothing, but the user's choice may just have been removed.
            if !chosen.is_empty()
                || several
                || self.memory(select).is_some_and(|it| it.bound.is_some())
            {
                return chosen;
            }
        }
        let marked = self
            .options(select)
            .filter(|it| has(&self.dom, *it, "selected"));
        if several {
            return marked.collect();
        }
        let flagged = |it: NodeId| it != select && self.dom.state(it).contains(State::DISABLED);
        let enabled = |it: &NodeId| !flagged(*it) && !self.dom.parent(*it).is_some_and(flagged);
        let first = || {
            self.options(select)
                .find(enabled)
                .filter(|_| !self.is_list_box(select))
        };
        Vec::from_iter(marked.last().or_else(first))
    }

    pub(crate) fn option_label(&self, option: NodeId) -> String {
        match self
            .dom
            .attribute(option, "label")
            .filter(|it| !it.is_empty())
        {
            Some(label) => collapsed(label),
            None => collapsed(&self.dom.text_content(option)),
        }
    }

    pub(super) fn refresh_select(&mut self, select: NodeId) {
        let chosen = self.chosen(select);
        for option in Vec::from_iter(self.options(select)) {
            if self
                .dom
                .set_state(option, State::CHECKED, chosen.contains(&option))
            {
                self.repaint();
            }
        }
        let text = chosen
            .first()
            .map(|it| self.option_label(*it))
            .unwrap_or_default();
        let placeholder = false;
        self.show_in_field(select, FieldText { text, placeholder });
    }

    fn can_pick(&self, option: NodeId) -> bool {
        let shown = self
            .styles
            .get(option)
            .is_some_and(|it| it.display != Display::None);
        shown && !is_disabled(&self.dom, option)
    }

    /// With several choices allowed, Shift adds a stretch and the shortcut key toggles one.
    pub(crate) fn pick(&mut self, option: NodeId, modifiers: Modifiers) {
        let Some(select) = closest(&self.dom, option, "select").filter(|_| self.can_pick(option))
        else {
            return;
        };
        let mut chosen = self.chosen(select);
        let several = has(&self.dom, select, "multiple");
        if several && modifiers.shortcut() {
            match chosen.contains(&option) {
                true => chosen.retain(|it| *it != option),
                false => chosen.push(option),
            }
        } else if several && modifiers.shift {
            let all: Vec<_> = self
                .options(select)
                .filter(|it| self.can_pick(*it))
                .collect();
            let ends = |it: &NodeId| *it == option || chosen.contains(it);
            let stretch = all.iter().position(ends).zip(all.iter().rposition(ends));
            chosen = stretch.map_or(Vec::new(), |(from, to)| all[from..=to].to_vec());
        } else {
            chosen = vec![option];
        }
        self.close_popup();
        let values: Value = chosen.iter().map(|it| self.text_of(*it)).collect();
        self.choose(select, &values);
        self.commit(select);
    }

    pub(crate) fn open_popup(&mut self, select: NodeId) {
        self.popup = Some(Popup {
            select: self.dom.key(select),
            highlighted: self.chosen(select).first().map(|it| self.dom.key(*it)),
            scroll: 0.,
        });
        self.repaint();
    }

    /// Gives whether it was open.
    pub(crate) fn close_popup(&mut self) -> bool {
        let was_open = self.popup.take().is_some();
        if was_open {
            self.repaint();
        }
        was_open
    }

    pub(crate) fn open_select(&self) -> Option<OpenSelect> {
        let popup = self.popup.as_ref()?;
        Some(OpenSelect {
            node: self.node(popup.select)?,
            highlighted: popup.highlighted.and_then(|key| self.node(key)),
            scroll: popup.scroll,
        })
    }

    /// The popup as it is drawn, if it lies under a point.
    pub(crate) fn popup_at(&self, at: Point) -> Option<&gpui_mcp_paint::Popup> {
        let drawn = self.popup.as_ref().and(self.picture.popup.as_ref());
        drawn.filter(|popup| popup.rect.contains(at))
    }

    pub(crate) fn highlight(&mut self, option: NodeId) {
        let key = Some(self.dom.key(option));
        if self.can_pick(option)
            && let Some(popup) = self.popup.as_mut().filter(|it| it.highlighted != key)
        {
            popup.highlighted = key;
            self.repaint();
        }
    }

    pub(crate) fn scroll_popup(&mut self, by: f32) {
        if let Some(popup) = &mut self.popup {
            // A highlighted option would hold the list where it is.
            (popup.scroll, popup.highlighted) = (popup.scroll + by, None);
            self.repaint();
        }
    }

    pub(crate) fn select_key(&mut self, select: NodeId, key: &str, modifiers: Modifiers) -> bool {
        let open = self.open_select();
        let current = match &open {
            Some(open) => open.highlighted,
            None if matches!(key, "up" | "pageup") => self.chosen(select).first().copied(),
            None => self.chosen(select).last().copied(),
        };
        let toggles = matches!(key, "enter" | "space" | "f4")
            || (modifiers.alt && matches!(key, "up" | "down"));
        if open.is_some() && (toggles || key == "tab") {
            self.close_popup();
            if let Some(option) = current {
                self.pick(option, Modifiers::default());
            }
            return true;
        }
        if toggles && !self.is_list_box(select) {
            self.open_popup(select);
            return true;
        }
        let all = self
            .options(select)
            .filter(|it| self.can_pick(*it) || Some(*it) == current);
        let all: Vec<NodeId> = all.collect();
        let at = all.iter().position(|it| Some(*it) == current);
        let by = |steps: isize| {
            let index = at.map_or(0, |at| at.saturating_add_signed(steps));
            all.get(index).or(all.last())
        };
        let next = match key {
            _ if !modifiers.plain() => return false,
            "up" | "left" => by(-1),
            "down" | "right" => by(1),
            "pageup" => by(-PAGE),
            "pagedown" => by(PAGE),
            "home" => all.first(),
            "end" => all.last(),
            letter if letter.chars().count() == 1 => {
                let mut around = all
                    .iter()
                    .cycle()
                    .skip(at.map_or(0, |at| at + 1))
                    .take(all.len());
                around.find(|it| {
                    self.option_label(**it)
                        .to_lowercase()
                        .starts_with(&letter.to_lowercase())
                })
            }
            _ => return false,
        };
        match next {
            Some(&next) if open.is_some() => self.highlight(next),
            Some(&next) => {
                self.pick(next, modifiers);
                self.focus.reveal = self.is_list_box(select).then(|| self.dom.key(next));
            }
            None => {}
        }
        true
    }
}
