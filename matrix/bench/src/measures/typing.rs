//! Typing 100 characters into an empty field, in one piece and key by key.

use anyhow::Result;
use serde_json::json;

use crate::Options;
use crate::app::Fixture;
use crate::playwright::Browser;
use crate::report::Row;
use crate::spread::{rest, rounds};

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let (fixture, browser) = (Fixture::start(options, "keys")?, Browser::open("keys")?);
    let race = |count, by_key: bool| {
        rounds(count, |round| {
            let letters = ('a'..='z').cycle().skip(round as usize).take(100);
            let text = String::from_iter(letters.clone());
            let keys = Vec::from_iter(letters.map(String::from)).join(" ");

            // This also gives the field the focus.
            fixture.act("set_text", json!({"id": "first", "text": ""}))?;
            rest();
            let ours = match by_key {
                true => fixture.act("keyboard", json!({"keystroke": keys}))?,
                false => fixture.act("type_text", json!({"id": "first", "text": text}))?,
            };
            let ours = ours.holding(&format!("value=\"{text}\""))?;

            let clear = json!({"target": "#first", "text": ""});
            browser.client.call("browser_type", clear)?;
            rest();
            let typing = json!({"target": "#first", "text": text, "slowly": by_key});
            let theirs = browser.act("browser_type", typing, "#first", &format!(": {text}\n"))?;
            Ok([ours.ms, theirs])
        })
    };
    let whole = race(options.rounds, false)?;
    let by_key = race(options.few_rounds(), true)?;
    Ok(vec![
        Row::race("Typing 100 characters, in one piece", whole, Some(5.0)),
        Row::race("Typing 100 characters, key by key", by_key, Some(5.0)),
    ])
}
