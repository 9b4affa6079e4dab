//! Things that hold a choice.

#[cfg(not(feature = "component"))]
use crate::library::component::{
    combobox::{Combobox, ComboboxEvent, ComboboxState},
    rating::Rating,
};
use crate::library::{
    Context, Entity, Window,
    component::{
        Disableable, IndexPath,
        button::{Button, Toggle},
        checkbox::Checkbox,
        color_picker::{ColorPicker, ColorPickerEvent, ColorPickerState},
        date_picker::{DatePicker, DatePickerEvent, DatePickerState},
        progress::Progress,
        radio::RadioGroup,
        select::{SearchableVec, Select, SelectEvent, SelectState},
        slider::{Slider, SliderEvent, SliderState},
        switch::Switch,
    },
    div,
    prelude::*,
    px, select,
};
use crate::{journal::note, page, row};

type Names = SearchableVec<String>;

pub struct Choices {
    flags: [bool; 3],
    size: Option<usize>,
    #[cfg(not(feature = "component"))]
    stars: usize,
    selects: [Entity<SelectState<Names>>; 2],
    #[cfg(not(feature = "component"))]
    languages: Entity<ComboboxState<Names>>,
    sliders: [Entity<SliderState>; 2],
    date: Entity<DatePickerState>,
    color: Entity<ColorPickerState>,
}

fn names(first: &[&str], numbered: usize) -> Names {
    let more = (1..=numbered).map(|n| format!("Country {n}"));
    SearchableVec::new(
        first
            .iter()
            .map(|name| name.to_string())
            .chain(more)
            .collect::<Vec<_>>(),
    )
}

impl Choices {
    pub fn new(window: &mut Window, cx: &mut Context<Self>) -> Self {
        let selects = ["country", "locked-select"].map(|name| {
            let select = cx.new(|cx| {
                SelectState::new(
                    names(&["Chile", "Japan"], 60),
                    Some(IndexPath::new(0)),
                    window,
                    cx,
                )
            });
            cx.subscribe(&select, move |_, select, _: &SelectEvent<Names>, cx| {
                note(
                    name,
                    select
                        .read(cx)
                        .selected_value()
                        .cloned()
                        .unwrap_or_default(),
                )
            })
            .detach();
            select
        });
        let sliders = ["volume", "locked-slider"].map(|name| {
            let slider = cx.new(|_| {
                SliderState::new()
                    .min(0.)
                    .max(100.)
                    .step(1.)
                    .default_value(20.)
            });
            cx.subscribe(&slider, move |_, slider, _: &SliderEvent, cx| {
                note(name, slider.read(cx).value())
            })
            .detach();
            slider
        });
        #[cfg(not(feature = "component"))]
        let languages =
            cx.new(|cx| ComboboxState::new(names(&["Rust", "Go"], 0), Vec::new(), window, cx));
        #[cfg(not(feature = "component"))]
        cx.subscribe(&languages, |_, languages, _: &ComboboxEvent<Names>, cx| {
            note("language", languages.read(cx).selected_values().join(","))
        })
        .detach();
        let date = cx.new(|cx| DatePickerState::new(window, cx));
        cx.subscribe(&date, |_, date, _: &DatePickerEvent, cx| {
            note("date", date.read(cx).date())
        })
        .detach();
        let color = cx.new(|cx| ColorPickerState::new(window, cx));
        cx.subscribe(&color, |_, color, _: &ColorPickerEvent, cx| {
            note(
                "color",
                format!(
                    "{:?}",
                    color.read(cx).value().map(crate::library::Rgba::from)
                ),
            )
        })
        .detach();
        Self {
            flags: [false; 3],
            size: Some(0),
            #[cfg(not(feature = "component"))]
            stars: 1,
            selects,
            #[cfg(not(feature = "component"))]
            languages,
            sliders,
            date,
            color,
        }
    }
}

impl Render for Choices {
    fn render(&mut self, _: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        let flip = |index: usize, name: &'static str| {
            cx.listener(move |this, on: &bool, _, cx| {
                this.flags[index] = *on;
                note(name, on);
                cx.notify();
            })
        };
        let button = |id: &'static str, label| {
            Button::new(id)
                .label(label)
                .on_click(move |_, _, _| note("click", id))
        };
        let slider = |id, index: usize| {
            div()
                .id(id)
                .w(px(200.))
                .child(Slider::new(&self.sliders[index]).disabled(index == 1))
        };
        #[cfg(not(feature = "component"))]
        let (languages, stars, progress) = (
            Some(
                div()
                    .id("language")
                    .w(px(200.))
                    .child(Combobox::new(&self.languages).placeholder("Language")),
            ),
            Some(Rating::new("stars").value(self.stars).on_click(cx.listener(
                |this, stars: &usize, _, cx| {
                    this.stars = *stars;
                    note("stars", stars);
                    cx.notify();
                },
            ))),
            Progress::new("progress").value(40.),
        );
        #[cfg(feature = "component")]
        let (languages, stars, progress) = (
            None::<&str>,
            None::<&str>,
            div().id("progress").child(Progress::new().value(40.)),
        );
        page()
            .child(
                row()
                    .child(button("go", "Go ahead"))
                    .child(button("locked-button", "Locked button").disabled(true)),
            )
            .child(
                row()
                    .child(
                        Checkbox::new("agree")
                            .label("Agree")
                            .checked(self.flags[0])
                            .on_click(flip(0, "agree")),
                    )
                    .child(
                        Checkbox::new("locked-checkbox")
                            .label("Locked box")
                            .disabled(true)
                            .on_click(flip(0, "locked-checkbox")),
                    )
                    .child(
                        Switch::new("wifi")
                            .label("Wi-Fi")
                            .checked(self.flags[1])
                            .on_click(flip(1, "wifi")),
                    )
                    .child(
                        Switch::new("locked-switch")
                            .label("Locked switch")
                            .disabled(true)
                            .on_click(flip(1, "locked-switch")),
                    )
                    .child(
                        Toggle::new("bold")
                            .label("Bold")
                            .checked(self.flags[2])
                            .on_click(flip(2, "bold")),
                    ),
            )
            .child(
                div().child(
                    RadioGroup::horizontal("size")
                        .children(["Small", "Medium", "Large"])
                        .selected_index(self.size)
                        .on_click(cx.listener(|this, index: &usize, _, cx| {
                            this.size = Some(*index);
                            note("size", index);
                            cx.notify();
                        })),
                ),
            )
            .child(
                row()
                    .child(div().w(px(200.)).child(select(
                        Select::new(&self.selects[0]),
                        "country",
                        "Country",
                    )))
                    .child(div().w(px(200.)).child(select(
                        Select::new(&self.selects[1]).disabled(true),
                        "locked-select",
                        "Locked select",
                    )))
                    .children(languages),
            )
            .child(row().child("Volume").child(slider("volume", 0)))
            .child(
                row()
                    .child("Locked slider")
                    .child(slider("locked-slider", 1)),
            )
            .child(
                row()
                    .child(
                        div()
                            .id("date")
                            .w(px(200.))
                            .child(DatePicker::new(&self.date).placeholder("Pick a date")),
                    )
                    .child(
                        div()
                            .id("color")
                            .child(ColorPicker::new(&self.color).label("Colour")),
                    )
                    .children(stars),
            )
            .child(progress)
    }
}
