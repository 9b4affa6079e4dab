//! The keys that move the caret and edit in a text field.

use super::editor::Edit;
use crate::{
    Effect, Modifiers, Page,
    input::MAC,
    kind::{Field, Kind},
};
use gpui_mcp_html_markup::NodeId;

impl Page {
    pub(crate) fn field_key(
        &mut self,
        node: NodeId,
        field: Field,
        key: &str,
        modifiers: Modifiers,
    ) -> bool {
        let Modifiers { shift, control, .. } = modifiers;
        let shortcut = modifiers.shortcut();
        let selection = self.editor_mut(node).selection();
        match key {
            "a" if shortcut => {
                self.editor_mut(node).select(0, usize::MAX);
                self.repaint();
            }
            "c" if shortcut => self.copy(node, false),
            "insert" if control => self.copy(node, false),
            "x" if shortcut => self.copy(node, true),
            "delete" if shift && !MAC && modifiers.plain() && !selection.is_empty() => {
                self.copy(node, true)
            }
            "v" if shortcut => self.effects.push(Effect::WantPaste),
            "insert" if shift => self.effects.push(Effect::WantPaste),
            "z" if shortcut && !shift => self.edit(node, |editor, _| editor.undo()),
            "z" | "y" if shortcut => self.edit(node, |editor, _| editor.redo()),
            "backspace" | "delete" => {
                let toward = if key == "delete" { "right" } else { "left" };
                let range = match self.destination(node, toward, modifiers) {
                    Some(to) if selection.is_empty() => {
                        to.min(selection.start)..to.max(selection.end)
                    }
                    _ => selection,
                };
                self.edit(node, |it, rules| {
                    it.replace(Some(range), "", rules, Edit::Deleting)
                });
            }
            "enter" if !modifiers.plain() => return false,
            "enter" if field == Field::Area => {
                self.edit(node, |it, rules| {
                    it.replace(None, "\n", rules, Edit::Typing)
                });
            }
            "enter" => {
                self.commit(node);
                self.submit_around(node);
            }
            "escape" if field == Field::Search && !self.text_of(node).is_empty() => {
                self.edit(node, |it, rules| {
                    it.replace(Some(0..it.text().len()), "", rules, Edit::Single)
                });
            }
            "up" | "down" if field == Field::Number => self.spin(node, key == "up"),
            "up" | "down" if matches!(field, Field::Date(_)) => self.step_date(node, key == "up"),
            _ => return self.move_caret(node, key, modifiers),
        }
        true
    }

    fn copy(&mut self, node: NodeId, cut: bool) {
        let secret = self.is_secret(node);
        let editor = self.editor_mut(node);
        let text = editor.text()[editor.selection()].to_owned();
        if secret || text.is_empty() {
            return;
        }
        self.effects.push(Effect::Copy(text));
        if cut {
            self.edit(node, |it, rules| {
                it.replace(Some(it.selection()), "", rules, Edit::Single)
            });
        }
    }

    fn spin(&mut self, node: NodeId, up: bool) {
        let old = self.value_of(node).as_number().unwrap_or_default();
        let new = crate::Value::from(self.bounds(node).stepped(old, up)).to_string();
        self.edit(node, |it, rules| {
            it.replace(Some(0..it.text().len()), &new, rules, Edit::Single)
        });
        self.commit(node);
    }

    fn step_date(&mut self, node: NodeId, up: bool) {
        let format = self.dom.element(node).and_then(|it| it.date_format());
        let editor = self.editor_mut(node);
        let caret = editor.selection().start;
        if let Some(new) = format.and_then(|it| it.stepped(editor.text(), caret, up)) {
            self.edit(node, |it, rules| {
                let changed = it.replace(Some(0..new.len()), &new, rules, Edit::Single);
                it.select(caret, caret);
                changed
            });
            self.commit(node);
        }
    }

    fn move_caret(&mut self, node: NodeId, key: &str, modifiers: Modifiers) -> bool {
        let selection = self.editor_mut(node).selection();
        let collapses = !selection.is_empty() && modifiers == Modifiers::default();
        let to = match key {
            "left" if collapses => Some(selection.start),
            "right" if collapses => Some(selection.end),
            _ => self.destination(node, key, modifiers),
        };
        let Some(to) = to else {
            return false;
        };
        let vertical = matches!(key, "up" | "down" | "pageup" | "pagedown");
        let goal_x = self.goal_x(node).filter(|_| vertical);
        self.editor_mut(node).move_to(to, modifiers.shift);
        self.caret_moved(node);
        self.focus.goal_x = goal_x;
        true
    }

    /// Where the caret set out from, so that it comes back there after a short line.
    fn goal_x(&self, node: NodeId) -> Option<f32> {
        self.focus.goal_x.or_else(|| Some(self.caret_rect(node)?.x))
    }

    /// Where a key takes the caret.
    fn destination(&self, node: NodeId, key: &str, modifiers: Modifiers) -> Option<usize> {
        let editor = self.editor_of(node)?;
        let forward = match key {
            "right" | "down" | "end" | "pagedown" => true,
            "left" | "up" | "home" | "pageup" => false,
            _ => return None,
        };
        let edge = |range: std::ops::Range<usize>| if forward { range.end } else { range.start };
        let (caret, far_end) = (editor.caret(), edge(0..editor.text().len()));
        let multiline = Kind::of(&self.dom, node) == Kind::Field(Field::Area);
        let lines = self.layout.field(node).filter(|_| multiline);
        let line_end = || lines.map_or(far_end, |lines| edge(lines.line_range(caret)));
        let command = MAC && modifiers.platform;
        let to = match key {
            "left" | "right" if command => line_end(),
            // The words of a password are secret too.
            "left" | "right" if modifiers.word() && self.is_password(node) => far_end,
            "left" | "right" if modifiers.word() => editor.next_word(forward),
            "left" | "right" => editor.next_character(forward),
            "home" | "end" if modifiers.control => far_end,
            "home" | "end" => line_end(),
            "pageup" | "pagedown" if !multiline => return None,
            _ => match lines.filter(|_| !command) {
                Some(lines) => {
                    let page =
                        self.layout.rect_of(node)?.height / lines.caret(caret).height.max(1.);
                    let count = if key.starts_with("page") {
                        (page as isize - 1).max(1)
                    } else {
                        1
                    };
                    lines.offset_by_lines(
                        caret,
                        if forward { count } else { -count },
                        self.goal_x(node)?,
                    )
                }
                None => far_end,
            },
        };
        // The layout may be of the text before the last edit.
        Some(editor.text().floor_char_boundary(to))
    }
}
