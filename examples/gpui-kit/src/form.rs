//! The form for a new invoice. It asks before it hands one over.

use crate::book::{CATEGORIES, Invoice, money, parse_money};
use gpui_kit::{
    App, Context, Entity, EventEmitter, FontWeight, Role, Window,
    component::{
        IndexPath, WindowExt,
        button::{Button, ButtonVariants},
        checkbox::Checkbox,
        input::{Input, InputState},
        select::{SearchableVec, Select, SelectState},
        v_flex,
    },
    div,
    prelude::*,
    px, rgb,
};

pub struct InvoiceForm {
    customer: Entity<InputState>,
    amount: Entity<InputState>,
    pin: Entity<InputState>,
    category: Entity<SelectState<SearchableVec<&'static str>>>,
    paid: bool,
    problem: Option<&'static str>,
}

/// The invoice has no number yet.
impl EventEmitter<Invoice> for InvoiceForm {}

impl InvoiceForm {
    pub fn new(window: &mut Window, cx: &mut Context<Self>) -> Self {
        let categories = SearchableVec::new(CATEGORIES.to_vec());
        Self {
            customer: cx.new(|cx| InputState::new(window, cx)),
            amount: cx.new(|cx| InputState::new(window, cx)),
            pin: cx.new(|cx| InputState::new(window, cx).masked(true)),
            category: cx
                .new(|cx| SelectState::new(categories, Some(IndexPath::new(0)), window, cx)),
            paid: false,
            problem: None,
        }
    }

    fn invoice(&self, cx: &App) -> Result<Invoice, &'static str> {
        let customer = self.customer.read(cx).value().trim().to_string();
        if customer.is_empty() {
            return Err("Enter the customer.");
        }
        let cents =
            parse_money(&self.amount.read(cx).value()).ok_or("Enter an amount such as 12.50.")?;
        if self.paid && self.pin.read(cx).value().len() < 4 {
            return Err("A paid invoice needs your PIN.");
        }
        let category = self
            .category
            .read(cx)
            .selected_value()
            .unwrap_or(&CATEGORIES[0])
            .to_string();
        Ok(Invoice {
            number: 0,
            customer,
            category,
            cents,
            paid: self.paid,
        })
    }

    fn ask(&mut self, window: &mut Window, cx: &mut Context<Self>) {
        let invoice = self.invoice(cx);
        self.problem = invoice.as_ref().err().copied();
        cx.notify();
        let Ok(invoice) = invoice else { return };
        let form = cx.entity();
        window.open_alert_dialog(cx, move |dialog, _, _| {
            let (form, invoice) = (form.clone(), invoice.clone());
            dialog
                .confirm()
                .title("Save this invoice?")
                .description(format!("{} for {}", money(invoice.cents), invoice.customer))
                .on_ok(move |_, window, cx| {
                    form.update(cx, |form, cx| form.hand_over(invoice.clone(), window, cx));
                    true
                })
        });
    }

    fn hand_over(&mut self, invoice: Invoice, window: &mut Window, cx: &mut Context<Self>) {
        cx.emit(invoice);
        for field in [&self.customer, &self.amount, &self.pin] {
            field.update(cx, |field, cx| field.set_value("", window, cx));
        }
        self.paid = false;
        cx.notify();
    }
}

fn labelled(label: &'static str, control: impl IntoElement) -> impl IntoElement {
    v_flex()
        .gap_1()
        .child(div().text_sm().child(label))
        .child(control)
}

impl Render for InvoiceForm {
    fn render(&mut self, _: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        let set_paid = cx.listener(|form, paid: &bool, _, cx| {
            form.paid = *paid;
            cx.notify();
        });
        v_flex()
            .id("new-invoice")
            .role(Role::Form)
            .gap_3()
            .child(
                div()
                    .id("form-title")
                    .role(Role::Heading)
                    .font_weight(FontWeight::SEMIBOLD)
                    .child("New invoice"),
            )
            .child(labelled(
                "Customer",
                Input::new(&self.customer).id("customer"),
            ))
            .child(labelled("Amount", Input::new(&self.amount).id("amount")))
            .child(labelled(
                "Category",
                Select::new(&self.category).id("category"),
            ))
            .child(labelled("Approval PIN", Input::new(&self.pin).id("pin")))
            .child(
                Checkbox::new("paid")
                    .label("Already paid")
                    .checked(self.paid)
                    .min_h(px(24.))
                    .items_center()
                    .on_click(set_paid),
            )
            .child(
                Button::new("save")
                    .primary()
                    .label("Save")
                    .on_click(cx.listener(|form, _, window, cx| form.ask(window, cx))),
            )
            .children(self.problem.map(|problem| {
                div()
                    .id("problem")
                    .role(Role::Alert)
                    .text_sm()
                    .text_color(rgb(0xb91c1c))
                    .child(problem)
            }))
    }
}
