//! The `Desktop` and `Clock` traits, and the patch's held effects as the core's.

use super::{
    dispatch::spelling,
    host::{AppHost, find_window},
    patch::{
        self,
        dialogs::{self, Question as Asked},
        menus::{self, Item},
        outside::{self, Effect},
    },
};
use gpui::{App, PromptButton, Window, WindowAppearance};
use gpui_mcp_core::{
    Bridge,
    backend::{Clock, Desktop, Handle},
    protocol::{Answer, Dialog, HeldEffect, MenuItem, Question, Scheme},
};
use std::{path::Path, time::Duration};

impl AppHost {
    fn update<R>(
        &self,
        window: Option<Handle>,
        update: impl FnOnce(Option<&mut Window>, &mut App) -> R,
    ) -> Option<R> {
        let window = window.and_then(|handle| find_window(&self.0, handle));
        let mut result = None;
        let _ = self.0.update(|cx| {
            result = match window {
                Some(window) => window
                    .update(cx, |_, window, cx| update(Some(window), cx))
                    .ok(),
                None => Some(update(None, cx)),
            };
            result.is_some()
        });
        result
    }
}

fn all_menus(cx: &App) -> Vec<Item> {
    let dock = Item {
        label: "Dock".into(),
        items: menus::dock(),
        ..Item::default()
    };
    let mut all = menus::bar(cx);
    all.extend((!dock.items.is_empty()).then_some(dock));
    all
}

/// An item is enabled as on macOS: while something would handle its action.
fn menu_item(item: &Item, window: Option<&Window>, cx: &mut App) -> MenuItem {
    let action = item.action.as_deref();
    let is_handled = action.is_none_or(|action| {
        menus::has_global_listener(action, cx)
            || window.is_some_and(|window| window.is_action_available(action, cx))
    });
    let keystroke = action.and_then(|action| {
        let at_focus =
            window.and_then(|window| window.highest_precedence_binding_for_action(action));
        let anywhere = || {
            cx.key_bindings()
                .borrow()
                .bindings_for_action(action)
                .next()
                .map(spelling)
        };
        at_focus.as_ref().map(spelling).or_else(anywhere)
    });
    MenuItem {
        label: item.label.clone(),
        action: action.map(|action| action.name().into()),
        keystroke,
        checked: item.checked,
        disabled: item.disabled || !is_handled,
        items: Vec::from_iter(item.items.iter().map(|item| menu_item(item, window, cx))),
    }
}

impl Desktop for AppHost {
    fn hold_effects(&self) {
        outside::agent_acts(self.0.background_executor());
    }

    fn hand_over_dialogs(&self) {
        dialogs::hand_over();
    }

    fn set_clipboard(&self, text: String) {
        outside::set_clipboard(text);
    }

    fn set_appearance(&self, scheme: Scheme) {
        let appearance = match scheme {
            Scheme::Light => Some(WindowAppearance::Light),
            Scheme::Dark => Some(WindowAppearance::Dark),
            Scheme::System => None,
        };
        self.update(None, |_, cx| outside::set_appearance(appearance, cx));
    }

    fn menus(&self, window: Option<Handle>) -> Vec<MenuItem> {
        let menus = self.update(window, |window, cx| {
            let (all, window) = (all_menus(cx), window.as_deref());
            Vec::from_iter(all.iter().map(|menu| menu_item(menu, window, cx)))
        });
        menus.unwrap_or_default()
    }

    fn click_menu(&self, window: Option<Handle>, places: &[usize]) {
        self.update(window, |window, cx| {
            let bar = Item {
                items: all_menus(cx),
                ..Item::default()
            };
            let item = (places.iter()).try_fold(&bar, |menu, place| menu.items.get(*place))?;
            let action = item.action.as_deref()?;
            match window {
                Some(window) => drop(patch::dispatch_action(window, action.boxed_clone(), cx)),
                None => cx.dispatch_action(action),
            }
            Some(())
        });
    }
}

impl Clock for AppHost {
    fn set_paused(&self, paused: bool) {
        patch::clock::set_paused(paused);
    }

    fn next_timer(&self) -> Option<Duration> {
        patch::clock::next_timer()
    }

    fn advance(&self, by: Duration) {
        patch::clock::advance(by);
    }

    fn await_tasks(&self) -> bool {
        patch::clock::await_tasks()
    }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

pub fn tell(bridge: &Bridge, effect: &Effect) {
    bridge.effect_held(match effect {
        Effect::Copied(text) => return bridge.copied(text.clone()),
        Effect::Pasted => return bridge.pasted(),
        Effect::Chosen(paths) => return bridge.person_chose(paths.clone()),
        Effect::Quit => return bridge.quits(),
        Effect::Url(url) => HeldEffect::Url { url: url.clone() },
        Effect::Revealed(path) => HeldEffect::Revealed { path: text(path) },
        Effect::Opened(path) => HeldEffect::Opened { path: text(path) },
        Effect::Notification { title, body } => HeldEffect::Notification {
            title: title.clone(),
            body: body.clone(),
        },
        Effect::Dialog(held) => HeldEffect::Dialog {
            question: question(held.question.clone()),
        },
    });
}

/// The newest held dialog that blocks the window.
pub fn dialog(window: &Window) -> Option<Dialog> {
    dialogs::blocking(window).map(|held| Dialog {
        id: held.id,
        question: question(held.question),
    })
}

fn question(asked: Asked) -> Question {
    match asked {
        Asked::Open(options) => Question::Open {
            files: options.files,
            folders: options.directories,
            several: options.multiple,
            label: options.prompt.map(|label| label.to_string()),
        },
        Asked::Save { folder, name } => Question::Save {
            folder: text(&folder),
            name,
        },
        Asked::Prompt {
            message,
            detail,
            buttons,
            is_custom,
        } => Question::Prompt {
            message,
            detail,
            cancel: (buttons.iter()).position(|button| matches!(button, PromptButton::Cancel(_))),
            buttons: Vec::from_iter(buttons.iter().map(|button| button.label().to_string())),
            is_custom,
        },
    }
}

pub fn answer(window: &mut Window, dialog: u64, answer: Answer, cx: &mut App) {
    let answer = match answer {
        Answer::Paths(paths) => dialogs::Answer::Paths(paths),
        Answer::Button(index) => dialogs::Answer::Button(index),
        Answer::Cancel => dialogs::Answer::Cancel,
    };
    dialogs::answer(window, dialog, answer, cx);
}
