//! Gathers text nodes into the phrases that a reader sees.

use super::{Context, Describer, rect};
use crate::{keys::key_of, kind::collapsed};
use gpui_mcp_core::scene::{Element, Text};
use gpui_mcp_html_layout::Kind as Shape;
use gpui_mcp_html_markup::{NodeId, style::WhiteSpaceCollapse};
use gpui_mcp_html_paint::Placed;

/// Text that reads on across elements which mean nothing, such as `<b>`.
pub struct Phrase {
    text: String,
    placed: Placed,
    truncated: bool,
    /// The element in which it starts.
    node: NodeId,
    stacking: u32,
}

impl Describer<'_> {
    pub(super) fn add_space(&mut self) {
        if let Some(phrase) = &mut self.phrase {
            phrase.text.push(' ');
        }
    }

    pub(super) fn add_text(&mut self, node: NodeId, text: &str, context: Context) {
        let page = self.page;
        let Some(holder) = page
            .dom
            .parent(node)
            .filter(|it| !context.quiet && self.is_visible(*it) && !self.is_clear(*it))
        else {
            return;
        };
        let placed = page.picture.geometry.of_node(&page.layout, node);
        let Some(placed) = placed.filter(|_| !text.trim().is_empty()) else {
            return self.add_space();
        };
        let mut runs = page
            .layout
            .fragments_of(node)
            .map(|id| &page.layout.fragments()[id].kind);
        let phrase = self.phrase.get_or_insert_with(|| Phrase {
            text: String::new(),
            placed,
            truncated: false,
            node: holder,
            stacking: context.stacking,
        });
        phrase.text.push_str(text);
        phrase.placed.rect = phrase.placed.rect.union(placed.rect);
        phrase.truncated |= runs.any(|it| matches!(it, Shape::Text(run) if run.truncated));
        phrase.stacking = phrase
            .stacking
            .max(self.stackings.get(&holder).map_or(0, |it| it.1));
    }

    pub(super) fn end_phrase(&mut self, context: Context) {
        let Some((phrase, parent)) = self.phrase.take().zip(context.parent) else {
            return;
        };
        let style = self.page.styles.get(phrase.node);
        let collapses =
            style.is_none_or(|it| it.white_space_collapse == WhiteSpaceCollapse::Collapse);
        let mut text = if collapses {
            collapsed(&phrase.text)
        } else {
            phrase.text.clone()
        };
        // The tree joins texts that touch, unless a space says that they are two words.
        if collapses && phrase.text.ends_with(|c: char| c.is_ascii_whitespace()) {
            text.push(' ');
        }
        if collapses && phrase.text.starts_with(|c: char| c.is_ascii_whitespace()) {
            text.insert(0, ' ');
        }
        let count = self.phrases.entry(parent).or_default();
        *count += 1;
        let holder = self.document.elements[parent]
            .member
            .as_ref()
            .map(|it| it.key);
        let key = key_of((holder, *count));
        let element = Element {
            parent: Some(parent),
            texts: vec![Text {
                text,
                bounds: rect(phrase.placed.rect),
                shaped: false,
                truncated: phrase.truncated,
            }],
            ..Element::default()
        };
        self.add(phrase.node, key, phrase.stacking, phrase.placed, element);
    }
}
