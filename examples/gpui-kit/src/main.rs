//! An invoice book. It keeps its invoices in the file that `INVOICES_FILE` names, if any.

// The macro that registers actions tests for a system that this compiler does not know.
#![allow(unexpected_cfgs)]

mod book;
mod files;
mod form;
mod invoices;

use gpui_kit::{AppContext, Bounds, WindowBounds, WindowOptions, px, size};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let book = book::Book::open(std::env::var_os("INVOICES_FILE").map(Into::into))?;
    gpui_kit::application()
        .with_assets(gpui_kit::assets::Assets)
        .run(|cx| {
            gpui_kit::init(cx);
            #[cfg(feature = "mcp")]
            gpui_mcp::install(cx, Default::default());

            let bounds = Bounds::centered(None, size(px(880.), px(560.)), cx);
            let options = WindowOptions {
                window_bounds: Some(WindowBounds::Windowed(bounds)),
                ..Default::default()
            };
            gpui_kit::open_window(options, cx, |window, cx| {
                window.set_window_title("Invoices");
                cx.new(|cx| invoices::Invoices::new(book, window, cx))
            })
            .expect("the window opens");
        });
    Ok(())
}
