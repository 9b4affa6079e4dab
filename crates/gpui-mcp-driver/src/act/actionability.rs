//! Waits until an element can take an action, and scrolls it into view on the way.

use crate::{
    act::view::View,
    tree::{
        line::{brief, cover},
        locator::{Ability, Locator},
        ui::Ui,
    },
};
use gpui_mcp_protocol::{
    Code, Delivered, Flags, Guard, Key, Point, Rect, Result, Step, bail, error, limits,
};
use std::time::{Duration, Instant};

/// Lists measure their rows as they scroll, so one scroll may not be enough.
const MOST_SCROLLS: usize = 4;
/// An app that asks for frames and draws none for this long is not animating.
const FRAME_GAP: Duration = Duration::from_millis(100);

/// What must be true of a target, beside being on screen and at rest.
#[derive(Clone, Copy, Debug)]
pub struct Readiness {
    pub need: Ability,
    pub enabled: bool,
    pub writable: bool,
    pub uncovered: bool,
    /// Scroll to it even when a part of it shows.
    pub whole: bool,
}

impl Readiness {
    pub const POINT_AT: Self = Self {
        need: Ability::Anything,
        enabled: false,
        writable: false,
        uncovered: true,
        whole: false,
    };
    pub const PRESS: Self = Self {
        enabled: true,
        ..Self::POINT_AT
    };
    pub const SEE: Self = Self {
        uncovered: false,
        whole: true,
        ..Self::POINT_AT
    };

    pub const fn edit(need: Ability) -> Self {
        Self {
            need,
            writable: true,
            ..Self::PRESS
        }
    }
}

/// An element that is ready, in the view's frame.
pub struct Ready {
    pub index: usize,
    pub key: Key,
    pub point: Point,
    /// What the app is to check again in the turn that acts.
    pub guard: Guard,
    /// For the result.
    pub brief: String,
    /// It had to be scrolled into view.
    pub scrolled: bool,
}

impl Ready {
    /// Moves the pointer onto the element, and checks that it has arrived.
    pub fn approach(&self) -> [Step; 2] {
        let guard = Guard {
            under_pointer: true,
            ..self.guard.clone()
        };
        [Step::Move { to: self.point }, Step::Check(guard)]
    }

    /// Checks first, and then moves: what the pointer itself brings up is not in its way.
    pub fn arrive(&self) -> [Step; 2] {
        let guard = Guard {
            under_pointer: true,
            pointer: Some(self.point),
            ..self.guard.clone()
        };
        [Step::Check(guard), Step::Move { to: self.point }]
    }
}

impl View<'_> {
    /// Waits for an element and brings as much of it as fits into view.
    pub fn reveal(&mut self, locator: &Locator) -> Result<usize> {
        let index = self.reach(locator, Readiness::SEE)?.index;
        self.note_target(locator, index);
        Ok(index)
    }

    /// Waits, within the call's timeout, until the element is as wanted. The error is
    /// that of what was last in the way.
    pub fn reach(&mut self, locator: &Locator, wanted: Readiness) -> Result<Ready> {
        locator.validate()?;
        // What only looks disabled is waited for like what is, but then gets the input all the same.
        match self.reach_once(locator, wanted, false) {
            Err(fault) if matches!(fault.code, Code::Disabled | Code::ReadOnly) => {
                self.reach_once(locator, wanted, true)
            }
            reached => reached,
        }
    }

    fn reach_once(
        &mut self,
        locator: &Locator,
        wanted: Readiness,
        has_waited: bool,
    ) -> Result<Ready> {
        let mut scrolls = 0;
        let mut last_seen = None;
        self.until(|view| {
            loop {
                view.check_open()?;
                let ui = view.ui.clone();
                let index = locator.resolve(&ui, wanted.need)?;
                let node = &ui[index];
                if !has_waited {
                    check_state(&ui, index, wanted)?;
                }
                view.allow_inferred_state(&ui, index, wanted)?;
                if wanted.uncovered {
                    view.check_unblocked(|| brief(&ui, index))?;
                }
                let steps = scroll_steps(&ui, index, wanted);
                if !steps.is_empty() && scrolls < MOST_SCROLLS && !view.call.state.options.read_only
                {
                    scrolls += 1;
                    match view.step(steps) {
                        // Looking is allowed where input is not, and a part of it shows.
                        Err(fault)
                            if fault.code == Code::Denied
                                && node.visible().is_some()
                                && wanted.whole =>
                        {
                            scrolls = MOST_SCROLLS
                        }
                        scrolled => drop(scrolled?),
                    }
                    continue;
                }
                let point = check_place(&ui, index, wanted)?;
                let seen = Some((node.key, node.bounds));
                if ui.tree.animating && last_seen != seen {
                    let moved = std::mem::replace(&mut last_seen, seen).is_some();
                    if moved && Instant::now() >= view.call.deadline() {
                        bail!(
                            Timeout,
                            "{} is still moving; allow a longer `timeout_ms`",
                            brief(&ui, index)
                        );
                    }
                    view.observe(FRAME_GAP)?;
                    continue;
                }
                let guard = Guard {
                    key: node.key,
                    name: node.name.clone().filter(|_| locator.is_by_query()),
                    enabled: wanted.enabled,
                    writable: wanted.writable,
                    ..Guard::default()
                };
                return Ok(Ready {
                    index,
                    key: node.key,
                    point,
                    guard,
                    brief: brief(&ui, index),
                    scrolled: scrolls > 0,
                });
            }
        })
    }

    /// Refuses a state that the app declares, and only notes one that is inferred.
    pub fn allow_inferred_state(&self, ui: &Ui, index: usize, wanted: Readiness) -> Result<()> {
        match check_state(ui, index, wanted) {
            Err(fault) if fault.code != Code::NotVisible && ui[index].is(Flags::STATE_INFERRED) => {
                self.call.record.doubt.replace(Some(fault));
                Ok(())
            }
            checked => checked,
        }
    }

    /// Reaches the element and tries a gesture on it, anew each time that the app
    /// finds it changed.
    pub fn attempt<T>(
        &mut self,
        locator: &Locator,
        wanted: Readiness,
        mut gesture: impl FnMut(&mut Self, &Ready) -> Result<T>,
    ) -> Result<(Ready, T)> {
        let mut late = false;
        loop {
            let ready = self.reach(locator, wanted)?;
            let seen = self.ui.clone();
            let fault = match gesture(self, &ready) {
                Err(fault) if fault.code == Code::Mismatch && fault.delivered == Delivered::No => {
                    fault
                }
                outcome => {
                    self.call
                        .record
                        .targets
                        .borrow_mut()
                        .push(locator.durable(&seen, ready.index));
                    return Ok((ready, outcome?));
                }
            };
            // One more look after the deadline, to name what is in the way now.
            let deadline = self.call.deadline();
            let is_new = self.observe(Duration::ZERO)? || self.ui.tree.frame != seen.tree.frame;
            if late || !(is_new || self.next_frame(deadline)?) {
                return Err(error!(
                    Mismatch,
                    "{} was not acted on: {}", ready.brief, fault.message
                ));
            }
            late = Instant::now() >= deadline;
        }
    }
}

fn check_state(ui: &Ui, index: usize, wanted: Readiness) -> Result<()> {
    let (node, name) = (&ui[index], || brief(ui, index));
    if node.is(Flags::HIDDEN) {
        bail!(
            NotVisible,
            "{} is invisible or has no size; open or hover what shows it",
            name()
        );
    }
    let is = if node.is(Flags::STATE_INFERRED) {
        "looks"
    } else {
        "is"
    };
    if wanted.enabled && node.is(Flags::DISABLED) {
        bail!(
            Disabled,
            "{} {is} disabled; do what enables it first",
            name()
        );
    }
    if wanted.writable && node.is(Flags::READ_ONLY) {
        bail!(
            ReadOnly,
            "{} {is} read-only; it can be read with get_element",
            name()
        );
    }
    Ok(())
}

/// Where to press the node, or what keeps a press from it.
pub fn check_place(ui: &Ui, index: usize, wanted: Readiness) -> Result<Point> {
    let on_screen = ui.layer(index).find(|outer| ui[*outer].visible().is_some());
    if let Some(covered) =
        on_screen.filter(|outer| wanted.uncovered && ui[*outer].is(Flags::COVERED))
    {
        let other = ui[covered]
            .covered_by
            .map(|other| cover(ui, other as usize));
        let other = other.unwrap_or_else(|| "another element".into());
        bail!(
            Covered,
            "{} is covered by {other}; close or move that first",
            brief(ui, index)
        );
    }
    let Some(visible) = ui[index].visible() else {
        bail!(
            NotVisible,
            "{} is clipped or outside the window, and was not brought into view by scrolling; \
             enlarge the window or what holds it",
            brief(ui, index)
        );
    };
    Ok(ui[index].point().unwrap_or(visible.center()))
}

/// The scrolling that would bring a node into view or out from under a bar, if any.
pub fn scroll_steps(ui: &Ui, index: usize, wanted: Readiness) -> Vec<Step> {
    let node = &ui[index];
    let covered = wanted.uncovered && node.is(Flags::COVERED);
    let partial = wanted.whole && node.clipped.is_some();
    let behind_modal = || {
        wanted.uncovered
            && ui
                .scrollers(index)
                .last()
                .is_some_and(|area| ui.is_behind(area))
    };
    if !(node.is(Flags::OUT_OF_VIEW) || covered || partial) || behind_modal() {
        return Vec::new();
    }
    let mut steps = Vec::new();
    let mut rect = node.bounds;
    for area in ui.scrollers(index).map(|area| &ui[area]) {
        let scroll = area.scroll.unwrap_or_default();
        // Where no other area moves this one, only the part that shows is of use.
        let outermost = ui
            .by_key(area.key)
            .is_some_and(|area| ui.scrollers(area).next().is_none());
        let port = area.visible().filter(|_| outermost).unwrap_or(area.bounds);
        let along =
            |start: f32, size: f32, port_start: f32, port_size: f32, offset: f32, max: f32| {
                let inside =
                    start >= port_start - 0.5 && start + size <= port_start + port_size + 0.5;
                let centred = start - port_start - (port_size - size).max(0.0) / 2.0;
                let delta = if inside && !covered {
                    0.0
                } else {
                    centred.round()
                };
                delta.min(max - offset).max(-offset)
            };
        // A list knows neither its height nor its offset until it has measured every row.
        let (top, bottom) = match scroll.rows {
            Some(_) => (limits::COORDINATE, 2.0 * limits::COORDINATE),
            None => (scroll.offset.y, scroll.max.y),
        };
        let delta = Point::new(
            along(
                rect.x,
                rect.width,
                port.x,
                port.width,
                scroll.offset.x,
                scroll.max.x,
            ),
            along(rect.y, rect.height, port.y, port.height, top, bottom),
        );
        if delta.x.abs() >= 1.0 || delta.y.abs() >= 1.0 {
            steps.push(Step::ScrollBy {
                key: area.key,
                delta,
            });
        }
        let moved: Rect = rect.moved(-delta.x, -delta.y);
        rect = moved.intersect(&port).unwrap_or(moved);
    }
    steps
}
