//! Reads text files as editors and shells save them.

use gpui_mcp_protocol::{Result, bail, error};
use std::{fs::File, io::Read, path::Path};

const FILE_BYTES: u64 = 16 << 20;

pub fn read(path: &Path) -> Result<String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| error!(Io, "cannot read {name}: {cause}"))?;
    if bytes.len() as u64 > FILE_BYTES {
        bail!(Limit, "{name} has more than {FILE_BYTES} bytes; split it");
    }
    decode(&bytes).map_err(|line| {
        error!(
            InvalidArgument,
            "{name}, line {line}: not UTF-8; save the file as UTF-8"
        )
    })
}

/// UTF-8, or UTF-16 with a byte order mark as Windows PowerShell writes. The error is a line.
pub fn decode(bytes: &[u8]) -> Result<String, usize> {
    let mut text = String::new();
    let mut utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let mut characters = char::decode_utf16(pairs.iter().copied().map(unit));
        characters.all(|next| next.map(|next| text.push(next)).is_ok()) && rest.is_empty()
    };
    let whole = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => bytes.utf8_chunks().next().is_none_or(|chunk| {
            text.push_str(chunk.valid().trim_start_matches('\u{feff}'));
            chunk.invalid().is_empty()
        }),
    };
    // Line breaks of any system count alike.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if whole {
        Ok(text)
    } else {
        Err(text.split('\n').count())
    }
}
