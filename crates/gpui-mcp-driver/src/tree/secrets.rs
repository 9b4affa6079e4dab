//! Keeps text that was given as a secret out of all that the driver gives back.
//!
//! The app redacts the fields that hold one. This covers the places where it repeats one.
//! Masking is the last step, so trees, locators and checks have the true text.

mod result;
mod spelling;

use crate::tree::ui::Ui;
use gpui_mcp_protocol::{KeptSecrets, Key, LogEntry, MASK, Secret};
use serde_json::Value;
use spelling::{Parts, Spelling};
use std::{
    collections::VecDeque,
    ops::Range,
    sync::{Mutex, RwLock},
};

/// The size of the latest results that are remembered.
const TOLD_BYTES: usize = 1 << 20;
/// The size of the texts that one secret is not masked in.
const SHOWN_BYTES: usize = 64 << 10;
/// An app may write a line some time after the key that caused it.
const LOG_LAG_MS: u64 = 2000;

#[derive(Default)]
pub struct Secrets {
    known: RwLock<Known>,
    /// What callers have been told, which no later secret may be masked in.
    told: Mutex<(VecDeque<String>, usize)>,
}

#[derive(Default)]
struct Known {
    kept: KeptSecrets,
    /// One for each of those.
    spellings: Vec<Spelling>,
}

impl Secrets {
    /// Masks a text from now on, except in what `frames` show and what has been told. Gives
    /// what the app is to keep.
    pub fn keep<'a>(&self, secret: Secret, frames: impl Iterator<Item = &'a Ui>) -> Vec<Secret> {
        let nodes = frames.flat_map(|ui| &ui.tree.nodes);
        let texts = nodes.flat_map(|node| {
            [
                &node.name,
                &node.text,
                &node.value,
                &node.placeholder,
                &node.description,
            ]
        });
        let mut public: Vec<String> = texts.flatten().cloned().collect();
        public.extend(
            self.told
                .lock()
                .unwrap()
                .0
                .iter()
                .rev()
                .flat_map(|told| result::values(told)),
        );
        // A field of one line drops line breaks, or submits at them.
        let lines = secret
            .text
            .split(['\n', '\r'])
            .filter(|line| !line.is_empty());
        let with_shown = |line: &str| {
            // Its start too is masked in places.
            let start: String = line.trim().chars().take(spelling::SHORTEST_PART).collect();
            let mut shown: Vec<String> = Vec::new();
            let mut room = SHOWN_BYTES;
            let whole =
                (public.iter()).filter(|text| text.contains(line.trim()) || is_piece(text, line));
            for text in whole.chain(public.iter().filter(|text| text.contains(&start))) {
                if text.len() <= room && !shown.contains(text) {
                    room -= text.len();
                    shown.push(text.clone());
                }
            }
            Secret {
                text: line.into(),
                shown,
                ..secret.clone()
            }
        };
        let secrets: Vec<_> = lines.map(with_shown).collect();
        self.learn(secrets.clone());
        let known = self.known.read().unwrap();
        let kept = known.kept.secrets.iter();
        kept.filter(|kept| secrets.iter().any(|new| new.text == kept.text))
            .cloned()
            .collect()
    }

    /// Takes in what an app has kept.
    pub fn learn(&self, secrets: Vec<Secret>) {
        let known = &mut *self.known.write().unwrap();
        secrets
            .into_iter()
            .for_each(|secret| known.kept.keep(secret));
        let mut old = std::mem::take(&mut known.spellings);
        for secret in &known.kept.secrets {
            let same = old
                .iter()
                .position(|spelling| spelling.text() == secret.text.trim());
            let spelling =
                same.map_or_else(|| Spelling::of(secret.text.trim()), |at| old.remove(at));
            known.spellings.push(spelling);
        }
    }

    /// The secret that was last typed into a field.
    pub fn last_in(&self, field: Key) -> Option<String> {
        let known = self.known.read().unwrap();
        let last = known
            .kept
            .secrets
            .iter()
            .rfind(|secret| secret.field == Some(field));
        last.map(|secret| secret.text.clone())
    }

    /// Rises whenever a text would be masked differently. It is zero while none would be.
    pub fn revision(&self) -> u64 {
        self.known.read().unwrap().kept.revision
    }

    pub fn shows_in(&self, text: &str) -> bool {
        !self.known.read().unwrap().places(text, false).is_empty()
    }

    /// Masks the secrets in one text of the app's.
    pub fn scrub(&self, text: String) -> String {
        let places = self.known.read().unwrap().places(&text, false);
        masked(text, places)
    }

    /// Masks them in data of the app's, in which any value may be one.
    pub fn scrub_data(&self, data: &mut Value) {
        match data {
            Value::String(text) => *text = self.scrub(std::mem::take(text)),
            Value::Number(number) if self.scrub(number.to_string()) == MASK => *data = MASK.into(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.scrub_data(item)),
            Value::Object(members) => members.values_mut().for_each(|item| self.scrub_data(item)),
            _ => {}
        }
    }

    /// Masks them in the values of a result, and leaves its keys, ids and wording alone.
    pub fn scrub_result(&self, text: String, is_json: bool) -> String {
        let known = self.known.read().unwrap();
        let text = match known.spellings.is_empty() {
            true => text,
            false => result::scrub(&known, &text, is_json),
        };
        drop(known);
        let (told, bytes) = &mut *self.told.lock().unwrap();
        *bytes += text.len();
        told.push_back(text.clone());
        while *bytes > TOLD_BYTES {
            *bytes -= told.pop_front().map_or(0, |oldest| oldest.len());
        }
        text
    }

    /// An app that logs each edit has logged the start of a secret too. An entry from before
    /// a secret was typed is left as it is, here and in the result that it goes into.
    pub fn scrub_log(&self, entry: &mut LogEntry) {
        let known = &mut *self.known.write().unwrap();
        let (text, mut places) = (std::mem::take(&mut entry.message), Vec::new());
        for (secret, spelling) in known.kept.secrets.iter_mut().zip(&known.spellings) {
            if entry.timestamp_ms < secret.since_ms {
                let room = secret.shown.iter().map(String::len).sum::<usize>() < 2 * SHOWN_BYTES;
                if room && !unexcused(secret, spelling, &text, usual(secret, false)).is_empty() {
                    secret.shown.push(text.clone());
                }
                continue;
            }
            let is_fresh = entry.timestamp_ms <= secret.until_ms + LOG_LAG_MS;
            let parts = match is_fresh {
                true if secret.in_parts => Parts::AnyPiece,
                true => Parts::AnyStart,
                false => usual(
                    secret,
                    text.len() + 4 > gpui_mcp_protocol::limits::LOG_ENTRY_BYTES,
                ),
            };
            places.extend(unexcused(secret, spelling, &text, parts));
            if secret.mingled {
                let words = spelling.words_around_pieces(&text, is_fresh).into_iter();
                places.extend(words.filter(|place| !is_key(&text, place)));
            }
        }
        entry.message = masked(text, places);
    }
}

impl Known {
    /// `is_cut`: the text may end in the middle of a secret.
    fn places(&self, text: &str, is_cut: bool) -> Vec<Range<usize>> {
        let secrets = self.kept.secrets.iter().zip(&self.spellings);
        let places = |(secret, spelling)| unexcused(secret, spelling, text, usual(secret, is_cut));
        secrets.flat_map(places).collect()
    }
}

fn usual(secret: &Secret, is_cut: bool) -> Parts {
    Parts::Starts {
        anywhere: secret.in_parts,
        at_end: is_cut,
    }
}

/// Whether it is a plain word that names a value, as in `password=`. A mask there would say
/// what the secret is.
fn is_key(text: &str, place: &Range<usize>) -> bool {
    let (before, after) = (&text[..place.start], &text[place.end..]);
    text[place.clone()].chars().all(|c| c.is_ascii_lowercase())
        && !before.ends_with(|c: char| c.is_alphanumeric() || c == '=')
        && (after.starts_with('=') || after.starts_with("\":"))
}

fn is_piece(text: &str, of: &str) -> bool {
    text.trim()
        .chars()
        .nth(spelling::SHORTEST_PART - 1)
        .is_some()
        && of.contains(text.trim())
}

/// Where a secret stands in a text, other than in what showed before it was one.
fn unexcused(secret: &Secret, spelling: &Spelling, text: &str, parts: Parts) -> Vec<Range<usize>> {
    let mut places = spelling.find(text, parts);
    // An editor that colours its text draws each word by itself.
    if secret.in_parts && is_piece(text, &secret.text) {
        places.push(0..text.len());
    }
    places.retain(|place| !is_key(text, place));
    if places.is_empty() {
        return places;
    }
    // "Saved 1 time" is the same label as "Saved 2 times".
    let counts_digits = secret.text.contains(char::is_numeric);
    let words = |text: &str| text.replace(|c: char| c.is_numeric() && !counts_digits, "");
    let own_words = words(text);
    for shown in &secret.shown {
        let is_cut_alike =
            matches!(parts, Parts::Starts { at_end: true, .. }) && shown.starts_with(text);
        if words(shown) == own_words || is_cut_alike {
            return Vec::new();
        }
        for (start, _) in text
            .match_indices(shown)
            .filter(|_| !spelling.text().contains(shown.trim()))
        {
            places.retain(|place| place.start < start || place.end > start + shown.len());
        }
    }
    places
}

fn masked(text: String, mut places: Vec<Range<usize>>) -> String {
    if places.is_empty() {
        return text;
    }
    // A password such as "secret" must not be found in a mask.
    let masks: Vec<_> = text
        .match_indices(MASK)
        .map(|(at, _)| at..at + MASK.len())
        .collect();
    places.extend(masks);
    places.sort_by_key(|place| place.start);
    let (mut result, mut done) = (String::new(), 0);
    for place in places {
        if place.start > done || result.is_empty() {
            result.extend([&text[done..place.start], MASK]);
        }
        done = done.max(place.end);
    }
    result + &text[done..]
}
