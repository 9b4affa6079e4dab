//! Drives `html5ever`, which knows no columns and no limits. It is fed one tag at a time, so that
//! each element has a place and an absurd document is given up early.

use super::{DEEPEST, MOST_BYTES, MOST_NODES, Parsed, PlainTexts, sink::Sink};
use crate::{
    Bundle, NodeId,
    diagnostic::{Place, Report, advance, excerpt},
};
use html5ever::{
    LocalName, TokenizerResult,
    tendril::StrTendril,
    tokenizer::{BufferQueue, Doctype, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer},
    tree_builder::{TreeBuilder, TreeBuilderOpts, TreeSink},
};
use std::cell::{Cell, RefCell};

const MOST_ATTRIBUTES: usize = 512;
/// The tokeniser compares each attribute of a tag with all before it, so longer tags are counted.
const LONG_TAG: usize = 2 * MOST_ATTRIBUTES;

struct Watcher<'a> {
    builder: TreeBuilder<NodeId, Sink>,
    report: RefCell<&'a mut Report>,
    /// Whether the piece that was last fed ended a token.
    progressed: Cell<bool>,
    /// The element, such as `<style>`, that takes all text until its end tag.
    raw: Cell<Option<(LocalName, (u32, u32))>>,
}

fn place((line, column): (u32, u32)) -> Place {
    Place {
        file: Bundle::HTML.into(),
        line,
        column,
    }
}

impl TokenSink for Watcher<'_> {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        let sink = &self.builder.sink;
        let warn = |message: String| {
            self.report
                .borrow_mut()
                .warn(&place(sink.position.get()), message)
        };
        if let Token::ParseError(error) = &token {
            if error.contains("EOF") {
                self.report.borrow_mut().error(
                    &place(sink.position.get()),
                    "the file ends inside this tag or comment; is a `>` or a quote missing?",
                );
            }
            return TokenSinkResult::Continue;
        }
        self.progressed.set(true);
        let tag = match &token {
            Token::DoctypeToken(_) => return TokenSinkResult::Continue,
            Token::TagToken(tag) => Some((
                tag.kind,
                tag.name.clone(),
                tag.self_closing,
                tag.had_duplicate_attributes,
            )),
            _ => None,
        };
        sink.misplaced.set(false);
        let result = self.builder.process_token(token, line);
        if let Some((_, name, ..)) = &tag {
            self.raw.set(
                matches!(result, TokenSinkResult::RawData(_))
                    .then(|| (name.clone(), sink.position.get())),
            );
        }
        if let Some((kind, name, self_closing, repeats)) =
            tag.filter(|tag| tag.3 || sink.misplaced.get())
        {
            let name = excerpt(&name);
            warn(match kind {
                _ if repeats => {
                    format!("`<{name}>` has an attribute twice, and the first one counts")
                }
                TagKind::EndTag => {
                    format!("`</{name}>` does not match the element that is open here")
                }
                TagKind::StartTag if self_closing => {
                    format!("`<{name} />` does not close itself in HTML; write `<{name}></{name}>`")
                }
                TagKind::StartTag => format!(
                    "`<{name}>` cannot stand here, so it is moved or dropped as in a browser"
                ),
            });
        }
        result
    }

    fn end(&self) {
        if let Some((name, position)) = self.raw.take() {
            self.report
                .borrow_mut()
                .error(&place(position), format!("this `<{name}>` is never closed"));
        }
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder
            .adjusted_current_node_present_but_not_in_html_namespace()
    }
}

/// About how many attributes the tag at the start of `text` has.
fn count_attributes(text: &str) -> usize {
    let (mut count, mut quote, mut previous) = (0, None, b'<');
    let mut after_equals = false;
    if !text
        .trim_start_matches(['<', '/'])
        .starts_with(|c: char| c.is_ascii_alphabetic())
    {
        return 0;
    }
    for byte in text.bytes() {
        match (quote, byte) {
            (Some(open), _) => quote = (open != byte).then_some(open),
            (None, b'>') => break,
            (None, b'"' | b'\'') if after_equals => quote = Some(byte),
            _ if byte.is_ascii_whitespace() => {}
            _ => {
                count += usize::from(
                    previous.is_ascii_whitespace() || matches!(previous, b'/' | b'"' | b'\''),
                )
            }
        }
        after_equals =
            quote.is_none() && (byte == b'=' || (after_equals && byte.is_ascii_whitespace()));
        previous = byte;
    }
    count
}

/// `None` when a limit was passed, which is then in the report.
pub fn parse(source: &str, report: &mut Report) -> Option<Parsed> {
    if source.len() > MOST_BYTES {
        report.error(
            &place((1, 1)),
            format!("the document is larger than {} MiB", MOST_BYTES >> 20),
        );
        return None;
    }
    let options = TreeBuilderOpts {
        scripting_enabled: false,
        ..TreeBuilderOpts::default()
    };
    let builder = TreeBuilder::new(Sink::new(), options);
    // Standards mode, whatever the document says.
    let doctype = Doctype {
        name: Some("html".into()),
        ..Doctype::default()
    };
    let _ = builder.process_token(Token::DoctypeToken(doctype), 1);
    let watcher = Watcher {
        builder,
        report: RefCell::new(report),
        progressed: Cell::new(true),
        raw: Cell::new(None),
    };
    let tokenizer = Tokenizer::new(watcher, Default::default());
    let (watcher, sink) = (&tokenizer.sink, &tokenizer.sink.builder.sink);

    let (whole, queue) = (StrTendril::from_slice(source), BufferQueue::default());
    let (mut offset, mut position, mut tag_start, mut counted) = (0, (1, 1), 0, false);
    let (mut style_starts, mut texts) = (Vec::new(), PlainTexts::default());
    while offset < source.len() {
        let rest = &source[offset..];
        let most = rest.floor_char_boundary(LONG_TAG);
        let piece = &rest[..rest.as_bytes()[1..most]
            .iter()
            .position(|byte| *byte == b'<')
            .map_or(most, |at| at + 1)];
        // A `<` in the middle of a token, as in an attribute's value, starts no tag.
        if watcher.progressed.get() && piece.starts_with('<') {
            watcher.progressed.set(false);
            sink.position.set(position);
            (tag_start, counted) = (offset, false);
        }
        queue.push_back(whole.subtendril(offset as u32, piece.len() as u32));
        while !matches!(tokenizer.feed(&queue), TokenizerResult::Done) {}
        if let Some(style) = sink.new_style.take() {
            let tag_end = piece.find('>').map_or(piece, |end| &piece[..=end]);
            style_starts.push((style, place(advance(position, tag_end))));
        }
        position = advance(position, piece);
        offset += piece.len();
        let raw = watcher.raw.take();
        if let (Some(node), None) = (sink.new_text.take(), &raw) {
            texts.note(&sink.dom.borrow(), node, piece, offset, position);
        }
        watcher.raw.set(raw);

        let long = !watcher.progressed.get()
            && offset - tag_start >= LONG_TAG
            && !std::mem::replace(&mut counted, true);
        let refusal = if sink.too_deep.get() {
            format!("elements are nested more than {DEEPEST} deep; is an end tag missing?")
        } else if sink.dom.borrow().capacity() > MOST_NODES {
            format!(
                "the document has more than {MOST_NODES} nodes; repeat a `<template>` over a list instead"
            )
        } else if long && count_attributes(&source[tag_start..]) > MOST_ATTRIBUTES {
            format!("this tag has more than {MOST_ATTRIBUTES} attributes")
        } else {
            continue;
        };
        watcher
            .report
            .borrow_mut()
            .error(&place(sink.position.get()), refusal);
        return None;
    }
    tokenizer.end();
    Some(Parsed {
        style_starts,
        texts,
        ..tokenizer.sink.builder.sink.finish()
    })
}
