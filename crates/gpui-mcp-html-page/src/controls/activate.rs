//! What a click does, whether the pointer or a key made it.

use crate::{
    Effect, Page, Value,
    kind::{Kind, by_id_near, form_of, is_disabled, lineage, lower, operated},
};
use gpui_mcp_html_markup::NodeId;

impl Page {
    /// Whether it is a disabled control, for which a click on its content is lost too.
    pub(crate) fn swallows_presses(&self, node: NodeId) -> bool {
        self.dom.tag(node) != "fieldset" && is_disabled(&self.dom, node)
    }

    pub(crate) fn click(&mut self, node: NodeId) {
        if lineage(&self.dom, node).any(|it| self.swallows_presses(it)) {
            return;
        }
        let control = operated(&self.dom, node);
        if control.is_some_and(|it| is_disabled(&self.dom, it) || self.is_inert(it)) {
            return;
        }
        let Some(control) = control else {
            return self.emit_click(node);
        };
        let kind = Kind::of(&self.dom, control);
        // As in browsers, the handler of a click sees the box already ticked.
        if kind.ticks() {
            self.tick(control);
        }
        self.emit_click(node);
        match kind {
            Kind::Checkbox | Kind::Radio => self.commit(control),
            Kind::Button => self.press_button(control),
            Kind::Color => self.open_swatches(control),
            Kind::File => self.ask_for_files(control),
            Kind::Link => self.follow_link(control),
            Kind::Summary => {
                if let Some(details) = self.dom.parent(control) {
                    self.user_opens(details, !self.is_on(details), "");
                }
            }
            _ => {}
        }
    }

    fn tick(&mut self, node: NodeId) {
        let (was, radio) = (self.is_on(node), Kind::of(&self.dom, node) == Kind::Radio);
        if radio && was {
            return;
        }
        for other in self.set_on(node, !was) {
            self.memory_mut(other).touched = true;
            self.write_back(other);
        }
        self.edited(node, if radio { Value::Null } else { was.into() });
    }

    fn press_button(&mut self, button: NodeId) {
        let form = form_of(&self.dom, button);
        match form {
            Some(form) if self.submits(button) => return self.submit(form, Some(button)),
            Some(form) if lower(&self.dom, button, "type") == "reset" => return self.reset(form),
            _ => {}
        }
        if let Some((popover, show)) = self.popover_of(button) {
            return self.set_popover(popover, show, button);
        }
        let target = self.dom.attribute(button, "commandfor");
        let target = target.and_then(|id| by_id_near(&self.dom, button, id));
        let Some(dialog) = target.filter(|it| Kind::of(&self.dom, *it) == Kind::Dialog) else {
            return;
        };
        match &*lower(&self.dom, button, "command") {
            "show-modal" => self.user_opens(dialog, true, ""),
            "close" | "request-close" => self.user_opens(dialog, false, &self.text_of(button)),
            _ => {}
        }
    }

    fn follow_link(&mut self, link: NodeId) {
        let href = self.dom.attribute(link, "href").unwrap_or_default().trim();
        let Some(id) = href.strip_prefix('#') else {
            let link = (!href.is_empty()).then(|| Effect::OpenLink(href.into()));
            return self.effects.extend(link);
        };
        if let Some(target) = by_id_near(&self.dom, link, id) {
            self.scroll_to_top_of(target);
            self.move_focus_near(target);
        }
    }
}
