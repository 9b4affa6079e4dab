//! Reads the CSS that a document uses.

use super::start_of;
use crate::{
    Bundle, FontFace, Sheets,
    css::{
        census::Census,
        sheet::{Linked, Loader},
    },
    diagnostic::{Place, Report},
};
use rustc_hash::FxHashMap;
use std::{rc::Rc, sync::Arc};

/// All that the HTML has to say about its CSS.
#[derive(Debug, PartialEq)]
pub struct Uses {
    /// In document order.
    pub sources: Vec<(Source, Place)>,
    pub census: Census,
}

/// A sheet comes with its `media` attribute.
#[derive(Debug, PartialEq)]
pub enum Source {
    File(String, Option<String>),
    Embedded(String, Option<String>),
    Attribute(Rc<str>),
}

#[derive(Debug)]
pub struct Stylesheets {
    bundle: Bundle,
    uses: Rc<Uses>,
    linked: Vec<Rc<Linked>>,
    pub sheets: Rc<Sheets>,
    pub fonts: Vec<FontFace>,
    pub report: Report,
    /// Whether the HTML itself is linked as one of them.
    reads_html: bool,
}

impl Stylesheets {
    pub fn are_those_of(&self, bundle: &Bundle, uses: &Uses) -> bool {
        let is_read = |(name, _): &(&str, _)| self.reads_html || *name != Bundle::HTML;
        let [own, other] = [&self.bundle, bundle].map(|it| it.files().filter(is_read));
        own.eq(other) && *self.uses == *uses
    }

    /// Whether an unchanged file of CSS gives the same in another document.
    fn has_the_setting_of(&self, bundle: &Bundle, uses: &Uses) -> bool {
        fn assets(bundle: &Bundle) -> impl Iterator<Item = (&str, Option<&Arc<[u8]>>)> {
            let is_asset = |name: &str| name != Bundle::HTML && !name.ends_with(".css");
            (bundle.files()).map(move |(name, data)| (name, is_asset(name).then_some(data)))
        }
        self.uses.census == uses.census && assets(&self.bundle).eq(assets(bundle))
    }

    /// It does not parse the linked files again that are as they were `earlier`.
    pub fn read(bundle: &Bundle, uses: Rc<Uses>, earlier: Option<&Self>) -> Self {
        let (mut report, mut inline) = (Report::default(), FxHashMap::default());
        let earlier = earlier.filter(|it| it.has_the_setting_of(bundle, &uses));
        let (known, mut linked) = (earlier.map_or(&[][..], |it| &it.linked), Vec::new());
        let mut loader = Loader::new(bundle, &mut report);
        loader.census = uses.census.clone();
        let mut sources = uses.sources.iter().map(|it| &it.0);
        if bundle.get(Bundle::CSS).is_some()
            && !sources.any(|it| matches!(it, Source::File(name, _) if name == Bundle::CSS))
        {
            linked.push(loader.link(Bundle::CSS, None, &start_of(Bundle::CSS), known));
        }
        for (source, place) in &uses.sources {
            match source {
                Source::File(name, media) => {
                    linked.push(loader.link(name, media.as_deref(), place, known));
                }
                Source::Embedded(text, media) => loader.embedded(text, media.as_deref(), place),
                Source::Attribute(text) => {
                    inline.insert(text.clone(), Rc::new(loader.inline(text, place)));
                }
            }
        }
        let mut loaded = loader.finish();
        let near_misses = bundle.near_misses(Bundle::CSS);
        for name in near_misses.filter(|it| !loaded.files.contains(*it)) {
            let message = "nothing links this file, so it is not used; did you mean `app.css`?";
            report.warn(&start_of(name), message);
        }
        Self {
            bundle: bundle.clone(),
            uses,
            linked,
            reads_html: loaded.files.contains(Bundle::HTML),
            fonts: std::mem::take(&mut loaded.fonts),
            sheets: Rc::new(Sheets::new(loaded, inline)),
            report,
        }
    }
}
