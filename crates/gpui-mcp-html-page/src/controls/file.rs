//! `<input type="file">`: its paths, and the dialog and the drop that give them.

use crate::{
    Effect, FileRequest, Page, Value,
    keys::Key,
    kind::{Kind, has, is_disabled, operated},
};
use gpui_mcp_html_layout::FieldText;
use gpui_mcp_html_markup::{Damage, NodeId, geometry::Point};
use std::path::Path;

impl Page {
    /// The markup cannot give it any.
    pub(super) fn files(&self, node: NodeId) -> &[String] {
        let all = self.memory(node).map_or(&[][..], |it| &it.files);
        // A reload may have taken `multiple` away.
        match has(&self.dom, node, "multiple") {
            true => all,
            false => &all[..all.len().min(1)],
        }
    }

    /// On one line and without their folders. `None` while it has no file.
    pub(crate) fn file_names(&self, node: NodeId) -> Option<String> {
        let name = |path: &String| {
            let name = Path::new(path).file_name().and_then(|it| it.to_str());
            name.unwrap_or(path).replace(char::is_control, " ")
        };
        let names = Vec::from_iter(self.files(node).iter().map(name));
        (!names.is_empty()).then(|| names.join(", "))
    }

    pub(super) fn assign_files(&mut self, node: NodeId, value: &Value) {
        let paths = match value {
            Value::List(paths) => paths.as_slice(),
            one => std::slice::from_ref(one),
        };
        let paths = paths.iter().map(Value::as_str).filter(|it| !it.is_empty());
        self.memory_mut(node).files = paths.map(String::from).collect();
    }

    pub(super) fn refresh_files(&mut self, node: NodeId) {
        let placeholder = false;
        match self.file_names(node) {
            Some(text) => self.show_in_field(node, FieldText { text, placeholder }),
            None if self.boxes.fields.remove(&node).is_some() => self.damage = Damage::Layout,
            None => {}
        }
    }

    pub(super) fn ask_for_files(&mut self, node: NodeId) {
        self.effects.push(Effect::WantFiles(FileRequest {
            key: self.dom.key(node),
            several: has(&self.dom, node, "multiple"),
            folders: has(&self.dom, node, "webkitdirectory"),
        }));
    }

    /// The input may have gone or changed while its dialog was open. Gives whether it took them.
    pub(crate) fn take_files(&mut self, key: Key, paths: Vec<String>) -> bool {
        let takes = |node: &NodeId| {
            Kind::of(&self.dom, *node) == Kind::File
                && !is_disabled(&self.dom, *node)
                && !paths.is_empty()
                && (paths.len() == 1 || has(&self.dom, *node, "multiple"))
        };
        let Some(node) = self.node(key).filter(takes) else {
            return false;
        };
        self.choose(node, &paths.into());
        self.commit(node);
        true
    }

    /// A label takes them too, since a drop zone is usually the label of a hidden input.
    pub(crate) fn drop_files(&mut self, at: Point, paths: Vec<String>) -> bool {
        let under = self.node_at(at).filter(|_| self.popup_at(at).is_none());
        let input = under.and_then(|it| operated(&self.dom, it));
        input.is_some_and(|it| !self.is_inert(it) && self.take_files(self.dom.key(it), paths))
    }
}
