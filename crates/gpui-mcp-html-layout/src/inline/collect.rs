//! Makes a paragraph: collapses white space, shapes the text and cuts it where lines may break.

use super::{
    Embedding, HYPHEN, InlineBox, Mode, Paragraph, PieceKind, SOFT_HYPHEN, Spaces, Span, Split,
    Strut, Word, breaks::has_unmarked_words, words::Item,
};
use crate::{
    boxes::{Builder, Child, Origin, Role},
    fragment::Bullet,
    shaping::{FontId, Metrics},
    sizing::snap,
};
use gpui_mcp_html_markup::{
    ComputedStyle, NodeId,
    geometry::Rect,
    style::{
        Appearance, Dimension, Display, LineHeight, Overflow, OverflowWrap, TabSize, TextOverflow,
        TextTransform, TextWrapMode, UnicodeBidi, VerticalAlign, WhiteSpaceCollapse, WordBreak,
    },
};
use std::borrow::Cow;

/// Holds the place of an atomic box in the text.
const OBJECT: char = '\u{1}';

struct Collector<'a> {
    paragraph: Paragraph<'a>,
    mode: Mode,
    items: Vec<Item>,
    open: Vec<usize>,
    /// Whether a collapsible space here would be dropped.
    after_space: bool,
    /// Whether the box that holds both the last content and the next one wraps, and its depth.
    between: (bool, usize),
}

impl Collector<'_> {
    fn wraps(&self, style: &ComputedStyle) -> bool {
        match self.mode {
            Mode::Styled => style.text_wrap_mode == TextWrapMode::Wrap,
            Mode::TextArea => self.paragraph.style.text_wrap_mode == TextWrapMode::Wrap,
            _ => false,
        }
    }

    fn innermost_wraps(&self) -> bool {
        let Paragraph { inlines, style, .. } = &self.paragraph;
        self.wraps(
            self.open
                .last()
                .map_or(style, |&it| inlines[it].origin.style),
        )
    }

    fn push(&mut self, kind: PieceKind, at: usize) -> &mut Item {
        let wraps = self.innermost_wraps();
        let wraps_before = self.between.0;
        let is_content = !matches!(
            kind,
            PieceKind::Open(_) | PieceKind::Close(_) | PieceKind::Float(_) | PieceKind::Absolute(_)
        );
        if is_content || self.open.len() < self.between.1 {
            self.between = (wraps, self.open.len());
        }
        self.items.push_mut(Item {
            kind,
            width: 0.,
            at: at - self.paragraph.range.start,
            wraps,
            wraps_before,
            embedding: Embedding::LTR,
        })
    }
}

impl<'a> Builder<'a, '_> {
    pub fn paragraph(
        &mut self,
        origin: Origin<'a>,
        children: Vec<Child<'a>>,
        mode: Mode,
    ) -> Paragraph<'a> {
        let style = origin.style;
        let mut strut = self.strut(style);
        let ignores_line_height = match (mode, &style.height) {
            (Mode::Select, _) => style.appearance == Appearance::Auto,
            (Mode::Input, _) if strut.height() < strut.font.line_spacing => true,
            (Mode::Input, Dimension::Length(it)) => it.px().is_none_or(|px| px > strut.height()),
            _ => false,
        };
        if ignores_line_height {
            strut = Strut::new(strut.font, style.font_size, LineHeight::Normal);
        }
        let holds_items = matches!(
            style.display,
            Display::Flex | Display::InlineFlex | Display::Grid | Display::InlineGrid
        );
        let mut collector = Collector {
            paragraph: Paragraph {
                strut,
                range: self.text.len()..self.text.len(),
                boxes: Vec::new(),
                ellipsis: style.text_overflow == TextOverflow::Ellipsis
                    && style.overflow_x != Overflow::Visible
                    && !holds_items,
                indented: mode != Mode::Marker,
                style,
                editable: matches!(mode, Mode::Input | Mode::TextArea),
                one_line: matches!(mode, Mode::Input | Mode::Select),
                bidi: false,
                spans: Vec::with_capacity(1),
                inlines: Vec::new(),
                bullets: Vec::new(),
                pieces: Vec::new(),
            },
            mode,
            items: Vec::with_capacity(children.len()),
            open: Vec::new(),
            after_space: true,
            between: (false, 0),
        };
        for child in children {
            self.collect(&mut collector, child);
        }
        let mut paragraph = collector.paragraph;
        paragraph.range.end = self.text.len();
        let items = self.embed(&mut paragraph, collector.items);
        paragraph.pieces = self.cut(&paragraph, &items);
        paragraph
    }

    fn strut(&mut self, style: &ComputedStyle) -> Strut {
        let font = self.font(style);
        Strut::new(self.fonts.metrics(font), style.font_size, style.line_height)
    }

    fn collect(&mut self, into: &mut Collector<'a>, child: Child<'a>) {
        let at = self.text.len();
        match child {
            Child::Text {
                origin,
                source,
                text,
            } => self.collect_text(into, origin, source, &text),
            Child::Open(origin, first) => {
                let index = into.paragraph.inlines.len();
                into.paragraph.inlines.push(InlineBox {
                    origin,
                    strut: self.strut(origin.style),
                    first,
                    last: true,
                });
                into.push(PieceKind::Open(index), at);
                into.open.push(index);
            }
            Child::Close(last) => {
                if let Some(index) = into.open.pop() {
                    into.paragraph.inlines[index].last = last;
                    into.push(PieceKind::Close(index), at);
                }
            }
            Child::Break(element) => {
                if let Some(origin) = element {
                    self.collect(into, Child::Open(origin, false));
                    self.collect(into, Child::Close(false));
                }
                let offset = at - into.paragraph.range.start;
                let clear = element.map(|it| it.style.clear).unwrap_or_default();
                into.push(PieceKind::Break { at: offset, clear }, at);
                into.after_space = true;
                self.text.push('\n');
            }
            Child::BreakOpportunity => self.text.push('\u{200b}'),
            Child::Bullet {
                origin,
                bullet,
                outside,
            } => {
                let (rect, width) = bullet_geometry(bullet, self.strut(origin.style).font, outside);
                let index = into.paragraph.bullets.len();
                into.paragraph.bullets.push((origin, bullet, rect));
                into.push(PieceKind::Bullet(index), at).width = width;
            }
            Child::Box(child) => {
                let index = into.paragraph.boxes.len();
                let kind = match child.role {
                    Role::Float => PieceKind::Float(index),
                    Role::Absolute => PieceKind::Absolute(index),
                    _ => {
                        self.text.push(OBJECT);
                        into.after_space = false;
                        PieceKind::Atomic(index)
                    }
                };
                into.push(kind, at);
                into.paragraph.boxes.push(child);
            }
        }
    }

    fn collect_text(
        &mut self,
        into: &mut Collector<'a>,
        origin: Origin<'a>,
        source: Option<NodeId>,
        text: &str,
    ) {
        let (collapse, text) = match into.mode {
            Mode::Styled => {
                let before = self.text[into.paragraph.range.start..].chars().next_back();
                let text = transform(text, origin.style.text_transform, before);
                (origin.style.white_space_collapse, text)
            }
            _ => (WhiteSpaceCollapse::Preserve, text.into()),
        };
        let collapses = matches!(
            collapse,
            WhiteSpaceCollapse::Collapse | WhiteSpaceCollapse::PreserveBreaks
        );
        let one_line = !matches!(into.mode, Mode::Styled | Mode::TextArea);
        let spaces = match collapse {
            _ if collapses => Spaces::Removed,
            WhiteSpaceCollapse::Preserve if into.wraps(origin.style) => Spaces::Hang,
            _ => Spaces::Kept,
        };
        let mut start = self.text.len();
        let mut rest = &*text;
        loop {
            let word = rest.bytes().position(|it| it <= b' ').unwrap_or(rest.len());
            self.text.push_str(&rest[..word]);
            into.after_space &= word == 0;
            let Some(&blank) = rest.as_bytes().get(word) else {
                return self.end_span(into, origin, source, start, spaces);
            };
            rest = &rest[word + 1..];
            if blank == b'\n' && collapse != WhiteSpaceCollapse::Collapse && !one_line {
                self.end_span(into, origin, source, start, spaces);
                self.collect(into, Child::Break(None));
                start = self.text.len();
            } else if blank == b'\t' && !collapses {
                self.end_span(into, origin, source, start, spaces);
                let font = self.font(into.paragraph.style);
                let stop = match origin.style.tab_size {
                    TabSize::Spaces(count) => {
                        self.fonts.shape(font, " ", self.host).width() * count
                    }
                    TabSize::Px(width) => width,
                };
                let at = self.text.len() - into.paragraph.range.start;
                into.push(PieceKind::Tab { at, stop, spaces }, self.text.len());
                into.after_space = false;
                self.text.push('\t');
                start = self.text.len();
            } else if !collapses || !into.after_space {
                self.text.push(' ');
                into.after_space = collapses;
            }
        }
    }

    fn end_span(
        &mut self,
        into: &mut Collector<'a>,
        origin: Origin<'a>,
        source: Option<NodeId>,
        start: usize,
        spaces: Spaces,
    ) {
        let range = start..self.text.len();
        if range.is_empty() {
            return;
        }
        let style = origin.style;
        let wraps = into.wraps(style);
        let font = self.font(style);
        let joined = self.join(into, font, start);
        let word = Word {
            span: into.paragraph.spans.len(),
            start: 0,
            spaces: range.len(),
            end: range.len(),
        };
        let is_unmarked = has_unmarked_words(&self.text[range.clone()]);
        into.paragraph.spans.push(Span {
            origin,
            source,
            font,
            metrics: self.fonts.metrics(font),
            run: self.fonts.shape(font, &self.text[range.clone()], self.host),
            hyphen: match self.text[range.clone()].contains(SOFT_HYPHEN) {
                true => self.fonts.shape(font, HYPHEN, self.host).width(),
                false => 0.,
            },
            range,
            kerning: 0.,
            joined,
            embedding: Embedding::LTR,
            spaces,
            split: match (style.word_break, style.overflow_wrap) {
                _ if !wraps => Split::Never,
                _ if is_unmarked => Split::Anywhere,
                (WordBreak::BreakWord, _) | (_, OverflowWrap::Anywhere) => Split::Anywhere,
                (_, OverflowWrap::BreakWord) => Split::OnOverflow,
                _ => Split::Never,
            },
        });
        into.push(PieceKind::Text(word), start).wraps = wraps;
    }

    /// Chromium shapes across the edges of inline boxes that take no room. Kerns the span
    /// before against the text at `at`, and says whether they are that close.
    fn join(&mut self, into: &mut Collector, font: FontId, at: usize) -> bool {
        let Paragraph { spans, inlines, .. } = &mut into.paragraph;
        let joins = |it: &&mut Span| it.range.end == at;
        let Some(before) = spans.last_mut().filter(joins) else {
            return false;
        };
        let is_ink = |it: &char| *it != ' ';
        let left = self.text[..at].chars().next_back().filter(is_ink);
        let right = self.text[at..].chars().next().filter(is_ink);
        let Some((left, right)) = left.zip(right) else {
            return false;
        };
        for item in into.items.iter().rev() {
            match item.kind {
                PieceKind::Text(_) => break,
                PieceKind::Open(index) | PieceKind::Close(index) => {
                    let inline = &inlines[index];
                    let start = matches!(item.kind, PieceKind::Open(_));
                    let aligned = inline.origin.style.vertical_align == VerticalAlign::Baseline;
                    let is_apart = inline.origin.style.unicode_bidi != UnicodeBidi::Normal;
                    if is_apart || !aligned || inline.edge(start, 1.) != (0., 0.) {
                        return false;
                    }
                }
                _ => {}
            }
        }
        let (start, end) = (at - left.len_utf8(), at + right.len_utf8());
        let mut width = |from, to| {
            self.fonts
                .shape(font, &self.text[from..to], self.host)
                .width()
        };
        if before.font == font {
            before.kerning = width(start, end) - width(start, at) - width(at, end);
        }
        true
    }
}

fn transform(text: &str, how: TextTransform, mut before: Option<char>) -> Cow<'_, str> {
    match how {
        TextTransform::None => text.into(),
        TextTransform::Uppercase => text.to_uppercase().into(),
        TextTransform::Lowercase => text.to_lowercase().into(),
        TextTransform::Capitalize => {
            let mut changed = String::with_capacity(text.len());
            for next in text.chars() {
                match before.replace(next) {
                    Some(it) if it.is_alphanumeric() || "'’_".contains(it) => changed.push(next),
                    _ => changed.extend(next.to_uppercase()),
                }
            }
            changed.into()
        }
    }
}

/// The shape, and the advance, as Chromium has them.
fn bullet_geometry(bullet: Bullet, font: Metrics, outside: bool) -> (Rect, f32) {
    let two_thirds = (font.ascent * 2. / 3.).floor();
    let (rect, inside_advance) = match bullet {
        Bullet::Open | Bullet::Closed => {
            let size = snap(font.size * 0.66);
            let advance = size + snap(font.size * 0.4);
            (Rect::new(0., -size, size, size), advance)
        }
        _ => {
            let size = ((two_thirds + 1.) / 2.).floor();
            let top = (3. * (font.ascent - two_thirds) / 2.).floor() - font.ascent;
            let left = if outside { 1. } else { 0. };
            (Rect::new(left, top, size, size), size + 1. + font.size)
        }
    };
    let advance = match bullet {
        _ if !outside => inside_advance,
        Bullet::Open | Bullet::Closed => rect.width + 8.,
        _ => two_thirds + 8.,
    };
    (rect, advance)
}
