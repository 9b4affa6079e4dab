//! Which node a person means by pointing somewhere.

use super::{Scene, reach::Reach};
use gpui_mcp_protocol::{Flags, Node, Point, Role};
use std::cmp::Reverse;

impl Scene {
    /// Those that a press here would reach, each with its place in the order of painting.
    fn hits(&self, point: Point) -> impl Iterator<Item = (&Node, usize)> {
        let reach = Reach::new(&self.frame, &self.outline);
        let elements = self.parts.iter().map(|parts| parts.element);
        (self.tree.nodes.iter().zip(elements)).filter(move |(node, element)| {
            node.visible()
                .is_some_and(|visible| visible.contains(point))
                && reach.cover_at(*element, point).is_none()
        })
    }

    /// The topmost control, or else the innermost node with an id.
    pub fn node_at(&self, point: Point) -> Option<&Node> {
        let hits = self.hits(point);
        hits.filter(|(node, _)| node.id.is_some() || node.is(Flags::CONTROL))
            .max_by_key(|(node, element)| (node.is(Flags::CONTROL), *element))
            .map(|(node, _)| node)
    }

    /// The node and its ancestors, as far as the popover that it is in.
    fn outwards<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(Some(node), |node| {
            let parent = node.parent.filter(|_| !node.is(Flags::FLOATING))?;
            self.tree.nodes.get(parent as usize)
        })
    }

    /// The smallest node, or the button or field of which that is a mere part.
    pub fn pointed_at(&self, point: Point) -> Option<&Node> {
        // By size, since an empty layer for scrollbars or toasts may lie over everything.
        let rank = |(node, element): &(&Node, usize)| {
            let is_empty = node.role == Role::Group && !node.is(Flags::CONTROL);
            let floats = self.outwards(node).any(|it| it.is(Flags::FLOATING));
            let area = node.visible().map_or(0, |visible| visible.area() as u64);
            (floats && !is_empty, Reverse(area), *element)
        };
        let (innermost, _) = self.hits(point).max_by_key(rank)?;
        let control = self
            .outwards(innermost)
            .find(|node| node.is(Flags::CONTROL | Flags::EDITABLE));
        // A panel or a list that listens to the mouse does not stand for all that it holds.
        let is_whole = |control: &&Node| {
            let holds_much = matches!(
                control.role,
                Role::Group | Role::List | Role::Table | Role::Tree
            ) || control.role.is_dialog()
                || control.scroll.is_some();
            let is_named = innermost.id.is_some() && !innermost.is(Flags::INTERNAL);
            control.is(Flags::EDITABLE) || !(holds_much || is_named)
        };
        control.filter(is_whole).or(Some(innermost))
    }
}
