//! The frame of every action: its timeout, its `expect`, and the report of what changed.

use crate::{
    act::{
        actionability::{Readiness, Ready},
        view::View,
    },
    args::{
        arguments::{Timeout, arguments},
        quote::quote_short,
    },
    call::Call,
    limits::{ACTION_TIMEOUT, LONGEST_CALL, SLICE},
    tree::{
        changes::Diff,
        line::title,
        locator::{Locator, labels, normalize},
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Delivered, Flags, Performed, Result, Step, WindowInfo, bail};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// The most lines that an action gives to its changes.
const MOST_LINES: usize = 39;
/// One request waits on one window, so with several each is looked at this often.
const WINDOW_ROUND: Duration = Duration::from_millis(40);

arguments! {
    /// The arguments of every action.
    #[derive(Clone, Debug, Default)]
    pub struct Outcome {
        pub expect: Option<String>,
        pub timeout_ms: Option<Timeout>,
    }
}

pub struct Action<'a> {
    pub view: View<'a>,
    /// The frame before the first gesture, so that what was only waited for is no change.
    before: Option<Arc<Ui>>,
    expect: Option<String>,
    /// The view has taken in a frame since the last gesture.
    current: bool,
    scrolled: bool,
}

impl<'a> Action<'a> {
    pub fn begin(call: &'a Call<'a>, outcome: Outcome) -> Result<Self> {
        Self::begin_within(call, outcome, ACTION_TIMEOUT)
    }

    pub fn begin_within(call: &'a Call<'a>, outcome: Outcome, default: Duration) -> Result<Self> {
        call.set_timeout(outcome.timeout_ms, default);
        let expect = outcome.expect.filter(|text| !text.trim().is_empty());
        Ok(Self {
            view: call.view()?,
            before: None,
            expect,
            current: false,
            scrolled: false,
        })
    }

    /// Counts changes from the view's frame on, unless they are counted already.
    pub fn mark(&mut self) {
        self.before.get_or_insert_with(|| self.view.ui.clone());
    }

    /// The frame from which changes are counted.
    pub fn before(&self) -> &Ui {
        self.before.as_ref().unwrap_or(&self.view.ui)
    }

    /// How long the real mouse is to be kept from undoing what is then waited for.
    pub fn shield(&self) -> Duration {
        if self.expect.is_some() {
            self.view.call.timeout()
        } else {
            Duration::ZERO
        }
    }

    /// Does a gesture that has no target, and takes in the frame that it caused.
    pub fn perform(&mut self, steps: Vec<Step>) -> Result<Performed> {
        self.mark();
        let performed = self.view.perform(steps, self.shield())?;
        self.look()?;
        Ok(performed)
    }

    /// As [`View::attempt`], and takes in the frame that the gesture caused.
    pub fn attempt<T>(
        &mut self,
        locator: &Locator,
        wanted: Readiness,
        mut gesture: impl FnMut(&mut View, &Ready) -> Result<T>,
    ) -> Result<(Ready, T)> {
        let mut before = None;
        let done = self.view.attempt(locator, wanted, |view, ready| {
            before = Some(view.ui.clone());
            gesture(view, ready)
        })?;
        self.before = self.before.take().or(before);
        self.scrolled |= done.0.scrolled;
        self.look()?;
        Ok(done)
    }

    fn look(&mut self) -> Result<()> {
        self.view.observe_outcome()?;
        self.current = true;
        Ok(())
    }

    /// What has changed so far, on lines of its own.
    pub fn changes(&self) -> String {
        let diff = Diff::between(self.before(), &self.view.ui, None);
        // The session tells of windows itself.
        if self.before.is_some() && diff.is_empty() && !self.view.app.windows().news.is_empty() {
            return String::new();
        }
        format!("\n{}", diff.text(MOST_LINES, "get_ui_tree shows all"))
    }

    /// Waits for `expect`, and gives the summary with the changes.
    pub fn finish(mut self, summary: impl std::fmt::Display) -> Result<String> {
        self.view.call.record.delivered.set(Delivered::Yes);
        let summary = format!(
            "{summary}{}",
            if self.scrolled {
                ", after scrolling it into view"
            } else {
                ""
            }
        );
        if !self.current {
            self.view.observe(Duration::ZERO)?;
        }
        let Some(expect) = self.expect.take() else {
            return Ok(format!("{summary}{}", self.changes()));
        };
        self.mark();
        let found = self.await_text(&normalize(&expect))?;
        let (expect, changes) = (quote_short(&expect), self.changes());
        match found {
            Some(window) if window.id == self.view.window.id => {
                Ok(format!("{summary}; {expect} shows{changes}"))
            }
            Some(window) => Ok(format!(
                "{summary}; {expect} shows in {}{changes}",
                title(&window)
            )),
            None => bail!(
                Timeout,
                "{summary}, but {expect} did not appear within {} ms{changes}",
                self.view.call.timeout().as_millis()
            ),
        }
    }

    /// The window in which the text shows by the deadline, which may be any of the app's.
    fn await_text(&mut self, text: &str) -> Result<Option<WindowInfo>> {
        let view = &mut self.view;
        let deadline = view
            .call
            .deadline_from(Instant::now())
            .min(view.call.started + LONGEST_CALL);
        loop {
            if !view.closed && shows(&view.ui, text) {
                return Ok(Some(view.window.clone()));
            }
            let mut others = view.app.windows().open.clone().unwrap_or_default();
            others.retain(|window| window.id != view.window.id);
            let mut last = None;
            for window in others {
                let other = View::of(view.call, view.app.clone(), window)?;
                if !other.closed && shows(&other.ui, text) {
                    return Ok(Some(other.window));
                }
                last = Some(other);
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match last {
                _ if left.is_zero() => return Ok(None),
                None if view.closed => return Ok(None),
                None => view.observe(left.min(SLICE))?,
                Some(mut other) if view.closed => other.observe(left.min(WINDOW_ROUND))?,
                Some(_) => view.observe(left.min(WINDOW_ROUND))?,
            };
        }
    }
}

fn shows(ui: &Ui, text: &str) -> bool {
    let shown = ui.tree.nodes.iter().filter(|node| !node.is(Flags::HIDDEN));
    let mut texts = shown.flat_map(|node| labels(node).chain(node.value.as_deref()));
    texts.any(|label| holds(&normalize(label), text))
}

/// "Saved" is not in "Unsaved", nor "Count: 1" in "Count: 10", but "Upload" is in "Uploading".
fn holds(label: &str, text: &str) -> bool {
    let word = |c: char| c.is_ascii_alphanumeric();
    let digit = |c: char| c.is_ascii_digit();
    label.match_indices(text).any(|(start, _)| {
        let inside_word = text.starts_with(word) && label[..start].ends_with(word);
        let inside_number = text.ends_with(digit) && label[start + text.len()..].starts_with(digit);
        !inside_word && !inside_number
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn expected_text_is_not_found_inside_a_word_or_number() {
        for (label, text, holds) in [
            ("unsaved changes", "saved", false),
            ("unsaved, then saved", "saved", true),
            ("count: 10", "count: 1", false),
            ("count: 1", "count: 1", true),
            ("uploading", "upload", true),
            ("已保存", "保存", true),
        ] {
            assert_eq!(super::holds(label, text), holds, "{text} in {label}");
        }
    }
}
