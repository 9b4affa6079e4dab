//! Decides what is secret, and takes it out of a frame before anything else reads it.

use super::{
    Element, FieldKind, Frame, Layer,
    fields::Field,
    outline::{Outline, ancestors},
    roles,
};
use gpui_mcp_protocol::{Key, Rect, limits};
use std::{collections::HashMap, sync::Arc};

/// What fields draw in place of a password's characters.
pub const MASKS: [char; 6] = ['•', '●', '*', '∙', '·', '⬤'];
/// How far from its element a tooltip may be, in pixels.
const NEAR: f32 = 24.0;

/// The fields that are redacted for a driver's sake, though the app does not mark them.
#[derive(Clone, Default)]
pub struct Concealment {
    /// Those that were given a secret, oldest first.
    pub fields: Vec<Key>,
    /// A secret that the app has read from the clipboard. The focused field may hold it by now.
    pub pasted: Option<Arc<str>>,
}

impl Concealment {
    pub fn set(&mut self, field: Key, secret: bool) {
        self.fields.retain(|other| *other != field);
        self.fields.extend(secret.then_some(field));
        let excess = self.fields.len().saturating_sub(limits::SECRET_FIELDS);
        self.fields.drain(..excess);
    }
}

/// Marks the fields that the app treats as secret.
pub fn mark_passwords(frame: &mut Frame, outline: &Outline, fields: &HashMap<usize, Field>) {
    for (&outer, field) in fields {
        if is_password(frame, outline, outer, field) {
            frame.elements[outer].traits.redacted = true;
        }
    }
    // What is secret in a part of a field is also in the field's value.
    for (&outer, field) in fields {
        let part_is_secret = |&at: &usize| frame.elements[at].traits.redacted;
        if field.handler.is_some() && outline.subtree(outer).iter().any(part_is_secret) {
            frame.elements[outer].traits.redacted = true;
        }
    }
}

/// Marks those of `wanted` that hold text. Gives those that the app does not mark itself.
pub fn conceal(
    frame: &mut Frame,
    outline: &Outline,
    fields: &HashMap<usize, Field>,
    wanted: &Concealment,
) -> Vec<Key> {
    let mut concealed = Vec::new();
    for (&outer, field) in fields {
        let key = outline.places[outer].key;
        let has_focus =
            |&at: &usize| frame.focus.is_some() && frame.elements[at].own_focus() == frame.focus;
        let is_pasted_into = wanted.pasted.as_deref().is_some_and(|secret| {
            let start = secret.trim().lines().next().unwrap_or_default();
            field.held(frame).is_some_and(|held| held.contains(start))
                && outline.subtree(outer).iter().any(has_focus)
        });
        let mut outwards = std::iter::once(outer).chain(ancestors(frame, outer));
        if (wanted.fields.contains(&key) || is_pasted_into)
            && !outwards.any(|at| frame.elements[at].traits.redacted)
        {
            drop(outwards);
            frame.elements[outer].traits.redacted = field.held(frame) != Some("");
            concealed.push(key);
        }
    }
    concealed
}

/// Erases what the marked elements hold, and gives the places that a picture must not show,
/// with the texts that were there.
pub fn apply(frame: &mut Frame, outline: &Outline) -> (Vec<Rect>, Vec<String>) {
    let (mut places, mut erased): (Vec<Rect>, _) = (Vec::new(), Vec::new());
    // A tooltip is drawn last, beside the pointer, and does not say whose it is.
    let mut with_tooltips: Vec<Rect> = Vec::new();
    for &index in &outline.order {
        let Element { parent, layer, .. } = frame.elements[index];
        let is_near = |owner: &Rect| {
            let around = owner.outset(NEAR);
            around.intersect(&outline.places[index].extent).is_some()
        };
        let inherited = parent.is_some_and(|parent| frame.elements[parent].traits.redacted)
            || (layer == Some(Layer::Tooltip) && with_tooltips.iter().any(is_near));
        let element = &mut frame.elements[index];
        element.traits.redacted |= inherited;
        if !element.traits.redacted {
            continue;
        }
        with_tooltips.extend(element.traits.tooltip.then_some(element.bounds));
        let drawn = element
            .texts
            .iter()
            .map(|text| text.bounds)
            .chain([element.bounds]);
        let place = &outline.places[index];
        for rect in drawn.filter_map(|rect| rect.intersect(&place.clip)) {
            let known = places.last().is_some_and(|last| last.union(&rect) == *last);
            if !known && !place.hidden {
                places.push(rect);
            }
        }
        erase(element, inherited, &mut erased);
    }
    erased.retain(|text| !text.trim().is_empty());
    (places, erased)
}

fn is_password(frame: &Frame, outline: &Outline, outer: usize, field: &Field) -> bool {
    if roles::declared_field(&frame.elements[field.described_by]) == Some(FieldKind::Password) {
        return true;
    }
    let texts = outline
        .subtree(outer)
        .iter()
        .flat_map(|&at| &frame.elements[at].texts);
    if field.drawn.is_some() {
        let mut drawn = texts.flat_map(|line| line.text.trim().chars()).peekable();
        return drawn.peek().is_some() && drawn.all(|c| MASKS.contains(&c));
    }
    // An editor that draws dots gives the true text to its input handler all the same.
    let held = field.held(frame);
    let Some(held) = held.filter(|held| !held.is_empty()) else {
        return false;
    };
    let drawn = texts
        .map(|line| line.text.trim())
        .filter(|line| !line.is_empty());
    let (dots, words): (Vec<_>, Vec<_>) =
        drawn.partition(|line| line.chars().all(|c| MASKS.contains(&c)) && !held.contains(line));
    // A document draws its bullets beside its own text. A password field may draw a word
    // such as "Show", which the password could hold, but then it has a dot for each character.
    let dot_for_each = dots
        .iter()
        .any(|line| line.chars().count() == held.chars().count());
    let shows_its_text = words.iter().any(|line| held.contains(line));
    !dots.is_empty() && (!shows_its_text || (dot_for_each && !words.contains(&held)))
}

/// The label of the redacted element itself stays, as does that of a field inside it:
/// they say what the secret is, not what it holds. Other labels may be made of it.
fn erase(element: &mut Element, inside: bool, erased: &mut Vec<String>) {
    let keeps_label = !inside || roles::declared_field(element).is_some();
    erased.extend(element.texts.drain(..).map(|line| line.text));
    element.icon = None;
    if let Some((_, text)) = &mut element.input {
        erased.extend(text.take());
    }
    if let Some(semantics) = &mut element.semantics {
        erased.extend(semantics.value.take());
        (semantics.number, semantics.description) = (None, None);
        if !keeps_label {
            (semantics.label, semantics.placeholder) = (None, None);
        }
    }
}
