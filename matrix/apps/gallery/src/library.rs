//! What is spelt differently in GPUI Kit and in `gpui-component` 0.5, its forerunner.

#[cfg(not(feature = "component"))]
mod family {
    pub use gpui_kit::{component::h_resizable, component::resizable_panel, *};

    use component::{
        select::{Select, SelectDelegate},
        sidebar::{Sidebar, SidebarMenu},
    };

    pub fn start(run: impl FnOnce(&mut App) + 'static) {
        application().with_assets(assets::Assets).run(|cx| {
            init(cx);
            run(cx);
        });
    }

    /// Kit's root draws them.
    pub fn layers(_: &mut Window, _: &mut App) -> Vec<AnyElement> {
        Vec::new()
    }

    pub fn select<D: SelectDelegate>(
        select: Select<D>,
        id: &'static str,
        label: &'static str,
    ) -> impl IntoElement {
        select.id(id).accessibility_label(label)
    }

    pub fn sidebar() -> Sidebar<SidebarMenu> {
        Sidebar::new("sidebar")
    }
}

#[cfg(feature = "component")]
mod family {
    pub use component::resizable::{h_resizable, resizable_panel};
    pub use gpui::*;
    pub use gpui_component as component;

    use component::{
        Root,
        sidebar::{Sidebar, SidebarMenu},
    };

    pub fn start(run: impl FnOnce(&mut App) + 'static) {
        let application = Application::new().with_assets(gpui_component_assets::Assets);
        application.run(|cx| {
            component::init(cx);
            run(cx);
        });
    }

    pub fn open_window<V: Render>(
        options: WindowOptions,
        cx: &mut App,
        build: impl FnOnce(&mut Window, &mut App) -> Entity<V>,
    ) -> Result<WindowHandle<Root>> {
        cx.open_window(options, |window, cx| {
            let view = build(window, cx);
            cx.new(|cx| Root::new(view, window, cx))
        })
    }

    pub fn layers(window: &mut Window, cx: &mut App) -> Vec<AnyElement> {
        let layers = [
            Root::render_sheet_layer(window, cx).map(IntoElement::into_any_element),
            Root::render_dialog_layer(window, cx).map(IntoElement::into_any_element),
            Root::render_notification_layer(window, cx).map(IntoElement::into_any_element),
        ];
        layers.into_iter().flatten().collect()
    }

    /// Its inputs and selects take neither an id nor a name.
    pub fn labelled(
        control: impl IntoElement,
        id: &'static str,
        label: &'static str,
    ) -> Stateful<Div> {
        div().id(id).w(px(200.)).child(label).child(control)
    }

    pub use labelled as select;

    pub fn sidebar() -> Sidebar<SidebarMenu> {
        Sidebar::left()
    }
}

pub use family::*;
