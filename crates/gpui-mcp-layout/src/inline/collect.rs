//! Makes a paragraph: collapses white space, shapes the text and cuts it where lines may break.

use super::{
    HYPHEN, InlineBox, Mode, Paragraph, Piece, PieceKind, SOFT_HYPHEN, Spaces, Span, Split, Strut,
    Word, breaks::find_breaks,
};
use crate::{
    boxes::{Builder, Child, Origin, Role},
    fragment::Bullet,
    shaping::Metrics,
    sizing::snap,
};
use gpui_mcp_markup::{
    ComputedStyle, NodeId,
    geometry::Rect,
    style::{
        Appearance, Display, LineHeight, Overflow, OverflowWrap, TextOverflow, TextTransform,
        TextWrapMode, WhiteSpaceCollapse, WordBreak,
    },
};
use std::borrow::Cow;
use unicode_segmentation::UnicodeSegmentation;

/// Holds the place of an atomic box in the text.
const OBJECT: char = '\u{1}';

/// A piece whose text is not cut into words yet.
struct Item {
    kind: PieceKind,
    width: f32,
    /// Its offset in the paragraph.
    at: usize,
    /// Whether a line may break inside it, and whether between it and what came before.
    wraps: bool,
    wraps_before: bool,
}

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
        if (mode == Mode::Select && style.appearance == Appearance::Auto)
            || (mode == Mode::Input && strut.height() < strut.font.line_spacing)
        {
            strut = Strut::new(strut.font, LineHeight::Normal);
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
        paragraph.pieces = self.cut(&paragraph, &collector.items);
        paragraph
    }

    fn strut(&mut self, style: &ComputedStyle) -> Strut {
        let font = self.font(style);
        Strut::new(self.fonts.metrics(font), style.line_height)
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
                into.push(PieceKind::Break { at: offset }, at);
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
                let font = self.font(origin.style);
                let stop = self.fonts.shape(font, " ", self.host).width() * origin.style.tab_size;
                let at = self.text.len() - into.paragraph.range.start;
                into.push(PieceKind::Tab { at, stop }, self.text.len());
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
        let word = Word {
            span: into.paragraph.spans.len(),
            start: 0,
            spaces: range.len(),
            end: range.len(),
        };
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
            spaces,
            split: match (style.word_break, style.overflow_wrap) {
                _ if !wraps => Split::Never,
                (WordBreak::BreakWord, _) | (_, OverflowWrap::Anywhere) => Split::Anywhere,
                (_, OverflowWrap::BreakWord) => Split::OnOverflow,
                _ => Split::Never,
            },
        });
        into.push(PieceKind::Text(word), start).wraps = wraps;
    }

    fn cut(&mut self, paragraph: &Paragraph, items: &[Item]) -> Vec<Piece> {
        let text = &self.text[paragraph.range.clone()];
        let allowed = &mut self.scratch.breaks;
        find_breaks(text, allowed);
        let is_blank = |at: usize| {
            text.as_bytes()
                .get(at)
                .is_some_and(|it| b" \t\n".contains(it))
        };
        let mut pieces: Vec<Piece> = Vec::with_capacity(items.len() + text.len() / 6);
        // Of the last content: whether it wraps, and whether it was an atomic box.
        let mut before = (false, false);
        for item in items {
            let at = item.at;
            let atomic = matches!(item.kind, PieceKind::Atomic(_));
            let mut breakable = false;
            if atomic || matches!(item.kind, PieceKind::Text(_) | PieceKind::Tab { .. }) {
                let wraps = match at > 0 && is_blank(at - 1) {
 true => before.0 || (atomic && item.wraps_before),
 false => item.wraps_before,
};
                breakable = wraps && (allowed[at] || atomic || (before.1 && !is_blank(at)));
                before = (item.wraps, atomic);
                // The boxes that open just before a break go to the next line with their content.
                let is_open = |it: &&mut Piece| matches!(it.kind, PieceKind::Open(_));
                if let Some(open) = pieces.iter_mut().rev().take_while(is_open).last() {
                    open.breakable = std::mem::take(&mut breakable);
                }
            }
            let PieceKind::Text(whole) = item.kind else {
                pieces.push(Piece {
                    kind: item.kind,
                    width: item.width,
                    hang: 0.,
                    breakable,
                });
                continue;
            };
            let span = &paragraph.spans[whole.span];
            let (text, allowed) = (&text[at..at + whole.end], &mut allowed[at..at + whole.end]);
            adjust_breaks(text, allowed, span.origin.style);
            let mut start = 0;
            while start < text.len() {
                let next = item
                    .wraps
                    .then(|| (start + 1..text.len()).find(|&it| allowed[it]));
                let end = next.flatten().unwrap_or(text.len());
                let spaces = match span.spaces {
                    Spaces::Kept => end,
                    _ => start + text[start..end].trim_end_matches(' ').len(),
                };
                let word = Word {
                    start,
                    spaces,
                    end,
                    ..whole
                };
                let piece = pieces.push_mut(span.piece(word, breakable));
                if span.hyphen > 0. && text[..end].ends_with(SOFT_HYPHEN) {
                    piece.hang = -span.hyphen;
                }
                (start, breakable) = (end, true);
            }
        }
        pieces
    }
}

fn adjust_breaks(text: &str, allowed: &mut [bool], style: &ComputedStyle) {
    let breaks_spaces = style.white_space_collapse == WhiteSpaceCollapse::BreakSpaces;
    if !breaks_spaces && !matches!(style.word_break, WordBreak::BreakAll | WordBreak::KeepAll) {
        return;
    }
    for (at, grapheme) in text.grapheme_indices(true).skip(1) {
        let letters = grapheme.starts_with(char::is_alphanumeric)
            && text[..at].ends_with(char::is_alphanumeric);
        match style.word_break {
            _ if breaks_spaces && text[..at].ends_with(' ') => allowed[at] = true,
            WordBreak::BreakAll if !grapheme.starts_with([' ', ',', '.', ';', ':', '!', '?']) => {
                allowed[at] = true;
            }
            WordBreak::KeepAll if letters => allowed[at] = false,
            _ => {}
        }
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
