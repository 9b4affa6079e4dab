//! The document in the agent's tree, and the agent's edits to it.

use crate::{Diagnostic, Error, LiveHtml, runtime::Runtime};
use gpui::{App, Context, Window};
use gpui_mcp::{
    Bridge,
    hosting::{self, Act, DocumentHost},
};
use gpui_mcp_core::{
    backend::EditorState,
    protocol::{HeldEffect, LiveDocument, SourceDiagnostic, SourceFile, Value},
    scene::Document,
};
use gpui_mcp_html_markup::Bundle;
use std::{rc::Rc, sync::Arc};

struct Host {
    runtime: Rc<Runtime>,
    holders: Vec<u64>,
}

/// `holders` are the custom elements that were drawn, in that order.
pub fn attach(runtime: &Rc<Runtime>, holders: Vec<u64>, window: &mut Window) {
    hosting::attach(window, || {
        let runtime = runtime.clone();
        Box::new(Host { runtime, holders })
    });
}

impl DocumentHost for Host {
    fn describe(&self, styled: bool) -> (Arc<Document>, Vec<u64>) {
        let document = match styled {
            true => self.runtime.page.borrow().describe_with_styles(),
            false => self.runtime.page.borrow_mut().describe(),
        };
        (document, self.holders.clone())
    }

    fn editor(&self, key: u64) -> Option<EditorState> {
        self.runtime.page.borrow().editor(Some(key))
    }

    fn act(&self, key: u64, act: Act, window: &mut Window, cx: &mut App) -> bool {
        self.runtime.read_states(cx);
        let mut page = self.runtime.page.borrow_mut();
        let outcome = match act {
            Act::Focus => page.focus(key),
            Act::SetValue(Value::Number(number)) => page.set_value(key, (*number).into()),
            Act::SetValue(Value::Text(text)) => page.set_value(key, text.into()),
            Act::ScrollBy(delta) => page.scroll_by(key, delta),
            Act::ScrollToRow(row) => page.scroll_to_row(key, row),
        };
        drop(page);
        (outcome.map(|outcome| self.runtime.finish(outcome, window, cx))).is_some()
    }
}

pub fn tell_refused(error: &Error) {
    let mut errors = error.diagnostics().iter().filter(|it| it.is_error());
    hosting::tell(&HeldEffect::SaveRefused {
        error: errors.next().map(ToString::to_string).unwrap_or_default(),
        others: errors.count(),
    });
}

pub fn tell_taken() {
    hosting::tell(&HeldEffect::SaveTaken);
}

pub fn tell_lost(loss: &Diagnostic) {
    let warning = format!("{}: {}", loss.file, loss.message);
    hosting::tell(&HeldEffect::PreviewLost { warning });
}

impl LiveHtml {
    /// Lets agents read the sources and preview edits to them. No file is written.
    pub fn offer(&self, bridge: &Bridge, cx: &mut Context<Self>) {
        let (reader, editor) = (cx.weak_entity(), cx.weak_entity());
        bridge.live_document(
            move |_, cx| {
                (reader.upgrade()).map_or_else(Default::default, |v| v.read(cx).document())
            },
            move |texts, _, cx| {
                let previewed = editor.update(cx, |view, cx| view.preview(texts, cx));
                previewed.unwrap_or_else(|_| {
                    let gone = Diagnostic::error(Bundle::HTML, 1, 1, "the view has been closed");
                    Err(vec![convert(gone)])
                })
            },
        );
    }

    /// The names of the HTML, the CSS and the bindings.
    fn names(&self) -> [&'static str; 3] {
        const JSON: &str = "app.bindings.json";
        let in_json = self.sources.shown().get(JSON).is_some() || !cfg!(feature = "ron");
        let bindings = if in_json { JSON } else { "app.bindings.ron" };
        [Bundle::HTML, Bundle::CSS, bindings]
    }

    fn document(&self) -> LiveDocument {
        let (bundle, names) = (self.sources.shown(), self.names());
        let source = |file: &str, text: String| SourceFile {
            file: file.into(),
            text,
            previewed: self.sources.is_previewed(file),
        };
        let [html, css, bindings] =
            names.map(|file| source(file, bundle.text(file).unwrap_or_default().into()));
        let others = bundle.files().map(|(file, _)| file);
        let others = others.filter(|file| Bundle::is_text(file) && !names.contains(file));
        LiveDocument {
            revision: self.revision(),
            html,
            css,
            bindings,
            others: others
                .filter_map(|file| Some(source(file, bundle.text(file)?.into())))
                .collect(),
            diagnostics: self.diagnostics().into_iter().map(convert).collect(),
        }
    }

    fn preview(
        &mut self,
        texts: Vec<SourceFile>,
        cx: &mut Context<Self>,
    ) -> Result<(), Vec<SourceDiagnostic>> {
        let texts = Vec::from_iter(texts.into_iter().map(|it| (it.file, it.text)));
        let refused = |error: Error| error.0.into_iter().map(convert).collect();
        self.edit(cx, |sources, show| sources.preview(texts, show))
            .map_err(refused)
    }
}

fn convert(diagnostic: Diagnostic) -> SourceDiagnostic {
    SourceDiagnostic {
        error: diagnostic.is_error(),
        file: diagnostic.file,
        line: diagnostic.line,
        column: diagnostic.column,
        message: diagnostic.message,
        times: diagnostic.also.len() + 1,
        also: diagnostic.also,
        unused: diagnostic.unused,
    }
}
