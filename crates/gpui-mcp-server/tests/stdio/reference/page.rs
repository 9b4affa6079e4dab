//! Writes `docs/tools.md` from what the binary says of itself.

use super::REGENERATE;
use crate::{client::Client, home::Home};
use gpui_mcp_driver::internal::catalog;
use serde_json::{Value, json};

const TEMPLATE: &str = include_str!("page.md");
/// Told once, under the shared rules.
const SCOPE: [&str; 2] = ["app", "window"];
const TARGET: [&str; 6] = ["id", "query", "role", "exact", "within", "nth"];

pub fn render(listed: &[Value], all: &[Value]) -> String {
    let home = Home::new();
    let mut client = Client::spawn(&home, &[]);
    let server = client.open("2025-11-25", json!({}));
    let resources = client.result("resources/list", json!({}));
    let resources = items(&resources["resources"]).map(|resource| {
        format!(
            "| `{}` | {} |\n",
            text(&resource["uri"]),
            cell(&resource["description"])
        )
    });
    let unlisted = all.iter().filter(|tool| !listed.contains(tool));
    let help = |arguments: &[&str]| {
        home.run(arguments)
            .success()
            .replace("gpui-mcp.exe", "gpui-mcp")
    };
    [
        ("{regenerate}", REGENERATE.into()),
        ("{instructions}", text(&server["instructions"]).into()),
        ("{listed}", listed.iter().map(section).collect()),
        ("{unlisted}", unlisted.map(section).collect()),
        ("{resources}", resources.collect()),
        ("{help}", help(&["-h"])),
        ("{call help}", help(&["call", "-h"])),
    ]
    .iter()
    .fold(
        TEMPLATE.replace("\r\n", "\n"),
        |page, (slot, content): &(_, String)| page.replace(slot, content.trim_end()),
    )
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn cell(value: &Value) -> String {
    text(value).replace('|', "\\|").replace('\n', " ")
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn section(tool: &Value) -> String {
    let (name, schema) = (text(&tool["name"]), &tool["inputSchema"]);
    let known = catalog().iter().find(|known| known.name == name).unwrap();
    let facts = [
        (tool["annotations"]["readOnlyHint"] == true, "read-only"),
        (known.writes_files, "writes files"),
        (
            tool["annotations"]["destructiveHint"] == true,
            "destructive",
        ),
        (known.long_wait, "long wait"),
        (known.lasting, "lasting"),
    ];
    let facts = Vec::from_iter(facts.iter().filter(|fact| fact.0).map(|fact| fact.1));
    let mut section = format!("### `{name}`\n\n{}", text(&tool["description"]));
    if !facts.is_empty() {
        section += &format!(" *({})*", facts.join(", "));
    }
    let rows = rows("", schema);
    if !rows.is_empty() {
        section += &format!(
            "\n\n| Argument | Type | Notes |\n| --- | --- | --- |\n{}",
            rows.trim_end()
        );
    }
    section + "\n\n"
}

fn rows(prefix: &str, schema: &Value) -> String {
    let required = |name: &str| items(&schema["required"]).any(|required| required == name);
    let mut properties = Vec::from_iter(schema["properties"].as_object().into_iter().flatten());
    properties.sort_by_key(|(name, _)| (!required(name), *name));
    properties.retain(|(name, _)| !(prefix.is_empty() && SCOPE.contains(&name.as_str())));
    let mut table = String::new();
    if TARGET
        .iter()
        .all(|name| schema["properties"].get(name).is_some())
    {
        properties.retain(|(name, _)| !TARGET.contains(&name.as_str()));
        let names = TARGET.map(|name| format!("`{prefix}{name}`")).join(", ");
        table += &format!("| {names} | [target](#shared-rules) | |\n");
    }
    for (name, property) in properties {
        let mark = if required(name) { " (required)" } else { "" };
        let (kind, notes) = (kind(property), cell(&property["description"]));
        table += &format!("| `{prefix}{name}`{mark} | {kind} | {notes} |\n").replace("|  |", "| |");
        table += &rows(&format!("{prefix}{name}."), property);
        table += &rows(&format!("{prefix}{name}[]."), &property["items"]);
    }
    table
}

fn kind(schema: &Value) -> String {
    let named = items(&schema["enum"]).map(|value| format!("`{}`", text(value)));
    let choices = Vec::from_iter(named.chain(items(&schema["anyOf"]).map(kind)));
    let kind = match text(&schema["type"]) {
        _ if !choices.is_empty() => choices.join(", "),
        "array" => format!("array of {}", kind(&schema["items"])),
        other => other.into(),
    };
    match (schema.get("minimum"), schema.get("maximum")) {
        (Some(least), Some(most)) => format!("{kind}, {least} to {most}"),
        (Some(least), None) => format!("{kind}, from {least}"),
        (None, Some(most)) => format!("{kind}, up to {most}"),
        (None, None) => kind,
    }
}
