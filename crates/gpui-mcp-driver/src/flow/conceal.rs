//! Puts references in place of the secrets of recorded calls, and leaves all other text alone.

use super::secret::{LOCATING, Names, each_string, escape, expand, variables};
use crate::{
    args::arguments::Object,
    store::recording::{Entry, Origin},
};
use gpui_mcp_protocol::{Result, bail};
use serde_json::Value;
use std::collections::BTreeSet;

pub struct Concealed {
    /// Those of each entry.
    pub arguments: Vec<Object>,
    pub notes: Vec<String>,
    /// Each variable that the flow needs, with the secret that it stood for.
    pub variables: Vec<(String, String)>,
}

/// What a text among a call's arguments is.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Secret,
    /// It was entered where the app keeps no secret, so it is none, whatever it equals.
    Input,
    /// An id, a role or the like.
    Name,
    /// What a check or a locator looks for. The app may be repeating a secret there.
    Sought,
}

/// The steps of `origin` come before the entries.
pub fn conceal(origin: Option<&Origin>, entries: &[Entry]) -> Result<Concealed> {
    let (mut names, mut needed) = (Names::default(), BTreeSet::new());
    let (mut public, mut typed) = (BTreeSet::new(), BTreeSet::new());
    if let Some(Origin {
        steps, environment, ..
    }) = origin
    {
        for (name, value) in steps.iter().flat_map(|(_, arguments)| arguments) {
            each_string(name, &mut value.clone(), &mut |_, text| {
                // One that is not set has stopped the flow before its first step.
                let _ = expand(text, environment, |variable, secret| {
                    names.adopt(secret, variable)
                });
                needed.extend(variables(text));
                public.insert(text.clone());
            });
        }
    }
    let mut all: Vec<Object> = entries.iter().map(as_texts).collect::<Result<_>>()?;
    for (entry, arguments) in entries.iter().zip(&mut all) {
        each_text(entry, arguments, &mut |kind, _, text| match kind {
            Kind::Secret => drop(typed.insert(text.clone())),
            Kind::Input => drop(public.insert(text.clone())),
            Kind::Name | Kind::Sought => {}
        });
    }
    let mut twins = BTreeSet::new();
    for (entry, arguments) in entries.iter().zip(&mut all) {
        each_text(entry, arguments, &mut |kind, field, text| {
            if kind == Kind::Secret {
                names.add(text, field);
            }
        });
        each_text(entry, arguments, &mut |kind, field, text| {
            *text = match kind {
                Kind::Secret => names.reference(text),
                Kind::Input | Kind::Name => escape(text),
                // A plain word, such as "saved", is in an app's text by chance.
                Kind::Sought => names.conceal(text, |secret| {
                    let is_word = secret.chars().all(char::is_alphabetic);
                    !public.contains(secret) && (!is_word || (field == "value" && secret == text))
                }),
            };
            needed.extend(variables(text));
            if kind == Kind::Input && typed.contains(text) && !text.is_empty() {
                twins.insert(entry.tool);
            }
        });
    }
    let twin = |tool| {
        format!(
            "a call of {tool} entered a secret's text as ordinary text, and is saved so; if that is the secret, put its reference there"
        )
    };
    let mut notes: Vec<_> = twins.into_iter().map(twin).collect();
    if !needed.is_empty() {
        notes.push(format!(
            "to run it, set {}",
            Vec::from_iter(needed).join(", ")
        ));
    }
    Ok(Concealed {
        arguments: all,
        notes,
        variables: names.variables(),
    })
}

/// The entry's arguments, with each secret as a text.
fn as_texts(entry: &Entry) -> Result<Object> {
    let mut arguments = entry.arguments.clone();
    for name in entry.private.iter().filter(|_| entry.secret) {
        match arguments.get_mut(*name) {
            // A PIN may have been sent as a number.
            Some(value @ Value::Number(_)) => *value = value.to_string().into(),
            Some(Value::Object(members)) => {
                let is_other = |value: &Value| !value.is_string() && !value.is_null();
                let mut secrets = entry.secret_members.iter();
                if let Some(member) = secrets.find(|name| members.get(*name).is_some_and(is_other))
                {
                    bail!(
                        Unsupported,
                        "the secret field {member:?} is not a text, so no variable can stand for it; call launch_app and record again, typing it into the window"
                    );
                }
            }
            _ => {}
        }
    }
    Ok(arguments)
}

/// Visits each text with its kind and the field that a variable for it would be named after.
fn each_text(
    entry: &Entry,
    arguments: &mut Object,
    visit: &mut impl FnMut(Kind, &str, &mut String),
) {
    let target = ["id", "query"].iter();
    let target = target
        .filter_map(|name| entry.arguments.get(*name)?.as_str())
        .next();
    for (name, value) in arguments {
        let is_private = entry.private.contains(&name.as_str());
        let kind = match name.as_str() {
            _ if is_private && entry.secret => Kind::Secret,
            _ if is_private && !entry.is_check => Kind::Input,
            name if LOCATING.contains(&name) => Kind::Name,
            _ => Kind::Sought,
        };
        match value {
            Value::Object(members) if kind == Kind::Secret => {
                for (member, value) in members {
                    let kind = match entry.secret_members.contains(member) {
                        true => Kind::Secret,
                        false => Kind::Input,
                    };
                    each_string(member, value, &mut |field, text| visit(kind, field, text));
                }
            }
            _ => {
                let field = target.filter(|_| kind == Kind::Secret).unwrap_or(name);
                each_string(field, value, &mut |field, text| visit(kind, field, text));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    /// The arguments of: typing a user name and a password, and then a check.
    fn saved(user: &str, password: &str, sought: &str) -> [Value; 3] {
        let entry = |secret, is_check, arguments| Entry {
            secret,
            is_check,
            private: &["text"],
            arguments: serde_json::from_value(arguments).unwrap(),
            ..Entry::default()
        };
        let entries = [
            entry(true, false, json!({"id": "pin", "text": password})),
            entry(false, false, json!({"id": "user", "text": user})),
            entry(false, true, json!({"id": "status", "text": sought})),
        ];
        let arguments = conceal(None, &entries).unwrap().arguments;
        [1, 0, 2].map(|index| arguments[index]["text"].clone())
    }

    #[test]
    fn a_text_that_only_equals_the_secret_stays() {
        const PIN: &str = "${GPUI_MCP_SECRET_PIN}";
        for (user, password, sought) in [
            ("admin", "admin", "Welcome, admin"),
            ("ada99", "ada99", "Welcome, ada99"),
            ("ada", "saved", "Draft saved"),
            ("ada", "120", "Total: 1200"),
            ("ada", "7", "7 rows"),
        ] {
            assert_eq!(saved(user, password, sought), [user, PIN, sought]);
        }
        assert_eq!(
            saved("ada", "hunter2", "Key $hunter2 set")[2],
            format!("Key $${PIN} set")
        );
    }
}
