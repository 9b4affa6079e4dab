//! Text fields: what they show, text input, and the pointer in them.

use super::editor::{Edit, Editor, Rules, units};
use crate::{
    Page, TextState,
    kind::{Field, Kind, has, is_disabled},
};
use gpui_mcp_html_layout::FieldText;
use gpui_mcp_html_markup::{
    Damage, NodeId, State,
    geometry::{Point, Rect},
};
use gpui_mcp_html_paint::Editing;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

const DOT: &str = "•";

impl Page {
    pub(crate) fn is_password(&self, node: NodeId) -> bool {
        Kind::of(&self.dom, node) == Kind::Field(Field::Password)
    }

    pub(super) fn rules(&self, node: NodeId) -> Rules {
        let kind = Kind::of(&self.dom, node);
        let numeric = kind == Kind::Field(Field::Number);
        let most = self.dom.attribute(node, "maxlength").filter(|_| !numeric);
        Rules {
            multiline: kind == Kind::Field(Field::Area),
            numeric,
            most: most.and_then(|most| most.trim().parse().ok()),
        }
    }

    pub(super) fn default_text(&self, node: NodeId) -> String {
        let text = match self.dom.tag(node) {
            "textarea" => self.dom.text_content(node),
            _ => self.dom.attribute(node, "value").unwrap_or_default().into(),
        };
        Editor::new(&text, self.rules(node)).text().into()
    }

    pub(super) fn editor_of(&self, node: NodeId) -> Option<&Editor> {
        self.memory(node)?.editor.as_ref()
    }

    pub(super) fn editor_mut(&mut self, node: NodeId) -> &mut Editor {
        let (text, rules) = match self.editor_of(node) {
            Some(_) => Default::default(),
            None => (self.default_text(node), self.rules(node)),
        };
        let editor = &mut self.memory_mut(node).editor;
        editor.get_or_insert_with(|| Editor::new(&text, rules))
    }

    pub(super) fn assign_text(&mut self, node: NodeId, text: &str) {
        let (rules, before) = (self.rules(node), self.text_of(node));
        let editor = self.editor_mut(node);
        editor.reset(text, rules);
        let changed = editor.text() != before;
        let memory = self.memory_mut(node);
        memory.written = true;
        if changed {
            (memory.uncommitted, memory.judged) = (None, false);
        }
    }

    /// What a field would hold if this were typed into it.
    pub(crate) fn as_typed(&self, node: NodeId, text: &str) -> String {
        let mut editor = Editor::default();
        editor.replace(None, text, self.rules(node), Edit::Single);
        editor.text().into()
    }

    pub(super) fn refresh_field(&mut self, node: NodeId) {
        let (value, rules) = (self.text_of(node), self.rules(node));
        if self.editor_of(node).is_some_and(|it| it.text() != value) {
            self.editor_mut(node).reset(&value, rules);
        }
        let format = self.dom.element(node).and_then(|it| it.date_format());
        let hint = format
            .map(|it| it.pattern())
            .or(self.dom.attribute(node, "placeholder"));
        let hint = hint.filter(|_| value.is_empty());
        let shown = FieldText {
            placeholder: hint.is_some(),
            text: match hint {
                Some(hint) => Editor::new(hint, rules).text().into(),
                None if self.is_password(node) => DOT.repeat(value.graphemes(true).count()),
                None => value,
            },
        };
        self.dom.set_state(
            node,
            State::PLACEHOLDER_SHOWN,
            shown.placeholder && format.is_none(),
        );
        self.show_in_field(node, shown);
    }

    pub(super) fn show_in_field(&mut self, node: NodeId, shown: FieldText) {
        if self.boxes.fields.get(&node) != Some(&shown) {
            self.boxes.fields.insert(node, shown);
            self.damage_field(node, Damage::Layout);
        }
    }

    /// From an offset in the value to one in what is shown.
    pub(super) fn shown_offset(&self, node: NodeId, offset: usize) -> usize {
        match self.editor_of(node).filter(|_| self.is_password(node)) {
            Some(editor) => editor.text()[..offset].graphemes(true).count() * DOT.len(),
            None => offset,
        }
    }

    /// The place in the value that is nearest to a point of the screen.
    fn offset_at(&self, node: NodeId, at: Point) -> Option<usize> {
        let point = self
            .picture
            .geometry
            .screen_to_content(&self.layout, node, at)?;
        let (shown, text) = (
            self.layout.field(node)?.offset_at(point),
            self.editor_of(node)?.text(),
        );
        Some(match self.is_password(node) {
            true => text
                .graphemes(true)
                .take(shown / DOT.len())
                .map(str::len)
                .sum(),
            false => text.floor_char_boundary(shown),
        })
    }

    fn focused_field(&self) -> Option<NodeId> {
        self.focused()
            .filter(|it| Kind::of(&self.dom, *it).is_field())
    }

    pub(crate) fn is_writable(&self, node: NodeId) -> bool {
        !has(&self.dom, node, "readonly") && !is_disabled(&self.dom, node)
    }

    /// Changes the text for the user, if the field allows it.
    pub(super) fn edit(&mut self, node: NodeId, change: impl FnOnce(&mut Editor, Rules) -> bool) {
        if !self.is_writable(node) {
            return;
        }
        let (before, rules) = (self.value_of(node), self.rules(node));
        if change(self.editor_mut(node), rules) {
            self.memory_mut(node).written = true;
            self.edited(node, before);
        }
        self.caret_moved(node);
    }

    pub(super) fn caret_moved(&mut self, node: NodeId) {
        self.focus.goal_x = None;
        self.focus.reveal = Some(self.dom.key(node));
        self.damage_field(node, Damage::Paint);
    }

    fn edit_focused(&mut self, change: impl FnOnce(&mut Editor, Rules) -> bool) -> bool {
        self.focused_field()
            .map(|node| self.edit(node, change))
            .is_some()
    }

    pub(crate) fn type_text(&mut self, range: Option<Range<usize>>, text: &str) -> bool {
        self.edit_focused(|editor, rules| {
            let range = range.map(|range| editor.bytes_of(range));
            editor.replace(range, text, rules, Edit::Typing)
        })
    }

    pub(crate) fn paste(&mut self, text: &str) -> bool {
        if let Some(node) = self
            .focused()
            .filter(|it| Kind::of(&self.dom, *it) == Kind::Color)
        {
            return self.enter_color(node, text);
        }
        self.edit_focused(|it, rules| {
            !text.is_empty() && it.replace(None, text, rules, Edit::Single)
        })
    }

    pub(crate) fn compose(
        &mut self,
        range: Option<Range<usize>>,
        text: &str,
        selection: Option<Range<usize>>,
    ) -> bool {
        self.edit_focused(|editor, _| {
            let range = range.map(|range| editor.bytes_of(range));
            editor.compose(range, text, selection)
        })
    }

    pub(crate) fn unmark(&mut self) -> bool {
        let composing = |node| self.editor_of(node).and_then(Editor::marked);
        self.focused_field().and_then(composing).is_some() && self.edit_focused(Editor::unmark)
    }

    /// The keyboard selects all of a single line, as in browsers.
    pub(crate) fn enter_field(&mut self, node: NodeId, by_tab: bool) {
        let multiline = self.rules(node).multiline;
        let editor = self.editor_mut(node);
        if by_tab && !multiline {
            editor.select(0, usize::MAX);
        }
    }

    /// Gives what a drag from here keeps selected: a place, a word or a paragraph.
    pub(crate) fn press_field(
        &mut self,
        node: NodeId,
        at: Point,
        count: u32,
        extend: bool,
    ) -> Range<usize> {
        self.unmark();
        let anchor = self.editor_mut(node).anchor();
        let offset = self.offset_at(node, at).unwrap_or_default();
        let origin = match extend && count == 1 {
            true => anchor..anchor,
            false => self.unit_at(node, offset, count),
        };
        self.drag_in_field(node, at, origin.clone(), count);
        origin
    }

    fn unit_at(&mut self, node: NodeId, offset: usize, count: u32) -> Range<usize> {
        let secret = self.is_password(node);
        let editor = self.editor_mut(node);
        match count {
            0 | 1 => offset..offset,
            2 if !secret => editor.word_at(offset),
            _ => editor.paragraph_at(offset),
        }
    }

    pub(crate) fn drag_in_field(
        &mut self,
        node: NodeId,
        at: Point,
        origin: Range<usize>,
        count: u32,
    ) {
        let Some(offset) = self.offset_at(node, at) else {
            return;
        };
        let unit = self.unit_at(node, offset, count);
        match unit.start < origin.start {
            true => self.editor_mut(node).select(origin.end, unit.start),
            false => self
                .editor_mut(node)
                .select(origin.start, unit.end.max(origin.end)),
        }
        self.caret_moved(node);
    }

    pub(crate) fn editing(&self) -> Option<Editing> {
        let node = self.focused_field().filter(|_| self.focus.active)?;
        let editor = self.editor_of(node)?;
        let shown =
            |it: Range<usize>| self.shown_offset(node, it.start)..self.shown_offset(node, it.end);
        Some(Editing {
            node,
            caret: self
                .is_writable(node)
                .then(|| self.shown_offset(node, editor.caret())),
            selection: shown(editor.selection()),
            marked: editor.marked().map(shown),
        })
    }

    pub(crate) fn shown_caret(&self, node: NodeId) -> Option<usize> {
        Some(self.shown_offset(node, self.editor_of(node)?.caret()))
    }

    /// In the document's coordinates.
    pub(crate) fn caret_rect(&self, node: NodeId) -> Option<Rect> {
        Some(self.layout.field(node)?.caret(self.shown_caret(node)?))
    }

    /// None when no field has the focus.
    pub fn text_state(&self) -> Option<TextState> {
        Some(self.text_state_of(self.focused_field()?))
    }

    pub(crate) fn text_state_of(&self, node: NodeId) -> TextState {
        let text = self.text_of(node);
        let editor = self.editor_of(node);
        TextState {
            text: if self.is_secret(node) {
                DOT.repeat(units(&text))
            } else {
                text
            },
            selection: editor.map_or(0..0, |it| it.units_of(it.selection())),
            reversed: editor.is_some_and(|it| it.caret() < it.anchor()),
            marked: editor.and_then(|it| Some(it.units_of(it.marked()?))),
        }
    }

    /// Where a range of the focused field's UTF-16 units starts on the screen, up to its line's end.
    pub fn text_bounds(&self, range: Range<usize>) -> Option<Rect> {
        let node = self.focused_field()?;
        let (range, lines) = (
            self.editor_of(node)?.bytes_of(range),
            self.layout.field(node)?,
        );
        let [start, end] =
            [range.start, range.end].map(|at| lines.caret(self.shown_offset(node, at)));
        let rect = if start.y == end.y {
            start.union(end)
        } else {
            start
        };
        Some(
            self.picture
                .geometry
                .content_to_screen(&self.layout, node, rect)?
                .rect,
        )
    }

    /// In the focused field's UTF-16 units.
    pub fn text_offset_at(&self, at: Point) -> Option<usize> {
        let node = self.focused_field()?;
        Some(
            self.editor_of(node)?
                .units_of(0..self.offset_at(node, at)?)
                .end,
        )
    }
}
