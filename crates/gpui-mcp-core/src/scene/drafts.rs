//! Chooses the elements that mean something, and gives each the text that belongs to it.

use super::{Element, Frame, Layer, Text, fields::Field, ids, kit, outline::Outline, roles};
use std::collections::HashMap;

/// More texts than this make a clickable thing a container rather than a button.
const BUTTON_TEXTS: usize = 8;
/// A thing that listens for presses, without a hand cursor, is a button up to this height.
const BUTTON_HEIGHT: f32 = 80.0;

/// A node before it has its states and its place.
pub struct Draft<'a> {
    pub element: usize,
    pub parent: Option<usize>,
    pub role: roles::Role,
    pub id: Option<&'a str>,
    pub field: Option<Field>,
    pub control: bool,
    pub floating: bool,
    /// The texts that are its name or value, with the element that drew each.
    pub texts: Vec<(usize, &'a Text)>,
    /// The text beside a control that names it.
    pub label: Option<&'a str>,
    /// Tells apart the lines that one element painted.
    pub line: Option<usize>,
}

/// What an element holds in its own layer, itself left out.
#[derive(Clone, Copy, Default)]
struct Content {
    texts: usize,
    controls: usize,
    fields: usize,
    /// Elements other than text that get a node.
    nodes: usize,
}

struct Meaning<'a> {
    role: Option<roles::Role>,
    id: Option<&'a str>,
    control: bool,
    has_node: bool,
    content: Content,
}

fn is_shown(text: &Text) -> bool {
    !text.text.trim().is_empty()
}

fn own_id<'a>(frame: &'a Frame, index: usize, field: Option<&Field>) -> Option<&'a str> {
    let described = &frame.elements[field.map_or(index, |field| field.described_by)];
    let author_id = described
        .semantics
        .as_ref()
        .and_then(|s| s.author_id.as_deref());
    author_id
        .or(frame.elements[index].id.as_deref())
        .filter(|id| !id.is_empty() && !ids::is_generated(id))
}

fn acts_as_button(element: &Element, blocks: bool, content: Content) -> bool {
    let traits = element.traits;
    let small = content.texts <= BUTTON_TEXTS && content.fields == 0;
    let plain = !blocks && element.focus.is_none() && element.bounds.height <= BUTTON_HEIGHT;
    // Presses are also listened for to close popovers and to stop events.
    let pressed = traits.press
        && content.controls == 0
        && (traits.pointer_cursor || (plain && content.texts > 0));
    small
        && ((traits.click
            && (content.controls == 0 || content.texts > 0)
            && !(blocks && content.controls > 0))
            || pressed)
}

/// The elements that are only how a control is built, and get no node.
fn inner_parts(frame: &Frame, outline: &Outline, fields: &HashMap<usize, Field>) -> Vec<bool> {
    let mut parts = vec![false; frame.elements.len()];
    // For each element, the nearest control around it in its layer.
    let mut controls: Vec<Option<usize>> = Vec::with_capacity(parts.len());
    for (index, element) in frame.elements.iter().enumerate() {
        let around = element
            .parent
            .filter(|_| element.layer.is_none())
            .and_then(|at| controls[at]);
        let role = roles::declared(element);
        let is_field = !fields.is_empty() && fields.contains_key(&index);
        if let Some(control) = around.filter(|_| role.is_none() && !is_field) {
            // A listener that fills the control is the control's own.
            let fills = element.bounds.area() >= 0.7 * frame.elements[control].bounds.area();
            let own_purpose = (element.traits.click && !fills) || element.traits.redacted;
            parts[index] = outline.places[index].internal && !own_purpose;
        }
        let is_control = is_field || role.is_some_and(|role| roles::is_control(&role));
        controls.push(if is_control { Some(index) } else { around });
    }
    for (&outer, field) in fields {
        for part in [Some(field.described_by), field.focus, field.kit_editor]
            .into_iter()
            .flatten()
        {
            parts[part] = part != outer;
        }
    }
    parts
}

/// From the leaves up, since what an element is depends on what it holds.
fn meanings<'a>(
    frame: &'a Frame,
    outline: &Outline,
    fields: &HashMap<usize, Field>,
) -> Vec<Meaning<'a>> {
    let count = frame.elements.len();
    let mut blocks = vec![false; count];
    for hitbox in frame.hitboxes.iter().filter(|hitbox| hitbox.blocks) {
        blocks[hitbox.owner] = true;
    }
    let inner_part = inner_parts(frame, outline, fields);
    let mut contents = vec![Content::default(); count];
    let mut meanings = Vec::with_capacity(count);
    for (index, element) in frame.elements.iter().enumerate().rev() {
        let (traits, mut content) = (element.traits, contents[index]);
        content.texts += element.texts.iter().filter(|text| is_shown(text)).count();
        let field = if fields.is_empty() {
            None
        } else {
            fields.get(&index)
        };
        let role = match field {
            Some(field) => roles::declared(element)
                .or_else(|| roles::declared(&frame.elements[field.described_by]))
                .filter(|role| roles::takes_outer_label(role))
                .or(Some("textbox".into())),
            None if inner_part[index] => None,
            None => roles::declared(element)
                .or_else(|| kit::role(frame, index).map(Into::into))
                .or_else(|| {
                    acts_as_button(element, blocks[index], content).then_some("button".into())
                })
                .or_else(|| roles::of_kind(element).map(Into::into)),
        };
        let id = own_id(frame, index, field).filter(|_| !inner_part[index]);
        let operated = traits.click || traits.drag;
        let control = !inner_part[index] && role.as_deref().is_some_and(roles::is_control);
        let said = element.semantics.as_ref().is_some_and(|s| {
            s.label.is_some() || s.value.is_some() || s.number.is_some() || s.checked.is_some()
        });
        let behaves = operated
            || traits.drop
            || traits.tooltip
            || blocks[index]
            || (traits.press && traits.background)
            || element
                .scroll
                .is_some_and(|scroll| scroll.max.x > 0.0 || scroll.max.y > 0.0)
            || (element.focus.is_some() && (element.focus == frame.focus || traits.tab_stop));
        let starts_secret = traits.redacted
            && element
                .parent
                .is_none_or(|parent| !frame.elements[parent].traits.redacted);
        let has_node = role.is_some()
            || id.is_some()
            || (!inner_part[index]
                && (said || behaves || starts_secret || element.layer == Some(Layer::Dragged)));
        if let Some(parent) = element.parent.filter(|_| element.layer.is_none()) {
            let sum = &mut contents[parent];
            sum.texts += if control || traits.hidden {
                0
            } else {
                content.texts
            };
            // A control counts as one, whatever parts it has.
            sum.controls += if control { 1 } else { content.controls };
            sum.fields += content.fields + usize::from(field.is_some());
            sum.nodes += content.nodes + usize::from(has_node);
        }
        meanings.push(Meaning {
            role,
            id,
            control: control || (operated && has_node),
            has_node,
            content,
        });
    }
    meanings.reverse();
    meanings
}

/// What an element passes down to those inside it.
#[derive(Clone, Copy, Default)]
struct Context {
    parent: Option<usize>,
    /// The draft that takes the texts.
    reader: Option<usize>,
    floating: bool,
}

pub fn choose<'a>(
    frame: &'a Frame,
    outline: &Outline,
    fields: &HashMap<usize, Field>,
) -> Vec<Draft<'a>> {
    let meanings = meanings(frame, outline, fields);
    let mut contexts = vec![Context::default(); frame.elements.len()];
    let mut drafts: Vec<Draft> = Vec::new();
    for &index in &outline.order {
        let (element, meaning) = (&frame.elements[index], &meanings[index]);
        let mut context = element
            .parent
            .map_or(Context::default(), |parent| contexts[parent]);
        if element.layer.is_some() {
            (context.reader, context.floating) = (None, true);
        }
        let draft = |context: &Context, role| Draft {
            element: index,
            parent: context.parent,
            role,
            id: None,
            field: None,
            control: false,
            floating: context.floating,
            texts: Vec::new(),
            label: None,
            line: None,
        };

        if meaning.has_node {
            let one_text = meaning.content.texts == 1 && meaning.content.nodes == 0;
            let role = meaning.role.clone().unwrap_or_else(|| {
                if one_text && element.scroll.is_none() {
                    "text"
                } else {
                    "group"
                }
                .into()
            });
            let field = fields.get(&index).copied();
            let reads = field.is_some()
                || roles::named_by_content(&role)
                || roles::valued_by_content(&role)
                || (one_text && matches!(&*role, "listitem" | "status" | "alert" | "paragraph"));
            if reads {
                context.reader = Some(drafts.len());
            } else if meaning.role.is_some() {
                context.reader = None;
            }
            let new = Draft {
                id: meaning.id,
                field,
                control: meaning.control,
                ..draft(&context, role)
            };
            (context.parent, context.floating) = (Some(drafts.len()), false);
            drafts.push(new);
        }

        for (line, text) in element
            .texts
            .iter()
            .enumerate()
            .filter(|(_, text)| is_shown(text))
        {
            let hidden = outline.places[index].hidden;
            let readers = std::iter::successors(context.reader, |&reader| {
                // A text or a cell with a node of its own still names the control around it.
                let outer = contexts[frame.elements[drafts[reader].element].parent?].reader;
                outer.filter(|_| !drafts[reader].control && !drafts[reader].floating)
            });
            let readers: Vec<usize> = readers.collect();
            let foreign = |&reader: &usize| {
                drafts[reader]
                    .field
                    .is_some_and(|f| !shows_field(frame, &f, text))
            };
            if readers.first().is_none_or(foreign) {
                let line = (element.texts.len() > 1 || meaning.has_node).then_some(line);
                drafts.push(Draft {
                    texts: vec![(index, text)],
                    line,
                    ..draft(&context, "text".into())
                });
                continue;
            }
            for reader in readers {
                if !hidden || outline.places[drafts[reader].element].hidden {
                    drafts[reader].texts.push((index, text));
                }
            }
        }
        contexts[index] = context;
    }
    label_controls(frame, outline, &meanings, drafts)
}

/// Whether a text inside a field is its content, and not a prefix, or the rest of a
/// window whose root takes text input.
fn shows_field(frame: &Frame, field: &Field, text: &Text) -> bool {
    let held = field
        .handler
        .and_then(|at| frame.elements[at].input.as_ref()?.1.as_deref());
    let declared =
        field.kit_editor.is_none() && roles::declares_field(&frame.elements[field.described_by]);
    text.shaped || declared || held.is_some_and(|held| held.contains(text.text.trim()))
}

/// Names a control after the text that shares a wrapper with it and with no other control.
fn label_controls<'a>(
    frame: &'a Frame,
    outline: &Outline,
    meanings: &[Meaning],
    mut drafts: Vec<Draft<'a>>,
) -> Vec<Draft<'a>> {
    let mut used = vec![false; drafts.len()];
    for index in 0..drafts.len() {
        let draft = &drafts[index];
        if !roles::takes_outer_label(&draft.role) || has_own_name(frame, draft) {
            continue;
        }
        let wrapper = super::outline::ancestors(frame, draft.element)
            .take_while(|&at| meanings[at].content.controls == 1 && meanings[at].content.texts <= 2)
            .find(|&at| meanings[at].content.texts > 0);
        let Some(wrapper) = wrapper else { continue };
        let inside = |at: &usize| outline.holds(wrapper, drafts[*at].element);
        let is_label = |at: &usize| {
            let other = &drafts[*at];
            other.role == "text"
                && other.texts.len() == 1
                && !outline.holds(draft.element, other.element)
        };
        let before = (0..index).rev().take_while(inside).filter(is_label).last();
        let after = || (index + 1..drafts.len()).take_while(inside).find(is_label);
        let toggles = roles::named_by_content(&draft.role);
        if let Some(label) = before.or_else(|| after().filter(|_| toggles)) {
            used[label] = drafts[label].id.is_none() && !meanings[drafts[label].element].has_node;
            drafts[index].label = Some(&drafts[label].texts[0].1.text);
        }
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
    let described = &frame.elements[draft
        .field
        .map_or(draft.element, |field| field.described_by)];
    let labelled = described
        .semantics
        .as_ref()
        .is_some_and(|s| s.label.is_some() && s.label != s.placeholder);
    labelled || (roles::named_by_content(&draft.role) && !draft.texts.is_empty())
}
