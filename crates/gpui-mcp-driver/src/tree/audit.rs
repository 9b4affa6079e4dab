//! The rules of `audit_ui`, as functions of one frame.

mod contrast;
mod keyboard;
mod layout;
#[cfg(test)]
mod tests;

use crate::{
    args::quote::pixels,
    tree::{locator::labels, ui::Ui},
};
use gpui_mcp_capture::Image;
use gpui_mcp_protocol::{Flags, Role, WindowInfo};

/// WCAG 2.5.8.
const SMALLEST_TARGET: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Name,
    Size,
    Contrast,
    Keyboard,
    CutOff,
    Overlap,
    Outside,
}

impl Rule {
    pub const ALL: [Self; 7] = [
        Self::Name,
        Self::Size,
        Self::Contrast,
        Self::Keyboard,
        Self::CutOff,
        Self::Overlap,
        Self::Outside,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Size => "size",
            Self::Contrast => "contrast",
            Self::Keyboard => "keyboard",
            Self::CutOff => "cut_off",
            Self::Overlap => "overlap",
            Self::Outside => "outside",
        }
    }
}

pub struct Finding {
    pub rule: Rule,
    pub index: usize,
    /// The second element of an overlap.
    pub other: Option<usize>,
    /// What is wrong, and what to do.
    pub detail: String,
}

/// All findings, by rule and then in the order of the tree. Contrast needs the window's picture.
pub fn audit(ui: &Ui, window: &WindowInfo, picture: Option<(&Image, f32)>) -> Vec<Finding> {
    let mut findings = layout::overlaps(ui);
    let floating: Vec<_> = ui
        .all()
        .filter(|index| ui[*index].is(Flags::FLOATING))
        .collect();
    for index in ui.all().filter(|index| !ui[*index].is(Flags::HIDDEN)) {
        let faint = |(image, scale)| contrast::check(ui, index, &floating, image, scale);
        let faults = [
            (Rule::Name, unnamed(ui, index)),
            (Rule::Size, small(ui, index)),
            (Rule::Contrast, picture.and_then(faint)),
            (Rule::Keyboard, keyboard::unreachable(ui, index)),
            (Rule::CutOff, layout::cut_off(ui, index)),
            (Rule::Outside, layout::outside(ui, window, index)),
        ];
        let finding = |(rule, detail): (Rule, Option<String>)| {
            Some(Finding {
                rule,
                index,
                other: None,
                detail: detail?,
            })
        };
        findings.extend(faults.into_iter().filter_map(finding));
    }
    findings.sort_by_key(|finding| (finding.rule, finding.index));
    findings
}

/// Something that a person aims at, and not a panel or backdrop that listens to the mouse.
fn is_target(ui: &Ui, index: usize) -> bool {
    let node = &ui[index];
    let holder = matches!(
        node.role,
        Role::Group | Role::Dialog | Role::AlertDialog | Role::Text
    ) || keyboard::is_composite(node);
    node.is(Flags::CONTROL) && !node.is(Flags::HIDDEN) && !holder
}

fn unnamed(ui: &Ui, index: usize) -> Option<String> {
    let has_words = |inner: usize| {
        ui[inner].is(Flags::REDACTED) && !ui[inner].is(Flags::EDITABLE)
            || labels(&ui[inner]).any(|label| !label.trim().is_empty())
    };
    (is_target(ui, index) && !ui.subtree(index).any(has_words))
        .then(|| "has no name; give it text or .aria_label(…)".into())
}

fn small(ui: &Ui, index: usize) -> Option<String> {
    let node = &ui[index];
    let (width, height) = (pixels(node.bounds.width), pixels(node.bounds.height));
    let is_small = width.min(height) < f64::from(SMALLEST_TARGET);
    (is_target(ui, index) && !node.is(Flags::DISABLED) && is_small && !is_inline_link(ui, index))
        .then(|| {
            format!("is {width}x{height}; make it at least {SMALLEST_TARGET}x{SMALLEST_TARGET}")
        })
}

/// A link in a sentence, whose size is that of the text around it.
fn is_inline_link(ui: &Ui, index: usize) -> bool {
    let link = ui[index].bounds;
    let adjoins = |other: usize| {
        let text = ui[other].bounds;
        let gap = (text.x - link.right()).max(link.x - text.right());
        ui[other].role == Role::Text
            && (text.y..text.bottom()).contains(&link.center().y)
            && gap < link.height
    };
    let neighbours = [index.checked_sub(1), Some(ui.subtree(index).end)];
    ui[index].role == Role::Link
        && neighbours
            .into_iter()
            .flatten()
            .filter(|other| ui.all().contains(other))
            .any(adjoins)
}
