//! A screenshot of the whole window, which must show the colour that the last click chose.

use anyhow::{Result, ensure};
use serde_json::json;

use crate::Options;
use crate::app::Fixture;
use crate::client::Reply;
use crate::playwright::Browser;
use crate::report::Row;
use crate::spread::{rest, rounds};

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let (fixture, browser) = (Fixture::start(options, "basics")?, Browser::open("basics")?);
    let race = rounds(options.rounds, |_| {
        fixture.increment()?;
        rest();
        let ours = fixture.act("screenshot", json!({}))?;
        check(&ours, fixture.count())?;
        browser.increment_by_script()?;
        rest();
        let png = json!({"type": "png", "scale": "css"});
        let theirs = browser.client.call("browser_take_screenshot", png)?;
        check(&theirs, browser.count())?;
        Ok([ours.ms, theirs.ms])
    })?;
    Ok(vec![Row::race("Screenshot, 640×480", race, Some(6.0))])
}

/// The swatch is red, green and blue in turn.
fn check(reply: &Reply, count: u32) -> Result<()> {
    let image = reply.image()?;
    let size = (image.width(), image.height());
    ensure!(size == (640, 480), "the screenshot is {size:?}");
    let mut colour = [0; 3];
    colour[count as usize % 3] = 255;
    let found = image.pixel(570, 50);
    ensure!(
        found == Some(colour),
        "the swatch is {found:?}, not {colour:?}"
    );
    Ok(())
}
