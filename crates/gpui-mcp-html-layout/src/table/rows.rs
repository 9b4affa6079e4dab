//! The heights of a table's rows, and the places of all its parts.

use super::{Slot, Table, is_definite, leaves, parts};
use crate::{
    boxes::LayoutBox,
    engine::{Engine, Height, Inner},
    fragment::{Content, Level},
    laid::{Flow, Laid, Placed, What},
    sizing::{Basis, Sizer, ZERO_SIDES, across, snap},
    widths::Auto,
};
use gpui_mcp_html_markup::{
    geometry::{Point, Rect, Size},
    style::{CaptionSide, Dimension, Display, VerticalAlign, Visibility},
};
use std::{ops::Range, rc::Rc};

#[derive(Clone, Copy, Default)]
struct Row {
    top: f32,
    height: f32,
    /// Of the cells that align on it.
    baseline: Option<f32>,
    /// Whether a `height` decided it.
    fixed: bool,
    in_body: bool,
    collapsed: bool,
}

struct Grid<'a> {
    table: &'a Table<'a>,
    /// The start of each column, and of one more, from the start of the table.
    xs: Vec<f32>,
    /// The width of a table that starts on the right.
    mirror: Option<f32>,
    rows: Vec<Row>,
    /// Each at the height of its content.
    cells: Vec<Rc<Laid<'a>>>,
    basis: Basis,
}

impl Grid<'_> {
    /// Closes up the columns with `visibility: collapse`, and gives the width that they had.
    fn collapse_columns(&mut self) -> f32 {
        let mut lost = 0.;
        for (_, range) in self.table.columns().filter(|it| is_collapsed(it.0.0)) {
            let (start, width) = (
                self.xs[range.start],
                self.xs[range.end] - self.xs[range.start],
            );
            for x in &mut self.xs[range.start..] {
                *x = (*x - width).max(start);
            }
            lost += width;
        }
        self.mirror = self.mirror.map(|it| it - lost);
        lost
    }

    fn hides(&self, columns: &Range<usize>) -> bool {
        let covers = |at| {
            let mut all = self.table.columns();
            all.any(|((column, _), range)| range.contains(&at) && is_collapsed(column))
        };
        self.xs[columns.start] == self.xs[columns.end] && columns.clone().all(covers)
    }

    fn across(&self, columns: &Range<usize>) -> (f32, f32) {
        let (left, next) = (self.xs[columns.start], self.xs[columns.end]);
        let width = (next - left - self.table.spacing.0).max(0.);
        (
            self.mirror.map_or(left, |whole| whole - left - width),
            width,
        )
    }
}

fn is_out_of_flow(placed: &Placed) -> bool {
    matches!(placed.what, What::Absolute(..))
}

fn is_collapsed(part: &LayoutBox) -> bool {
    part.style.visibility == Visibility::Collapse
}

/// Of a cell that aligns on its row's baseline, from its top.
fn baseline(cell: &Laid) -> Option<f32> {
    match cell.of.style.vertical_align {
        VerticalAlign::Top | VerticalAlign::Middle | VerticalAlign::Bottom => None,
        _ if cell.flow.placed.iter().all(is_out_of_flow) => None,
        _ => Some(
            cell.first_baseline()
                .unwrap_or(cell.content_offset().y + cell.flow.height),
        ),
    }
}

/// Shares `extra` among the first kind of rows that there is, by their heights or else evenly.
fn grow(rows: &mut [Row], extra: f32, kinds: &[fn(&Row) -> bool]) {
    let Some(chosen) = kinds.iter().find(|kind| rows.iter().any(kind)) else {
        return;
    };
    let heights = rows.iter().filter(|it| chosen(it)).map(|it| it.height);
    let (count, total) = heights.fold((0., 0.), |sum, it| (sum.0 + 1., sum.1 + it));
    for row in rows.iter_mut().filter(|it| chosen(it)) {
        let share = if total > 0. {
            row.height / total
        } else {
            1. / count
        };
        row.height += snap(extra.max(0.) * share);
    }
}

/// A section, row or column, which has no frame of its own.
fn part<'a>(of: &'a LayoutBox<'a>, rect: Rect, mut placed: Vec<Placed<'a>>) -> Placed<'a> {
    let corner = Point {
        x: rect.x,
        y: rect.y,
    };
    for child in &mut placed {
        child.rect.x -= corner.x + of.border.left;
        child.rect.y -= corner.y + of.border.top;
    }
    let laid = Laid {
        of,
        size: Size {
            width: rect.width,
            height: rect.height,
        },
        padding: ZERO_SIDES,
        flow: Flow {
            placed,
            ..Flow::default()
        },
    };
    Placed::boxed(Rc::new(laid), corner, ZERO_SIDES, Level::Block)
}

impl<'a> Engine<'a, '_> {
    pub fn lay_out_table(
        &mut self,
        sizer: &Sizer<'a>,
        table: &'a Table<'a>,
        inner: &Inner,
    ) -> Flow<'a> {
        let mut flow = Flow::default();
        self.add_captions(sizer, table, inner, CaptionSide::Top, &mut flow);
        let top = flow.height;
        let mut xs = vec![table.spacing.0];
        for (at, width) in self
            .column_widths(sizer.of, table, inner.width)
            .into_iter()
            .enumerate()
        {
            xs.push(xs[at] + width + table.spacing.0);
        }
        let mut grid = Grid {
            table,
            xs,
            mirror: sizer.of.origin.style.is_rtl().then_some(inner.width),
            rows: Vec::with_capacity(table.row_count),
            cells: Vec::with_capacity(table.slots.len()),
            basis: Basis {
                width: Some(inner.width),
                height: None,
            },
        };
        self.size_rows(&mut grid);
        flow.lost_width = grid.collapse_columns();

        let gap = if grid.rows.is_empty() {
            0.
        } else {
            table.spacing.1
        };
        let spaces: Vec<_> = table.rows().map(|it| self.spaces(it)).collect();
        let rows = grid.rows.iter().zip(&spaces);
        let natural = gap
            + rows
                .map(|(row, it)| row.height + gap + it.0 + it.1)
                .sum::<f32>();
        // A height that the parent imposes includes the captions, and the table's own does not.
        let mut captions = Flow {
            height: top,
            ..Flow::default()
        };
        match sizer.height().map(|it| it - sizer.frame.height) == inner.height {
            true => captions.height = 0.,
            false => self.add_captions(sizer, table, inner, CaptionSide::Bottom, &mut captions),
        }
        let wanted = inner.height.map(|it| it - captions.height);
        let mut height = wanted.unwrap_or(inner.height_limits.min).max(natural);
        let kinds: [fn(&Row) -> bool; 3] =
            [|it| it.in_body && !it.fixed, |it| it.in_body, |_| true];
        grow(&mut grid.rows, height - natural, &kinds);
        let mut y = top + gap;
        for (row, (before, after)) in grid.rows.iter_mut().zip(spaces) {
            if row.collapsed {
                height -= std::mem::take(&mut row.height) + gap;
                row.top = (y - gap).max(top + gap);
                continue;
            }
            row.top = y + before;
            y = row.top + row.height + gap + after;
        }

        let area = Rect::new(0., top + gap, 0., height - 2. * gap);
        place_columns(&grid, area, &mut flow.placed);
        self.place_sections(&grid, area.y, &mut flow.placed);
        if let Some(borders) = &table.borders {
            let bottom = grid.rows.last().map_or(top, |it| it.top + it.height);
            let ys: Vec<_> = grid.rows.iter().map(|it| it.top).chain([bottom]).collect();
            let first = flow.placed.len();
            borders.draw(&grid.xs, &ys, &mut flow.placed);
            for Placed { rect, .. } in &mut flow.placed[first..] {
                rect.x = grid.mirror.map_or(rect.x, |whole| whole - rect.right());
            }
        }
        flow.first_baseline = grid.rows.first().map(|row| {
            let below = |it: &Rc<Laid>| it.padding.bottom + it.of.border.bottom;
            let content_bottom = row.height - grid.cells.first().map_or(0., below);
            row.top + row.baseline.unwrap_or(content_bottom)
        });
        let frame = sizer.frame;
        flow.content = Some(Content::Table {
            grid: Rect::new(
                0.,
                top,
                inner.width + frame.width - flow.lost_width,
                height + frame.height,
            ),
            collapsed: table.collapses(),
        });
        flow.height += height;
        self.add_captions(sizer, table, inner, CaptionSide::Bottom, &mut flow);
        flow
    }

    /// They lie outside the table's border, though inside its box.
    fn add_captions(
        &mut self,
        outer: &Sizer<'a>,
        table: &'a Table<'a>,
        inner: &Inner,
        side: CaptionSide,
        flow: &mut Flow<'a>,
    ) {
        let (border, padding) = (outer.of.border, outer.padding);
        let room = inner.width + outer.frame.width;
        let basis = Basis {
            width: Some(room),
            height: None,
        };
        let beyond = match side {
            CaptionSide::Top => -(border.top + padding.top),
            CaptionSide::Bottom => border.bottom + padding.bottom,
        };
        for caption in table
            .captions
            .iter()
            .filter(|it| it.style.caption_side == side)
        {
            let (sizer, margin) = (Sizer::new(caption, basis), caption.margin(room));
            let width = self.width(&sizer, Auto::Fill(room - across(margin)), None);
            let laid = self.lay_out(&sizer, width, Height::Styled);
            let at = Point {
                x: margin.left - border.left - padding.left,
                y: flow.height + beyond + margin.top,
            };
            flow.height += margin.top + laid.size.height + margin.bottom;
            flow.placed
                .push(Placed::boxed(laid, at, margin, Level::Block));
        }
    }

    fn size_rows(&mut self, grid: &mut Grid<'a>) {
        let table = grid.table;
        for section in &table.sections {
            let display = section.style.display;
            for row in parts(section) {
                let height = match &row.style.height {
                    Dimension::Length(length) => length.px(),
                    _ => None,
                };
                grid.rows.push(Row {
                    height: snap(height.unwrap_or(0.)),
                    fixed: height.is_some(),
                    collapsed: is_collapsed(row),
                    in_body: !matches!(
                        display,
                        Display::TableHeaderGroup | Display::TableFooterGroup
                    ),
                    ..Row::default()
                });
            }
        }
        for (cell, slot) in table.cells() {
            let width = grid.across(&slot.columns).1;
            let laid = self.lay_out(&Sizer::new(cell, grid.basis), width, Height::Content);
            let row = &mut grid.rows[slot.rows.start];
            if let Some(own) = baseline(&laid) {
                row.baseline = Some(row.baseline.map_or(own, |it| it.max(own)));
            }
            grid.cells.push(laid);
        }
        let mut spanning = Vec::new();
        for (laid, Slot { rows, .. }) in grid.cells.iter().zip(&table.slots) {
            let row = &mut grid.rows[rows.start];
            let lowered = row
                .baseline
                .zip(baseline(laid))
                .map_or(0., |it| it.0 - it.1);
            let specified = Sizer::new(laid.of, grid.basis).height();
            let height = (laid.size.height + lowered).max(specified.unwrap_or(0.));
            if rows.len() > 1 {
                spanning.push((rows.clone(), height));
            } else {
                row.height = row.height.max(height);
                row.fixed |= specified.is_some();
            }
        }
        spanning.sort_by_key(|(rows, _)| rows.len());
        for (rows, height) in spanning {
            let rows = &mut grid.rows[rows];
            let held: f32 = rows.iter().map(|it| it.height + table.spacing.1).sum();
            let kinds: [fn(&Row) -> bool; 3] =
                [|it| !it.fixed && it.height > 0., |it| !it.fixed, |_| true];
            grow(rows, height + table.spacing.1 - held, &kinds);
        }
    }

    fn place_sections(&mut self, grid: &Grid<'a>, mut top: f32, into: &mut Vec<Placed<'a>>) {
        let table = grid.table;
        let (x, width) = grid.across(&(0..table.column_count));
        let mut rows = grid.rows.iter();
        let mut cells = grid.cells.iter().zip(&table.slots);
        for section in &table.sections {
            let (mut placed, mut bottom) = (Vec::new(), top);
            for (of, row) in parts(section).iter().zip(&mut rows) {
                let own = cells.by_ref().take(parts(of).len());
                let own = own.filter(|(_, it)| !grid.hides(&it.columns));
                let own = own.map(|(laid, slot)| self.place_cell(grid, laid, slot));
                let rect = Rect::new(x, row.top, width, row.height);
                placed.push(part(of, rect, own.collect()));
                bottom = rect.bottom() + self.spaces(of).1;
            }
            let gap = if grid.rows.is_empty() {
                0.
            } else {
                table.spacing.1
            };
            if placed.is_empty() {
                (top, bottom) = (top - gap, top - gap);
            }
            into.push(part(
                section,
                Rect::new(x, top, width, bottom - top),
                placed,
            ));
            top = bottom + gap;
        }
    }

    fn place_cell(&mut self, grid: &Grid<'a>, laid: &Rc<Laid<'a>>, slot: &Slot) -> Placed<'a> {
        let (first, last) = (grid.rows[slot.rows.start], grid.rows[slot.rows.end - 1]);
        let height = last.top + last.height - first.top;
        let (x, width) = grid.across(&slot.columns);
        let at = Point { x, y: first.top };
        let mut laid = laid.clone();
        let is_stretched = grid.table.has_height && height > laid.size.height;
        if laid.of.percent_heights && is_definite(laid.of, is_stretched) {
            let (sizer, definite) = (Sizer::new(laid.of, grid.basis), true);
            laid = self.lay_out(
                &sizer,
                laid.size.width,
                Height::Imposed { height, definite },
            );
        }
        let frame = laid.content_offset().y + laid.padding.bottom + laid.of.border.bottom;
        let spare = (height - frame - laid.flow.height).max(0.);
        let y = match laid.of.style.vertical_align {
            VerticalAlign::Middle => snap(spare / 2.),
            VerticalAlign::Bottom => spare,
            _ => first
                .baseline
                .zip(baseline(&laid))
                .map_or(0., |it| (it.0 - it.1).max(0.)),
        };
        if y != 0. || laid.size != (Size { width, height }) {
            let laid = Rc::make_mut(&mut laid);
            laid.size = Size { width, height };
            laid.flow.shift(Point { x: 0., y });
        }
        Placed::boxed(laid, at, ZERO_SIDES, Level::Block)
    }
}

/// `area` gives the top and the height.
fn place_columns<'a>(grid: &Grid<'a>, area: Rect, into: &mut Vec<Placed<'a>>) {
    let mut spans = grid.table.column_spans.iter();
    for group in &grid.table.column_boxes {
        let columns = leaves(group).iter().zip(&mut spans).map(|(column, range)| {
            let (x, width) = grid.across(range);
            let height = if is_collapsed(column) {
                0.
            } else {
                area.height
            };
            part(column, Rect::new(x, area.y, width, height), Vec::new())
        });
        let columns: Vec<_> = columns.collect();
        match columns.iter().map(|it| it.rect).reduce(Rect::union) {
            Some(rect) if !parts(group).is_empty() => into.push(part(group, rect, columns)),
            _ => into.extend(columns),
        }
    }
}
