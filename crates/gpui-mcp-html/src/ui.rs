//! A bundle, checked against what the app registered.

use crate::{Bundle, ComponentRegistry, Diagnostic, Error, HookRegistry, hooks::Source};
use gpui_mcp_html_page::{Compiled, Names};

/// An interface that is ready to be shown by [`crate::LiveHtml`].
pub struct HtmlUi {
    pub(crate) bundle: Bundle,
    pub(crate) compiled: Compiled,
    pub(crate) hooks: HookRegistry,
    pub(crate) components: ComponentRegistry,
}

impl HtmlUi {
    /// Refuses what is unsafe or broken, and bindings whose target is missing, repeated or of
    /// the wrong kind, or which name something that is not registered.
    pub fn compile(
        bundle: Bundle,
        hooks: HookRegistry,
        components: ComponentRegistry,
    ) -> Result<Self, Error> {
        Ok(Self {
            compiled: compile(&bundle.0, &hooks, &components, None)?,
            bundle,
            hooks,
            components,
        })
    }

    /// What the interface uses and is not supported.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.compiled.warnings()
    }
}

pub(crate) fn compile(
    bundle: &gpui_mcp_html_markup::Bundle,
    hooks: &HookRegistry,
    components: &ComponentRegistry,
    earlier: Option<&Compiled>,
) -> Result<Compiled, Error> {
    let source = |(name, source): (&String, _)| (name.clone(), matches!(source, &Source::State(_)));
    let names = Names {
        handlers: hooks.handlers.keys().cloned().collect(),
        sources: hooks.sources.iter().map(source).collect(),
        components: components.factories.keys().cloned().collect(),
    };
    Compiled::after(bundle, &names, earlier).map_err(Error)
}
