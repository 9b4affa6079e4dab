//! The window: the form, beside the list and its menu.

use crate::{
    book::{Book, Invoice, money},
    files,
    form::InvoiceForm,
};
use gpui_kit::{
    Context, Entity, FontWeight, Role, ScrollStrategy, UniformListScrollHandle, Window,
    component::{
        WindowExt,
        button::Button,
        h_flex,
        menu::{DropdownMenu, PopupMenuItem},
        notification::Notification,
        v_flex,
    },
    div,
    prelude::*,
    px, rgb, uniform_list,
};

/// What the menu offers: a name, and the state of the invoices that it shows.
const FILTERS: [(&str, Option<bool>); 3] =
    [("All", None), ("Open", Some(false)), ("Paid", Some(true))];
const LINE: u32 = 0xe4e4e7;
const QUIET: u32 = 0x52525b;

pub struct Invoices {
    pub book: Book,
    form: Entity<InvoiceForm>,
    filter: (&'static str, Option<bool>),
    scroll: UniformListScrollHandle,
}

impl Invoices {
    pub fn new(book: Book, window: &mut Window, cx: &mut Context<Self>) -> Self {
        files::set_up(window, cx);
        let form = cx.new(|cx| InvoiceForm::new(window, cx));
        cx.subscribe_in(&form, window, |this, _, invoice: &Invoice, window, cx| {
            this.book.invoices.insert(
                0,
                Invoice {
                    number: this.book.next_number(),
                    ..invoice.clone()
                },
            );
            if let Err(error) = this.book.save() {
                window.push_notification(
                    Notification::error(format!("The book was not saved: {error}")),
                    cx,
                );
            }
            this.show(FILTERS[0], cx);
        })
        .detach();
        Self {
            book,
            form,
            filter: FILTERS[0],
            scroll: UniformListScrollHandle::new(),
        }
    }

    fn show(&mut self, filter: (&'static str, Option<bool>), cx: &mut Context<Self>) {
        self.filter = filter;
        self.scroll.scroll_to_item(0, ScrollStrategy::Top);
        cx.notify();
    }

    fn shown(&self) -> impl Iterator<Item = &Invoice> {
        self.book
            .invoices
            .iter()
            .filter(|invoice| self.filter.1.is_none_or(|paid| paid == invoice.paid))
    }

    fn menu(&self, cx: &mut Context<Self>) -> impl IntoElement + use<> {
        let this = cx.entity();
        Button::new("filter")
            .outline()
            .label(format!("Show: {}", self.filter.0))
            .dropdown_menu(move |menu, _, _| {
                FILTERS.into_iter().fold(menu, |menu, filter| {
                    let this = this.clone();
                    menu.item(PopupMenuItem::new(filter.0).on_click(move |_, _, cx| {
                        this.update(cx, |this, cx| this.show(filter, cx))
                    }))
                })
            })
    }
}

fn row(invoice: &Invoice) -> impl IntoElement + use<> {
    let (state, fill, ink) = if invoice.paid {
        ("Paid", 0xdcfce7, 0x14532d)
    } else {
        ("Open", 0xfef3c7, 0x78350f)
    };
    h_flex()
        .id(("invoice", invoice.number as usize))
        .role(Role::ListItem)
        .w_full()
        .h(px(40.))
        .px_4()
        .gap_3()
        .text_sm()
        .border_b_1()
        .border_color(rgb(LINE))
        .child(
            div()
                .w(px(48.))
                .text_color(rgb(QUIET))
                .child(invoice.number.to_string()),
        )
        .child(div().flex_1().child(invoice.customer.clone()))
        .child(
            div()
                .w(px(72.))
                .text_color(rgb(QUIET))
                .child(invoice.category.clone()),
        )
        .child(
            h_flex()
                .w(px(88.))
                .justify_end()
                .child(money(invoice.cents)),
        )
        .child(
            h_flex()
                .w(px(56.))
                .justify_center()
                .rounded_full()
                .bg(rgb(fill))
                .text_color(rgb(ink))
                .child(state),
        )
}

impl Render for Invoices {
    fn render(&mut self, _: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        let count = self.shown().count();
        let total = money(self.shown().map(|invoice| invoice.cents).sum());
        let rows = cx.processor(|this, range: std::ops::Range<usize>, _, _| {
            this.shown()
                .skip(range.start)
                .take(range.len())
                .map(row)
                .collect()
        });
        let header = h_flex()
            .p_4()
            .justify_between()
            .border_b_1()
            .border_color(rgb(LINE))
            .child(
                v_flex()
                    .child(
                        div()
                            .id("title")
                            .role(Role::Heading)
                            .text_xl()
                            .font_weight(FontWeight::SEMIBOLD)
                            .child("Invoices"),
                    )
                    .child(
                        div()
                            .id("summary")
                            .text_sm()
                            .text_color(rgb(QUIET))
                            .child(format!("{count} invoices, {total}")),
                    ),
            )
            .child(h_flex().gap_2().child(files::button()).child(self.menu(cx)));
        h_flex()
            .size_full()
            .child(
                div()
                    .id("sidebar")
                    .w(px(280.))
                    .h_full()
                    .p_4()
                    .bg(rgb(0xf4f4f5))
                    .border_r_1()
                    .border_color(rgb(LINE))
                    .child(self.form.clone()),
            )
            .child(
                v_flex().flex_1().h_full().child(header).child(
                    uniform_list("rows", count, rows)
                        .track_scroll(&self.scroll)
                        .flex_1(),
                ),
            )
    }
}
