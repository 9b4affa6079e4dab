//! Names things after text that lies beside or inside them.

use super::{
    Frame,
    drafts::Draft,
    kit,
    meaning::Meaning,
    outline::{Outline, ancestors},
    roles,
};
use gpui_mcp_protocol::Role;

/// Names a dialog after its heading.
pub fn title_dialogs(frame: &Frame, outline: &Outline, drafts: &mut [Draft]) {
    for index in 0..drafts.len() {
        let dialog = &drafts[index];
        if !dialog.role.is_dialog() || has_own_name(frame, dialog) {
            continue;
        }
        let mut inside = drafts[index + 1..]
            .iter()
            .take_while(|inner| outline.holds(dialog.element, inner.element));
        let first = inside.find(|inner| !inner.texts.is_empty() && !inner.control);
        let title = first.filter(|first| {
            first.role == Role::Heading || kit::starts_with_title(dialog.id, first.id)
        });
        drafts[index].label = title.map(|title| title.texts[0].1.text.as_str());
    }
}

/// Names a control after the text that shares a wrapper with it and with no other control.
pub fn label_controls<'a>(
    frame: &'a Frame,
    outline: &Outline,
    meanings: &[Meaning],
    mut drafts: Vec<Draft<'a>>,
) -> Vec<Draft<'a>> {
    let mut used = vec![false; drafts.len()];
    for index in 0..drafts.len() {
        let draft = &drafts[index];
        if !roles::takes_outer_label(draft.role) || has_own_name(frame, draft) {
            continue;
        }
        let wrapper = ancestors(frame, draft.element)
            .take_while(|&at| meanings[at].content.controls == 1 && meanings[at].content.texts <= 2)
            .find(|&at| meanings[at].content.texts > 0);
        let Some(wrapper) = wrapper else { continue };
        let inside = |at: &usize| outline.holds(wrapper, drafts[*at].element);
        let is_label = |at: &usize| {
            let other = &drafts[*at];
            other.role == Role::Text
                && other.texts.len() == 1
                && !outline.holds(draft.element, other.element)
        };
        let before = (0..index).rev().take_while(inside).filter(is_label).last();
        let after = || (index + 1..drafts.len()).take_while(inside).find(is_label);
        let toggles = roles::named_by_content(draft.role);
        if let Some(label) = before.or_else(|| after().filter(|_| toggles)) {
            used[label] = drafts[label].id.is_none() && !meanings[drafts[label].element].has_node;
            drafts[index].label = Some(&drafts[label].texts[0].1.text);
        }
    }
    if !used.contains(&true) {
        return drafts;
    }
    let mut kept = 0;
    let new_index: Vec<usize> = used
        .iter()
        .map(|&used| (kept, kept += usize::from(!used)).0)
        .collect();
    let drafts = drafts.into_iter().zip(used).filter(|(_, used)| !used);
    drafts
        .map(|(draft, _)| Draft {
            parent: draft.parent.map(|at| new_index[at]),
            ..draft
        })
        .collect()
}

/// Kit labels a field with its placeholder, for want of anything better.
fn has_own_name(frame: &Frame, draft: &Draft) -> bool {
    let described = &frame.elements[draft.described_by()];
    let labelled = described
        .semantics
        .as_ref()
        .is_some_and(|s| s.label.is_some() && s.label != s.placeholder);
    labelled || (roles::named_by_content(draft.role) && !draft.texts.is_empty())
}
