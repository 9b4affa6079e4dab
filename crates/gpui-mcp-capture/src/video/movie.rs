//! The MP4 file: encoded frames, each shown until the next.

use std::fs::File;
use std::io;
use std::time::Duration;

use mp4::{AvcConfig, MediaConfig, Mp4Config, Mp4Sample, Mp4Writer, TrackConfig};

use super::encoder::Packet;
use super::spool::Spool;
use crate::{Error, Result};

/// Times are in milliseconds, which is also the `mp4` crate's unit for a track.
const TIMESCALE: u32 = 1000;
const TRACK: u32 = 1;

/// Upper bounds on what the headers and the index add: once, and for each frame.
const FILE_OVERHEAD: u64 = 1024;
const FRAME_OVERHEAD: u64 = 36;

pub(super) struct Movie {
    file: File,
    spool: Spool,
    writer: Mp4Writer<Spool>,
    /// The last frame, held back until its duration is known. `None` once finished.
    held: Option<Packet>,
    /// When that frame starts, or when the finished movie ends.
    time: u64,
    frames: u64,
    bytes: u64,
    max_bytes: u64,
}

impl Movie {
    pub(super) fn new(file: File, size: (u32, u32), first: Packet, max_bytes: u64) -> Result<Self> {
        let bytes = FILE_OVERHEAD + cost(&first);
        if bytes > max_bytes {
            return Err(Error::Limit(format!(
                "the first frame takes {bytes} bytes and a video may take {max_bytes}; \
                 make the window smaller"
            )));
        }
        let config = Mp4Config {
            major_brand: (*b"isom").into(),
            minor_version: 512,
            compatible_brands: [*b"isom", *b"iso2", *b"avc1", *b"mp41"]
                .map(Into::into)
                .into(),
            timescale: TIMESCALE,
        };
        let spool = Spool::default();
        let mut writer = Mp4Writer::write_start(spool.clone(), &config).map_err(failed)?;
        let track = TrackConfig::from(MediaConfig::AvcConfig(AvcConfig {
            width: size.0 as u16,
            height: size.1 as u16,
            seq_param_set: first.sequence_parameters.clone(),
            pic_param_set: first.picture_parameters.clone(),
        }));
        writer.add_track(&track).map_err(failed)?;
        Ok(Self {
            file,
            spool,
            writer,
            held: Some(first),
            time: 0,
            frames: 1,
            bytes,
            max_bytes,
        })
    }

    pub(super) fn frames(&self) -> u64 {
        self.frames
    }

    /// When the last frame starts, or, once finished, the whole duration.
    pub(super) fn time(&self) -> Duration {
        Duration::from_millis(self.time)
    }

    pub(super) fn has_room_for(&self, packet: &Packet) -> bool {
        self.bytes + cost(packet) <= self.max_bytes
    }

    pub(super) fn push(&mut self, packet: Packet, at: Duration) -> Result<()> {
        self.release(at)?;
        self.bytes += cost(&packet);
        self.frames += 1;
        self.held = Some(packet);
        Ok(())
    }

    /// Ends the last frame at `end`, and adds the index without which nothing plays.
    pub(super) fn finish(&mut self, end: Duration) -> Result<()> {
        self.release(end)?;
        self.writer.write_end().map_err(failed)
    }

    /// Writes out what is waiting. After an error it can be called again.
    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.spool.drain(&mut self.file)
    }

    /// Flushes all the way to the disk, and gives the file's size.
    pub(super) fn sync(&mut self) -> io::Result<u64> {
        self.flush()?;
        self.file.sync_all()?;
        Ok(self.file.metadata()?.len())
    }

    fn release(&mut self, until: Duration) -> Result<()> {
        let Some(packet) = self.held.take() else {
            return Ok(());
        };
        let duration = (until.as_millis() as u64)
            .saturating_sub(self.time)
            .clamp(1, i32::MAX as u64);
        let sample = Mp4Sample {
            start_time: self.time,
            duration: duration as u32,
            rendering_offset: 0,
            is_sync: packet.is_key,
            bytes: packet.units.into(),
        };
        self.time += duration;
        self.writer.write_sample(TRACK, &sample).map_err(failed)
    }
}

fn cost(packet: &Packet) -> u64 {
    packet.units.len() as u64 + FRAME_OVERHEAD
}

fn failed(error: mp4::Error) -> Error {
    Error::Io(format!(
        "cannot build the MP4 ({error}); start a new recording"
    ))
}
