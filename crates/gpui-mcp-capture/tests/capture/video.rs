//! Recording in simulated time, and decoding the result with ffmpeg.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use gpui_mcp_capture::video::{Clock, Ending, Frame, Options, Recorder, Sample, Summary};
use gpui_mcp_capture::{Error, Folder, Image, Name, Result};
use tempfile::{TempDir, tempdir};

use crate::assert_fails;
use crate::pictures::*;

/// Jumps from frame to frame up to `until` milliseconds, and then stands still and says so.
struct Simulated {
    now: Arc<AtomicU64>,
    until: u64,
    arrived: mpsc::Sender<()>,
}

impl Clock for Simulated {
    fn now(&self) -> Duration {
        Duration::from_millis(self.now.load(SeqCst))
    }

    fn wait_for(&self, due: Duration) -> Duration {
        if due.as_millis() as u64 > self.until {
            let _ = self.arrived.send(());
            return Duration::from_secs(3600);
        }
        self.now.fetch_max(due.as_millis() as u64, SeqCst);
        Duration::ZERO
    }
}

fn name(text: &str) -> Option<Name> {
    Some(Name::new(text).unwrap())
}

fn options(folder: &TempDir) -> Options {
    let folder = Folder::new(folder.path(), "mp4");
    Options {
        folder,
        name: name("demo"),
        overwrite: false,
        frames_per_second: 10,
        max_bytes: 1 << 30,
    }
}

fn frame(image: Option<Image>) -> Frame {
    Frame {
        image,
        scale: 1.,
        pointer: None,
        clicks: Vec::new(),
    }
}

fn showing(image: Image) -> Result<Sample> {
    Ok(Sample::Frame(frame(Some(image))))
}

/// Starts recording. `source` gets the time in milliseconds, and may advance it.
fn begin(
    options: Options,
    until: u64,
    mut source: impl FnMut(&mut u64) -> Result<Sample> + Send + 'static,
) -> (Recorder, mpsc::Receiver<()>) {
    let (arrived, arrival) = mpsc::channel();
    let now = Arc::new(AtomicU64::new(0));
    let clock = Simulated {
        now: now.clone(),
        until,
        arrived,
    };
    let timed = move || {
        let mut time = now.load(SeqCst);
        let sample = source(&mut time);
        now.store(time, SeqCst);
        sample
    };
    (
        Recorder::start_with_clock(options, timed, clock).unwrap(),
        arrival,
    )
}

/// Records until the time is `until`.
fn record(
    options: Options,
    until: u64,
    source: impl FnMut(&mut u64) -> Result<Sample> + Send + 'static,
) -> Recorder {
    let (recorder, arrival) = begin(options, until, source);
    arrival.recv_timeout(Duration::from_secs(120)).unwrap();
    recorder
}

fn run(program: &str, before: &str, path: &Path, after: &str) -> Vec<u8> {
    let output = Command::new(program)
        .args(["-v", "warning"])
        .args(before.split_whitespace())
        .arg("-i")
        .arg(path)
        .args(after.split_whitespace())
        .output()
        .expect("these tests need ffmpeg and ffprobe on the PATH");
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && complaints.is_empty(),
        "{program}: {complaints}"
    );
    output.stdout
}

/// The picture that ffmpeg finds at a time.
fn picture_at(path: &Path, seconds: f32) -> Image {
    let png = run(
        "ffmpeg",
        &format!("-ss {seconds}"),
        path,
        "-frames:v 1 -c:v png -f image2pipe -",
    );
    Image::from_png(&png).unwrap()
}

/// Decodes every frame, and gives their times in milliseconds.
fn frame_times(path: &Path) -> Vec<u64> {
    let text = run(
        "ffprobe",
        "-show_entries frame=pts -of default=nw=1:nk=1",
        path,
        "",
    );
    String::from_utf8(text)
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}

fn files(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|e| e.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[track_caller]
fn assert_colour(image: &Image, (x, y): (u32, u32), expected: Colour, slack: u8) {
    let found = image.pixel(x, y).unwrap();
    let near = found
        .iter()
        .zip(expected)
        .all(|(a, b)| a.abs_diff(b) <= slack);
    assert!(near, "({x}, {y}) is {found:?}, not {expected:?}");
}

#[test]
fn colours_come_at_their_times_and_stillness_adds_no_frames() {
    let folder = tempdir().unwrap();
    let recorder = record(options(&folder), 60_000, |&mut now| match now {
        0..1000 => showing(flat(320, 200, RED)),
        1000..2500 => showing(flat(320, 200, GREEN)),
        2500 => showing(flat(320, 200, BLUE)),
        _ => Ok(Sample::Frame(frame(None))),
    });
    let summary = recorder.stop(None, false).unwrap();
    let path = folder.path().join("demo.mp4");
    let expected = Summary {
        bytes: path.metadata().unwrap().len(),
        path: path.clone(),
        size: (320, 200),
        duration: Duration::from_millis(60_100),
        frames: 6,
        dropped_frames: 0,
        last_error: None,
        checkpoints: Vec::new(),
        ending: Ending::Stopped,
    };
    assert_eq!(summary, expected);
    assert_eq!(frame_times(&path), [0, 900, 1000, 2400, 2500, 60_000]);
    for (seconds, colour) in [
        (0., RED),
        (0.8, RED),
        (1., GREEN),
        (2.3, GREEN),
        (30., BLUE),
    ] {
        assert_colour(&picture_at(&path, seconds), (160, 100), colour, 6);
    }
}

#[test]
fn odd_sizes_and_resizes_fit_the_first_frame() {
    let folder = tempdir().unwrap();
    let recorder = record(options(&folder), 200, |&mut now| match now {
        0 => showing(flat(101, 61, RED)),
        100 => showing(flat(49, 33, GREEN)),
        _ => showing(drawn(408, 248, |x, _| if x < 204 { BLUE } else { WHITE })),
    });
    let Summary { path, size, .. } = recorder.stop(None, false).unwrap();
    assert_eq!(size, (102, 62));
    // The encoder pads its last blocks with black, which rings a little into the corner.
    assert_colour(&picture_at(&path, 0.), (101, 61), RED, 24);
    let smaller = picture_at(&path, 0.1);
    assert_colour(&smaller, (20, 16), GREEN, 8);
    assert_colour(&smaller, (80, 50), [0; 3], 8);
    let larger = picture_at(&path, 0.2);
    assert_colour(&larger, (30, 55), BLUE, 8);
    assert_colour(&larger, (80, 55), WHITE, 8);
}

#[test]
fn windows_beyond_the_encoders_limits_are_recorded() {
    for (window, video) in [((1, 1), (16, 16)), ((7680, 41), (3840, 22))] {
        let folder = tempdir().unwrap();
        let recorder = record(options(&folder), 0, move |_| {
            showing(flat(window.0, window.1, RED))
        });
        let picture = picture_at(&recorder.stop(None, false).unwrap().path, 0.);
        assert_eq!((picture.width(), picture.height()), video);
    }
}

#[test]
fn the_pointer_and_its_clicks_are_drawn() {
    let folder = tempdir().unwrap();
    let recorder = record(options(&folder), 2000, |&mut now| {
        Ok(Sample::Frame(Frame {
            image: (now == 0).then(|| flat(320, 200, BLUE)),
            scale: 2.,
            pointer: Some(if now < 500 { (20., 20.) } else { (100., 50.) }),
            clicks: if now == 1000 {
                vec![(100., 50.), (f32::NAN, -1e30)]
            } else {
                vec![]
            },
        }))
    });
    let path = recorder.stop(None, false).unwrap().path;
    let [before, moved, clicked, after] = [0.2, 0.7, 1., 1.7].map(|time| picture_at(&path, time));
    assert_colour(&before, (46, 56), [0; 3], 30);
    assert_colour(&moved, (46, 56), BLUE, 30);
    assert_colour(&moved, (206, 116), [0; 3], 30);
    assert_colour(&moved, (180, 100), BLUE, 30);
    assert_colour(&clicked, (180, 100), [255, 160, 0], 30);
    assert_colour(&after, (180, 100), BLUE, 30);
}

#[test]
fn slow_and_failed_frames_are_counted_and_times_stay_true() {
    let folder = tempdir().unwrap();
    let recorder = record(options(&folder), 700, |now| {
        match *now {
            100 => *now = 430,
            600 => return Err(Error::Io("busy".into())),
            _ => {}
        }
        showing(flat(32, 32, [(*now / 4) as u8; 3]))
    });
    let summary = recorder.stop(None, false).unwrap();
    assert_eq!(frame_times(&summary.path), [0, 430, 431, 500, 700, 701]);
    assert_eq!(
        (summary.dropped_frames, summary.last_error),
        (3, Some(Error::Io("busy".into())))
    );
}

#[test]
fn a_checkpoint_takes_a_frame_between_those_due() {
    let folder = tempdir().unwrap();
    let mut script = [(0, RED), (30, GREEN), (60, BLUE)].into_iter();
    let recorder = record(options(&folder), 0, move |now| {
        let (time, colour) = script.next().unwrap();
        *now = time;
        showing(flat(32, 32, colour))
    });
    assert_eq!(recorder.checkpoint(), Ok(Duration::from_millis(30)));
    let summary = recorder.stop(None, false).unwrap();
    assert_eq!(summary.checkpoints, [Duration::from_millis(30)]);
    assert_colour(&picture_at(&summary.path, 0.03), (9, 9), GREEN, 6);
    assert_colour(&picture_at(&summary.path, 0.06), (9, 9), BLUE, 6);
    assert_fails!(
        recorder.checkpoint(),
        InvalidArgument,
        "nothing is recorded"
    );
}

#[test]
fn the_video_is_saved_when_the_app_dies() {
    let folder = tempdir().unwrap();
    let (died, death) = mpsc::channel();
    let (recorder, _) = begin(options(&folder), u64::MAX, move |&mut now| {
        if now < 1000 {
            return showing(flat(32, 32, RED));
        }
        died.send(()).unwrap();
        Ok(Sample::Ended("the app exited".into()))
    });
    death.recv().unwrap();
    assert_fails!(recorder.checkpoint(), NotFound, "the app exited");
    assert_eq!(frame_times(&folder.path().join("demo.mp4")), [0, 900]);

    let summary = recorder.stop(name("crash"), false).unwrap();
    assert_eq!(summary.ending, Ending::SourceEnded("the app exited".into()));
    drop(recorder);
    assert_eq!(files(&folder), ["crash.mp4"]);
}

#[test]
fn the_video_is_saved_at_the_size_limit() {
    let folder = tempdir().unwrap();
    let options = Options {
        max_bytes: 40_000,
        ..options(&folder)
    };
    let mut seed = 0;
    let recorder = record(options, 0, move |_| {
        seed += 1;
        showing(drawn(64, 64, noise(seed)))
    });
    let refusal = (0..100).find_map(|_| recorder.checkpoint().err());
    assert_fails!(refusal.map_or(Ok(()), Err), Limit, "size limit");
    let summary = recorder.stop(None, false).unwrap();
    assert_eq!(summary.ending, Ending::SizeLimit);
    assert!((30_000..=40_000).contains(&summary.bytes), "{summary:?}");
    assert_eq!(frame_times(&summary.path).len() as u64, summary.frames);
}

#[test]
fn dropping_saves_and_never_overwrites() {
    let folder = tempdir().unwrap();
    let start = |options| record(options, 300, |_| showing(flat(32, 32, GREEN)));
    let recorder = start(options(&folder));
    fs::write(folder.path().join("demo.mp4"), "mine").unwrap();
    drop(recorder);
    for _ in 0..2 {
        drop(start(Options {
            name: None,
            overwrite: true,
            ..options(&folder)
        }));
    }
    assert_eq!(
        files(&folder),
        ["demo-2.mp4", "demo.mp4", "recording-2.mp4", "recording.mp4"]
    );
    assert_eq!(fs::read(folder.path().join("demo.mp4")).unwrap(), b"mine");
    assert_colour(
        &picture_at(&folder.path().join("demo-2.mp4"), 0.2),
        (9, 9),
        GREEN,
        6,
    );
}

#[test]
fn a_failed_stop_can_be_retried() {
    let folder = tempdir().unwrap();
    let taken = folder.path().join("taken.mp4");
    fs::write(&taken, "mine").unwrap();
    let options = Options {
        overwrite: true,
        ..options(&folder)
    };
    let recorder = record(options, 300, |_| showing(flat(32, 32, GREEN)));
    assert_fails!(
        recorder.stop(name("taken"), false),
        InvalidArgument,
        "overwrite"
    );
    assert_eq!(fs::read(&taken).unwrap(), b"mine");
    assert_eq!(recorder.stop(name("taken.mp4"), true).unwrap().path, taken);
    drop(recorder);
    assert_eq!(files(&folder), ["taken.mp4"]);
    assert_eq!(frame_times(&taken), [0, 300]);
}

#[test]
fn a_bad_start_fails_at_once_and_leaves_nothing() {
    let folder = tempdir().unwrap();
    let start = |options| Recorder::start(options, || showing(flat(32, 32, RED)));
    for frames_per_second in [0, 31] {
        assert_fails!(
            start(Options {
                frames_per_second,
                ..options(&folder)
            }),
            InvalidArgument,
            "1 to 30"
        );
    }
    assert_fails!(
        start(Options {
            max_bytes: 10,
            ..options(&folder)
        }),
        Limit,
        "first frame"
    );
    assert_fails!(
        Recorder::start(options(&folder), || Err(Error::Denied("off".into()))),
        Denied,
        "off"
    );
    assert_eq!(files(&folder), [""; 0]);
    fs::write(folder.path().join("demo.mp4"), "mine").unwrap();
    assert_fails!(start(options(&folder)), InvalidArgument, "already exists");
}

#[test]
fn the_real_clock_takes_frames_unasked() {
    let folder = tempdir().unwrap();
    let (taken, frames) = mpsc::channel();
    let source = move || {
        taken.send(()).unwrap();
        showing(flat(32, 32, RED))
    };
    let recorder = Recorder::start(options(&folder), source).unwrap();
    assert_eq!(frames.iter().take(3).count(), 3);
    let times = frame_times(&recorder.stop(None, false).unwrap().path);
    assert!(
        times[1] >= 200,
        "the third frame is not due before 200 ms: {times:?}"
    );
}
