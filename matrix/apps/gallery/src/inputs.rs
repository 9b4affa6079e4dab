//! Things to type in. Each notes its text when it says that it has changed.

use crate::library::{
    Context, Entity, Window,
    component::{
        form::{field, v_form},
        input::{Input, InputEvent, InputState, NumberInput, OtpInput, OtpState},
    },
    div,
    prelude::*,
    px,
};
use crate::{journal::note, page, row};

#[cfg(not(feature = "component"))]
use crate::library::component::input::{Editor, EditorState, Textarea, TextareaState};
#[cfg(feature = "component")]
use crate::library::{
    component::input::{InputState as EditorState, InputState as TextareaState},
    labelled,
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
            notes: noted!("notes", cx, {
                let notes = TextareaState::new(window, cx);
                #[cfg(feature = "component")]
                let notes = notes.multi_line(true);
                notes
            }),
            code: noted!("code", cx, {
                let code = EditorState::new(window, cx);
                #[cfg(feature = "component")]
                let code = code.code_editor("text");
                code.default_value("fn main() {}\n")
            }),
            otp,
        }
    }
}

impl Render for Inputs {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let [name, city, password, fixed, off, quantity] = &self.lines;
        #[cfg(not(feature = "component"))]
        let [name, password, fixed, off, notes, code] = [
            Input::new(name).id("name").into_any_element(),
            Input::new(password)
                .id("password")
                .aria_label("Password")
                .into_any_element(),
            Input::new(fixed)
                .id("fixed")
                .aria_label("Fixed")
                .readonly(true)
                .into_any_element(),
            Input::new(off)
                .id("off")
                .aria_label("Off")
                .disabled(true)
                .into_any_element(),
            Textarea::new(&self.notes)
                .aria_label("Notes")
                .h(px(80.))
                .into_any_element(),
            Editor::new(&self.code)
                .aria_label("Code")
                .h(px(140.))
                .into_any_element(),
        ];
        #[cfg(feature = "component")]
        let [name, password, fixed, off, notes, code] = [
            labelled(Input::new(name), "name", ""),
            labelled(Input::new(password), "password", "Password"),
            labelled(Input::new(fixed), "fixed", "Fixed"),
            labelled(Input::new(off).disabled(true), "off", "Off"),
            labelled(Input::new(&self.notes).h(px(60.)), "notes", "Notes"),
            labelled(Input::new(&self.code).h(px(100.)), "code", "Code"),
        ];
        page()
            .child(name)
            // With neither an id nor a label of its own.
            .child(div().child(v_form().child(field().label("City").child(Input::new(city)))))
            .child(row().child(password).child(fixed).child(off))
            .child(
                row().child("Quantity").child(
                    div()
                        .id("quantity")
                        .w(px(160.))
                        .child(NumberInput::new(quantity)),
                ),
            )
            .child(div().id("otp").child(OtpInput::new(&self.otp)))
            .child(notes)
            .child(code)
    }
}
