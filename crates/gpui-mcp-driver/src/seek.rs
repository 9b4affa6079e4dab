//! Scrolls an area until something shows in it, also where rows exist only while in view.

use crate::{
    line::{brief, scroll_position},
    locator::{labels, normalize},
    ui::Ui,
    view::View,
};
use gpui_mcp_protocol::{Flags, Key, Point, Result, Scroll, Step, bail, limits};
use std::time::{Duration, Instant};

const MOST_JUMPS: usize = 16;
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
    if let Some(key) = search.page(1.0)? {
        return Ok(Sought::Found(key));
    }
    if start.offset != Point::default() || start.rows.is_some_and(|rows| rows.0 > 0) {
        search.return_to(start)?;
        if let Some(key) = search
            .look()?
            .map_or_else(|| search.page(-1.0), |key| Ok(Some(key)))?
        {
            return Ok(Sought::Found(key));
        }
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
                crate::quote::counted(self.pages, "page"),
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
        Ok((before.offset, before.rows) != (after.offset, after.rows))
    }

    fn return_to(&mut self, start: Scroll) -> Result<bool> {
        let now = self.scroll()?.offset;
        let delta = Point::new(start.offset.x - now.x, start.offset.y - now.y);
        self.go(match start.rows {
            Some((row, _)) => Step::ScrollToRow {
                key: self.area,
                row,
            },
            None => Step::ScrollBy {
                key: self.area,
                delta,
            },
        })
    }

    /// Goes page by page to one end.
    fn page(&mut self, direction: f32) -> Result<Option<Key>> {
        loop {
            let moved = self.go(self.by(direction * 0.9 * self.port()?)?)?;
            let extent = |scroll: Scroll| (scroll.max, scroll.rows.map(|rows| rows.1));
            let before = extent(self.scroll()?);
            if !moved {
                self.view.next_frame(Instant::now() + LOADING)?;
            }
            let found = self.look()?;
            if found.is_some() || (!moved && before == extent(self.scroll()?)) {
                return Ok(found);
            }
        }
    }

    /// Goes to where the numbers of the rows in view say that the row must be.
    fn jump(&mut self, pattern: &Pattern) -> Result<Option<Sought>> {
        let mut seen: Option<(f64, f64)> = None;
        let mut rising = None;
        for _ in 0..MOST_JUMPS {
            let (ui, area) = (self.view.ui.clone(), self.index()?);
            let rows = pattern.rows(&ui, area, self.is_vertical()?);
            let [first, .., last] = rows[..] else { break };
            let (low, high) = (first.number.min(last.number), first.number.max(last.number));
            let direction = last.number > first.number;
            if *rising.get_or_insert(direction) != direction
                || (low..=high).contains(&pattern.number)
            {
                break;
            }
            let (least, most) =
                seen.map_or((low, high), |seen| (seen.0.min(low), seen.1.max(high)));
            seen = Some((least, most));
            let part = (pattern.number - first.number) / (last.number - first.number);
            let scroll = self.scroll()?;
            let step = match scroll.rows {
                Some((top, count)) => {
                    let row = f64::from(top) + part * (rows.len() - 1) as f64 - 1.0;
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
            let moved = self.go(step)?;
            if let Some(key) = self.look()? {
                return Ok(Some(Sought::Found(key)));
            }
            if !moved {
                let pages = match scroll.rows {
                    Some((_, count)) => count as f32 / rows.len() as f32,
                    None => scroll.max.x.max(scroll.max.y) / self.port()?,
                };
                // The rows are numbered through only if the numbers that were passed fill the list.
                let passed = (most - least) / (high - low);
                let beyond = !(least..=most).contains(&pattern.number);
                if pages > LONG_LIST && beyond && passed > f64::from(pages) / 2.0 {
                    let end = if pattern.number > high { high } else { low };
                    let name = self.name()?;
                    return Ok(Some(Sought::Absent(format!(
                        "the end of {name} came, whose rows are numbered in order and stop at {end}"
                    ))));
                }
                break;
            }
        }
        Ok(None)
    }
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

/// Whether a label holds the query, and not as a part of a longer number.
pub fn holds(label: &str, query: &str) -> bool {
    let digit = |c: char| c.is_ascii_digit();
    let label = normalize(label);
    label.match_indices(query).any(|(start, _)| {
        let (before, after) = (&label[..start], &label[start + query.len()..]);
        let goes_on = after.strip_prefix(',').unwrap_or(after).starts_with(digit);
        !((query.starts_with(digit) && before.ends_with(digit))
            || (query.ends_with(digit) && goes_on))
    })
}
