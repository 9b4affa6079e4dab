//! Recording a window. A session has one recording at a time.

use crate::{
    act::camera::{Camera, Glance},
    args::{
        arguments::{Format, Int, arguments},
        quote::counted,
    },
    call::{Call, Output, Tool},
    store::{artifacts, picture::failure, video::Running},
    tree::line::title,
};
use gpui_mcp_capture::{
    self as capture, Name,
    video::{self, Ending, Frame, Recorder, Sample, Summary},
};
use gpui_mcp_protocol::{Code, Error, Result, bail, error, now_ms};
use serde_json::json;

const FRAMES_PER_SECOND: u32 = 15;
const MOST_MEGABYTES: u64 = 1024;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "start_video_recording",
            "Start recording the window to an MP4 file.",
            start,
        )
        .reads()
        .writes_files()
        .lasting(),
        Tool::new(
            "capture_video_frame",
            "Put a frame into the recording now, as a checkpoint, and give its time.",
            checkpoint,
        )
        .reads()
        .writes_files()
        .global(),
        Tool::new(
            "stop_video_recording",
            "End the recording and give the file's path. After an error, call it again.",
            stop,
        )
        .reads()
        .writes_files()
        .global(),
    ]
}

arguments! {
    struct File {
        /// The file's name: letters, digits, `-`, `_` and `.`. Default `recording`, numbered if taken
        artifact_name: Option<String>,
        overwrite: Option<bool>,
    }

    struct Start {
        /// 1 to 30; default 15
        frames_per_second: Option<Int<1, 30>>,
        /// Draw the pointer and its clicks; default true
        include_pointer: Option<bool>,
        /// The recording ends by itself at this size; default and at most 1024
        max_megabytes: Option<Int<1, MOST_MEGABYTES>>,
        file: File,
    }

    struct Stop { file: File, format: Option<Format> }
}

impl File {
    fn name(&self) -> Result<Option<Name>> {
        let given = self.artifact_name.as_ref().filter(|name| !name.is_empty());
        given
            .map(|name| Name::new(name).map_err(failure))
            .transpose()
    }
}

fn start(call: &Call, start: Start) -> Result<String> {
    if call.state.options.read_only {
        bail!(
            Denied,
            "a recording would write a file, and this server runs with --read-only; call screenshot instead"
        );
    }
    let frames_per_second = start
        .frames_per_second
        .map_or(FRAMES_PER_SECOND, |rate| rate.0 as u32);
    let overwrite = start.file.overwrite.unwrap_or_default();
    let options = video::Options {
        folder: artifacts::folder(&call.state.options, "videos", "mp4")?,
        name: start.file.name()?,
        overwrite,
        frames_per_second,
        max_bytes: start.max_megabytes.map_or(MOST_MEGABYTES, |size| size.0) << 20,
    };
    let view = call.view()?;
    let mut running = call.state.video.0.lock().unwrap();
    if running.is_some() {
        bail!(
            Limit,
            "there is a recording already; call stop_video_recording first"
        );
    }
    let mut camera = Camera::new(call.state, view.app.clone(), view.window.id);
    let mut source = Source {
        include_pointer: start.include_pointer.unwrap_or(true),
        clicked_ms: now_ms(),
    };
    // Taken here, so that its error keeps its code.
    let first = camera.glance()?;
    first.shot.iter().try_for_each(|shot| shot.check_drawn())?;
    let mut first = Some(first);
    let sample = move || {
        let glance = first.take().map_or_else(|| camera.glance(), Ok);
        match glance.and_then(|glance| source.frame(glance)) {
            Ok(frame) => Ok(Sample::Frame(frame)),
            Err(fault) => ending(fault),
        }
    };
    *running = Some(Running {
        recorder: Recorder::start(options, sample).map_err(failure)?,
        overwrite,
    });
    Ok(format!(
        "recording {} at {frames_per_second} frames a second; stop_video_recording saves it",
        title(&view.window)
    ))
}

struct Source {
    include_pointer: bool,
    /// The time of the last click that was drawn.
    clicked_ms: u64,
}

impl Source {
    fn frame(&mut self, glance: Glance) -> Result<Frame> {
        let image = glance.shot.map(|shot| shot.crop(shot.whole()));
        let mut frame = Frame {
            image: image.transpose()?.map(|(_, image)| image),
            scale: glance.scale,
            pointer: None,
            clicks: Vec::new(),
        };
        if self.include_pointer {
            let pointer = glance.pointer;
            frame.pointer = Some((pointer.at.x, pointer.at.y));
            let drawn = self.clicked_ms;
            for (at, time) in pointer.clicks.into_iter().filter(|click| click.1 > drawn) {
                frame.clicks.push((at.x, at.y));
                self.clicked_ms = self.clicked_ms.max(time);
            }
        }
        Ok(frame)
    }
}

/// Whether an error ends the recording, or only costs a frame.
fn ending(fault: Error) -> capture::Result<Sample> {
    match fault.code {
        Code::AppExited => Ok(Sample::Ended("the app exited".into())),
        Code::NotFound => Ok(Sample::Ended("the window closed".into())),
        _ => Err(capture::Error::Io(fault.to_string())),
    }
}

fn none_running() -> Error {
    error!(
        NotFound,
        "nothing is being recorded; call start_video_recording first"
    )
}

fn checkpoint(call: &Call, (): ()) -> Result<String> {
    let running = call.state.video.0.lock().unwrap();
    let recorder = &running.as_ref().ok_or_else(none_running)?.recorder;
    let at = recorder.checkpoint().map_err(failure)?;
    Ok(format!("checkpoint at {} ms", at.as_millis()))
}

fn stop(call: &Call, Stop { file, format }: Stop) -> Result<Output> {
    let mut slot = call.state.video.0.lock().unwrap();
    let running = slot.as_ref().ok_or_else(none_running)?;
    let name = file.name()?;
    // Leave to replace one file is none to replace another.
    let overwrite = file
        .overwrite
        .unwrap_or(running.overwrite && name.is_none());
    let summary = running.recorder.stop(name, overwrite).map_err(|cause| {
        let Error { code, message, .. } = failure(cause);
        let kept = "The recording is kept: call stop_video_recording again";
        Error::new(code, format!("{message}. {kept}"))
    })?;
    *slot = None;
    Ok(report(call, &summary, format))
}

fn report(call: &Call, summary: &Summary, format: Option<Format>) -> Output {
    let Summary {
        bytes,
        size: (width, height),
        frames,
        dropped_frames,
        ..
    } = *summary;
    let (path, duration_ms) = (
        summary.path.display().to_string(),
        summary.duration.as_millis(),
    );
    let checkpoints: Vec<_> = summary
        .checkpoints
        .iter()
        .map(|at| at.as_millis())
        .collect();
    let last_error = summary.last_error.as_ref().map(ToString::to_string);
    let ended_early = match &summary.ending {
        Ending::Stopped => None,
        Ending::SizeLimit => Some("it reached its size limit".to_string()),
        Ending::SourceEnded(why) => Some(why.clone()),
        Ending::Failed(cause) => Some(cause.to_string()),
    };
    if format == Some(Format::Json) {
        return call.reply.json(&json!({
            "path": path, "bytes": bytes, "width": width, "height": height,
            "duration_ms": duration_ms, "frames": frames, "dropped_frames": dropped_frames,
            "checkpoints_ms": checkpoints, "ended_early": ended_early, "last_error": last_error,
        }));
    }
    let mut text = format!(
        "saved {path}\n{width}x{height}, {duration_ms} ms, {bytes} bytes, {}, {dropped_frames} dropped",
        counted(frames as usize, "frame")
    );
    if !checkpoints.is_empty() {
        text += &format!("\ncheckpoints at {checkpoints:?} ms");
    }
    text.extend(ended_early.map(|why| format!("\nit ended early: {why}")));
    text.extend(last_error.map(|why| format!("\nthe last frame that failed: {why}")));
    text.into()
}
