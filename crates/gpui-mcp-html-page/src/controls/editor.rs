//! The text of a field, with its selection, composition and history. Offsets are bytes.

use std::{collections::VecDeque, ops::Range};
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

const UNDO_STEPS: usize = 200;

/// What a field accepts.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub multiline: bool,
    pub numeric: bool,
    /// In UTF-16 units, as `maxlength` counts.
    pub most: Option<usize>,
}

#[derive(Clone, Default)]
struct Snapshot {
    text: String,
    anchor: usize,
    caret: usize,
}

/// Edits of one kind in a row are undone together.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Typing,
    Deleting,
    Single,
}

#[derive(Clone, Default)]
pub struct Editor {
    now: Snapshot,
    marked: Option<Range<usize>>,
    undo: VecDeque<Snapshot>,
    redo: Vec<Snapshot>,
    run: Option<Edit>,
}

impl Editor {
    pub fn new(text: &str, rules: Rules) -> Self {
        let mut editor = Self::default();
        editor.now.text = line_breaks(text, rules.multiline, "");
        editor
    }

    pub fn text(&self) -> &str {
        &self.now.text
    }

    pub fn caret(&self) -> usize {
        self.now.caret
    }

    pub fn anchor(&self) -> usize {
        self.now.anchor
    }

    pub fn selection(&self) -> Range<usize> {
        self.now.anchor.min(self.now.caret)..self.now.anchor.max(self.now.caret)
    }

    pub fn marked(&self) -> Option<Range<usize>> {
        self.marked.clone()
    }

    /// Takes a text from the app. The user cannot undo past it.
    pub fn reset(&mut self, text: &str, rules: Rules) {
        let new = Self::new(text, rules);
        if new.text() != self.text() {
            *self = new;
            self.select(usize::MAX, usize::MAX);
        }
    }

    pub fn select(&mut self, anchor: usize, caret: usize) {
        self.now.anchor = self.now.text.floor_char_boundary(anchor);
        self.now.caret = self.now.text.floor_char_boundary(caret);
        (self.marked, self.run) = (None, None);
    }

    pub fn move_to(&mut self, offset: usize, extend: bool) {
        self.select(if extend { self.now.anchor } else { offset }, offset);
    }

    /// Replaces `range`, or the marked text, or the selection. Gives whether the text changed.
    pub fn replace(
        &mut self,
        range: Option<Range<usize>>,
        text: &str,
        rules: Rules,
        edit: Edit,
    ) -> bool {
        let range = range.or(self.marked()).unwrap_or(self.selection());
        let mut fit = line_breaks(text, rules.multiline, " ");
        if rules.numeric {
            fit.retain(|c| c.is_ascii_digit() || "+-.eE".contains(c));
        }
        if let Some(most) = rules.most {
            let kept = units(self.text()) - units(&self.text()[range.clone()]);
            let end = from_utf16(&fit, most.saturating_sub(kept));
            let whole = fit.grapheme_indices(true).map(|(at, g)| at + g.len());
            fit.truncate(whole.take_while(|&at| at <= end).last().unwrap_or(0));
        }
        // A refused character does not take the selection with it.
        if fit.is_empty() && !text.is_empty() && self.marked.is_none() {
            return false;
        }
        self.splice(range, &fit, edit)
    }

    /// Puts in text that is still being composed. The rules wait until it is committed.
    pub fn compose(
        &mut self,
        range: Option<Range<usize>>,
        text: &str,
        selection: Option<Range<usize>>,
    ) -> bool {
        let range = range.or(self.marked()).unwrap_or(self.selection());
        let (start, text) = (range.start, line_breaks(text, false, " "));
        let changed = self.splice(range, &text, Edit::Typing);
        self.marked = (!text.is_empty()).then_some(start..start + text.len());
        if let Some(selection) = selection {
            self.now.anchor = start + from_utf16(&text, selection.start);
            self.now.caret = start + from_utf16(&text, selection.end);
        }
        changed
    }

    /// Accepts the marked text as it stands.
    pub fn unmark(&mut self, rules: Rules) -> bool {
        let Some(marked) = self.marked() else {
            return false;
        };
        let text = self.text()[marked].to_owned();
        self.replace(None, &text, rules, Edit::Typing)
    }

    fn splice(&mut self, range: Range<usize>, text: &str, edit: Edit) -> bool {
        let changed = self.text()[range.clone()] != *text;
        let caret = self.now.caret;
        let goes_on = self.marked.is_some()
            || (self.run == Some(edit)
                && edit != Edit::Single
                && self.selection().is_empty()
                && (range.start == caret || range.end == caret));
        if changed {
            if !goes_on {
                if self.undo.len() == UNDO_STEPS {
                    self.undo.pop_front();
                }
                self.undo.push_back(self.now.clone());
            }
            self.redo.clear();
            self.run = Some(edit);
            self.now.text.replace_range(range.clone(), text);
        }
        self.now.caret = range.start + text.len();
        self.now.anchor = self.now.caret;
        self.marked = None;
        changed
    }

    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.undo.pop_back() else {
            return false;
        };
        self.redo.push(std::mem::replace(&mut self.now, earlier));
        (self.marked, self.run) = (None, None);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(later) = self.redo.pop() else {
            return false;
        };
        self.undo.push_back(std::mem::replace(&mut self.now, later));
        (self.marked, self.run) = (None, None);
        true
    }

    /// The edge of the next or the previous character, as a reader sees characters.
    pub fn next_character(&self, forward: bool) -> usize {
        let (text, caret) = (self.text(), self.caret());
        let mut cursor = GraphemeCursor::new(caret, text.len(), true);
        let found = match forward {
            true => cursor.next_boundary(text, 0),
            false => cursor.prev_boundary(text, 0),
        };
        found.ok().flatten().unwrap_or(caret)
    }

    /// The end of the next word, or the start of the previous one.
    pub fn next_word(&self, forward: bool) -> usize {
        let (text, caret) = (self.text(), self.caret());
        let mut words = words(text).filter(|word| !text[word.clone()].trim().is_empty());
        if forward {
            let next = words.find(|word| word.end > caret);
            next.map_or(text.len(), |word| word.end)
        } else {
            let before = words.take_while(|word| word.start < caret);
            before.last().map_or(0, |word| word.start)
        }
    }

    pub fn word_at(&self, offset: usize) -> Range<usize> {
        let reached = words(self.text()).take_while(|word| word.start <= offset);
        reached.last().unwrap_or(0..0)
    }

    /// From one line break to the next.
    pub fn paragraph_at(&self, offset: usize) -> Range<usize> {
        let text = self.text();
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        start..before.len() + after.find('\n').unwrap_or(after.len())
    }

    /// A range of UTF-16 units, in bytes.
    pub fn bytes_of(&self, range: Range<usize>) -> Range<usize> {
        let [a, b] = [range.start, range.end].map(|at| from_utf16(self.text(), at));
        a.min(b)..a.max(b)
    }

    pub fn units_of(&self, range: Range<usize>) -> Range<usize> {
        units(&self.text()[..range.start])..units(&self.text()[..range.end])
    }
}

/// Unicode's words, but split at dots and colons, as browsers do for `example.com`.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_word_bound_indices().flat_map(|(start, word)| {
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let stops = word.match_indices(move |c| !is_number && matches!(c, '.' | ':'));
        let edges = stops.flat_map(|(at, _)| [at, at + 1]).chain([word.len()]);
        let pieces = edges.scan(0, move |from, to| {
            Some(start + std::mem::replace(from, to)..start + to)
        });
        pieces.filter(|piece| !piece.is_empty())
    })
}

/// Unifies line breaks, or in a single line puts `instead` for each one between words.
fn line_breaks(text: &str, multiline: bool, instead: &str) -> String {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.retain(|c| !c.is_control() || matches!(c, '\n' | '\t'));
    match multiline {
        true => text,
        false => text.trim_end_matches('\n').replace('\n', instead),
    }
}

pub fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// An offset inside a surrogate pair is that of its start.
fn from_utf16(text: &str, offset: usize) -> usize {
    let mut seen = 0;
    let past = text.char_indices().find(|(_, c)| {
        seen += c.len_utf16();
        seen > offset
    });
    past.map_or(text.len(), |(at, _)| at)
}
