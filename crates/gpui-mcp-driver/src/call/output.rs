//! What a tool gives back, and how that is held to its size.

use crate::limits::RESULT_BYTES;
use std::cell::Cell;

/// What a tool gives back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    /// What a model reads.
    pub text: String,
    /// PNG files.
    pub images: Vec<Vec<u8>>,
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self {
            text,
            images: Vec::new(),
        }
    }
}

/// The form that a call's result is to have.
pub struct Reply {
    /// The size at which the result's text is cut.
    pub budget: Cell<usize>,
    /// The result is JSON, to which nothing may be added.
    pub is_json: Cell<bool>,
}

impl Default for Reply {
    fn default() -> Self {
        Self {
            budget: Cell::new(RESULT_BYTES),
            is_json: Cell::new(false),
        }
    }
}

impl Reply {
    /// The first items of a list that fit in the result, and the number of the others.
    pub fn fitting<T: ToString>(&self, items: impl IntoIterator<Item = T>) -> (Vec<T>, usize) {
        const AROUND: usize = 2000;
        let mut room = self.budget.get().saturating_sub(AROUND);
        let mut items = items.into_iter().peekable();
        let mut fits = |item: &T| {
            room = room.saturating_sub(item.to_string().len() + 3);
            room > 0
        };
        let kept = std::iter::from_fn(|| items.next_if(&mut fits)).collect();
        (kept, items.count())
    }

    /// A result in JSON.
    pub fn json(&self, value: &impl serde::Serialize) -> Output {
        self.is_json.set(true);
        serde_json::to_string(value)
            .expect("results have only strings as keys")
            .into()
    }
}

/// The last resort for a tool that has not kept its own result small.
pub fn cut(mut text: String, budget: usize) -> String {
    const NOTE_BYTES: usize = 100;
    if text.len() > budget {
        let most = text.floor_char_boundary(budget.saturating_sub(NOTE_BYTES));
        let end = text[..most]
            .rfind('\n')
            .filter(|end| *end > most / 2)
            .unwrap_or(most);
        let left_out = text.len() - end;
        text.truncate(end);
        text += &format!("\n… {left_out} more bytes are left out; ask for a smaller part");
    }
    text
}
