//! Subgrids, which taffy lacks. A subgrid's items size the parent's tracks through stand-ins that
//! are added to the parent. The subgrid is then an ordinary grid with those tracks as lengths.

use super::{Arrangement, Container, Item, Measuring, round};
use crate::{
    boxes::{Inside, LayoutBox},
    engine::{Height, Memo},
    sizing::{Basis, Limits, Sizer, down, resolve},
    stack::deeper,
};
use gpui_mcp_html_markup::{
    ComputedStyle,
    style::{ContainerType, SubgridNames, Track},
};
use std::{ops::Range, rc::Rc};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, DetailedGridInfo, DetailedGridTracksInfo,
    GridPlacement, GridTemplateComponent, LayoutInput, LengthPercentage, LengthPercentageAuto,
    Line, RunMode, Style, TrackSizingFunction,
    style_helpers::{TaffyAuto, TaffyGridLine, length},
};

const COLUMNS: usize = 0;
pub(super) const ROWS: usize = 1;
/// Each level multiplies the work, so a subgrid inside this many others is an ordinary grid.
const DEEPEST: u8 = 4;

/// One axis of a subgrid, in the order of its own tracks.
#[derive(Clone, PartialEq)]
pub(crate) struct Inherited {
    /// Of each line.
    names: Vec<Vec<String>>,
    /// Empty until the parent has sized its tracks.
    sizes: Vec<f32>,
    gap: f32,
    depth: u8,
}

/// The part that an item plays in sizing the tracks.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Plain,
    /// For each axis that it shares, its padding and border, which are all that it asks for there.
    Subgrid([Option<f32>; 2]),
    /// Asks for this in one axis, on behalf of an item of a subgrid.
    StandIn(usize, Limits),
}

impl Part {
    /// The size to give taffy, where the item's box has no say in it.
    pub fn answer(self, input: &LayoutInput) -> Option<taffy::Size<f32>> {
        let known = input.known_dimensions;
        let (width, height) = match (self, input.run_mode) {
            (Self::StandIn(ROWS, size), _) => (0., size.min),
            (Self::StandIn(_, size), _) => match input.available_space.width {
                AvailableSpace::MinContent => (size.min, 0.),
                _ => (size.max, 0.),
            },
            (Self::Subgrid([width, height]), RunMode::ComputeSize) => match input.axis {
                taffy::RequestedAxis::Horizontal => (width?, 0.),
                _ => (known.width.unwrap_or(0.), height?),
            },
            _ => return None,
        };
        Some(known.unwrap_or(taffy::Size { width, height }))
    }
}

/// What an item asks of some tracks of its subgrid, with its margins.
struct Share {
    tracks: Range<usize>,
    size: Limits,
    overflow: taffy::Point<taffy::Overflow>,
}

fn own_names<'a>(of: &LayoutBox<'a>, axis: usize) -> Option<&'a SubgridNames> {
    let style: &'a ComputedStyle = of.style;
    let is_grid = matches!(of.inside, Inside::Grid(_));
    match &**[&style.grid_template_columns, &style.grid_template_rows][axis] {
        [Track::Subgrid(names)] if is_grid && style.container_type == ContainerType::Normal => {
            Some(names)
        }
        _ => None,
    }
}

fn tracks_of(grid: &DetailedGridInfo<String>, axis: usize) -> &DetailedGridTracksInfo<String> {
    [&grid.columns, &grid.rows][axis]
}

/// The tracks of an item, counted from the first implicit one.
fn span_of(grid: &DetailedGridInfo<String>, item: usize, axis: usize) -> Range<usize> {
    let it = &grid.items[item];
    let (start, end) = [(it.column_start, it.column_end), (it.row_start, it.row_end)][axis];
    usize::from(start) - 1..usize::from(end) - 1
}

fn placement(style: &mut Style, axis: usize) -> &mut Line<GridPlacement> {
    match axis {
        COLUMNS => &mut style.grid_column,
        _ => &mut style.grid_row,
    }
}

/// The lines around some tracks, as CSS numbers them.
fn lines(tracks: &DetailedGridTracksInfo<String>, span: Range<usize>) -> Line<GridPlacement> {
    let line = |at: usize| {
        let from_first = at as i16 - tracks.negative_implicit_tracks as i16;
        GridPlacement::from_line_index(match from_first < 0 {
            true => from_first - tracks.explicit_tracks as i16 - 1,
            false => from_first + 1,
        })
    };
    Line {
        start: line(span.start),
        end: line(span.end),
    }
}

/// The margin, border and padding at the start and the end of an axis.
fn edges(of: &LayoutBox, axis: usize) -> (f32, f32) {
    let sides = [of.margin(0.), of.border, of.padding(0.)].into_iter();
    sides.fold((0., 0.), |(start, end), it| match (axis, of.rtl) {
        (ROWS, _) => (start + it.top, end + it.bottom),
        (_, false) => (start + it.left, end + it.right),
        (_, true) => (start + it.right, end + it.left),
    })
}

impl<'a> Container<'a, '_, '_> {
    fn inherited(&self, of: &LayoutBox, axis: usize) -> Option<Rc<Inherited>> {
        self.engine.memos[of.id].inherited[axis].clone()
    }

    /// What was worked out from other tracks is forgotten.
    fn hand_down(&mut self, to: &LayoutBox, axis: usize, tracks: Inherited) {
        let memo = &mut self.engine.memos[to.id];
        if memo.inherited[axis].as_deref() != Some(&tracks) {
            let mut inherited = std::mem::take(&mut memo.inherited);
            inherited[axis] = Some(Rc::new(tracks));
            *memo = Memo::default();
            memo.inherited = inherited;
        }
    }

    fn gap(&self, axis: usize) -> f32 {
        let style = self.of.origin.style;
        let basis = [self.basis.width, self.basis.height][axis].unwrap_or(0.);
        let own = || resolve([&style.column_gap, &style.row_gap][axis], basis);
        self.inherited(self.of, axis).map_or_else(own, |it| it.gap)
    }

    fn runs_against(&self, child: &LayoutBox, axis: usize) -> bool {
        axis == COLUMNS && child.rtl != self.of.rtl
    }

    fn dry_run(&mut self, mut input: LayoutInput, measuring: Measuring) {
        (input.run_mode, self.measuring) = (RunMode::PerformLayout, measuring);
        self.run(input);
        self.measuring = Measuring::All;
    }

    fn take_tracks(&mut self, axis: usize, from: &Inherited) {
        let track = |at: usize| {
            let size = from.sizes.get(at);
            GridTemplateComponent::Single(size.map_or(TrackSizingFunction::AUTO, |it| length(*it)))
        };
        let tracks = (0..from.names.len() - 1).map(track).collect();
        let (style, gap) = (&mut self.style, LengthPercentage::length(from.gap));
        if axis == COLUMNS {
            (style.grid_template_columns, style.gap.width) = (tracks, gap);
            style.grid_template_column_names = from.names.clone();
            style.justify_content = AlignContent::NORMAL;
        } else {
            (style.grid_template_rows, style.gap.height) = (tracks, gap);
            style.grid_template_row_names = from.names.clone();
            style.align_content = AlignContent::NORMAL;
        }
    }

    /// If this grid is or has a subgrid, fixes the place of each item, adds the stand-ins for the
    /// columns, and says so.
    pub(super) fn place_subgrids(&mut self, input: LayoutInput) -> bool {
        if self.arrangement != Arrangement::Grid {
            return false;
        }
        let own = [COLUMNS, ROWS].map(|axis| self.inherited(self.of, axis));
        let depth = own.iter().flatten().next().map_or(0, |it| it.depth);
        let shares = |of: &LayoutBox, axis| depth < DEEPEST && own_names(of, axis).is_some();
        let is_subgrid = |it: &Item| shares(it.of, COLUMNS) || shares(it.of, ROWS);
        if depth == 0 && !self.items.iter().any(is_subgrid) {
            return false;
        }
        for (axis, own) in own.iter().enumerate() {
            own.iter().for_each(|it| self.take_tracks(axis, it));
        }
        self.dry_run(input, Measuring::Nothing);
        if depth > 0 {
            self.confine_items(&own);
            self.dry_run(input, Measuring::Nothing);
        }
        let Some(grid) = self.tracks.clone() else {
            return false;
        };
        for index in 0..self.items.len() {
            let of = self.items[index].of;
            for axis in [COLUMNS, ROWS] {
                let span = span_of(&grid, index, axis);
                *placement(&mut self.items[index].style, axis) =
                    lines(tracks_of(&grid, axis), span);
                if shares(of, axis) {
                    self.adopt(&grid, index, axis, depth + 1);
                }
            }
        }
        self.add_stand_ins(&grid, COLUMNS);
        true
    }

    /// A subgrid has no implicit tracks in an axis that it shares.
    fn confine_items(&mut self, own: &[Option<Rc<Inherited>>; 2]) {
        let Some(grid) = &self.tracks else { return };
        for (index, item) in self.items.iter_mut().enumerate() {
            for (axis, own) in own.iter().enumerate() {
                let (tracks, mut span) = (tracks_of(grid, axis), span_of(grid, index, axis));
                if let Some(own) = own {
                    let first = usize::from(tracks.negative_implicit_tracks);
                    let end = first + own.names.len() - 1;
                    span = span.start.clamp(first, end - 1)..span.end.clamp(first + 1, end);
                }
                *placement(&mut item.style, axis) = lines(tracks, span);
            }
        }
    }

    /// Gives an item the lines that it spans, and stretches it over them.
    fn adopt(&mut self, grid: &DetailedGridInfo<String>, index: usize, axis: usize, depth: u8) {
        let (of, span) = (self.items[index].of, span_of(grid, index, axis));
        let tracks = tracks_of(grid, axis);
        let names = (span.start..=span.end).map(|it| tracks.names_for_line(it).to_vec());
        let mut names = Vec::from_iter(names);
        let first = usize::from(tracks.negative_implicit_tracks);
        for area in self.of.origin.style.grid_template_areas.areas.iter() {
            let range = [&area.columns, &area.rows][axis];
            let start = (first + usize::from(range.start)).max(span.start);
            let end = (first + usize::from(range.end)).min(span.end);
            for (line, edge) in [(start, "start"), (end, "end")] {
                let name = format!("{}-{edge}", area.name);
                if start < end && !names[line - span.start].contains(&name) {
                    names[line - span.start].push(name);
                }
            }
        }
        if self.runs_against(of, axis) {
            names.reverse();
        }
        let added = own_names(of, axis).into_iter();
        for (line, added) in names
            .iter_mut()
            .zip(added.flat_map(|it| it.for_lines(span.len() + 1)))
        {
            line.extend(added.iter().map(|it| it.to_string()));
        }
        let gap = match of.style.normal_gaps[axis] {
            true => self.gap(axis),
            false => resolve([&of.style.column_gap, &of.style.row_gap][axis], 0.),
        };
        let sizes = Vec::new();
        self.hand_down(
            of,
            axis,
            Inherited {
                names,
                sizes,
                gap,
                depth,
            },
        );

        let Item { part, style, .. } = &mut self.items[index];
        let mut frames = match *part {
            Part::Subgrid(frames) => frames,
            _ => [None; 2],
        };
        let frame = Sizer::new(of, Basis::default()).frame;
        frames[axis] = Some([frame.width, frame.height][axis]);
        *part = Part::Subgrid(frames);
        let (auto, stretch) = (LengthPercentageAuto::auto(), Some(AlignItems::STRETCH));
        if axis == COLUMNS {
            (style.size.width, style.justify_self) = (taffy::Dimension::auto(), stretch);
            (style.min_size.width, style.max_size.width) = (auto, auto);
        } else {
            (style.size.height, style.align_self) = (taffy::Dimension::auto(), stretch);
            (style.min_size.height, style.max_size.height) = (auto, auto);
        }
    }

    /// Finds the columns, and with them the stand-ins for the rows.
    pub(super) fn size_subgrid_columns(&mut self, input: LayoutInput) {
        self.dry_run(input, Measuring::Widths);
        self.hand_down_tracks(COLUMNS);
        if let Some(grid) = self.tracks.clone() {
            self.add_stand_ins(&grid, ROWS);
        }
    }

    /// The items that share an axis, by their indices.
    fn subgrids(&self, axis: usize) -> Vec<(usize, &'a LayoutBox<'a>, Rc<Inherited>)> {
        let subgrids = self.items.iter().enumerate().filter_map(|(index, item)| {
            let shares = matches!(item.part, Part::Subgrid(it) if it[axis].is_some());
            Some((
                index,
                item.of,
                self.inherited(item.of, axis).filter(|_| shares)?,
            ))
        });
        subgrids.collect()
    }

    /// Gives the subgrids the sizes of the last run, and says whether there were any.
    pub(super) fn hand_down_tracks(&mut self, axis: usize) -> bool {
        let subgrids = self.subgrids(axis);
        for (index, of, known) in &subgrids {
            let Some(grid) = &self.tracks else { break };
            let places = &tracks_of(grid, axis).positions[span_of(grid, *index, axis)];
            let mut sizes = Vec::from_iter(places.iter().map(|it| it.end - it.start));
            // Alignment may have widened the gutters.
            let gutter = match places {
                [a, b, ..] => (b.start - a.end).max(a.start - b.end),
                _ => self.gap(axis),
            };
            if self.runs_against(of, axis) {
                sizes.reverse();
            }
            let (count, widened) = (sizes.len(), known.gap - self.gap(axis));
            for (at, size) in sizes.iter_mut().enumerate() {
                *size = round(*size - inset(of, axis, at..at + 1, count, widened)).max(0.);
            }
            let (gap, known) = (round(gutter + widened), Inherited::clone(known));
            self.hand_down(
                of,
                axis,
                Inherited {
                    sizes,
                    gap,
                    ..known
                },
            );
        }
        !subgrids.is_empty()
    }

    fn add_stand_ins(&mut self, grid: &DetailedGridInfo<String>, axis: usize) {
        for (index, of, known) in self.subgrids(axis) {
            let Inside::Grid(children) = &of.inside else {
                continue;
            };
            let width =
                self.items[index].layout.size.width - Sizer::new(of, self.basis).frame.width;
            let width = (axis == ROWS).then_some(round(width).max(0.));
            let basis = Basis {
                width,
                height: None,
            };
            let mut shares = deeper(|| self.engine.container(of, children, basis).shares(axis));
            let (span, widened) = (span_of(grid, index, axis), known.gap - self.gap(axis));
            let count = span.len();
            // The first and last track hold the subgrid's edges even where they have no item.
            shares.extend([0..1, count - 1..count].map(|tracks| Share {
                tracks,
                size: Limits::ZERO,
                overflow: Style::<String>::DEFAULT.overflow,
            }));
            for Share {
                tracks,
                size,
                overflow,
            } in shares
            {
                let extra = inset(of, axis, tracks.clone(), count, widened);
                let tracks = match self.runs_against(of, axis) {
                    true => span.end - tracks.end..span.end - tracks.start,
                    false => span.start + tracks.start..span.start + tracks.end,
                };
                let mut style = Style {
                    grid_row: self.items[index].style.grid_row.clone(),
                    grid_column: self.items[index].style.grid_column.clone(),
                    overflow,
                    ..Style::DEFAULT
                };
                *placement(&mut style, axis) = lines(tracks_of(grid, axis), tracks);
                self.items.push(Item {
                    part: Part::StandIn(axis, size.map(|it| (it + extra).max(0.))),
                    of,
                    style,
                    laid: None,
                    layout: taffy::Layout::new(),
                    area_height: None,
                });
            }
        }
    }

    /// What the items of this subgrid ask of its tracks.
    fn shares(&mut self, axis: usize) -> Vec<Share> {
        let mut input = LayoutInput::HIDDEN;
        input.known_dimensions.width = self.basis.width;
        self.place_subgrids(input);
        if let Some(width) = self.basis.width {
            input.available_space.width = AvailableSpace::Definite(width);
            self.size_subgrid_columns(input);
        }
        // The stand-ins have no place in the last run.
        self.dry_run(input, [Measuring::Nothing, Measuring::Widths][axis]);
        let Some(grid) = &self.tracks else {
            return Vec::new();
        };
        let mut shares = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let size = match item.part {
                Part::StandIn(own, size) if own == axis => size,
                Part::StandIn(..) => continue,
                Part::Subgrid(shared) if shared[axis].is_some() => continue,
                _ if axis == COLUMNS => self.engine.contribution(item.of, None),
                _ => {
                    let area = grid.item_grid_area(index).map(|it| it.1.width);
                    let sizer = Sizer::new(
                        item.of,
                        Basis {
                            width: area,
                            height: None,
                        },
                    );
                    let width = round(item.layout.size.width);
                    let laid = self.engine.lay_out(&sizer, width, Height::Styled);
                    Limits::exactly(laid.size.height + down(item.of.margin(area.unwrap_or(0.))))
                }
            };
            let (tracks, overflow) = (span_of(grid, index, axis), item.style.overflow);
            shares.push(Share {
                tracks,
                size,
                overflow,
            });
        }
        shares
    }
}

/// How much of the parent's tracks some of a subgrid's `count` tracks lose: its own edges at its
/// ends, and elsewhere half of what its gap is `widened` by.
fn inset(of: &LayoutBox, axis: usize, tracks: Range<usize>, count: usize, widened: f32) -> f32 {
    let (start, end) = edges(of, axis);
    let side = |is_outer, edge| if is_outer { edge } else { widened / 2. };
    side(tracks.start == 0, start) + side(tracks.end == count, end)
}
