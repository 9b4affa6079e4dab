//! An element's styles as a report: what it sets, what was drawn, and the causes of both.

mod causes;
mod rules;

use crate::{
    args::quote::{pixels, quote_short, word},
    tree::line::{bounds_json, bounds_text, without_nulls},
};
use gpui_mcp_protocol::{Properties, Rect, StyledBox, Styles, WindowInfo};
use serde_json::{Map, Value, json};

/// Each heading of the text, and the starts of the names that stand under it. The rest is layout.
const GROUPS: [(&str, &[&str]); 3] = [
    ("box", &["margin", "border-width", "padding", "box-sizing"]),
    ("size", &["width", "height", "min-", "max-", "aspect-ratio"]),
    (
        "paint",
        &[
            "background",
            "border-",
            "box-shadow",
            "opacity",
            "visibility",
            "color",
        ],
    ),
];
const USUAL_TEXT: [(&str, &str); 8] = [
    ("font-style", "normal"),
    ("white-space", "normal"),
    ("text-align", "left"),
    ("text-align", "start"),
    ("direction", "ltr"),
    ("text-overflow", "none"),
    ("text-overflow", "clip"),
    ("line-clamp", "none"),
];

pub struct Report<'a> {
    styles: &'a Styles,
    /// Sentences, each under its heading.
    causes: Vec<(&'static str, String)>,
}

impl<'a> Report<'a> {
    pub fn new(styles: &'a Styles, window: &WindowInfo) -> Self {
        let window = Rect::new(0.0, 0.0, window.width, window.height);
        let causes = causes::all(styles, window);
        Self { styles, causes }
    }

    pub fn text(&self, heading: String) -> String {
        let Styles {
            target,
            around,
            inks,
            ..
        } = self.styles;
        let at = target
            .source
            .as_deref()
            .map(|source| format!(" at {}", word(source)));
        let mut lines = vec![heading + &at.unwrap_or_default()];
        let mut add = |name: &str, text: String| {
            lines.extend((!text.is_empty()).then(|| format!("{name}: {text}")));
        };
        add("bounds", bounds_text(target.bounds));
        for group in ["box", "size", "layout", "paint"] {
            add(group, listed(in_group(target, group)));
        }
        let is_usual = |(name, value): &&(String, String)| USUAL_TEXT.contains(&(name, value));
        add(
            "text",
            listed(target.looks.text.iter().filter(|own| !is_usual(own))),
        );
        let color = target.looks.text.iter().find(|(name, _)| name == "color");
        if !matches!(&inks[..], [only] if Some(only) == color.map(|(_, value)| value)) {
            add("text drawn in", inks.join(", "));
        }
        for (state, set) in &target.looks.states {
            add(&format!("on {state}"), listed(set.iter()));
        }
        if let Some(parent) = around.first() {
            let layout = in_group(parent, "layout").chain(in_group(parent, "box"));
            add(
                "parent",
                format!("{} {}", named(parent), listed(layout))
                    .trim_end()
                    .into(),
            );
        }
        for (name, sentence) in &self.causes {
            add(name, sentence.clone());
        }
        lines.extend(rules::lines(&self.styles.rules));
        lines.join("\n  ")
    }

    pub fn json(&self, id: String) -> Value {
        let Styles {
            target,
            around,
            inks,
            ..
        } = self.styles;
        let object = |all: &Properties| {
            Map::from_iter(all.iter().map(|(name, value)| (name.clone(), json!(value))))
        };
        let of_box = |own: &StyledBox| {
            without_nulls(json!({
                "id": own.id,
                "source": own.source,
                "bounds": bounds_json(own.bounds),
                "style": own.looks.own.as_ref().map(object),
            }))
        };
        let states = target.looks.states.iter();
        let mut all = of_box(target);
        all["id"] = id.into();
        all["text"] = object(&target.looks.text).into();
        all["text_drawn_in"] = json!(inks);
        all["states"] =
            Map::from_iter(states.map(|(state, set)| (state.clone(), object(set).into()))).into();
        all["parent"] = around.first().map(of_box).into();
        all["causes"] = (self.causes.iter())
            .map(|(of, why)| json!({"of": of, "why": why}))
            .collect();
        all["rules"] = rules::json(&self.styles.rules);
        without_nulls(all)
    }
}

fn in_group<'a>(own: &'a StyledBox, group: &'a str) -> impl Iterator<Item = &'a (String, String)> {
    let group_of = |name: &str| {
        let mut groups = GROUPS.iter();
        let found = groups.find(|(_, starts)| starts.iter().any(|start| name.starts_with(start)));
        found.map_or("layout", |(group, _)| group)
    };
    let all = own.looks.own.iter().flatten();
    all.filter(move |(name, _)| group_of(name) == group)
}

/// `padding=8px 4px; display=flex`
fn listed<'a>(properties: impl Iterator<Item = &'a (String, String)>) -> String {
    let one = |(name, value): &(String, String)| {
        let sides = Vec::from_iter(value.split(' '));
        let value = match sides[..] {
            _ if name == "font-family" || name == "drawn-with" => quote_short(value),
            _ if name.starts_with("grid") || name == "background" => value.clone(),
            [top, right, bottom, left] if (top, right) == (bottom, left) && top == right => {
                top.into()
            }
            [top, right, bottom, left] if (top, right) == (bottom, left) => {
                format!("{top} {right}")
            }
            _ => value.clone(),
        };
        format!("{name}={value}")
    };
    Vec::from_iter(properties.map(one)).join("; ")
}

/// `#sidebar (240x600 at src/app.rs:40)`
fn named(own: &StyledBox) -> String {
    let id = own
        .id
        .as_deref()
        .map_or("a box".into(), |id| format!("#{}", word(id)));
    let at = own
        .source
        .as_deref()
        .map(|source| format!(" at {}", word(source)));
    let (width, height) = (pixels(own.bounds.width), pixels(own.bounds.height));
    format!("{id} ({width}x{height}{})", at.unwrap_or_default())
}
