//! Dragging a card into a bin, which counts it.

use anyhow::Result;
use serde_json::json;

use crate::Options;
use crate::app::Fixture;
use crate::playwright::Browser;
use crate::report::Row;
use crate::spread::{rest, rounds};

/// `browser_drag` moves the pointer once, and takes no number of steps.
const TWELVE_STEPS: &str =
    "async (page) => { await page.locator('#card').dragTo(page.locator('#bin'), {steps: 12}); }";

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let fixture = Fixture::start(options, "pointer")?;
    let browser = Browser::open("pointer")?;
    let [ours, twelve, one] = rounds(options.rounds, |round| {
        rest();
        let drag = json!({"from_id": "card", "to_id": "bin", "steps": 12});
        let ours = fixture.act("drag_element", drag)?;
        let ours = ours.holding(&format!("\"Bin holds {}\"", round + 1))?;
        let theirs = |tool, arguments, drops: u32| {
            rest();
            browser.act(tool, arguments, "#bin", &format!("Bin holds {drops}\n"))
        };
        let code = json!({"code": TWELVE_STEPS});
        let twelve = theirs("browser_run_code_unsafe", code, 2 * round + 1)?;
        let ends = json!({"startTarget": "#card", "endTarget": "#bin"});
        let one = theirs("browser_drag", ends, 2 * round + 2)?;
        Ok([ours.ms, twelve, one])
    })?;
    Ok(vec![
        Row::race("Drag in 12 steps", [ours.clone(), twelve], Some(5.0)),
        Row::race(
            "Drag, our 12 steps against Playwright's one",
            [ours, one],
            None,
        ),
    ])
}
