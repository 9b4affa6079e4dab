//! Query containers: their widths, which only layout knows, and the queries about them.

use super::Styles;
use crate::{
    ComputedStyle, Dom, NodeId,
    css::{
        condition,
        sheet::{About, Media},
    },
    style::ContainerType,
};
use rustc_hash::FxHashMap;
use std::{iter::successors, rc::Rc};

#[derive(Default)]
pub struct Containers {
    /// Of the content box. `None` until it has been laid out.
    widths: FxHashMap<NodeId, Option<f32>>,
    /// By key, those in the document that this one replaces.
    carried: FxHashMap<u64, f32>,
    /// Those around the element that is being styled, outermost first.
    around: Vec<(Rc<ComputedStyle>, Option<f32>)>,
}

impl Containers {
    /// For the document that replaces `old`.
    pub fn successor(&self, old: &Dom) -> Self {
        let widths = old.whole_subtree(old.root());
        let widths = widths.filter_map(|node| Some((old.key(node), (*self.widths.get(&node)?)?)));
        Self {
            carried: widths.collect(),
            ..Self::default()
        }
    }

    /// Gives whether it is a container, in which case [`Self::leave`] must follow.
    pub fn enter(&mut self, node: NodeId, key: u64, style: &Rc<ComputedStyle>) -> bool {
        let contains = is_container(style);
        if contains {
            let width = self
                .widths
                .entry(node)
                .or_insert_with(|| self.carried.remove(&key));
            self.around.push((style.clone(), *width));
        }
        contains
    }

    pub fn leave(&mut self) {
        self.around.pop();
    }

    pub fn nearest_width(&self) -> Option<f32> {
        self.around.last()?.1
    }

    /// Whether the container queries in `all[innermost]` and around it hold here.
    pub fn satisfy(&self, all: &[Media], innermost: Option<usize>) -> bool {
        successors(innermost, |index| all[*index].outer).all(|index| {
            let About::Container(name) = &all[index].about else {
                return true;
            };
            let is_asked = |style: &ComputedStyle| {
                name.as_ref()
                    .is_none_or(|name| style.container_name.contains(name))
            };
            match self.around.iter().rfind(|(style, _)| is_asked(style)) {
                Some((style, Some(width))) => {
                    condition::container(&all[index].queries, style, *width) == Some(true)
                }
                _ => false,
            }
        })
    }
}

fn is_container(style: &ComputedStyle) -> bool {
    style.container_type != ContainerType::Normal
}

/// Whether queries could find one of these and not the other.
pub fn differ(a: &ComputedStyle, b: &ComputedStyle) -> bool {
    a.container_type != b.container_type || a.container_name != b.container_name
}

impl Styles {
    /// Takes the content widths of the query containers from a layout. If it gives true, some have
    /// changed, and the document must be restyled and laid out again.
    pub fn fit_containers(
        &mut self,
        dom: &mut Dom,
        width_of: impl Fn(NodeId) -> Option<f32>,
    ) -> bool {
        let (entries, widths) = (&mut self.entries, &mut self.engine.containers.widths);
        widths.retain(|node, _| {
            let entry = entries.get(node.index()).and_then(Option::as_ref);
            entry.is_some_and(|entry| is_container(&entry.own.shown))
        });
        let mut changed = false;
        for (&node, known) in widths {
            if let Some(width) = width_of(node).filter(|width| Some(*width) != *known) {
                if known.replace(width).is_none() {
                    // The styles that were computed with no width must start no transition.
                    let inside = dom.whole_subtree(node).skip(1);
                    inside.for_each(|inner| entries[inner.index()] = None);
                }
                dom.mark(node).children = true;
                changed = true;
            }
        }
        changed
    }
}
