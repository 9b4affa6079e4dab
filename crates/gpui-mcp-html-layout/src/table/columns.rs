//! The widths of a table's columns, by the rules of CSS Tables 3 as Chromium reads them.

use super::Table;
use crate::{
    boxes::{Inside, LayoutBox},
    engine::Engine,
    sizing::{Basis, Limits, Sizer, is_percent, snap},
};
use gpui_mcp_html_markup::style::{BoxSizing, Dimension, Length, TableLayout};

/// What Chromium takes for a table that could use any width.
const WIDEST: f32 = 1e6;

/// What a column, or a cell, asks for.
#[derive(Clone, Copy, Default)]
pub(super) struct Wish {
    min: f32,
    max: f32,
    /// Of the table's width. Zero is none.
    share: f32,
    /// The padding and border that a fixed table adds to the share.
    frame: f32,
    /// Whether `max` is a `width` in pixels.
    fixed: bool,
}

impl Wish {
    fn include(&mut self, cell: Self) {
        self.max = match (self.fixed, cell.fixed) {
            (true, false) => self.max.max(cell.min),
            (false, true) => self.min.max(cell.max),
            _ => self.max.max(cell.max),
        };
        self.min = self.min.max(cell.min);
        self.share = self.share.max(cell.share);
        self.fixed |= cell.fixed;
    }

    fn is_auto(&self) -> bool {
        !self.fixed && self.share == 0.
    }

    fn by_share(&self, width: f32) -> f32 {
        (self.share * width + self.frame).max(self.min)
    }
}

fn is_fixed(table: &LayoutBox) -> bool {
    table.style.table_layout == TableLayout::Fixed
        && !matches!(table.style.width, Dimension::Auto | Dimension::MaxContent)
}

impl Table<'_> {
    pub(super) fn total_spacing(&self) -> f32 {
        match self.column_count {
            0 => 0.,
            count => self.spacing.0 * (count + 1) as f32,
        }
    }
}

impl<'a> Engine<'a, '_> {
    pub fn table_widths(&mut self, of: &'a LayoutBox<'a>, table: &'a Table<'a>) -> Limits {
        let columns = self.wishes(of, table);
        let sum = |of: fn(&Wish) -> f32| columns.iter().map(of).sum::<f32>();
        let (min, mut max) = (sum(|it| it.min), sum(|it| it.max));
        let shares = sum(|it| it.share);
        if shares > 0. {
            let rest = sum(|it| if it.share == 0. { it.max } else { 0. });
            let sharing = columns.iter().filter(|it| it.share > 0.);
            let needs = sharing.map(|it| it.max / it.share);
            let for_rest = rest / (1. - shares).max(1e-6);
            max = needs.fold(max.max(for_rest), f32::max).min(WIDEST);
        }
        if is_fixed(of) && is_percent(&of.style.width) {
            max = WIDEST;
        }
        let frame = Sizer::new(of, Basis::default()).frame.width;
        let captions = self.widest(&table.captions, None).min - frame;
        let grid = Limits { min, max }.map(|it| it + table.total_spacing());
        grid.widen(Limits::exactly(captions))
    }

    /// The most that a box asks of its parent. A nested table does not ask for the width that would
    /// give each column its percentage.
    pub fn most_asked(&mut self, of: &'a LayoutBox<'a>) -> f32 {
        let has_width = of.style.width != Dimension::Auto && !is_percent(&of.style.width);
        let table = match &of.inside {
            Inside::Table(table) if table.nested && !is_fixed(of) && !has_width => table,
            _ => return f32::INFINITY,
        };
        let columns: f32 = self
            .wishes(of, table)
            .iter()
            .map(|it| it.max.max(it.min))
            .sum();
        let sizer = Sizer::new(of, Basis::default());
        (columns + table.total_spacing() + sizer.frame.width).max(self.width_limits(&sizer, 0.).min)
    }

    pub(super) fn column_widths(
        &mut self,
        of: &'a LayoutBox<'a>,
        table: &'a Table<'a>,
        width: f32,
    ) -> Vec<f32> {
        let columns = self.wishes(of, table);
        let width = (width - table.total_spacing()).max(0.);
        let mut widths = match is_fixed(of) {
            true => share_fixed(&columns, width),
            false => share_auto(&columns, width),
        };
        widths.iter_mut().for_each(|it| *it = snap(*it));
        let lost = width - widths.iter().sum::<f32>();
        if let Some(last) = widths.last_mut() {
            *last += lost.max(0.);
        }
        widths
    }

    fn wish(&mut self, of: &'a LayoutBox<'a>, fixed_table: bool) -> Wish {
        let sizer = Sizer::new(of, Basis::default());
        let style = of.style;
        let height = sizer.height().filter(|_| of.percent_heights);
        let content = match fixed_table {
            true => Limits::ZERO,
            false => self
                .content_widths(of, height.map(|it| it - sizer.frame.height))
                .map(|it| it + sizer.frame.width),
        };
        let limits = self.width_limits(&sizer, 0.);
        let width = self.specified_width(&sizer, &style.width, 0.);
        let share = match style.width {
            Dimension::Length(Length::Percent { fraction, px: 0. }) => fraction.clamp(0., 1.),
            _ => 0.,
        };
        let max = limits.clamp(width.unwrap_or(content.max));
        let min = match (fixed_table, width) {
            (true, Some(_)) => max,
            (true, None) => 0.,
            (false, _) => limits.clamp(content.min),
        };
        let adds_frame = fixed_table && share > 0. && style.box_sizing == BoxSizing::ContentBox;
        Wish {
            min,
            max: max.max(min),
            share,
            frame: if adds_frame { sizer.frame.width } else { 0. },
            fixed: width.is_some(),
        }
    }

    fn wishes(&mut self, of: &'a LayoutBox<'a>, table: &'a Table<'a>) -> Vec<Wish> {
        let fixed = is_fixed(of);
        let mut columns = vec![Wish::default(); table.column_count];
        for ((column, group), range) in table.columns() {
            let sized = match column.style.width {
                Dimension::Auto => group,
                _ => column,
            };
            columns[range.clone()].fill(self.wish(sized, fixed));
        }
        if fixed {
            for (cell, slot) in table.cells().take_while(|(_, it)| it.rows.start == 0) {
                let (wish, count) = (self.wish(cell, true), slot.columns.len() as f32);
                let width = (wish.min - table.spacing.0 * (count - 1.)).max(0.) / count;
                for column in columns[slot.columns.clone()]
                    .iter_mut()
                    .filter(|it| it.is_auto())
                {
                    *column = Wish {
                        min: width,
                        max: width,
                        share: wish.share / count,
                        frame: if count == 1. { wish.frame } else { 0. },
                        ..wish
                    };
                }
            }
            return columns;
        }
        let mut spanning = Vec::new();
        for (cell, slot) in table.cells() {
            let wish = self.wish(cell, false);
            match slot.columns.len() {
                1 => columns[slot.columns.start].include(wish),
                _ => spanning.push((slot.columns.clone(), wish)),
            }
        }
        spanning.sort_by_key(|(range, _)| range.len());
        for (range, wish) in spanning {
            spread(&mut columns[range], wish, table.spacing.0);
        }
        let mut left = 1f32;
        for column in &mut columns {
            column.share = column.share.min(left);
            left -= column.share;
        }
        columns
    }
}

/// Gives the columns under a spanning cell what it needs beyond their own wishes.
fn spread(columns: &mut [Wish], cell: Wish, spacing: f32) {
    let spacing = spacing * (columns.len() - 1) as f32;
    let surplus = cell.share - columns.iter().map(|it| it.share).sum::<f32>();
    if surplus > 0. {
        let mut shares = vec![0.; columns.len()];
        add(
            &mut shares,
            columns,
            surplus,
            |it| it.share == 0.,
            |it| it.max,
        );
        for (column, share) in columns.iter_mut().zip(shares) {
            column.share += share;
        }
    }
    let mins = share_auto(columns, cell.min - spacing);
    for (column, min) in columns.iter_mut().zip(mins) {
        column.min = column.min.max(min);
    }
    let maxes = share_auto(columns, cell.max - spacing);
    for (column, max) in columns.iter_mut().zip(maxes) {
        column.max = column.max.max(max).max(column.min);
    }
}

/// Adds `extra` to the chosen columns, by weight or else evenly. Says whether any was chosen.
fn add(
    widths: &mut [f32],
    columns: &[Wish],
    extra: f32,
    chosen: fn(&Wish) -> bool,
    weight: fn(&Wish) -> f32,
) -> bool {
    let count = columns.iter().filter(|it| chosen(it)).count();
    let total: f32 = columns.iter().filter(|it| chosen(it)).map(weight).sum();
    for (width, column) in widths.iter_mut().zip(columns).filter(|it| chosen(it.1)) {
        *width += match total > 0. {
            true => extra * weight(column) / total,
            false => extra / count as f32,
        };
    }
    count > 0
}

fn share_auto(columns: &[Wish], width: f32) -> Vec<f32> {
    // The columns grow from their minimums in stages: percentages, then pixels, then the rest.
    let stage = |stage: u8| -> Vec<f32> {
        let each = columns.iter().map(|it| match stage {
            1.. if it.share > 0. => it.by_share(width),
            2.. if it.fixed => it.max.max(it.min),
            3 => it.max.max(it.min),
            _ => it.min,
        });
        each.collect()
    };
    let mut widths = stage(0);
    for next in (1..=3).map(stage) {
        let (from, to) = (widths.iter().sum::<f32>(), next.iter().sum::<f32>());
        if width <= from {
            return widths;
        } else if width < to {
            let part = (width - from) / (to - from);
            let pairs = widths.iter().zip(next);
            return pairs.map(|(from, to)| from + (to - from) * part).collect();
        }
        widths = next;
    }
    let extra = width - widths.iter().sum::<f32>();
    let _ = add(&mut widths, columns, extra, Wish::is_auto, |it| it.max)
        || add(
            &mut widths,
            columns,
            extra,
            |it| it.share == 0.,
            |it| it.max,
        )
        || add(&mut widths, columns, extra, |_| true, |it| it.share);
    widths
}

fn share_fixed(columns: &[Wish], width: f32) -> Vec<f32> {
    let pixels: f32 = columns.iter().map(|it| it.min).sum();
    let by_share = |it: &Wish| {
        if it.share > 0. {
            it.by_share(width)
        } else {
            0.
        }
    };
    let shares: f32 = columns.iter().map(by_share).sum();
    let scale = ((width - pixels).max(0.) / shares.max(1e-6)).min(1.);
    let each = columns.iter().map(|it| it.min + by_share(it) * scale);
    let mut widths: Vec<f32> = each.collect();
    let extra = (width - widths.iter().sum::<f32>()).max(0.);
    let _ = add(&mut widths, columns, extra, Wish::is_auto, |_| 0.)
        || add(&mut widths, columns, extra, |it| it.fixed, |it| it.min)
        || add(&mut widths, columns, extra, |_| true, |it| it.share);
    widths
}
