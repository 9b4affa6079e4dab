//! Hands the document to GPUI's accessibility tree, and takes a screen reader's actions.

use crate::{
    drawing::{self, ReaderAction, ReaderNode},
    runtime::Runtime,
    units,
};
use gpui::{App, Window};
use gpui_mcp_html_page::{Accessible, Checked};
use std::rc::Rc;

/// For each frame, while it is prepainted. With no screen reader it tests one flag.
pub fn publish(runtime: &Rc<Runtime>, window: &mut Window) {
    if !drawing::has_screen_reader(window) {
        return;
    }
    let all = runtime.page.borrow_mut().accessible();
    let has_focus = runtime.focus.is_focused(window);
    let nodes = all.iter().map(|it| node(runtime, it, has_focus));
    let (view, page) = (runtime.view, runtime.clone());
    let listener = move |key: u64, action: ReaderAction, window: &mut Window, cx: &mut App| {
        act(&page, key, action, window, cx);
    };
    drawing::give_to_screen_reader(window, view, nodes, Rc::new(listener));
}

fn node<'a>(runtime: &Runtime, of: &'a Accessible, page_has_focus: bool) -> ReaderNode<'a> {
    let aria = &of.aria;
    let number = aria.number.as_ref();
    ReaderNode {
        key: of.key,
        depth: of.depth,
        role: of.role.name(),
        bounds: units::bounds(of.rect, runtime.origin.get()),
        label: aria.label.as_deref(),
        description: aria.description.as_deref(),
        value: aria.value.as_deref(),
        placeholder: aria.placeholder.as_deref(),
        number: number.map(|it| it.value),
        min: number.and_then(|it| it.min),
        max: number.and_then(|it| it.max),
        step: number.and_then(|it| it.step),
        checked: aria.checked.map(|it| it == Checked::Yes),
        mixed: aria.checked == Some(Checked::Mixed),
        selected: aria.selected,
        expanded: aria.expanded,
        level: aria.level,
        disabled: aria.disabled,
        read_only: aria.read_only,
        required: of.required,
        invalid: of.invalid,
        modal: of.modal,
        clickable: of.clickable,
        focusable: of.focusable,
        settable: aria.settable,
        focused: of.focused && page_has_focus,
    }
}

fn act(runtime: &Runtime, key: u64, action: ReaderAction, window: &mut Window, cx: &mut App) {
    runtime.read_states(cx);
    drawing::focus(window, &runtime.focus, cx);
    let mut page = runtime.page.borrow_mut();
    let outcome = match action {
        ReaderAction::Click => page.activate(key),
        ReaderAction::Focus => page.focus(key),
        ReaderAction::SetText(text) => page.set_value(key, text.into()),
        ReaderAction::SetNumber(number) => page.set_value(key, number.into()),
    };
    drop(page);
    if let Some(outcome) = outcome {
        runtime.finish(outcome, window, cx);
    }
}
