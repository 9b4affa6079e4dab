//! The direction that the `dir` attribute gives an element.

use super::{Dom, NodeId};
use unicode_bidi::{Direction, get_base_direction_full};

enum Dir {
    Given {
        rtl: bool,
    },
    /// Its first letter decides.
    Auto,
}

impl Dom {
    fn dir(&self, node: NodeId) -> Option<Dir> {
        let element = self.element(node)?;
        let written = element.get(&html5ever::local_name!("dir"));
        let is = |word| written.is_some_and(|it| it.eq_ignore_ascii_case(word));
        match is("rtl") || is("ltr") {
            true => Some(Dir::Given { rtl: is("rtl") }),
            false => (is("auto") || element.tag() == "bdi").then_some(Dir::Auto),
        }
    }

    pub(crate) fn is_rtl(&self, node: NodeId) -> bool {
        let mut outwards = [node].into_iter().chain(self.ancestors(node));
        let found = outwards.find_map(|it| match self.dir(it)? {
            Dir::Given { rtl } => Some(rtl),
            Dir::Auto => Some(self.starts_rtl(it) == Some(true)),
        });
        found == Some(true)
    }

    /// `None` when it has no letter, leaving out the elements with a direction of their own.
    fn starts_rtl(&self, node: NodeId) -> Option<bool> {
        let Some(text) = self.text(node) else {
            let counts = |it: &NodeId| self.dir(*it).is_none() && self.tag(*it) != "style";
            return (self.children(node).filter(counts)).find_map(|it| self.starts_rtl(it));
        };
        let direction = get_base_direction_full(text);
        (direction != Direction::Mixed).then_some(direction == Direction::Rtl)
    }

    /// The content of a node has changed, and with it maybe the direction around it.
    pub(super) fn mark_direction(&mut self, node: NodeId) {
        let outwards = [node].into_iter().chain(self.ancestors(node));
        let nearest = { outwards }.find_map(|it| Some((it, self.dir(it)?)));
        if let Some((owner, Dir::Auto)) = nearest {
            self.mark_markup(owner).attributes = true;
        }
    }
}
