//! A click until the reply that holds its change: against Playwright, against one draw of its
//! window, and in the build that `gpui-mcp cargo` makes.

use anyhow::{Result, ensure};

use super::BIG;
use crate::app::Fixture;
use crate::playwright::Browser;
use crate::report::{Goal, Row};
use crate::spread::{rest, rounds};
use crate::{Options, given};

pub fn release(options: &Options) -> Result<Vec<Row>> {
    let (fixture, browser) = (Fixture::start(options, "basics")?, Browser::open("basics")?);
    let small = rounds(options.rounds, |_| race(&fixture, &browser))?;
    drop((fixture, browser));

    let (fixture, browser) = (Fixture::start(options, BIG)?, Browser::open(BIG)?);
    let twin = Fixture::start(options, BIG)?;
    let [ours, theirs, draw] = rounds(options.rounds, |_| {
        let [ours, theirs] = race(&fixture, &browser)?;
        Ok([ours, theirs, one_draw(&twin)?])
    })?;
    let against_draw = Row::times(
        "The same click, against the app",
        &ours,
        ("one draw", &draw),
        Goal::AtMost(1.3),
    );
    Ok(vec![
        Row::race("Click, small window", small, Some(10.0)),
        Row::race("Click, 1,000 elements", [ours, theirs], Some(4.0)),
        against_draw,
    ])
}

fn race(fixture: &Fixture, browser: &Browser) -> Result<[f64; 2]> {
    rest();
    let ours = fixture.increment()?.ms;
    rest();
    Ok([ours, browser.increment()?])
}

/// The app's own time for a draw that a click causes. From here on the window times each view,
/// so its clicks are no longer fit to be timed.
pub fn one_draw(fixture: &Fixture) -> Result<f64> {
    rest();
    fixture.client.mark_frames()?;
    fixture.increment()?;
    let (frames, ms) = fixture.client.draws()?;
    ensure!(ms > 0.0, "the click drew no frame");
    Ok(ms / frames)
}

pub fn debug(options: &Options) -> Result<Vec<Row>> {
    let plain = given(&options.fixture_debug, "fixture-debug")?;
    let ours = given(&options.fixture_of_cargo, "fixture-of-cargo")?;
    let (ours, plain) = (
        Fixture::of(&ours, options, BIG)?,
        Fixture::of(&plain, options, BIG)?,
    );
    let click = |fixture: &Fixture| {
        rest();
        anyhow::Ok(fixture.increment()?.ms)
    };
    let [ours, plain] = rounds(options.rounds, |_| Ok([click(&ours)?, click(&plain)?]))?;
    let measure = "Click at 1,000 elements, as `gpui-mcp cargo` builds the app";
    Ok(vec![Row::times(
        measure,
        &ours,
        ("a plain debug build", &plain),
        Goal::Faster(3.0),
    )])
}
