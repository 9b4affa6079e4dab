//! Sorts a box's content into what its `display` needs, adding anonymous boxes.

use super::{Builder, Child, Identity, Inside, LayoutBox, Origin, Role};
use crate::{inline::Mode, table::Table};
use gpui_mcp_html_markup::style::{Display, WhiteSpaceCollapse};
use std::mem::take;

impl<'a> Builder<'a, '_> {
    pub(super) fn arrange(&mut self, origin: Origin<'a>, children: Vec<Child<'a>>) -> Inside<'a> {
        match origin.style.display {
            Display::Flex | Display::InlineFlex => Inside::Flex(self.items(origin, children)),
            Display::Grid | Display::InlineGrid => Inside::Grid(self.items(origin, children)),
            Display::Table | Display::InlineTable => {
                let parts = self.blocks(origin, children, true);
                self.table(origin, parts)
            }
            Display::TableRowGroup | Display::TableHeaderGroup | Display::TableFooterGroup => {
                let parts = self.blocks(origin, children, true);
                self.rows(origin, parts)
            }
            Display::TableRow => {
                let parts = self.blocks(origin, children, true);
                self.cells(origin, parts)
            }
            Display::TableColumn | Display::TableColumnGroup => {
                let mut parts = self.blocks(origin, children, true);
                parts.retain(|part| part.role == Role::Column);
                Inside::Blocks(parts)
            }
            _ => self.flow(origin, children),
        }
    }

    pub(super) fn fieldset(
        &mut self,
        origin: Origin<'a>,
        mut children: Vec<Child<'a>>,
    ) -> Inside<'a> {
        let at = children.iter().position(|child| {
            matches!(child, Child::Box(it) if matches!(it.role, Role::Block | Role::Atomic)
                && it.identity == Identity::Element
                && self.tag(it.origin) == "legend")
        });
        let legend = match at.map(|at| children.remove(at)) {
            Some(Child::Box(legend)) => legend,
            _ => self.anonymous(origin, Role::Block, Inside::Blocks(Vec::new())),
        };
        let inside = self.arrange(origin, children);
        let rest = self.anonymous(origin, Role::Block, inside);
        Inside::Fieldset(Box::new([legend, rest]))
    }

    /// The content of a block container.
    pub(super) fn flow(&mut self, origin: Origin<'a>, children: Vec<Child<'a>>) -> Inside<'a> {
        if children.iter().any(is_block) || children.iter().all(is_collapsed_away) {
            let blocks = self.blocks(origin, children, false);
            self.blocks_and_tables(origin, blocks)
        } else {
            Inside::Lines(Box::new(self.paragraph(origin, children, Mode::Styled)))
        }
    }

    pub(super) fn items(
        &mut self,
        origin: Origin<'a>,
        children: Vec<Child<'a>>,
    ) -> Vec<LayoutBox<'a>> {
        let (mut items, mut run) = (Vec::new(), Vec::new());
        for child in children {
            match child {
                Child::Box(item) => {
                    self.end_run(origin, &mut run, is_white_space, &mut items);
                    items.push(item);
                }
                inline => run.push(inline),
            }
        }
        self.end_run(origin, &mut run, is_white_space, &mut items);
        items.sort_by_key(|item| match item.role {
            Role::Absolute => 0,
            _ => item.style.order,
        });
        items
    }

    /// Puts each run of table parts in an inline element, whose content is from `start` on, into an
    /// inline table.
    pub(super) fn wrap_inline_tables(
        &mut self,
        origin: Origin<'a>,
        children: &mut Vec<Child<'a>>,
        mut start: usize,
    ) {
        let is_part = |it: &Child| matches!(it, Child::Box(it) if it.role.is_table_part());
        while let Some(skipped) = children[start..].iter().position(is_part) {
            start += skipped;
            let rest = &children[start..];
            let run = rest
                .iter()
                .take_while(|it| is_part(it) || is_white_space(it));
            let last = rest[..run.count()].iter().rposition(is_part).unwrap_or(0);
            let parts = children.drain(start..=start + last).collect();
            let parts = self.blocks(origin, parts, true);
            let inside = self.table(origin, parts);
            children.insert(
                start,
                Child::Box(self.anonymous(origin, Role::Atomic, inside)),
            );
        }
    }

    /// Wraps the inline content between blocks. An inline element with a block inside is cut in two.
    fn blocks(
        &mut self,
        origin: Origin<'a>,
        children: Vec<Child<'a>>,
        in_table: bool,
    ) -> Vec<LayoutBox<'a>> {
        let ignored = match in_table {
            true => is_white_space,
            false => is_collapsed_away,
        };
        let (mut blocks, mut run, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for child in children {
            match child {
                Child::Box(mut block) if is_block(&child) => {
                    run.extend(open.iter().map(|_| Child::Close(false)));
                    self.end_run(origin, &mut run, ignored, &mut blocks);
                    run.extend(open.iter().map(|&inline| Child::Open(inline, false)));
                    for &inline in open.iter().rev() {
                        let inside = self.blocks_and_tables(inline, vec![block]);
                        block = self.anonymous(inline, Role::Block, inside);
                        block.identity = Identity::Continuation;
                        block.rtl = origin.style.is_rtl();
                    }
                    blocks.push(block);
                }
                inline => {
                    match inline {
                        Child::Open(origin, _) => open.push(origin),
                        Child::Close(_) => drop(open.pop()),
                        _ => {}
                    }
                    run.push(inline);
                }
            }
        }
        self.end_run(origin, &mut run, ignored, &mut blocks);
        blocks
    }

    fn end_run(
        &mut self,
        origin: Origin<'a>,
        run: &mut Vec<Child<'a>>,
        ignored: fn(&Child) -> bool,
        into: &mut Vec<LayoutBox<'a>>,
    ) {
        if run.iter().all(ignored) {
            return run.clear();
        }
        let mut paragraph = self.paragraph(origin, take(run), Mode::Styled);
        paragraph.indented = into.is_empty();
        let inside = Inside::Lines(Box::new(paragraph));
        into.push(self.anonymous(origin, Role::Block, inside));
    }

    fn blocks_and_tables(&mut self, origin: Origin<'a>, boxes: Vec<LayoutBox<'a>>) -> Inside<'a> {
        let fits = |role: Role| !role.is_table_part();
        Inside::Blocks(self.wrap(origin, boxes, fits, Role::Block, Self::table))
    }

    fn table(&mut self, origin: Origin<'a>, parts: Vec<LayoutBox<'a>>) -> Inside<'a> {
        let fits = |role| matches!(role, Role::Section | Role::Caption | Role::Column);
        let parts = self.wrap(origin, parts, fits, Role::Section, Self::rows);
        Inside::Table(Box::new(Table::new(self.dom, self.styles, origin, parts)))
    }

    fn rows(&mut self, origin: Origin<'a>, parts: Vec<LayoutBox<'a>>) -> Inside<'a> {
        let fits = |role| role == Role::Row;
        Inside::Blocks(self.wrap(origin, parts, fits, Role::Row, Self::cells))
    }

    fn cells(&mut self, origin: Origin<'a>, parts: Vec<LayoutBox<'a>>) -> Inside<'a> {
        let fits = |role| role == Role::Cell;
        Inside::Blocks(self.wrap(origin, parts, fits, Role::Cell, Self::blocks_and_tables))
    }

    /// Puts each run of boxes that do not fit into an anonymous box.
    fn wrap(
        &mut self,
        origin: Origin<'a>,
        boxes: Vec<LayoutBox<'a>>,
        fits: fn(Role) -> bool,
        role: Role,
        fill: fn(&mut Self, Origin<'a>, Vec<LayoutBox<'a>>) -> Inside<'a>,
    ) -> Vec<LayoutBox<'a>> {
        if boxes.iter().all(|it| fits(it.role)) {
            return boxes;
        }
        let mut wrapped = Vec::new();
        let mut boxes = boxes.into_iter().peekable();
        while boxes.peek().is_some() {
            wrapped.extend(std::iter::from_fn(|| boxes.next_if(|it| fits(it.role))));
            let run: Vec<_> = std::iter::from_fn(|| boxes.next_if(|it| !fits(it.role))).collect();
            if !run.is_empty() {
                let inside = fill(self, origin, run);
                wrapped.push(self.anonymous(origin, role, inside));
            }
        }
        wrapped
    }
}

fn is_block(child: &Child) -> bool {
    matches!(child, Child::Box(it) if it.role == Role::Block || it.role.is_table_part())
}

fn is_white_space(child: &Child) -> bool {
    matches!(child, Child::Text { text, .. } if text.bytes().all(|it| it.is_ascii_whitespace()))
}

fn is_collapsed_away(child: &Child) -> bool {
    let Child::Text { origin, text, .. } = child else {
        return false;
    };
    match origin.style.white_space_collapse {
        WhiteSpaceCollapse::Collapse => is_white_space(child),
        _ => text.is_empty(),
    }
}
