//! What a window showed between the first and the last frame of a wait, and in neither.

use crate::tree::{appearance::contents, line::line, ui::Ui};
use gpui_mcp_protocol::Flags;
use std::{collections::HashSet, sync::Arc};

const MOST_KEPT: usize = 200;
const MOST_TOLD: usize = 6;

pub struct Passing {
    first: Arc<Ui>,
    /// The texts of the first frame, once a second frame has gone by.
    known: Option<HashSet<String>>,
    /// Each text, with its element's line, oldest first.
    seen: Vec<(String, String)>,
}

fn texts(ui: &Ui) -> impl Iterator<Item = (usize, &str)> {
    // What a field holds while it is typed into is no news.
    let shown = ui
        .all()
        .filter(|index| ui[*index].visible().is_some() && !ui[*index].is(Flags::EDITABLE));
    shown.flat_map(|index| contents(&ui[index]).map(move |text| (index, text)))
}

fn all_texts(ui: &Ui) -> impl Iterator<Item = &str> {
    ui.all()
        .filter(|index| ui.shows(*index))
        .flat_map(|index| contents(&ui[index]))
}

impl Passing {
    pub fn since(first: Arc<Ui>) -> Self {
        Self {
            first,
            known: None,
            seen: Vec::new(),
        }
    }

    /// For a frame that another has replaced.
    pub fn note(&mut self, ui: &Arc<Ui>) {
        if Arc::ptr_eq(ui, &self.first) {
            return;
        }
        let known = self
            .known
            .get_or_insert_with(|| all_texts(&self.first).map(String::from).collect());
        for (index, text) in texts(ui).filter(|(_, text)| !known.contains(*text)) {
            // Of a counter or a clock, the last reading is enough.
            let words = |text: &str| text.replace(char::is_numeric, "");
            let own = words(text);
            let earlier = self.seen.iter().position(|(other, _)| words(other) == own);
            match earlier {
                Some(at) => self.seen[at] = (text.into(), line(ui, index)),
                None if self.seen.len() < MOST_KEPT => {
                    self.seen.push((text.into(), line(ui, index)))
                }
                None => return,
            }
        }
    }

    /// On lines of their own, or nothing.
    pub fn lines(&self, last: &Ui) -> String {
        if self.seen.is_empty() {
            return String::new();
        }
        let still: HashSet<_> = all_texts(last).collect();
        let gone = self
            .seen
            .iter()
            .filter(|(text, _)| !still.contains(&**text));
        let mut lines: Vec<_> = gone
            .map(|(_, line)| format!("\ncame and went: {line}"))
            .collect();
        lines.dedup();
        if lines.len() > MOST_TOLD {
            let more = lines.len() - MOST_TOLD;
            lines.splice(
                MOST_TOLD / 2..MOST_TOLD / 2 + more,
                [format!("\n… {more} more came and went")],
            );
        }
        lines.concat()
    }
}
