//! Reads a bundle's HTML, and finds the CSS that it uses.

use super::{
    start_of,
    stylesheets::{Source, Uses},
};
use crate::{
    Bundle, Diagnostic, Dom,
    css::census::Census,
    diagnostic::Report,
    html::{self, Parsed, PlainTexts},
    url,
};
use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// All that the HTML gives beside its tree.
#[derive(Clone, Debug)]
pub struct Markup {
    bundle: Bundle,
    texts: Rc<PlainTexts>,
    pub uses: Rc<Uses>,
    pub title: Option<String>,
    pub report: Report,
}

impl Markup {
    /// The result of [`Markup::read`], if it follows from this one and its tree.
    pub fn after_edit(&self, dom: &Dom, bundle: &Bundle) -> Option<(Dom, Self)> {
        // Of the other files, only the names matter.
        let [own, other] = [&self.bundle, bundle].map(|it| it.files().map(|(name, _)| name));
        if !own.eq(other) {
            return None;
        }
        if self.bundle.get(Bundle::HTML) == bundle.get(Bundle::HTML) {
            return Some((dom.clone(), self.clone()));
        }
        let [old, new] = [&self.bundle, bundle].map(|it| it.text(Bundle::HTML));
        let edited = self.texts.edit(dom, &old?, &new?)?;
        let warned = self.report.all().map(|it| (it.line, it.column));
        let used = self.uses.sources.iter().map(|(_, it)| (it.line, it.column));
        let has_moved = |place: (u32, u32)| place.0 == edited.end.0 && place >= edited.end;
        if warned.chain(used).any(has_moved) {
            return None;
        }
        let markup = Self {
            bundle: bundle.clone(),
            texts: Rc::new(edited.texts),
            ..self.clone()
        };
        Some((edited.dom, markup))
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
            dom,
            style_starts,
            texts,
            ..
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
            texts: Rc::new(texts),
            uses: Rc::new(Uses { sources, census }),
            title,
            report,
        };
        Ok((dom, markup))
    }
}
