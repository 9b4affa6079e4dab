//! Collapsed borders: whose border wins each edge between two slots, and where it is drawn.

use super::{Slot, Table, leaves, parts, parts_mut};
use crate::{
    boxes::{Identity, LayoutBox, Origin},
    fragment::Side,
    laid::{Placed, What},
};
use gpui_mcp_html_markup::{
    geometry::{Rect, Sides},
    style::{BorderStyle, Display},
};
use std::ops::Range;

/// A table with more slots keeps its cells' own borders, which bounds the memory for its edges.
const MAX_SLOTS: usize = 1 << 19;

#[derive(Clone, Copy)]
struct Edge<'a> {
    origin: Origin<'a>,
    side: Side,
    width: f32,
    style: BorderStyle,
}

impl Edge<'_> {
    fn strength(&self) -> (bool, f32, Option<usize>) {
        use BorderStyle::{Dashed, Dotted, Double, Groove, Inset, Outset, Ridge, Solid};
        let order = [Inset, Groove, Outset, Ridge, Dotted, Dashed, Solid, Double];
        let rank = order.iter().position(|it| *it == self.style);
        (self.style == BorderStyle::Hidden, self.width, rank)
    }
}

pub(super) struct Borders<'a> {
    rows: usize,
    columns: usize,
    /// Whether the first column is on the right.
    rtl: bool,
    /// For each corner of the slots, row by row, the edge that goes right from it, and down from it.
    across: Vec<Option<Edge<'a>>>,
    down: Vec<Option<Edge<'a>>>,
}

fn width(edge: &Option<Edge>) -> f32 {
    edge.map_or(0., |it| it.width)
}

impl<'a> Borders<'a> {
    fn at(&self, row: usize, column: usize) -> usize {
        row * (self.columns + 1) + column
    }

    fn side(&self, slot: &Slot, side: Side) -> impl Iterator<Item = usize> + use<> {
        let Slot { rows, columns } = slot;
        let side = match side {
            Side::Left if self.rtl => Side::Right,
            Side::Right if self.rtl => Side::Left,
            side => side,
        };
        let (first, count, step) = match side {
            Side::Top => (self.at(rows.start, columns.start), columns.len(), 1),
            Side::Bottom => (self.at(rows.end, columns.start), columns.len(), 1),
            Side::Left => (
                self.at(rows.start, columns.start),
                rows.len(),
                self.columns + 1,
            ),
            Side::Right => (
                self.at(rows.start, columns.end),
                rows.len(),
                self.columns + 1,
            ),
        };
        (0..count).map(move |index| first + index * step)
    }

    /// Of equal borders, the one that was offered first stays.
    fn offer(&mut self, origin: Origin<'a>, slot: &Slot) {
        let (widths, styles) = (origin.style.border_width, origin.style.border_style);
        for (side, width, style) in [
            (Side::Top, widths.top, styles.top),
            (Side::Right, widths.right, styles.right),
            (Side::Bottom, widths.bottom, styles.bottom),
            (Side::Left, widths.left, styles.left),
        ] {
            if width == 0. && style != BorderStyle::Hidden {
                continue;
            }
            let edge = Edge {
                origin,
                side,
                width,
                style,
            };
            for at in self.side(slot, side) {
                let held = match side {
                    Side::Top | Side::Bottom => &mut self.across[at],
                    Side::Left | Side::Right => &mut self.down[at],
                };
                if held.is_none_or(|held| edge.strength() > held.strength()) {
                    *held = Some(edge);
                }
            }
        }
    }

    fn offer_box(&mut self, of: &LayoutBox<'a>, rows: Range<usize>, columns: Range<usize>) {
        if of.identity == Identity::Element {
            self.offer(of.origin, &Slot { rows, columns });
        }
    }

    /// No border is drawn through a cell that spans several slots.
    fn clear_inside(&mut self, Slot { rows, columns }: &Slot) {
        for row in rows.clone() {
            for column in columns.clone() {
                let at = self.at(row, column);
                self.across[at].take_if(|_| row > rows.start);
                self.down[at].take_if(|_| column > columns.start);
            }
        }
    }

    pub fn halves(&self, slot: &Slot) -> Sides<f32> {
        let half = |edges: &[Option<Edge>], side| {
            let widths = self.side(slot, side).map(|at| width(&edges[at]));
            widths.fold(0., f32::max) / 2.
        };
        Sides {
            top: half(&self.across, Side::Top),
            right: half(&self.down, Side::Right),
            bottom: half(&self.across, Side::Bottom),
            left: half(&self.down, Side::Left),
        }
    }

    /// How far the edges across, and the edges down, reach beyond a corner. The wider ones cover it.
    fn reach(&self, row: usize, column: usize) -> (f32, f32) {
        let at = self.at(row, column);
        let left = column.checked_sub(1).map(|it| self.at(row, it));
        let above = row.checked_sub(1).map(|it| self.at(it, column));
        let across = width(&self.across[at]).max(left.map_or(0., |it| width(&self.across[it])));
        let down = width(&self.down[at]).max(above.map_or(0., |it| width(&self.down[it])));
        match across >= down {
            true => (down / 2., -across / 2.),
            false => (-down / 2., across / 2.),
        }
    }

    /// `xs` and `ys` are the grid's lines.
    pub fn draw(&self, xs: &[f32], ys: &[f32], into: &mut Vec<Placed<'a>>) {
        let mut push = |edge: Edge<'a>, rect| {
            let what = What::CollapsedBorder(edge.origin, edge.side);
            into.push(Placed { rect, what });
        };
        for (row, &y) in ys.iter().enumerate().take(self.rows + 1) {
            for (column, &x) in xs.iter().enumerate().take(self.columns + 1) {
                let at = self.at(row, column);
                let drawn = |edge: Option<Edge<'a>>| edge.filter(|it| it.width > 0.);
                if let Some(edge) = drawn(self.across[at]) {
                    let mut reach = self.reach(row, column).0;
                    // Where the edge on the left covers the corner, this one must not as well.
                    if column > 0 && width(&self.across[at - 1]) >= edge.width {
                        reach = -reach.abs();
                    }
                    let right = xs[column + 1] + self.reach(row, column + 1).0;
                    let top = y - edge.width / 2.;
                    push(
                        edge,
                        Rect::new(x - reach, top, right - x + reach, edge.width),
                    );
                }
                if let Some(edge) = drawn(self.down[at]) {
                    let top = y - self.reach(row, column).1;
                    let bottom = ys[row + 1] + self.reach(row + 1, column).1;
                    push(
                        edge,
                        Rect::new(x - edge.width / 2., top, edge.width, bottom - top),
                    );
                }
            }
        }
    }
}

impl<'a> Table<'a> {
    /// Also gives each cell its half of the borders around it.
    pub(super) fn collapse_borders(&mut self, table: Origin<'a>) {
        let (rows, columns) = (self.row_count, self.column_count);
        let corners = (rows + 1) * (columns + 1);
        if corners > MAX_SLOTS {
            return;
        }
        let mut borders = Borders {
            rows,
            columns,
            rtl: table.style.is_rtl(),
            across: vec![None; corners],
            down: vec![None; corners],
        };
        for (cell, slot) in self.cells() {
            borders.offer_box(cell, slot.rows.clone(), slot.columns.clone());
        }
        for (at, row) in self.rows().enumerate() {
            borders.offer_box(row, at..at + 1, 0..columns);
        }
        let mut top = 0;
        for section in &self.sections {
            let bottom = top + parts(section).len();
            borders.offer_box(section, top..bottom, 0..columns);
            top = bottom;
        }
        for ((column, _), range) in self.columns() {
            borders.offer_box(column, 0..rows, range.clone());
        }
        let mut first = 0;
        for group in &self.column_boxes {
            let spans = &self.column_spans[first..first + leaves(group).len()];
            borders.offer_box(group, 0..rows, spans[0].start..spans[spans.len() - 1].end);
            first += spans.len();
        }
        if matches!(table.style.display, Display::Table | Display::InlineTable) {
            let (rows, columns) = (0..rows, 0..columns);
            borders.offer(table, &Slot { rows, columns });
        }
        self.slots.iter().for_each(|it| borders.clear_inside(it));

        let cells = self
            .sections
            .iter_mut()
            .flat_map(parts_mut)
            .flat_map(parts_mut);
        for (cell, slot) in cells.zip(&self.slots) {
            cell.border = borders.halves(slot);
        }
        self.borders = Some(borders);
    }
}
