//! The server's memory at rest, and whether it or the app grows over many calls.

use anyhow::Result;
use serde_json::json;

use crate::Options;
use crate::app::Fixture;
use crate::procfs::megabytes;
use crate::report::Row;
use crate::spread::short;

const MOST_AT_REST: f64 = 20.0;
/// What an allocator's free lists vary by. Over 50,000 calls it is 20 bytes a call.
const NOISE: f64 = 1.0;

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let fixture = Fixture::start(options, "basics")?;
    fixture.increment()?;
    let (server, app) = (fixture.client.server_id(), fixture.app.process.id());
    let at_rest = megabytes(server, "VmRSS")?;
    let mut rows = vec![
        Row::new(
            "Memory of the server at rest",
            format!("{} MB", short(at_rest)),
        )
        .target(format!("under {MOST_AT_REST} MB"), at_rest < MOST_AT_REST)
        .figure("megabytes", at_rest),
    ];

    let sizes = || anyhow::Ok([megabytes(server, "RssAnon")?, megabytes(app, "RssAnon")?]);
    // Lets the buffers and the allocators' pools reach their size.
    calls(&fixture, options.calls / 10)?;
    let before = sizes()?;
    calls(&fixture, options.calls)?;
    let after = sizes()?;
    for (index, process) in ["server", "app"].into_iter().enumerate() {
        let (before, after) = (before[index], after[index]);
        let measure = format!("Heap of the {process} after {} calls", options.calls);
        let growth = format!("{:+.2} MB", after - before);
        rows.push(
            Row::new(measure, format!("{} MB", short(after)))
                .against(format!("before: {} MB", short(before)), growth)
                .target(format!("under +{NOISE} MB"), after - before < NOISE)
                .figure("megabytes", [before, after]),
        );
    }
    Ok(rows)
}

fn calls(fixture: &Fixture, count: u32) -> Result<()> {
    let read = |tool, arguments| {
        let reply = fixture.client.call(tool, arguments)?;
        reply.holding(&fixture.shown_count())
    };
    for index in 0..count {
        match (index % 500, index % 20) {
            (1, _) => fixture.act("screenshot", json!({}))?,
            (_, 0) => fixture.increment()?,
            (_, 1..=7) => read("get_ui_tree", json!({}))?,
            (_, 8..=13) => read("find_elements", json!({"query": "Count"}))?,
            _ => read("get_element", json!({"id": "count"}))?,
        };
    }
    Ok(())
}
