//! The names in a stretch of tokens that may mean a function, a constant or a static.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;

pub type Names = BTreeSet<String>;

/// Each of them, as often as it stands there. Fields are left out.
pub fn all(tokens: TokenStream) -> Vec<String> {
    let tokens = Vec::from_iter(tokens);
    let is_mark = |at: usize, mark: char, spacing: Spacing| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if it.as_char() == mark && it.spacing() == spacing);
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => names.extend(all(group.stream())),
            TokenTree::Ident(name) => {
                let is_called = is_mark(at + 1, ':', Spacing::Joint)
                    || matches!(tokens.get(at + 1), Some(TokenTree::Group(it)) if it.delimiter() == Delimiter::Parenthesis);
                let follows_dot = is_mark(at.wrapping_sub(1), '.', Spacing::Alone)
                    && !is_mark(at.wrapping_sub(2), '.', Spacing::Joint);
                if is_called || !(follows_dot || is_mark(at + 1, ':', Spacing::Alone)) {
                    names.push(name.to_string());
                }
            }
            // As in `format!("{TITLE}")`, or `#[serde(default = "title")]`.
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let is_word = |c: char| c.is_alphanumeric() || c == '_';
                let fields = text
                    .split('{')
                    .skip(1)
                    .filter_map(|rest| rest.split('}').next());
                let is_setting = is_mark(at.wrapping_sub(1), '=', Spacing::Alone);
                let texts =
                    fields.chain(is_setting.then_some(&*text).filter(|it| !it.contains(' ')));
                names.extend(
                    texts
                        .flat_map(|it| it.split(|c| !is_word(c)))
                        .map(str::to_owned),
                );
            }
            TokenTree::Punct(_) => {}
        }
    }
    names
}

/// The statics that are declared there, inside macros too, unless they plainly hold no state.
pub fn statics(tokens: TokenStream) -> Vec<String> {
    let tokens = Vec::from_iter(tokens);
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            names.extend(statics(group.stream()));
        } else if matches!(token, TokenTree::Ident(word) if word == "static")
            && !matches!(tokens.get(at.wrapping_sub(1)), Some(TokenTree::Punct(it)) if it.as_char() == '\'')
        {
            let head = tokens[at + 1..].iter().map(ToString::to_string);
            let head = Vec::from_iter(head.take_while(|word| word != "=" && word != ";"));
            let mut words = head
                .iter()
                .skip_while(|word| *word == "mut" || *word == "ref");
            let name = words.next();
            let is_stateless = name == head.first() && words.all(|word| is_plain_type(word));
            names.extend(name.filter(|_| !is_stateless).cloned());
        }
    }
    names
}

fn is_plain_type(text: &str) -> bool {
    const PLAIN: &str = "static str bool char usize isize u8 u16 u32 u64 i8 i16 i32 i64 f32 f64";
    let words = text.split(|c: char| !c.is_alphanumeric());
    let mut words = words.filter(|word| word.starts_with(char::is_alphabetic));
    words.all(|word| PLAIN.split(' ').any(|plain| plain == word))
}
