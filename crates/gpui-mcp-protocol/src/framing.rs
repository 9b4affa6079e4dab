//! Frames on the wire: four bytes of length, little-endian, then that many bytes.
//!
//! A request is one frame of JSON. A response is one of JSON and one of raw bytes.

use crate::limits;
use serde::Serialize;
use std::io::{self, ErrorKind, Read, Write};

/// Reads one frame. One that is over the limit is [`ErrorKind::FileTooLarge`],
/// and leaves the stream unusable.
pub fn read(stream: &mut impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    check(length, limit)?;
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Makes a frame of JSON, or [`ErrorKind::FileTooLarge`].
pub fn encode(value: &impl Serialize, limit: usize) -> io::Result<Vec<u8>> {
    let mut frame = vec![0; 4];
    serde_json::to_writer(&mut frame, value)?;
    let length = frame.len() - 4;
    check(length, limit)?;
    frame[..4].copy_from_slice(&(length as u32).to_le_bytes());
    Ok(frame)
}

/// Writes a frame from [`encode`] and its attachment.
pub fn write_response(
    stream: &mut impl Write,
    mut frame: Vec<u8>,
    attachment: &[u8],
) -> io::Result<()> {
    check(attachment.len(), limits::ATTACHMENT_BYTES)?;
    frame.extend((attachment.len() as u32).to_le_bytes());
    stream.write_all(&frame)?;
    stream.write_all(attachment)
}

/// Reads the JSON of a `Result<Reply, Error>`, and the attachment.
pub fn read_response(stream: &mut impl Read) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let json = read(stream, limits::RESPONSE_BYTES)?;
    Ok((json, read(stream, limits::ATTACHMENT_BYTES)?))
}

fn check(length: usize, limit: usize) -> io::Result<()> {
    if length > limit {
        let message = format!("a message of {length} bytes is over the limit of {limit}");
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(())
}
