//! `@property`: the type, the initial value and the inheritance of a custom property.

use super::{
    input::{Context, Input},
    part::{self, COMMA, Part},
    value::{background, color::color, effect, number},
};
use crate::style::Length;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub type Registry = FxHashMap<Rc<str>, Registered>;

#[derive(Clone, Debug, PartialEq)]
pub struct Registered {
    pub syntax: Syntax,
    pub inherits: bool,
    pub initial: Option<Rc<[Part]>>,
}

/// The forms that a value may have. With none, it may be anything.
#[derive(Clone, Debug, PartialEq)]
pub struct Syntax(Vec<Form>);

#[derive(Clone, Debug, PartialEq)]
struct Form {
    item: Item,
    /// `+` for a list with spaces, and `#` for one with commas.
    list: Option<char>,
}

/// Consumes one value of a type, and gives the length if it is one.
type Read = fn(&mut Input) -> Option<Option<Length>>;

#[derive(Clone, Debug)]
enum Item {
    Word(Rc<str>),
    Type(Read),
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Word(a), Self::Word(b)) => a == b,
            (Self::Type(a), Self::Type(b)) => std::ptr::fn_addr_eq(*a, *b),
            _ => false,
        }
    }
}

#[rustfmt::skip]
const TYPES: &[(&str, Read)] = &[
    ("<length>", |i| number::px(i).map(|px| Some(Length::Px(px)))),
    ("<length-percentage>", |i| number::length(i).map(Some)),
    ("<percentage>", |i| number::percentage(i).map(|_| None)),
    ("<number>", |i| number::number(i).map(|_| None)),
    ("<integer>", |i| number::integer(i).map(|_| None)),
    ("<angle>", |i| number::angle(i).map(|_| None)),
    ("<time>", |i| number::time(i).map(|_| None)),
    ("<color>", |i| color(i).map(|_| None)),
    ("<image>", |i| background::image(i)?.map(|_| None)),
    ("<url>", |i| i.take(|part| matches!(part, Part::Url(_)).then_some(None))),
    ("<string>", |i| i.text().map(|_| None)),
    ("<custom-ident>", |i| i.name().map(|_| None)),
    ("<transform-list>", |i| effect::transforms(i).map(|_| None)),
    ("<transform-function>", |i| {
        let one = i.take(|part| Some(std::slice::from_ref(part)))?;
        effect::transforms(&mut i.within(one)).map(|_| None)
    }),
];

impl Syntax {
    pub fn parse(text: &str) -> Option<Self> {
        if text.trim() == "*" {
            return Some(Self(Vec::new()));
        }
        let form = |text: &str| {
            let text = text.trim();
            let list = text.chars().next_back().filter(|last| "+#".contains(*last));
            let name = &text[..text.len() - usize::from(list.is_some())];
            let is_word = !name.is_empty()
                && (name.chars()).all(|it| it.is_alphanumeric() || "-_".contains(it));
            let item = match is_word {
                true => Item::Word(name.into()),
                false => Item::Type(TYPES.iter().find(|it| it.0 == name)?.1),
            };
            Some(Form { item, list })
        };
        text.split('|').map(form).collect::<Option<_>>().map(Self)
    }

    pub fn takes_anything(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the computed value can depend on the element's font.
    pub fn is_relative(&self, parts: &[Part]) -> bool {
        let mut found = false;
        part::walk(parts, &mut |part| {
            found |= matches!(part, Part::Dimension(_, unit) if &**unit != "px");
            found |= super::variables::is_reference(part);
        });
        found && !self.takes_anything()
    }

    /// The value with its lengths in pixels, or `None` if it has none of the forms.
    pub fn compute(&self, parts: Rc<[Part]>, context: &Context) -> Option<Rc<[Part]>> {
        if self.takes_anything() {
            return Some(parts);
        }
        let computed = |form: &Form| {
            context.input(&parts).all(|input| match form.list {
                Some('+') => Some(input.many(|it| form.item.compute(it))?.concat()),
                Some(_) => Some(input.commas(|it| form.item.compute(it))?.join(&COMMA)),
                None => form.item.compute(input),
            })
        };
        self.0.iter().find_map(computed).map(Rc::from)
    }
}

impl Item {
    fn compute(&self, input: &mut Input) -> Option<Vec<Part>> {
        let mut length = None;
        let written = input.span(|input| match self {
            Self::Word(word) => input.name().filter(|name| name == word).map(drop),
            Self::Type(read) => read(input).map(|found| length = found),
        })?;
        Some(match length.and_then(|it| it.px()) {
            Some(px) => vec![Part::Dimension(px, "px".into())],
            None => written.to_vec(),
        })
    }
}
