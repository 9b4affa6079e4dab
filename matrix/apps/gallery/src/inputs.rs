//! Things to type in. Each notes its text when it says that it has changed.

use crate::{journal::note, page, row};
use gpui_kit::{
    Context, Entity, Window,
    component::{
        form::{field, v_form},
        input::{
            Editor, EditorState, Input, InputEvent, InputState, NumberInput, OtpInput, OtpState,
            Textarea, TextareaState,
        },
    },
    div,
    prelude::*,
    px,
};

pub struct Inputs {
    lines: [Entity<InputState>; 6],
    notes: Entity<TextareaState>,
    code: Entity<EditorState>,
    otp: Entity<OtpState>,
}

macro_rules! noted {
    ($name:expr, $cx:ident, $state:expr) => {{
        let state = $cx.new(|$cx| $state);
        $cx.subscribe(
            &state,
            move |_, state, event: &InputEvent, cx| match event {
                InputEvent::Change => note($name, state.read(cx).value()),
                InputEvent::PressEnter { .. } => note("enter", $name),
                _ => {}
            },
        )
        .detach();
        state
    }};
}

impl Inputs {
    pub fn new(window: &mut Window, cx: &mut Context<Self>) -> Self {
        let otp = cx.new(|cx| OtpState::new(4, window, cx));
        cx.observe(&otp, |_, otp, cx| note("otp", otp.read(cx).value()))
            .detach();
        Self {
            lines: [
                noted!(
                    "name",
                    cx,
                    InputState::new(window, cx).placeholder("Your name")
                ),
                noted!("city", cx, InputState::new(window, cx)),
                noted!(
                    "password",
                    cx,
                    InputState::new(window, cx)
                        .masked(true)
                        .default_value("hunter2-4711")
                ),
                noted!(
                    "fixed",
                    cx,
                    InputState::new(window, cx).default_value("constant")
                ),
                noted!(
                    "off",
                    cx,
                    InputState::new(window, cx).default_value("asleep")
                ),
                noted!(
                    "quantity",
                    cx,
                    InputState::new(window, cx).default_value("3")
                ),
            ],
            notes: noted!("notes", cx, TextareaState::new(window, cx)),
            code: noted!(
                "code",
                cx,
                EditorState::new(window, cx).default_value("fn main() {}\n")
            ),
            otp,
        }
    }
}

impl Render for Inputs {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let [name, city, password, fixed, off, quantity] = &self.lines;
        page()
            .child(Input::new(name).id("name"))
            // With neither an id nor a label of its own.
            .child(div().child(v_form().child(field().label("City").child(Input::new(city)))))
            .child(
                row()
                    .child(Input::new(password).id("password").aria_label("Password"))
                    .child(
                        Input::new(fixed)
                            .id("fixed")
                            .aria_label("Fixed")
                            .readonly(true),
                    )
                    .child(Input::new(off).id("off").aria_label("Off").disabled(true)),
            )
            .child(
                row().child("Quantity").child(
                    div()
                        .id("quantity")
                        .w(px(160.))
                        .child(NumberInput::new(quantity)),
                ),
            )
            .child(div().id("otp").child(OtpInput::new(&self.otp)))
            .child(Textarea::new(&self.notes).aria_label("Notes").h(px(80.)))
            .child(Editor::new(&self.code).aria_label("Code").h(px(140.)))
    }
}
