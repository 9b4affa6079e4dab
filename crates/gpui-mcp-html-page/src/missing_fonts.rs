//! Warns of a font that the author asked for, and that is not there.

use crate::Page;
use gpui_mcp_html_layout::host::Host;
use gpui_mcp_html_markup::{Diagnostic, NodeId, Standing};

/// How the names start of generic families, and of the fonts that come with one system or another.
/// A stack that leads with one asks for whatever the system has.
#[rustfmt::skip]
const OF_SYSTEMS: [&str; 17] = [
    "ui-", "system-ui", "sans-serif", "serif", "monospace", "cursive", "fantasy", "-apple-system",
    "blinkmacsystemfont", "segoe ui", "sfmono", "sf mono", "menlo", "monaco", "consolas",
    "helvetica", "arial",
];

impl Page {
    /// For after a layout.
    pub(crate) fn check_fonts(&mut self, host: &mut dyn Host) {
        let firsts = self.layout.fonts().filter_map(|it| it.families.first());
        let unchecked = firsts.filter(|it| !self.checked_fonts.contains(*it));
        for name in Vec::from_iter(unchecked.cloned()) {
            let lower = name.to_lowercase();
            if !self.checked_fonts.insert(name.clone())
                || OF_SYSTEMS.iter().any(|it| lower.starts_with(it))
                || host.has_family(&name)
            {
                continue;
            }
            let message = format!(
                "the font `{name}` is not installed and no `@font-face` gives it, so another is used"
            );
            let asks = |node: &NodeId| {
                let style = self.styles.get(*node);
                style.is_some_and(|it| it.font_family.first() == Some(&name))
            };
            let first = self.dom.subtree(self.dom.root()).find(asks);
            if let Some(warning) = first.and_then(|it| self.blame_font(it, message)) {
                self.warn(warning);
            }
        }
    }

    /// At the declaration that gives an element its font.
    fn blame_font(&self, node: NodeId, message: String) -> Option<Diagnostic> {
        self.styles
            .explain(&self.dom, node)
            .iter()
            .find_map(|rule| {
                let declaration = rule.declarations.iter().rfind(|it| {
                    let applies = matches!(
                        it.standing,
                        Standing::Applies | Standing::Overridden { partly: true, .. }
                    );
                    applies && matches!(&*it.name, "font" | "font-family")
                })?;
                let ((file, _), (line, column)) = (rule.source.as_ref()?, declaration.position);
                Some(Diagnostic::warning(file, line, column, &*message))
            })
    }
}
