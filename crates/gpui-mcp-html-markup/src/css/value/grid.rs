//! Track lists, named areas and placements.

use super::number::{integer, positive_length};
use crate::{
    css::{input::Input, part::Part},
    style::{
        Breadth, GridArea, GridAreas, GridAutoFlow, GridLine, List, SubgridNames, Track, TrackSize,
        Tracks,
    },
};
use std::rc::Rc;

const MOST_TRACKS: usize = 1000;

fn breadth(input: &mut Input) -> Option<Breadth> {
    let plain = input.take(|part| match part {
        Part::Dimension(share, unit) if &**unit == "fr" && *share >= 0. => {
            Some(Breadth::Fr(*share))
        }
        _ => match part.as_word()? {
            "auto" => Some(Breadth::Auto),
            "min-content" => Some(Breadth::MinContent),
            "max-content" => Some(Breadth::MaxContent),
            _ => None,
        },
    });
    plain.or_else(|| positive_length(input).map(Breadth::Length))
}

pub fn track_size(input: &mut Input) -> Option<TrackSize> {
    if let Some(max) = breadth(input) {
        let min = if matches!(max, Breadth::Fr(_)) {
            Breadth::Auto
        } else {
            max.clone()
        };
        return Some(TrackSize { min, max });
    }
    input.call(|name, input| match name {
        "minmax" => {
            let [min, max] = input.commas(breadth)?.try_into().ok()?;
            (!matches!(min, Breadth::Fr(_))).then_some(TrackSize { min, max })
        }
        "fit-content" => Some(TrackSize {
            min: Breadth::Auto,
            max: Breadth::FitContent(positive_length(input)?),
        }),
        _ => None,
    })
}

pub fn auto_tracks(input: &mut Input) -> Option<List<TrackSize>> {
    input.many(track_size).map(List::from)
}

pub fn line_names(input: &mut Input) -> Option<Vec<Track>> {
    let outer = *input;
    input.take(|part| match part {
        Part::Square(names) => outer.within(names).all(|input| {
            Some(
                input
                    .many(|input| input.name().map(Track::Name))
                    .unwrap_or_default(),
            )
        }),
        _ => None,
    })
}

fn is_size(track: &Track) -> bool {
    matches!(track, Track::Size(_))
}

fn plain_tracks(input: &mut Input) -> Option<Vec<Track>> {
    line_names(input).or_else(|| Some(vec![Track::Size(track_size(input)?)]))
}

fn repeat(name: &str, input: &mut Input) -> Option<Vec<Track>> {
    let body = |input: &mut Input| {
        let tracks = input
            .delim(',')
            .then(|| input.many(plain_tracks))??
            .concat();
        tracks.iter().any(is_size).then_some(tracks)
    };
    if name != "repeat" {
        return None;
    }
    if let Some(fit) =
        input.word(|word| matches!(word, "auto-fit" | "auto-fill").then_some(word == "auto-fit"))
    {
        return Some(vec![Track::AutoRepeat {
            fit,
            tracks: body(input)?.into(),
        }]);
    }
    let count = usize::try_from(integer(input)?)
        .ok()
        .filter(|count| *count > 0)?;
    let tracks = body(input)?;
    (count.checked_mul(tracks.len())? <= 3 * MOST_TRACKS).then(|| vec![tracks; count].concat())
}

/// Whether every track has a length to count repetitions by.
fn all_fixed(tracks: &[Track]) -> bool {
    tracks.iter().all(|track| match track {
        Track::Name(_) | Track::Subgrid(_) => true,
        Track::Size(size) => {
            matches!(size.min, Breadth::Length(_)) || matches!(size.max, Breadth::Length(_))
        }
        Track::AutoRepeat { tracks, .. } => all_fixed(tracks),
    })
}

/// What follows the word `subgrid`.
fn subgrid_names(input: &mut Input) -> Option<SubgridNames> {
    fn line(input: &mut Input) -> Option<Vec<Rc<str>>> {
        let names = line_names(input)?.into_iter().filter_map(|it| match it {
            Track::Name(name) => Some(name),
            _ => None,
        });
        Some(names.collect())
    }
    let repeat = |name: &str, input: &mut Input| {
        let count = input.unless("auto-fill", integer)?;
        let lines = (name == "repeat" && input.delim(',')).then(|| input.many(line))??;
        Some((count, lines))
    };
    let mut names = SubgridNames::default();
    while let Some((count, lines)) = line(input)
        .map(|it| (Some(1), vec![it]))
        .or_else(|| input.call(repeat))
    {
        let start = names.lines.len();
        let times = usize::try_from(count.unwrap_or(1)).ok()?;
        let added = times.checked_mul(lines.len())?;
        if !(1..=MOST_TRACKS + 1 - start).contains(&added) {
            return None;
        }
        if count.is_none() {
            names.fill = names.fill.is_empty().then_some(start..start + added)?;
        }
        names.lines.extend(lines.into_iter().cycle().take(added));
    }
    Some(names)
}

pub fn template(input: &mut Input) -> Option<Tracks> {
    if input.eat("subgrid") {
        return Some(vec![Track::Subgrid(subgrid_names(input)?.into())].into());
    }
    if input.eat("none") {
        return Some(Tracks::default());
    }
    let mut tracks = Vec::new();
    while let Some(more) = plain_tracks(input).or_else(|| input.call(repeat)) {
        tracks.extend(more);
        if tracks.len() > 3 * MOST_TRACKS {
            return None;
        }
    }
    let sizes = tracks.iter().filter(|track| is_size(track)).count();
    let valid = match tracks
        .iter()
        .filter(|track| matches!(track, Track::AutoRepeat { .. }))
        .count()
    {
        0 => sizes > 0,
        1 => all_fixed(&tracks),
        _ => false,
    };
    (valid && sizes <= MOST_TRACKS).then(|| tracks.into())
}

/// Names, and `None` for each run of dots.
fn cells(row: &str) -> Option<Vec<Option<&str>>> {
    let mut cells = Vec::new();
    let mut rest = row.trim_start();
    while !rest.is_empty() {
        let dots = rest.starts_with('.');
        let belongs = |c: char| {
            if dots {
                c == '.'
            } else {
                c.is_alphanumeric()
                    || matches!(c, '-' | '_')
                    || (!c.is_ascii() && !c.is_whitespace())
            }
        };
        let (cell, after) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
        if cell.is_empty() {
            return None;
        }
        cells.push((!dots).then_some(cell));
        rest = after.trim_start();
    }
    Some(cells)
}

pub fn areas(input: &mut Input) -> Option<GridAreas> {
    let Some(texts) = input.unless("none", |input| input.many(Input::text))? else {
        return Some(GridAreas::default());
    };
    let rows = texts
        .iter()
        .map(|row| cells(row))
        .collect::<Option<Vec<_>>>()?;
    let width = rows[0].len();
    if width == 0
        || width.max(rows.len()) > MOST_TRACKS
        || rows.iter().any(|row| row.len() != width)
    {
        return None;
    }
    // Each area's bounds, and how many cells bear its name.
    let mut found: Vec<(GridArea, usize)> = Vec::new();
    for (y, row) in (0u16..).zip(&rows) {
        for (x, name) in (0u16..)
            .zip(row)
            .filter_map(|(x, name)| Some((x, (*name)?)))
        {
            if let Some((area, cells)) = found.iter_mut().find(|(area, _)| &*area.name == name) {
                area.rows.end = y + 1;
                area.columns = area.columns.start.min(x)..area.columns.end.max(x + 1);
                *cells += 1;
            } else if found.len() < MOST_TRACKS {
                found.push((
                    GridArea {
                        name: name.into(),
                        rows: y..y + 1,
                        columns: x..x + 1,
                    },
                    1,
                ));
            } else {
                return None;
            }
        }
    }
    let rectangles = found
        .iter()
        .all(|(area, cells)| area.rows.len() * area.columns.len() == *cells);
    rectangles.then(|| GridAreas {
        rows: rows.len() as u16,
        columns: width as u16,
        areas: found.into_iter().map(|(area, _)| area).collect(),
    })
}

pub fn auto_flow(input: &mut Input) -> Option<GridAutoFlow> {
    let (mut column, mut dense) = (None, None);
    while input.fill(&mut column, |input| {
        input.word(|w| matches!(w, "row" | "column").then_some(w == "column"))
    }) || input.fill(&mut dense, |input| input.eat("dense").then_some(true))
    {}
    column.or(dense).map(|_| GridAutoFlow {
        column: column == Some(true),
        dense: dense.is_some(),
    })
}

pub fn line(input: &mut Input) -> Option<GridLine> {
    if input.eat("auto") {
        return Some(GridLine::Auto);
    }
    let (mut span, mut count, mut name) = (None, None, None::<Rc<str>>);
    while input.fill(&mut span, |input| input.eat("span").then_some(()))
        || input.fill(&mut count, integer)
        || input.fill(&mut name, Input::name)
    {}
    let most = MOST_TRACKS as i32;
    match (span, count.map(|count| count.clamp(-most, most) as i16)) {
        (_, Some(0)) => None,
        (None, None) => name.map(GridLine::Name),
        (None, Some(count)) => Some(GridLine::Line(count, name)),
        (Some(()), None) => Some(GridLine::Span(1, Some(name?))),
        (Some(()), Some(count)) => Some(GridLine::Span(count.try_into().ok()?, name)),
    }
}
