//! The `Accessibility` trait: the patch's records as the core's, and actions on them.

use super::{
    desktop,
    hosting::{self, Act},
    patch,
    window::{OpenWindow, content, from_point, to_point},
};
use gpui::{App, Bounds, ElementId, HitboxBehavior, HitboxId, Pixels, Toggled, Window};
use gpui_mcp_core::{
    backend::{Accessibility, Address, EditorState, MissingHooks, RawFrame},
    protocol::{Checked, Looks, Number, Point, Rect, Scroll, Value, limits},
    scene::{Declared, Element, Frame, Hitbox, Layer, Semantics, Text, Traits, looks},
};
use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

fn editor(window: &mut Window, element: Option<usize>, cx: &mut App) -> Option<EditorState> {
    patch::with_input_handler(window, element, cx, |handler, window, cx| {
        let selection = handler.selected_text_range(true, window, cx);
        Some(EditorState {
            text: handler.text_for_range(0..limits::VALUE_BYTES, &mut None, window, cx)?,
            reversed: selection
                .as_ref()
                .is_some_and(|selection| selection.reversed),
            selection: selection.map(|selection| selection.range),
        })
    })?
}

pub fn last_frame(window: &mut Window, cx: &mut App) -> RawFrame {
    with_texts(patch::snapshot(window), false, window, cx)
}

fn with_texts(
    snapshot: patch::Snapshot,
    styled: bool,
    window: &mut Window,
    cx: &mut App,
) -> RawFrame {
    let has_input = |index: &usize| {
        snapshot.entries[*index]
            .record
            .as_ref()
            .is_some_and(|r| r.input.is_some())
    };
    let texts = (0..snapshot.entries.len())
        .filter(has_input)
        .filter_map(|index| Some((index, editor(window, Some(index), cx)?.text)))
        .collect();
    convert(snapshot, texts, styled, window)
}

impl Accessibility for OpenWindow {
    fn frame(&mut self) -> Option<RawFrame> {
        self.update(last_frame)
    }

    fn frame_with_styles(&mut self) -> Option<RawFrame> {
        self.update(|window, cx| {
            with_texts(patch::snapshot_with_styles(window, cx), true, window, cx)
        })
    }

    fn editor(&mut self, at: Option<Address>) -> Option<EditorState> {
        self.update(|window, cx| match at {
            Some(at) if at.member.is_some() => hosting::editor(window, at),
            _ => editor(window, at.map(|at| at.element), cx),
        })?
    }

    fn set_value(&mut self, at: Address, value: &Value) -> bool {
        self.act(at, Act::SetValue(value), |window, cx| {
            let value = match value {
                Value::Number(number) => Ok(*number),
                Value::Text(text) => Err(text.as_str()),
            };
            patch::set_value(window, at.element, value, cx)
        })
    }

    fn scroll_by(&mut self, at: Address, delta: Point) -> bool {
        self.act(at, Act::ScrollBy(delta), |window, cx| {
            patch::scroll_by(window, at.element, from_point(delta), cx)
        })
    }

    fn scroll_to_row(&mut self, at: Address, row: usize) -> bool {
        self.act(at, Act::ScrollToRow(row), |window, cx| {
            patch::scroll_to_row(window, at.element, row, cx)
        })
    }
}

impl OpenWindow {
    /// Does `act` to a member of a document, or `native` to an element of GPUI.
    fn act(
        &mut self,
        at: Address,
        act: Act,
        native: impl FnOnce(&mut Window, &mut App) -> Option<()>,
    ) -> bool {
        let done = self.update(|window, cx| match at.member {
            Some(_) => hosting::act(window, at, act, cx),
            None => native(window, cx),
        });
        done.flatten().is_some()
    }
}

/// Without the texts of input handlers, which cannot be asked for during a draw.
pub fn raw_frame(snapshot: patch::Snapshot, window: &Window) -> RawFrame {
    convert(snapshot, Vec::new(), false, window)
}

/// `texts` are those of the input handlers, by element.
fn convert(
    snapshot: patch::Snapshot,
    texts: Vec<(usize, String)>,
    styled: bool,
    window: &Window,
) -> RawFrame {
    let space = Space {
        content: content(window),
        scale: window.scale_factor(),
    };
    let patch::Snapshot {
        entries,
        hitboxes,
        focus,
        attachments,
    } = snapshot;
    let documents = hosting::embedded(attachments, styled);
    let dialog = desktop::dialog(window);
    Box::new(move || {
        let mut frame = space.frame(entries, hitboxes);
        frame.focus = focus.map(focus_id);
        for (index, text) in texts {
            frame.elements[index]
                .input
                .iter_mut()
                .for_each(|(_, held)| *held = Some(text.clone()));
        }
        dialog.inspect(|dialog| frame.add_dialog(dialog));
        frame.embed(&documents);
        frame
    })
}

#[derive(Clone, Copy)]
struct Space {
    content: Rect,
    scale: f32,
}

impl Space {
    fn rect(self, Bounds { origin, size }: Bounds<Pixels>) -> Rect {
        self.place([origin.x, origin.y, size.width, size.height].map(f32::from))
    }

    /// JSON has no way to write a number that is not finite.
    fn place(self, rect: [f32; 4]) -> Rect {
        let finite = rect.iter().all(|value| value.is_finite());
        if finite {
            Rect::from(rect).moved(-self.content.x, -self.content.y)
        } else {
            Rect::default()
        }
    }

    fn frame(
        self,
        entries: Vec<patch::Entry>,
        hitboxes: Vec<(HitboxId, Bounds<Pixels>, HitboxBehavior)>,
    ) -> Frame {
        let mut owners = HashMap::new();
        let mut synthetic = Vec::new();
        let mut elements = Vec::with_capacity(entries.len());
        for (index, entry) in entries.into_iter().enumerate() {
            let mut element = Element::default();
            if let Some(record) = &entry.record {
                owners.extend(record.hitboxes.iter().map(|id| (*id, index)));
                let mut all = record.semantics().into_iter();
                element = Element {
                    semantics: all.next().map(semantics),
                    ..self.element(record)
                };
                synthetic.extend(all.map(|child| self.synthetic(child, index, &element)));
            }
            let layer = entry.layer.map(|layer| match layer {
                patch::Layer::Deferred => Layer::Deferred,
                patch::Layer::Prompt => Layer::Prompt,
                patch::Layer::Tooltip => Layer::Tooltip,
                patch::Layer::Dragged => Layer::Dragged,
            });
            elements.push(Element {
                parent: entry.parent,
                layer,
                focus: entry.focus.map(focus_id),
                ..element
            });
        }
        elements.extend(synthetic);
        let hitboxes = hitboxes.into_iter().filter_map(|(id, bounds, behavior)| {
            Some(Hitbox {
                owner: *owners.get(&id)?,
                bounds: self.rect(bounds),
                blocks: behavior != HitboxBehavior::Normal,
            })
        });
        let Rect { width, height, .. } = self.content;
        Frame {
            width,
            height,
            elements,
            hitboxes: hitboxes.collect(),
            icons_unknown: MissingHooks(patch::MISSING).need("icons").is_err(),
            ..Frame::default()
        }
    }

    fn element(self, record: &patch::Record) -> Element {
        let patch::Traits {
            click,
            press,
            pointer_cursor,
            text_cursor,
            resize_cursor,
            hover,
            keys,
            moves_window,
            drag,
            drop,
            wheel,
            tooltip,
            tab_stop,
            hidden,
            clear_text,
            background,
            redacted,
        } = record.traits;
        let text = |text: &patch::Text| Text {
            text: text.text.to_string(),
            bounds: self.rect(text.bounds),
            shaped: text.shaped,
            truncated: text.truncated,
        };
        Element {
            kind: record.kind,
            id: record.id.as_ref().and_then(name),
            identity: record.id.is_some().then_some(record.identity),
            bounds: self.rect(record.bounds),
            clip: self.rect(record.clip),
            source: record.source,
            traits: Traits {
                click,
                press,
                pointer_cursor,
                text_cursor,
                resize_cursor,
                hover,
                keys,
                moves_window,
                drag,
                drop,
                wheel,
                tooltip,
                tab_stop,
                hidden,
                clear_text,
                background,
                redacted,
            },
            texts: record.texts.iter().map(text).collect(),
            icon: record.icon.as_ref().map(ToString::to_string),
            looks: record.looks.as_deref().map(looks_of),
            scroll: record.scroll.map(|scroll| Scroll {
                offset: to_point(scroll.offset),
                max: to_point(scroll.max),
                rows: scroll
                    .rows
                    .map(|(first, count)| (first as u32, count as u32)),
            }),
            input: record.input.map(|focus| (focus_id(focus), None)),
            ..Element::default()
        }
    }

    fn synthetic(self, child: patch::Semantics, parent: usize, of: &Element) -> Element {
        let bounds = child.edges.map(|edges| {
            let [left, top, right, bottom] = edges.map(|edge| edge as f32 / self.scale);
            self.place([left, top, right - left, bottom - top])
        });
        let (bounds, clip) = (bounds.unwrap_or(of.bounds), of.clip);
        Element {
            parent: Some(parent),
            bounds,
            clip,
            semantics: Some(semantics(child)),
            ..Element::default()
        }
    }
}

fn looks_of(recorded: &patch::Looks) -> Box<Looks> {
    let value = |value: &patch::Value| match value {
        patch::Value::Printed(printed) => looks::css(printed, recorded.rem),
        patch::Value::Text(text) => text.clone(),
        patch::Value::Colors(stops) => {
            Vec::from_iter(stops.iter().copied().map(looks::hex_of_hsla)).join(" to ")
        }
    };
    let properties = |all: &Vec<(&str, patch::Value)>| {
        Vec::from_iter(all.iter().map(|(name, own)| (name.to_string(), value(own))))
    };
    let states = recorded.states.iter();
    Box::new(Looks {
        own: recorded.own.as_ref().map(properties),
        text: properties(&recorded.text),
        states: states
            .map(|(state, set)| (state.to_string(), properties(set)))
            .collect(),
    })
}

fn focus_id(id: gpui::FocusId) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(id)
}

/// Nothing for an id that no person chose.
fn name(id: &ElementId) -> Option<String> {
    match id {
        ElementId::Name(name) => Some(name.to_string()),
        ElementId::Integer(_)
        | ElementId::NamedInteger(..)
        | ElementId::Path(_)
        | ElementId::Uuid(_) => Some(id.to_string()),
        ElementId::NamedChild(parent, child) => Some(format!("{}-{child}", name(parent)?)),
        _ => None,
    }
}

fn semantics(said: patch::Semantics) -> Box<Semantics> {
    let patch::Semantics { min, max, step, .. } = said;
    Box::new(Semantics {
        role: said.role.as_deref().and_then(Declared::from_accesskit),
        author_id: said.author_id,
        label: said.label,
        description: said.description,
        value: said.value,
        placeholder: said.placeholder,
        number: said.number.map(|value| Number {
            value,
            min,
            max,
            step,
        }),
        checked: said.toggled.map(|toggled| match toggled {
            Toggled::False => Checked::No,
            Toggled::True => Checked::Yes,
            Toggled::Mixed => Checked::Mixed,
        }),
        selected: said.selected,
        expanded: said.expanded,
        level: said.level.map(|level| level as u32),
        disabled: said.disabled,
        read_only: said.read_only,
        settable: said.settable,
        one_line: false,
        inferred: false,
    })
}
