//! Track lists, named areas and placements.

use super::{Length, List};
use std::{ops::Range, rc::Rc};

/// Empty is `none`. A `repeat()` with a count is already written out.
pub type Tracks = List<Track>;

#[derive(Clone, Debug, PartialEq)]
pub enum Track {
    /// Names the line at this place in the list.
    Name(Rc<str>),
    Size(TrackSize),
    /// `auto-fit` or `auto-fill`. A list has at most one, with only names and sizes inside.
    AutoRepeat {
        fit: bool,
        tracks: Tracks,
    },
    /// Stands alone in its list.
    Subgrid(Rc<SubgridNames>),
}

/// The names that a subgrid adds to the lines which it takes from its parent.
#[derive(Debug, Default, PartialEq)]
pub struct SubgridNames {
    pub lines: Vec<Vec<Rc<str>>>,
    /// The part of `lines` that `auto-fill` repeats.
    pub fill: Range<usize>,
}

impl SubgridNames {
    /// Those of each line in turn, where there are `count` lines.
    pub fn for_lines(&self, count: usize) -> impl Iterator<Item = &Vec<Rc<str>>> {
        let Self { lines, fill } = self;
        let spare = count.saturating_sub(lines.len() - fill.len());
        let filled = spare.checked_div(fill.len()).unwrap_or(0) * fill.len();
        let repeated = lines[fill.clone()].iter().cycle().take(filled);
        let all = lines[..fill.start].iter().chain(repeated);
        all.chain(&lines[fill.end..]).take(count)
    }
}

/// `1fr` is `minmax(auto, 1fr)`, and `fit-content(x)` has `Auto` as its minimum.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrackSize {
    pub min: Breadth,
    pub max: Breadth,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Breadth {
    #[default]
    Auto,
    Length(Length),
    MinContent,
    MaxContent,
    /// Only as a maximum.
    Fr(f32),
    /// Only as a maximum.
    FitContent(Length),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GridAreas {
    pub rows: u16,
    pub columns: u16,
    pub areas: List<GridArea>,
}

/// The ranges count tracks from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct GridArea {
    pub name: Rc<str>,
    pub rows: Range<u16>,
    pub columns: Range<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GridAutoFlow {
    pub column: bool,
    pub dense: bool,
}

/// Numbers are within 1,000 of zero, and never zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum GridLine {
    #[default]
    Auto,
    /// From 1, or from -1 at the end. With a name, only the lines of that name count.
    Line(i16, Option<Rc<str>>),
    Span(u16, Option<Rc<str>>),
    /// The edge of an area, or else the first line of this name.
    Name(Rc<str>),
}
