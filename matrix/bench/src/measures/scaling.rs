//! How time and memory grow from 1,000 elements to 10,000.

use anyhow::Result;
use serde_json::json;

use super::click::one_draw;
use crate::Options;
use crate::app::Fixture;
use crate::procfs::megabytes;
use crate::report::Row;
use crate::spread::{rest, rounds, short};

const MOST_TIMES: f64 = 12.0;

struct Window {
    fixture: Fixture,
    cells: u32,
}

impl Window {
    fn open(options: &Options, cells: u32) -> Result<Self> {
        let fixture = Fixture::start(options, &format!("big count={cells}"))?;
        fixture.point_at_increment()?;
        Ok(Self { fixture, cells })
    }

    /// Changes the window, and lets it draw the change without the server reading it.
    fn change(&self) -> Result<()> {
        self.fixture.increment_by_hand()?;
        rest();
        // The UI thread answers this only between draws. Most other tools would fetch the tree.
        self.fixture.client.call("list_windows", json!({}))?;
        rest();
        Ok(())
    }

    /// The times of the tree, a search and a click.
    fn round(&self) -> Result<[f64; 3]> {
        self.change()?;
        let tree = self.fixture.whole_tree(self.cells)?;
        self.change()?;
        let last = self.cells - 1;
        let query = json!({"query": format!("Cell {last}")});
        let search = self.fixture.client.call("find_elements", query)?;
        let search = search.holding(&format!("#cell-{last} "))?;
        rest();
        Ok([tree.ms, search.ms, self.fixture.increment()?.ms])
    }

    fn megabytes(&self) -> Result<f64> {
        let Fixture { app, client, .. } = &self.fixture;
        Ok(megabytes(app.process.id(), "RssAnon")? + megabytes(client.server_id(), "RssAnon")?)
    }
}

/// The figures for 1,000 elements are only in the JSON, since other rows have them.
fn row(what: &str, large: impl ToString, ratio: f64) -> Row {
    Row::new(format!("10,000 elements: {what}"), large)
        .against("the same with 1,000", format!("{}×", short(ratio)))
}

fn judged(what: &str, large: impl ToString, ratio: f64) -> Row {
    row(what, large, ratio).target(format!("at most {MOST_TIMES}×"), ratio <= MOST_TIMES)
}

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    // What both processes take whatever the size, which would hide the growth. It has enough
    // elements to fill the window, since the renderer's memory depends on what is in view.
    let base = Window::open(options, 100)?;
    rounds(1, |_| base.round())?;
    let base_memory = base.megabytes()?;
    drop(base);

    let (small, large) = (Window::open(options, 1000)?, Window::open(options, 10_000)?);
    let times = rounds(options.few_rounds(), |_| {
        let ([a, b, c], [d, e, f]) = (small.round()?, large.round()?);
        Ok([a, b, c, d, e, f])
    })?;
    let mut rows = Vec::new();
    for (index, what) in ["tree", "search", "click"].into_iter().enumerate() {
        let (small, large) = (&times[index], &times[index + 3]);
        rows.push(judged(what, large, large.p50 / small.p50).figure("ms", [small, large]));
    }

    let share = |window: &Window| {
        let cells = f64::from(window.cells);
        anyhow::Ok((window.megabytes()? - base_memory) * cells / (cells - 100.0))
    };
    let memory = [share(&small)?, share(&large)?];
    anyhow::ensure!(
        memory[0] > 0.0,
        "1,000 elements took no more memory than 100"
    );
    let [few, many] = rounds(options.few_rounds(), |_| {
        Ok([one_draw(&small.fixture)?, one_draw(&large.fixture)?])
    })?;
    let floor = row("the app's own draw", &many, many.p50 / few.p50);
    rows.push(floor.figure("app_draw_ms", [few, many]));
    let large = format!("{} MB", short(memory[1]));
    let ratio = memory[1] / memory[0];
    rows.push(judged("memory", large, ratio).figure("megabytes", memory));
    Ok(rows)
}
