//! Things that open above the window.

use crate::library::{
    Context, Window,
    component::{
        WindowExt,
        button::Button,
        menu::{ContextMenuExt, DropdownMenu, PopupMenuItem},
        notification::Notification,
        popover::Popover,
    },
    div,
    prelude::*,
    px,
};
use crate::{journal::note, page, row};

pub struct Overlays;

fn item(label: &'static str) -> PopupMenuItem {
    PopupMenuItem::new(label).on_click(move |_, _, _| note("menu", label))
}

fn button(id: &'static str, label: &'static str) -> Button {
    Button::new(id)
        .label(label)
        .on_click(move |_, _, _| note("click", id))
}

fn ok() -> bool {
    note("click", "ok");
    true
}

impl Render for Overlays {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let menu = Button::new("file")
            .label("File")
            .dropdown_menu(|menu, window, cx| {
                menu.item(item("New"))
                    .item(item("Locked item").disabled(true))
                    .item(item("Autosave").checked(true))
                    .submenu("Export", window, cx, |menu, _, _| menu.item(item("As PDF")))
            });
        let dialog = Button::new("open-dialog")
            .label("Open dialog")
            .on_click(|_, window, cx| {
                window.open_dialog(cx, |dialog, _, _| {
                    dialog
                        .title("Settings")
                        .child(button("dialog-save", "Save"))
                });
            });
        let alert = Button::new("open-alert")
            .label("Open alert")
            .on_click(|_, window, cx| {
                #[cfg(not(feature = "component"))]
                window.open_alert_dialog(cx, |alert, _, _| {
                    alert.confirm().title("Delete it?").on_ok(|_, _, _| ok())
                });
                #[cfg(feature = "component")]
                window.open_dialog(cx, |alert, _, _| {
                    alert.confirm().title("Delete it?").on_ok(|_, _, _| ok())
                });
            });
        let sheet = Button::new("open-sheet")
            .label("Open sheet")
            .on_click(|_, window, cx| {
                window.open_sheet(cx, |sheet, _, _| {
                    sheet.title("Details").child(button("in-sheet", "In sheet"))
                });
            });
        let notify = Button::new("notify")
            .label("Notify")
            .on_click(|_, window, cx| {
                let notification = Notification::success("Upload finished").autohide(false);
                window.push_notification(
                    notification.on_click(|_, _, _| note("click", "notification")),
                    cx,
                );
            });
        let toast = Button::new("toast")
            .label("Toast")
            .on_click(|_, window, cx| {
                window.push_notification(Notification::info("Goes by itself"), cx)
            });
        let popover = Popover::new("popover")
            .trigger(Button::new("open-popover").label("Open popover"))
            .child(button("in-popover", "In popover"));
        page()
            .child(row().child(menu).child(dialog).child(alert).child(sheet))
            .child(
                row()
                    .child(notify)
                    .child(toast)
                    .child(popover)
                    .child(button("page-save", "Save").tooltip("Writes the file")),
            )
            .child(
                div()
                    .id("canvas")
                    .size(px(160.))
                    .child("Canvas")
                    .context_menu(|menu, _, _| menu.item(item("Paste"))),
            )
    }
}
