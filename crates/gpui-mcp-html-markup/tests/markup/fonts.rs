//! The files of `@font-face`. Those in `fonts/` are one font of ours, `Wedge`, whose only icon is a
//! triangle at U+E000.

use crate::fixture::bundle;
use gpui_mcp_html_markup::Document;
use ttf_parser::Face;

const WOFF: &[u8] = include_bytes!("fonts/wedge.woff");
const WOFF2: &[u8] = include_bytes!("fonts/wedge.woff2");

fn load(file: &[u8]) -> Document {
    let css =
        "@font-face { font-family: icons; src: url(gone.eot), url('a.font?v=2') format('woff') }";
    Document::parse(&bundle("", css).with("a.font", file)).unwrap()
}

#[test]
fn a_packed_font_of_icons_becomes_one_that_gpui_takes() {
    for file in [WOFF, WOFF2] {
        let document = load(file);
        assert_eq!(document.warnings, []);
        let font = &document.fonts[0];
        assert_eq!((&*font.family, &*font.name), ("icons", "Wedge"));
        let face = Face::parse(&font.data, 0).unwrap();
        let width = |it| {
            Some(
                face.glyph_bounding_box(face.glyph_index(it).unwrap())?
                    .width(),
            )
        };
        assert_eq!([width('\u{e000}'), width('m')], [Some(800), None]);
        // It is now a TrueType file with an `m`, which needs nothing more.
        assert_eq!(load(&font.data).fonts, document.fonts);
    }
}

#[test]
fn a_range_of_characters_ends_where_unicode_does() {
    let mut font = load(WOFF).fonts[0].data.to_vec();
    // The file ends with two ranges, for `m` and for the icon. Both become a private one without end.
    let range = [0xf0000, u32::MAX, 1].map(u32::to_be_bytes);
    font.truncate(font.len() - 24);
    font.extend(range.as_flattened().repeat(2));
    let document = load(&font);
    let face = Face::parse(&document.fonts[0].data, 0).unwrap();
    let glyphs = ['m', '\u{f0000}'].map(|it| face.glyph_index(it).unwrap().0);
    assert_eq!(glyphs, [2, 1]);
}

#[test]
fn a_file_that_is_no_font_is_named_with_its_fault() {
    let huge = [&WOFF2[..16], &[0xff; 4], &WOFF2[20..]].concat();
    let huge_table = [&WOFF[..56], &[0xff; 4], &WOFF[60..]].concat();
    for (file, cause) in [
        (
            &b"<!doctype html>"[..],
            "is not a TrueType, OpenType, WOFF or WOFF2 font",
        ),
        (&WOFF2[..100], "is a damaged font"),
        (&WOFF[..100], "is a damaged font"),
        (&huge, "unpacks to more than 64 MiB"),
        (&huge_table, "unpacks to more than 64 MiB"),
    ] {
        let expected = format!(
            "`@font-face` is ignored: `gone.eot` is a kind of file that an interface cannot use, and `a.font` {cause}"
        );
        assert_eq!(load(file).warnings[0].message, expected);
    }
}

#[test]
fn a_font_with_any_byte_changed_is_loaded_or_warned_of() {
    for file in [WOFF, WOFF2] {
        for at in 0..file.len() {
            let mut changed = file.to_vec();
            changed[at] ^= 0xa5;
            let document = load(&changed);
            assert_eq!(document.fonts.len() + document.warnings.len(), 1, "{at}");
        }
    }
}
