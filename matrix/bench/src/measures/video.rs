//! The recorder's peak memory for ten minutes against one, on a simulated clock.

use std::cell::Cell;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Result, ensure};
use gpui_mcp_capture::video::{Clock, Frame, Options, Recorder, Sample};
use gpui_mcp_capture::{Folder, Image, PixelOrder};

use crate::procfs::megabytes;
use crate::report::Row;
use crate::spread::short;

const FRAMES_PER_SECOND: u32 = 30;
/// A small picture is the harder case: less of the memory is the same for every length.
const SIZE: (u32, u32) = (160, 120);
const MOST_TIMES: f64 = 1.2;

pub fn measure() -> Result<Vec<Row>> {
    let peak = |seconds: &str| {
        let mut child = Command::new(std::env::current_exe()?);
        let output = child.args(["--record-seconds", seconds]).output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "the recording failed: {said}");
        Ok(String::from_utf8(output.stdout)?.trim().parse::<f64>()?)
    };
    let (one, ten) = (peak("60")?, peak("600")?);
    let against = format!("1 minute: {} MB", short(one));
    Ok(vec![
        Row::new(
            format!(
                "Peak memory for a 10-minute video of {}×{} pixels",
                SIZE.0, SIZE.1
            ),
            format!("{} MB", short(ten)),
        )
        .against(against, format!("{}×", short(ten / one)))
        .target(format!("at most {MOST_TIMES}×"), ten / one <= MOST_TIMES)
        .figure("megabytes", [one, ten]),
    ])
}

#[derive(Default)]
struct Jumping(Cell<Duration>);

impl Clock for Jumping {
    fn now(&self) -> Duration {
        self.0.get()
    }

    fn wait_for(&self, due: Duration) -> Duration {
        self.0.set(due);
        Duration::ZERO
    }
}

/// Records a pointer that moves in every frame, and prints this process's peak memory.
pub fn record(seconds: u32) -> Result<()> {
    let (width, height) = SIZE;
    let shade = |index: u32| [if index / width % 26 < 13 { 255 } else { 200 }; 4];
    let stripes = Vec::from_iter((0..width * height).flat_map(shade));
    let image = Image::from_raw(
        width,
        height,
        width as usize * 4,
        PixelOrder::Rgba,
        &stripes,
    )?;

    let scratch = tempfile::tempdir()?;
    let options = Options {
        folder: Folder::new(scratch.path(), "mp4"),
        name: None,
        overwrite: false,
        frames_per_second: FRAMES_PER_SECOND,
        max_bytes: 1 << 30,
    };
    let frames = seconds * FRAMES_PER_SECOND;
    let (ended, end) = mpsc::channel();
    let mut numbers = 0..frames;
    let sample = move || {
        let Some(number) = numbers.next() else {
            let _ = ended.send(());
            return Ok(Sample::Ended("the time is up".into()));
        };
        let pointer = ((number * 7 % width) as f32, 50.0);
        Ok(Sample::Frame(Frame {
            image: Some(image.clone()),
            scale: 1.0,
            pointer: Some(pointer),
            clicks: Vec::from_iter((number % 20 == 0).then_some(pointer)),
        }))
    };
    let recorder = Recorder::start_with_clock(options, sample, Jumping::default())?;
    end.recv()?;
    let encoded = recorder.stop(None, false)?.frames;
    ensure!(
        encoded >= frames.into(),
        "it has {encoded} of {frames} frames"
    );
    println!("{}", megabytes(std::process::id(), "VmHWM")?);
    Ok(())
}
