//! Tools that scroll: by the wheel, to an element, or until a text shows.

use super::pointer::{Spot, spot_text};
use crate::{
    act::{
        action::{Action, Outcome},
        actionability::Readiness,
        gesture::check_inside,
        seek::{Sought, has_such_rows, return_step, seek},
    },
    args::{
        arguments::{Delta, arguments},
        quote::quote_short,
    },
    call::{Call, Tool},
    tree::{
        line::{addressed, brief, scroll_position},
        locator::{Ability, Locator, labels},
        matcher::{holds, normalize},
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Flags, GetPointer, Key, Point, Result, Step, bail, limits};
use std::time::{Duration, Instant};

/// How long an area that scrolls smoothly may take to come to rest.
const GLIDE: Duration = Duration::from_millis(600);

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "scroll",
            "Turn the wheel over a target or at x, y (default: the main scroll area), or scroll until a text shows, also in virtual lists. A target alone is scrolled into view.",
            scroll,
        ).listed().harmless(),
        Tool::new("pointer_scroll", "Turn the wheel where the pointer is, or at coordinates.", pointer_scroll).harmless(),
    ]
}

arguments! {
    #[derive(Clone, Copy)]
    struct Turn {
        delta_x: Option<Delta>,
        /// Pixels; positive goes down
        delta_y: Option<Delta>,
    }

    struct Scrolling {
        target: Locator,
        at: Spot,
        turn: Turn,
        /// Text or #id to find and show
        until: Option<String>,
        outcome: Outcome,
    }

    struct Wheel { at: Spot, turn: Turn, outcome: Outcome }
}

impl Turn {
    fn delta(self) -> Option<Point> {
        let delta = Point::new(
            self.delta_x.unwrap_or_default().0,
            self.delta_y.unwrap_or_default().0,
        );
        (delta != Point::default()).then_some(delta)
    }
}

const OVER_AREA: Readiness = Readiness {
    need: Ability::Scrolling,
    ..Readiness::POINT_AT
};

fn scroll(
    call: &Call,
    Scrolling {
        target,
        at,
        turn,
        until,
        outcome,
    }: Scrolling,
) -> Result<String> {
    let at = at.point()?;
    if at.is_some() && target.is_given() {
        bail!(InvalidArgument, "give a target or `x` and `y`, not both");
    }
    if let Some(until) = until.filter(|until| !until.trim().is_empty()) {
        let action = Action::begin_within(call, outcome, limits::LONGEST_WAIT)?;
        return scroll_until(action, &target, at, &until);
    }
    if turn.delta().is_none() && !target.is_given() {
        bail!(
            InvalidArgument,
            "give `delta_x` or `delta_y`, or `until`, or a target to scroll into view"
        );
    }
    let mut action = Action::begin(call, outcome)?;
    let Some(delta) = turn.delta() else {
        action.mark()?;
        let index = action.view.reveal(&target)?;
        let summary = format!("{} is in view", brief(&action.view.ui, index));
        return action.finish(summary);
    };
    let wheel = |to| vec![Step::Move { to }, Step::Wheel { delta }];
    let over = if target.is_given() {
        let (ready, _) = action.attempt(&target, OVER_AREA, |view, ready| {
            let mut steps = wheel(free_point(&view.ui, ready.index, delta).unwrap_or(ready.point));
            steps.insert(0, Step::Check(ready.guard.clone()));
            view.perform(steps, Duration::ZERO)
        })?;
        ready.brief
    } else {
        let (ui, window) = (action.view.ui.clone(), &action.view.window);
        let moves =
            |area: &usize| ui[*area].visible().is_some() && scrolls_along(&ui, *area, delta);
        let main = areas(&ui, ui.all()).into_iter().find(moves);
        let to = match at {
            Some(at) => check_inside(window, at)?,
            None => main
                .and_then(|area| free_point(&ui, area, delta).or(ui[area].point()))
                .unwrap_or(Point::new(window.width / 2.0, window.height / 2.0)),
        };
        action.perform(wheel(to))?;
        main.filter(|_| at.is_none())
            .map_or_else(|| spot_text(&ui, to), |area| brief(&ui, area))
    };
    finish_wheel(action, &over)
}

fn pointer_scroll(call: &Call, Wheel { at, turn, outcome }: Wheel) -> Result<String> {
    let Some(delta) = turn.delta() else {
        bail!(InvalidArgument, "give `delta_x` or `delta_y`");
    };
    let mut action = Action::begin(call, outcome)?;
    let view = &action.view;
    let to = match at.point()? {
        Some(at) => check_inside(&view.window, at)?,
        None => {
            view.request(&GetPointer {
                window: view.window.id,
            })?
            .at
        }
    };
    let over = spot_text(&view.ui, to);
    action.perform(vec![Step::Move { to }, Step::Wheel { delta }])?;
    finish_wheel(action, &over)
}

fn finish_wheel(mut action: Action, over: &str) -> Result<String> {
    let offsets = |ui: &Ui| -> Vec<_> {
        ui.tree
            .nodes
            .iter()
            .filter_map(|node| Some((node.key, node.scroll?.offset)))
            .collect()
    };
    // The rows that go by are no news.
    action.view.passing = None;
    let deadline = Instant::now() + GLIDE;
    while action.view.ui.tree.animating && !action.view.closed {
        let before = offsets(&action.view.ui);
        if !action.view.next_frame(deadline)? || before == offsets(&action.view.ui) {
            break;
        }
    }
    let (before, after) = (action.before(), &action.view.ui);
    let moved = |index: &usize| {
        let position =
            |ui: &Ui, index: usize| ui[index].scroll.map(|scroll| (scroll.offset, scroll.rows));
        after[*index].scroll.is_some()
            && before
                .by_key(after[*index].key)
                .is_some_and(|old| position(before, old) != position(after, *index))
    };
    let describe = |index| {
        format!(
            "{} to {}",
            brief(after, index),
            scroll_position(&after[index].scroll.unwrap_or_default())
        )
    };
    let moved: Vec<_> = after.all().filter(moved).take(4).map(describe).collect();
    // An editor or a canvas scrolls by itself, and shows only that it was drawn anew.
    let listens = after
        .tree
        .nodes
        .iter()
        .any(|node| node.is(Flags::TAKES_WHEEL) && node.scroll.is_none());
    let summary = match moved.is_empty() {
        false => format!("scrolled {}", moved.join(", and ")),
        true if listens => format!(
            "turned the wheel at {over}; nothing moved that the tree knows as a scroll area"
        ),
        true => format!(
            "turned the wheel at {over}; nothing moved: it is at its end, or does not scroll that way"
        ),
    };
    action.finish(summary)
}

fn scrolls_along(ui: &Ui, index: usize, delta: Point) -> bool {
    ui[index].scroll.is_some_and(|scroll| {
        (delta.x != 0.0 && scroll.max.x > 0.0)
            || (delta.y != 0.0 && (scroll.max.y > 0.0 || scroll.rows.is_some()))
    })
}

/// The reachable scroll areas among some nodes: those of a popover first, then the largest.
fn areas(ui: &Ui, among: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut areas: Vec<_> = among
        .filter(|index| ui[*index].scroll.is_some() && ui.is_reachable(*index))
        .collect();
    areas.sort_by_key(|index| {
        let floats = ui.layer(*index).any(|outer| ui[outer].is(Flags::FLOATING));
        std::cmp::Reverse((
            floats,
            ui[*index].visible().map_or(0, |rect| rect.area() as u64),
        ))
    });
    areas
}

/// A point of a scroll area at which the wheel reaches no other that lies in or over it.
fn free_point(ui: &Ui, area: usize, delta: Point) -> Option<Point> {
    let port = ui[area]
        .visible()
        .filter(|_| scrolls_along(ui, area, delta))?;
    let nested = ui
        .descendants(area)
        .filter(|inner| ui[*inner].scroll.is_some() || ui[*inner].is(Flags::TAKES_WHEEL));
    let above = ui
        .all()
        .filter(|other| ui[*other].is(Flags::FLOATING) && !ui.subtree(*other).contains(&area));
    let taken: Vec<_> = nested
        .chain(above)
        .filter_map(|other| ui[other].visible())
        .collect();
    let parts = [0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95, 0.01, 0.99];
    let at = |across: f32, down: f32| {
        Point::new(port.x + port.width * across, port.y + port.height * down)
    };
    let grid = parts
        .into_iter()
        .flat_map(|across| parts.map(|down| at(across, down)));
    ui[area]
        .point()
        .into_iter()
        .chain(grid)
        .find(|point| !taken.iter().any(|rect| rect.contains(*point)))
}

/// The best match for `until` among some nodes.
fn find(ui: &Ui, among: std::ops::Range<usize>, until: &str) -> Option<usize> {
    let query = normalize(until);
    let usable = |index: &usize| among.contains(index) && !ui[*index].is(Flags::HIDDEN);
    let matches = |locator: Locator| {
        locator
            .matches(ui, Ability::Anything)
            .unwrap_or_default()
            .into_iter()
            .map(|found| found.0)
    };
    let shows = |index: &usize| {
        ui.subtree(*index)
            .flat_map(|inner| labels(&ui[inner]))
            .any(|label| holds(&normalize(label), &query))
    };
    let by_text = || matches(Locator::query(until)).filter(usable).find(shows);
    let by_id = || matches(Locator::id(until.trim())).find(usable);
    if until.starts_with('#') {
        by_id().or_else(by_text)
    } else {
        by_text().or_else(by_id)
    }
}

fn scroll_until(
    mut action: Action,
    target: &Locator,
    at: Option<Point>,
    until: &str,
) -> Result<String> {
    let view = &mut action.view;
    let mut candidates = if target.is_given() {
        // The long timeout is for the search, and a wrong target is not to use it up.
        let timeout = view.call.timeout();
        view.call
            .set_timeout(None, timeout.min(crate::limits::ACTION_TIMEOUT));
        let ready = view.reach(target, OVER_AREA);
        view.call.set_timeout(None, timeout);
        let (index, ui) = (ready?.index, &view.ui);
        view.note_target(target, index);
        let inside = areas(ui, ui.subtree(index));
        let fits = inside.is_empty() && find(ui, ui.subtree(index), until).is_some();
        match (fits, inside.is_empty()) {
            (true, _) => vec![index],
            (_, true) => ui.scrollers(index).take(1).collect(),
            _ => inside,
        }
    } else {
        let ui = &view.ui;
        let is_there = |index: &usize| {
            at.is_none_or(|at| ui[*index].visible().is_some_and(|rect| rect.contains(at)))
        };
        areas(ui, ui.all().filter(is_there))
    };
    action.mark()?;
    let view = &mut action.view;
    let ui = view.ui.clone();
    let inside = |ui: &Ui, area: usize| find(ui, ui.descendants(area), until);
    let anywhere =
        || find(&ui, ui.all(), until).filter(|index| !target.is_given() && ui.is_reachable(*index));
    let mut found: Option<Key> = candidates
        .iter()
        .find_map(|area| inside(&ui, *area))
        .map(|index| ui[index].key);
    // A label that merely mentions the text must not end the search before it begins.
    let is_whole =
        |index: &usize| labels(&ui[*index]).any(|label| normalize(label) == normalize(until));
    found = found.or_else(|| anywhere().filter(is_whole).map(|index| ui[index].key));
    candidates.sort_by_key(|area| !has_such_rows(&ui, *area, until));
    let mut searched = Vec::new();
    for area in candidates.iter().map(|area| ui[*area].key) {
        if found.is_some() {
            break;
        }
        if let Some(index) = view.ui.by_key(area) {
            // A virtual list that is out of view has no rows.
            let locator = Locator::id(view.ui.any_id(index));
            if view.ui[index].visible().is_none() {
                view.reach(&locator, Readiness::SEE)?;
            }
            match seek(view, area, until, &inside)? {
                Sought::Found(key) => found = Some(key),
                Sought::Absent(how_far) => searched.push(how_far),
            }
            // Of several areas, only the one with the match is left scrolled.
            let position = |ui: &Ui| ui[ui.by_key(area)?].scroll;
            if let (None, 2.., Some(now), Some(was)) =
                (found, candidates.len(), position(&view.ui), position(&ui))
            {
                view.step(vec![return_step(area, now, was)])?;
            }
        }
    }
    let Some(key) = found.or_else(|| anywhere().map(|index| ui[index].key)) else {
        let how_far = if searched.is_empty() {
            "nothing there scrolls".into()
        } else {
            searched.join("; ")
        };
        bail!(NotFound, "no match for {}: {how_far}", quote_short(until));
    };
    let locator = Locator::id(view.ui.any_id(view.again(key)?));
    let covered = view.ui[view.again(key)?].is(Flags::COVERED);
    view.call.set_timeout(
        None,
        view.call
            .timeout()
            .min(view.call.started.elapsed() + crate::limits::ACTION_TIMEOUT),
    );
    let index = view
        .reach(
            &locator,
            Readiness {
                uncovered: covered,
                ..Readiness::SEE
            },
        )?
        .index;
    let summary = format!("scrolled to {}", addressed(&view.ui, index));
    action.finish(summary)
}
