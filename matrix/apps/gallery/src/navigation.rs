//! Things that lead somewhere.

#[cfg(not(feature = "component"))]
use crate::library::component::{
    pagination::Pagination,
    stepper::{Stepper, StepperItem},
};
use crate::library::{
    Context, Window,
    component::{
        accordion::Accordion,
        breadcrumb::{Breadcrumb, BreadcrumbItem},
        link::Link,
        sidebar::{SidebarMenu, SidebarMenuItem},
        tab::{Tab, TabBar},
    },
    div, h_resizable,
    prelude::*,
    px, resizable_panel, sidebar,
};
use crate::{journal::note, page};

#[derive(Default)]
pub struct Navigation {
    /// The tab, the page, the step and the sidebar's item.
    places: [usize; 4],
    open: Vec<usize>,
}

impl Navigation {
    fn go(&mut self, which: usize, to: usize, cx: &mut Context<Self>) {
        self.places[which] = to;
        note(["tab", "page", "step", "sidebar"][which], to);
        cx.notify();
    }
}

impl Render for Navigation {
    fn render(&mut self, _: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        let go = |which| cx.listener(move |this, to: &usize, _, cx| this.go(which, *to, cx));
        let places = ["Inbox", "Archive"]
            .into_iter()
            .enumerate()
            .map(|(index, label)| {
                SidebarMenuItem::new(label)
                    .active(self.places[3] == index)
                    .on_click(cx.listener(move |this, _, _, cx| this.go(3, index, cx)))
            });
        let panes = h_resizable("panes")
            .on_resize(|state, _, cx| note("pane", f32::from(state.read(cx).sizes()[0]).round()))
            .child(
                resizable_panel()
                    .size(px(300.))
                    .child(sidebar().child(SidebarMenu::new().children(places))),
            )
            .child(resizable_panel().child("Right pane"));
        page()
            .child(
                TabBar::new("tabs")
                    .selected_index(self.places[0])
                    .on_click(go(0))
                    .child(Tab::new().label("General"))
                    .child(Tab::new().label("Advanced"))
                    .child(Tab::new().label("Locked tab").disabled(true)),
            )
            .child(
                Breadcrumb::new()
                    .child(BreadcrumbItem::new("Home").on_click(|_, _, _| note("click", "home")))
                    .child(BreadcrumbItem::new("Here")),
            )
            .child(
                Link::new("help")
                    .on_click(|_, _, _| note("click", "help"))
                    .child("Get help"),
            )
            .map(|page| {
                #[cfg(not(feature = "component"))]
                let page = page
                    .child(
                        Pagination::new("pages")
                            .current_page(self.places[1].max(1))
                            .total_pages(5)
                            .on_click(go(1)),
                    )
                    .child(
                        Stepper::new("steps")
                            .selected_index(self.places[2])
                            .items(["Cart", "Payment"].map(|label| StepperItem::new().child(label)))
                            .on_click(go(2)),
                    );
                page
            })
            .child(
                div().child(
                    Accordion::new("questions")
                        .item(|item| {
                            item.title("Shipping")
                                .open(self.open.contains(&0))
                                .child("Ships in two days")
                        })
                        .on_toggle_click(cx.listener(|this, open: &[usize], _, cx| {
                            this.open = open.to_vec();
                            note("accordion", format!("{open:?}"));
                            cx.notify();
                        })),
                ),
            )
            .child(div().h(px(180.)).child(panes))
    }
}
