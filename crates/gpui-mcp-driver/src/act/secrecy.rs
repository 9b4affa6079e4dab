//! Tells the driver and the app that text which goes into a field is a secret.

use crate::{act::view::View, tree::ui::Ui};
use gpui_mcp_protocol::{Flags, KeepSecret, Key, Result, Secret, Step, now_ms};

/// The text field that has the focus, or else whatever has it.
pub fn focused_field(ui: &Ui) -> Option<usize> {
    let focused = ui.focused()?;
    let field = ui
        .layer(focused)
        .find(|outer| ui[*outer].is(Flags::EDITABLE));
    field.or(Some(focused))
}

/// What an app has seen of a secret.
#[derive(Clone, Copy, Default)]
pub struct Exposure {
    /// As [`Secret::in_parts`].
    pub in_parts: bool,
    /// As [`Secret::mingled`].
    pub mingled: bool,
}

impl Exposure {
    pub fn in_parts(in_parts: bool) -> Self {
        Self {
            in_parts,
            mingled: false,
        }
    }
}

impl View<'_> {
    pub fn is_redacted(&self, field: Option<Key>) -> bool {
        let index = field.and_then(|key| self.ui.by_key(key));
        index.is_some_and(|index| self.ui[index].is(Flags::REDACTED))
    }

    /// `before` is the window's frame from before any of the text went in. Keeping the same
    /// text again brings it up to date.
    pub fn keep_secret(
        &self,
        text: &str,
        field: Option<Key>,
        Exposure { in_parts, mingled }: Exposure,
        before: &Ui,
    ) -> Result<()> {
        self.call.record.secret.set(true);
        let until_ms = now_ms();
        let secret = Secret {
            text: text.into(),
            field,
            shown: Vec::new(),
            since_ms: until_ms.saturating_sub(self.call.started.elapsed().as_millis() as u64),
            until_ms,
            in_parts,
            mingled,
        };
        let mut others = self.app.windows().frames.clone();
        others.remove(&self.window.id);
        let frames = others.values().map(|ui| &**ui).chain([before]);
        for secret in self.call.state.secrets.keep(secret, frames) {
            self.request(&KeepSecret { secret })?;
        }
        Ok(())
    }

    /// What a field was last given as a secret, unless it has been emptied since.
    pub fn secret_so_far(&self, field: Option<Key>, was_empty: bool) -> String {
        let earlier = field
            .filter(|_| !was_empty)
            .and_then(|key| self.call.state.secrets.last_in(key));
        earlier.unwrap_or_default()
    }
}

/// The step that has a field redacted for a secret, or readable again while it is empty.
/// A view that merely listens to keys is not a field, and stays readable.
pub fn concealing(ui: &Ui, field: usize, secret: bool) -> Option<Step> {
    let node = &ui[field];
    let changes = node.is(Flags::EDITABLE)
        && !node.is(Flags::REDACTED)
        && node.is(Flags::CONCEALED) != secret;
    changes.then_some(Step::Conceal {
        key: node.key,
        secret,
    })
}
