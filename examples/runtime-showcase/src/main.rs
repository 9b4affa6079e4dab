//! A task list whose interface is in `ui/`. Run it in the folder that holds `ui/`, and save a
//! file there to see the window follow.

mod chart;
mod platform;
mod tasks;

use gpui::{App, AppContext, Bounds, WindowBounds, WindowOptions, px, size};
use gpui_mcp_html::{Bundle, ComponentRegistry, Error, HookRegistry, HtmlUi, LiveHtml, NativeRoot};

use crate::tasks::Tasks;

#[cfg(feature = "mcp")]
const UI: &str = "ui";

fn compile(hooks: HookRegistry) -> Result<HtmlUi, Error> {
    #[cfg(feature = "mcp")]
    let bundle = Bundle::read(UI)?;
    #[cfg(not(feature = "mcp"))]
    let bundle = Bundle::embedded(&[
        ("app.html", include_bytes!("../ui/app.html")),
        ("app.css", include_bytes!("../ui/app.css")),
        ("app.bindings.ron", include_bytes!("../ui/app.bindings.ron")),
        ("logo.svg", include_bytes!("../ui/logo.svg")),
    ]);
    let mut components = ComponentRegistry::new();
    components.register("bar-chart", |element, _window, _cx| {
        chart::bars(element.attribute("values").unwrap_or_default())
    });
    HtmlUi::compile(bundle, hooks, components)
}

fn window_options(cx: &App) -> WindowOptions {
    let bounds = Bounds::centered(None, size(px(960.), px(640.)), cx);
    WindowOptions {
        window_bounds: Some(WindowBounds::Windowed(bounds)),
        ..Default::default()
    }
}

fn main() -> Result<(), Error> {
    let mut hooks = HookRegistry::new();
    let tasks = Tasks::new(&mut hooks);
    tasks.register(&mut hooks);
    let ui = compile(hooks)?;
    platform::application().run(move |cx| {
        #[cfg(feature = "mcp")]
        let bridge = gpui_mcp::install(cx, Default::default());
        #[cfg(feature = "mcp")]
        tasks.offer(&bridge).expect("the command's name is valid");

        platform::open_window(window_options(cx), cx, move |window, cx| {
            window.set_window_title("Daybook");
            let view = cx.new(|cx| LiveHtml::new(ui, window, cx));
            #[cfg(feature = "mcp")]
            view.update(cx, |view, cx| {
                view.watch(UI, cx);
                view.offer(&bridge, cx);
            });
            cx.new(|_| NativeRoot::new(view))
        });
        cx.activate(true);
    });
    Ok(())
}
