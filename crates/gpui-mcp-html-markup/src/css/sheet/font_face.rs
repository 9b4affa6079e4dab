//! Reads `@font-face`.

use super::{Loader, declarations::Descriptor};
use crate::{
    FontFace, Severity,
    css::{
        input::{Context, Input},
        part::Part,
        value::font,
    },
    diagnostic::{Place, excerpt},
    font_file::{self, FontFile},
    style::FontStyle,
    url,
};

impl Loader<'_> {
    pub(super) fn font_face(&mut self, all: &[Descriptor], place: &Place, context: &Context) {
        let (mut family, mut weight, mut style) = (None, (400., 400.), FontStyle::Normal);
        let mut file = Err("it has no `src`".to_owned());
        for Descriptor { name, parts, place } in all {
            let input = context.input(parts);
            let understood = match &*name.to_ascii_lowercase() {
                "font-family" => input
                    .all(font::family)
                    .map(|name| family = Some(name.to_string())),
                "font-weight" => input
                    .all(|input| input.pair(font::weight))
                    .map(|range| weight = range),
                "font-style" => input.all(Input::keyword).map(|value| style = value),
                "font-display" => Some(()),
                "src" => {
                    file = self.font_source(parts, place);
                    Some(())
                }
                _ => None,
            };
            if understood.is_none() {
                let message = format!("this `{}` is not supported in `@font-face`", excerpt(name));
                self.report.warn(place, message);
            }
        }
        let family = family.ok_or("it has no `font-family`".to_owned());
        match family.and_then(|family| Ok((family, file?))) {
            Ok((family, FontFile { name, data })) => self.loaded.fonts.push(FontFace {
                family,
                name,
                weight,
                italic: style == FontStyle::Italic,
                data,
            }),
            Err(cause) => {
                let message = format!("`@font-face` is ignored: {cause}");
                self.report.warn(place, message);
            }
        }
    }

    /// The first file that is a font. The others are alternatives, and need not be there.
    fn font_source(&mut self, parts: &[Part], place: &Place) -> Result<FontFile, String> {
        let (mut found, mut causes) = (None, Vec::new());
        for part in parts {
            let Part::Url(url) = part else { continue };
            match url::problem(self.bundle, url) {
                Some((Severity::Error, refusal)) => self.report.error(place, refusal),
                Some((_, cause)) => causes.push(cause),
                None if found.is_some() => {}
                None => match self.bundle.load(url).map(font_file::read).transpose() {
                    Ok(file) => found = file,
                    Err(cause) => causes.push(format!("`{}` {cause}", excerpt(url))),
                },
            }
        }
        found.ok_or_else(|| match causes.is_empty() {
            true => "its `src` names no file of the interface's folder".into(),
            false => causes.join(", and "),
        })
    }
}
