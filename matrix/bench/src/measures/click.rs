//! A click until the reply that holds its change, against Playwright and against its own draws.

use anyhow::{Result, ensure};

use super::BIG;
use crate::app::Fixture;
use crate::playwright::Browser;
use crate::report::Row;
use crate::spread::{rest, rounds, short};
use crate::{Options, given};

const WINDOWS: [(&str, &str); 2] = [("basics", "small window"), (BIG, "1,000 elements")];
const MOST_TIMES_THE_DRAWS: f64 = 1.5;

pub fn release(options: &Options) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (scene, window) in WINDOWS {
        let (fixture, browser) = (Fixture::start(options, scene)?, Browser::open(scene)?);
        let race = rounds(options.rounds, |_| {
            rest();
            let ours = fixture.increment()?.ms;
            rest();
            Ok([ours, browser.increment()?])
        })?;
        rows.push(Row::race(&format!("Click, {window}"), race, Some(10.0)));
        if scene == BIG {
            let measure = format!("Click against its draws, {window}");
            let (row, ratio) = against_draws(&measure, &fixture, options.rounds)?;
            let target = format!("at most {MOST_TIMES_THE_DRAWS}×");
            rows.push(row.target(target, ratio <= MOST_TIMES_THE_DRAWS));
        }
    }
    Ok(rows)
}

pub fn debug(options: &Options) -> Result<Vec<Row>> {
    let binary = given(&options.fixture_debug, "fixture-debug")?;
    let row = |(scene, window)| {
        let fixture = Fixture::of(&binary, options, scene)?;
        let measure = format!("Debug build: click, {window}");
        Ok(against_draws(&measure, &fixture, options.few_rounds())?.0)
    };
    WINDOWS.into_iter().map(row).collect()
}

/// A click's time, and the time and number of the draws that it caused.
pub struct Marked {
    click: f64,
    pub draws: f64,
    frames: f64,
}

/// From here on, the window times each view.
pub fn marked(fixture: &Fixture) -> Result<Marked> {
    rest();
    fixture.client.mark_frames()?;
    let click = fixture.increment()?.ms;
    let (frames, draws) = fixture.client.draws()?;
    ensure!(draws > 0.0, "the click drew no frame");
    Ok(Marked {
        click,
        draws,
        frames,
    })
}

/// Apart from the race, since marked frames time each view.
fn against_draws(measure: &str, fixture: &Fixture, count: u32) -> Result<(Row, f64)> {
    let [click, draws, frames, ratio] = rounds(count, |_| {
        let Marked {
            click,
            draws,
            frames,
        } = marked(fixture)?;
        Ok([click, draws, frames, click / draws])
    })?;
    let against = format!("{} draws, {draws}", frames.p50);
    let row = Row::new(measure, &click).against(against, format!("{}×", short(ratio.p50)));
    let row = row.figure("click_ms", click).figure("app_draw_ms", draws);
    Ok((row.figure("frames", frames), ratio.p50))
}
