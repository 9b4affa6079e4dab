//! Keeps a row in the document for each item of a list.

use super::{apply::follow, plan::Source, window::Window};
use crate::{
    Page, Value,
    controls::Memory,
    keys::{Key, key_of},
    kind::lineage,
};
use gpui_mcp_html_markup::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};

/// A longer list is virtual if it can be.
const MOST_ROWS: usize = 200;

/// The state of one repeated template. It outlasts reloads.
#[derive(Default)]
pub struct List {
    items: Value,
    /// The fields that lead from an item to its key.
    key: Option<Vec<String>>,
    /// For each item, the key of its row.
    pub(super) keys: Vec<Key>,
    /// The rows that are in the document, in order.
    pub(super) live: Vec<Key>,
    pub(super) window: Option<Window>,
    /// Its rows turned out not to lie one below the other.
    pub(super) unstacked: bool,
    /// What the user did in rows that were then scrolled away.
    parked: FxHashMap<Key, Vec<(Key, Memory)>>,
}

pub struct Row {
    /// The key of its template.
    pub list: Key,
    pub index: usize,
    /// Its item's key, as text.
    pub name: String,
    pub item: Value,
    /// Elements and text.
    pub roots: Vec<NodeId>,
    bound: Vec<NodeId>,
}

impl Row {
    /// Where its item is in a list that may have changed since the row was shown.
    pub(super) fn index_in(&self, items: &[Value], key: Option<&[String]>) -> Option<usize> {
        let same =
            |item: &Value| key.is_none_or(|key| follow(item, key) == follow(&self.item, key));
        match items.get(self.index) {
            Some(item) if same(item) => Some(self.index),
            _ => key.and_then(|_| items.iter().position(same)),
        }
    }
}

impl List {
    pub fn is_unstacked(&self) -> bool {
        self.unstacked
    }

    /// Its rows went with the document.
    pub fn detach(&mut self) {
        self.live.clear();
        self.unstacked = false;
    }

    /// Gives what is wrong with the items' keys.
    fn rekey(&mut self, salt: Key) -> Option<String> {
        let (items, mut fault) = (self.items.as_list(), None);
        let mut seen = FxHashSet::with_capacity_and_hasher(items.len(), Default::default());
        let mut keys = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            let value = self.key.as_ref().map(|key| follow(item, key));
            let own = match value {
                None | Some(Value::Null) => None,
                Some(Value::Text(text)) => Some(key_of((salt, &**text))),
                Some(Value::Number(number)) => Some(key_of((salt, number.to_bits(), 0u8))),
                Some(other) => Some(key_of((salt, other.to_string()))),
            };
            let unique = own.filter(|key| seen.insert(*key));
            if let (Some(value), None, None) = (value, unique, &fault) {
                fault = Some(match value {
                    Value::Null => "an item has no key".into(),
                    _ => format!("several items have the key `{value}`"),
                });
            }
            keys.push(unique.unwrap_or_else(|| key_of((salt, index))));
        }
        if let Some(window) = &mut self.window {
            window.rekey(&self.keys, &keys);
        }
        if !self.parked.is_empty() {
            let kept: FxHashSet<&Key> = keys.iter().collect();
            self.parked.retain(|key, _| kept.contains(key));
        }
        self.keys = keys;
        fault
    }
}

impl Page {
    /// The innermost row around a node.
    pub(crate) fn row_at(&self, node: NodeId) -> Option<&Row> {
        let key = lineage(&self.dom, node).find_map(|it| self.row_roots.get(&it))?;
        self.rows.get(key)
    }

    pub(super) fn repeat(&mut self, template: NodeId, source: &Source, key: Option<&[String]>) {
        let items = self.read(template, source);
        if !matches!(items, Value::List(_) | Value::Null) {
            let (name, kind) = (&source.text, items.kind());
            self.warn_of(
                source,
                format!("`Repeat` needs a list, but `{name}` is {kind}"),
            );
        }
        let salt = self.dom.key(template);
        let mut list = self.lists.remove(&salt).unwrap_or_default();
        let changed = list.items != items || list.key.as_deref() != key;
        // An equal list is taken too, as the next comparison is then one of pointers.
        list.items = items;
        if changed {
            let before = key_of(&list.keys);
            list.key = key.map(<[String]>::to_vec);
            if let Some(fault) = list.rekey(salt) {
                let message = format!(
                    "in `{}`, {fault}; such rows are known by position",
                    source.text
                );
                self.warn_of(source, message);
            }
            if key_of(&list.keys) != before {
                self.altered.push(salt);
            }
        }
        let content = self.dom.template_content(template);
        let one_root = content.is_some_and(|it| self.dom.child_elements(it).count() == 1);
        if list.keys.len() > MOST_ROWS && one_root && !list.unstacked {
            list.window
                .get_or_insert_with(|| Window::new(list.keys.len()));
        } else {
            list.window = None;
        }
        self.show_rows(template, &mut list);
        self.lists.insert(salt, list);
    }

    /// Makes the document hold just the rows that it should, each up to date.
    pub(super) fn show_rows(&mut self, template: NodeId, list: &mut List) {
        let Some(parent) = self.dom.parent(template) else {
            return;
        };
        let pinned = list
            .window
            .as_ref()
            .and_then(|_| self.focused_row(template, list));
        let wanted: Vec<usize> = match &mut list.window {
            Some(window) => window.rows(pinned),
            None => (0..list.keys.len()).collect(),
        };
        let live: Vec<Key> = wanted.iter().map(|&index| list.keys[index]).collect();
        if live != list.live {
            let kept: FxHashSet<&Key> = live.iter().collect();
            for key in std::mem::take(&mut list.live) {
                if !kept.contains(&key) {
                    let memories = self.remove_row(key);
                    if list.window.is_some() && !memories.is_empty() && list.keys.contains(&key) {
                        list.parked.insert(key, memories);
                    }
                }
            }
        }
        let mut previous = template;
        for (&index, &key) in wanted.iter().zip(&live) {
            let item = list.items.as_list()[index].clone();
            let name = match list.key.as_ref().map(|key| follow(&item, key)) {
                None | Some(Value::Null) => index.to_string(),
                Some(value) => value.to_string(),
            };
            let (roots, bound) = match self.rows.remove(&key) {
                Some(row) => (row.roots, row.bound),
                None => {
                    self.memory
                        .extend(list.parked.remove(&key).unwrap_or_default());
                    self.create_row(template, key)
                }
            };
            for &root in &roots {
                self.dom
                    .insert(parent, root, self.dom.next_sibling(previous));
                // The rows of a template at the top of this one follow it as siblings.
                previous = self.last_of_rows(root);
            }
            let last = roots.last().copied();
            let row = Row {
                list: self.dom.key(template),
                index,
                name,
                item,
                roots,
                bound: bound.clone(),
            };
            self.rows.insert(key, row);
            for node in bound {
                self.apply_to(node);
            }
            previous = last.map_or(previous, |last| self.last_of_rows(last));
        }
        list.live = live;
        self.space_rows(list);
    }

    /// Past the rows of other lists that follow a node.
    fn last_of_rows(&self, node: NodeId) -> NodeId {
        let list = self.lists.get(&self.dom.key(node));
        let last = list.and_then(|list| self.rows.get(list.live.last()?)?.roots.last());
        last.map_or(node, |&last| self.last_of_rows(last))
    }

    /// The index of the item whose row holds the focus.
    fn focused_row(&self, template: NodeId, list: &List) -> Option<usize> {
        let Some(focused) = self.focused() else {
            // After a reload the row is yet to be made.
            return list
                .window
                .as_ref()?
                .pinned
                .filter(|_| self.focus.key.is_some());
        };
        let mut rows = lineage(&self.dom, focused).filter_map(|it| self.row_roots.get(&it));
        let own = |key: &&Key| {
            self.rows
                .get(key)
                .is_some_and(|row| row.list == self.dom.key(template))
        };
        let key = rows.find(own)?;
        list.keys.iter().position(|other| other == key)
    }

    fn create_row(&mut self, template: NodeId, key: Key) -> (Vec<NodeId>, Vec<NodeId>) {
        let (roots, mut bound) = (self.dom.instantiate(template), Vec::new());
        for &root in &roots {
            self.row_roots.insert(root, key);
            bound.extend(self.adopt(root, Some(key)));
        }
        (roots, bound)
    }

    /// Gives what the user did in it.
    fn remove_row(&mut self, key: Key) -> Vec<(Key, Memory)> {
        let mut memories = Vec::new();
        for root in self.rows.remove(&key).map_or(Vec::new(), |row| row.roots) {
            self.leave_focus_before(root);
            self.row_roots.remove(&root);
            memories.extend(self.forget(root));
            self.dom.remove(root);
        }
        memories.retain(|(_, memory)| memory.touched);
        memories
    }

    /// Drops the list of a template that leaves the document. Gives what the user did in it.
    pub(crate) fn forget_list(&mut self, template: Key) -> Vec<(Key, Memory)> {
        let rows = self
            .lists
            .remove(&template)
            .map_or(Vec::new(), |it| it.live);
        rows.into_iter()
            .flat_map(|row| self.remove_row(row))
            .collect()
    }
}
