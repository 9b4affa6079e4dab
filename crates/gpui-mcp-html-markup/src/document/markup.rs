//! Reads a bundle's HTML, and finds the CSS that it uses.

use super::{
    start_of,
    stylesheets::{Source, Uses},
};
use crate::{
    Bundle, Diagnostic, Dom,
    css::census::Census,
    diagnostic::Report,
    html::{self, Parsed},
    url,
};
use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// All that the HTML gives beside its tree.
#[derive(Debug)]
pub struct Markup {
    bundle: Bundle,
    pub uses: Rc<Uses>,
    pub title: Option<String>,
    pub report: Report,
}

impl Markup {
    /// Of the other files, only the names matter to it.
    pub fn is_that_of(&self, bundle: &Bundle) -> bool {
        let [own, other] = [&self.bundle, bundle].map(|it| it.files().map(|(name, _)| name));
        self.bundle.get(Bundle::HTML) == bundle.get(Bundle::HTML) && own.eq(other)
    }

    /// It fails only if there is no tree. Other errors are in its report.
    pub fn read(bundle: &Bundle) -> Result<(Dom, Self), Vec<Diagnostic>> {
        let mut report = Report::default();
        if bundle.get(Bundle::HTML).is_none() {
            let near = bundle.near_misses(Bundle::HTML).next();
            let advice = near.map(|it| format!("; rename `{it}` to `app.html`"));
            let message = format!("the file is missing{}", advice.unwrap_or_default());
            report.error(&start_of(Bundle::HTML), message);
        }
        let source = bundle.source(Bundle::HTML, &mut report);
        let Some(mut parsed) = source.and_then(|it| html::parse(&it, &mut report)) else {
            return Err(report.finish());
        };
        let elements = html::check(&mut parsed, bundle, &mut report);
        let Parsed {
            dom, style_starts, ..
        } = parsed;
        let style_starts: FxHashMap<_, _> = style_starts.into_iter().collect();
        let (mut sources, mut inline, mut title) = (Vec::new(), FxHashSet::default(), None);
        for (node, element) in (elements.iter()).filter_map(|it| Some((*it, dom.element(*it)?))) {
            let place = || html::place_of(&dom, node);
            let media = || element.attribute("media").map(String::from);
            if element.links_stylesheet()
                && let Some(target) = element.attribute("href")
            {
                let name = url::resolve(Bundle::HTML, target);
                sources.push((Source::File(name, media()), place()));
            } else if let Some(start) = style_starts.get(&node) {
                let text = dom.text_content(node);
                sources.push((Source::Embedded(text, media()), start.clone()));
            } else if element.tag == local_name!("title") && title.is_none() {
                let text = dom.text_content(node);
                title = Some(Vec::from_iter(text.split_ascii_whitespace()).join(" "));
            }
            if let Some(text) = element.get(&local_name!("style"))
                && inline.insert(text)
            {
                sources.push((Source::Attribute(text.clone()), place()));
            }
        }
        let census = Census::new(&dom, &elements);
        let markup = Self {
            bundle: bundle.clone(),
            uses: Rc::new(Uses { sources, census }),
            title,
            report,
        };
        Ok((dom, markup))
    }
}
