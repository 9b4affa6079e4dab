//! A bundle, parsed and checked.

mod markup;
mod stylesheets;

use crate::{Bundle, Diagnostic, Dom, Sheets, diagnostic::Place};
use markup::Markup;
use std::{rc::Rc, sync::Arc};
use stylesheets::Stylesheets;

#[derive(Clone, Debug)]
pub struct Document {
    pub dom: Dom,
    pub sheets: Rc<Sheets>,
    pub fonts: Vec<FontFace>,
    /// The text of `<title>`.
    pub title: Option<String>,
    pub warnings: Vec<Diagnostic>,
    markup: Rc<Markup>,
    stylesheets: Rc<Stylesheets>,
}

/// An `@font-face` rule whose file is in the bundle.
#[derive(Clone, Debug, PartialEq)]
pub struct FontFace {
    pub family: String,
    /// The family that the file itself names.
    pub name: String,
    /// The lightest and the heaviest.
    pub weight: (f32, f32),
    pub italic: bool,
    /// TrueType or OpenType, whatever the file was.
    pub data: Arc<[u8]>,
}

fn start_of(file: &str) -> Place {
    Place {
        file: file.into(),
        line: 1,
        column: 1,
    }
}

impl Document {
    /// A refusal holds at least one error, and the warnings too.
    pub fn parse(bundle: &Bundle) -> Result<Self, Vec<Diagnostic>> {
        Self::parse_after(bundle, None)
    }

    /// The same, without reading again the HTML or the CSS that an earlier version had too.
    pub fn parse_after(bundle: &Bundle, earlier: Option<&Self>) -> Result<Self, Vec<Diagnostic>> {
        let edited = earlier.and_then(|it| it.markup.after_edit(&it.dom, bundle));
        let (dom, markup) = edited.map_or_else(|| Markup::read(bundle), Ok)?;
        let known = earlier.map(|it| &it.stylesheets);
        let stylesheets = match known.filter(|it| it.are_those_of(bundle, &markup.uses)) {
            Some(known) => known.clone(),
            None => {
                let known = known.map(|it| &**it);
                Rc::new(Stylesheets::read(bundle, markup.uses.clone(), known))
            }
        };
        let mut report = markup.report.clone();
        report.append(&stylesheets.report);
        if report.has_errors() {
            return Err(report.finish());
        }
        Ok(Self {
            dom,
            sheets: stylesheets.sheets.clone(),
            fonts: stylesheets.fonts.clone(),
            title: markup.title.clone(),
            warnings: report.finish(),
            markup: Rc::new(markup),
            stylesheets,
        })
    }
}
