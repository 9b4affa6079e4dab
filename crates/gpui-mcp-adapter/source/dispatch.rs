//! The `Dispatch` trait: pointer, keys, text input, actions and focus.

use super::{
    hosting::{self, Act},
    patch,
    window::{OpenWindow, from_point, origin},
};
use gpui::{
    FileDropEvent, InputEvent, KeyBinding, KeyUpEvent, ModifiersChangedEvent, MouseButton,
    MouseDownEvent, MouseMoveEvent, MouseUpEvent, PlatformInput,
};
use gpui_mcp_core::{
    backend::{Address, Dispatch, Keystroke, PointerEvent},
    protocol::{ActionInfo, Actions, Button, Modifiers, Point},
};
use std::{ops::Range, path::PathBuf, time::Instant};

fn from_modifiers(
    Modifiers {
        control,
        alt,
        shift,
        platform,
    }: Modifiers,
) -> gpui::Modifiers {
    gpui::Modifiers {
        control,
        alt,
        shift,
        platform,
        ..Default::default()
    }
}

pub fn to_modifiers(modifiers: gpui::Modifiers) -> Modifiers {
    Modifiers {
        control: modifiers.control,
        alt: modifiers.alt,
        shift: modifiers.shift,
        platform: modifiers.platform,
    }
}

fn from_button(button: Button) -> MouseButton {
    match button {
        Button::Left => MouseButton::Left,
        Button::Right => MouseButton::Right,
        Button::Middle => MouseButton::Middle,
    }
}

fn from_keystroke(
    Keystroke {
        modifiers,
        key,
        text,
    }: &Keystroke,
) -> gpui::Keystroke {
    gpui::Keystroke {
        modifiers: from_modifiers(*modifiers),
        key: key.clone(),
        key_char: text.clone(),
    }
}

/// The keys that GPUI matches. On Windows it shows others: `ctrl-shift-4` for `ctrl-$`.
pub fn spelling(binding: &KeyBinding) -> String {
    let keystrokes = binding.keystrokes().iter().map(|keystroke| {
        let gpui::Keystroke { modifiers, key, .. } = keystroke.inner();
        to_modifiers(*modifiers).prefix() + key
    });
    keystrokes.collect::<Vec<_>>().join(" ")
}

fn describe(binding: &KeyBinding) -> (String, Option<String>) {
    (
        spelling(binding),
        binding.predicate().map(|context| context.to_string()),
    )
}

fn from_pointer(
    event: PointerEvent,
    position: gpui::Point<gpui::Pixels>,
    modifiers: Modifiers,
) -> PlatformInput {
    let modifiers = from_modifiers(modifiers);
    match event {
        PointerEvent::Move { held } => MouseMoveEvent {
            position,
            modifiers,
            pressed_button: held.map(from_button),
        }
        .to_platform_input(),
        PointerEvent::Down { button, count } => {
            let (button, click_count) = (from_button(button), count as usize);
            MouseDownEvent {
                position,
                modifiers,
                button,
                click_count,
                first_mouse: false,
            }
            .to_platform_input()
        }
        PointerEvent::Up { button, count } => {
            let (button, click_count) = (from_button(button), count as usize);
            MouseUpEvent {
                position,
                modifiers,
                button,
                click_count,
            }
            .to_platform_input()
        }
        PointerEvent::Wheel { delta } => patch::wheel(
            position,
            from_point(Point::new(-delta.x, -delta.y)),
            modifiers,
        ),
    }
}

impl OpenWindow {
    fn position(&mut self, at: Point) -> Option<gpui::Point<gpui::Pixels>> {
        self.update(|window, _| origin(window) + from_point(at))
    }

    fn send(&mut self, event: PlatformInput) -> bool {
        self.update(|window, cx| patch::dispatch(window, event, cx))
            .unwrap_or(true)
    }
}

impl Dispatch for OpenWindow {
    fn pointer(&mut self, event: PointerEvent, at: Point, modifiers: Modifiers) {
        if let Some(position) = self.position(at) {
            self.send(from_pointer(event, position, modifiers));
        }
    }

    fn tap(&mut self, press: PointerEvent, at: Point, modifiers: Modifiers) {
        if let Some(position) = self.position(at) {
            let press = from_pointer(press, position, modifiers);
            self.update(|window, cx| patch::tap::press(window, press, cx));
        }
    }

    fn files_enter(&mut self, at: Point, paths: &[PathBuf]) {
        if let Some(position) = self.position(at) {
            self.send(patch::files_enter(position, paths));
        }
    }

    fn drop_files(&mut self, at: Point) -> bool {
        // What GPUI makes of a drop, except that it would also bring the app to the front.
        let release = self.position(at).map(|position| MouseUpEvent {
            position,
            click_count: 1,
            ..MouseUpEvent::default()
        });
        let taken = release.is_some_and(|release| self.send(release.to_platform_input()));
        self.send(PlatformInput::FileDrop(FileDropEvent::Exited));
        taken
    }

    fn shield(&mut self, until: Option<Instant>) {
        self.update(|window, _| patch::shield(window, until));
    }

    fn modifiers(&mut self, modifiers: Modifiers) {
        let event = ModifiersChangedEvent {
            modifiers: from_modifiers(modifiers),
            ..Default::default()
        };
        self.send(event.to_platform_input());
    }

    fn key_down(&mut self, keystroke: &Keystroke, repeats: bool) -> bool {
        self.send(patch::key_down(from_keystroke(keystroke), repeats))
    }

    fn key_up(&mut self, keystroke: &Keystroke) {
        self.send(
            KeyUpEvent {
                keystroke: from_keystroke(keystroke),
            }
            .to_platform_input(),
        );
    }

    fn insert(&mut self, range: Option<Range<usize>>, text: &str) -> bool {
        let inserted = self.update(|window, cx| {
            patch::with_input_handler(window, None, cx, |handler, window, cx| {
                handler.replace_text_in_range(range, text, window, cx)
            })
        });
        inserted.flatten().is_some()
    }

    fn action_names(&mut self) -> Vec<String> {
        self.update(|_, cx| {
            cx.all_action_names()
                .iter()
                .map(|name| name.to_string())
                .collect()
        })
        .unwrap_or_default()
    }

    fn action(
        &mut self,
        name: &str,
        arguments: Option<serde_json::Value>,
    ) -> Result<Option<bool>, String> {
        let dispatched = self.update(|window, cx| {
            let action = cx.build_action(name, arguments);
            let action = action.map_err(|cause| cause.to_string())?;
            Ok(patch::dispatch_action(window, action, cx))
        });
        let kept = dispatched.unwrap_or(Ok(None));
        kept.map(|kept| kept.map(|kept| kept.get()))
    }

    fn actions(&mut self) -> Actions {
        let actions = self.update(|window, cx| {
            let keymap = cx.key_bindings();
            let info = |action: Box<dyn gpui::Action>| ActionInfo {
                name: action.name().into(),
                bindings: keymap
                    .borrow()
                    .bindings_for_action(&*action)
                    .map(describe)
                    .collect(),
            };
            Actions {
                contexts: window
                    .context_stack()
                    .iter()
                    .map(|context| format!("{context:?}"))
                    .collect(),
                actions: window.available_actions(cx).into_iter().map(info).collect(),
            }
        });
        actions.unwrap_or_default()
    }

    fn focus(&mut self, at: Address) -> bool {
        let focused = self.update(|window, cx| {
            if at.member.is_some() {
                hosting::act(window, at, Act::Focus, cx)?;
            }
            patch::focus(window, at.element, cx)
        });
        focused.flatten().is_some()
    }
}
