//! What a screen reader or a driver does to an element without the pointer or the keys.

use crate::{
    Modifiers, Outcome, Page, Value,
    kind::{Kind, closest, has, is_disabled},
};
use gpui_mcp_html_markup::NodeId;

impl Page {
    pub fn focus(&mut self, key: u64) -> Option<Outcome> {
        let node = self.node(key).filter(|it| self.can_focus(*it))?;
        Some(self.act(|page| {
            page.focus_and_reveal(node, page.focus.by_keyboard);
            page.set_active(true);
            page.repaint();
            true
        }))
    }

    /// Of a range, a colour input or a field, with the events that the user's doing so would have.
    pub fn set_value(&mut self, key: u64, value: Value) -> Option<Outcome> {
        let node = self.node(key).filter(|it| !self.is_inert(*it))?;
        let value = match Kind::of(&self.dom, node) {
            Kind::Range if !is_disabled(&self.dom, node) => value.as_number()?.into(),
            Kind::Color if !is_disabled(&self.dom, node) => {
                return Some(self.act(|page| page.enter_color(node, &value.to_string())));
            }
            Kind::Field(_) if self.is_writable(node) => {
                self.as_typed(node, &value.to_string()).into()
            }
            _ => return None,
        };
        Some(self.act(|page| {
            page.choose(node, &value);
            page.commit(node);
            true
        }))
    }

    /// As a click, also on what is covered or out of view.
    pub fn activate(&mut self, key: u64) -> Option<Outcome> {
        let node = self.node(key);
        let node = node.filter(|it| !self.is_inert(*it) && !self.swallows_presses(*it))?;
        Some(self.act(|page| {
            let select = closest(&page.dom, node, "select");
            let was_open = page.popup.is_some();
            page.press_outside_popovers(node);
            page.move_focus_near(select.unwrap_or(node));
            page.set_active(true);
            page.focus.reveal = Some(page.dom.key(select.unwrap_or(node)));
            page.repaint();
            match select {
                Some(select) if select != node => page.activate_option(select, node),
                Some(_) if was_open => _ = page.close_popup(),
                Some(_) if Kind::of(&page.dom, node) == Kind::Select => page.open_popup(node),
                _ => page.click(node),
            }
            true
        }))
    }

    /// Where several can be picked it toggles, as no modifier can be held.
    fn activate_option(&mut self, select: NodeId, option: NodeId) {
        if Kind::of(&self.dom, select) == Kind::Select {
            return self.pick(option);
        }
        let toggles = has(&self.dom, select, "multiple");
        let modifiers = Modifiers {
            control: toggles,
            platform: toggles,
            ..Modifiers::default()
        };
        self.press_option(select, option, modifiers);
        self.commit(select);
    }
}
