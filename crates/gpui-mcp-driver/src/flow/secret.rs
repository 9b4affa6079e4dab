//! `${GPUI_MCP_SECRET_NAME}`: how a flow refers to a text that must not be in its file.

use crate::{control::Environment, store::launches::SECRET_PREFIX as PREFIX};
use gpui_mcp_protocol::{Result, bail};
use serde_json::Value;

const OPENING: &str = "${GPUI_MCP_SECRET_";
/// Shorter secrets would match all over a flow, so only the argument that held one is replaced.
const SHORTEST: usize = 3;

/// A password may well be the id of its field, which is no secret.
pub const LOCATING: [&str; 5] = ["id", "role", "within", "from_id", "to_id"];

fn is_name(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Stands for a secret that the person typed, and that never left the app.
pub fn unrecorded(number: usize) -> String {
    format!("\0{number}")
}

pub fn is_unrecorded(secret: &str) -> bool {
    secret.starts_with('\0')
}

/// Whether all of the text is one reference.
pub fn is_reference(text: &str) -> bool {
    let name = text.strip_prefix(OPENING);
    name.and_then(|name| name.strip_suffix('}'))
        .is_some_and(is_name)
}

/// Visits each string of a value with the key that it is under, which is `key` at the top.
pub fn each_string(key: &str, value: &mut Value, visit: &mut impl FnMut(&str, &mut String)) {
    match value {
        Value::String(text) => visit(key, text),
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| each_string(key, item, visit)),
        Value::Object(object) => object
            .iter_mut()
            .for_each(|(key, item)| each_string(key, item, visit)),
        _ => {}
    }
}

/// The text with its references replaced from the environment. `found` is given each variable
/// and its secret.
pub fn expand(
    text: &str,
    environment: &Environment,
    mut found: impl FnMut(&str, &str),
) -> Result<String> {
    replace(text, |variable| {
        // CI services give a secret that is not available as an empty variable.
        let Some(secret) = environment
            .get(variable)
            .and_then(|value| value.into_string().ok())
            .filter(|value| !value.is_empty())
        else {
            bail!(
                InvalidArgument,
                "{variable} is not set; put the secret in that variable of gpui-mcp's environment"
            );
        };
        found(variable, &secret);
        Ok(secret)
    })
}

/// The variables that a text refers to.
pub fn variables(text: &str) -> Vec<String> {
    let mut variables = Vec::new();
    let _ = replace(text, |variable| {
        variables.push(variable.into());
        Ok(String::new())
    });
    variables
}

fn replace(text: &str, mut value_of: impl FnMut(&str) -> Result<String>) -> Result<String> {
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(OPENING) {
        // Each two dollar signs at the start of a reference stand for one.
        let plain = before.trim_end_matches('$');
        let dollars = before.len() - plain.len() + 1;
        expanded += &(plain.to_owned() + &"$".repeat(dollars / 2));
        if dollars.is_multiple_of(2) {
            expanded += &OPENING[1..];
            rest = after;
            continue;
        }
        let Some((name, after)) = after.split_once('}').filter(|(name, _)| is_name(name)) else {
            bail!(
                InvalidArgument,
                "a secret is written {OPENING}NAME}}, with letters, digits and _ in its name"
            );
        };
        expanded += &value_of(&format!("{PREFIX}{name}"))?;
        rest = after;
    }
    Ok(expanded + rest)
}

/// The text that [`expand`] turns back into this one, with no reference in it.
pub fn escape(text: &str) -> String {
    Names::default().conceal(text, |_| false)
}

/// The secrets of one recording, each with the variable that stands for it.
#[derive(Default)]
pub struct Names(Vec<(String, String)>);

impl Names {
    /// Names a secret after the field that took it.
    pub fn add(&mut self, secret: &str, field: &str) {
        if secret.is_empty() || self.0.iter().any(|(known, _)| known == secret) {
            return;
        }
        let words = field
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let stem = words.take(4).collect::<Vec<_>>().join("_").to_uppercase();
        let stem = format!("{PREFIX}{}", if stem.is_empty() { "TEXT" } else { &stem });
        let mut names =
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        let free = names.find(|name| self.0.iter().all(|(_, taken)| taken != name));
        self.0.extend(free.map(|name| (secret.into(), name)));
    }

    /// Takes over a variable that a flow has already.
    pub fn adopt(&mut self, secret: &str, variable: &str) {
        self.0.push((secret.into(), variable.into()));
    }

    /// Each variable with its secret.
    pub fn variables(self) -> Vec<(String, String)> {
        self.0
            .into_iter()
            .map(|(secret, name)| (name, secret))
            .collect()
    }

    /// The reference to a secret that was added. An empty text is none.
    pub fn reference(&self, secret: &str) -> String {
        let found = self.0.iter().find(|(known, _)| known == secret);
        found.map_or_else(String::new, |(_, name)| format!("${{{name}}}"))
    }

    /// The text that [`expand`] turns back into this one, with references to the secrets that
    /// are `wanted` and stand in it whole.
    pub fn conceal(&self, text: &str, wanted: impl Fn(&str) -> bool) -> String {
        let (mut concealed, mut rest) = (String::new(), text);
        let double_last_dollars = |text: &mut String| {
            *text += &"$".repeat(text.len() - text.trim_end_matches('$').len());
        };
        while let Some(next) = rest.chars().next() {
            let here = self.0.iter().filter(|(secret, _)| {
                let joins = |outer: Option<char>, inner: Option<char>| {
                    [outer, inner]
                        .iter()
                        .all(|c| c.is_some_and(|c| c.is_ascii_alphanumeric()))
                };
                let before = text[..text.len() - rest.len()].chars().next_back();
                rest.strip_prefix(secret.as_str()).is_some_and(|after| {
                    !joins(before, Some(next))
                        && !joins(after.chars().next(), secret.chars().next_back())
                }) && secret.chars().count() >= SHORTEST
                    && wanted(secret)
            });
            if let Some((secret, name)) = here.max_by_key(|(secret, _)| secret.len()) {
                double_last_dollars(&mut concealed);
                concealed += &format!("${{{name}}}");
                rest = &rest[secret.len()..];
                continue;
            }
            if rest.starts_with(&OPENING[1..]) {
                double_last_dollars(&mut concealed);
            }
            concealed.push(next);
            rest = &rest[next.len_utf8()..];
        }
        concealed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_only_looks_like_a_reference_comes_back_as_it_was() {
        for text in [
            "${GPUI_MCP_SECRET_A}",
            "$${GPUI_MCP_SECRET_",
            "{GPUI_MCP_SECRET_A}",
            "$$5 ${HOME}",
        ] {
            let concealed = escape(text);
            assert_eq!(
                expand(&concealed, &Environment::default(), |_, _| panic!(
                    "no secret is here"
                ))
                .unwrap(),
                text
            );
        }
    }

    #[test]
    fn a_secret_is_replaced_wherever_it_stands_and_a_short_one_only_as_a_whole() {
        let mut names = Names::default();
        names.add("hunter2", "#login/pass-word");
        names.add("42", "#login/pass-word");
        assert_eq!(
            names.conceal("$hunter2 42", |_| true),
            "$$${GPUI_MCP_SECRET_LOGIN_PASS_WORD} 42"
        );
        assert_eq!(
            names.reference("42"),
            "${GPUI_MCP_SECRET_LOGIN_PASS_WORD_2}"
        );
    }
}
