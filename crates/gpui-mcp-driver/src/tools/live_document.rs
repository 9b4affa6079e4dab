//! Reads and replaces the sources of an interface that is written in HTML.

use super::offers::act;
use crate::{
    act::action::Outcome,
    args::{
        arguments::{Format, Int, Whole, arguments, choice},
        quote::{counted, quote, quote_within, word},
    },
    call::{Call, Output, Tool},
    limits::WAIT_TIMEOUT,
};
use gpui_mcp_protocol::{
    ChangedLines, DocumentEdit, GetLiveDocument, PreviewLiveDocument, Previewed, Result,
    SourceDiagnostic, bail, limits,
};
use serde_json::json;

/// As arguments and results name the sources, in the protocol's order.
const SOURCES: [&str; 3] = ["html", "css", "bindings_ron"];
const SHOWN_DIAGNOSTICS: usize = 20;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("get_live_document", "Give the revision, sources (as JSON strings) and diagnostics of an interface that is written in HTML.", get_live_document)
            .listed().reads().per_app(),
        Tool::new("preview_live_document", "Replace whole sources of the live document, in memory only: all or none. Gives the new revision, diagnostics and what changed. To keep an edit, write it to the files.", preview_live_document)
            .listed().harmless().unrecorded(),
    ]
}

/// An index into [`SOURCES`].
#[derive(Clone, Copy)]
struct Source(usize);

choice!(Source { "html" => Source(0), "css" => Source(1), "bindings_ron" => Source(2) });

arguments! {
    struct Get {
        /// Give only this source
        only: Option<Source>,
        /// For a result of more than 24 KB
        max_bytes: Option<Int<1000, { 8 << 20 }>>,
        format: Option<Format>,
    }

    struct Preview {
        /// From get_live_document, or the last preview
        expected_revision: Whole,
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
    let document = call.app()?.request(&GetLiveDocument {})?;
    let diagnostics = diagnostic_lines(&document.diagnostics);
    let mut text = format!("live document revision={}", document.revision);
    let mut object = json!({
        "revision": document.revision,
        "diagnostics": shown(&document.diagnostics),
        "left_out": {},
    });
    let frame = diagnostics.len().max(object.to_string().len()) + 600;
    let mut room = call.reply.budget.get().saturating_sub(frame);
    for (index, (name, source)) in SOURCES.into_iter().zip(document.sources()).enumerate() {
        if get.only.is_some_and(|only| only.0 != index) {
            continue;
        }
        let (file, quoted) = (word(&source.file), quote(&source.text));
        object["files"][name] = source.file.as_str().into();
        // Part of a source is no use to an edit, which replaces all of it.
        if let Some(left) = room.checked_sub(file.len() + quoted.len()) {
            room = left;
            text += &format!("\n{name} {file} {quoted}");
            object[name] = source.text.as_str().into();
        } else {
            let needed = frame + file.len() + quoted.len();
            let advice = format!("ask with only={name} and max_bytes={needed}");
            text += &format!("\n{name} {file} is left out; {advice}");
            object["left_out"][name] = advice.into();
        }
    }
    Ok(match get.format {
        Some(Format::Json) => call.reply.json(&object),
        _ => (text + &diagnostics).into(),
    })
}

fn preview_live_document(call: &Call, preview: Preview) -> Result<Output> {
    let edit = DocumentEdit {
        html: preview.html,
        css: preview.css,
        bindings: preview.bindings_ron,
    };
    if edit == DocumentEdit::default() {
        bail!(InvalidArgument, "give `html`, `css` or `bindings_ron`");
    }
    let bytes: usize = edit.texts().into_iter().flatten().map(str::len).sum();
    if bytes > limits::DOCUMENT_BYTES {
        bail!(
            Limit,
            "the sources have {bytes} bytes together, and may have {}; nothing was changed",
            limits::DOCUMENT_BYTES
        );
    }
    let request = PreviewLiveDocument {
        expected_revision: preview.expected_revision.0,
        edit,
    };
    let (previewed, text) = act(call, &request, (preview.outcome, WAIT_TIMEOUT), summary)?;
    Ok(match preview.format {
        Some(Format::Json) => call.reply.json(&json!({
            "revision": previewed.revision,
            "changed": previewed.changed,
            "diagnostics": shown(&previewed.diagnostics),
        })),
        _ => text.into(),
    })
}

fn summary(previewed: &Previewed) -> Result<String> {
    let (revision, diagnostics) = (previewed.revision, diagnostic_lines(&previewed.diagnostics));
    if previewed.refused {
        bail!(
            InvalidArgument,
            "the edit was refused, and the document stays at revision={revision}{diagnostics}"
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

fn shown(diagnostics: &[SourceDiagnostic]) -> &[SourceDiagnostic] {
    &diagnostics[..diagnostics.len().min(SHOWN_DIAGNOSTICS)]
}

fn diagnostic_lines(diagnostics: &[SourceDiagnostic]) -> String {
    let line = |found: &SourceDiagnostic| {
        let severity = if found.error { "error" } else { "warning" };
        let (file, message) = (word(&found.file), quote_within(&found.message, 300));
        let (line, column) = (found.line, found.column);
        format!("\n  {severity} {file}:{line}:{column} {message}")
    };
    let mut lines: String = shown(diagnostics).iter().map(line).collect();
    if diagnostics.len() > SHOWN_DIAGNOSTICS {
        lines += "\n  … more follow once these are mended";
    }
    lines
}
