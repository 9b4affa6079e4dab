//! A dashboard at which the person can point, to ask their agent about a part of it.
//! Without the `mcp` feature it is just the dashboard.

#[cfg(feature = "mcp")]
mod chat;

use gpui::{
    App, Bounds, Context, FontWeight, Window, WindowBounds, WindowOptions, div, prelude::*, px,
    rgb, size,
};

const FIGURES: [(&str, &str, &str); 4] = [
    ("revenue", "Revenue", "$48,200"),
    ("orders", "Orders", "1,284"),
    ("refunds", "Refunds", "37"),
    ("visitors", "Visitors", "19,650"),
];

struct Dashboard;

impl Render for Dashboard {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let tile = |(id, name, figure): (&'static str, &'static str, &'static str)| {
            div()
                .id(id)
                .w(px(180.))
                .flex()
                .flex_col()
                .p_4()
                .rounded_lg()
                .bg(rgb(0xffffff))
                .child(div().text_color(rgb(0x475569)).child(name))
                .child(div().text_2xl().font_weight(FontWeight::BOLD).child(figure))
        };
        div()
            .size_full()
            .flex()
            .flex_wrap()
            .content_start()
            .gap_6()
            .p_6()
            .bg(rgb(0xe2e8f0))
            .text_color(rgb(0x0f172a))
            .children(FIGURES.map(tile))
    }
}

fn main() {
    gpui_platform::application().run(|cx: &mut App| {
        let mut options = WindowOptions::default();
        options
            .window_bounds
            .replace(WindowBounds::Windowed(Bounds::centered(
                None,
                size(px(760.), px(400.)),
                cx,
            )));
        cx.open_window(options, |window, cx| {
            window.set_window_title("Dashboard");
            let view = cx.new(|_| Dashboard);
            #[cfg(feature = "mcp")]
            let view = cx.new(|cx| chat::Chat::new(view.into(), window, cx));
            view
        })
        .expect("the window opens");
    });
}
