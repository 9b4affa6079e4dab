//! Marks that the agent draws over a window, for the person to see.

use crate::{
    act::view::View,
    args::{
        arguments::{Delta, Format, Int, Nested, Pixels, Timeout, arguments, choice},
        quote::{counted, quote_short, word},
    },
    call::{Call, Output, Tool},
    limits::ACTION_TIMEOUT,
    tree::{
        line::{bounds_json, bounds_text, without_nulls},
        locator::{Ability, Locator},
    },
};
use gpui_mcp_protocol::{
    Annotate, Annotation, AnnotationSpec, AnnotationStyle, AnnotationTarget, Error,
    ListAnnotations, Rect, RemoveAnnotations, Result, bail, limits,
};
use serde_json::{Value, json};

const HIGHLIGHTS: &str = "highlights";
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("annotate_elements", "Mark elements or rectangles in the window for the person to see. A mark follows its element; reusing a key replaces it.", annotate_elements).listed().harmless().unrecorded(),
        Tool::new("list_annotations", "List the window's annotations, the app's own too, and where each is drawn.", list_annotations).reads(),
        Tool::new("remove_annotations", "Remove the annotations with these keys or in this group; given neither, all.", remove_annotations).harmless().unrecorded(),
        Tool::new("highlight_elements", "Outline elements, in the annotation group `highlights`.", highlight_elements).harmless().unrecorded(),
        Tool::new("clear_highlights", "Remove the annotation group `highlights`.", clear_highlights).harmless().unrecorded(),
    ]
}

choice!(AnnotationStyle {
    "outline" => AnnotationStyle::Outline,
    "fill" => AnnotationStyle::Fill,
    "outline_fill" => AnnotationStyle::OutlineFill,
});

arguments! {
    struct Area { x: Delta, y: Delta, width: Pixels, height: Pixels }

    #[derive(Default)]
    struct Mark {
        target: Locator,
        rect: Option<Nested<Area>>,
        key: Option<String>,
        label: Option<String>,
        style: Option<AnnotationStyle>,
        /// #RRGGBB or #RRGGBBAA
        color: Option<String>,
        group: Option<String>,
        ttl_ms: Option<Int<1, DAY_MS>>,
    }

    struct Marks { annotations: Vec<Nested<Mark>>, timeout_ms: Option<Timeout> }

    struct Listing { format: Option<Format> }

    struct Removal { keys: Option<Vec<String>>, group: Option<String> }

    struct Highlights {
        ids: Vec<String>,
        /// #RRGGBB or #RRGGBBAA
        color: Option<String>,
        timeout_ms: Option<Timeout>,
    }
}

/// Clients that must fill every argument send empty strings.
fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.is_empty())
}

impl Mark {
    fn spec(self, view: &mut View) -> Result<AnnotationSpec> {
        let target = match (self.rect, self.target.is_given()) {
            (
                Some(Nested(Area {
                    x,
                    y,
                    width,
                    height,
                })),
                false,
            ) => AnnotationTarget::Rect(Rect::new(x.0, y.0, width.0, height.0)),
            (None, true) => {
                let index = view.find(&self.target, Ability::Anything)?;
                let node = &view.ui[index];
                let id = node.id.clone().filter(|id| id.len() <= limits::LABEL_BYTES);
                id.map_or(AnnotationTarget::Key(node.key), AnnotationTarget::Node)
            }
            _ => bail!(InvalidArgument, "give one of `id`, `query` and `rect`"),
        };
        let mut spec = AnnotationSpec::new(target).with_style(self.style.unwrap_or_default());
        spec.key = given(self.key);
        spec.label = given(self.label);
        spec.color = given(self.color);
        spec.group = given(self.group);
        spec.ttl_ms = self.ttl_ms.map(|ms| ms.0);
        Ok(spec)
    }
}

fn annotate(call: &Call, marks: Vec<Mark>, timeout_ms: Option<Timeout>) -> Result<String> {
    if marks.is_empty() {
        bail!(
            InvalidArgument,
            "name at least one element or rectangle to mark"
        );
    }
    if marks.len() > limits::ANNOTATIONS {
        bail!(
            Limit,
            "a window has at most {} annotations",
            limits::ANNOTATIONS
        );
    }
    call.set_timeout(timeout_ms, ACTION_TIMEOUT);
    let mut view = call.view()?;
    let specs = marks.into_iter().enumerate().map(|(index, mark)| {
        mark.spec(&mut view).map_err(|Error { code, message, .. }| {
            Error::new(
                code,
                format!("nothing was marked, since item {index} failed: {message}"),
            )
        })
    });
    let specs = specs.collect::<Result<_>>()?;
    let window = view.window.id;
    let drawn = view.request(&Annotate { window, specs })?;
    Ok(format!("set {}", listed(call, &drawn)))
}

fn annotate_elements(call: &Call, marks: Marks) -> Result<String> {
    let each = marks.annotations.into_iter().map(|mark| mark.0);
    annotate(call, each.collect(), marks.timeout_ms)
}

fn highlight_elements(call: &Call, wanted: Highlights) -> Result<String> {
    let mark = |id: String| {
        let key = format!("highlight:{}", id.trim_start_matches('#'));
        Mark {
            key: Some(key).filter(|key| key.len() <= limits::LABEL_BYTES),
            target: Locator::id(id),
            color: wanted.color.clone(),
            group: Some(HIGHLIGHTS.into()),
            ..Mark::default()
        }
    };
    annotate(
        call,
        wanted.ids.into_iter().map(mark).collect(),
        wanted.timeout_ms,
    )
}

fn list_annotations(call: &Call, Listing { format }: Listing) -> Result<Output> {
    let view = call.view()?;
    let all = view.request(&ListAnnotations {
        window: view.window.id,
    })?;
    if format == Some(Format::Json) {
        let (annotations, left_out) = call.reply.fitting(all.iter().map(as_json));
        return Ok(call
            .reply
            .json(&json!({"annotations": annotations, "left_out": left_out})));
    }
    Ok(listed(call, &all).into())
}

fn remove_annotations(call: &Call, Removal { keys, group }: Removal) -> Result<String> {
    let (view, group) = (call.view()?, given(group));
    // To the bridge no keys mean all, which an empty list does not ask for.
    if group.is_none() && keys.as_ref().is_some_and(Vec::is_empty) {
        bail!(
            InvalidArgument,
            "`keys` is empty; leave it out to remove all annotations"
        );
    }
    let keys = keys.unwrap_or_default();
    let removed = view.request(&RemoveAnnotations {
        window: view.window.id,
        keys: keys.clone(),
        group,
    })?;
    let words = |keys: Vec<&String>| {
        keys.into_iter()
            .map(|key| format!(" {}", word(key)))
            .collect::<String>()
    };
    let mut text = format!("removed {}", counted(removed.len(), "annotation"));
    if !removed.is_empty() {
        text += &format!(":{}", words(removed.iter().collect()));
    }
    let unknown: Vec<_> = keys.iter().filter(|key| !removed.contains(key)).collect();
    if !unknown.is_empty() {
        text += &format!("\nnot there, or expired:{}", words(unknown));
    }
    Ok(text)
}

fn clear_highlights(call: &Call, (): ()) -> Result<String> {
    let group = Some(HIGHLIGHTS.into());
    remove_annotations(call, Removal { keys: None, group })
}

fn element(spec: &AnnotationSpec) -> Option<String> {
    match &spec.target {
        AnnotationTarget::Node(id) => Some(id.trim_start_matches('#').into()),
        AnnotationTarget::Key(key) => Some(key.tag()),
        _ => None,
    }
}

fn listed(call: &Call, annotations: &[Annotation]) -> String {
    let (lines, left_out) = call.reply.fitting(annotations.iter().map(line));
    let mut text = counted(annotations.len(), "annotation") + &lines.concat();
    if left_out > 0 {
        text += &format!("\n  … and {left_out} more");
    }
    text
}

fn line(
    Annotation {
        key,
        spec,
        resolved,
        ..
    }: &Annotation,
) -> String {
    let mut text = format!("\n  key={}", word(key));
    text.extend(element(spec).map(|id| format!(" #{}", word(&id))));
    text.extend(
        spec.label
            .as_ref()
            .map(|label| format!(" {}", quote_short(label))),
    );
    text.extend(
        spec.group
            .as_ref()
            .map(|group| format!(" group={}", word(group))),
    );
    text.extend(spec.ttl_ms.map(|ms| format!(" ttl_ms={ms}")));
    text + &resolved.map_or(
        " not drawn while its element is absent, hidden or out of view".into(),
        |bounds| format!(" at {}", bounds_text(bounds)),
    )
}

fn as_json(
    Annotation {
        key,
        spec,
        resolved,
        ..
    }: &Annotation,
) -> Value {
    let mut object = without_nulls(json!({
        "key": key, "id": element(spec), "label": spec.label, "style": spec.style,
        "color": spec.color, "group": spec.group, "ttl_ms": spec.ttl_ms,
    }));
    object["resolved"] = resolved.map(bounds_json).into();
    object
}
