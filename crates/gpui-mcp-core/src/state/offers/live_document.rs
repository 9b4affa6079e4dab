//! The document that an app lets agents edit: revisions, sizes and what an edit changed.

mod replace;

use gpui_mcp_protocol::{
    ChangedLines, DocumentEdit, LiveDocument, Previewed, Result, SourceDiagnostic, SourceFile,
    WithText, bail, limits,
};

/// How many lines of a repeated warning are given.
const REPEATS: usize = 5;

/// The diagnostics of an edit that was not applied.
pub type Refusal = Vec<SourceDiagnostic>;

type Preview = dyn Fn(Vec<SourceFile>) -> Result<Result<(), Refusal>>;

/// The app's side of a live document.
pub struct DocumentBinding {
    pub get: Box<dyn Fn() -> Result<LiveDocument>>,
    /// Applies all of the new texts or none.
    pub preview: Box<Preview>,
}

impl DocumentBinding {
    pub(crate) fn read(&self, with_text: &WithText) -> Result<LiveDocument> {
        let mut document = (self.get)()?;
        if let WithText::File(name) = with_text {
            replace::find(&document, name)?;
        }
        let sources = [
            &mut document.html,
            &mut document.css,
            &mut document.bindings,
        ];
        for (at, source) in sources.into_iter().chain(&mut document.others).enumerate() {
            match with_text {
                WithText::Sources if at < 3 => {}
                WithText::File(name) if *name == source.file => {}
                _ => source.text.clear(),
            }
        }
        document.diagnostics = bounded(document.diagnostics);
        Ok(document)
    }

    pub(crate) fn edit(&self, expected: u64, edit: DocumentEdit) -> Result<Previewed> {
        let before = (self.get)()?;
        let revision = before.revision;
        if revision != expected {
            bail!(
                StaleRevision,
                "the document is at revision {revision}, not {expected}, so nothing was changed; get_live_document has its sources now"
            );
        }
        edit.check_size()?;
        let (texts, changed) = new_texts(&before, &edit)?;
        if let Err(diagnostics) = (self.preview)(texts)? {
            return Ok(Previewed {
                refused: true,
                revision,
                diagnostics: bounded(diagnostics),
                changed: Vec::new(),
            });
        }
        let after = self.read(&WithText::None)?;
        Ok(Previewed {
            refused: false,
            revision: after.revision,
            changed,
            diagnostics: after.diagnostics,
        })
    }
}

/// The files that an edit changes, and the lines that each part of it changes.
fn new_texts(
    document: &LiveDocument,
    edit: &DocumentEdit,
) -> Result<(Vec<SourceFile>, Vec<ChangedLines>)> {
    let (mut files, mut changed) = (Vec::<SourceFile>::new(), Vec::new());
    let with_text = |old: &SourceFile, text| SourceFile {
        file: old.file.clone(),
        text,
        previewed: true,
    };
    for (text, old) in edit.texts().into_iter().zip(document.sources()) {
        if let Some(text) = text.filter(|text| **text != old.text) {
            let new = with_text(old, text.into());
            changed.extend(changed_lines((old, &new)));
            files.push(new);
        }
    }
    for (index, edit) in edit.edits.iter().enumerate() {
        let edited = files.iter().position(|it| it.file == edit.file);
        let edited = edited.map(|at| files.remove(at));
        let old = edited
            .as_ref()
            .map_or_else(|| replace::find(document, &edit.file), Ok)?;
        let new = with_text(old, replace::apply(&old.text, edit, index, document)?);
        changed.extend(changed_lines((old, &new)));
        files.push(new);
    }
    Ok((files, changed))
}

/// Errors come first, so that warnings cannot crowd them out.
fn bounded(mut diagnostics: Vec<SourceDiagnostic>) -> Vec<SourceDiagnostic> {
    diagnostics.sort_by_key(|diagnostic| !diagnostic.error);
    diagnostics.truncate(limits::DIAGNOSTICS);
    for SourceDiagnostic { message, also, .. } in &mut diagnostics {
        also.truncate(REPEATS);
        message.truncate(limits::cut(message, limits::NAME_BYTES).len());
    }
    diagnostics
}

fn changed_lines((old, new): (&SourceFile, &SourceFile)) -> Option<ChangedLines> {
    if old.text == new.text {
        return None;
    }
    let [before, after] = [old, new].map(|it| it.text.split_inclusive('\n').collect::<Vec<_>>());
    let same = |(a, b): &(&&str, &&str)| a == b;
    let head = before.iter().zip(&after).take_while(same).count();
    let (before, after) = (&before[head..], &after[head..]);
    let from_the_end = before.iter().rev().zip(after.iter().rev());
    let tail = from_the_end.take_while(same).count();
    Some(ChangedLines {
        file: new.file.clone(),
        line: head + 1,
        removed: before.len() - tail,
        added: after.len() - tail,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use gpui_mcp_protocol::{Code, TextEdit};
    use std::{cell::RefCell, rc::Rc};

    fn source(text: &str) -> SourceFile {
        SourceFile {
            file: "app.html".into(),
            text: text.into(),
            previewed: false,
        }
    }

    #[test]
    fn the_changed_run_is_the_shortest() {
        for (old, new, run) in [
            ("a\nb\n", "a\nb\n", None),
            ("a\nb\nc\n", "a\nx\ny\nc\n", Some((2, 1, 2))),
            ("a\na\n", "a\n", Some((2, 1, 0))),
            ("", "a", Some((1, 0, 1))),
            ("a", "a\n", Some((1, 1, 1))),
        ] {
            let found = changed_lines((&source(old), &source(new)));
            let found = found.map(|run| (run.line, run.removed, run.added));
            assert_eq!(found, run, "{old:?} to {new:?}");
        }
    }

    #[test]
    fn only_a_current_sound_and_small_edit_is_applied() {
        let document = Rc::new(RefCell::new(LiveDocument {
            css: source("p {}"),
            ..LiveDocument::default()
        }));
        let (read, written) = (document.clone(), document.clone());
        let binding = DocumentBinding {
            get: Box::new(move || Ok(read.borrow().clone())),
            preview: Box::new(move |mut texts| {
                let html = texts.remove(0).text;
                if html == "<script>" {
                    let mut found = vec![SourceDiagnostic::default(); 200];
                    found[199].error = true;
                    return Ok(Err(found));
                }
                let mut document = written.borrow_mut();
                (document.revision, document.html) = (document.revision + 1, source(&html));
                Ok(Ok(()))
            }),
        };
        let edit = |revision, html: &str| {
            let edit = DocumentEdit {
                html: Some(html.into()),
                ..DocumentEdit::default()
            };
            binding.edit(revision, edit).map_err(|fault| fault.code)
        };
        let fills = "x".repeat(limits::DOCUMENT_BYTES);
        assert_eq!(edit(1, "a"), Err(Code::StaleRevision));
        assert_eq!(edit(0, &format!("{fills}x")), Err(Code::Limit));
        let refused = edit(0, "<script>").unwrap();
        assert!(refused.refused && refused.diagnostics[0].error);
        assert_eq!(refused.diagnostics.len(), limits::DIAGNOSTICS);
        assert_eq!(document.borrow().revision, 0);
        let applied = edit(0, &fills).unwrap();
        assert_eq!((applied.revision, applied.changed.len()), (1, 1));
    }

    fn themed() -> LiveDocument {
        let named = |file: &str, text| SourceFile {
            file: file.into(),
            ..source(text)
        };
        LiveDocument {
            html: source("<p>one</p>\n<p>two</p>\n<p>three</p>\n"),
            css: named("app.css", ""),
            bindings: named("app.bindings.ron", "aaa"),
            others: vec![named("dark/theme.css", "a {}\r\np {\r\n  color: red }")],
            ..LiveDocument::default()
        }
    }

    fn edited(edits: &[[&str; 3]]) -> Result<(Vec<SourceFile>, Vec<ChangedLines>)> {
        let edit = |parts: &[&str; 3]| {
            let [file, old, new] = parts.map(String::from);
            TextEdit { file, old, new }
        };
        let edit = DocumentEdit {
            edits: edits.iter().map(edit).collect(),
            ..DocumentEdit::default()
        };
        new_texts(&themed(), &edit)
    }

    #[test]
    fn edits_build_on_each_other_in_any_file() {
        let (files, changed) = edited(&[
            ["app.css", "", "b {}"],
            ["app.html", "three", "3"],
            ["dark/theme.css", "red", "teal"],
            ["app.html", "two</p>\n<p>3", "2"],
        ])
        .unwrap();
        assert_eq!(
            Vec::from_iter(files.iter().map(|it| &*it.text)),
            [
                "b {}",
                "a {}\r\np {\r\n  color: teal }",
                "<p>one</p>\n<p>2</p>\n"
            ]
        );
        let runs = changed.iter().map(|it| (it.line, it.removed, it.added));
        assert_eq!(
            Vec::from_iter(runs),
            [(1, 0, 1), (3, 1, 1), (3, 1, 1), (2, 2, 1)]
        );
    }

    #[test]
    fn an_edit_that_does_not_fit_says_where_it_looked() {
        for (file, old, expected) in [
            (
                "app.html",
                "<p>",
                "is in app.html 3 times, at lines 1, 2, 3; give more",
            ),
            ("app.bindings.ron", "aa", "is in app.bindings.ron 2 times"),
            ("app.html", "", "is empty"),
            (
                "app.html",
                "four",
                "is not in the 3 lines of app.html as it shows now; nothing",
            ),
            ("app.html", "color: red", "but it is in dark/theme.css"),
            (
                "dark/theme.css",
                "p {\n color: red",
                "but line 2 starts it with other white space",
            ),
            (
                "theme.css",
                "a",
                "no text file `theme.css`; did you mean `dark/theme.css`?",
            ),
        ] {
            let fault = edited(&[["app.css", "", "b {}"], [file, old, ""]]).unwrap_err();
            assert_eq!(fault.code, Code::InvalidArgument);
            assert!(fault.message.contains(expected), "{}", fault.message);
        }
    }

    #[test]
    fn only_the_texts_that_are_asked_for_are_sent() {
        let binding = DocumentBinding {
            get: Box::new(|| Ok(themed())),
            preview: Box::new(|_| Ok(Ok(()))),
        };
        let sent = |with_text| {
            let document = binding.read(&with_text).ok()?;
            Some(Vec::from_iter(
                document.files().map(|it| !it.text.is_empty()),
            ))
        };
        assert_eq!(sent(WithText::Sources).unwrap(), [true, false, true, false]);
        assert_eq!(
            sent(WithText::File("dark/theme.css".into())).unwrap(),
            [false, false, false, true]
        );
        assert_eq!(sent(WithText::None).unwrap(), [false; 4]);
        assert_eq!(sent(WithText::File("other.css".into())), None);
    }
}
