//! The File menu, which imports and exports invoices through the system's dialogs.

use crate::invoices::Invoices;
use gpui_kit::{
    App, Context, KeyBinding, Menu, MenuItem, PathPromptOptions, TaskExt, Window, actions,
    component::{WindowExt, button::Button, menu::DropdownMenu, notification::Notification},
    prelude::*,
};
use std::io;

actions!(invoices, [Import, Export]);

pub fn set_up(window: &Window, cx: &mut Context<Invoices>) {
    let [import, export] = match cfg!(target_os = "macos") {
        true => ["cmd-o", "cmd-e"],
        false => ["ctrl-o", "ctrl-e"],
    };
    cx.bind_keys([
        KeyBinding::new(import, Import, None),
        KeyBinding::new(export, Export, None),
    ]);
    let items = [
        MenuItem::action("Import…", Import),
        MenuItem::action("Export…", Export),
    ];
    cx.set_menus([Menu::new("File").items(items)]);

    let (view, window) = (cx.weak_entity(), window.window_handle());
    let tell = move |verb: &str, outcome: io::Result<usize>, cx: &mut App| {
        let note = match outcome {
            Ok(count) => Notification::success(format!("{verb} {count} invoices")),
            Err(error) => Notification::error(format!("That did not work: {error}")),
        };
        window.update(cx, |_, window, cx| window.push_notification(note, cx))
    };
    let invoices = view.clone();
    App::on_action(cx, move |_: &Import, cx| {
        let answer = cx.prompt_for_paths(PathPromptOptions {
            files: true,
            directories: false,
            multiple: false,
            prompt: Some("Import".into()),
        });
        let invoices = invoices.clone();
        cx.spawn(async move |cx| {
            for file in answer.await??.into_iter().flatten() {
                let outcome = invoices.update(cx, |invoices, cx| {
                    cx.notify();
                    invoices.book.import(&file)
                })?;
                cx.update(|cx| tell("Imported", outcome, cx))?;
            }
            gpui_kit::Result::<()>::Ok(())
        })
        .detach_and_log_err(cx);
    });
    App::on_action(cx, move |_: &Export, cx| {
        let home = std::env::home_dir().unwrap_or_default();
        let (answer, invoices) = (
            cx.prompt_for_new_path(&home, Some("invoices.json")),
            view.clone(),
        );
        cx.spawn(async move |cx| {
            if let Some(file) = answer.await?? {
                let outcome = invoices.update(cx, |invoices, _| invoices.book.export(&file))?;
                cx.update(|cx| tell("Exported", outcome, cx))?;
            }
            gpui_kit::Result::<()>::Ok(())
        })
        .detach_and_log_err(cx);
    });
}

/// The same items in the window, since only macOS shows a menu bar.
pub fn button() -> impl IntoElement {
    Button::new("file")
        .outline()
        .label("File")
        .dropdown_menu(|menu, _, _| {
            menu.menu("Import…", Box::new(Import))
                .menu("Export…", Box::new(Export))
        })
}
