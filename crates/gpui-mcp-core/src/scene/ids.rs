//! Gives each node an id that no other node in the window has.

use gpui_mcp_protocol::{Flags, Node, Role};
use std::collections::HashMap;

/// Whether an id is the `Debug` form of another, or holds the number of an entity, which
/// changes from run to run: a small index below a small, odd generation.
pub fn is_generated(id: &str) -> bool {
    let debug_forms = ["Name(\"", "NamedInteger(\"", "TypeId(", "IndexPath("];
    (id.contains('(') && debug_forms.iter().any(|form| id.contains(form)))
        || id.len() >= 10
            && id.split(|c: char| !c.is_ascii_digit()).any(|digits| {
                let number: u64 = digits.parse().unwrap_or(0);
                let (generation, index) = (number >> 32, number as u32);
                generation % 2 == 1 && generation < 1 << 16 && index < 1 << 20
            })
}

/// Lengthens the ids that several nodes share.
pub fn tell_twins_apart(nodes: &mut [Node]) {
    let mut by_id: HashMap<&str, usize> = HashMap::with_capacity(nodes.len());
    let mut shared: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, node) in nodes.iter().enumerate() {
        let Some(id) = &node.id else { continue };
        let first = *by_id.entry(id).or_insert(index);
        if first != index {
            shared.entry(id).or_insert_with(|| vec![first]).push(index);
        }
    }
    let mut renamed = Vec::new();
    for (id, twins) in &shared {
        let paths: Vec<Vec<&str>> = twins.iter().map(|&twin| ids_above(nodes, twin)).collect();
        let mut under_one: HashMap<&str, usize> = HashMap::new();
        let mut under_all: HashMap<&[&str], usize> = HashMap::new();
        for path in &paths {
            for (depth, ancestor) in path.iter().enumerate() {
                *under_one.entry(ancestor).or_default() += 1;
                *under_all.entry(&path[..=depth]).or_default() += 1;
            }
        }
        // The parts of a library's components do not take an id away from the app.
        let is_apps = |twin: &&usize| !nodes[**twin].is(Flags::INTERNAL);
        let keeper = twins
            .iter()
            .find(is_apps)
            .filter(|_| twins.iter().filter(is_apps).count() == 1);
        for (&twin, path) in twins
            .iter()
            .zip(&paths)
            .filter(|(twin, _)| Some(*twin) != keeper)
        {
            let one = path.iter().find(|ancestor| under_one[*ancestor] == 1);
            let several = || {
                (1..=path.len())
                    .map(|n| &path[..n])
                    .find(|part| under_all[part] == 1)
            };
            let longer = one
                .map(std::slice::from_ref)
                .or_else(several)
                .map(|prefix| {
                    prefix
                        .iter()
                        .rev()
                        .chain([id])
                        .copied()
                        .collect::<Vec<_>>()
                        .join("/")
                });
            let longer = longer.filter(|longer| !by_id.contains_key(longer.as_str()));
            renamed.push((
                twin,
                longer.unwrap_or_else(|| format!("{id}{}", nodes[twin].key.tag())),
            ));
        }
    }
    for (twin, id) in renamed {
        nodes[twin].own_id = nodes[twin].id.replace(id);
    }
}

/// Nearest first, and without those of a component's mere wrappers.
fn ids_above(nodes: &[Node], node: usize) -> Vec<&str> {
    let parent = |node: &&Node| Some(&nodes[node.parent? as usize]);
    let above = std::iter::successors(parent(&&nodes[node]), parent);
    above
        .filter(|node| !(node.is(Flags::INTERNAL) && node.role == Role::Group))
        .filter_map(|node| node.id.as_deref())
        .collect()
}
