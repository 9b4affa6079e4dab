//! `<input type="color">`: its value, its swatches and its keys.

use crate::{Effect, Modifiers, Page};
use gpui_mcp_html_markup::{NodeId, color::parse_hex};
use gpui_mcp_html_paint::swatches::{self, COLUMNS, COUNT};

impl Page {
    /// What is not `#rrggbb` is black, as in browsers.
    pub(super) fn color_of(&self, node: NodeId) -> u32 {
        let given = self.memory(node).and_then(|it| it.value.as_deref());
        let text = given.or(self.dom.attribute(node, "value"));
        text.and_then(parse_hex).unwrap_or(0)
    }

    pub(super) fn refresh_color(&mut self, node: NodeId) {
        let color = self.color_of(node);
        if self.looks.colors.insert(node, color) != Some(color) {
            self.repaint();
        }
    }

    /// The user gives it a colour as text. Gives whether that is one.
    pub(crate) fn enter_color(&mut self, node: NodeId, text: &str) -> bool {
        let is_color = parse_hex(text).is_some();
        if is_color {
            self.choose(node, &text.into());
            self.commit(node);
        }
        is_color
    }

    pub(crate) fn open_swatches(&mut self, node: NodeId) {
        self.open_popup(node);
        let color = self.color_of(node);
        self.highlight_swatch((0..COUNT).find(|it| swatches::color(*it) == color));
    }

    pub(crate) fn highlight_swatch(&mut self, swatch: Option<usize>) {
        if let Some(popup) = self.popup.as_mut().filter(|it| it.swatch != swatch) {
            popup.swatch = swatch;
            self.repaint();
        }
    }

    pub(crate) fn pick_swatch(&mut self, swatch: usize) {
        if let Some(open) = self.open_select() {
            self.close_popup();
            self.enter_color(open.node, &format!("#{:06x}", swatches::color(swatch)));
        }
    }

    pub(crate) fn color_key(&mut self, node: NodeId, key: &str, modifiers: Modifiers) -> bool {
        let open = self.open_select().map(|it| it.swatch);
        let step = [
            ("left", -1),
            ("right", 1),
            ("up", -(COLUMNS as isize)),
            ("down", COLUMNS as isize),
        ];
        let step = step.into_iter().find(|it| it.0 == key);
        match (key, open, step) {
            ("c", ..) if modifiers.shortcut() => {
                self.effects.push(Effect::Copy(self.text_of(node)))
            }
            ("v", ..) if modifiers.shortcut() => self.effects.push(Effect::WantPaste),
            _ if !modifiers.plain() => return false,
            ("enter" | "space", None, _) => self.click(node),
            ("enter" | "space" | "tab", Some(Some(swatch)), _) => self.pick_swatch(swatch),
            ("enter" | "space" | "tab", Some(None), _) => return self.close_popup(),
            (_, Some(swatch), Some((_, step))) => {
                let next = swatch.map_or(Some(0), |it| it.checked_add_signed(step));
                self.highlight_swatch(next.filter(|it| *it < COUNT).or(swatch));
            }
            _ => return false,
        }
        true
    }
}
