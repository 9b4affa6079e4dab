//! The person's choice of an element, from the agent's question to their click.

use super::{annotations::Mark, recorder::Sighting};
use crate::{backend::Handle, scene::Scene};
use gpui_mcp_protocol::{Button, PersonInput, Point, Rect};
use std::time::Instant;

const COLOR: u32 = 0x1d4e_d8ff;
const TINT: u32 = 0x1d4e_d830;
const WHITE: u32 = 0xffff_ffff;

#[derive(Default)]
pub struct Picking {
    pub question: Option<Question>,
    /// Buttons whose press the app did not get, so that it must not get their release.
    taken: Vec<Button>,
    /// The last press was taken, and the next may be the second of a double click.
    took_last_press: bool,
}

pub struct Question {
    pub client: u64,
    pub prompt: String,
    pub until: Instant,
    pub pointer: Option<(Handle, Point)>,
    /// The press that picked, or nothing for Escape.
    pub answer: Option<Option<Sighting>>,
}

/// What becomes of one of the person's inputs.
#[derive(PartialEq)]
pub enum Fate {
    Passes,
    /// It passes, and the outline has to follow, from this window if it was in one.
    Points(Option<Handle>),
    Taken,
    Picks,
    Cancels,
}

impl Picking {
    /// The question, while it waits for its answer.
    pub fn open(&mut self) -> Option<&mut Question> {
        (self.question.as_mut()).filter(|it| it.answer.is_none() && Instant::now() < it.until)
    }

    pub fn judge(&mut self, input: &PersonInput, window: Handle, at: Point) -> Fate {
        let is_open = self.open().is_some();
        match *input {
            PersonInput::Down { button, count, .. } => {
                self.took_last_press = is_open || (self.took_last_press && count > 1);
                self.taken.retain(|other| *other != button);
                self.taken.extend(self.took_last_press.then_some(button));
                match (is_open && button == Button::Left, self.took_last_press) {
                    (true, _) => Fate::Picks,
                    (_, true) => Fate::Taken,
                    _ => Fate::Passes,
                }
            }
            PersonInput::Up { button } if self.taken.contains(&button) => {
                self.taken.retain(|other| *other != button);
                Fate::Taken
            }
            PersonInput::Key { ref key, .. } if is_open && key == "escape" => Fate::Cancels,
            // To the app it would be a drag.
            PersonInput::Nothing if !self.taken.is_empty() => Fate::Taken,
            PersonInput::Nothing => self.open().map_or(Fate::Passes, |question| {
                let before = question.pointer.replace((window, at));
                Fate::Points(before.map(|(window, _)| window))
            }),
            _ => Fate::Passes,
        }
    }
}

fn tagged(bounds: Rect, text: String) -> Mark {
    Mark {
        bounds,
        outline: None,
        fill: None,
        tag: Some((text, COLOR, WHITE)),
    }
}

pub fn banner(prompt: &str) -> Mark {
    let text = format!("Click to pick, Esc to cancel. {prompt}");
    tagged(Rect::default(), text.trim_end().into())
}

/// Its tag has none of the app's text, since a screenshot would show that unredacted.
pub fn outline(scene: &Scene, pointer: Point) -> Option<Mark> {
    let node = scene.pointed_at(pointer)?;
    let id = node.id.as_deref().filter(|id| !id.contains('~'));
    let tag = id.map_or(node.role.to_string(), |id| format!("{} #{id}", node.role));
    Some(Mark {
        outline: Some(COLOR),
        fill: Some(TINT),
        ..tagged(node.visible()?, tag)
    })
}
