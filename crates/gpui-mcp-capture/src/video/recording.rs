//! One recording, from its first frame to its saved file. Times are counted from that frame.

use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempPath;

use super::canvas::Canvas;
use super::encoder::Encoder;
use super::movie::Movie;
use super::{Ending, Frame, Options, Summary};
use crate::folder::failed;
use crate::{Error, Name, Result};

const MAX_CHECKPOINTS: usize = 1000;

/// The least time for which the last frame is shown.
const LAST_FRAME: Duration = Duration::from_millis(100);

pub(super) struct Recording {
    options: Options,
    canvas: Canvas,
    encoder: Encoder,
    movie: Movie,
    draft: TempPath,
    saved: Option<PathBuf>,
    /// The last time that the picture was seen unchanged, if that is after the last frame.
    still_at: Option<Duration>,
    dropped_frames: u64,
    last_error: Option<Error>,
    checkpoints: Vec<Duration>,
    ending: Option<Ending>,
}

impl Recording {
    pub(super) fn new(options: Options, first: Frame) -> Result<Self> {
        let mut canvas = Canvas::new(first.image.as_ref().ok_or_else(|| {
            Error::InvalidArgument("the first frame is \"unchanged\"; give it an image".into())
        })?);
        canvas.update(first, Duration::ZERO)?;
        let picture = canvas.picture();
        let mut encoder = Encoder::new(picture, options.frames_per_second)?;
        let packet = encoder.encode(false)?;
        let (file, draft) = options.folder.draft()?.into_parts();
        let movie = Movie::new(
            file,
            (picture.width, picture.height),
            packet,
            options.max_bytes,
        )?;
        Ok(Self {
            options,
            canvas,
            encoder,
            movie,
            draft,
            saved: None,
            still_at: None,
            dropped_frames: 0,
            last_error: None,
            checkpoints: Vec::new(),
            ending: None,
        })
    }

    pub(super) fn is_running(&self) -> bool {
        self.ending.is_none()
    }

    pub(super) fn count_dropped(&mut self, frames: u64, cause: Option<Error>) {
        self.dropped_frames += frames;
        self.last_error = cause.or(self.last_error.take());
    }

    /// Adds a frame, or ends the recording when it cannot. A `key` frame is added even if nothing
    /// changed.
    pub(super) fn add(&mut self, frame: Frame, at: Duration, key: bool) {
        if let Err(ending) = self.try_add(frame, at, key) {
            // The encoder is now ahead of the file, so it must not add a closing frame.
            self.still_at = None;
            self.end(ending, at);
        }
    }

    /// Notes the last frame as a checkpoint.
    pub(super) fn mark(&mut self) -> Result<Duration> {
        if let Some(ending) = &self.ending {
            let advice = "stop the recording to get the video";
            return Err(match ending {
                Ending::Stopped => {
                    Error::InvalidArgument(format!("nothing is recorded now; {advice}"))
                }
                Ending::SizeLimit => {
                    Error::Limit(format!("the video is at its size limit; {advice}"))
                }
                Ending::SourceEnded(why) => Error::NotFound(format!("{why}; {advice}")),
                Ending::Failed(error) => error.clone(),
            });
        }
        if self.checkpoints.len() == MAX_CHECKPOINTS {
            return Err(Error::Limit(format!(
                "a video has at most {MAX_CHECKPOINTS} checkpoints; stop it and start another"
            )));
        }
        self.checkpoints.push(self.movie.time());
        Ok(self.movie.time())
    }

    /// Completes the movie, unless it has ended before.
    pub(super) fn end(&mut self, ending: Ending, at: Duration) {
        if self.is_running() {
            // Without room for the closing frame, the one before it lasts to the end.
            let _ = self.close_still();
            let end = at.max(self.movie.time() + LAST_FRAME);
            self.ending = Some(
                self.movie
                    .finish(end)
                    .map_or_else(Ending::Failed, |()| ending),
            );
        }
    }

    /// Saves the ended recording, or renames it if it is saved. Can be called again after an error.
    pub(super) fn save(&mut self, name: Option<Name>, overwrite: bool) -> Result<Summary> {
        let bytes = self
            .movie
            .sync()
            .map_err(|error| failed("write", &self.draft, &error))?;
        // `overwrite` from the start holds only for the name given with it.
        let (folder, first) = (&self.options.folder, &self.options.name);
        let name = name.or(first.clone());
        let is_first =
            name.as_ref().map(|n| folder.path(n)) == first.as_ref().map(|n| folder.path(n));
        let overwrite = overwrite || (is_first && self.options.overwrite);
        let path = match (name, &self.saved) {
            (None, Some(saved)) => saved.clone(),
            (None, None) => self.place_under_free_name("recording")?,
            (Some(name), Some(saved)) if folder.path(&name) == *saved => saved.clone(),
            (Some(name), saved) => {
                folder.place(saved.as_deref().unwrap_or(&self.draft), &name, overwrite)?
            }
        };
        self.saved = Some(path.clone());
        let picture = self.canvas.picture();
        Ok(Summary {
            path,
            bytes,
            size: (picture.width, picture.height),
            duration: self.movie.time(),
            frames: self.movie.frames(),
            dropped_frames: self.dropped_frames,
            last_error: self.last_error.clone(),
            checkpoints: self.checkpoints.clone(),
            ending: self.ending.clone().unwrap_or(Ending::Stopped),
        })
    }

    /// Saves the ended recording when no one is there to choose another name or hear of an error.
    pub(super) fn rescue(&mut self) {
        if self.saved.is_none()
            && self.save(None, false).is_err()
            && self.movie.sync().is_ok()
            && let Some(name) = &self.options.name
        {
            self.saved = self
                .place_under_free_name(self.options.folder.stem(name))
                .ok();
        }
    }

    fn place_under_free_name(&self, stem: &str) -> Result<PathBuf> {
        let folder = &self.options.folder;
        // Leaves room for the number within the longest name.
        let stem = stem[..stem.len().min(90)].trim_end_matches('.');
        let mut name = Name::new(stem)?;
        let mut number = 1u64;
        loop {
            match folder.place(&self.draft, &name, false) {
                Err(_) if folder.path(&name).symlink_metadata().is_ok() => {
                    number += 1;
                    name = Name::new(&format!("{stem}-{number}"))?;
                }
                result => return result,
            }
        }
    }

    fn try_add(
        &mut self,
        frame: Frame,
        at: Duration,
        key: bool,
    ) -> std::result::Result<(), Ending> {
        if !self.canvas.update(frame, at).map_err(Ending::Failed)? && !key {
            self.still_at = Some(at);
            return Ok(());
        }
        self.close_still()?;
        self.encoder.load(self.canvas.picture());
        self.encode(at, key)
    }

    /// Repeats the picture at the end of a still stretch. Asked for a time within the stretch,
    /// tools such as ffmpeg give the next frame, and many players cut the last frame short.
    fn close_still(&mut self) -> std::result::Result<(), Ending> {
        self.still_at
            .take()
            .map_or(Ok(()), |at| self.encode(at, false))
    }

    fn encode(&mut self, at: Duration, key: bool) -> std::result::Result<(), Ending> {
        let packet = self.encoder.encode(key).map_err(Ending::Failed)?;
        if !self.movie.has_room_for(&packet) {
            return Err(Ending::SizeLimit);
        }
        self.movie.push(packet, at).map_err(Ending::Failed)?;
        self.movie
            .flush()
            .map_err(|error| Ending::Failed(failed("write", &self.draft, &error)))
    }
}
