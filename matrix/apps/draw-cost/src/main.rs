//! Measures what a draw costs, for `cargo xtask bench`: `draw-cost ELEMENTS`.
//!
//! It is built with patched GPUI and the feature `mcp`, and with neither. For each line of
//! input, it redraws the whole window that many times and prints `draws_ms=TOTAL`.

use gpui::{App, AsyncApp, Context, Window, WindowOptions, div, prelude::*, px, rgb};
use std::time::Instant;

/// Buttons with a text each, all of them laid out.
struct Buttons(usize);

impl Render for Buttons {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let button = |index| {
            div()
                .id(("cell", index))
                .w(px(100.))
                .h(px(26.))
                .bg(rgb(0xdddddd))
                .on_click(|_, _, _| ())
                .child(format!("Cell {index}"))
        };
        let row = |first: usize| {
            div()
                .flex()
                .flex_none()
                .gap_2()
                .children((first..first + 5).map(button))
        };
        div()
            .id("cells")
            .size_full()
            .flex()
            .flex_col()
            .gap_2()
            .overflow_y_scroll()
            .bg(rgb(0xffffff))
            .font_family("DejaVu Sans")
            .children((0..self.0).step_by(5).map(row))
    }
}

/// A function of its own, so that a profiler can count the instructions in it alone.
#[inline(never)]
fn measured_draws(count: usize, window: &mut Window, cx: &mut App) {
    for _ in 0..count {
        window.refresh();
        window.draw(cx).clear(cx);
    }
}

async fn next_count(cx: &AsyncApp) -> Option<usize> {
    let read = async { std::io::stdin().lines().next()?.ok()?.trim().parse().ok() };
    cx.background_executor().spawn(read).await
}

fn main() {
    let elements = std::env::args()
        .nth(1)
        .and_then(|count| count.parse().ok())
        .expect("a number of elements");
    gpui_platform::application().run(move |cx: &mut App| {
        #[cfg(feature = "mcp")]
        gpui_mcp::install(cx, Default::default());
        let window = cx.open_window(WindowOptions::default(), |_, cx| {
            cx.new(|_| Buttons(elements))
        });
        let window = gpui::AnyWindowHandle::from(window.expect("a window"));
        println!("ready=draw-cost");
        cx.spawn(async move |cx| {
            while let Some(count) = next_count(cx).await {
                let draw = |_, window: &mut Window, cx: &mut App| {
                    let start = Instant::now();
                    measured_draws(count, window, cx);
                    println!("draws_ms={}", start.elapsed().as_secs_f64() * 1000.0);
                };
                window.update(cx, draw).expect("the window is open");
            }
            cx.update(|cx| cx.quit());
        })
        .detach();
    });
}
