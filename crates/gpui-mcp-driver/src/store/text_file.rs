//! Reads text files as editors and shells save them.

use gpui_mcp_protocol::{Error, Result, bail, error};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// The size of the largest file that is read.
pub const FILE_BYTES: u64 = 16 << 20;

/// The text of a file, with `\n` for every line break.
pub fn read(path: &Path) -> Result<String> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| unreadable(&name, &cause))?;
    read_from(&name, file)
}

/// The same for a stream, which errors call `name`. It is UTF-8, or UTF-16 with a byte order
/// mark as Windows PowerShell writes.
pub fn read_from(name: &str, stream: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let read = stream.take(FILE_BYTES + 1).read_to_end(&mut bytes);
    if read.map_err(|cause| unreadable(name, &cause))? as u64 > FILE_BYTES {
        bail!(Limit, "{name} has more than {FILE_BYTES} bytes; split it");
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    // Some tools add a second mark to a file that has one.
    let text = text.trim_start_matches('\u{feff}');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.split_once(char::REPLACEMENT_CHARACTER) {
        Some((sound, _)) if malformed => bail!(
            InvalidArgument,
            "{name}, line {}: not UTF-8; save the file as UTF-8",
            sound.split('\n').count()
        ),
        _ => Ok(text),
    }
}

fn unreadable(name: &str, cause: &io::Error) -> Error {
    error!(Io, "cannot read {name}: {cause}")
}

/// The bytes of `text` with the encoding, the mark and the line breaks of the file `old`.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let (old_text, encoding, _) = encoding_rs::UTF_8.decode(old);
    let mark = encoding_rs::Encoding::for_bom(old).map_or("", |_| "\u{feff}");
    let line_break = if old_text.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let text = format!("{mark}{}", text.replace('\n', line_break));
    // The library writes no UTF-16.
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    match encoding.name() {
        "UTF-16LE" => utf16(u16::to_le_bytes),
        "UTF-16BE" => utf16(u16::to_be_bytes),
        _ => text.into(),
    }
}
