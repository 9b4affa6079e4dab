//! Makes a node of a draft: its name, value and states, and where it can be pressed.

use super::{
    FieldKind, Frame, Semantics, Text,
    drafts::Draft,
    fields::Drawn,
    ids, kit,
    outline::{self, Outline},
    roles,
};
use gpui_mcp_protocol::{Flags, Key, Node, Role, limits};

/// Cuts strings short, each by its own limit and all by that of a tree.
pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(limits::TREE_TEXT_BYTES)
    }
}

impl Budget {
    fn spend(&mut self, text: &mut Option<String>, limit: usize) -> bool {
        let Some(text) = text else { return false };
        // Even a spent budget leaves enough to tell nodes apart.
        let end = limits::cut(text, limit.min(self.0.max(32))).len();
        self.0 = self.0.saturating_sub(end);
        let cut = end < text.len();
        text.truncate(end);
        cut
    }
}

/// Texts on one line that are less than `gap` apart are one word; others are set apart.
fn content<'a>(texts: impl Iterator<Item = &'a (usize, &'a Text)>, gap: f32) -> Option<String> {
    let mut joined = String::new();
    let mut previous = None;
    for (_, text) in texts {
        let touches = previous.is_none_or(|p: gpui_mcp_protocol::Rect| {
            (p.right() - text.bounds.x).abs() < gap && (p.y - text.bounds.y).abs() < 0.5
        });
        if !touches && !joined.ends_with(' ') {
            joined.push(' ');
        }
        joined.push_str(&text.text);
        previous = Some(text.bounds);
    }
    if joined.trim().len() < joined.len() {
        joined = joined.trim().into();
    }
    Some(joined).filter(|joined| !joined.is_empty())
}

pub fn build(frame: &Frame, outline: &Outline, draft: &Draft, budget: &mut Budget) -> Node {
    let element = &frame.elements[draft.element];
    let place = &outline.places[draft.element];
    let nothing = Semantics::default();
    let described = &frame.elements[draft.described_by()];
    let said = described
        .semantics
        .as_deref()
        .filter(|_| draft.line.is_none())
        .unwrap_or(&nothing);
    let mut node = Node {
        key: draft.line.map_or(place.key, |line| {
            Key(outline::mix(!place.key.0, line as u64))
        }),
        role: draft.role,
        id: draft.id.map(String::from),
        name: draft
            .label
            .map(str::trim)
            .or(said.label.as_deref())
            .filter(|name| !name.is_empty())
            .map(String::from),
        value: said.value.clone(),
        placeholder: said.placeholder.clone(),
        description: said.description.clone(),
        number: said
            .number
            .or(element.semantics.as_ref().and_then(|outer| outer.number))
            .filter(|number| number.value.is_finite())
            .map(Box::new),
        checked: said.checked,
        selected: said.selected.filter(|_| said.checked.is_none()),
        expanded: said.expanded,
        level: said.level,
        bounds: draft
            .line
            .map_or(place.extent, |line| element.texts[line].bounds),
        ..Node::default()
    };

    // Text that cannot be seen still names an element that has no other.
    let is_seen =
        |(at, text): &&(usize, &Text)| draft.field.is_some() || outline.places[*at].shows(text);
    // A drawn field's caret stands between two texts.
    let drawn = draft.field.and_then(|field| field.drawn);
    let gap = if drawn.is_some() { 3.0 } else { 0.5 };
    let seen = content(draft.texts.iter().filter(is_seen), gap);
    let unseen = seen.is_none() && !draft.texts.is_empty();
    let shown = seen.or_else(|| content(draft.texts.iter(), gap));
    if let Some(field) = draft.field {
        let held = field.held(frame).map(String::from);
        node.value = node.value.or(held);
        match node.value.as_deref() {
            None => node.value = shown,
            Some("") if field.kit_editor.is_none() => node.placeholder = node.placeholder.or(shown),
            Some(_) => {}
        }
    } else if roles::valued_by_content(node.role) {
        // A trigger inside a select shows its choice, where the select tells none.
        let is_prompt = [&node.placeholder, &node.name].contains(&&shown);
        if draft.has_trigger && node.value.is_none() && !is_prompt {
            node.value = shown.clone();
        }
        // With no value, what a select shows is its prompt, or else all that it tells.
        node.text = shown.filter(|shown| node.value.as_ref() != Some(shown));
    } else if node.name.is_none() {
        // GPUI's text element gives its text as a value too.
        node.name = shown.or_else(|| node.value.take_if(|_| node.role == Role::Text));
        node.value
            .take_if(|value| Some(&*value) == node.name.as_ref() && node.role == Role::Text);
    } else if node.name != shown {
        node.text = shown;
    }

    let glyph = take_icon_glyphs(&mut node.name);
    let nameless = [&node.name, &node.text, &node.value]
        .iter()
        .all(|text| text.is_none());
    if nameless
        && matches!(
            node.role,
            Role::Button
                | Role::Link
                | Role::Tab
                | Role::Image
                | Role::MenuItem
                | Role::Radio
                | Role::Switch
                | Role::CheckBox
        )
    {
        node.icon = glyph.or_else(|| icon(frame, outline, draft));
    }

    node.flags = flags(frame, outline, draft, said, &node);
    node.flags.set(Flags::UNSEEN_NAME, unseen);
    if draft.line.is_none() {
        node.scroll = element.scroll.filter(|scroll| {
            scroll.max.x >= 1.0
                || scroll.max.y >= 1.0
                || scroll.rows.is_some_and(|(first, _)| first > 0)
        });
    }
    match node.bounds.intersect(&place.clip) {
        _ if place.hidden || node.bounds.area() <= 0.0 => node.flags |= Flags::HIDDEN,
        None if place.clips_away(node.bounds) => {
            node.flags |= Flags::OUT_OF_VIEW | Flags::CLIPPED_AWAY
        }
        _ if unseen && !draft.control => node.flags |= Flags::HIDDEN,
        None => node.flags |= Flags::OUT_OF_VIEW,
        Some(visible) => {
            let whole = node.bounds.area() - visible.area() < 0.01;
            node.clipped = (!whole).then_some(visible);
        }
    }
    // An empty box of a document is seen and pressed where its content is, but keeps its bounds.
    if element.member.is_some() && draft.line.is_none() && node.bounds != element.bounds {
        (node.clipped, node.bounds) = (node.visible(), element.bounds);
    }

    let mut abridged = budget.spend(&mut node.value, limits::VALUE_BYTES);
    for text in [
        &mut node.name,
        &mut node.text,
        &mut node.placeholder,
        &mut node.description,
    ] {
        abridged |= budget.spend(text, limits::NAME_BYTES);
    }
    budget.spend(&mut node.id, limits::LABEL_BYTES);
    node.flags.set(Flags::ABRIDGED, abridged);
    node
}

fn flags(frame: &Frame, outline: &Outline, draft: &Draft, said: &Semantics, node: &Node) -> Flags {
    let element = &frame.elements[draft.element];
    let mut flags = Flags::empty();
    flags.set(Flags::REDACTED, element.traits.redacted);
    flags.set(Flags::FLOATING, draft.floating);
    let place = &outline.places[draft.element];
    let is_disabled = place.disabled || (said.disabled && !said.inferred);
    let looks_disabled = !is_disabled && (place.looks_disabled || said.disabled);
    flags.set(Flags::DISABLED, is_disabled || looks_disabled);
    flags.set(Flags::STATE_INFERRED, looks_disabled);
    flags.set(
        Flags::CUT_OFF,
        draft.field.is_none()
            && draft.texts.iter().any(|&(at, text)| {
                let place = &outline.places[at];
                let shown = text.bounds.intersect(&place.clip).unwrap_or(text.bounds);
                text.truncated
                    || (!place.scrolls.0 && text.bounds.width - shown.width > 1.0)
                    || (!place.scrolls.1 && shown.height < text.bounds.height * 0.75)
            }),
    );
    if draft.line.is_some() {
        return flags;
    }

    let focused_part = draft
        .field
        .and_then(|field| field.focus)
        .map_or(element, |at| &frame.elements[at]);
    let focus = focused_part.own_focus();
    let traits = element.traits;
    for (flag, on) in [
        (Flags::FOCUSED, focus.is_some() && focus == frame.focus),
        (Flags::FOCUSABLE, focus.is_some()),
        (
            Flags::TAB_STOP,
            traits.tab_stop || focused_part.traits.tab_stop,
        ),
        (Flags::CONTROL, draft.control),
        (
            Flags::INTERNAL,
            node.id.is_some()
                && said.author_id.is_none()
                && (place.internal || ids::is_of_wrapper(element)),
        ),
        (Flags::OPAQUE_ID, draft.id.is_some_and(ids::holds_hash)),
        (Flags::INFERRED_ROW, draft.inferred_row),
        (
            Flags::CLICKABLE,
            traits.click || (traits.press && draft.control && draft.field.is_none()),
        ),
        (Flags::SETTABLE, said.settable),
        (Flags::READ_ONLY, said.read_only),
        (
            Flags::DRAGGABLE,
            traits.drag || (traits.press && traits.resize_cursor),
        ),
        (Flags::DROP_TARGET, traits.drop),
        (Flags::HAS_TOOLTIP, traits.tooltip),
        (
            Flags::TAKES_WHEEL,
            traits.wheel || focused_part.traits.wheel,
        ),
    ] {
        flags.set(flag, on);
    }
    if let Some(field) = draft.field {
        let multiline = said.role.and_then(|role| role.field) == Some(FieldKind::Multiline)
            || field.drawn == Some(Drawn::Page)
            || node
                .value
                .as_ref()
                .is_some_and(|value| value.contains('\n'));
        flags.set(Flags::EDITABLE, true);
        flags.set(Flags::DRAWN_FIELD, field.drawn.is_some());
        flags.set(Flags::MULTILINE, multiline);
        // Kit's own frames say that an input is read-only just by offering no way to set it.
        let is_kits = field.kit_editor.is_some() && kit::built(frame, draft.described_by());
        if is_kits
            && said.role.is_some()
            && !(said.settable || flags.intersects(Flags::DISABLED | Flags::READ_ONLY))
        {
            flags |= Flags::READ_ONLY | Flags::STATE_INFERRED;
        }
    }
    flags
}

/// The file name of the first picture in a control, or of an image's own.
fn icon(frame: &Frame, outline: &Outline, draft: &Draft) -> Option<String> {
    let layer = outline.places[draft.element].layer;
    let inside = outline.subtree(draft.element).iter();
    let mut shown = inside.filter(|&&at| outline.places[at].layer == layer);
    let path = shown.find_map(|&at| frame.elements[at].icon.as_deref())?;
    // What follows a URL's path may be a token, and data has no name.
    let path = path
        .split(['?', '#'])
        .next()
        .filter(|path| !path.starts_with("data:"))?;
    let name = path
        .rsplit(['/', '\\'])
        .next()
        .filter(|name| !name.is_empty())?;
    Some(limits::cut(name, limits::LABEL_BYTES).into())
}

/// Takes the characters of an icon font out of a name, as no reader can see them. Gives the first one's code.
fn take_icon_glyphs(name: &mut Option<String>) -> Option<String> {
    let is_private = |c: char| matches!(c, '\u{E000}'..='\u{F8FF}' | '\u{F0000}'..);
    let glyph = name.as_ref()?.chars().find(|c| is_private(*c))?;
    let rest = name.as_ref()?.replace(is_private, "");
    *name = Some(rest.trim().to_owned()).filter(|rest| !rest.is_empty());
    Some(format!("U+{:X}", u32::from(glyph)))
}
