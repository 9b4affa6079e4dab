//! Keeps what a linked file gave, so that an edit of another file need not parse it again.

use super::{Layer, Loaded, Loader, declarations::Deferred};
use crate::diagnostic::{Place, Report};
use std::{mem::take, rc::Rc, sync::Arc};

/// All that a link and its imports added to a loader.
#[derive(Debug)]
pub struct Linked {
    /// The file, the `media` attribute, and the link's place.
    link: (String, Option<String>, Place),
    /// Its rules name layers and media conditions by their numbers, so they fit only after these.
    layers_before: Vec<Layer>,
    media_before: usize,
    /// Each file that was read.
    files: Vec<(String, Option<Arc<[u8]>>)>,
    /// With all layers, and not only its own.
    loaded: Loaded,
    deferred: Deferred,
    report: Report,
    bytes: usize,
    sheets: usize,
}

impl Loader<'_> {
    /// `name` is resolved, and `from` is the link to it. Those that are `known` must come from a
    /// document with the same census, fonts and names of files.
    pub fn link(
        &mut self,
        name: &str,
        media: Option<&str>,
        from: &Place,
        known: &[Rc<Linked>],
    ) -> Rc<Linked> {
        let link = (name.into(), media.map(String::from), from.clone());
        let known = known
            .iter()
            .find(|it| it.link == link && self.can_repeat(it));
        let linked = known
            .cloned()
            .unwrap_or_else(|| Rc::new(self.read_apart(link)));
        let (all, own) = (&mut self.loaded, &linked.loaded);
        all.rules.extend_from_slice(&own.rules);
        all.media.extend_from_slice(&own.media);
        all.keyframes.extend_from_slice(&own.keyframes);
        all.fonts.extend_from_slice(&own.fonts);
        all.registry.extend(own.registry.clone());
        all.files.extend(own.files.iter().cloned());
        all.layers.clone_from(&own.layers);
        self.deferred.append(&linked.deferred);
        self.report.append(&linked.report);
        self.bytes += linked.bytes;
        self.sheets += linked.sheets;
        linked
    }

    fn can_repeat(&self, linked: &Linked) -> bool {
        let mut files = linked.files.iter();
        (&linked.layers_before, linked.media_before)
            == (&self.loaded.layers, self.loaded.media.len())
            && self.bytes + linked.bytes <= super::MOST_BYTES
            && self.sheets + linked.sheets <= super::MOST_SHEETS
            && files.all(|(name, data)| self.bundle.get(name) == data.as_ref())
    }

    /// Leaves the loader as it was.
    fn read_apart(&mut self, link: (String, Option<String>, Place)) -> Linked {
        let mut outer = take(&mut self.loaded);
        let (deferred, report) = (take(&mut self.deferred), take(self.report));
        let (bytes, sheets, media_before) = (self.bytes, self.sheets, outer.media.len());
        (self.loaded.layers, self.loaded.media) = (outer.layers.clone(), take(&mut outer.media));

        let scope = self.scope_for(link.1.as_deref(), &link.2);
        self.file(&link.0, scope, &link.2);

        let own_media = self.loaded.media.split_off(media_before);
        outer.media = std::mem::replace(&mut self.loaded.media, own_media);
        let files = self.loaded.files.iter();
        Linked {
            link,
            layers_before: outer.layers.clone(),
            media_before,
            files: (files.map(|it| (it.clone(), self.bundle.get(it).cloned()))).collect(),
            loaded: std::mem::replace(&mut self.loaded, outer),
            deferred: std::mem::replace(&mut self.deferred, deferred),
            report: std::mem::replace(self.report, report),
            bytes: self.bytes - std::mem::replace(&mut self.bytes, bytes),
            sheets: self.sheets - std::mem::replace(&mut self.sheets, sheets),
        }
    }
}
