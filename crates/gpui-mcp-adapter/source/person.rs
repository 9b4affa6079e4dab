//! The person's own events, as the core's.

use super::{
    accessibility,
    dispatch::to_modifiers,
    patch,
    window::{in_content, status, to_point},
};
use gpui::{App, FileDropEvent, Keystroke, MouseButton, PlatformInput, Window};
use gpui_mcp_core::{
    Glance,
    protocol::{Button, PersonInput, Point},
};

fn to_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Navigate(_) => None,
    }
}

/// Option types on macOS, and AltGr is Control with Alt on Windows.
fn typed(
    Keystroke {
        modifiers,
        key_char,
        ..
    }: &Keystroke,
) -> Option<String> {
    let types = match (modifiers.control, modifiers.alt) {
        (false, false) => true,
        (false, true) => cfg!(target_os = "macos"),
        (true, alt) => alt && cfg!(windows),
    };
    let is_text = |text: &String| !text.is_empty() && !text.contains(char::is_control);
    (key_char.clone()).filter(|text| types && !modifiers.platform && is_text(text))
}

/// With where the pointer is.
pub fn input(event: &PlatformInput, window: &Window) -> Option<(PersonInput, Point)> {
    let (input, position) = match event {
        PlatformInput::MouseMove(event) => (PersonInput::Nothing, event.position),
        PlatformInput::MouseDown(event) => {
            let input = PersonInput::Down {
                button: to_button(event.button)?,
                count: event.click_count as u32,
                modifiers: to_modifiers(event.modifiers),
            };
            (input, event.position)
        }
        PlatformInput::MouseUp(event) => {
            let button = to_button(event.button)?;
            (PersonInput::Up { button }, event.position)
        }
        PlatformInput::KeyDown(event) => {
            let input = PersonInput::Key {
                modifiers: to_modifiers(event.keystroke.modifiers),
                key: event.keystroke.key.clone(),
                text: typed(&event.keystroke),
            };
            (input, window.mouse_position())
        }
        PlatformInput::FileDrop(FileDropEvent::Entered { position, paths }) => {
            let paths = paths.paths().into();
            (PersonInput::FilesEnter { paths }, *position)
        }
        PlatformInput::FileDrop(FileDropEvent::Submit { position }) => {
            (PersonInput::FilesDrop, *position)
        }
        other => {
            let (position, by) = patch::as_wheel(other, window)?;
            let by = to_point(by);
            let delta = Point::new(-by.x, -by.y);
            (PersonInput::Wheel { delta }, position)
        }
    };
    Some((input, in_content(position, window)))
}

pub fn glance(window: &mut Window, cx: &mut App) -> Glance {
    // As GPUI does before a key.
    if patch::is_dirty(window) {
        patch::draw(window, cx);
        patch::request_frame(window);
    }
    Glance {
        status: status(window),
        frame: accessibility::last_frame(window, cx),
    }
}
