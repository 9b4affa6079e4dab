//! The app's state and behaviour. What it looks like is in `ui/`.

mod platform;

use gpui::{App, AppContext, Bounds, WindowBounds, WindowOptions, px, size};
use gpui_mcp_html::{Bundle, ComponentRegistry, Error, HookRegistry, HtmlUi, LiveHtml, NativeRoot};

#[cfg(feature = "mcp")]
const UI: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui");

/// All that `ui/app.bindings.ron` can name.
fn hooks() -> HookRegistry {
    let mut hooks = HookRegistry::new();

    let name = hooks.state("name", "");
    hooks.computed("greeting", move |_| match name.get().as_str().trim() {
        "" => "Hello!".to_owned(),
        name => format!("Hello, {name}!"),
    });

    let count = hooks.state("count", 0);
    hooks.on("increment", move |_event, _window, cx| {
        count.set(count.get().as_number().unwrap_or(0.) + 1., cx);
    });

    hooks
}

fn compile() -> Result<HtmlUi, Error> {
    #[cfg(feature = "mcp")]
    let bundle = Bundle::read(UI)?;
    // A shipped build has only these files, so list each image and font that you add.
    #[cfg(not(feature = "mcp"))]
    let bundle = Bundle::embedded(&[
        ("app.html", include_bytes!("../ui/app.html")),
        ("app.css", include_bytes!("../ui/app.css")),
        ("app.bindings.ron", include_bytes!("../ui/app.bindings.ron")),
    ]);
    HtmlUi::compile(bundle, hooks(), ComponentRegistry::new())
}

fn open(ui: HtmlUi, cx: &mut App) {
    #[cfg(feature = "mcp")]
    let bridge = gpui_mcp::install(cx, Default::default());

    let bounds = Bounds::centered(None, size(px(640.), px(480.)), cx);
    let options = WindowOptions {
        window_bounds: Some(WindowBounds::Windowed(bounds)),
        ..Default::default()
    };
    platform::open_window(options, cx, move |window, cx| {
        window.set_window_title(env!("CARGO_PKG_NAME"));
        let view = cx.new(|cx| LiveHtml::new(ui, window, cx));
        #[cfg(feature = "mcp")]
        view.update(cx, |view, cx| {
            view.watch(UI, cx);
            view.offer(&bridge, cx);
        });
        cx.new(|_| NativeRoot::new(view))
    });
    cx.activate(true);
}

fn main() -> Result<(), Error> {
    let ui = compile()?;
    platform::application().run(|cx| open(ui, cx));
    Ok(())
}
