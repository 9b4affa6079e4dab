//! Turns what a person did into the calls that would do the same.

mod keys;
mod pointer;

use crate::{
    args::quote::pixels,
    call::Tool,
    store::{
        allowed_paths::AllowedPaths,
        recording::{Consequences, Entry},
    },
    tree::{consequences::consequences, locator::Locator, ui::Ui},
};
use gpui_mcp_protocol::{MASK, Moment, PersonInput, Place, Role, WindowId};
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, VecDeque},
    path::PathBuf,
};

/// Frames between two inputs that are kept.
const TRAIL: usize = 32;

/// A [`Moment`], ready for questions.
struct Seen {
    input: PersonInput,
    place: Place,
    pointed: Option<usize>,
    ui: Ui,
}

/// A tool's name and its arguments.
type Deed = (&'static str, Value);

pub struct Transcript {
    tools: &'static [Tool],
    paths: AllowedPaths,
    entries: Vec<Entry>,
    /// The inputs that make one step. It ends with an input that does not belong to it.
    gesture: Vec<Seen>,
    /// The frames since the last input.
    trail: VecDeque<Seen>,
    /// Each window as the steps so far have left it.
    windows: BTreeMap<WindowId, Place>,
    /// The window that a step means if it names none.
    default_window: WindowId,
}

impl Transcript {
    pub fn new(tools: &'static [Tool], paths: AllowedPaths) -> Self {
        Self {
            tools,
            paths,
            entries: Vec::new(),
            gesture: Vec::new(),
            trail: VecDeque::new(),
            windows: BTreeMap::new(),
            default_window: 0,
        }
    }

    pub fn add(&mut self, moment: Moment) {
        let ui = Ui::new(moment.tree);
        let seen = Seen {
            pointed: moment.pointed.and_then(|key| ui.by_key(key)),
            input: moment.input,
            place: moment.place,
            ui,
        };
        if seen.input == PersonInput::Nothing {
            self.trail.push_back(seen);
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL));
            return;
        }
        if !self.continues(&seen) {
            self.end_gesture(Some(&seen));
        }
        self.trail.clear();
        self.gesture.push(seen);
    }

    pub fn finish(mut self) -> Vec<Entry> {
        self.end_gesture(None);
        self.entries
    }

    fn continues(&self, next: &Seen) -> bool {
        self.gesture.last().is_some_and(|last| {
            last.place.window == next.place.window
                && (pointer::continues(last, next) || keys::continues(last, next))
        })
    }

    /// `next` begins the following one.
    fn end_gesture(&mut self, next: Option<&Seen>) {
        let (gesture, trail) = (
            std::mem::take(&mut self.gesture),
            std::mem::take(&mut self.trail),
        );
        let later = Vec::from_iter(trail.iter().chain(next));
        let of_window = |window| {
            let own = later.iter().filter(|seen| seen.place.window == window);
            Vec::from_iter(own.copied())
        };
        let hover = next.and_then(|next| {
            let last = (gesture.last()).filter(|last| last.place.window == next.place.window);
            pointer::hover_before(last, &of_window(next.place.window))
        });
        let count = self.entries.len();
        if let Some(first) = gesture.first() {
            let end = of_window(first.place.window).pop();
            for deed in self.deeds(&gesture, end.map(|end| &end.ui)) {
                self.push(deed, &first.place);
            }
        }
        later.iter().for_each(|seen| self.meet(&seen.place));
        let is_default = |first: &&Seen| first.place.window == self.default_window;
        if let Some(first) = gesture.first().filter(is_default) {
            // What the pointer has brought up on its way to the next element is not this step's.
            let has_tooltip = |ui: &Ui| ui.all().any(|index| ui[index].role == Role::Tooltip);
            let mut frames = of_window(first.place.window);
            let hovered = hover
                .as_ref()
                .filter(|_| next.map(|it| it.place.window) == Some(first.place.window));
            frames.truncate(hovered.map_or(usize::MAX, |(frames, _)| *frames));
            let after = frames.into_iter().rfind(|seen| !has_tooltip(&seen.ui));
            let entry = self.entries[count..].last_mut().filter(|it| !it.secret);
            if let Some((entry, after)) = entry.zip(after) {
                let mut list = consequences(&first.ui, &after.ui);
                list.retain(|it| !it.texts().any(|text| text.contains(MASK)));
                entry.consequences = Consequences {
                    window: first.place.window,
                    list,
                    are_saved: false,
                };
            }
        }
        let Some(next) = next else { return };
        let known = self.windows.insert(next.place.window, next.place.clone());
        if known.is_some_and(|known| known.size != next.place.size) {
            let (width, height) = next.place.size;
            let size = json!({"width": pixels(width), "height": pixels(height)});
            self.push(("resize_window", size), &next.place);
        }
        if let Some((_, deed)) = hover {
            self.push(deed, &next.place);
        }
    }

    /// `end` is the window's last frame before the next gesture.
    fn deeds(&self, gesture: &[Seen], end: Option<&Ui>) -> Vec<Deed> {
        let spelled = |paths: &[PathBuf]| {
            let real = |path: &PathBuf| self.paths.durable(&path.to_string_lossy(), path);
            json!(Vec::from_iter(paths.iter().map(real)))
        };
        match &gesture[0].input {
            PersonInput::Down { .. } => pointer::presses(gesture, end),
            PersonInput::Wheel { .. } => Vec::from_iter(pointer::wheel(gesture, end)),
            PersonInput::Key { .. } | PersonInput::SecretKey { .. } => {
                keys::deeds(gesture, end, self.entries.len())
            }
            PersonInput::FilesEnter { paths } => Vec::from_iter(gesture.get(1).and_then(|drop| {
                let target = lasting(&drop.ui, drop.pointed?)?;
                Some(("drop_files", with(target, json!({"paths": spelled(paths)}))))
            })),
            PersonInput::Chosen { paths } if paths.is_empty() => {
                vec![("answer_dialog", json!({"cancel": true}))]
            }
            PersonInput::Chosen { paths } => {
                vec![("answer_dialog", json!({"paths": spelled(paths)}))]
            }
            PersonInput::Nothing | PersonInput::Up { .. } | PersonInput::FilesDrop => Vec::new(),
        }
    }

    /// A window that opens becomes the default.
    fn meet(&mut self, place: &Place) {
        self.windows.entry(place.window).or_insert_with(|| {
            self.default_window = self.default_window.max(place.window);
            place.clone()
        });
    }

    fn push(&mut self, (name, mut arguments): Deed, place: &Place) {
        if std::mem::replace(&mut self.default_window, place.window) != place.window
            && place.windows > 1
            && name != "answer_dialog"
        {
            let twins = self.windows.values().filter(|it| it.title == place.title);
            let is_telling =
                twins.count() == 1 && !place.title.is_empty() && !place.title.contains(MASK);
            arguments["window"] = match is_telling {
                true => place.title.clone().into(),
                false => place.window.to_string().into(),
            };
        }
        let tool = Tool::find(self.tools, name).expect("each of these tools exists");
        self.entries.push(Entry {
            tool: tool.name,
            private: tool.private,
            secret: arguments["secret"] == true,
            arguments: arguments.as_object().cloned().unwrap_or_default(),
            durable: true,
            ..Entry::default()
        });
    }
}

/// The arguments that find a node in another run, if any do without a secret.
fn lasting(ui: &Ui, index: usize) -> Option<Value> {
    let target = json!(Locator::lasting(ui, index)?);
    (!target.to_string().contains(MASK)).then_some(target)
}

fn with(mut arguments: Value, more: Value) -> Value {
    for (name, value) in more.as_object().into_iter().flatten() {
        arguments[name] = value.clone();
    }
    arguments
}

#[cfg(test)]
mod tests;
