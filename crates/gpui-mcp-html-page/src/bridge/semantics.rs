//! An element's role, name and states in the bridge's types.

use crate::{Checked, Page, kind::Kind};
use gpui_mcp_core::{
    protocol,
    scene::{Declared, Semantics},
};
use gpui_mcp_html_markup::NodeId;

impl Page {
    /// The tree has more roles than ARIA's core, such as those for books.
    pub(super) fn declared_role(&self, node: NodeId) -> Option<Declared> {
        let written = self
            .written_role(node)
            .replace('-', "")
            .parse::<protocol::Role>();
        match written
            .ok()
            .filter(|_| !Kind::of(&self.dom, node).is_field())
        {
            Some(role) => Some(role.into()),
            None => Declared::from_accesskit(self.role(node)?.name()),
        }
    }

    /// `labels` are the `<label>`s for it.
    pub(super) fn semantics(
        &self,
        node: NodeId,
        role: Option<Declared>,
        labels: &[NodeId],
    ) -> Semantics {
        let aria = self.aria(node, labels);
        Semantics {
            role,
            label: aria.label,
            description: aria.description,
            value: aria.value,
            placeholder: aria.placeholder,
            number: aria.number.map(|it| protocol::Number {
                value: it.value,
                min: it.min,
                max: it.max,
                step: it.step,
            }),
            checked: aria.checked.map(|it| match it {
                Checked::No => protocol::Checked::No,
                Checked::Yes => protocol::Checked::Yes,
                Checked::Mixed => protocol::Checked::Mixed,
            }),
            selected: aria.selected,
            expanded: aria.expanded,
            level: aria.level,
            disabled: aria.disabled,
            read_only: aria.read_only,
            settable: aria.settable,
            ..Semantics::default()
        }
    }
}
