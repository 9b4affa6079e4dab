//! Which node a person means by pointing somewhere.

use super::{Scene, reach::Reach};
use gpui_mcp_protocol::{Flags, Node, Point, Role};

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

    /// The innermost node, or the button or field of which that is a mere part.
    pub fn pointed_at(&self, point: Point) -> Option<&Node> {
        let (innermost, _) = self.hits(point).max_by_key(|(_, element)| *element)?;
        let outwards = |node: &&Node| {
            let parent = node.parent.filter(|_| !node.is(Flags::FLOATING))?;
            self.tree.nodes.get(parent as usize)
        };
        let control = std::iter::successors(Some(innermost), outwards)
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
