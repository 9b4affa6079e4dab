//! Faults of layout: text that is cut off, and controls that overlap or leave the window.

use super::{Finding, Rule, is_target};
use crate::{
    args::quote::pixels,
    tree::{
        line::{addressed, built_at},
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Flags, Point, WindowInfo};

/// Shared borders and rounding.
const SLACK: f32 = 1.5;

pub fn cut_off(ui: &Ui, index: usize) -> Option<String> {
    let is_cut = |other: usize| ui[other].is(Flags::CUT_OFF);
    let has_tooltip = || {
        ui.layer(index)
            .take(3)
            .any(|outer| ui[outer].is(Flags::HAS_TOOLTIP))
    };
    (is_cut(index) && !ui.descendants(index).any(is_cut) && !has_tooltip())
        .then(|| "has its text cut off; give it room, let it wrap, or add a tooltip".into())
}

pub fn outside(ui: &Ui, window: &WindowInfo, index: usize) -> Option<String> {
    if !is_target(ui, index) {
        return None;
    }
    let bounds = ui[index].bounds;
    let scrolls = |along: fn(Point) -> f32| {
        ui.scrollers(index)
            .filter_map(|area| ui[area].scroll)
            .any(|scroll| along(scroll.max) > 0.0 || scroll.rows.is_some())
    };
    let beyond = |start: f32, end: f32, size: f32| (-start).max(end - size);
    let across =
        Some(beyond(bounds.x, bounds.right(), window.width)).filter(|_| !scrolls(|max| max.x));
    let down =
        Some(beyond(bounds.y, bounds.bottom(), window.height)).filter(|_| !scrolls(|max| max.y));
    let distance = across
        .into_iter()
        .chain(down)
        .reduce(f32::max)
        .filter(|distance| *distance > SLACK)?;
    Some(format!(
        "reaches {} pixels outside the window, and nothing scrolls to it",
        pixels(distance)
    ))
}

/// The popover, dialog or scroll area that a node moves with. What lies in another may pass over it.
fn plane(ui: &Ui, index: usize) -> Option<usize> {
    let starts_plane = |outer: &usize| {
        let node = &ui[*outer];
        node.is(Flags::FLOATING)
            || node.role.is_dialog()
            || (*outer != index && node.scroll.is_some())
    };
    ui.layer(index).find(starts_plane)
}

pub fn overlaps(ui: &Ui) -> Vec<Finding> {
    let is_open_to_view = |index: &usize| {
        let behind_backdrop = ui[*index]
            .covered_by
            .is_some_and(|cover| !is_target(ui, cover as usize));
        is_target(ui, *index) && !behind_backdrop
    };
    let placed = |index: usize| Some((ui[index].visible()?, index, plane(ui, index)));
    let mut targets: Vec<_> = ui
        .all()
        .filter(is_open_to_view)
        .filter_map(placed)
        .collect();
    targets.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let mut findings = Vec::new();
    for (position, (area, one, plane)) in targets.iter().enumerate() {
        let level = targets[position + 1..]
            .iter()
            .take_while(|other| other.0.y < area.bottom());
        for (other_area, other, _) in level.filter(|other| other.2 == *plane) {
            let (under, over) = (*one.min(other), *one.max(other));
            let shared = area
                .intersect(other_area)
                .filter(|shared| shared.width.min(shared.height) > SLACK);
            if let Some(shared) = shared.filter(|_| !ui.subtree(under).contains(&over)) {
                let (width, height) = (pixels(shared.width), pixels(shared.height));
                let detail = format!(
                    "shares {width}x{height} with {}{}",
                    addressed(ui, over),
                    built_at(ui, over)
                );
                findings.push(Finding {
                    rule: Rule::Overlap,
                    index: under,
                    other: Some(over),
                    detail,
                });
                // One for each control, or a pile of them would give a finding for every pair.
                break;
            }
        }
    }
    findings
}
