//! The files of an interface, as the host hands them over.

use crate::{
    diagnostic::{Place, Report},
    text, url,
};
use data_url::DataUrl;
use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

/// Files by their names relative to the folder, with `/` between the parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    files: BTreeMap<String, Arc<[u8]>>,
}

fn has_extension(name: &str, among: &[&str]) -> bool {
    let extension = name.rsplit_once('.').map_or("", |it| it.1);
    among.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

impl Bundle {
    /// The entry document.
    pub const HTML: &str = "app.html";
    /// Applies even when nothing links it.
    pub const CSS: &str = "app.css";

    /// Whether a document can use a file of this name. Reading a folder passes over the others.
    pub fn can_hold(name: &str) -> bool {
        let others = [
            "gif", "jpeg", "jpg", "otf", "png", "ttf", "webp", "woff", "woff2",
        ];
        Self::is_text(name) || has_extension(name, &others)
    }

    pub fn is_text(name: &str) -> bool {
        has_extension(name, &["css", "html", "json", "ron", "svg"])
    }

    pub fn new() -> Self {
        Self::default()
    }

    pub fn with(mut self, name: impl Into<String>, content: impl AsRef<[u8]>) -> Self {
        self.insert(name, content.as_ref());
        self
    }

    pub fn insert(&mut self, name: impl Into<String>, content: impl Into<Arc<[u8]>>) {
        self.files.insert(name.into(), content.into());
    }

    pub fn get(&self, name: &str) -> Option<&Arc<[u8]>> {
        self.files.get(name)
    }

    /// `None` when the file is missing or is not text.
    pub fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        text::decode(self.get(name)?).ok()
    }

    /// The text of a file that is there, or `None` after reporting where it stops being text.
    pub(crate) fn source(&self, name: &str, report: &mut Report) -> Option<Cow<'_, str>> {
        let refuse = |(line, column)| {
            let file = name.into();
            let message = "this is not UTF-8 text; save the file as UTF-8";
            report.error(&Place { file, line, column }, message);
        };
        text::decode(self.get(name)?).map_err(refuse).ok()
    }

    /// In order of name.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.files.iter().map(|(name, data)| (name.as_str(), data))
    }

    /// If there is no file `wanted`, those beside it that were likely meant to be it: they have
    /// its extension, and a like name or one that is usual for that kind of file.
    pub fn near_misses<'a>(&'a self, wanted: &'a str) -> impl Iterator<Item = &'a str> {
        const USUAL: [&str; 5] = ["index", "main", "style", "styles", "bindings"];
        let is_near = move |name: &&str| {
            let lower = name.to_lowercase();
            let stems = lower.rsplit_once('.').zip(wanted.rsplit_once('.'));
            stems.is_some_and(|((stem, extension), (meant, kind))| {
                let is_alike = gpui_mcp_suggest::likeness(stem, meant) >= Some(0.9);
                let is_usual = USUAL.contains(&stem) && (stem == "bindings") == meant.contains('.');
                extension == kind && !name.contains('/') && (is_alike || is_usual)
            })
        };
        let names = self.files.keys().map(String::as_str);
        names
            .filter(move |_| self.get(wanted).is_none())
            .filter(is_near)
    }

    /// The content behind an `src` attribute or an `Image::Url`: a file, or a `data:` URL.
    pub fn load(&self, url: &str) -> Option<Arc<[u8]>> {
        match DataUrl::process(url) {
            Ok(data) => Some(data.decode_to_vec().ok()?.0.into()),
            Err(_) => self
                .get(url)
                .or_else(|| self.get(&url::resolve(Self::HTML, url)))
                .cloned(),
        }
    }
}
