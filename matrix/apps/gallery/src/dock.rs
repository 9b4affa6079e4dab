//! A dock with two panels in tabs. Each notes when it becomes the active one.

use crate::journal::note;
use gpui_kit::{
    App, Context, Entity, EventEmitter, FocusHandle, Focusable, Window,
    component::dock::{BasePanel, DockArea, DockLayout, DockSkin, Panel, PanelEvent, panel_handle},
    div,
    prelude::*,
};

struct Document(&'static str, FocusHandle);

impl BasePanel for Document {
    fn panel_name(&self) -> &'static str {
        self.0
    }

    fn set_active(&mut self, active: bool, _: &mut Window, _: &mut Context<Self>) {
        note(self.0, if active { "active" } else { "inactive" });
    }
}

impl Panel for Document {
    fn title(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        self.0
    }
}

impl EventEmitter<PanelEvent> for Document {}

impl Focusable for Document {
    fn focus_handle(&self, _: &App) -> FocusHandle {
        self.1.clone()
    }
}

impl Render for Document {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        div()
            .track_focus(&self.1)
            .size_full()
            .child(format!("Contents of {}", self.0))
    }
}

pub fn area(window: &mut Window, cx: &mut App) -> Entity<DockArea> {
    let (area, _) = DockSkin::dock_area("dock", None, window, cx);
    let mut layout = DockLayout::tabs();
    for name in ["Alpha", "Beta"] {
        let document = cx.new(|cx| Document(name, cx.focus_handle()));
        layout = layout.panel_view(panel_handle(document), cx);
    }
    area.update(cx, |area, cx| area.set_center(layout, window, cx));
    area
}
