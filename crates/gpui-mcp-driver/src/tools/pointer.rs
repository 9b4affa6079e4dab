//! Tools that move the pointer and press its buttons, on elements or at coordinates.

use crate::{
    act::{
        action::{Action, Outcome},
        actionability::{Readiness, check_place},
        gesture::{Click, Press, Stride, check_inside, place},
    },
    args::{
        arguments::{Delta, Format, Int, Pixels, arguments},
        quote::pixels,
    },
    call::{Call, Output, Tool},
    tree::{line::brief, locator::Locator, outline::is_notable, ui::Ui},
};
use gpui_mcp_protocol::{
    Button, Flags, GetPointer, Point, Result, Role, Step, bail, error, limits,
};
use serde_json::json;
use std::time::{Duration, Instant};

/// GPUI shows a tooltip after half a second.
const TOOLTIP_WAIT: Duration = Duration::from_millis(1200);

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "click_element",
            "Click an element, and return what changed.",
            click_element,
        )
        .listed(),
        Tool::new(
            "hover_element",
            "Move the pointer onto an element, and wait for its tooltip if it has one.",
            hover_element,
        )
        .listed()
        .harmless(),
        Tool::new(
            "drag_element",
            "Drag an element onto another, or by a distance.",
            drag_element,
        )
        .listed(),
        Tool::new(
            "pointer_click",
            "Click at coordinates, for what the tree does not show, such as a canvas.",
            pointer_click,
        )
        .listed(),
        Tool::new(
            "double_click_element",
            "Double-click an element.",
            double_click_element,
        ),
        Tool::new(
            "click_coordinates",
            "The same as pointer_click.",
            pointer_click,
        ),
        Tool::new(
            "pointer_location",
            "Give the pointer's position and the buttons that are held.",
            pointer_location,
        )
        .reads(),
        Tool::new(
            "pointer_move",
            "Move the pointer to coordinates, with any held button still down.",
            pointer_move,
        ),
        Tool::new(
            "pointer_down",
            "Press a button and hold it, where the pointer is or at coordinates.",
            pointer_down,
        )
        .lasting(),
        Tool::new(
            "pointer_up",
            "Let go of a held button, where the pointer is or at coordinates.",
            pointer_up,
        ),
        Tool::new(
            "pointer_drag",
            "Drag from one point to another.",
            pointer_drag,
        ),
        Tool::new(
            "drag_coordinates",
            "The same as pointer_drag.",
            pointer_drag,
        ),
    ]
}

arguments! {
    struct ClickElement { target: Locator, click: Click, outcome: Outcome }

    struct DoubleClick { target: Locator, press: Press, outcome: Outcome }

    struct Hover { target: Locator, outcome: Outcome }

    struct DragElement {
        from_id: Option<String>,
        from_query: Option<String>,
        to_id: Option<String>,
        to_query: Option<String>,
        delta_x: Option<Delta>,
        delta_y: Option<Delta>,
        stride: Stride,
        outcome: Outcome,
    }

    struct ClickAt { x: Pixels, y: Pixels, click: Click, outcome: Outcome }

    struct Location { format: Option<Format> }

    struct MoveTo { x: Delta, y: Delta, outcome: Outcome }

    /// A point that may be left out.
    #[derive(Clone, Copy, Default)]
    pub struct Spot { x: Option<Pixels>, y: Option<Pixels> }

    struct Hold { at: Spot, press: Press, outcome: Outcome }

    struct DragPoints {
        from_x: Pixels,
        from_y: Pixels,
        to_x: Delta,
        to_y: Delta,
        stride: Stride,
        press: Press,
        outcome: Outcome,
    }
}

impl Spot {
    pub fn point(self) -> Result<Option<Point>> {
        match (self.x, self.y) {
            (Some(x), Some(y)) => Ok(Some(Point::new(x.0, y.0))),
            (None, None) => Ok(None),
            _ => bail!(InvalidArgument, "give both `x` and `y`, or neither"),
        }
    }
}

/// `10,20 over button #save "Save"`
pub fn spot_text(ui: &Ui, point: Point) -> String {
    let is_there = |index: &usize| {
        let node = &ui[*index];
        !node.is(Flags::COVERED)
            && node.visible().is_some_and(|rect| rect.contains(point))
            && is_notable(ui, *index)
    };
    let floats = |index: &usize| ui.layer(*index).any(|outer| ui[outer].is(Flags::FLOATING));
    match ui.all().filter(is_there).max_by_key(floats) {
        Some(index) => format!("{} over {}", place(point), brief(ui, index)),
        None => place(point),
    }
}

fn click_element(
    call: &Call,
    ClickElement {
        target,
        click,
        outcome,
    }: ClickElement,
) -> Result<String> {
    target.validate()?;
    let mut action = Action::begin(call, outcome)?;
    let shield = action.shield();
    let (ready, _) = action.attempt(&target, Readiness::PRESS, |view, ready| {
        view.perform(click.steps(ready.approach()), shield)
    })?;
    action.finish(format!("{} {}", click.verb(), ready.brief))
}

fn double_click_element(
    call: &Call,
    DoubleClick {
        target,
        press,
        outcome,
    }: DoubleClick,
) -> Result<String> {
    click_element(
        call,
        ClickElement {
            target,
            click: Click {
                press,
                count: Some(Int(2)),
            },
            outcome,
        },
    )
}

fn hover_element(call: &Call, Hover { target, outcome }: Hover) -> Result<String> {
    target.validate()?;
    let expects = outcome.expect.is_some();
    let mut action = Action::begin(call, outcome)?;
    let shield = action.shield();
    leave_own_overlay(&mut action, &target)?;
    let (ready, has_tooltip) = action.attempt(&target, Readiness::POINT_AT, |view, ready| {
        let has_tooltip = view
            .ui
            .layer(ready.index)
            .any(|outer| view.ui[outer].is(Flags::HAS_TOOLTIP));
        view.perform(
            ready.arrive().into(),
            if has_tooltip {
                shield.max(TOOLTIP_WAIT)
            } else {
                shield
            },
        )?;
        Ok(has_tooltip)
    })?;
    let deadline = Instant::now() + TOOLTIP_WAIT.min(call.timeout());
    let tooltip_came = |action: &Action| {
        let (before, ui) = (action.before(), &action.view.ui);
        let floats =
            |index: &usize| ui[*index].is(Flags::FLOATING) || ui[*index].role == Role::Tooltip;
        let is_new = |index: usize| {
            let old = before.by_key(ui[index].key);
            is_notable(ui, index)
                && old.is_none_or(|old| {
                    before[old].is(Flags::HIDDEN) || before[old].name != ui[index].name
                })
        };
        ui.all()
            .filter(floats)
            .any(|root| ui.subtree(root).any(is_new))
    };
    while has_tooltip && !expects && !tooltip_came(&action) && action.view.next_frame(deadline)? {}
    action.finish(format!("hovering over {}", ready.brief))
}

/// What covers the target may be there only because the pointer is on the target already.
fn leave_own_overlay(action: &mut Action, target: &Locator) -> Result<()> {
    let view = &mut action.view;
    let found = target.resolve(&view.ui, Readiness::POINT_AT.need).ok();
    let covered = found.filter(|index| view.ui[*index].is(Flags::COVERED));
    if let Some(area) = covered.and_then(|index| view.ui[index].visible()) {
        let pointer = view.request(&GetPointer {
            window: view.window.id,
        })?;
        if area.contains(pointer.at) && pointer.held.is_empty() {
            view.step(vec![Step::Move {
                to: Point::new(-1.0, -1.0),
            }])?;
        }
    }
    Ok(())
}

fn drag_element(call: &Call, drag: DragElement) -> Result<String> {
    let end = |name: &str, id: &Option<String>, query: &Option<String>| {
        let locator = Locator {
            id: id.clone(),
            query: query.clone(),
            ..Locator::default()
        };
        let both = |_| {
            error!(
                InvalidArgument,
                "give `{name}_id` or `{name}_query`, not both"
            )
        };
        locator
            .is_given()
            .then(|| locator.validate().map(|()| locator).map_err(both))
            .transpose()
    };
    let Some(from) = end("from", &drag.from_id, &drag.from_query)? else {
        bail!(
            InvalidArgument,
            "name what to drag by `from_id` or `from_query`"
        );
    };
    let to = end("to", &drag.to_id, &drag.to_query)?;
    let delta = Point::new(
        drag.delta_x.unwrap_or_default().0,
        drag.delta_y.unwrap_or_default().0,
    );
    if to.is_none() && delta == Point::default() {
        bail!(
            InvalidArgument,
            "say where to drag: `to_id`, `to_query`, or `delta_x` and `delta_y`"
        );
    }
    let mut action = Action::begin(call, drag.outcome)?;
    if let Some(to) = &to {
        action.view.reach(&from, Readiness::PRESS)?;
        action.view.reach(to, Readiness::POINT_AT)?;
    }
    let (ready, (goal, landing)) = action.attempt(&from, Readiness::PRESS, |view, ready| {
        let ui = view.ui.clone();
        let mut steps = ready.approach().to_vec();
        let onto = to.as_ref().map(|to| to.resolve(&ui, Readiness::POINT_AT.need)).transpose()?;
        let mut start = ready.point;
        if let Some(onto) = onto {
            if ui[onto].is(Flags::OUT_OF_VIEW) {
                bail!(NotVisible, "{} and {} are not in view together; batch pointer_down, scroll, hover_element and pointer_up", ready.brief, brief(&ui, onto));
            }
            start = check_place(&ui, onto, Readiness::POINT_AT)?;
            steps.push(Step::Check(gpui_mcp_protocol::Guard { key: ui[onto].key, ..Default::default() }));
        }
        // With a target, a distance counts from its middle, as to drop on one of its edges.
        let bounded = |value: f32| value.clamp(-limits::COORDINATE, limits::COORDINATE);
        let goal = Point::new(bounded(start.x + delta.x), bounded(start.y + delta.y));
        steps.extend(drag.stride.drag(ready.point, goal, Button::Left));
        view.perform(steps, Duration::ZERO)?;
        Ok((goal, to.as_ref().zip(onto).map(|(to, onto)| (to.durable(&ui, onto), brief(&ui, onto)))))
    })?;
    let mut summary = format!("dragged {} to {}", ready.brief, place(goal));
    if let Some((locator, onto)) = landing {
        call.record.targets.borrow_mut().push(locator);
        summary = format!("dragged {} onto {onto}", ready.brief);
    }
    action.finish(summary)
}

fn pointer_click(
    call: &Call,
    ClickAt {
        x,
        y,
        click,
        outcome,
    }: ClickAt,
) -> Result<String> {
    let mut action = Action::begin(call, outcome)?;
    let to = check_inside(&action.view.window, Point::new(x.0, y.0))?;
    let summary = format!("{} at {}", click.verb(), spot_text(&action.view.ui, to));
    action.perform(click.steps([Step::Move { to }]))?;
    action.finish(summary)
}

fn pointer_location(call: &Call, Location { format }: Location) -> Result<Output> {
    let view = call.view()?;
    let pointer = view.request(&GetPointer {
        window: view.window.id,
    })?;
    if format == Some(Format::Json) {
        return Ok(call.reply.json(
            &json!({"x": pixels(pointer.at.x), "y": pixels(pointer.at.y), "held": pointer.held}),
        ));
    }
    let held: String = pointer
        .held
        .iter()
        .map(|button| format!(", holding {}", button_name(*button)))
        .collect();
    Ok(format!(
        "the pointer is at {}{held}",
        spot_text(&view.ui, pointer.at)
    )
    .into())
}

fn button_name(button: Button) -> &'static str {
    match button {
        Button::Left => "the left button",
        Button::Right => "the right button",
        Button::Middle => "the middle button",
    }
}

/// It may leave the window, as a drag does.
fn pointer_move(call: &Call, MoveTo { x, y, outcome }: MoveTo) -> Result<String> {
    let mut action = Action::begin(call, outcome)?;
    let to = Point::new(x.0, y.0);
    let window = &action.view.window;
    let outside = to.x < 0.0 || to.y < 0.0 || check_inside(window, to).is_err();
    if outside
        && action
            .view
            .request(&GetPointer { window: window.id })?
            .held
            .is_empty()
    {
        bail!(
            InvalidArgument,
            "{} is outside the window, which is {}x{}; only a drag may leave it",
            place(to),
            window.width,
            window.height
        );
    }
    action.perform(vec![Step::Move { to }])?;
    let summary = format!("moved the pointer to {}", spot_text(&action.view.ui, to));
    action.finish(summary)
}

fn pointer_down(call: &Call, hold: Hold) -> Result<String> {
    press_or_release(call, hold, true)
}

fn pointer_up(call: &Call, hold: Hold) -> Result<String> {
    press_or_release(call, hold, false)
}

fn press_or_release(call: &Call, Hold { at, press, outcome }: Hold, down: bool) -> Result<String> {
    let at = at.point()?;
    let mut action = Action::begin(call, outcome)?;
    let (view, button) = (&action.view, press.button());
    let pointer = view.request(&GetPointer {
        window: view.window.id,
    })?;
    let name = button_name(button);
    match (down, pointer.held.contains(&button)) {
        (true, true) => bail!(
            InvalidArgument,
            "{name} is held already; pointer_up lets go of it"
        ),
        (false, false) => bail!(
            InvalidArgument,
            "{name} is not held; pointer_down presses it"
        ),
        _ => {}
    }
    if let Some(at) = at.filter(|_| down) {
        check_inside(&view.window, at)?;
    }
    let (verb, step) = match down {
        true => ("holding", Step::Down { button, count: 1 }),
        false => ("released", Step::Up { button, count: 1 }),
    };
    let summary = format!(
        "{verb} {name} at {}",
        spot_text(&view.ui, at.unwrap_or(pointer.at))
    );
    let steps = [press.hold(), at.map(|to| Step::Move { to }), Some(step)];
    action.perform(steps.into_iter().flatten().collect())?;
    action.finish(summary)
}

fn pointer_drag(call: &Call, drag: DragPoints) -> Result<String> {
    let mut action = Action::begin(call, drag.outcome)?;
    let from = check_inside(
        &action.view.window,
        Point::new(drag.from_x.0, drag.from_y.0),
    )?;
    let to = Point::new(drag.to_x.0, drag.to_y.0);
    let summary = format!(
        "dragged from {} to {}",
        spot_text(&action.view.ui, from),
        place(to)
    );
    let start = drag
        .press
        .hold()
        .into_iter()
        .chain([Step::Move { to: from }]);
    action.perform(
        start
            .chain(drag.stride.drag(from, to, drag.press.button()))
            .collect(),
    )?;
    action.finish(summary)
}
