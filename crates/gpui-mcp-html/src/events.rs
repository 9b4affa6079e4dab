//! GPUI's pointer and key events as a page's input.

use crate::runtime::Runtime;
use gpui::{
    App, CursorStyle, DispatchPhase, Hitbox, KeyDownEvent, KeyUpEvent, MouseButton, MouseDownEvent,
    MouseEvent, MouseExitEvent, MouseMoveEvent, MouseUpEvent, Window, px,
};
use gpui_mcp_html_markup::{geometry::Point, style::Cursor};
use gpui_mcp_html_page::{Input, Modifiers};
use std::rc::Rc;

/// How far one line of a wheel scrolls.
const LINE: f32 = 40.;

/// The page's hitbox, then those that keep the pointer from its components.
#[derive(Clone)]
pub struct Hitboxes(pub Rc<[Hitbox]>);

impl Hitboxes {
    fn are_hovered(&self, window: &Window) -> bool {
        self.0.iter().any(|hitbox| hitbox.is_hovered(window))
    }
}

fn modifiers(held: gpui::Modifiers) -> Modifiers {
    Modifiers {
        control: held.control,
        alt: held.alt,
        shift: held.shift,
        platform: held.platform,
    }
}

/// Listens for the frame that is being painted. Components hear of an event first.
pub fn listen(runtime: &Rc<Runtime>, hitboxes: &Hitboxes, window: &mut Window) {
    let on = Listener { runtime, hitboxes };
    on.mouse(window, moved);
    on.mouse(window, pressed);
    on.mouse(window, released);
    on.mouse(window, exited);
    on.mouse(window, wheeled);

    let page = runtime.clone();
    window.on_key_event(move |event: &KeyDownEvent, phase, window, cx| {
        if phase == DispatchPhase::Bubble && key_down(&page, event, window, cx) {
            cx.stop_propagation();
        }
    });
    let page = runtime.clone();
    window.on_key_event(move |event: &KeyUpEvent, phase, window, cx| {
        if phase == DispatchPhase::Bubble && page.focus.is_focused(window) {
            let key = event.keystroke.key.clone();
            page.input(Input::KeyUp { key }, window, cx);
        }
    });
}

struct Listener<'a> {
    runtime: &'a Rc<Runtime>,
    hitboxes: &'a Hitboxes,
}

impl Listener<'_> {
    fn mouse<E: MouseEvent>(
        &self,
        window: &mut Window,
        listener: fn(&Runtime, &Hitboxes, &E, &mut Window, &mut App),
    ) {
        let (runtime, hitboxes) = (self.runtime.clone(), self.hitboxes.clone());
        window.on_mouse_event(move |event: &E, phase, window, cx| {
            if phase == DispatchPhase::Bubble {
                listener(&runtime, &hitboxes, event, window, cx);
            }
        });
    }
}

fn moved(page: &Runtime, on: &Hitboxes, event: &MouseMoveEvent, window: &mut Window, cx: &mut App) {
    let pressed = page.drawn.borrow().pressed;
    if pressed || on.are_hovered(window) {
        page.drawn.borrow_mut().hovered = true;
        let at = page.local(event.position);
        page.input(Input::PointerMove { at }, window, cx);
    } else {
        leave(page, window, cx);
    }
}

fn exited(page: &Runtime, _: &Hitboxes, _: &MouseExitEvent, window: &mut Window, cx: &mut App) {
    if !page.drawn.borrow().pressed {
        leave(page, window, cx);
    }
}

fn leave(page: &Runtime, window: &mut Window, cx: &mut App) {
    let hovered = std::mem::take(&mut page.drawn.borrow_mut().hovered);
    if hovered {
        page.input(Input::PointerLeave, window, cx);
    }
}

fn pressed(
    page: &Runtime,
    on: &Hitboxes,
    event: &MouseDownEvent,
    window: &mut Window,
    cx: &mut App,
) {
    if event.button != MouseButton::Left || !on.are_hovered(window) {
        return;
    }
    // A component that took the focus has prevented the default.
    if !window.default_prevented() {
        crate::drawing::focus(window, &page.focus, cx);
        window.prevent_default();
    }
    page.drawn.borrow_mut().pressed = true;
    let input = Input::PointerDown {
        at: page.local(event.position),
        count: event.click_count as u32,
        modifiers: modifiers(event.modifiers),
    };
    page.input(input, window, cx);
}

fn released(
    page: &Runtime,
    on: &Hitboxes,
    event: &MouseUpEvent,
    window: &mut Window,
    cx: &mut App,
) {
    if event.button == MouseButton::Left && on.are_hovered(window) {
        crate::files::drop_at(page, event.position, window, cx);
    }
    if event.button == MouseButton::Left && std::mem::take(&mut page.drawn.borrow_mut().pressed) {
        let at = page.local(event.position);
        page.input(Input::PointerUp { at }, window, cx);
    }
}

// The event has a new name in later releases, which keep the old one as an alias.
#[allow(deprecated)]
fn wheeled(
    page: &Runtime,
    on: &Hitboxes,
    event: &gpui::ScrollWheelEvent,
    window: &mut Window,
    cx: &mut App,
) {
    if !(on.0.iter()).any(|hitbox| hitbox.should_handle_scroll(window)) {
        return;
    }
    let by = event.delta.pixel_delta(px(LINE));
    let input = Input::Wheel {
        at: page.local(event.position),
        delta: Point {
            x: -f32::from(by.x),
            y: -f32::from(by.y),
        },
    };
    if page.input(input, window, cx) {
        cx.stop_propagation();
    }
}

fn key_down(page: &Runtime, event: &KeyDownEvent, window: &mut Window, cx: &mut App) -> bool {
    let (key, held) = (event.keystroke.key.clone(), event.keystroke.modifiers);
    if page.focus.is_focused(window) {
        let modifiers = modifiers(held);
        return page.input(Input::KeyDown { key, modifiers }, window, cx);
    }
    // The focus is in a component.
    let tabs = key == "tab" && !(held.control || held.alt || held.platform);
    if tabs {
        page.move_focus(!held.shift, window, cx);
    }
    tabs
}

pub fn cursor_style(cursor: Cursor) -> CursorStyle {
    match cursor {
        Cursor::Grab | Cursor::Move => CursorStyle::OpenHand,
        Cursor::Pointer => CursorStyle::PointingHand,
        Cursor::Text => CursorStyle::IBeam,
        Cursor::VerticalText => CursorStyle::IBeamCursorForVerticalLayout,
        Cursor::Crosshair => CursorStyle::Crosshair,
        Cursor::Grabbing => CursorStyle::ClosedHand,
        Cursor::NotAllowed => CursorStyle::OperationNotAllowed,
        Cursor::ContextMenu => CursorStyle::ContextualMenu,
        Cursor::Alias => CursorStyle::DragLink,
        Cursor::Copy => CursorStyle::DragCopy,
        Cursor::ColResize => CursorStyle::ResizeColumn,
        Cursor::RowResize => CursorStyle::ResizeRow,
        Cursor::EwResize => CursorStyle::ResizeLeftRight,
        Cursor::NsResize => CursorStyle::ResizeUpDown,
        Cursor::NeswResize => CursorStyle::ResizeUpRightDownLeft,
        Cursor::NwseResize => CursorStyle::ResizeUpLeftDownRight,
        _ => CursorStyle::Arrow,
    }
}
