//! Loads a document's stylesheets into flat lists of rules.

mod at_rule;
mod declarations;
mod font_face;
mod linked;
mod property;
mod reader;

pub use linked::Linked;

use super::{
    census::Census, declaration::Block, part::Part, registered::Registry, selector::SelectorList,
    syntax,
};
use crate::{
    Bundle, FontFace,
    diagnostic::{Place, Report},
    url,
};
use cssparser::{Parser, SourceLocation};
use declarations::Deferred;
use reader::{Reader, Scope};
use std::{collections::BTreeSet, rc::Rc};

const MOST_BYTES: usize = 4 << 20;
const MOST_SHEETS: usize = 1000;
const DEEPEST_IMPORT: usize = 8;

#[derive(Clone, Debug)]
pub struct StyleRule {
    pub selectors: SelectorList,
    pub block: Rc<Block>,
    /// An index into the media conditions.
    pub media: Option<usize>,
    pub layer: usize,
    /// In `@starting-style`.
    pub starting: bool,
}

/// Holds while its queries and those around it do.
#[derive(Clone, Debug)]
pub struct Media {
    pub outer: Option<usize>,
    pub queries: Vec<Part>,
    pub about: About,
}

/// What a query measures.
#[derive(Clone, Debug, PartialEq)]
pub enum About {
    Window,
    /// The nearest one, or the nearest with this name.
    Container(Option<Rc<str>>),
}

#[derive(Clone, Debug)]
pub struct Keyframes {
    pub name: Rc<str>,
    pub media: Option<usize>,
    /// By offset, from 0 to 1.
    pub frames: Vec<(f32, Rc<Block>)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    name: Option<Rc<str>>,
    inner: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Loaded {
    pub rules: Vec<StyleRule>,
    pub media: Vec<Media>,
    pub keyframes: Vec<Keyframes>,
    pub fonts: Vec<FontFace>,
    pub registry: Registry,
    /// The stylesheets that are linked or imported.
    pub files: BTreeSet<String>,
    /// The first holds the rules that are in no layer.
    layers: Vec<Layer>,
}

impl Loaded {
    /// For each layer, its strength: a layer's own rules beat those of the layers inside it.
    pub fn layer_ranks(&self) -> Vec<u32> {
        let mut ranks = vec![0; self.layers.len()];
        let mut waiting = vec![0];
        for rank in (0..self.layers.len() as u32).rev() {
            if let Some(layer) = waiting.pop() {
                ranks[layer] = rank;
                waiting.extend(&self.layers[layer].inner);
            }
        }
        ranks
    }
}

pub struct Loader<'a> {
    bundle: &'a Bundle,
    pub report: &'a mut Report,
    /// Of the document that the sheets are for.
    pub census: Census,
    loaded: Loaded,
    /// The files that are being read, outermost first.
    importing: Vec<String>,
    bytes: usize,
    sheets: usize,
    deferred: Deferred,
}

/// Where a location in CSS lies, when the CSS itself starts at `start`.
fn place(start: &Place, location: SourceLocation) -> Place {
    let indent = if location.line == 0 {
        start.column - 1
    } else {
        0
    };
    Place {
        file: start.file.clone(),
        line: start.line + location.line,
        column: indent + location.column,
    }
}

impl<'a> Loader<'a> {
    pub fn new(bundle: &'a Bundle, report: &'a mut Report) -> Self {
        let loaded = Loaded {
            layers: vec![Layer::default()],
            ..Loaded::default()
        };
        Self {
            bundle,
            report,
            census: Census::default(),
            loaded,
            importing: Vec::new(),
            bytes: 0,
            sheets: 0,
            deferred: Deferred::default(),
        }
    }

    pub fn embedded(&mut self, source: &str, media: Option<&str>, start: &Place) {
        let scope = self.scope_for(media, start);
        self.sheet(source, scope, start);
    }

    /// The declarations of a `style` attribute.
    pub fn inline(&mut self, source: &str, element: &Place) -> Block {
        if let Err((_, message)) = syntax::check(source) {
            self.report.warn(
                element,
                format!(
                    "in the `style` attribute, {}",
                    message.replacen("this ", "a ", 1)
                ),
            );
            return Block::default();
        }
        Reader::inline(self, source, element)
    }

    pub fn finish(mut self) -> Loaded {
        self.check_variables();
        self.check_animations();
        self.loaded
    }

    fn scope_for(&mut self, media: Option<&str>, place: &Place) -> Scope {
        let media = media.map(|source| self.media(None, source, place));
        Scope {
            media,
            ..Scope::default()
        }
    }

    fn file(&mut self, name: &str, scope: Scope, from: &Place) {
        if let Some((severity, message)) = url::problem(self.bundle, name) {
            return self.report.add(severity, from, message);
        }
        if url::scheme(name).is_some() {
            return self
                .report
                .warn(from, "a stylesheet must be a file, not a `data:` URL");
        }
        let Some(source) = self.bundle.source(name, self.report) else {
            return;
        };
        if self.importing.iter().any(|other| other == name) {
            return self.report.warn(
                from,
                format!("`{name}` imports itself, so this import is skipped"),
            );
        }
        if self.importing.len() > DEEPEST_IMPORT {
            return self.report.error(
                from,
                format!("imports are nested more than {DEEPEST_IMPORT} deep"),
            );
        }
        self.loaded.files.insert(name.to_owned());
        self.importing.push(name.to_owned());
        self.sheet(
            &source,
            scope,
            &Place {
                file: name.into(),
                line: 1,
                column: 1,
            },
        );
        self.importing.pop();
    }

    fn sheet(&mut self, source: &str, scope: Scope, start: &Place) {
        self.bytes += source.len();
        self.sheets += 1;
        if self.bytes > MOST_BYTES {
            self.report.error(
                start,
                format!(
                    "the stylesheets are larger than {} MiB together",
                    MOST_BYTES >> 20
                ),
            );
        } else if self.sheets > MOST_SHEETS {
            self.report.error(
                start,
                format!("there are more than {MOST_SHEETS} stylesheets"),
            );
        } else if let Err((location, message)) = syntax::check(source) {
            self.report.error(&place(start, location), message);
        } else {
            Reader::sheet(self, &mut Parser::new(source), scope, start);
        }
    }
}
