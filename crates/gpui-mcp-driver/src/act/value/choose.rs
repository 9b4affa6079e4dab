//! Picks an option of a select, a radio group, a tab list or a list box.

use super::{click, not_taken, settle};
use crate::{
    act::{
        action::Action,
        actionability::{Readiness, Ready},
        seek::{Sought, seek},
    },
    args::quote::quote_short,
    tree::{
        locator::{Ability, Locator, labels, list},
        matcher::{holds, normalize},
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Checked, Delivered, Flags, Node, Result, Step, bail, error};

const MOST_OPTIONS: usize = 20;

/// Clicks an option: of a select, which is opened first, or of a group that shows them all.
pub fn choose(
    action: &mut Action,
    target: &Locator,
    ready: &Ready,
    value: &str,
    is_select: bool,
) -> Result<String> {
    let query = normalize(value);
    if query.is_empty() {
        bail!(
            InvalidArgument,
            "`value` must be the label of an option of {}",
            ready.brief
        );
    }
    let closed = action.view.ui.clone();
    let select = &closed[ready.index];
    if select
        .value
        .as_deref()
        .is_some_and(|shown| normalize(shown) == query)
        && select.expanded != Some(true)
    {
        return Ok(format!("{} is already {}", ready.brief, quote_short(value)));
    }
    let was_open = !is_select || select.expanded == Some(true);
    if !was_open {
        click(action, target, Readiness::edit(Ability::Value))?;
        action.view.call.record.delivered.set(Delivered::Partly);
    }
    action.mark()?;
    let offered = |ui: &Ui, index: usize| {
        let is_new = closed
            .by_key(ui[index].key)
            .is_none_or(|old| closed[old].is(Flags::HIDDEN));
        let own = ui.by_key(ready.key);
        let inside = own.is_some_and(|own| ui.descendants(own).contains(&index));
        let layer = |index| {
            ui.layer(index)
                .last()
                .filter(|root| ui[*root].is(Flags::FLOATING))
        };
        let in_popup = is_select && layer(index).is_some() && own.and_then(layer) != layer(index);
        let belongs = if was_open { inside || in_popup } else { is_new };
        belongs && !ui[index].is(Flags::HIDDEN | Flags::EDITABLE)
    };
    let options = |ui: &Ui| -> Vec<usize> {
        ui.all()
            .filter(|index| labels(&ui[*index]).next().is_some() && offered(ui, *index))
            .collect()
    };
    let fitting = |ui: &Ui, exact: bool| -> Vec<usize> {
        let locator = Locator {
            exact: Some(exact),
            ..Locator::query(value)
        };
        let matches = locator
            .matches(ui, Ability::Anything)
            .unwrap_or_default()
            .into_iter()
            .map(|found| found.0);
        let shows = |index: &usize| {
            ui.subtree(*index)
                .flat_map(|inner| labels(&ui[inner]))
                .any(|label| holds(&normalize(label), &query))
        };
        matches
            .filter(|index| offered(ui, *index))
            .filter(shows)
            .collect()
    };
    let view = &mut action.view;
    view.until(|view| match options(&view.ui).is_empty() {
        true => bail!(
            NotFound,
            "{} shows no options; click it and look at what opens",
            ready.brief
        ),
        false => Ok(()),
    })?;
    let opened = view.ui.clone();
    let mut option = fitting(&opened, true)
        .first()
        .map(|index| opened[*index].key);
    let area = opened.all().find(|index| {
        opened[*index].scroll.is_some()
            && (offered(&opened, *index) || opened[*index].key == ready.key)
    });
    if let Some(area) = area
        .filter(|_| option.is_none())
        .map(|area| opened[area].key)
    {
        view.call.set_timeout(
            None,
            view.call
                .timeout()
                .max(gpui_mcp_protocol::limits::LONGEST_WAIT),
        );
        // A whole match anywhere in the list beats a partial one in view.
        for exact in [true, false] {
            if let Sought::Found(key) = seek(view, area, value, &|ui, _| {
                fitting(ui, exact).first().copied()
            })? {
                option = exact.then_some(key);
                break;
            }
        }
        view.call.set_timeout(
            None,
            view.call.started.elapsed() + crate::limits::ACTION_TIMEOUT,
        );
    }
    let ui = view.ui.clone();
    let option = match (option, &fitting(&ui, false)[..]) {
        (Some(key), _) => view.again(key)?,
        (None, [only]) => *only,
        (None, several) => {
            let (name, value) = (&ready.brief, quote_short(value));
            let fault = match several {
                [] => {
                    let mut labels: Vec<_> = options(&opened)
                        .into_iter()
                        .map(|option| quote_short(&opened.text(option)))
                        .collect();
                    labels.dedup();
                    labels.truncate(MOST_OPTIONS);
                    error!(
                        NotFound,
                        "{name} has no option {value}; among its options are {}",
                        labels.join(", ")
                    )
                }
                _ => error!(
                    Ambiguous,
                    "several options of {name} match {value}; give one's whole label:{}",
                    list(&ui, several)
                ),
            };
            if !was_open {
                action.perform(vec![Step::Key {
                    keystroke: "escape".into(),
                }])?;
                // It is closed again, with nothing chosen.
                action.view.call.record.delivered.set(Delivered::No);
            }
            return Err(fault);
        }
    };
    let (label, key) = (ui.text(option), ui[option].key);
    let is_chosen = |node: &Node| {
        node.checked
            .map(|checked| checked == Checked::Yes)
            .or(node.selected)
    };
    let others = options(&opened)
        .into_iter()
        .filter(|other| opened[*other].key != key);
    let mut other_labels: Vec<_> = others.map(|other| normalize(&opened.text(other))).collect();
    other_labels.retain(|other| !normalize(&label).contains(other));
    let was_chosen = is_chosen(&ui[option]) == Some(true);
    if !is_select && was_chosen {
        return Ok(format!(
            "{} is already {}",
            ready.brief,
            quote_short(&label)
        ));
    }
    click(action, &Locator::id(ui.any_id(option)), Readiness::PRESS)?;
    let shown = |ui: &Ui, index: usize| {
        normalize(&ui[index].value.clone().unwrap_or_else(|| ui.text(index)))
    };
    let taken = |ui: &Ui, index: usize| {
        let now = shown(ui, index);
        let marked = ui.by_key(key).and_then(|option| is_chosen(&ui[option]));
        match is_select {
            // The select may show a shorter text than its option, or one of its own.
            true => {
                let changed = now != shown(&closed, ready.index) && !other_labels.contains(&now);
                was_chosen || changed || now == query || now == normalize(&label)
            }
            false => marked != Some(false),
        }
    };
    // The options that the select showed for a moment are no news.
    action.view.passing = None;
    let summary = format!("chose {} in {}", quote_short(&label), ready.brief);
    let Some(index) = settle(action, ready.key, taken)? else {
        return Ok(format!("{summary}, which then went away"));
    };
    let ui = &action.view.ui;
    if !taken(ui, index) {
        return Err(not_taken(action, ready, index, value));
    }
    let is_told = match is_select {
        true => {
            was_chosen
                || holds(&shown(ui, index), &query)
                || holds(&normalize(&label), &shown(ui, index))
        }
        false => ui
            .by_key(key)
            .and_then(|option| is_chosen(&ui[option]))
            .is_some(),
    };
    Ok(match is_told {
        true => summary,
        false => format!("{summary}, which does not name its choice, so that was not checked"),
    })
}
