//! The title bar that Kit draws.

use crate::library::{Context, Window, component::TitleBar, prelude::*};
use crate::{journal::note, page};

pub struct Framed;

impl Framed {
    pub fn new(window: &mut Window, cx: &mut Context<Self>) -> Self {
        let noted = |_: &mut Self, window: &mut Window, _: &mut Context<Self>| {
            note("maximised", window.is_maximized())
        };
        cx.observe_window_bounds(window, noted).detach();
        Self
    }
}

impl Render for Framed {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        page().child(TitleBar::new().child("Framed"))
    }
}
