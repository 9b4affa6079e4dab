//! The steps for a person's clicks, drags, hovering and scrolling.

use super::{Deed, Seen, keys, lasting, with};
use crate::tree::{
    line::tidy,
    locator::{Ability, Locator},
    ui::Ui,
};
use gpui_mcp_protocol::{Button, Flags, Modifiers, PersonInput, Point, Role};
use serde_json::{Value, json};

/// A hand moves this far between the press and the release of a click.
const TREMBLE: f32 = 4.0;
/// In an element that is larger both ways, such as a canvas, it matters where the press is.
const BUTTON_SIZE: f32 = 100.0;
/// What is thinner is dragged alike from any of its points, as a splitter is.
const HANDLE_SIZE: f32 = 16.0;

pub fn continues(last: &Seen, next: &Seen) -> bool {
    use PersonInput::{Down, FilesDrop, FilesEnter, Up, Wheel};
    let area = |seen: &Seen| areas(seen).next().map(|area| seen.ui[area].key);
    match (&last.input, &next.input) {
        (Down { button, .. }, Up { button: same }) => button == same,
        (
            Up { button },
            Down {
                button: same,
                count,
                ..
            },
        ) => button == same && (2..=3).contains(count),
        (Wheel { .. }, Wheel { .. }) => area(last) == area(next),
        (FilesEnter { .. }, FilesDrop) => true,
        _ => false,
    }
}

/// The node under the pointer, and those around it.
fn outwards(seen: &Seen) -> impl Iterator<Item = usize> {
    seen.pointed
        .into_iter()
        .flat_map(|index| seen.ui.layer(index))
}

fn areas(seen: &Seen) -> impl Iterator<Item = usize> {
    outwards(seen).filter(|index| seen.ui[*index].scroll.is_some())
}

fn whole(value: f32) -> Value {
    json!(value.round() as i64)
}

fn spot(at: Point) -> Value {
    json!({"x": whole(at.x.max(0.0)), "y": whole(at.y.max(0.0))})
}

fn shorter_side(ui: &Ui, index: usize) -> f32 {
    ui[index].bounds.width.min(ui[index].bounds.height)
}

/// The arguments for a button other than the left, and for modifiers.
fn manner(button: Button, modifiers: Modifiers) -> Value {
    let mut manner = json!({});
    if button != Button::Left {
        manner["button"] = json!(button);
    }
    if modifiers != Modifiers::default() {
        manner["modifiers"] = json!(Vec::from_iter(modifiers.prefix().split_terminator('-')));
    }
    manner
}

/// For a gesture of presses and releases in turn.
pub fn presses(gesture: &[Seen], end: Option<&Ui>) -> Vec<Deed> {
    let [down, .., up] = gesture else {
        return Vec::new();
    };
    let PersonInput::Down {
        button, modifiers, ..
    } = down.input
    else {
        return Vec::new();
    };
    if let Some(slid) = end.and_then(|end| slide(down, end)) {
        return vec![slid];
    }
    let (from, to) = (down.place.pointer, up.place.pointer);
    let mut manner = manner(button, modifiers);
    if (to.x - from.x).hypot(to.y - from.y) > TREMBLE {
        let by_elements = drag(down, up).filter(|_| manner == json!({}));
        let points = json!({
            "from_x": whole(from.x), "from_y": whole(from.y), "to_x": whole(to.x), "to_y": whole(to.y),
        });
        return vec![by_elements.unwrap_or(("pointer_drag", with(points, manner)))];
    }
    if gesture.len() >= 4 {
        manner["count"] = (gesture.len() / 2).min(3).into();
    }
    let ui = &down.ui;
    let is_whole = |index: &usize| {
        let node = &ui[*index];
        let is_widget = node.is(Flags::CONTROL) && node.name.is_some() && node.role != Role::Group;
        shorter_side(ui, *index) <= BUTTON_SIZE || node.is(Flags::EDITABLE) || is_widget
    };
    let click = match down.pointed.filter(is_whole).and_then(|it| lasting(ui, it)) {
        Some(target) => ("click_element", with(target, manner)),
        None => ("pointer_click", with(spot(from), manner)),
    };
    // An input method, or the middle button, fills a field without a key.
    let filled = (down.pointed.zip(end)).and_then(|(field, end)| keys::new_text(ui, field, end));
    std::iter::once(click).chain(filled).collect()
}

fn slide(down: &Seen, end: &Ui) -> Option<Deed> {
    let ui = &down.ui;
    let slider = outwards(down).find(|index| ui[*index].role == Role::Slider)?;
    let [old, new] = [&ui[slider], &end[end.by_key(ui[slider].key)?]]
        .map(|node| node.number.as_ref().map(|number| tidy(number.value)));
    let value = json!({"value": new.filter(|_| old != new)?.to_string()});
    Some(("set_value", with(lasting(ui, slider)?, value)))
}

/// `drag_element` takes an id or a text for each end, and nothing that would narrow it.
fn drag(down: &Seen, up: &Seen) -> Option<Deed> {
    let end = |name: &str, ui: &Ui, index: usize| {
        let target = lasting(ui, index)?;
        if let Some(id) = target.get("id") {
            return Some(json!({format!("{name}_id"): id}));
        }
        let text = target["query"].as_str()?;
        let found = Locator::query(text).resolve(ui, Ability::Anything);
        let is_it = found.is_ok_and(|found| ui.subtree(index).contains(&found));
        is_it.then(|| json!({format!("{name}_query"): text}))
    };
    let ui = &down.ui;
    let is_handle =
        |index: &usize| ui[*index].is(Flags::CONTROL) && shorter_side(ui, *index) <= HANDLE_SIZE;
    let dragged = outwards(down).find(|index| ui[*index].is(Flags::DRAGGABLE));
    let dragged = dragged.or(down.pointed.filter(is_handle))?;
    let from = end("from", ui, dragged)?;
    // By the frame before the drag, since what is dragged is drawn under the pointer after it.
    let is_there = |index: &usize| {
        let area = ui[*index]
            .visible()
            .filter(|_| !ui[*index].is(Flags::COVERED));
        ui[*index].is(Flags::DROP_TARGET) && area.is_some_and(|it| it.contains(up.place.pointer))
    };
    let onto = (ui.all().rfind(is_there))
        .filter(|onto| !ui.subtree(*onto).contains(&dragged) && !is_handle(&dragged));
    let to = onto
        .and_then(|onto| end("to", ui, onto))
        .unwrap_or_else(|| {
            // The replay takes hold of the middle.
            let start = match is_handle(&dragged) {
                true => down.place.pointer,
                false => ui[dragged].point().unwrap_or(down.place.pointer),
            };
            let goal = up.place.pointer;
            json!({"delta_x": whole(goal.x - start.x), "delta_y": whole(goal.y - start.y)})
        });
    Some(("drag_element", with(from, to)))
}

pub fn wheel(gesture: &[Seen], end: Option<&Ui>) -> Option<Deed> {
    let (first, ui) = (&gesture[0], &gesture[0].ui);
    let turned = gesture
        .iter()
        .fold(Point::default(), |sum, seen| match seen.input {
            PersonInput::Wheel { delta } => Point::new(sum.x + delta.x, sum.y + delta.y),
            _ => sum,
        });
    let moved = areas(first).find_map(|area| {
        let (old, end) = (ui[area].scroll?, end?);
        let new = end[end.by_key(ui[area].key)?].scroll?;
        // A `list` knows only the heights of the rows that it has drawn.
        let by = match old.rows {
            Some(_) => turned,
            None => Point::new(new.offset.x - old.offset.x, new.offset.y - old.offset.y),
        };
        ((old.offset, old.rows) != (new.offset, new.rows)).then_some((area, by))
    });
    let (target, by) = match moved {
        Some((area, by)) => (lasting(ui, area), by),
        None if areas(first).next().is_some()
            && !outwards(first)
                .any(|index| ui[index].is(Flags::TAKES_WHEEL) && ui[index].scroll.is_none()) =>
        {
            return None;
        }
        None => (None, turned),
    };
    let mut arguments = target.unwrap_or_else(|| spot(first.place.pointer));
    let along = [("delta_x", by.x), ("delta_y", by.y)];
    let along = Vec::from_iter(along.into_iter().filter(|(_, by)| by.round() != 0.0));
    along
        .iter()
        .for_each(|(name, by)| arguments[name] = whole(*by));
    (!along.is_empty()).then_some(("scroll", arguments))
}

/// The hovering that brought up what the last of `frames` presses, and how many of them came
/// before it. `last` is the input before them.
pub fn hover_before(last: Option<&Seen>, frames: &[&Seen]) -> Option<(usize, Deed)> {
    let press = frames
        .last()
        .filter(|it| matches!(it.input, PersonInput::Down { .. }))?;
    let shown = |seen: &Seen, key| seen.ui.by_key(key).filter(|index| seen.ui.shows(*index));
    let target = press.ui[press.pointed?].key;
    // On a busy machine the first frame after the last input may be one that shows it already.
    let is_without = |seen: &&Seen| shown(seen, target).is_none();
    let earlier = frames.iter().rposition(is_without).map_or(0, |at| at + 1);
    let before = frames[..earlier]
        .last()
        .copied()
        .or(last.filter(is_without))?;
    let first_with = frames.get(earlier)?;
    // With the pointer at rest, it is the last input that has brought it up.
    if last.is_some_and(|last| last.place.pointer == first_with.place.pointer) {
        return None;
    }
    let is_small = |index: &usize| shorter_side(&before.ui, *index) <= BUTTON_SIZE;
    let mut around =
        outwards(first_with).filter_map(|index| shown(before, first_with.ui[index].key));
    let hovered = around.next().filter(is_small)?;
    Some((earlier, ("hover_element", lasting(&before.ui, hovered)?)))
}
