//! What was done to an app since its launch, kept as steps that will work in another run.

use super::checks::consequences_of;
use crate::{
    args::arguments::{Field, Object},
    call::record::Ended,
    store::recording::{Entry, Failure, Recording},
    tree::locator::{Ability, Locator},
};
use gpui_mcp_protocol::Delivered;
use serde_json::{Value, json};

pub const MOST_STEPS: usize = 10_000;
const TARGET: [&str; 7] = ["id", "query", "role", "exact", "within", "near", "nth"];

/// Whether an id holds a [`gpui_mcp_protocol::Key::tag`].
fn is_tagged(id: &str) -> bool {
    let is_tag = |rest: &str| rest.bytes().take_while(u8::is_ascii_alphanumeric).count() == 6;
    id.split('~').skip(1).any(is_tag)
}

fn has_tag(locator: &Locator) -> bool {
    [&locator.id, &locator.within]
        .into_iter()
        .flatten()
        .any(|id| is_tagged(id))
}

impl Recording {
    pub fn add(&mut self, ended: &Ended) {
        let Ended { tool, call, .. } = ended;
        let delivered = call.record.delivered.get();
        let failure = ended.error.map(|fault| Failure {
            code: fault.code,
            lost_expect: delivered == Delivered::Yes && ended.arguments.contains_key("expect"),
        });
        let lost_expect = failure.is_some_and(|failure| failure.lost_expect);
        // Later steps build on an action that changed the app, however it ended.
        if tool.replayable
            && !call.record.unrecorded.get()
            && (failure.is_none() || delivered != Delivered::No)
        {
            if let Some((window, ui)) = call.record.first_frame.get() {
                self.keep_lasting_consequences(*window, ui);
            }
            let mut arguments = ended.arguments.clone();
            arguments.extend(call.record.durable_arguments.take());
            arguments.retain(|name, value| {
                !(name == "app" || value.is_null() || (name == "expect" && lost_expect))
            });
            let durable = self
                .replace_tags(&mut arguments, &call.record.targets.borrow())
                .is_some();
            self.way.take_if(|_| !tool.read_only);
            self.overflowed |= self.entries.len() == MOST_STEPS;
            if !self.overflowed {
                self.entries.push(Entry {
                    tool: tool.name,
                    is_check: tool.read_only,
                    private: tool.private,
                    arguments,
                    secret: call.record.secret.get(),
                    secret_members: call.record.secret_members.borrow().clone(),
                    durable,
                    quit_the_app: call.record.quit_the_app.get(),
                    failure,
                    consequences: consequences_of(ended).unwrap_or_default(),
                });
            }
        }
        if let Some(app) = call.chosen_app() {
            self.remember(&app.windows());
        }
    }

    /// The locator that the call noted, or one for what a tag meant before the call.
    fn durable(&self, given: &Locator, noted: Option<&Locator>) -> Option<Locator> {
        let earlier = self
            .frames
            .iter()
            .filter_map(|ui| Some(given.durable(ui, given.resolve(ui, Ability::Anything).ok()?)));
        noted
            .cloned()
            .into_iter()
            .chain(earlier)
            .find(|locator| !has_tag(locator))
    }

    fn replace_tags(&self, arguments: &mut Object, noted: &[Locator]) -> Option<()> {
        let target = Locator::take("", arguments).unwrap_or_default();
        if has_tag(&target) {
            // With `count` a locator means many elements, and `within` alone means none.
            target.validate().ok().filter(|()| {
                !arguments.contains_key("count") || !noted.is_empty() || target.id.is_some()
            })?;
            let durable = json!(self.durable(&target, noted.first())?);
            arguments.retain(|name, _| !TARGET.contains(&name.as_str()));
            arguments.extend(durable.as_object()?.clone());
        }
        // These take an id or a text, and nothing that would narrow it.
        for (name, as_text, noted) in [
            ("from_id", "from_query", noted.first()),
            ("to_id", "to_query", noted.get(1)),
            ("until", "until", None),
        ] {
            let id = arguments.get(name).and_then(Value::as_str);
            let Some(id) =
                id.filter(|id| is_tagged(id) && (name != "until" || id.starts_with('#')))
            else {
                continue;
            };
            let durable = self.durable(&Locator::id(id), noted)?;
            arguments.remove(name);
            match durable {
                Locator { id: Some(id), .. } => {
                    arguments.insert(name.into(), format!("#{id}").into())
                }
                Locator {
                    query: Some(text),
                    within: None,
                    near: None,
                    nth: None,
                    ..
                } => arguments.insert(as_text.into(), text.into()),
                _ => return None,
            };
        }
        Some(())
    }
}
