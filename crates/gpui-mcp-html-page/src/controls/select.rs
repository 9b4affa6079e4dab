//! A drop-down `<select>`: its choice, its popup and its keys.

use crate::{
    Modifiers, Page,
    keys::Key,
    kind::{closest, collapsed, has, is_disabled},
};
use gpui_mcp_html_layout::FieldText;
use gpui_mcp_html_markup::{NodeId, State, geometry::Point, style::Display};
use gpui_mcp_html_paint::OpenSelect;

const PAGE: isize = 10;

pub struct Popup {
    pub select: Key,
    highlighted: Option<Key>,
    /// That of a colour input has swatches in place of options.
    pub swatch: Option<usize>,
    pub scroll: f32,
}

impl Page {
    pub(super) fn options(&self, select: NodeId) -> impl Iterator<Item = NodeId> {
        self.dom
            .subtree(select)
            .filter(|it| self.dom.tag(*it) == "option")
    }

    pub(crate) fn chosen(&self, select: NodeId) -> Option<NodeId> {
        if let Some(memory) = self.memory(select).filter(|it| it.value.is_some()) {
            let named = self
                .options(select)
                .find(|it| Some(self.text_of(*it)) == memory.value);
            // A binding may choose nothing, but the user's choice may just have been removed.
            if named.is_some() || memory.bound.is_some() {
                return named;
            }
        }
        let marked = self
            .options(select)
            .filter(|it| has(&self.dom, *it, "selected"));
        let flagged = |it: NodeId| it != select && self.dom.state(it).contains(State::DISABLED);
        let enabled = |it: &NodeId| !flagged(*it) && !self.dom.parent(*it).is_some_and(flagged);
        marked.last().or_else(|| self.options(select).find(enabled))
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

    pub(super) fn mark_options(&mut self, select: NodeId, chosen: &[NodeId]) {
        let chosen = rustc_hash::FxHashSet::from_iter(chosen);
        for option in Vec::from_iter(self.options(select)) {
            if self
                .dom
                .set_state(option, State::CHECKED, chosen.contains(&option))
            {
                self.repaint();
            }
        }
    }

    pub(super) fn refresh_select(&mut self, select: NodeId) {
        let chosen = self.chosen(select);
        self.mark_options(select, chosen.as_slice());
        let text = chosen.map(|it| self.option_label(it)).unwrap_or_default();
        let placeholder = false;
        self.show_in_field(select, FieldText { text, placeholder });
    }

    pub(super) fn can_pick(&self, option: NodeId) -> bool {
        let shown = self
            .styles
            .get(option)
            .is_some_and(|it| it.display != Display::None);
        shown && !is_disabled(&self.dom, option)
    }

    pub(crate) fn pick(&mut self, option: NodeId) {
        let Some(select) = closest(&self.dom, option, "select").filter(|_| self.can_pick(option))
        else {
            return;
        };
        self.close_popup();
        self.choose(select, &self.text_of(option).into());
        self.commit(select);
    }

    pub(crate) fn open_popup(&mut self, select: NodeId) {
        self.popup = Some(Popup {
            select: self.dom.key(select),
            highlighted: self.chosen(select).map(|it| self.dom.key(it)),
            swatch: None,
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
            swatch: popup.swatch,
            scroll: popup.scroll,
        })
    }

    /// The popup as it is drawn, if it lies under a point.
    pub(crate) fn popup_at(&self, at: Point) -> Option<&gpui_mcp_html_paint::Popup> {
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
        let current = open
            .as_ref()
            .map_or(self.chosen(select), |it| it.highlighted);
        let toggles = matches!(key, "enter" | "space" | "f4")
            || (modifiers.alt && matches!(key, "up" | "down"));
        if open.is_some() && (toggles || key == "tab") {
            self.close_popup();
            if let Some(option) = current {
                self.pick(option);
            }
            return true;
        }
        if toggles {
            self.open_popup(select);
            return true;
        }
        if !modifiers.plain() {
            return false;
        }
        let Some(next) = self.option_for_key(select, current, key, PAGE) else {
            return false;
        };
        match next {
            Some(next) if open.is_some() => self.highlight(next),
            Some(next) => self.pick(next),
            None => {}
        }
        true
    }

    /// Where a key goes from `current`. `None` for a key that does not move among options.
    pub(super) fn option_for_key(
        &self,
        select: NodeId,
        current: Option<NodeId>,
        key: &str,
        page: isize,
    ) -> Option<Option<NodeId>> {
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
            "up" | "left" => by(-1),
            "down" | "right" => by(1),
            "pageup" => by(-page),
            "pagedown" => by(page),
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
            _ => return None,
        };
        Some(next.copied())
    }
}
