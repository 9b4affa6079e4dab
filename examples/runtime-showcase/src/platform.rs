//! How an app starts, which differs between GPUI's releases.

use gpui::{App, Entity, Render, Window, WindowOptions};

pub fn application() -> gpui::Application {
    gpui::Application::new()
}

pub fn open_window<V: Render>(
    options: WindowOptions,
    cx: &mut App,
    build: impl FnOnce(&mut Window, &mut App) -> Entity<V> + 'static,
) {
    cx.open_window(options, build).expect("the window opens");
}
