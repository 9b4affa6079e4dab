//! The app whose source the tests of `reload_app` edit. It keeps its count in its home folder.

#[path = "../../../apps/fixture/src/release.rs"]
#[expect(dead_code, unused_imports)]
mod release;

use gpui::prelude::*;
use gpui::{AnyView, App, Div, Stateful, Window, WindowOptions, div, rgb};
use std::{fs, path::PathBuf};

struct Tally {
    count: u32,
    title: String,
    details: Option<AnyView>,
}

struct Details;

fn file() -> PathBuf {
    let usual = || std::env::home_dir().expect("a home").join("count");
    std::env::var_os("COUNT_FILE").map_or_else(usual, PathBuf::from)
}

fn button(id: &'static str, label: &'static str) -> Stateful<Div> {
    div().id(id).p_2().bg(rgb(0x3366cc)).child(label)
}

impl Tally {
    fn new() -> Self {
        let stored = fs::read_to_string(file()).ok();
        Self {
            count: stored.map_or(0, |text| text.parse().expect("a count")),
            title: "Made at the start".into(),
            details: None,
        }
    }

    fn add(&mut self, cx: &mut Context<Self>) {
        self.count += 1;
        fs::write(file(), self.count.to_string()).expect("the home is writable");
        cx.notify();
    }
}

impl Render for Tally {
    fn render(&mut self, _: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        let add = cx.listener(|tally, _, _, cx| tally.add(cx));
        let show = cx.listener(|tally, _, _, cx| {
            tally.details = Some(cx.new(|_| Details).into());
            cx.notify();
        });
        let visit = |_: &_, _: &mut Window, cx: &mut App| cx.open_url("https://example.com/");
        (div().size_full().p_8().bg(rgb(0xffffff)))
            .child(self.title.clone())
            .child(format!("Count: {}", self.count))
            .child(button("add", "Add one").on_click(add))
            .child(button("show", "Show details").on_click(show))
            .child(button("visit", "Visit").on_click(visit))
            .children(self.details.clone())
    }
}

impl Render for Details {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        div().child("First details")
    }
}

fn main() {
    release::application().run(|cx: &mut App| {
        cx.open_window(WindowOptions::default(), |_, cx| cx.new(|_| Tally::new()))
            .expect("a window opens");
    });
}
