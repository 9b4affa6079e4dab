//! From a change in the app to the end of a wait for it.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::Options;
use crate::app::{Fixture, TIMEOUT_MS};
use crate::client::ms_between;
use crate::report::Row;
use crate::spread::{rest, rounds, short};

const FRAME_MS: f64 = 1000.0 / 60.0;

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let fixture = Fixture::start(options, "basics")?;
    fixture.point_at_increment()?;
    let [latency] = rounds(options.rounds, |round| {
        let text = format!("Count: {}", fixture.count() + 1);
        let state = json!({"id": "count", "text": text, "timeout_ms": TIMEOUT_MS});
        let start = fixture.client.begin("wait_for_state", state)?;
        rest();
        // So that the changes fall all over the interval between two frames.
        std::thread::sleep(Duration::from_millis(u64::from(round * 7 % 17)));
        let clicked = std::time::Instant::now();
        let changed = fixture.increment_by_hand()?;
        let reply = fixture.client.finish(start)?;
        ensure!(reply.arrived > clicked, "the wait ended before the change");
        Ok([ms_between(changed, reply.arrived)])
    })?;
    let frame = format!("a frame at 60 Hz, {} ms", short(FRAME_MS));
    Ok(vec![
        Row::new("From a change to the end of a wait", &latency)
            .against(
                frame,
                format!("{} frames at p95", short(latency.p95 / FRAME_MS)),
            )
            .target("within one frame", latency.p95 <= FRAME_MS)
            .figure("latency_ms", latency),
    ])
}
