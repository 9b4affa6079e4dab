//! Scrolls an area until something shows in it, also where rows exist only while in view.

use crate::{
    act::view::View,
    tree::{
        line::{brief, scroll_position},
        locator::labels,
        matcher::normalize,
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Delivered, Flags, Key, Point, Result, Scroll, Step, bail, limits};
use std::time::{Duration, Instant};

const MOST_JUMPS: usize = 16;
const FIRST_STRETCH: u32 = 16;
/// A list of more pages than this is not read through once its numbering rules a row out.
const LONG_LIST: f32 = 40.0;
/// How long a list that loads as it scrolls may take to grow.
const LOADING: Duration = Duration::from_millis(150);
const REPORT_EVERY: Duration = Duration::from_secs(1);

pub enum Sought {
    Found(Key),
    /// With how far the search went.
    Absent(String),
}

/// Looks for a node among an area's descendants in one frame.
pub type Finder<'a> = &'a dyn Fn(&Ui, usize) -> Option<usize>;

/// `query` is the text that is sought, as a hint to where it lies.
pub fn seek(view: &mut View, area: Key, query: &str, find: Finder) -> Result<Sought> {
    // The rows that go by are no news.
    view.passing = None;
    let mut search = Search {
        view,
        area,
        find,
        pages: 0,
        reported: Instant::now(),
    };
    if let Some(key) = search.look()? {
        return Ok(Sought::Found(key));
    }
    if let Some(pattern) = Pattern::of(query)
        && let Some(sought) = search.jump(&pattern)?
    {
        return Ok(sought);
    }
    let start = search.scroll()?;
    let found = match (search.page(1.0, None)?, start.rows) {
        (Some(key), _) => Some(key),
        (None, Some((row, _))) => search.rows_above(row)?,
        (None, None) if start.offset == Point::default() => None,
        (None, None) => {
            search.go(return_step(area, search.scroll()?, start))?;
            search.page(-1.0, None)?
        }
    };
    if let Some(key) = found {
        return Ok(Sought::Found(key));
    }
    Ok(Sought::Absent(format!(
        "all of {} was searched, to its end",
        search.name()?
    )))
}

struct Search<'a, 'v> {
    view: &'a mut View<'v>,
    area: Key,
    find: Finder<'a>,
    pages: usize,
    reported: Instant,
}

impl Search<'_, '_> {
    fn index(&self) -> Result<usize> {
        self.view.again(self.area)
    }

    fn name(&self) -> Result<String> {
        Ok(brief(&self.view.ui, self.index()?))
    }

    fn scroll(&self) -> Result<Scroll> {
        Ok(self.view.ui[self.index()?].scroll.unwrap_or_default())
    }

    fn look(&self) -> Result<Option<Key>> {
        let ui = &self.view.ui;
        Ok((self.find)(ui, self.index()?).map(|found| ui[found].key))
    }

    fn is_vertical(&self) -> Result<bool> {
        let scroll = self.scroll()?;
        Ok(scroll.max.y > 0.0 || scroll.rows.is_some())
    }

    /// The length of what shows, along the way that the area scrolls.
    fn port(&self) -> Result<f32> {
        let node = &self.view.ui[self.index()?];
        let port = node.visible().unwrap_or(node.bounds);
        Ok(if self.is_vertical()? {
            port.height
        } else {
            port.width
        }
        .max(2.0))
    }

    fn by(&self, distance: f32) -> Result<Step> {
        let distance = distance
            .round()
            .clamp(-limits::COORDINATE, limits::COORDINATE);
        let delta = if self.is_vertical()? {
            Point::new(0.0, distance)
        } else {
            Point::new(distance, 0.0)
        };
        Ok(Step::ScrollBy {
            key: self.area,
            delta,
        })
    }

    /// Says whether the area moved.
    fn go(&mut self, step: Step) -> Result<bool> {
        let before = self.scroll()?;
        let position = scroll_position(&before);
        if self.pages > 0 && Instant::now() >= self.view.call.deadline() {
            bail!(
                Timeout,
                "no match in {} of {}, which is now at {position}; call again to go on from there",
                crate::args::quote::counted(self.pages, "page"),
                self.name()?
            );
        }
        if self.reported.elapsed() > REPORT_EVERY {
            self.view
                .call
                .control
                .report(&format!("searched {} pages, {position}", self.pages));
            self.reported = Instant::now();
        }
        self.pages += 1;
        self.view.step(vec![step])?;
        let after = self.scroll()?;
        let moved = (before.offset, before.rows) != (after.offset, after.rows);
        if moved {
            self.view.call.record.delivered.set(Delivered::Partly);
        }
        Ok(moved)
    }

    /// Goes page by page to one end, or in a `list` until a row has reached the top.
    fn page(&mut self, direction: f32, last_row: Option<u32>) -> Result<Option<Key>> {
        loop {
            let moved = self.go(self.by(direction * 0.9 * self.port()?)?)?;
            let extent = |scroll: Scroll| (scroll.max, scroll.rows.map(|rows| rows.1));
            let before = extent(self.scroll()?);
            if !moved {
                self.view.next_frame(Instant::now() + LOADING)?;
            }
            let (found, scroll) = (self.look()?, self.scroll()?);
            let arrived = scroll
                .rows
                .zip(last_row)
                .is_some_and(|((top, _), last)| top >= last);
            if found.is_some() || arrived || (!moved && before == extent(scroll)) {
                return Ok(found);
            }
        }
    }

    /// A `list` gives no height to rows that it has not drawn, so scrolling it up would
    /// skip them. They are read downwards instead, in ever longer stretches.
    fn rows_above(&mut self, mut end: u32) -> Result<Option<Key>> {
        let mut stretch = FIRST_STRETCH;
        while end > 0 {
            let row = end.saturating_sub(stretch);
            self.go(Step::ScrollToRow {
                key: self.area,
                row,
            })?;
            let found = self
                .look()?
                .map_or_else(|| self.page(1.0, Some(end)), |key| Ok(Some(key)))?;
            if found.is_some() {
                return Ok(found);
            }
            (end, stretch) = (row, stretch.saturating_mul(2));
        }
        Ok(None)
    }

    /// The first and last of the rows in view that fit the pattern, and their number.
    fn rows(&self, pattern: &Pattern) -> Result<Option<(Row, Row, usize)>> {
        let rows = pattern.rows(&self.view.ui, self.index()?, self.is_vertical()?);
        Ok(rows
            .first()
            .zip(rows.last())
            .map(|(first, last)| (*first, *last, rows.len())))
    }

    /// Goes to where the numbers of the rows in view say that the row must be.
    fn jump(&mut self, pattern: &Pattern) -> Result<Option<Sought>> {
        for _ in 0..MOST_JUMPS {
            let Some((first, last, shown)) = self.rows(pattern)? else {
                break;
            };
            let part = (pattern.number - first.number) / (last.number - first.number);
            let step = match self.scroll()?.rows {
                Some((top, count)) => {
                    let row = f64::from(top) + part * (shown - 1) as f64 - 1.0;
                    Step::ScrollToRow {
                        key: self.area,
                        row: (row as u32).min(count.saturating_sub(1)),
                    }
                }
                None => {
                    let place = first.place + part as f32 * (last.place - first.place);
                    self.by(place - self.port()? / 2.0)?
                }
            };
            if (0.0..=1.0).contains(&part) || !self.go(step)? {
                return self.rule_out(pattern, first, last, shown);
            }
            if let Some(key) = self.look()? {
                return Ok(Some(Sought::Found(key)));
            }
        }
        Ok(None)
    }

    /// The row is not where its number belongs. That settles it for a list too long to
    /// read through, if its two ends show that it is numbered from one to the other.
    fn rule_out(
        &mut self,
        pattern: &Pattern,
        first: Row,
        last: Row,
        shown: usize,
    ) -> Result<Option<Sought>> {
        let here = self.scroll()?;
        let pages = match here.rows {
            Some((_, count)) => count as f32 / shown as f32,
            None => here.max.x.max(here.max.y) / self.port()?,
        };
        if pages <= LONG_LIST {
            return Ok(None);
        }
        let mut ends = Vec::new();
        for at_end in [false, true] {
            self.go(match here.rows {
                Some((_, count)) => Step::ScrollToRow {
                    key: self.area,
                    row: if at_end { count - 1 } else { 0 },
                },
                None => self.by(if at_end { f32::MAX } else { f32::MIN })?,
            })?;
            if let Some(key) = self.look()? {
                return Ok(Some(Sought::Found(key)));
            }
            ends.extend(
                self.rows(pattern)?
                    .map(|(top, bottom, _)| if at_end { bottom } else { top }.number),
            );
        }
        self.go(return_step(self.area, self.scroll()?, here))?;
        let [from, to] = ends[..] else {
            return Ok(None);
        };
        let part = |number: f64| (number - from) / (to - from);
        let page = part(last.number) - part(first.number);
        let in_order = part(first.number) >= 0.0 && part(last.number) <= 1.0 && page > 0.0;
        if !in_order || !(0.5..2.0).contains(&(page * f64::from(pages))) {
            return Ok(None);
        }
        let name = self.name()?;
        Ok(Some(Sought::Absent(
            match (0.0..=1.0).contains(&part(pattern.number)) {
                true => format!(
                    "the rows of {name} are numbered in order from {from} to {to}, and those in view are where it would be"
                ),
                false => format!(
                    "the end of {name} came, whose rows are numbered in order from {from} to {to}"
                ),
            },
        )))
    }
}

/// The step that takes an area from where it is now to where it was.
pub fn return_step(key: Key, now: Scroll, was: Scroll) -> Step {
    match was.rows {
        Some((row, _)) => Step::ScrollToRow { key, row },
        None => Step::ScrollBy {
            key,
            delta: Point::new(was.offset.x - now.offset.x, was.offset.y - now.offset.y),
        },
    }
}

/// Whether the rows that an area shows look like the one that is sought.
pub fn has_such_rows(ui: &Ui, area: usize, query: &str) -> bool {
    let query = normalize(query.trim_start_matches('#'));
    let stem = query
        .split(|c: char| !c.is_alphabetic())
        .next()
        .filter(|stem| !stem.is_empty());
    let nodes = ui.descendants(area).map(|index| &ui[index]);
    let mut texts = nodes.flat_map(|node| labels(node).chain(node.id.as_deref()));
    stem.is_some_and(|stem| texts.any(|text| normalize(text).starts_with(stem)))
}

/// A text with a number in it, such as `Row 9,000`.
#[derive(Debug, PartialEq)]
struct Pattern {
    before: String,
    number: f64,
    /// It is an id rather than a label.
    is_id: bool,
}

#[derive(Clone, Copy)]
struct Row {
    number: f64,
    /// From the start of the area's port.
    place: f32,
}

/// The number that a text starts with, which may have commas between its thousands.
fn leading_number(text: &str) -> Option<f64> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    while end > 0
        && text[end..]
            .strip_prefix(',')
            .is_some_and(|rest| digits(rest) == 3)
    {
        end += 4;
    }
    text[..end].replace(',', "").parse().ok()
}

impl Pattern {
    fn of(query: &str) -> Option<Self> {
        let query = normalize(query);
        let id = query
            .strip_prefix('#')
            .filter(|id| !id.starts_with(|c: char| c.is_ascii_digit()));
        let text = id.unwrap_or(&query);
        let start = text.find(|c: char| c.is_ascii_digit())?;
        Some(Self {
            before: text[..start].into(),
            number: leading_number(&text[start..])?,
            is_id: id.is_some(),
        })
    }

    fn number_in(&self, text: &str) -> Option<f64> {
        let text = normalize(text);
        if self.before.is_empty() {
            return leading_number(&text[text.find(|c: char| c.is_ascii_digit())?..]);
        }
        text.match_indices(&self.before)
            .find_map(|(start, before)| leading_number(&text[start + before.len()..]))
    }

    /// The rows in view that fit the pattern: of the first column whose numbers are in order.
    fn rows(&self, ui: &Ui, area: usize, vertical: bool) -> Vec<Row> {
        let port = ui[area].visible().unwrap_or(ui[area].bounds);
        let mut columns: Vec<(f32, Vec<Row>)> = Vec::new();
        for node in ui.descendants(area).map(|index| &ui[index]) {
            let labels = labels(node).filter(|_| !self.is_id);
            let id = node.id.as_deref().filter(|_| !self.before.is_empty());
            let number = labels.chain(id).find_map(|text| self.number_in(text));
            let Some(number) = number.filter(|_| !node.is(Flags::HIDDEN | Flags::OUT_OF_VIEW))
            else {
                continue;
            };
            let (x, y) = (node.bounds.x - port.x, node.bounds.y - port.y);
            let (across, place) = if vertical { (x, y) } else { (y, x) };
            let row = Row { number, place };
            match columns
                .iter_mut()
                .find(|column| (column.0 - across).abs() < 1.0)
            {
                Some((_, rows)) if rows.last().is_some_and(|last| last.number == number) => {}
                Some((_, rows)) => rows.push(row),
                None => columns.push((across, vec![row])),
            }
        }
        let in_order = |rows: &Vec<Row>| {
            rows.len() > 1
                && rows.is_sorted_by(|a, b| a.place < b.place)
                && (rows.is_sorted_by(|a, b| a.number < b.number)
                    || rows.is_sorted_by(|a, b| a.number > b.number))
        };
        columns
            .into_iter()
            .map(|column| column.1)
            .find(in_order)
            .unwrap_or_default()
    }
}
