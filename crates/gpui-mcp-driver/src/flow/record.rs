//! What was done to an app since its launch, kept as steps that will work in another run.

use super::{
    format,
    secret::{Names, each_string},
};
use crate::{
    args::arguments::{Field, Object},
    call::record::Ended,
    store::recording::{Entry, Recording},
    tree::{
        locator::{Ability, Locator},
        secrets::Secrets,
    },
};
use gpui_mcp_protocol::{Delivered, Result, bail};
use serde_json::{Value, json};

const MOST_STEPS: usize = 10_000;
/// A password may well be the id of its field, which is no secret.
const LOCATING: [&str; 5] = ["id", "role", "within", "from_id", "to_id"];
const TARGET: [&str; 6] = ["id", "query", "role", "exact", "within", "nth"];

/// A flow's text, and what its reader should know.
pub struct Draft {
    pub text: String,
    pub steps: usize,
    pub notes: Vec<String>,
}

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
        // Later steps build on such an action, though what it expected did not come.
        let only_expect_failed =
            call.record.delivered.get() == Delivered::Yes && ended.error.is_some();
        if tool.replayable
            && !call.record.unrecorded.get()
            && (ended.error.is_none() || only_expect_failed)
        {
            let mut arguments = ended.arguments.clone();
            arguments.retain(|name, value| {
                !(name == "app" || value.is_null() || (name == "expect" && only_expect_failed))
            });
            let durable = self
                .replace_tags(&mut arguments, &call.record.targets.borrow())
                .is_some();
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
                    nth: None,
                    ..
                } => arguments.insert(as_text.into(), text.into()),
                _ => return None,
            };
        }
        Some(())
    }

    pub fn draft(&self, app: &str, secrets: &Secrets) -> Result<Draft> {
        if self.overflowed {
            bail!(
                Limit,
                "more than {MOST_STEPS} steps were done since the launch; call launch_app and record a shorter flow"
            );
        }
        let mut names = Names::default();
        let mut entries: Vec<_> = self
            .entries
            .iter()
            .map(|entry| (entry, entry.arguments.clone()))
            .collect();
        for (entry, arguments) in entries.iter_mut().filter(|(entry, _)| entry.secret) {
            let field = ["id", "query"]
                .iter()
                .find_map(|name| entry.arguments.get(*name)?.as_str());
            for name in entry.private {
                let Some(value) = arguments.get_mut(*name) else {
                    continue;
                };
                if let Value::Object(members) = value {
                    let secret = members
                        .iter()
                        .filter(|(member, _)| entry.secret_members.contains(member));
                    for (member, value) in secret.filter(|(_, value)| !value.is_null()) {
                        let Some(text) = value.as_str() else {
                            bail!(
                                Unsupported,
                                "the secret field {member:?} is not a text, so no variable can stand for it; call launch_app and record again, typing it into the window"
                            );
                        };
                        names.add(text, member);
                    }
                    continue;
                }
                // A PIN may have been sent as a number.
                if value.is_number() {
                    *value = value.to_string().into();
                }
                each_string(field.unwrap_or(name), value, &mut |field, text| {
                    names.add(text, field)
                });
            }
        }
        // A flow that was run may have put its secrets into any argument.
        for (name, value) in entries.iter_mut().flat_map(|(_, arguments)| arguments) {
            if !LOCATING.contains(&name.as_str()) {
                each_string(name, value, &mut |field, text| {
                    if names.conceal(text, false) == *text {
                        secrets
                            .within(text)
                            .iter()
                            .for_each(|secret| names.add(secret, field));
                    }
                });
            }
        }
        let (mut steps, mut notes) = (Vec::new(), Vec::new());
        for (entry, mut arguments) in entries {
            for (name, value) in &mut arguments {
                let whole = entry.secret && entry.private.contains(&name.as_str());
                if !LOCATING.contains(&name.as_str()) {
                    each_string(name, value, &mut |_, text| {
                        *text = names.conceal(text, whole)
                    });
                }
            }
            let call = format!("{} {}", entry.tool, format::spaced(&arguments));
            match (entry.durable, entry.is_check) {
                (true, _) => steps.push((entry.tool, arguments)),
                (false, true) => notes.push(format!("left out the check {call}, whose element would not be found in another run; give it an id")),
                (false, false) => bail!(Unsupported, "{call} names an element that would not be found in another run; give it an id in the app, call launch_app and record again"),
            }
        }
        if steps.is_empty() {
            bail!(
                InvalidArgument,
                "no action or check has succeeded since the launch, so there is nothing to save"
            );
        }
        if !names.variables().is_empty() {
            notes.push(format!("to run it, set {}", names.variables().join(", ")));
        }
        let checks = |entry: &Entry| entry.is_check || entry.arguments.contains_key("expect");
        if !self.entries.last().is_some_and(checks) {
            notes.push("nothing checks its last action; call wait_for_state and save again with `overwrite`".into());
        }
        Ok(Draft {
            text: format::text(app, &steps),
            steps: steps.len(),
            notes,
        })
    }
}
