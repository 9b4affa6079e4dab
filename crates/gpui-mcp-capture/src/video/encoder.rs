//! Pictures to H.264, in the form that MP4 stores.

use openh264::OpenH264API;
use openh264::encoder::{
    EncoderConfig, FrameRate, FrameType, IntraFramePeriod, MatrixCoefficients, RateControlMode,
    UsageType, VuiConfig,
};
use openh264::formats::{RgbSliceU8, YUVBuffer};

use crate::{Error, Image, Result};

/// The most frames that a player must decode to seek.
const KEY_FRAME_PERIOD: u32 = 300;

const SEQUENCE_PARAMETERS: u8 = 7;
const PICTURE_PARAMETERS: u8 = 8;

/// One encoded frame.
#[derive(Default)]
pub(super) struct Packet {
    /// NAL units, each after its length.
    pub(super) units: Vec<u8>,
    pub(super) is_key: bool,
    /// These two come with key frames only.
    pub(super) sequence_parameters: Vec<u8>,
    pub(super) picture_parameters: Vec<u8>,
}

pub(super) struct Encoder {
    codec: openh264::encoder::Encoder,
    picture: YUVBuffer,
}

impl Encoder {
    /// Starts with `first` loaded. Its sides must be even, and later pictures the same size.
    pub(super) fn new(first: &Image, frames_per_second: u32) -> Result<Self> {
        // The crate converts with BT.601 at limited range, and players guess unless they are told.
        let colours = VuiConfig::srgb()
            .matrix_coefficients(MatrixCoefficients::Smpte170M)
            .full_range(false);
        let config = EncoderConfig::new()
            .usage_type(UsageType::ScreenContentRealTime)
            // Constant quality: aiming at a bitrate would skip frames or blur text.
            .rate_control_mode(RateControlMode::Off)
            .skip_frames(false)
            // The screen-content mode has neither, and says so on stderr.
            .adaptive_quantization(false)
            .background_detection(false)
            .max_frame_rate(FrameRate::from_hz(frames_per_second as f32))
            .intra_frame_period(IntraFramePeriod::from_num_frames(KEY_FRAME_PERIOD))
            .num_threads(1)
            .vui(colours);
        let codec = openh264::encoder::Encoder::with_api_config(OpenH264API::from_source(), config)
            .map_err(failed)?;
        Ok(Self {
            codec,
            picture: YUVBuffer::from_rgb8_source(rgb(first)),
        })
    }

    pub(super) fn load(&mut self, picture: &Image) {
        self.picture.read_rgb8(rgb(picture));
    }

    /// Encodes the picture last loaded. With `key`, a player can start from it.
    pub(super) fn encode(&mut self, key: bool) -> Result<Packet> {
        if key {
            self.codec.force_intra_frame();
        }
        let stream = self.codec.encode(&self.picture).map_err(failed)?;
        let mut packet = Packet {
            is_key: stream.frame_type() == FrameType::IDR,
            ..Packet::default()
        };
        for layer in (0..stream.num_layers()).filter_map(|index| stream.layer(index)) {
            for unit in (0..layer.nal_count()).filter_map(|index| layer.nal_unit(index)) {
                // The start code is zeros and then a one.
                let unit = unit.splitn(2, |&byte| byte == 1).nth(1).unwrap_or_default();
                match unit.first().map(|header| header & 0x1f) {
                    Some(SEQUENCE_PARAMETERS) => packet.sequence_parameters = unit.to_vec(),
                    Some(PICTURE_PARAMETERS) => packet.picture_parameters = unit.to_vec(),
                    Some(_) => {
                        packet.units.extend((unit.len() as u32).to_be_bytes());
                        packet.units.extend(unit);
                    }
                    None => {}
                }
            }
        }
        if packet.units.is_empty() {
            return Err(failed("it skipped a frame"));
        }
        Ok(packet)
    }
}

fn rgb(image: &Image) -> RgbSliceU8<'_> {
    RgbSliceU8::new(&image.rgb, (image.width as usize, image.height as usize))
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Io(format!(
        "the H.264 encoder failed ({cause}); start a new recording"
    ))
}
