//! What an action brought about, as the waits that would check it in another run.

use crate::{
    args::arguments::Object,
    tree::{
        line::tidy,
        locator::{Ability, Locator, labels},
        pairs::{Pairs, is_compared},
        ui::Ui,
        varying,
    },
};
use gpui_mcp_protocol::{Checked, Flags, Node};
use serde_json::{Value, json};

const MOST_CONSEQUENCES: usize = 3;
/// Each may cost a search of the tree.
const MOST_TRIED: usize = 12;
const LONGEST_TEXT: usize = 120;

#[derive(Clone, Debug)]
pub struct Consequence {
    pub target: Locator,
    /// Arguments of `wait_for_state`. With none, the element has only come or gone.
    states: Object,
    /// The element as the action left it. Nothing if it has gone.
    node: Option<Node>,
}

/// The most telling: what was altered, then what came, then what went.
pub fn consequences(before: &Ui, after: &Ui) -> Vec<Consequence> {
    if std::ptr::eq(before, after) {
        return Vec::new();
    }
    let pairs = Pairs::new(before, after, before.all(), after.all());
    let shown = || {
        after
            .all()
            .filter(|index| is_compared(after, *index) && is_readable(after, *index))
    };
    let pairings = || shown().filter_map(|index| Some((pairs.old[index]?, index)));
    // Which rows a list draws depends on the fonts and on the size of the window.
    let offset = |node: &Node| {
        node.scroll
            .map(|scroll| (scroll.offset, scroll.rows.map(|rows| rows.0)))
    };
    let has_scrolled = pairings().any(|(old, new)| {
        offset(&before[old])
            .zip(offset(&after[new]))
            .is_some_and(|(old, new)| old != new)
    });
    let altered = pairings().filter(|(old, new)| !is_alike(&before[*old], &after[*new]));
    let altered =
        altered.filter(|(old, new)| !has_scrolled || before[*old].name == after[*new].name);
    let altered = altered
        .take(MOST_TRIED)
        .filter_map(|(old, new)| altered_one(before, old, after, new));
    let come = shown().filter(|index| !has_scrolled && pairs.old[*index].is_none());
    let come = come
        .take(MOST_TRIED)
        .filter_map(|index| come_one(before, after, index));
    let gone = before
        .all()
        .filter(|index| !has_scrolled && pairs.is_gone(*index) && is_readable(before, *index));
    let gone = gone
        .take(MOST_TRIED)
        .filter_map(|index| gone_one(&before[index], after));
    let mut consequences: Vec<Consequence> = Vec::new();
    for consequence in altered.chain(come).chain(gone.take(1)) {
        let is_told = consequences
            .iter()
            .any(|other| other.target == consequence.target);
        if !is_told && consequence.texts().all(is_steady) {
            consequences.push(consequence);
        }
        if consequences.len() == MOST_CONSEQUENCES {
            break;
        }
    }
    consequences
}

fn is_readable(ui: &Ui, index: usize) -> bool {
    ui.shows(index) && !ui[index].is(Flags::REDACTED | Flags::ABRIDGED | Flags::UNSEEN_NAME)
}

fn is_steady(text: &str) -> bool {
    text.chars().count() <= LONGEST_TEXT && varying::places(text).is_empty()
}

/// In all that a wait can check, apart from the focus.
fn is_alike(a: &Node, b: &Node) -> bool {
    (a.role, &a.name, &a.text, &a.value, &a.number)
        == (b.role, &b.name, &b.text, &b.value, &b.number)
        && (a.checked, a.selected, a.expanded) == (b.checked, b.selected, b.expanded)
        && a.is(Flags::DISABLED) == b.is(Flags::DISABLED)
}

fn altered_one(before: &Ui, old: usize, after: &Ui, index: usize) -> Option<Consequence> {
    let (was, node) = (&before[old], &after[index]);
    let value = |node: &Node| {
        let number = node
            .number
            .as_ref()
            .map(|number| tidy(number.value).to_string());
        let empty = node.is(Flags::EDITABLE).then(String::new);
        node.value.clone().or(number).or(empty)
    };
    let states = |node: &Node| -> [(&str, Value); 5] {
        let checked = node.checked.filter(|checked| *checked != Checked::Mixed);
        let enabled = (!node.is(Flags::STATE_INFERRED)).then(|| !node.is(Flags::DISABLED));
        [
            (
                "checked",
                checked.map(|checked| checked == Checked::Yes).into(),
            ),
            (
                "selected",
                node.selected.filter(|selected| *selected).into(),
            ),
            ("expanded", node.expanded.into()),
            ("enabled", enabled.into()),
            ("value", value(node).into()),
        ]
    };
    let changed = states(node).into_iter().zip(states(was));
    let changed = changed.filter(|(now, then)| now != then && !now.1.is_null());
    let mut states = Object::from_iter(changed.map(|((name, value), _)| (name.into(), value)));
    let text = after.text(index);
    let has_new_text = !node.is(Flags::EDITABLE) && text != before.text(old);
    if has_new_text && Locator::lasting_id(node).is_some() {
        states.insert("text".into(), text.into());
    }
    if states.is_empty() {
        return come_one(before, after, index);
    }
    Some(Consequence {
        target: Locator::lasting(after, index)?,
        states,
        node: Some(node.clone()),
    })
}

/// By its id if it has one, and otherwise by what it says.
fn named(node: &Node) -> Option<Locator> {
    let id = Locator::lasting_id(node).filter(|_| !node.is(Flags::INTERNAL));
    // A number is often a place in a list, which another row takes.
    let id = id
        .filter(|id| !id.ends_with(char::is_numeric))
        .map(Locator::id);
    let label = labels(node).find(|label| !label.trim().is_empty());
    id.or(label.map(|label| Locator::labelled(node.role, label)))
}

fn is_absent(target: &Locator, ui: &Ui) -> bool {
    let found = target.matches(ui, Ability::Anything).unwrap_or_default();
    found
        .iter()
        .all(|(index, _)| ui[*index].is(Flags::HIDDEN | Flags::CLIPPED_AWAY))
}

fn come_one(before: &Ui, after: &Ui, index: usize) -> Option<Consequence> {
    let node = &after[index];
    // A check that held before the action says nothing about it.
    let target = named(node).filter(|target| is_absent(target, before))?;
    let has_text = node.name.is_some() && !node.is(Flags::EDITABLE);
    let text = (target.id.is_some() && has_text).then(|| ("text".into(), after.text(index).into()));
    Some(Consequence {
        target,
        states: Object::from_iter(text),
        node: Some(node.clone()),
    })
}

fn gone_one(node: &Node, after: &Ui) -> Option<Consequence> {
    Some(Consequence {
        target: named(node).filter(|target| is_absent(target, after))?,
        states: Object::new(),
        node: None,
    })
}

impl Consequence {
    /// Whether a later frame still has it, as it has no "Saving…" once "Saved" shows.
    pub fn lasts_in(&self, ui: &Ui) -> bool {
        let Some(node) = &self.node else {
            return is_absent(&self.target, ui);
        };
        let found = self
            .target
            .matches(ui, Ability::Anything)
            .unwrap_or_default();
        found
            .iter()
            .any(|(index, _)| is_alike(&ui[*index], node) && is_readable(ui, *index))
    }

    /// The app's texts that its check would hold.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let Locator {
            id, query, near, ..
        } = &self.target;
        let sought = [id, query, near].into_iter().flatten().map(String::as_str);
        sought.chain(self.states.values().filter_map(Value::as_str))
    }

    /// The tool and the arguments that check it.
    pub fn check(&self) -> (&'static str, Object) {
        let mut arguments = json!(self.target).as_object().cloned().unwrap_or_default();
        arguments.extend(self.states.clone());
        arguments.extend(self.node.is_none().then(|| ("absent".into(), true.into())));
        match self.states.is_empty() {
            true => ("wait_for_element", arguments),
            false => ("wait_for_state", arguments),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gpui_mcp_protocol::{Key, Rect, Role, Tree};

    /// Each node is a key, an id or nothing, and a text.
    fn frame(nodes: &[(u64, &str, &str)]) -> Ui {
        let node = |&(key, id, name): &(u64, &str, &str)| Node {
            key: Key(key),
            role: Role::Text,
            id: Some(id.to_owned()).filter(|id| !id.is_empty()),
            name: Some(name.into()),
            bounds: Rect::new(0.0, 0.0, 10.0, 10.0),
            ..Node::default()
        };
        Ui::new(Tree {
            nodes: nodes.iter().map(node).collect(),
            ..Tree::default()
        })
    }

    fn checks(before: &Ui, after: &Ui) -> Value {
        consequences(before, after)
            .iter()
            .map(|consequence| json!(consequence.check().1))
            .collect()
    }

    #[test]
    fn what_changed_came_and_went_is_checked_but_not_a_time() {
        let before = frame(&[
            (1, "total", "1 item"),
            (2, "at", "12:00"),
            (3, "empty", "None"),
        ]);
        let after = frame(&[(4, "", "Tea"), (1, "total", "2 items"), (2, "at", "12:01")]);
        let expected = json!([
            {"id": "total", "text": "2 items"},
            {"query": "Tea", "role": "text", "exact": true},
            {"id": "empty", "absent": true},
        ]);
        assert_eq!(checks(&before, &after), expected);
    }

    #[test]
    fn a_check_that_held_before_the_action_is_none() {
        let (one, two) = (
            frame(&[(1, "", "Tea")]),
            frame(&[(1, "", "Tea"), (2, "", "Tea")]),
        );
        assert_eq!(
            [checks(&one, &two), checks(&two, &one)],
            [json!([]), json!([])]
        );
    }

    #[test]
    fn a_consequence_does_not_last_once_another_text_has_replaced_it() {
        let [idle, saving, saved] =
            ["Idle", "Saving", "Saved"].map(|text| frame(&[(1, "status", text)]));
        let consequence = &consequences(&idle, &saving)[0];
        assert!(consequence.lasts_in(&saving) && !consequence.lasts_in(&saved));
    }
}
