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
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    // Line breaks of any system count alike.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text
        .split_once(char::REPLACEMENT_CHARACTER)
        .filter(|_| malformed)
    {
        Some((sound, _)) => Err(sound.split('\n').count()),
        None => Ok(text),
    }
}
