//! Performs a driver's steps on the UI thread, and keeps track of what it holds.

mod held_keys;
mod outside;
mod typing;

use super::{
    blocking::{refuse_under_dialog, refuse_under_modal},
    call::{Call, refuse_when_paused},
    outside::click_menu,
    scenes::{scene_now, settle},
    snapshots,
};
use crate::{
    backend::{Backend, Handle, PointerEvent},
    bridge::Bridge,
    scene::Parts,
    state::{held_input::HeldInput, shared::State},
};
use gpui_mcp_protocol::{
    Button, Code, Delivered, Key, Modifiers, Performed, Point, Pointer, Result, Step, Value,
    WindowId, bail, error, limits, now_ms,
};
use gpui_mcp_suggest::did_you_mean;
use std::time::{Duration, Instant};

/// Where a button is let go when that must click and drop nothing.
const NOWHERE: Point = Point::new(-10_000.0, -10_000.0);
/// As good as for ever: a held button is released when its driver leaves.
const WHILE_HELD: Duration = Duration::from_secs(24 * 60 * 60);

fn is_free_for(state: &State, client: u64) -> bool {
    state
        .windows
        .values()
        .all(|window| !window.held.holds_any() || window.held.client == client)
}

pub fn perform(
    call: Call,
    id: WindowId,
    steps: Vec<Step>,
    shield: Duration,
    continues: bool,
) -> Result<Performed> {
    validate(&steps)?;
    let (client, steps) = (call.client, std::sync::Arc::new(steps));
    // Leaves time for the answer to arrive before the driver gives the app up.
    while call
        .shared
        .wait(call.deadline.left() / 2, |state| is_free_for(state, client))
    {
        let steps = steps.clone();
        let performed = call.on_window(id, move |bridge, handle, window| {
            // Another driver may have pressed since the wait ended.
            if !is_free_for(&bridge.shared.state(), client) {
                return Ok(None);
            }
            refuse_under_modal(bridge, handle, &steps)?;
            bridge.agent_acts(client, continues);
            let performed =
                Gesture::begin(bridge, handle, window, client).run(&steps, shield, continues)?;
            snapshots::take_after_gesture(bridge, handle, id);
            Ok(Some(performed))
        })?;
        if let Some(performed) = performed {
            return Ok(performed);
        }
    }
    bail!(
        Timeout,
        "another server holds a mouse button or a key in this app"
    )
}

/// Where the pointer is, and the buttons that this driver holds.
pub fn pointer(call: Call, id: WindowId) -> Result<Pointer> {
    let client = call.client;
    call.on_window(id, move |bridge, handle, window| {
        let at = window.status().unwrap_or_default().pointer;
        let mut state = bridge.shared.state();
        Ok(state.window(handle).held.pointer_of(client, at))
    })
}

/// Lets go of what one driver holds, or all.
pub fn let_go(bridge: &Bridge, only: Option<u64>) {
    for (_, handle) in bridge.windows() {
        let client = bridge.shared.state().window(handle).held.client;
        if let Some(mut window) = bridge
            .host
            .window(handle)
            .filter(|_| only.is_none_or(|c| c == client))
        {
            let mut gesture = Gesture::begin(bridge, handle, &mut *window, client);
            gesture.abandon(&[]);
            gesture.release_keys();
            gesture.end(Duration::ZERO);
        }
    }
}

fn validate(steps: &[Step]) -> Result<()> {
    if steps.len() > limits::STEPS {
        bail!(Limit, "a gesture has at most {} steps", limits::STEPS);
    }
    let sane = |value: f32| value.abs() <= limits::COORDINATE;
    let side = |value: f32| (1.0..=limits::WINDOW_SIDE).contains(&value);
    for step in steps {
        match step {
            Step::Move { to: p } | Step::Wheel { delta: p } | Step::ScrollBy { delta: p, .. }
                if !sane(p.x) || !sane(p.y) =>
            {
                bail!(
                    InvalidArgument,
                    "a coordinate must be a number within ±{}",
                    limits::COORDINATE
                )
            }
            Step::Resize { width, height } if !side(*width) || !side(*height) => {
                bail!(
                    InvalidArgument,
                    "a window's sides must be from 1 to {}",
                    limits::WINDOW_SIDE
                )
            }
            Step::SetValue {
                value: Value::Number(number),
                ..
            } if !number.is_finite() => {
                bail!(InvalidArgument, "a value must be a finite number")
            }
            Step::Type { text, .. } if text.chars().count() > limits::TYPED_KEYS => {
                bail!(
                    Limit,
                    "at most {} characters are typed in one step",
                    limits::TYPED_KEYS
                )
            }
            _ => {}
        }
    }
    Ok(())
}

struct Gesture<'a> {
    bridge: &'a Bridge,
    handle: Handle,
    window: &'a mut dyn Backend,
    held: HeldInput,
    at: Point,
    /// The current step is a press, and the next its release.
    is_tap: bool,
    performed: Performed,
}

impl<'a> Gesture<'a> {
    fn begin(bridge: &'a Bridge, handle: Handle, window: &'a mut dyn Backend, client: u64) -> Self {
        let held = HeldInput {
            client,
            ..bridge.shared.state().window(handle).held.clone()
        };
        let at = window.status().unwrap_or_default().pointer;
        Self {
            bridge,
            handle,
            window,
            held,
            at,
            is_tap: false,
            performed: Performed::default(),
        }
    }

    fn run(mut self, steps: &[Step], shield: Duration, continues: bool) -> Result<Performed> {
        let held_before = self.held.buttons.clone();
        let mut status = self.window.status().unwrap_or_default();
        let was_animating = status.animating;
        let mut outcome = Ok(());
        let mut delivered = Delivered::No;
        // What only the pointer's arrival changes is no effect of a click.
        let first_input = steps.iter().position(|step| !step.only_prepares());
        for (number, step) in steps.iter().enumerate() {
            if !continues && number == first_input.unwrap_or(0) {
                let picture = self.window.painted().into();
                self.bridge
                    .shared
                    .state()
                    .window(self.handle)
                    .picture_before = Some(picture);
            }
            self.is_tap = matches!(steps[number..], [Step::Down { .. }, Step::Up { .. }, ..]);
            outcome = refuse_when_paused(&self.bridge.shared)
                .and_then(|()| refuse_under_dialog(&status, step))
                .and_then(|()| self.step(step))
                .map_err(|fault| fault.after(delivered));
            if !step.only_prepares() {
                delivered = Delivered::Partly;
            }
            if outcome.is_err() {
                self.abandon(&held_before);
            }
            match settle(self.window) {
                Some(now) if outcome.is_ok() => status = now,
                _ => break,
            }
        }
        // Popovers often place or focus themselves in the frame after they open.
        if !was_animating && self.window.status().is_some_and(|status| status.animating) {
            self.window.run_frame_callbacks();
        }
        let performed = self.end(shield);
        outcome.map(|()| performed)
    }

    fn abandon(&mut self, kept: &[Button]) {
        for button in self
            .held
            .buttons
            .extract_if(.., |button| !kept.contains(button))
        {
            self.window.pointer(
                PointerEvent::Up { button, count: 1 },
                NOWHERE,
                self.held.modifiers,
            );
        }
    }

    fn end(mut self, shield: Duration) -> Performed {
        let holding = !self.held.buttons.is_empty();
        if !holding {
            self.hold(Modifiers::default());
        }
        let shield = if holding { WHILE_HELD } else { shield };
        self.held.shielded = !shield.is_zero();
        self.window
            .shield(self.held.shielded.then(|| Instant::now() + shield));
        let chord_pending = settle(self.window).is_some_and(|status| status.chord_pending);
        self.bridge.shared.change(|state| {
            state
                .windows
                .entry(self.handle)
                .and_modify(|window| window.held = self.held);
        });
        Performed {
            chord_pending,
            ..self.performed
        }
    }

    /// Those of the held keys stay down beside them.
    fn hold(&mut self, asked: Modifiers) {
        self.held.asked = asked;
        let modifiers = asked | self.held.modifiers_of_keys();
        if std::mem::replace(&mut self.held.modifiers, modifiers) != modifiers {
            self.window.modifiers(modifiers);
        }
    }

    fn pointer(&mut self, mut event: PointerEvent) {
        let mut modifiers = self.held.modifiers;
        // On macOS a click with Control is a right click.
        if let PointerEvent::Down { button, .. } | PointerEvent::Up { button, .. } = &mut event
            && cfg!(target_os = "macos")
            && (*button, modifiers.control) == (Button::Left, true)
        {
            (*button, modifiers.control) = (Button::Right, false);
        }
        match self.is_tap {
            true => self.window.tap(event, self.at, modifiers),
            false => self.window.pointer(event, self.at, modifiers),
        }
    }

    /// Acts on the elements behind a node, which says whether it could.
    fn on_node(
        &mut self,
        key: Key,
        what: &str,
        act: impl FnOnce(&mut dyn Backend, Parts) -> bool,
    ) -> Result<()> {
        let (_, parts) = scene_now(&self.bridge.shared, self.handle, self.window)?.find(key)?;
        act(self.window, parts)
            .then_some(())
            .ok_or_else(|| error!(Unsupported, "the element cannot {what}"))
    }

    fn step(&mut self, step: &Step) -> Result<()> {
        match *step {
            Step::Check(ref guard) => {
                scene_now(&self.bridge.shared, self.handle, self.window)?.check(guard, self.at)?
            }
            Step::Modifiers(modifiers) => self.hold(modifiers),
            Step::Move { to } => {
                self.at = to;
                self.pointer(PointerEvent::Move {
                    held: self.held.buttons.first().copied(),
                });
            }
            Step::Down { button, count } => {
                if self.held.buttons.contains(&button) {
                    bail!(
                        InvalidArgument,
                        "that button is down already; release it with pointer_up"
                    );
                }
                self.held.buttons.push(button);
                self.held.clicks.push((self.at, now_ms()));
                self.held.clicks.drain(
                    ..self
                        .held
                        .clicks
                        .len()
                        .saturating_sub(limits::REMEMBERED_CLICKS),
                );
                self.pointer(PointerEvent::Down { button, count });
            }
            Step::Up { button, count } => {
                self.held.buttons.retain(|held| *held != button);
                self.pointer(PointerEvent::Up { button, count });
            }
            Step::Wheel { delta } => self.pointer(PointerEvent::Wheel { delta }),
            Step::Key { ref keystroke } => self.key(keystroke)?,
            Step::KeyDown { ref keystroke } => self.key_down(keystroke)?,
            Step::KeyUp { ref keystroke } => self.key_up(keystroke)?,
            Step::Type { ref text, secret } => self.type_keys(text, secret)?,
            Step::Replace { ref text } => self.replace(text)?,
            Step::BeginEntry { key, replaces } => self.begin_entry(key, replaces)?,
            Step::CaretToEnd { key } => self.caret_to_end(key)?,
            Step::Conceal { key, secret } => self.conceal(key, secret),
            Step::Focus { key } => self.on_node(key, "have the focus", |window, parts| {
                window.focus(parts.focus)
            })?,
            Step::SetValue { key, ref value } => {
                let set = self.on_node(key, "be set directly", |window, parts| {
                    window.set_value(parts.value, value)
                });
                if set
                    .as_ref()
                    .is_err_and(|fault| fault.code == Code::Unsupported)
                {
                    self.bridge.shared.missing.need("custom-values")?;
                }
                set?;
                if let Value::Text(text) = value {
                    self.with_entry(|entry| entry.add(text));
                }
            }
            Step::ScrollBy { key, delta } => self.on_node(key, "scroll", |window, parts| {
                window.scroll_by(parts.itself, delta)
            })?,
            Step::ScrollToRow { key, row } => {
                self.on_node(key, "scroll by rows", |window, parts| {
                    window.scroll_to_row(parts.itself, row as usize)
                })?
            }
            Step::Action {
                ref name,
                ref arguments,
            } => self.action(name, arguments.clone())?,
            Step::Resize { width, height } => self.window.resize(width, height),
            Step::Close => self.close()?,
            Step::DropFiles { ref paths } => self.drop_files(paths),
            Step::Answer { dialog, ref answer } => self.answer(dialog, answer)?,
            Step::Menu(ref choice) => click_menu(self.bridge, Some(self.handle), choice)?,
            Step::Appearance { scheme } => self.set_appearance(scheme)?,
            Step::PauseClock => self.pause_clock()?,
        }
        Ok(())
    }

    fn action(&mut self, name: &str, arguments: Option<serde_json::Value>) -> Result<()> {
        let names = self.window.action_names();
        if !names.iter().any(|known| known == name) {
            let alike = did_you_mean(name, names.iter().map(String::as_str));
            bail!(
                NotFound,
                "the app has no action {name:?} (list_actions gives those at the focus){alike}"
            );
        }
        match self.window.action(name, arguments) {
            Ok(Some(kept)) => {
                self.performed.taken |= kept;
                Ok(())
            }
            Ok(None) => bail!(
                Unsupported,
                "nothing at the focus handles {name:?}; focus the element that does, or see list_actions"
            ),
            Err(cause) => bail!(InvalidArgument, "{cause}"),
        }
    }
}
