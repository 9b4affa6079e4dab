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
    limits::{ACTION_TIMEOUT, LONGEST_CALL, SLICE, WINDOW_ROUND},
    tree::{
        appearance::{Awaited, Sighting},
        changes::Diff,
        effects,
        line::title,
        locator::Locator,
        passing::Passing,
        repaint,
        ui::Ui,
    },
};
use gpui_mcp_protocol::{
    Code, Delivered, GetRepainted, Performed, Result, Step, WindowId, WindowInfo, bail,
};
use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

/// The most lines that an action gives to its changes.
const MOST_LINES: usize = 39;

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
    /// With `expect`, the frames that the other windows had then.
    others_before: HashMap<WindowId, Arc<Ui>>,
    /// The number of the app's newest held effect then.
    effects_before: u64,
    expect: Option<String>,
    /// The text that it has put in, which is no sign that the app has done anything.
    pub typed: String,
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
            others_before: HashMap::new(),
            effects_before: 0,
            typed: String::new(),
            expect,
            current: false,
            scrolled: false,
        })
    }

    /// All that the window shows is new, since it has opened after the input.
    pub fn after_input_without_window(call: &'a Call<'a>, outcome: Outcome) -> Result<Self> {
        let effects_before = call.app()?.outside().newest();
        let mut action = Self::begin(call, outcome)?;
        action.count_from(Arc::new(Ui::blank()));
        action.effects_before = effects_before;
        Ok(action)
    }

    /// Counts changes from the view's frame on, unless they are counted already.
    pub fn mark(&mut self) -> Result<()> {
        if self.before.is_none() {
            self.others_before = self.other_frames()?;
            self.count_from(self.view.ui.clone());
        }
        Ok(())
    }

    /// Counts changes from this frame on.
    pub fn count_from(&mut self, before: Arc<Ui>) {
        self.view.passing = Some(Passing::since(before.clone()));
        self.before = Some(before);
        self.effects_before = self.view.app.outside().newest();
    }

    fn other_frames(&self) -> Result<HashMap<WindowId, Arc<Ui>>> {
        let others = if self.expect.is_some() {
            other_views(&self.view)?
        } else {
            Vec::new()
        };
        Ok(others
            .into_iter()
            .map(|other| (other.window.id, other.ui))
            .collect())
    }

    /// Runs what types text. Where the app echoes it half typed, that is no news, and may be
    /// the start of a secret.
    pub fn typing<T>(&mut self, keys: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.mark()?;
        let passing = self.view.passing.take();
        let typed = keys(self);
        self.view.passing = passing;
        typed
    }

    /// The frame from which changes are counted.
    pub fn before(&self) -> &Ui {
        self.before.as_ref().unwrap_or(&self.view.ui)
    }

    pub fn expects(&self) -> bool {
        self.expect.is_some()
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
        self.mark()?;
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
        let (mut before, mut others) = (None, None);
        let needs_others = self.before.is_none() && self.expect.is_some();
        let done = self.view.attempt(locator, wanted, |view, ready| {
            before = Some(view.ui.clone());
            if needs_others {
                others = Some(
                    other_views(view)?
                        .into_iter()
                        .map(|other| (other.window.id, other.ui))
                        .collect(),
                );
            }
            gesture(view, ready)
        })?;
        if let Some(before) = before.filter(|_| self.before.is_none()) {
            self.others_before = others.unwrap_or_default();
            self.count_from(before);
        }
        self.scrolled |= done.0.scrolled;
        self.look()?;
        Ok(done)
    }

    /// Takes in the frame that the last input caused.
    pub fn look(&mut self) -> Result<()> {
        self.view.observe_outcome()?;
        self.current = true;
        Ok(())
    }

    /// What has changed so far, on lines of its own.
    pub fn changes(&self) -> String {
        let diff = Diff::between(self.before(), &self.view.ui, None);
        let passed = self.view.passed();
        // The session tells of windows and held effects itself.
        let has_news = self.before.is_some() && !self.view.app.windows().news.is_empty();
        if diff.is_empty() && (has_news || !passed.is_empty()) {
            return passed;
        }
        if let Some(repainted) = (diff.is_empty() && diff.moved == 0)
            .then(|| self.repainted())
            .flatten()
        {
            return format!("\n{repainted}");
        }
        format!(
            "\n{}{passed}",
            diff.text(MOST_LINES, "get_ui_tree shows all")
        )
    }

    /// Where the picture has changed, for when the tree has not.
    fn repainted(&self) -> Option<String> {
        let (view, window) = (&self.view, self.view.window.id);
        self.before
            .as_ref()
            .filter(|_| self.current && !view.closed)?;
        // An app that has just ended cannot tell.
        let areas = view.request(&GetRepainted { window }).ok()?;
        (!areas.is_empty() && !repaint::is_blink(&view.ui, &areas))
            .then(|| repaint::describe(&view.ui, &areas))
    }

    /// Whether the tree or the windows are other than they were.
    pub fn has_changes(&self) -> bool {
        let diff = Diff::between(self.before(), &self.view.ui, None);
        !diff.is_empty() || diff.moved > 0 || !self.view.app.windows().news.is_empty()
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
            let looks_disabled = (self.view.call.record.doubt.borrow().as_ref())
                .is_some_and(|doubt| doubt.code == Code::Disabled);
            let has_effect = || {
                Diff::between(self.before(), &self.view.ui, None).weighty
                    || !self.view.app.windows().news.is_empty()
            };
            if looks_disabled && !has_effect() {
                bail!(
                    Mismatch,
                    "{summary}, to no effect that shows{}",
                    self.changes()
                );
            }
            return Ok(format!("{summary}{}", self.changes()));
        };
        self.mark()?;
        let (sighting, window) = self.await_text(&expect)?;
        if sighting < Sighting::OutOfView && is_held(&self.view, self.effects_before, &expect) {
            let (expect, changes) = (quote_short(&expect), self.changes());
            return Ok(format!("{summary}; {expect} left the window{changes}"));
        }
        let (expect, changes) = (quote_short(&expect), self.changes());
        let place = match window.id == self.view.window.id {
            true => String::new(),
            false => format!(" in {}", title(&window)),
        };
        let why = match sighting {
            Sighting::InView => return Ok(format!("{summary}; {expect} shows{place}{changes}")),
            Sighting::OutOfView => {
                return Ok(format!(
                    "{summary}; {expect} appeared{place}, but is scrolled out of view{changes}"
                ));
            }
            Sighting::AllAlong => format!(
                ". It was there all along{place}, and `expect` is met only by text that is new; \
                 check text that stays with wait_for_state"
            ),
            Sighting::Typed => ", other than as the text that was typed".into(),
            Sighting::Unseen => format!(". It is there{place}, but transparent or clipped away"),
            Sighting::Absent => String::new(),
        };
        let waited = self.view.call.timeout().as_millis();
        bail!(
            Timeout,
            "{summary}, but {expect} did not appear within {waited} ms{why}{changes}"
        )
    }

    /// The best sighting of the text by the deadline, in any of the app's windows. It ends early
    /// at a held effect that has the text.
    fn await_text(&mut self, text: &str) -> Result<(Sighting, WindowInfo)> {
        let view = &mut self.view;
        let deadline = view
            .call
            .deadline_from(Instant::now())
            .min(view.call.started + LONGEST_CALL);
        let mut frames = std::mem::take(&mut self.others_before);
        frames.extend(self.before.clone().map(|before| (view.window.id, before)));
        let mut awaited = HashMap::new();
        let mut look = |view: &View| {
            let id = view.window.id;
            let mut before = || frames.remove(&id).unwrap_or_else(|| Arc::new(Ui::blank()));
            let awaited = awaited
                .entry(id)
                .or_insert_with(|| Awaited::new(text, &self.typed, before()));
            let sighting = if view.closed {
                Sighting::Absent
            } else {
                awaited.look(&view.ui)
            };
            (sighting, view.window.clone())
        };
        loop {
            let mut best = look(view);
            let mut others = if best.0 < Sighting::OutOfView {
                other_views(view)?
            } else {
                Vec::new()
            };
            for seen in others.iter().map(&mut look) {
                best = if seen.0 > best.0 { seen } else { best };
            }
            let left = deadline.saturating_duration_since(Instant::now());
            let is_met = best.0 >= Sighting::OutOfView || is_held(view, self.effects_before, text);
            match others.last_mut() {
                _ if left.is_zero() || is_met => return Ok(best),
                None if view.closed => return Ok(best),
                None => view.observe(left.min(SLICE))?,
                Some(other) if view.closed => other.observe(left.min(WINDOW_ROUND))?,
                Some(_) => view.observe(left.min(WINDOW_ROUND))?,
            };
        }
    }
}

fn is_held(view: &View, after: u64, text: &str) -> bool {
    (view.app.outside().effects_after(after)).any(|effect| effects::mentions(effect, text))
}

fn other_views<'a>(view: &View<'a>) -> Result<Vec<View<'a>>> {
    let open = view.app.windows().open.clone().unwrap_or_default();
    let others = open
        .into_iter()
        .filter(|window| window.id != view.window.id);
    others
        .map(|window| View::of(view.call, view.app.clone(), window))
        .collect()
}
