//! One window's annotations: checks them, follows their elements, and expires them.

use gpui_mcp_protocol::{
    Annotation, AnnotationSpec, AnnotationStyle, AnnotationTarget, Key, Node, Rect, Result, bail,
    limits,
};
use std::time::{Duration, Instant};

const DEFAULT_COLOR: u32 = 0xff3d_71ff;
const FILL_ALPHA: u32 = 0x48;

/// Who changed the annotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum ChangedBy {
    /// An agent, through a tool.
    Agent,
    /// The app itself, through its `Automation`.
    App,
    /// One expired, or its element moved, appeared or went.
    Bridge,
}

/// A window's annotations after a change.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[warn(missing_docs)]
pub struct AnnotationEvent {
    /// All that the window has now.
    pub annotations: Vec<Annotation>,
    /// Who made the change.
    pub changed_by: ChangedBy,
}

/// An annotation as it is painted. Colours are RGBA.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub bounds: Rect,
    pub outline: Option<u32>,
    pub fill: Option<u32>,
    /// The text of the tag, with its background and its ink.
    pub tag: Option<(String, u32, u32)>,
}

#[derive(Default)]
pub struct Annotations {
    entries: Vec<Entry>,
    made: u64,
    /// Each party once, in the order of their last changes.
    changes: Vec<ChangedBy>,
    wake_at: Option<Instant>,
    /// The app paints them itself.
    pub unpainted: bool,
}

struct Entry {
    annotation: Annotation,
    color: u32,
    /// The element's id changes when a twin comes or goes, but its key does not.
    element: Option<Key>,
    expires: Option<Instant>,
    drawn: bool,
}

pub struct Drawn {
    pub marks: Vec<Mark>,
    pub changed: bool,
    /// Another frame is needed then, for an annotation to go.
    pub wake_after: Option<Duration>,
}

impl Annotations {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn follow_elements(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| !matches!(entry.annotation.spec.target, AnnotationTarget::Rect(_)))
    }

    pub fn list(&self) -> Vec<Annotation> {
        self.entries
            .iter()
            .map(|entry| entry.annotation.clone())
            .collect()
    }

    /// Adds or replaces all of them or none.
    pub fn add(&mut self, specs: Vec<AnnotationSpec>, by: ChangedBy) -> Result<Vec<String>> {
        let mut added: Vec<Entry> = Vec::new();
        for spec in specs.into_iter().take(limits::ANNOTATIONS + 1) {
            let color = validate(&spec)?;
            let key = spec.key.clone().unwrap_or_else(|| self.unused_key());
            added.retain(|entry| entry.annotation.key != key);
            let annotation = Annotation::new(key, spec);
            added.push(Entry {
                annotation,
                color,
                element: None,
                expires: None,
                drawn: false,
            });
        }
        let keys: Vec<String> = added
            .iter()
            .map(|entry| entry.annotation.key.clone())
            .collect();
        let stays = |entry: &Entry| !keys.contains(&entry.annotation.key);
        if self.entries.iter().filter(|entry| stays(entry)).count() + keys.len()
            > limits::ANNOTATIONS
        {
            bail!(
                Limit,
                "a window has at most {} annotations; remove some first",
                limits::ANNOTATIONS
            );
        }
        self.entries.retain(stays);
        self.entries.extend(added);
        self.changed_by(by);
        Ok(keys)
    }

    fn unused_key(&mut self) -> String {
        loop {
            self.made += 1;
            let key = format!("mark-{}", self.made);
            if self.entries.iter().all(|entry| entry.annotation.key != key) {
                return key;
            }
        }
    }

    pub fn remove(&mut self, keys: &[String], group: Option<&str>, by: ChangedBy) -> Vec<String> {
        let all = keys.is_empty() && group.is_none();
        let removed = self.entries.extract_if(.., |Entry { annotation, .. }| {
            all || keys.contains(&annotation.key)
                || (group.is_some() && annotation.spec.group.as_deref() == group)
        });
        let removed: Vec<String> = removed.map(|entry| entry.annotation.key).collect();
        if !removed.is_empty() {
            self.changed_by(by);
        }
        removed
    }

    fn changed_by(&mut self, by: ChangedBy) {
        self.changes.retain(|other| *other != by);
        self.changes.push(by);
    }

    pub fn take_events(&mut self) -> Vec<AnnotationEvent> {
        let changes = std::mem::take(&mut self.changes).into_iter();
        changes
            .map(|changed_by| AnnotationEvent {
                annotations: self.list(),
                changed_by,
            })
            .collect()
    }

    pub fn draw(&mut self, nodes: &[Node], now: Instant) -> Drawn {
        let before = self.entries.len();
        self.entries
            .retain(|entry| entry.expires.is_none_or(|end| now < end));
        let mut moved = self.entries.len() != before;
        for entry in &mut self.entries {
            let resolved = entry.resolve(nodes);
            moved |=
                std::mem::replace(&mut entry.drawn, true) && resolved != entry.annotation.resolved;
            entry.annotation.resolved = resolved;
            if let Some(ttl) = entry.annotation.spec.ttl_ms.filter(|_| resolved.is_some()) {
                entry.expires = entry
                    .expires
                    .or(now.checked_add(Duration::from_millis(ttl)));
            }
        }
        if moved {
            self.changed_by(ChangedBy::Bridge);
        }
        let next_end = self.entries.iter().filter_map(|entry| entry.expires).min();
        let asked = std::mem::replace(&mut self.wake_at, next_end);
        Drawn {
            marks: self
                .entries
                .iter()
                .filter(|_| !self.unpainted)
                .filter_map(Entry::mark)
                .collect(),
            changed: !self.changes.is_empty(),
            wake_after: next_end.filter(|_| next_end != asked).map(|end| end - now),
        }
    }
}

impl Entry {
    fn resolve(&mut self, nodes: &[Node]) -> Option<Rect> {
        let by_key = |key: Key| nodes.iter().find(|node| node.key == key);
        let node = match &self.annotation.spec.target {
            AnnotationTarget::Rect(rect) => return Some(*rect),
            AnnotationTarget::Key(key) => by_key(*key),
            AnnotationTarget::Node(id) => {
                let id = id.strip_prefix('#').unwrap_or(id);
                let named = |node: &&Node| {
                    node.id.as_deref() == Some(id) || (id.starts_with('~') && node.key.tag() == id)
                };
                nodes.iter().find(named).or_else(|| by_key(self.element?))
            }
            _ => None,
        }?;
        self.element = Some(node.key);
        node.visible()
    }

    fn mark(&self) -> Option<Mark> {
        let (spec, color) = (&self.annotation.spec, self.color);
        let [red, green, blue, alpha] = color.to_be_bytes().map(u32::from);
        let ink = if 2 * red + 7 * green + blue > 1400 {
            0x0000_00ff
        } else {
            0xffff_ffff
        };
        // An opaque fill would hide what it marks.
        let fill = if alpha == 0xff {
            color & !0xff | FILL_ALPHA
        } else {
            color
        };
        Some(Mark {
            bounds: self.annotation.resolved?,
            outline: (spec.style != AnnotationStyle::Fill).then_some(color),
            fill: (spec.style != AnnotationStyle::Outline).then_some(fill),
            tag: spec
                .label
                .as_ref()
                .map(|label| (label.replace(char::is_control, " "), color | 0xff, ink)),
        })
    }
}

/// Gives the colour.
fn validate(spec: &AnnotationSpec) -> Result<u32> {
    let id = match &spec.target {
        AnnotationTarget::Node(id) => Some(id),
        AnnotationTarget::Rect(rect) => {
            let sane = <[f32; 4]>::from(*rect)
                .iter()
                .all(|value| value.abs() <= limits::COORDINATE);
            if !sane || rect.width <= 0.0 || rect.height <= 0.0 {
                bail!(
                    InvalidArgument,
                    "an annotation's rect needs finite numbers, and a width and height above zero"
                );
            }
            None
        }
        _ => None,
    };
    let texts = [
        ("key", spec.key.as_ref()),
        ("label", spec.label.as_ref()),
        ("group", spec.group.as_ref()),
        ("id", id),
    ];
    if let Some((what, _)) = texts
        .iter()
        .find(|(_, text)| text.is_some_and(|text| text.len() > limits::LABEL_BYTES))
    {
        bail!(
            Limit,
            "an annotation's {what} has at most {} bytes",
            limits::LABEL_BYTES
        );
    }
    let Some(text) = &spec.color else {
        return Ok(DEFAULT_COLOR);
    };
    let color = color::parse_color(text)
        .ok()
        .filter(|_| text.starts_with('#'));
    let Some(color) = color else {
        bail!(
            InvalidArgument,
            "{text:.40?} is not a colour; write #RGB, #RRGGBB or #RRGGBBAA"
        );
    };
    let rgba = color.to_alpha_color::<color::Srgb>().to_rgba8();
    Ok(u32::from_be_bytes(rgba.to_u8_array()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_hexadecimal() {
        for (text, rgba) in [
            ("#00F", Some(0x0000_ffff)),
            ("#12aB56", Some(0x12ab_56ff)),
            ("#12345680", Some(0x1234_5680)),
            ("#12345", None),
            ("#é1", None),
            ("#123 x", None),
            ("blue", None),
        ] {
            let spec = AnnotationSpec::node("a").with_color(text);
            assert_eq!(validate(&spec).ok(), rgba, "{text}");
        }
    }
}
