//! A bundle that has passed every check, ready to be shown.

use crate::{
    bindings::{self, plan::Plan},
    keys::{self, written_elements},
    nearest::advice,
};
use gpui_mcp_html_markup::{Bundle, Diagnostic, Document, Dom, FontFace, arrange};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// All that the app registered, and so all that a document may name.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub handlers: BTreeSet<String>,
    /// With whether each can be written.
    pub sources: BTreeMap<String, bool>,
    /// The tags of the custom elements that Rust draws.
    pub components: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub struct Compiled {
    pub(crate) bundle: Bundle,
    /// As written. A page changes a copy of its DOM.
    pub(crate) document: Rc<Document>,
    pub(crate) plan: Rc<Plan>,
    pub(crate) components: BTreeSet<String>,
}

impl Compiled {
    /// A refusal holds at least one error, and the warnings too.
    pub fn new(bundle: &Bundle, names: &Names) -> Result<Self, Vec<Diagnostic>> {
        Self::after(bundle, names, None)
    }

    /// The same, and quicker where an earlier version had the same HTML or the same CSS.
    pub fn after(
        bundle: &Bundle,
        names: &Names,
        earlier: Option<&Self>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut document = Document::parse_after(bundle, earlier.map(|it| &*it.document))?;
        // A tree that was not parsed again has its keys.
        if document.dom.key(document.dom.root()) == 0 {
            keys::assign(&mut document.dom);
        }
        let mut warnings = std::mem::take(&mut document.warnings);
        warnings.extend(inert_markup(&document.dom, names));
        warnings.extend(misnamed_bindings(bundle));
        document.warnings = arrange(warnings);
        match bindings::plan(bundle, &document.dom, names) {
            Ok(plan) => Ok(Self {
                bundle: bundle.clone(),
                document: Rc::new(document),
                plan: Rc::new(plan),
                components: names.components.clone(),
            }),
            Err(mut errors) => {
                errors.append(&mut document.warnings);
                Err(errors)
            }
        }
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.document.warnings
    }

    pub fn font_faces(&self) -> &[FontFace] {
        &self.document.fonts
    }

    /// The text of `<title>`.
    pub fn title(&self) -> Option<&str> {
        self.document.title.as_deref()
    }
}

fn misnamed_bindings(bundle: &Bundle) -> Vec<Diagnostic> {
    if bindings::FILES.iter().any(|it| bundle.get(it).is_some()) {
        return Vec::new();
    }
    let near = |meant| {
        let message = format!("this file is not read as the bindings; did you mean `{meant}`?");
        (bundle.near_misses(meant)).map(move |name| Diagnostic::warning(name, 1, 1, &*message))
    };
    bindings::FILES.into_iter().flat_map(near).collect()
}

const REFERENCES: [&str; 6] = [
    "for",
    "form",
    "commandfor",
    "popovertarget",
    "aria-labelledby",
    "aria-describedby",
];

/// Warns of markup that is valid and yet will do nothing.
fn inert_markup(dom: &Dom, names: &Names) -> Vec<Diagnostic> {
    let written = written_elements(dom);
    let elements = || written.iter().filter_map(|(node, _)| dom.element(*node));
    let ids: rustc_hash::FxHashSet<&str> = elements().filter_map(|it| it.id()).collect();
    let mut warnings = Vec::new();
    let mut unknown_tags = BTreeSet::new();
    for element in elements() {
        let mut warn = |message: String| {
            let (line, column) = (element.line, element.column);
            warnings.push(Diagnostic::warning(Bundle::HTML, line, column, message));
        };
        let tag = element.tag();
        if tag.contains('-') && !names.components.contains(tag) && unknown_tags.insert(tag) {
            let advice = advice(tag, names.components.iter().map(String::as_str));
            warn(format!("the app has no component `{tag}`{advice}"));
        }
        for (name, value) in element.attributes() {
            if REFERENCES.contains(&name) {
                for id in value.split_whitespace().filter(|id| !ids.contains(id)) {
                    warn(format!("`{name}` names `{id}`, but no element has that id"));
                }
            } else if name == "command" {
                let known = [
                    "show-modal",
                    "close",
                    "request-close",
                    "show-popover",
                    "hide-popover",
                    "toggle-popover",
                ];
                if !known.contains(&&*value.to_ascii_lowercase()) {
                    let advice = advice(value, known);
                    warn(format!("the command `{value}` is not supported{advice}"));
                }
            }
        }
    }
    warnings
}
