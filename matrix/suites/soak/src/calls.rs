//! Random calls, made from the tools' schemas. Most make sense on the Kit example, and some do not.

use fastrand::Rng;
use gpui_mcp_conformance::{Value, json};
use std::collections::VecDeque;

/// These choose, end or replace the app, need a project, or keep a core busy until a later call.
const LEFT_OUT: [&str; 8] = [
    "select_app",
    "launch_app",
    "stop_app",
    "run_flow",
    "save_flow",
    "expect_screenshot",
    "expect_tree",
    "start_video_recording",
];
/// Filled in always, though the schemas do not require them.
const USUAL: [&str; 6] = [
    "id",
    "from_id",
    "delta_y",
    "timeout_ms",
    "duration_ms",
    "ttl_ms",
];
const IDS: [&str; 8] = [
    "customer", "amount", "pin", "category", "paid", "save", "filter", "rows",
];
const WORDS: [&str; 12] = [
    "Ada",
    "12.50",
    "OK",
    "Cancel",
    "Paid",
    "All",
    "Hosting",
    "Maple",
    "true",
    "日本 🌍",
    "a\nb",
    "\"",
];
const KEYS: [&str; 10] = [
    "escape",
    "enter",
    "tab",
    "shift-tab",
    "down",
    "space",
    "backspace",
    "ctrl-a",
    "ctrl-z",
    "7",
];
const REMEMBERED_IDS: usize = 32;

pub struct Calls {
    rng: Rng,
    /// Names and schemas, each as often as it is to be called.
    tools: Vec<(String, Value)>,
    /// Ids that recent results have shown.
    seen: VecDeque<String>,
}

fn weight(tool: &Value) -> usize {
    let name = tool["name"].as_str().unwrap();
    match name {
        _ if LEFT_OUT.contains(&name) => 0,
        "get_ui_tree" | "find_elements" | "get_element" => 60,
        "click_element" | "keyboard" => 12,
        "pointer_up" | "set_text" => 4,
        _ if name.contains("screenshot") || name == "audit_ui" => 1,
        _ if tool["annotations"]["readOnlyHint"] == true => 10,
        _ => 1,
    }
}

impl Calls {
    /// `tools` is the server's list.
    pub fn new(seed: u64, tools: &Value) -> Self {
        let copies = |tool: &Value| {
            let name = tool["name"].as_str().unwrap().to_owned();
            vec![(name, tool["inputSchema"].clone()); weight(tool)]
        };
        Self {
            rng: Rng::with_seed(seed),
            tools: tools.as_array().unwrap().iter().flat_map(copies).collect(),
            seen: VecDeque::from([IDS[0].into()]),
        }
    }

    pub fn next(&mut self) -> (String, Value) {
        let (name, schema) = self.tools[self.rng.usize(..self.tools.len())].clone();
        let mut arguments = self.object(&schema);
        if name == "batch" {
            let call = |(tool, arguments)| json!({"tool": tool, "arguments": arguments});
            arguments = json!({"calls": [call(self.next()), call(self.next())]});
        }
        (name, arguments)
    }

    /// Takes up an id from a result, so that menus and dialogs are used too.
    pub fn learn(&mut self, result: &str) {
        let ids = result.split_whitespace();
        let ids: Vec<_> = ids.filter_map(|word| word.strip_prefix('#')).collect();
        // One draw in any case, so that a seed's calls differ between runs in their ids alone.
        let draw = self.rng.usize(..);
        if !ids.is_empty() {
            self.seen.push_front(ids[draw % ids.len()].into());
            self.seen.truncate(REMEMBERED_IDS);
        }
    }

    fn object(&mut self, schema: &Value) -> Value {
        let mut object = json!({});
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let required = schema["required"].as_array();
            let is_required = required.is_some_and(|names| names.iter().any(|other| other == name));
            let has_ids = schema["properties"]["id"].is_object();
            let one_in = match name.as_str() {
                "app" | "window" => continue,
                name if is_required || USUAL.contains(&name) => 1,
                "query" if !has_ids => 1,
                "query" | "role" | "within" | "nth" => 30,
                _ => 6,
            };
            if self.rng.usize(..one_in) == 0 {
                object[name] = self.value(name, property);
            }
        }
        object
    }

    fn value(&mut self, name: &str, schema: &Value) -> Value {
        let rng = &mut self.rng;
        if name.ends_with("_ms") {
            return rng.u64(1..=10).into();
        }
        if rng.usize(..100) == 0 {
            let wild = json!(["NaN", -1, 1e300, "", [], {"a": null}, "../x", "x".repeat(3000)]);
            return rng.choice(wild.as_array().unwrap()).unwrap().clone();
        }
        if let Some(choices) = schema["enum"].as_array() {
            return rng.choice(choices).unwrap().clone();
        }
        let mut one_of = |words: &[&str]| Value::from(*rng.choice(words).unwrap());
        match (schema["type"].as_str().unwrap(), name) {
            ("object", _) => self.object(schema),
            ("array", _) => json!([self.value(name, &schema["items"])]),
            ("boolean", _) => self.rng.bool().into(),
            (_, "width" | "height") => self.rng.u32(500..900).into(),
            (_, "delta_x" | "delta_y") => self.rng.i32(-400..400).into(),
            ("number", _) => self.rng.u32(..600).into(),
            (_, "max_bytes" | "max_width") => self.rng.u32(1000..5000).into(),
            ("integer", _) => self.rng.u32(1..4).into(),
            (_, "keystroke") => one_of(&KEYS),
            (_, "role") => one_of(&["button", "textbox", "listitem", "option"]),
            (_, "modifiers") => one_of(&["shift", "ctrl"]),
            (_, "color") => one_of(&["#f00", "#00ff0080"]),
            (_, "name" | "left" | "right" | "key" | "keys" | "group") => {
                one_of(&["a", "b", "input::SelectAll"])
            }
            (_, "id" | "ids" | "from_id" | "to_id" | "within") => {
                let (fixed, draw) = (one_of(&IDS), self.rng.usize(..));
                match self.rng.bool() {
                    true => fixed,
                    false => self.seen[draw % self.seen.len()].clone().into(),
                }
            }
            _ => one_of(&WORDS),
        }
    }
}
