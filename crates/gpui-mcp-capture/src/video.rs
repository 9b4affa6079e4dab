//! Recording a window as H.264 in MP4. Frames are encoded as they come, and only when they differ.

mod canvas;
mod clock;
mod encoder;
mod movie;
mod pointer;
mod recorder;
mod recording;
mod spool;

use std::path::PathBuf;
use std::time::Duration;

pub use clock::Clock;
pub use recorder::Recorder;

use crate::{Error, Folder, Image, Name};

/// How to record.
#[derive(Clone, Debug)]
pub struct Options {
    /// Its extension should be `mp4`.
    pub folder: Folder,
    /// Without one, here or on stopping, the video is named `recording`, or `recording-2` and so on.
    pub name: Option<Name>,
    /// Whether a file of that name may be replaced.
    pub overwrite: bool,
    /// From 1 to 30.
    pub frames_per_second: u32,
    /// The recording ends by itself before the file would grow past this.
    pub max_bytes: u64,
}

/// What the source sees now.
#[derive(Clone, Debug)]
pub enum Sample {
    Frame(Frame),
    /// There will be no more frames, for this reason.
    Ended(String),
}

/// The window at one moment. Points are in logical pixels.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The window, already redacted, or `None` when it has not changed since the last frame.
    pub image: Option<Image>,
    /// Device pixels to a logical one.
    pub scale: f32,
    /// Where to draw the pointer, if anywhere.
    pub pointer: Option<(f32, f32)>,
    /// Where a button went down since the last frame.
    pub clicks: Vec<(f32, f32)>,
}

/// Why a recording ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Stopped,
    SizeLimit,
    /// The source gave [`Sample::Ended`], with this reason.
    SourceEnded(String),
    /// Encoding or writing failed. What came before is kept.
    Failed(Error),
}

/// A saved video.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub path: PathBuf,
    pub bytes: u64,
    /// The first frame's size, made even. Later frames that are larger are scaled down to fit.
    pub size: (u32, u32),
    pub duration: Duration,
    /// The frames in the file. A still window adds none.
    pub frames: u64,
    /// The frames that were due but not taken, because the source failed or time ran short.
    pub dropped_frames: u64,
    /// The source's last error, if it had any.
    pub last_error: Option<Error>,
    /// When each checkpoint was taken.
    pub checkpoints: Vec<Duration>,
    pub ending: Ending,
}
