//! Finds the mistakes that make a browser silently lose whole rules.

use cssparser::{ParseError, Parser, SourceLocation, Token};

const DEEPEST: usize = 24;

type Mistake = (SourceLocation, String);

pub fn check(source: &str) -> Result<(), Mistake> {
    balanced(&mut Parser::new(source), 0)
}

fn balanced(input: &mut Parser, depth: usize) -> Result<(), Mistake> {
    loop {
        let start = input.state();
        let mistake = |message: &str| Err((start.source_location(), message.to_owned()));
        let Ok(token) = input.next_including_whitespace_and_comments() else {
            return Ok(());
        };
        let opener = match token {
            Token::Function(_) | Token::ParenthesisBlock => '(',
            Token::SquareBracketBlock => '[',
            Token::CurlyBracketBlock => '{',
            Token::CloseParenthesis => return mistake("this `)` closes nothing"),
            Token::CloseSquareBracket => return mistake("this `]` closes nothing"),
            Token::CloseCurlyBracket if depth == 0 => return mistake("this `}` closes nothing"),
            Token::CloseCurlyBracket => return mistake("a `(` or `[` is still open at this `}`"),
            Token::BadString(_) => return mistake("this string is not closed on its line"),
            Token::BadUrl(_) => {
                return mistake("this `url(` is malformed; put the address in quotes");
            }
            Token::Comment(inside) => {
                if inside.len() + 4 != input.slice_from(start.position()).len() {
                    return mistake("this comment is never closed");
                }
                continue;
            }
            _ => continue,
        };
        if depth == DEEPEST {
            return mistake(&format!("brackets are nested more than {DEEPEST} deep"));
        }
        let mut inner = Ok(input.position());
        let _ = input.parse_nested_block(|input| {
            inner = balanced(input, depth + 1).map(|()| input.position());
            Ok::<(), ParseError<()>>(())
        });
        if inner? == input.position() {
            return mistake(&format!("this `{opener}` is never closed"));
        }
    }
}
