//! A table's parts, and the slots that its cells take.

mod borders;
mod columns;
mod rows;

use crate::{
    boxes::{Identity, Inside, LayoutBox, Origin, Role},
    sizing::is_percent,
};
use borders::Borders;
use gpui_mcp_html_markup::{
    Dom, Styles,
    geometry::Sides,
    style::{BorderCollapse, Dimension, Display, TableLayout},
};
use std::ops::Range;

/// HTML's limit.
const MAX_COLUMN_SPAN: usize = 1000;

pub(crate) struct Table<'a> {
    captions: Vec<LayoutBox<'a>>,
    /// Columns and groups of them.
    column_boxes: Vec<LayoutBox<'a>>,
    /// With the header first and the footer last.
    sections: Vec<LayoutBox<'a>>,
    /// For each cell, in the order of the sections.
    slots: Vec<Slot>,
    /// For each column box that has none inside, in order.
    column_spans: Vec<Range<usize>>,
    column_count: usize,
    row_count: usize,
    /// Across, then down.
    spacing: (f32, f32),
    borders: Option<Borders<'a>>,
    /// Whether its style gives it a height.
    has_height: bool,
    /// Whether it lies in a table cell, a flex container or a grid.
    nested: bool,
}

#[derive(Clone)]
struct Slot {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// The rows of a section, the cells of a row, or the columns of a group.
fn parts<'p, 'a>(of: &'p LayoutBox<'a>) -> &'p [LayoutBox<'a>] {
    match &of.inside {
        Inside::Blocks(parts) => parts,
        _ => &[],
    }
}

fn parts_mut<'p, 'a>(of: &'p mut LayoutBox<'a>) -> &'p mut [LayoutBox<'a>] {
    match &mut of.inside {
        Inside::Blocks(parts) => parts,
        _ => &mut [],
    }
}

/// Whether percentages in a cell refer to the height that its row gives it.
fn is_definite(cell: &LayoutBox, sized_by_table: bool) -> bool {
    sized_by_table || matches!(&cell.style.height, Dimension::Length(it) if it.px().is_some())
}

/// The columns of a group, or else the box itself.
fn leaves<'p, 'a>(column: &'p LayoutBox<'a>) -> &'p [LayoutBox<'a>] {
    match parts(column) {
        [] => std::slice::from_ref(column),
        columns => columns,
    }
}

fn span(dom: &Dom, of: &LayoutBox, attribute: &str) -> Option<usize> {
    let is_own = of.identity == Identity::Element && of.origin.pseudo.is_none();
    let text = dom.attribute(of.origin.node, attribute).filter(|_| is_own);
    text?.trim().parse().ok()
}

impl<'a> Table<'a> {
    pub fn new(dom: &Dom, styles: &Styles, origin: Origin<'a>, all: Vec<LayoutBox<'a>>) -> Self {
        let mut outer = dom.ancestors(origin.node).filter_map(|it| styles.get(it));
        let nested = outer.any(|it| {
            use Display::{Flex, Grid, InlineFlex, InlineGrid, TableCell};
            matches!(
                it.display,
                Flex | InlineFlex | Grid | InlineGrid | TableCell
            )
        });
        let mut table = Self {
            nested,
            captions: Vec::new(),
            column_boxes: Vec::new(),
            sections: Vec::new(),
            slots: Vec::new(),
            column_spans: Vec::new(),
            column_count: 0,
            row_count: 0,
            spacing: origin.style.border_spacing,
            borders: None,
            has_height: origin.style.height != Dimension::Auto
                && matches!(origin.style.display, Display::Table | Display::InlineTable),
        };
        for part in all {
            match part.role {
                Role::Caption => table.captions.push(part),
                Role::Column => table.column_boxes.push(part),
                _ => table.sections.push(part),
            }
        }
        let sections = &mut table.sections;
        let find = |all: &[LayoutBox], it| all.iter().position(|of| of.style.display == it);
        if let Some(header) = find(sections, Display::TableHeaderGroup) {
            sections[..=header].rotate_right(1);
        }
        if let Some(footer) = find(sections, Display::TableFooterGroup) {
            sections[footer..].rotate_left(1);
        }
        table.assign_slots(dom);
        table.mark_yielding_boxes();
        table.merge_unused_columns(origin.style.table_layout);
        if origin.style.border_collapse == BorderCollapse::Collapse {
            table.spacing = (0., 0.);
            table.collapse_borders(origin);
        }
        table
    }

    pub fn collapses(&self) -> bool {
        self.borders.is_some()
    }

    pub fn collapsed_border(&self) -> Option<Sides<f32>> {
        let whole = Slot {
            rows: 0..self.row_count,
            columns: 0..self.column_count,
        };
        Some(self.borders.as_ref()?.halves(&whole))
    }

    fn rows(&self) -> impl Iterator<Item = &LayoutBox<'a>> {
        self.sections.iter().flat_map(parts)
    }

    fn cells(&self) -> impl Iterator<Item = (&LayoutBox<'a>, &Slot)> {
        self.rows().flat_map(parts).zip(&self.slots)
    }

    /// Each column box with its group, which may be itself, and the columns that it covers.
    fn columns(&self) -> impl Iterator<Item = ((&LayoutBox<'a>, &LayoutBox<'a>), &Range<usize>)> {
        let groups = self.column_boxes.iter();
        let columns = groups.flat_map(|group| leaves(group).iter().map(move |it| (it, group)));
        columns.zip(&self.column_spans)
    }

    fn mark_yielding_boxes(&mut self) {
        let rows = self.sections.iter_mut().flat_map(parts_mut);
        let cells = rows.flat_map(parts_mut);
        let definite = cells.filter(|it| is_definite(it, self.has_height));
        for child in definite.flat_map(parts_mut) {
            child.yields_to_cell = child.scrolls && is_percent(&child.style.height);
        }
    }

    fn assign_slots(&mut self, dom: &Dom) {
        let columns = |of, attribute, start: usize| {
            let room = MAX_COLUMN_SPAN.saturating_sub(start).max(1);
            start..start + span(dom, of, attribute).unwrap_or(1).clamp(1, room)
        };
        for column in self.column_boxes.iter().flat_map(leaves) {
            let range = columns(column, "span", self.column_count);
            self.column_count = range.end;
            self.column_spans.push(range);
        }
        // For each column, the first row in which it is free.
        let mut free_from: Vec<usize> = Vec::new();
        for section in &self.sections {
            let end = self.row_count + parts(section).len();
            for row in parts(section) {
                let (top, mut left) = (self.row_count, 0);
                for cell in parts(row) {
                    while free_from.get(left).is_some_and(|&it| it > top) {
                        left += 1;
                    }
                    let bottom = match span(dom, cell, "rowspan").unwrap_or(1) {
                        0 => end,
                        rows => end.min(top.saturating_add(rows)),
                    };
                    let columns = columns(cell, "colspan", left);
                    left = columns.end;
                    free_from.resize(free_from.len().max(left), 0);
                    free_from[columns.clone()].fill(bottom);
                    self.slots.push(Slot {
                        rows: top..bottom,
                        columns,
                    });
                }
                self.row_count += 1;
            }
        }
        self.column_count = self.column_count.max(free_from.len());
    }

    /// A column in which no cell starts takes no room, so `colspan="100"` means the whole row.
    fn merge_unused_columns(&mut self, layout: TableLayout) {
        if layout == TableLayout::Fixed {
            return;
        }
        let mut used = vec![false; self.column_count];
        for slot in &self.slots {
            used[slot.columns.start] = true;
        }
        for range in &self.column_spans {
            used[range.clone()].fill(true);
        }
        let mut used_before = vec![0];
        for (at, used) in used.into_iter().enumerate() {
            used_before.push(used_before[at] + usize::from(used));
        }
        for Slot { columns, .. } in &mut self.slots {
            *columns = used_before[columns.start]..used_before[columns.end];
        }
        self.column_count = used_before[self.column_count];
    }
}
