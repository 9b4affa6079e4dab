//! The file behind `@font-face`, made into one that GPUI can load.

use std::{cell::RefCell, sync::Arc};
use ttf_parser::{Face, GlyphId, Tag, cmap::Format, name_id};

/// Of a font once it is unpacked.
const MOST_BYTES: u64 = 64 << 20;
/// Unpacking is slow, and each edit reads the same fonts again.
const REMEMBERED: usize = 32;

#[derive(Clone)]
pub struct FontFile {
    /// The family that the file itself names.
    pub name: String,
    /// TrueType or OpenType.
    pub data: Arc<[u8]>,
}

type Outcome = Result<FontFile, &'static str>;

/// The error completes a sentence about the file.
pub fn read(file: Arc<[u8]>) -> Outcome {
    thread_local!(static KNOWN: RefCell<Vec<(Arc<[u8]>, Outcome)>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if let Some((_, outcome)) = known.iter().find(|it| it.0 == file) {
            return outcome.clone();
        }
        known.truncate(REMEMBERED);
        known.insert(0, (file.clone(), convert(file)));
        known[0].1.clone()
    })
}

fn convert(file: Arc<[u8]>) -> Outcome {
    const DAMAGED: &str = "is a damaged font";
    let data: Arc<[u8]> = match file.get(..4) {
        Some(b"wOFF" | b"wOF2") if unpacked_size(&file) > MOST_BYTES => {
            return Err("unpacks to more than 64 MiB");
        }
        Some(b"wOFF") => wuff::decompress_woff1(&file).or(Err(DAMAGED))?.into(),
        Some(b"wOF2") => wuff::decompress_woff2(&file).or(Err(DAMAGED))?.into(),
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => file,
        _ => return Err("is not a TrueType, OpenType, WOFF or WOFF2 font"),
    };
    let face = Face::parse(&data, 0).or(Err(DAMAGED))?;
    let named = |id| {
        let names = face.names().into_iter().filter(|it| it.name_id == id);
        names
            .filter_map(|it| it.to_string())
            .find(|it| !it.is_empty())
    };
    let name = named(name_id::TYPOGRAPHIC_FAMILY).or_else(|| named(name_id::FAMILY));
    Ok(FontFile {
        name: name.ok_or("is a font that does not name its family")?,
        data: with_letter_m(&face, &data).map_or_else(|| data.clone(), Arc::from),
    })
}

/// What a packed font says of itself. A WOFF also gives the size of each table, and that much is
/// allocated before the table is read.
fn unpacked_size(file: &[u8]) -> u64 {
    let word = |at: usize| {
        let bytes = file.get(at..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |it| u64::from(u32::from_be_bytes(*it)))
    };
    let tables = if file.starts_with(b"wOFF") {
        word(12) >> 16
    } else {
        0
    };
    let sizes = (0..tables as usize).map(|table| word(44 + 20 * table + 12));
    word(16).max(sizes.sum())
}

/// GPUI passes over a font that has no `m`, as fonts of icons do not. Such a font gets a new
/// character map, in which `m` is one of its blank glyphs. `None` for a font that needs none.
fn with_letter_m(face: &Face, data: &[u8]) -> Option<Vec<u8>> {
    if face.glyph_index('m').is_some_and(|it| it.0 != 0) || data.starts_with(b"ttcf") {
        return None;
    }
    let mut glyphs = std::collections::BTreeMap::new();
    for table in face.tables().cmap?.subtables {
        let add = |code| glyphs.extend(table.glyph_index(code).map(|glyph| (code, glyph)));
        match table.format {
            _ if !table.is_unicode() => {}
            // A damaged range could hold billions.
            Format::SegmentedCoverage(_) | Format::ManyToOneRangeMappings(_) => {
                (0..=char::MAX.into()).for_each(add);
            }
            _ => table.codepoints(add),
        }
    }
    // A font for another script would then swallow each `m` of the Latin text beside it.
    let is_letter = |code: &&u32| char::from_u32(**code).is_some_and(char::is_alphabetic);
    if 4 * glyphs.keys().filter(is_letter).count() > glyphs.len() {
        return None;
    }
    let is_blank = |it: &GlyphId| face.glyph_bounding_box(*it).is_none();
    let blank = (1..face.number_of_glyphs()).map(GlyphId).find(is_blank);
    glyphs.insert('m'.into(), blank.unwrap_or(GlyphId(1)));

    // One subtable, for Windows and all of Unicode, in format 12.
    let count = glyphs.len() as u32;
    let header = [1, (3 << 16) | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
    let groups = (glyphs.iter()).flat_map(|(&code, glyph)| [code, code, glyph.0.into()]);
    let words = Vec::from_iter(header.into_iter().chain(groups));
    let mut records = face.raw_face().table_records.into_iter();
    let record = 12 + 16 * records.position(|it| it.tag == Tag::from_bytes(b"cmap"))?;
    let mut patched = data.to_vec();
    patched.resize(data.len().next_multiple_of(4), 0);
    let checksum = words.iter().fold(0, |sum: u32, it| sum.wrapping_add(*it));
    let entry = [checksum, patched.len() as u32, 4 * words.len() as u32];
    patched[record + 4..record + 16].copy_from_slice(entry.map(u32::to_be_bytes).as_flattened());
    patched.extend(words.into_iter().flat_map(u32::to_be_bytes));
    Some(patched)
}
