//! The app in which the HTML suite, the parity run and the benchmark show their documents.
//! It is driven through its app commands.

mod commands;
#[path = "../../fixture/src/opening.rs"]
mod opening;
mod stage;

use gpui::{App, AppContext, Application, Bounds, WindowBounds, WindowOptions, point, px, size};
use gpui_mcp::{AppId, BridgeConfig};
use opening::Opening;

#[cfg(feature = "own-platform")]
fn application() -> Application {
    Application::new()
}

#[cfg(not(feature = "own-platform"))]
fn application() -> Application {
    gpui_platform::application()
}

struct Stderr;

impl log::Log for Stderr {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        eprintln!("{}", record.args());
    }

    fn flush(&self) {}
}

fn main() {
    let logger = gpui_mcp::Logger::new(Stderr);
    logger
        .init(log::LevelFilter::Warn)
        .expect("the first logger");
    application().run(|cx: &mut App| {
        // As Chromium is in the parity run.
        #[cfg(not(feature = "own-platform"))]
        cx.set_text_rendering_mode(gpui::TextRenderingMode::Grayscale);
        let id = AppId::new("html-fixture").expect("a valid id");
        let bridge = gpui_mcp::install(cx, BridgeConfig::new(id, "HTML fixture"));
        let mut options = WindowOptions::default();
        let bounds = Bounds::new(point(px(0.), px(0.)), size(px(800.), px(600.)));
        (options.window_bounds).replace(WindowBounds::Windowed(bounds));
        let stage = cx.new(|_| stage::Stage::default());
        commands::offer(&stage, &bridge).expect("valid names");
        cx.open_window(options, |_, cx| {
            cx.new(|_| gpui_mcp_html::NativeRoot::new(stage))
        })
        .once_open(cx, || println!("ready=1"));
    });
}
