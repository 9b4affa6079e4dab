//! The components of GPUI Kit or of `gpui-component` 0.5, for the suite to operate: `gallery [PAGE]`.
//!
//! Like the fixture, it tells what happens to it as `key=value` lines.

mod choices;
mod collections;
mod dock;
mod inputs;
#[path = "../../fixture/src/journal.rs"]
mod journal;
mod library;
mod navigation;
mod overlays;
mod title_bar;

use crate::library::{
    AnyView, App, Bounds, Context, Div, Window, WindowBounds, WindowOptions,
    component::{TitleBar, h_flex, v_flex},
    div, point,
    prelude::*,
    px, size,
};
use gpui_mcp::{AppId, BridgeConfig};

struct Gallery(AnyView);

impl Render for Gallery {
    fn render(&mut self, window: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        div()
            .size_full()
            .p_4()
            .font_family("DejaVu Sans")
            .child(self.0.clone())
            .children(library::layers(window, cx))
    }
}

fn page() -> Div {
    v_flex().size_full().gap_3()
}

fn row() -> Div {
    h_flex().gap_3()
}

fn open(name: &str, window: &mut Window, cx: &mut App) -> AnyView {
    match name {
        "inputs" => cx.new(|cx| inputs::Inputs::new(window, cx)).into(),
        "choices" => cx.new(|cx| choices::Choices::new(window, cx)).into(),
        "navigation" => cx.new(|_| navigation::Navigation::default()).into(),
        "collections" => cx
            .new(|cx| collections::Collections::new(window, cx))
            .into(),
        "overlays" => cx.new(|_| overlays::Overlays).into(),
        "title-bar" => cx.new(|cx| title_bar::Framed::new(window, cx)).into(),
        "dock" => dock::area(window, cx).into(),
        _ => panic!("there is no page {name:?}"),
    }
}

fn main() {
    gpui_mcp::Logger::new(journal::OwnLogger)
        .init(log::LevelFilter::Warn)
        .expect("the first logger");
    let name = std::env::args().nth(1).unwrap_or("inputs".into());
    library::start(move |cx| {
        gpui_mcp::install(
            cx,
            BridgeConfig::new(AppId::new("gallery").expect("a valid id"), "Gallery"),
        );
        let bounds = Bounds::new(point(px(0.), px(0.)), size(px(720.), px(600.)));
        let options = WindowOptions {
            window_bounds: Some(WindowBounds::Windowed(bounds)),
            titlebar: Some(match &*name {
                "title-bar" => TitleBar::title_bar_options(),
                _ => Default::default(),
            }),
            ..Default::default()
        };
        library::open_window(options, cx, |window, cx| {
            window.set_window_title("Gallery");
            let page = open(&name, window, cx);
            cx.new(|_| Gallery(page))
        })
        .expect("a window");
        journal::note("ready", env!("CARGO_PKG_NAME"));
    });
}
