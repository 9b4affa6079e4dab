//! How `word-break`, `line-break`, `hyphens` and `white-space` change where a line may be broken.

use super::SOFT_HYPHEN;
use gpui_mcp_html_markup::{
    ComputedStyle,
    style::{Hyphens, LineBreak, WhiteSpaceCollapse, WordBreak},
};
use std::ops::Range;
use unicode_linebreak::{BreakClass, BreakClass::*, break_property};
use unicode_segmentation::UnicodeSegmentation;

/// The spaces that need not fit at the end of a line.
pub(super) fn is_hanging_space(it: char) -> bool {
    matches!(it, ' ' | '\u{1680}' | '\u{2000}'..='\u{2006}' | '\u{2008}'..='\u{200a}' | '\u{205f}' | '\u{3000}')
}

fn class(it: char) -> BreakClass {
    break_property(it.into())
}

/// Changes `allowed` after each grapheme in the `range` of a paragraph's text.
pub(super) fn tailor(
    text: &str,
    range: Range<usize>,
    allowed: &mut [bool],
    style: &ComputedStyle,
    is_east_asian: impl Fn() -> bool,
) {
    let breaks_spaces = style.white_space_collapse == WhiteSpaceCollapse::BreakSpaces;
    let is_plain = !breaks_spaces
        && style.line_break != LineBreak::Anywhere
        && !matches!(style.word_break, WordBreak::BreakAll | WordBreak::KeepAll);
    if is_plain && text[range.clone()].is_ascii() {
        return;
    }
    for (start, grapheme) in text[range.clone()].grapheme_indices(true) {
        let at = range.start + start + grapheme.len();
        let Some((before, after)) = grapheme.chars().next().zip(text[at..].chars().next()) else {
            continue;
        };
        allowed[at] = match style.word_break {
            _ if after == '\n' => false,
            _ if breaks_spaces && is_hanging_space(before) => true,
            _ if style.line_break == LineBreak::Anywhere => {
                breaks_spaces || !(is_hanging_space(after) || after == '\t')
            }
            _ if is_hanging_space(after) => false,
            _ if before == SOFT_HYPHEN => allowed[at] && style.hyphens == Hyphens::Manual,
            WordBreak::KeepAll if before.is_alphanumeric() && after.is_alphanumeric() => false,
            WordBreak::BreakAll if splits_word(class(before), class(after)) => true,
            _ => allowed[at] || is_relaxed(before, after, style.line_break, &is_east_asian),
        };
    }
}

/// Whether a line may break here if letters and digits count as ideographs.
fn splits_word(before: BreakClass, after: BreakClass) -> bool {
    let glues = |it| {
        matches!(
            it,
            NonBreakingGlue | WordJoiner | ZeroWidthJoiner | Quotation
        )
    };
    let trails = matches!(
        after,
        ClosePunctuation
            | CloseParenthesis
            | Exclamation
            | InfixSeparator
            | Symbol
            | NonStarter
            | After
            | Inseparable
            | Postfix
            | CombiningMark
            | ZeroWidthSpace
    );
    !(glues(before)
        || glues(after)
        || trails
        || matches!(before, OpenPunctuation | Before | Prefix))
}

/// The breaks in Chinese and Japanese that Unicode's rules, which are `strict`, forbid.
fn is_relaxed(
    before: char,
    after: char,
    rule: LineBreak,
    is_east_asian: impl Fn() -> bool,
) -> bool {
    let follows_ideograph = matches!(class(before), Ideographic | ConditionalJapaneseStarter);
    let is_loose = rule == LineBreak::Loose;
    match after {
        _ if rule == LineBreak::Strict => false,
        _ if is_loose && "€№￡￥￦＄﹩£¥¤±".contains(before) => {
            class(after) == Ideographic && is_east_asian()
        }
        '‥' | '…' => is_loose && class(before) == Inseparable,
        _ if !follows_ideograph => false,
        '〜' | '゠' => is_east_asian(),
        '々' | '〻' | 'ゝ' | 'ゞ' | 'ヽ' | 'ヾ' | '‐' | '–' => is_loose,
        _ if "・：；･‼⁇⁈⁉！？°‰′″‵℃℉﹪％￠".contains(after) => {
            is_loose && is_east_asian()
        }
        _ => class(after) == ConditionalJapaneseStarter,
    }
}
