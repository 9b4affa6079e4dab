//! A bundle, parsed and checked.

use crate::{
    Bundle, Diagnostic, Dom, Sheets,
    css::{census::Census, sheet::Loader},
    diagnostic::{Place, Report},
    html::{self, Parsed},
    url,
};
use html5ever::local_name;
use rustc_hash::FxHashMap;
use std::{rc::Rc, sync::Arc};

#[derive(Clone, Debug)]
pub struct Document {
    pub dom: Dom,
    pub sheets: Rc<Sheets>,
    pub fonts: Vec<FontFace>,
    /// The text of `<title>`.
    pub title: Option<String>,
    pub warnings: Vec<Diagnostic>,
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

impl Document {
    /// A refusal holds at least one error, and the warnings too.
    pub fn parse(bundle: &Bundle) -> Result<Self, Vec<Diagnostic>> {
        let mut report = Report::default();
        match Self::read(bundle, &mut report) {
            Some(document) if !report.has_errors() => Ok(Self {
                warnings: report.finish(),
                ..document
            }),
            _ => Err(report.finish()),
        }
    }

    fn read(bundle: &Bundle, report: &mut Report) -> Option<Self> {
        let start = |file: &str| Place {
            file: file.into(),
            line: 1,
            column: 1,
        };
        if bundle.get(Bundle::HTML).is_none() {
            let near = bundle.near_misses(Bundle::HTML).next();
            let advice = near.map(|it| format!("; rename `{it}` to `app.html`"));
            let message = format!("the file is missing{}", advice.unwrap_or_default());
            report.error(&start(Bundle::HTML), message);
        }
        let source = bundle.source(Bundle::HTML, report)?;
        let mut parsed = html::parse(&source, report)?;
        let elements = html::check(&mut parsed, bundle, report);
        let Parsed {
            dom, style_starts, ..
        } = parsed;

        let link = |node| {
            let link = dom.element(node).filter(|it| it.links_stylesheet())?;
            Some(url::resolve(Bundle::HTML, link.attribute("href")?))
        };
        let mut loader = Loader::new(bundle, report);
        loader.census = Census::new(&dom, &elements);
        if bundle.get(Bundle::CSS).is_some()
            && !elements
                .iter()
                .any(|node| link(*node).as_deref() == Some(Bundle::CSS))
        {
            loader.link(Bundle::CSS, None, &start(Bundle::CSS));
        }
        let style_starts: FxHashMap<_, _> = style_starts.into_iter().collect();
        let (mut inline, mut title) = (FxHashMap::default(), None);
        for (node, element) in elements
            .iter()
            .filter_map(|node| Some((*node, dom.element(*node)?)))
        {
            let place = || html::place_of(&dom, node);
            if let Some(name) = link(node) {
                loader.link(&name, element.attribute("media"), &place());
            } else if let Some(start) = style_starts.get(&node) {
                loader.embedded(&dom.text_content(node), element.attribute("media"), start);
            } else if element.tag == local_name!("title") && title.is_none() {
                title = Some(
                    dom.text_content(node)
                        .split_ascii_whitespace()
                        .collect::<Vec<_>>()
                        .join(" "),
                );
            }
            if let Some(source) = element.get(&local_name!("style")) {
                inline
                    .entry(source.clone())
                    .or_insert_with(|| Rc::new(loader.inline(source, &place())));
            }
        }
        let mut loaded = loader.finish();
        for name in bundle
            .near_misses(Bundle::CSS)
            .filter(|it| !loaded.files.contains(*it))
        {
            let message = "nothing links this file, so it is not used; did you mean `app.css`?";
            report.warn(&start(name), message);
        }
        let fonts = std::mem::take(&mut loaded.fonts);
        Some(Self {
            dom,
            sheets: Rc::new(Sheets::new(loaded, inline)),
            fonts,
            title,
            warnings: Vec::new(),
        })
    }
}
