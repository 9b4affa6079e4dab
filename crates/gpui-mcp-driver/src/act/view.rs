//! A call's hold on one window: its newest frame, waiting for the next, and gestures.

use crate::{
    call::Call,
    limits::{SLICE, WORK},
    link::app::App,
    tree::{
        effects,
        line::title,
        locator::{Ability, Locator},
        passing::Passing,
        ui::Ui,
    },
};
use gpui_mcp_protocol::{
    Code, Delivered, Observe, Perform, Performed, Request, Result, Step, WindowInfo, bail, error,
};
use std::{
    cell::Cell,
    sync::Arc,
    time::{Duration, Instant},
};

/// What a draw may take, in a debug build on a busy machine.
const DRAW: Duration = Duration::from_millis(400);
const LONGEST_GESTURE: Duration = Duration::from_secs(40);
/// There is no frame to wait on until the window exists.
const WINDOW_POLL: Duration = Duration::from_millis(20);

pub struct View<'a> {
    pub call: &'a Call<'a>,
    pub app: Arc<App>,
    pub window: WindowInfo,
    /// The newest frame that this view has seen.
    pub ui: Arc<Ui>,
    /// The window has closed, and `ui` is its last frame.
    pub closed: bool,
    /// It has done a gesture since it last looked.
    gestured: Cell<bool>,
    /// It has sent a press or a key.
    sent_input: Cell<bool>,
    /// It takes in each frame in turn, and not the newest.
    pub every_frame: bool,
    /// With that, how many frames the app has drawn since `ui`.
    pub behind: u32,
    /// What has come and gone, once somebody has asked for that to be kept.
    pub passing: Option<Passing>,
}

impl Call<'_> {
    /// The window that the call means, with its newest frame.
    pub fn view(&self) -> Result<View<'_>> {
        View::open(self, self.app()?)
    }
}

impl<'a> View<'a> {
    /// Waits, within the call's timeout, for a window that is not open yet.
    pub fn open(call: &'a Call<'a>, app: Arc<App>) -> Result<Self> {
        let choose = || app.windows().choose(call.wanted_window.as_deref());
        loop {
            // What is remembered is nearly always right, and observing brings the list anyway.
            let window = match choose()
                .or_else(|_| app.list_windows(call.patience()).and_then(|_| choose()))
            {
                Err(fault) if fault.code == Code::NotFound && Instant::now() < call.deadline() => {
                    call.control.check()?;
                    std::thread::sleep(WINDOW_POLL);
                    continue;
                }
                window => window?,
            };
            let view = Self::of(call, app.clone(), window)?;
            if !view.closed && choose()?.id == view.window.id {
                let first = || (view.window.id, view.ui.clone());
                call.record.first_frame.get_or_init(first);
                return Ok(view);
            }
        }
    }

    /// A view of this very window, which may turn out to have closed.
    pub fn of(call: &'a Call<'a>, app: Arc<App>, window: WindowInfo) -> Result<Self> {
        let known = app.windows().frames.get(&window.id).cloned();
        let ui = known.unwrap_or_else(|| Arc::new(Ui::blank()));
        let mut view = Self {
            call,
            app,
            window,
            ui,
            closed: false,
            gestured: Cell::new(false),
            sent_input: Cell::new(false),
            every_frame: false,
            behind: 0,
            passing: None,
        };
        view.observe(Duration::ZERO)?;
        Ok(view)
    }

    /// Sends a request that involves no wait, with the call's patience.
    pub fn request<R: Request>(&self, request: &R) -> Result<R::Reply> {
        Ok(self
            .app
            .exchange_under(self.call.control, request, self.call.patience(), WORK)?
            .0)
    }

    /// Takes in the newest frame, waiting this long for one. It says whether
    /// there was one, a window opened or closed, or an effect was held.
    pub fn observe(&mut self, wait: Duration) -> Result<bool> {
        self.look(wait, false)
    }

    /// Takes in the frame that the gesture just done has caused.
    pub fn observe_outcome(&mut self) -> Result<()> {
        self.look(Duration::ZERO, self.gestured.get()).map(drop)
    }

    fn look(&mut self, wait: Duration, outcome: bool) -> Result<bool> {
        self.call.control.check()?;
        self.gestured.set(false);
        let request = Observe {
            wait_ms: wait.as_micros().div_ceil(1000) as u64,
            outcome,
            every_frame: self.every_frame,
            ..self.ui.next(self.window.id)
        };
        let (mut seen, _) = self.app.exchange_under(
            self.call.control,
            &request,
            wait + self.call.patience(),
            WORK,
        )?;
        self.app
            .learn_secrets(&self.call.state.secrets, Some(seen.secrets))?;
        let has_effects = self.app.learn_effects(Some(seen.effects))?;
        self.app.outside().clock_paused = seen.clock_paused;
        self.call.is_informed.set(true);
        self.behind = seen.behind;
        let ui = self.ui.after(&mut seen)?;
        let is_new = ui.is_some();
        if let Some(ui) = ui {
            let gone = std::mem::replace(&mut self.ui, Arc::new(ui));
            if let Some(passing) = &mut self.passing {
                passing.note(&gone);
            }
        }
        let mut windows = self.app.windows();
        let default = windows.default_id();
        let was_blocked = self.window.blocked_by;
        if is_new {
            windows.frames.insert(self.window.id, self.ui.clone());
        }
        windows.update(&seen.windows);
        match seen
            .windows
            .into_iter()
            .find(|window| window.id == self.window.id)
        {
            Some(window) => self.window = window,
            None => self.closed = true,
        }
        Ok(is_new
            || has_effects
            || self.closed
            || was_blocked != self.window.blocked_by
            || default != windows.default_id())
    }

    /// Waits for something new, and is false when the deadline comes first.
    pub fn next_frame(&mut self, deadline: Instant) -> Result<bool> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            if left.is_zero() {
                self.call.waited_in_vain.set(true);
                return Ok(false);
            }
            self.check_open()?;
            if self.observe(left.min(SLICE))? {
                return Ok(true);
            }
        }
    }

    /// Waits until the window asks for no more frames, or the call's deadline has come.
    /// Under a paused clock an animation stands still, though it asks for frames.
    pub fn let_motion_end(&mut self) -> Result<()> {
        while self.is_moving() && self.next_frame(self.call.deadline())? {}
        Ok(())
    }

    pub fn is_moving(&self) -> bool {
        self.ui.tree.animating && !self.app.outside().clock_paused
    }

    /// Waits until every animation has come to its end, and fails at the deadline.
    pub fn rest(&mut self) -> Result<()> {
        while self.ui.tree.animating && self.next_frame(self.call.deadline())? {}
        if self.ui.tree.animating {
            bail!(
                Timeout,
                "after {} ms, the window is still animating; allow a longer `timeout_ms`, or if the motion is endless, wait for a state instead",
                self.call.timeout().as_millis()
            );
        }
        Ok(())
    }

    /// What has come and gone, on lines of its own.
    pub fn passed(&self) -> String {
        self.passing
            .as_ref()
            .map_or(String::new(), |passing| passing.lines(&self.ui))
    }

    pub fn check_open(&self) -> Result<()> {
        if self.closed {
            bail!(
                NotFound,
                "{} has closed; list_windows shows the others",
                title(&self.window)
            );
        }
        Ok(())
    }

    /// Refuses a press in a window that another one, or a file dialog, blocks.
    pub fn check_unblocked(&self, target: impl Fn() -> String) -> Result<()> {
        if let Some(modal) = self.window.blocked_by {
            bail!(
                Covered,
                "{} is blocked by the modal window {modal}; answer or close that first",
                target()
            );
        }
        let mut dialogs = self.window.dialog.iter().map(|open| &open.question);
        if let Some(files) = dialogs.find(|question| question.title().is_some()) {
            bail!(
                Covered,
                "{} is blocked by {}; answer that with answer_dialog first",
                target(),
                effects::dialog(files)
            );
        }
        Ok(())
    }

    pub fn check_no_dialog(&self) -> Result<()> {
        if let Some(open) = &self.window.dialog {
            let dialog = effects::dialog(&open.question);
            bail!(
                Covered,
                "the window is blocked by {dialog}; answer that with answer_dialog first"
            );
        }
        Ok(())
    }

    /// Tries each frame until the test passes. At the call's deadline its last error stands.
    pub fn until<T>(&mut self, mut test: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        loop {
            self.check_open()?;
            let fault = match test(self) {
                Err(fault) if may_pass(fault.code) => fault,
                other => return other,
            };
            if !self.next_frame(self.call.deadline())? {
                return Err(fault);
            }
        }
    }

    /// Waits, within the call's timeout, until the locator means one element of `self.ui`.
    pub fn find(&mut self, locator: &Locator, need: Ability) -> Result<usize> {
        locator.validate()?;
        let index = self.until(|view| locator.resolve(&view.ui, need))?;
        self.note_target(locator, index);
        Ok(index)
    }

    /// Leaves the target for whatever records the call.
    pub fn note_target(&self, locator: &Locator, index: usize) {
        self.call.state.aims.note(&self.ui[index]);
        self.call
            .record
            .targets
            .borrow_mut()
            .push(locator.durable(&self.ui, index));
    }

    /// Does a gesture, without looking at what came of it.
    pub fn perform(&self, steps: Vec<Step>, shield: Duration) -> Result<Performed> {
        let delivered = &self.call.record.delivered;
        let is_input = !steps.iter().all(Step::only_prepares);
        if is_input {
            delivered.set(delivered.get().min(Delivered::Partly));
        }
        self.call.control.check()?;
        self.call.state.options.check_not_paused()?;
        let draws = |step: &Step| match step {
            Step::Check(_) | Step::Modifiers(_) => 0,
            Step::Type { .. } | Step::CaretToEnd { .. } => 4,
            _ => 1,
        };
        let work = (WORK + DRAW * steps.iter().map(draws).sum::<u32>()).min(LONGEST_GESTURE);
        let request = Perform {
            window: self.window.id,
            steps,
            shield_ms: shield.as_millis() as u64,
            continues: self.sent_input.get(),
        };
        self.app.windows().acted_on(self.window.id);
        let performed =
            self.app
                .exchange_under(self.call.control, &request, self.call.patience(), work);
        self.gestured.set(performed.is_ok());
        if is_input && performed.is_ok() {
            delivered.set(Delivered::Yes);
            self.sent_input.set(true);
        }
        Ok(performed?.0)
    }

    /// Does a gesture, and takes in the frame that it caused.
    pub fn step(&mut self, steps: Vec<Step>) -> Result<Performed> {
        let performed = self.perform(steps, Duration::ZERO)?;
        self.observe_outcome()?;
        Ok(performed)
    }

    /// Where an element of an earlier frame is in this one.
    pub fn again(&self, key: gpui_mcp_protocol::Key) -> Result<usize> {
        self.check_open()?;
        let gone = || {
            error!(
                NotFound,
                "the element went away in mid-action; get_ui_tree shows what is there now"
            )
        };
        self.ui.by_key(key).ok_or_else(gone)
    }
}

/// Whether a later frame could be rid of this error.
pub fn may_pass(code: Code) -> bool {
    use Code::*;
    matches!(
        code,
        NotFound | Ambiguous | NotVisible | Covered | Disabled | ReadOnly | Mismatch | Timeout
    )
}
