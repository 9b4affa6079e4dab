//! A dock with two panels in tabs. Each notes when it becomes the active one.

use crate::journal::note;
use crate::library::{
    App, Context, Entity, EventEmitter, FocusHandle, Focusable, Window,
    component::dock::{self, DockArea, Panel, PanelEvent},
    div,
    prelude::*,
};

struct Document(&'static str, FocusHandle);

/// Kit has these in a trait of their own.
macro_rules! named_and_noted {
    () => {
        fn panel_name(&self) -> &'static str {
            self.0
        }

        fn set_active(&mut self, active: bool, _: &mut Window, _: &mut Context<Self>) {
            note(self.0, if active { "active" } else { "inactive" });
        }
    };
}

#[cfg(not(feature = "component"))]
impl dock::BasePanel for Document {
    named_and_noted!();
}

impl Panel for Document {
    #[cfg(feature = "component")]
    named_and_noted!();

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
    let documents = ["Alpha", "Beta"].map(|name| cx.new(|cx| Document(name, cx.focus_handle())));
    #[cfg(not(feature = "component"))]
    let (area, layout) = {
        let add = |layout: dock::DockLayout, document| {
            layout.panel_view(dock::panel_handle(document), cx)
        };
        let layout = documents.into_iter().fold(dock::DockLayout::tabs(), add);
        (
            dock::DockSkin::dock_area("dock", None, window, cx).0,
            layout,
        )
    };
    #[cfg(feature = "component")]
    let (area, layout) = {
        let area = cx.new(|cx| DockArea::new("dock", None, window, cx));
        let panels = documents.map(|document| std::sync::Arc::new(document) as _);
        let tabs = dock::DockItem::tabs(panels.into(), &area.downgrade(), window, cx);
        // Only tabs inside a split can be dragged.
        let layout = dock::DockItem::v_split(vec![tabs], &area.downgrade(), window, cx);
        (area, layout)
    };
    area.update(cx, |area, cx| area.set_center(layout, window, cx));
    area
}
