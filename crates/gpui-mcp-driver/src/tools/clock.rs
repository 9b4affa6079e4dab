//! Tools that stop the app's clock, move it on and start it again.

use crate::{
    act::action::{Action, Outcome},
    args::arguments::{Int, arguments},
    call::{Call, Tool},
    limits::{LONGEST_CALL, PATIENCE},
};
use gpui_mcp_protocol::{AdvanceClock, Delivered, Result, ResumeClock, Step, bail, limits};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;
const FRAME_MICROS: u64 = 16_000;
/// A frame costs real time, so a long way has them further apart.
const MOST_FRAMES: u64 = 60;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("pause_clock", "Stop the clock of GPUI's timers and animations, and of HTML motion. The wall clock goes on.", pause_clock)
            .harmless().lasting(),
        Tool::new("advance_clock", "Let time pass at once for timers and animations, and return what changed. A paused clock stays paused.", advance_clock),
        Tool::new("resume_clock", "Let the paused clock run on from where it stands.", resume_clock).harmless(),
    ]
}

arguments! {
    struct Advance { ms: Int<0, DAY_MS>, outcome: Outcome }
}

fn pause_clock(call: &Call, (): ()) -> Result<String> {
    call.view()?.step(vec![Step::PauseClock])?;
    Ok("paused the clock of timers and animations, but not the wall clock; advance_clock moves it on".into())
}

fn resume_clock(call: &Call, outcome: Outcome) -> Result<String> {
    let mut action = Action::begin(call, outcome)?;
    let was_paused = action.view.app.outside().clock_paused;
    action.mark()?;
    action.view.request(&ResumeClock {})?;
    action.finish(if was_paused {
        "resumed the clock"
    } else {
        "the clock was running already"
    })
}

fn advance_clock(call: &Call, Advance { ms, outcome }: Advance) -> Result<String> {
    let mut action = Action::begin(call, outcome)?;
    let was_paused = action.view.app.outside().clock_paused;
    action.perform(vec![Step::PauseClock])?;
    call.record.delivered.set(Delivered::Partly);
    let advanced = advance(call, ms.0).and_then(|()| action.look());
    let resumed = match was_paused {
        true => Ok(()),
        false => call.app()?.request(&ResumeClock {}),
    };
    advanced.and(resumed)?;
    action.view.app.outside().clock_paused = was_paused;
    let state = if was_paused {
        "is still paused"
    } else {
        "runs on"
    };
    action.finish(format!("advanced the clock by {} ms, and it {state}", ms.0))
}

fn advance(call: &Call, ms: u64) -> Result<()> {
    let app = call.app()?;
    let latest = call.started + LONGEST_CALL;
    let end = call.control.ends.map_or(latest, |end| end.min(latest));
    let mut request = AdvanceClock {
        micros: 1000 * ms,
        frame_micros: FRAME_MICROS.max(1000 * ms / MOST_FRAMES),
    };
    loop {
        call.control.check()?;
        (request.micros, _) = app.exchange(&request, 2 * PATIENCE, limits::LONGEST_JOB)?;
        if request.micros == 0 {
            return Ok(());
        }
        if std::time::Instant::now() >= end {
            bail!(
                Timeout,
                "the app has so many timers that only {} of {ms} ms have passed; advance it again for the rest",
                ms - request.micros / 1000
            );
        }
    }
}
