//! Lists an app's menus, and finds an item in them by its labels.

use crate::{
    args::quote::quote_short,
    tree::{effects::labels, line::without_nulls, matcher::normalize},
};
use gpui_mcp_protocol::{MenuChoice, MenuItem, Result, bail};
use serde_json::{Value, json};

pub const NONE: &str =
    "the app has set no menu bar or dock menu; a menu that it draws is in get_ui_tree";

pub fn lines(items: &[MenuItem], depth: usize) -> Vec<String> {
    let mut all = Vec::new();
    for item in items {
        let mut line = "  ".repeat(depth) + &quote_short(&item.label);
        line.extend((item.keystroke.iter()).map(|keys| format!(" key={}", quote_short(keys))));
        line.extend(item.checked.then_some(" checked"));
        line.extend(item.disabled.then_some(" disabled"));
        all.push(line);
        all.extend(lines(&item.items, depth + 1));
    }
    all
}

pub fn json(item: &MenuItem) -> Value {
    let items = Vec::from_iter(item.items.iter().map(json));
    without_nulls(json!({
        "label": item.label,
        "action": item.action,
        "keystroke": item.keystroke,
        "checked": item.action.as_ref().map(|_| item.checked),
        "enabled": !item.disabled,
        "items": item.action.is_none().then_some(items),
    }))
}

/// `"File" > "Export…"`
pub fn trail(labels: &[String]) -> String {
    Vec::from_iter(labels.iter().map(|label| quote_short(label))).join(" > ")
}

/// Nobody types a label's ellipsis as the app spells it.
fn plain(label: &str) -> String {
    normalize(label.trim_end_matches(['…', '.', ' ']))
}

/// Those that have this very label, or else those that read the same.
pub fn matching<'a>(labels: impl Iterator<Item = &'a String> + Clone, wanted: &str) -> Vec<usize> {
    let places = |fits: &dyn Fn(&str) -> bool| {
        let fitting = labels.clone().enumerate().filter(|(_, label)| fits(label));
        Vec::from_iter(fitting.map(|(place, _)| place))
    };
    let exact = places(&|label| label == wanted);
    match exact.is_empty() {
        true => places(&|label| plain(label) == plain(wanted)),
        false => exact,
    }
}

/// The item that a path of labels leads to, and the labels as the app has them.
pub fn choose(menus: &[MenuItem], path: &[String]) -> Result<(MenuChoice, Vec<String>)> {
    if menus.is_empty() {
        bail!(NotFound, "{NONE}");
    }
    let (mut items, mut places, mut found, mut last) = (menus, Vec::new(), Vec::new(), None);
    for wanted in path {
        let known = items.iter().map(|item| &item.label);
        let menu = match found.is_empty() {
            true => "the menu bar".into(),
            false => trail(&found),
        };
        let place = match matching(known.clone(), wanted)[..] {
            [place] => place,
            [] if items.is_empty() => bail!(NotFound, "{menu} has no items; end `path` there"),
            [] => bail!(
                NotFound,
                "{menu} has no {}. It has {}",
                quote_short(wanted),
                labels(known)
            ),
            _ => bail!(
                Ambiguous,
                "{menu} has several items {}; use dispatch_action with the action that list_menus gives in JSON",
                quote_short(wanted)
            ),
        };
        let item = &items[place];
        places.push(place);
        found.push(item.label.clone());
        if item.disabled {
            bail!(
                Disabled,
                "{} is disabled, by the app or because nothing at the focus handles its action; do what enables it first",
                trail(&found)
            );
        }
        (items, last) = (&item.items, Some(item));
    }
    let Some(item) = last.filter(|item| item.action.is_some()) else {
        bail!(
            InvalidArgument,
            "`path` must lead to an item, and not to a menu; add one of {}",
            labels(items.iter().map(|item| &item.label))
        );
    };
    let label = item.label.clone();
    Ok((MenuChoice { places, label }, found))
}
