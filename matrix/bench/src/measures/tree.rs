//! Reading the whole tree of 1,000 elements, after a change that the server has not seen.

use anyhow::Result;

use super::{BIG, CELLS};
use crate::Options;
use crate::app::Fixture;
use crate::playwright::Browser;
use crate::report::Row;
use crate::spread::{rest, rounds, short};

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let (fixture, browser) = (Fixture::start(options, BIG)?, Browser::open(BIG)?);
    fixture.point_at_increment()?;
    let [ours, theirs, our_bytes, their_bytes] = rounds(options.rounds, |_| {
        fixture.increment_by_hand()?;
        rest();
        let ours = fixture.whole_tree(CELLS)?;
        browser.increment_by_script()?;
        rest();
        let theirs = browser.whole_tree(CELLS)?;
        let [our_bytes, their_bytes] = [&ours, &theirs].map(|tree| tree.text.len() as f64);
        Ok([ours.ms, theirs.ms, our_bytes, their_bytes])
    })?;
    let bytes = [our_bytes.p50, their_bytes.p50];
    let ratio = format!("{}×", short(bytes[0] / bytes[1]));
    Ok(vec![
        Row::race(
            "Tree of 1,000 elements, after a change",
            [ours, theirs],
            Some(10.0),
        ),
        Row::new("Size of that tree", format!("{} bytes", bytes[0]))
            .against(format!("Playwright {} bytes", bytes[1]), ratio)
            .target("fewer", bytes[0] < bytes[1])
            .figure("bytes", bytes),
    ])
}
