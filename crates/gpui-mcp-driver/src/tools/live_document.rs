//! Reads and edits the files of an interface that is written in HTML.

mod diagnostics;

use super::offers::act;
use crate::{
    act::action::Outcome,
    args::{
        arguments::{Format, Int, Nested, Whole, arguments},
        quote::{counted, quote, word},
    },
    call::{Call, Output, Tool},
    limits::WAIT_TIMEOUT,
};
use gpui_mcp_protocol::{
    ChangedLines, DocumentEdit, GetLiveDocument, PreviewLiveDocument, Previewed, Result,
    SourceDiagnostic, TextEdit, WithText, bail,
};
use serde_json::json;

/// As arguments and results name the sources, in the protocol's order.
const SOURCES: [&str; 3] = ["html", "css", "bindings_ron"];
const NAMED_FILES: usize = 30;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("get_live_document", "Give the revision, sources (as JSON strings) and diagnostics of an interface that is written in HTML.", get_live_document)
            .listed().reads().per_app(),
        Tool::new("preview_live_document", "Edit the live document, in memory only: all or none. Gives the revision, new warnings and what changed. To keep an edit, write it to the files.", preview_live_document)
            .listed().harmless().unrecorded(),
    ]
}

arguments! {
    struct Get {
        /// html, css, bindings_ron or a file's name
        only: Option<String>,
        /// For a result of more than 24 KB
        max_bytes: Option<Int<1000, { 8 << 20 }>>,
        format: Option<Format>,
    }

    struct Replacement { file: String, old: String, new: String }

    struct Preview {
        /// From get_live_document, or the last preview
        expected_revision: Whole,
        /// Each replaces one unique text
        edits: Option<Vec<Nested<Replacement>>>,
        html: Option<String>,
        css: Option<String>,
        bindings_ron: Option<String>,
        outcome: Outcome,
        format: Option<Format>,
    }
}

fn get_live_document(call: &Call, get: Get) -> Result<Output> {
    if let Some(Int(most)) = get.max_bytes {
        call.reply.budget.set(most as usize);
    }
    let role = |only: &String| SOURCES.iter().position(|it| it.eq_ignore_ascii_case(only));
    let only = get.only.filter(|it| !it.is_empty());
    let by_role = only.as_ref().and_then(role);
    let by_name = only.clone().filter(|_| by_role.is_none());
    let with_text = by_name.clone().map_or(WithText::Sources, WithText::File);
    let document = call.app()?.request(&GetLiveDocument { with_text })?;

    let mut notes = String::new();
    let mut object = json!({
        "revision": document.revision,
        "diagnostics": diagnostics::json(&document.diagnostics),
        "left_out": {},
    });
    let previewed = document.files().filter(|it| it.previewed);
    let others = document.others.iter().filter(|_| only.is_none());
    for (key, heading, files) in [
        (
            "other_files",
            "other files, for `only`",
            Vec::from_iter(others),
        ),
        (
            "previewed",
            "previewed, not saved",
            Vec::from_iter(previewed),
        ),
    ] {
        let names = Vec::from_iter(files.iter().take(NAMED_FILES).map(|it| &*it.file));
        if !names.is_empty() {
            let words = Vec::from_iter(names.iter().map(|it| word(it)));
            notes += &format!("\n{heading}: {}", words.join(", "));
            object[key] = names.into();
        }
        if let Some(more @ 1..) = files.len().checked_sub(NAMED_FILES) {
            notes += &format!(" and {more} more");
            object["left_out"][key] = format!("{more} more").into();
        }
    }
    notes += &diagnostics::lines(&document.diagnostics);
    let mut text = format!("live document revision={}", document.revision);
    let frame = notes.len().max(object.to_string().len()) + 600;
    let mut room = call.reply.budget.get().saturating_sub(frame);
    for (index, source) in document.files().enumerate() {
        let name = match (by_role, &by_name) {
            (_, Some(name)) if *name == source.file => "text",
            (Some(role), _) if role == index => SOURCES[index],
            (None, None) if index < SOURCES.len() => SOURCES[index],
            _ => continue,
        };
        let (file, quoted) = (word(&source.file), quote(&source.text));
        object["files"][name] = source.file.as_str().into();
        // A part could be taken for the whole, and sent back in its place.
        if let Some(left) = room.checked_sub(file.len() + quoted.len()) {
            room = left;
            text += &format!("\n{name} {file} {quoted}");
            object[name] = source.text.as_str().into();
        } else {
            let needed = frame + file.len() + quoted.len();
            let asked = if by_name.is_some() { &*file } else { name };
            let advice = format!("ask with only={asked} and max_bytes={needed}");
            text += &format!("\n{name} {file} is left out; {advice}");
            object["left_out"][name] = advice.into();
        }
    }
    Ok(match get.format {
        Some(Format::Json) => call.reply.json(&object),
        _ => (text + &notes).into(),
    })
}

fn preview_live_document(call: &Call, preview: Preview) -> Result<Output> {
    let replacement = |Nested(Replacement { file, old, new })| TextEdit { file, old, new };
    let edit = DocumentEdit {
        edits: preview
            .edits
            .into_iter()
            .flatten()
            .map(replacement)
            .collect(),
        html: preview.html,
        css: preview.css,
        bindings: preview.bindings_ron,
    };
    if edit == DocumentEdit::default() {
        bail!(
            InvalidArgument,
            "give `edits`, `html`, `css` or `bindings_ron`"
        );
    }
    edit.check_size()?;
    let request = PreviewLiveDocument {
        expected_revision: preview.expected_revision.0,
        edit,
    };
    let app = call.app()?;
    let with_text = WithText::None;
    let status = GetLiveDocument { with_text };
    let mut known = app.request(&status)?.diagnostics;
    let summary = |previewed: &Previewed| summary(previewed, &known);
    let (previewed, mut text) = act(call, &request, (preview.outcome, WAIT_TIMEOUT), summary)?;
    let mut news = diagnostics::not_in(&known, &previewed.diagnostics);
    // Some faults, such as a missing font, show only once the page is drawn.
    if let Ok(drawn) = app.request(&status) {
        known.extend(previewed.diagnostics);
        let late = diagnostics::not_in(&known, &drawn.diagnostics);
        text += &diagnostics::lines(&late);
        news.extend(late);
    }
    Ok(match preview.format {
        Some(Format::Json) => call.reply.json(&json!({
            "revision": previewed.revision,
            "changed": previewed.changed,
            "diagnostics": diagnostics::json(&news),
        })),
        _ => text.into(),
    })
}

/// `known` are the diagnostics from before the edit.
fn summary(previewed: &Previewed, known: &[SourceDiagnostic]) -> Result<String> {
    let revision = previewed.revision;
    let (errors, warnings): (Vec<_>, Vec<_>) = previewed
        .diagnostics
        .iter()
        .cloned()
        .partition(|it| it.error);
    let news = diagnostics::not_in(known, &warnings);
    let remain = warnings
        .iter()
        .filter(|it| !it.unused && !news.contains(it))
        .count();
    let mut diagnostics = diagnostics::lines(&[errors, news].concat());
    if previewed.refused {
        bail!(
            InvalidArgument,
            "the edit was refused, and the document stays at revision={revision}{diagnostics}"
        );
    }
    if remain > 0 {
        diagnostics += &format!(
            "\n  still {}, in get_live_document",
            counted(remain, "earlier warning")
        );
    }
    let run = |run: &ChangedLines| {
        let (file, removed) = (word(&run.file), counted(run.removed, "line"));
        format!("\n  {file}:{} {removed} became {}", run.line, run.added)
    };
    let changed: String = previewed.changed.iter().map(run).collect();
    Ok(format!(
        "previewing revision={revision}{changed}{diagnostics}"
    ))
}
