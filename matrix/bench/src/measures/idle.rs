//! What happens while a connected client asks for nothing.

use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;

use super::BIG;
use crate::Options;
use crate::app::Fixture;
use crate::procfs::Switches;
use crate::report::Row;

const SECONDS: u64 = 5;

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let fixture = Fixture::start(options, BIG)?;
    fixture.increment()?;
    // The window manager is still placing and activating the window.
    sleep(Duration::from_secs(1));
    fixture.client.mark_frames()?;
    // The threads that served that call go back to sleep.
    sleep(Duration::from_millis(500));

    let server = || Switches::of(fixture.client.server_id(), "");
    let bridge = || Switches::of(fixture.app.process.id(), "gpui-mcp");
    let before = (server()?, bridge()?);
    sleep(Duration::from_secs(SECONDS));
    let (server, bridge) = (server()?.since(&before.0), bridge()?.since(&before.1));
    let (frames, _) = fixture.client.draws()?;

    let ours = format!("{frames} frames; wake-ups: server {server}, bridge {bridge}");
    Ok(vec![
        Row::new(format!("Idle for {SECONDS} s, client connected"), ours)
            .target("none", frames == 0.0 && server + bridge == 0)
            .figure("frames", frames)
            .figure("server_switches", server)
            .figure("bridge_switches", bridge),
    ])
}
