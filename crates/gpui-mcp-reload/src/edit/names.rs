//! The names in a stretch of tokens that may mean a function, a constant or a static.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;

pub type Names = BTreeSet<String>;

/// How a function of an `impl` is listed, so that a variable of its name is not taken for it.
pub fn member(name: &str) -> String {
    format!(".{name}")
}

/// Each of them, as often as it stands there. Fields are left out.
pub fn all(tokens: TokenStream) -> Vec<String> {
    collect(tokens, false)
}

/// A macro may put a name that it is given anywhere.
fn collect(tokens: TokenStream, is_in_macro: bool) -> Vec<String> {
    let tokens = Vec::from_iter(tokens);
    let is_mark = |at: usize, mark: char, spacing: Spacing| match tokens.get(at) {
        Some(TokenTree::Punct(it)) => (it.as_char(), it.spacing()) == (mark, spacing),
        _ => false,
    };
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let [before, two_before] = [1, 2].map(|back| at.wrapping_sub(back));
        match token {
            TokenTree::Group(group) => {
                let is_macros = is_in_macro || is_mark(before, '!', Spacing::Alone);
                names.extend(collect(group.stream(), is_macros));
            }
            TokenTree::Ident(name) => {
                let name = name.to_string();
                let is_called = match tokens.get(at + 1) {
                    Some(TokenTree::Group(it)) => it.delimiter() == Delimiter::Parenthesis,
                    _ => is_mark(at + 1, ':', Spacing::Joint),
                };
                if is_mark(before, '.', Spacing::Alone) && !is_mark(two_before, '.', Spacing::Joint)
                {
                    names.extend(is_called.then(|| member(&name)));
                } else if is_in_macro || is_mark(two_before, ':', Spacing::Joint) {
                    names.extend([member(&name), name]);
                } else if !is_mark(at + 1, ':', Spacing::Alone) {
                    names.push(name);
                }
            }
            // As in `format!("{TITLE}")`, or `#[serde(default = "title")]`.
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let fields = text
                    .split('{')
                    .skip(1)
                    .filter_map(|rest| rest.split('}').next());
                let is_setting = is_mark(before, '=', Spacing::Alone) && !text.contains(' ');
                let texts = fields.chain(is_setting.then_some(&*text));
                let words =
                    texts.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
                names.extend(words.flat_map(|word| [member(word), word.into()]));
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
