//! What differs between two frames, element by element.

use crate::{
    args::quote::{counted, quote_short},
    tree::{
        line::{brief, line, obstacle, state_list},
        outline::is_notable,
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Flags, Node, Role};
use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

#[derive(Debug, Default, serde::Serialize)]
pub struct Diff {
    pub changed: Vec<String>,
    /// Indented under an added parent.
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// Elements whose bounds differ.
    pub moved: usize,
}

impl Diff {
    /// `root` is a node of `after` to which the comparison is confined.
    pub fn between(before: &Ui, after: &Ui, root: Option<usize>) -> Self {
        let mut diff = Self::default();
        if std::ptr::eq(before, after) {
            return diff;
        }
        let (old_scope, new_scope) = match root {
            Some(root) => (
                before
                    .by_key(after[root].key)
                    .map_or(0..0, |old| before.subtree(old)),
                after.subtree(root),
            ),
            None => (before.all(), after.all()),
        };
        let mut pairs = Pairs::new(before, after, old_scope.clone(), new_scope.clone());
        pairs.match_lookalikes(before, after);

        let mut depths: HashMap<usize, usize> = HashMap::new();
        // By parent, with the window first: its last child's old index, and whether they are out of order.
        let mut siblings = vec![(None, false); after.all().len() + 1];
        let mut reordered = Vec::new();
        for index in new_scope.filter(|index| is_notable(after, *index)) {
            let node = &after[index];
            let old = pairs.old[index];
            let came_into_view = old.is_some_and(|old| before[old].is(Flags::OUT_OF_VIEW))
                && !node.is(Flags::OUT_OF_VIEW);
            let Some(old) = old.filter(|_| !came_into_view) else {
                let outer = after.ancestors(index).find_map(|outer| depths.get(&outer));
                let depth = outer.map_or(0, |depth| depth + 1);
                depths.insert(index, depth);
                let note = if came_into_view {
                    " (came into view)"
                } else {
                    obstacle(node)
                };
                diff.added.push(format!(
                    "{}{}{note}",
                    "  ".repeat(depth.min(12)),
                    line(after, index)
                ));
                continue;
            };
            let was = &before[old];
            diff.moved += usize::from(was.bounds != node.bounds);
            let parent = after.parent(index);
            let same_parent =
                before.parent(old).map(|old| before[old].key) == parent.map(|new| after[new].key);
            if same_parent && was.key == node.key {
                let (last, told) = &mut siblings[parent.map_or(0, |parent| parent + 1)];
                if last.replace(old) > Some(old) && !std::mem::replace(told, true) {
                    reordered.push(parent);
                }
            }
            let home = |ui: &Ui, index| ui.ancestors(index).find_map(|outer| ui[outer].id.clone());
            let new_home = !same_parent && home(before, old) != home(after, index);
            if new_home || !look_alike(was, node) {
                let place = after
                    .ancestors(index)
                    .find(|outer| after[*outer].id.is_some());
                let place = new_home.then(|| {
                    let place = place.map_or("the window".into(), |outer| brief(after, outer));
                    format!(" (now in {place})")
                });
                diff.changed
                    .push(line(after, index) + &formerly(was, node) + &place.unwrap_or_default());
            }
        }
        diff.changed
            .extend(reordered.into_iter().map(|parent| new_order(after, parent)));

        // Each outermost node that is gone, with the number that went with it. What has moved
        // out of it starts afresh.
        let mut removed: BTreeMap<usize, usize> = BTreeMap::new();
        for index in old_scope.filter(|index| pairs.gone[*index]) {
            let outer = before
                .ancestors(index)
                .take_while(|outer| pairs.gone[*outer] || !is_notable(before, *outer))
                .find(|outer| removed.contains_key(outer));
            *removed.entry(outer.unwrap_or(index)).or_default() += usize::from(outer.is_some());
        }
        diff.removed
            .extend(removed.into_iter().map(|(index, inside)| match inside {
                0 => brief(before, index),
                _ => format!("{} (and {inside} inside)", brief(before, index)),
            }));
        diff
    }

    pub fn is_empty(&self) -> bool {
        self.changed.is_empty() && self.added.is_empty() && self.removed.is_empty()
    }

    /// Keeps at most this many lines, with some of each kind, and gives the number dropped.
    pub fn shorten(&mut self, most: usize) -> usize {
        let total = self.changed.len() + self.added.len() + self.removed.len();
        if total <= most {
            return 0;
        }
        let for_removed = self.removed.len().min(most / 8);
        let for_added = self.added.len().min(most / 2);
        self.changed.truncate(most - for_removed - for_added);
        self.added.truncate(most - for_removed - self.changed.len());
        self.removed
            .truncate(most - self.changed.len() - self.added.len());
        total - most
    }

    /// The most lines that are sure to fit in a size, whichever of them are kept.
    pub fn lines_within(&self, bytes: usize) -> usize {
        let all = [&self.changed, &self.added, &self.removed]
            .into_iter()
            .flatten();
        let mut sizes: Vec<_> = all
            .map(|line| line.len() + line.matches(['"', '\\']).count() + 4)
            .collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let mut total = 200;
        let fits = |size: &&usize| {
            total += **size;
            total <= bytes
        };
        sizes.iter().take_while(fits).count().max(2)
    }

    /// At most this many lines; `advice` says how to get the rest.
    pub fn text(mut self, most: usize, advice: &str) -> String {
        match (self.is_empty(), self.moved) {
            (true, 0) => return "nothing changed".into(),
            (true, moved) => return format!("{} moved or changed size", counted(moved, "element")),
            _ => {}
        }
        let total = self.changed.len() + self.added.len() + self.removed.len();
        let left_out = self.shorten(if total > most { most - 1 } else { most });
        let kinds = [('~', self.changed), ('+', self.added), ('-', self.removed)];
        let signed = |(sign, lines): (char, Vec<String>)| {
            lines.into_iter().map(move |line| format!("{sign} {line}"))
        };
        let mut lines: Vec<_> = kinds.into_iter().flat_map(signed).collect();
        if left_out > 0 {
            lines.push(format!("… {left_out} more changes; {advice}"));
        }
        lines.join("\n")
    }
}

/// Which notable nodes of two frames are the same element.
struct Pairs {
    /// For each new node, the old one.
    old: Vec<Option<usize>>,
    /// For each old node, whether it is notable and has no new one.
    gone: Vec<bool>,
    unmatched: Vec<usize>,
}

impl Pairs {
    fn new(before: &Ui, after: &Ui, old_scope: Range<usize>, new_scope: Range<usize>) -> Self {
        let notable = |index| old_scope.contains(&index) && is_notable(before, index);
        let gone = before.all().map(notable).collect();
        let mut pairs = Self {
            old: vec![None; after.all().len()],
            gone,
            unmatched: Vec::new(),
        };
        for index in new_scope {
            let node = &after[index];
            // Most frames keep most nodes in place, which saves building the map of keys.
            let in_place = before.all().contains(&index) && before[index].key == node.key;
            let old = if in_place {
                Some(index)
            } else {
                before.by_key(node.key)
            };
            let notable = is_notable(after, index);
            match old.filter(|old| pairs.gone[*old]) {
                Some(old) if notable => (pairs.old[index], pairs.gone[old]) = (Some(old), false),
                None if notable => pairs.unmatched.push(index),
                _ => {}
            }
        }
        pairs
    }

    /// Pairs elements that were rebuilt under new keys, as all are after a restart.
    fn match_lookalikes(&mut self, before: &Ui, after: &Ui) {
        fn identity(node: &Node) -> (Role, Option<&str>, Option<&str>) {
            let id = node.id.as_deref().filter(|id| !id.contains('~'));
            (node.role, id, node.name.as_deref().filter(|_| id.is_none()))
        }
        let mut gone: HashMap<_, Vec<usize>> = HashMap::new();
        for old in before.all().rev().filter(|old| self.gone[*old]) {
            gone.entry(identity(&before[old])).or_default().push(old);
        }
        for &index in &self.unmatched {
            // What stands in a new dialog or panel is new, however like the old it looks.
            let outer = after
                .ancestors(index)
                .find(|outer| is_notable(after, *outer));
            if outer.is_some_and(|outer| {
                self.old[outer].is_none() && self.unmatched.binary_search(&outer).is_ok()
            }) {
                continue;
            }
            if let Some(old) = gone.get_mut(&identity(&after[index])).and_then(Vec::pop) {
                (self.old[index], self.gone[old]) = (Some(old), false);
            }
        }
    }
}

fn look_alike(a: &Node, b: &Node) -> bool {
    let told = Flags::FOCUSED | Flags::DISABLED | Flags::READ_ONLY | Flags::REDACTED;
    let position = |node: &Node| node.scroll.map(|scroll| (scroll.offset, scroll.rows));
    (&a.role, &a.name, &a.text, &a.value, &a.placeholder)
        == (&b.role, &b.name, &b.text, &b.value, &b.placeholder)
        && (&a.number, a.checked, a.selected, a.expanded)
            == (&b.number, b.checked, b.selected, b.expanded)
        && a.flags & told == b.flags & told
        && position(a) == position(b)
}

/// ` (was "Old name" checked)`: what the old line said and the new one does not.
fn formerly(was: &Node, now: &Node) -> String {
    // An old value may be the start of what is now a secret.
    if now.is(Flags::REDACTED) && !was.is(Flags::REDACTED) {
        return String::new();
    }
    let states = state_list(now);
    let lost = |state: &String| !states.contains(state) && !state.starts_with("placeholder=");
    let name = was
        .name
        .as_deref()
        .filter(|_| was.name != now.name)
        .map(quote_short);
    let parts: Vec<_> = name
        .into_iter()
        .chain(state_list(was).into_iter().filter(lost))
        .collect();
    if parts.is_empty() {
        String::new()
    } else {
        format!(" (was {})", parts.join(" "))
    }
}

fn new_order(ui: &Ui, parent: Option<usize>) -> String {
    const MOST: usize = 8;
    let children = ui.outermost(parent.map_or(ui.all(), |parent| ui.descendants(parent)));
    let mut order: Vec<_> = children
        .take(MOST + 1)
        .map(|child| brief(ui, child))
        .collect();
    if order.len() > MOST {
        order[MOST] = "…".into();
    }
    let parent = parent.map_or("the window".into(), |parent| brief(ui, parent));
    format!("{parent} has a new order: {}", order.join(", "))
}
