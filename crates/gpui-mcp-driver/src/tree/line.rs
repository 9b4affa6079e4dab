//! One node as a line of text, or as JSON.

use crate::{
    args::quote::{pixels, quote_short, word},
    tree::{effects, ui::Ui},
};
use gpui_mcp_protocol::{Checked, Flags, Node, Rect, Role, Scroll, WindowInfo};
use serde_json::{Value, json};

pub const OUT_OF_VIEW: &str = " out-of-view";

/// `window 1 "Invoices"`
pub fn title(window: &WindowInfo) -> String {
    format!("window {} {}", window.id, quote_short(&window.title))
}

/// `window 1 "Invoices" 800x600`
pub fn window_line(window: &WindowInfo) -> String {
    let blocked = window
        .blocked_by
        .map(|modal| format!(", blocked by the modal window {modal}"))
        .or(window.dialog.as_ref().map(|open| {
            let dialog = effects::dialog(&open.question);
            format!(", blocked by {dialog}, which answer_dialog answers")
        }));
    format!(
        "{} {}x{}{}",
        title(window),
        pixels(window.width),
        pixels(window.height),
        blocked.unwrap_or_default()
    )
}

/// `button #save "Save"`
pub fn brief(ui: &Ui, index: usize) -> String {
    identity(&ui[index], ui.shown_id(index))
}

/// The same, with an id in any case, for lists from which one is to be picked.
pub fn addressed(ui: &Ui, index: usize) -> String {
    identity(&ui[index], Some(ui.any_id(index)))
}

fn identity(node: &Node, id: Option<String>) -> String {
    let mut line = node.role.to_string();
    if let Some(id) = id {
        line.extend([" #", &word(&id)]);
    }
    if let Some(name) = &node.name {
        line.extend([" ", &quote_short(name)]);
    }
    if let Some(file) = &node.icon {
        line.extend([" guess=", &quote_short(file)]);
    }
    line
}

/// [`line`], where another line has just given the name.
pub fn line_without_name(ui: &Ui, index: usize) -> String {
    let node = Node {
        name: None,
        ..ui[index].clone()
    };
    identity(&node, ui.shown_id(index)) + &states(&node)
}

/// `textbox #customer "Customer" value="Ada" focused`
pub fn line(ui: &Ui, index: usize) -> String {
    brief(ui, index) + &states(&ui[index])
}

/// The states that differ from the default, each after a space.
pub fn states(node: &Node) -> String {
    state_list(node)
        .iter()
        .flat_map(|state| [" ", state])
        .collect()
}

pub fn state_list(node: &Node) -> Vec<String> {
    let mut states = Vec::new();
    let mut add = |state: &str| states.push(state.to_string());
    if let Some(text) = &node.text {
        add(&format!("text={}", quote_short(text)));
    }
    let value = node.value.as_deref().filter(|value| !value.is_empty());
    match (value, &node.number) {
        (Some(value), _) => add(&format!("value={}", quote_short(value))),
        (None, Some(number)) => add(&format!("value={}", tidy(number.value))),
        (None, None) => {}
    }
    if let Some((min, max)) = node
        .number
        .as_ref()
        .and_then(|number| number.min.zip(number.max))
    {
        add(&format!("range={}..{}", tidy(min), tidy(max)));
    }
    let hint = node
        .placeholder
        .as_ref()
        .filter(|hint| node.name.as_ref() != Some(hint));
    if let Some(hint) = hint.filter(|hint| value.is_none() && !hint.is_empty()) {
        add(&format!("placeholder={}", quote_short(hint)));
    }
    let switches = [
        (node.checked == Some(Checked::Yes), "checked"),
        (node.checked == Some(Checked::Mixed), "mixed"),
        (
            node.checked.is_none()
                && node.selected.is_none()
                && matches!(node.role, Role::CheckBox | Role::Switch | Role::Radio),
            "checked=unknown",
        ),
        (node.selected == Some(true), "selected"),
        (node.expanded == Some(true), "expanded"),
        (node.expanded == Some(false), "collapsed"),
        (
            node.is(Flags::DRAGGABLE) && node.role != Role::Slider,
            "draggable",
        ),
        (node.is(Flags::REDACTED), "redacted"),
        (node.is(Flags::READ_ONLY), "read-only"),
        (node.is(Flags::DISABLED), "disabled"),
        (node.is(Flags::FOCUSED), "focused"),
    ];
    switches
        .into_iter()
        .filter(|(on, _)| *on)
        .for_each(|(_, state)| add(state));
    if let Some(level) = node.level.filter(|level| *level > 1) {
        add(&format!("level={level}"));
    }
    if let Some(scroll) = &node.scroll {
        add(&scroll_position(scroll));
    }
    states
}

/// A number without the noise that it got as an `f32`.
pub fn tidy(number: f64) -> f64 {
    let short = number as f32;
    let exact = f64::from(short) == number && number.fract() != 0.0;
    if exact {
        short.to_string().parse().unwrap_or(number)
    } else {
        number + 0.0
    }
}

/// `scroll=40%`, which is 0% and 100% only at the very ends.
pub fn scroll_position(scroll: &Scroll) -> String {
    let percent = |offset: f32, max: f32| match offset {
        offset if offset < 0.5 => 0.0,
        offset if offset > max - 0.5 => 100.0,
        offset => (offset / max * 100.0).round().clamp(1.0, 99.0),
    };
    let across = format!("scroll-x={}%", percent(scroll.offset.x, scroll.max.x));
    let down = format!("scroll={}%", percent(scroll.offset.y, scroll.max.y));
    // A list that is held to its bottom counts from past its last row.
    match scroll.rows.filter(|(first, count)| first < count) {
        Some((first, count)) => format!("scroll=row {first} of {count}"),
        None if scroll.max.x <= 0.0 => down,
        None if scroll.max.y <= 0.0 => across,
        None => format!("{down} {across}"),
    }
}

/// What keeps a person from a node, after a space, or nothing.
pub fn obstacle(node: &Node) -> &'static str {
    let obstacles = [
        (Flags::HIDDEN | Flags::CLIPPED_AWAY, " hidden"),
        (Flags::OUT_OF_VIEW, OUT_OF_VIEW),
        (Flags::COVERED, " covered"),
    ];
    obstacles
        .into_iter()
        .find(|(flag, _)| node.is(*flag))
        .map_or("", |(_, text)| text)
}

/// What to call a node that covers another. A bare backdrop goes by its dialog.
pub fn cover(ui: &Ui, index: usize) -> String {
    let is_dialog = |other: &usize| ui[*other].role.is_dialog();
    let floating = ui
        .layer(index)
        .last()
        .filter(|root| ui[*root].is(Flags::FLOATING));
    let around = ui.subtree(floating.unwrap_or(index));
    let dialog = around.clone().chain(ui.ancestors(index)).find(is_dialog);
    let named = |other: &usize| ui[*other].name.is_some() && !ui[*other].is(Flags::HIDDEN);
    let main = match dialog {
        // The id of a library's part says less than the dialog does.
        Some(dialog) if ui[index].id.is_none() || ui[index].is(Flags::INTERNAL) => dialog,
        _ => index,
    };
    let text = || {
        ui.subtree(dialog.unwrap_or(index))
            .chain(around)
            .find(named)
    };
    match dialog.filter(|dialog| *dialog != main && named(dialog)) {
        Some(dialog) => format!("{} of {}", brief(ui, main), brief(ui, dialog)),
        None if named(&main) => brief(ui, main),
        None => match text().and_then(|inner| ui[inner].name.as_deref()) {
            Some(text) => format!("{} with {}", addressed(ui, main), quote_short(text)),
            None => addressed(ui, main),
        },
    }
}

/// `x=10 y=20 width=80 height=24`
pub fn bounds_text(rect: Rect) -> String {
    let [x, y, width, height] = <[f32; 4]>::from(rect).map(pixels);
    format!("x={x} y={y} width={width} height={height}")
}

pub fn bounds_json(rect: Rect) -> Value {
    let [x, y, width, height] = <[f32; 4]>::from(rect).map(pixels);
    json!({"x": x, "y": y, "width": width, "height": height})
}

/// Where a node was built: ` at src/form.rs:40`, or nothing in a release build.
pub fn built_at(ui: &Ui, index: usize) -> String {
    match ui.sources(index) {
        (Some(library), Some(app)) => format!(" at {} (through {})", word(app), word(library)),
        (Some(source), None) | (None, Some(source)) => format!(" at {}", word(source)),
        (None, None) => String::new(),
    }
}

/// What [`line`] says, with longer texts, as an object.
pub fn node_json(ui: &Ui, index: usize) -> Value {
    const LONGEST: usize = 2000;
    let node = &ui[index];
    let texts = [&node.name, &node.text, &node.value];
    let abridged =
        node.is(Flags::ABRIDGED) || texts.into_iter().flatten().any(|text| text.len() > LONGEST);
    let [name, text, value] = texts.map(|text| {
        text.as_deref()
            .map(|text| &text[..text.floor_char_boundary(LONGEST)])
    });
    let flag = |flag| node.is(flag).then_some(true);
    let point =
        |point: gpui_mcp_protocol::Point| json!({"x": pixels(point.x), "y": pixels(point.y)});
    let number = node.number.as_deref();
    without_nulls(json!({
        "id": ui.any_id(index),
        "role": node.role,
        "name": name,
        "guess": node.icon,
        "text": text,
        "value": value,
        "abridged": abridged.then_some(true),
        "number": number.map(|number| tidy(number.value)),
        "min": number.and_then(|number| number.min).map(tidy),
        "max": number.and_then(|number| number.max).map(tidy),
        "step": number.and_then(|number| number.step).map(tidy),
        "placeholder": node.placeholder,
        "checked": node.checked.map(checked_json),
        "selected": node.selected,
        "expanded": node.expanded,
        "level": node.level,
        "redacted": flag(Flags::REDACTED),
        "read_only": flag(Flags::READ_ONLY),
        "disabled": flag(Flags::DISABLED),
        "focused": flag(Flags::FOCUSED),
        "hidden": flag(Flags::HIDDEN | Flags::CLIPPED_AWAY),
        "out_of_view": flag(Flags::OUT_OF_VIEW),
        "covered": flag(Flags::COVERED),
        "scroll": node.scroll.map(|scroll| without_nulls(json!({
            "offset": point(scroll.offset),
            "max": point(scroll.max),
            "first_row": scroll.rows.map(|rows| rows.0),
            "rows": scroll.rows.map(|rows| rows.1),
        }))),
    }))
}

pub fn checked_json(checked: Checked) -> Value {
    match checked {
        Checked::Mixed => "mixed".into(),
        other => (other == Checked::Yes).into(),
    }
}

pub fn without_nulls(mut value: Value) -> Value {
    if let Some(object) = value.as_object_mut() {
        object.retain(|_, value| !value.is_null());
    }
    value
}
