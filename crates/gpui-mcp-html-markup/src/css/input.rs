//! A cursor over the parts of a value, with all that relative values depend on.

use super::part::{COMMA, Part};
use crate::{
    ComputedStyle, Environment,
    color::Color,
    style::{FontStyle, Keyword, LineHeight, List},
};
use std::{cell::Cell, rc::Rc, sync::Arc};

/// The font whose `ch` and `ex` units are asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitFont {
    pub families: Arc<[Arc<str>]>,
    pub size: f32,
    pub weight: f32,
    pub italic: bool,
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FontUnits {
    /// The advance of `0`.
    pub ch: f32,
    /// The height of `x`.
    pub ex: f32,
}

impl FontUnits {
    /// Those of the DejaVu fonts, for want of a host to ask.
    pub(crate) fn estimate(font: &UnitFont) -> Self {
        let fixed = font
            .families
            .iter()
            .any(|name| name.to_ascii_lowercase().contains("mono"));
        let zero = if fixed {
            1233.
        } else if font.weight > 500. {
            1425.
        } else {
            1303.
        };
        Self {
            ch: font.size * zero / 2048.,
            ex: font.size * 1120. / 2048.,
        }
    }
}

/// What a `font-size` was derived from, which decides whether `monospace` shrinks it.
#[derive(Clone, Copy, PartialEq)]
pub enum SizeBasis {
    Keyword,
    Parent,
    Absolute,
}

pub struct Context<'a> {
    pub environment: &'a Environment,
    pub measure: &'a dyn Fn(&UnitFont) -> FontUnits,
    pub parent: &'a ComputedStyle,
    pub font: UnitFont,
    pub line_height: LineHeight,
    pub root_font_size: f32,
    /// Of the nearest query container.
    pub container_width: Option<f32>,
    pub color: Color,
    pub dark: bool,
    pub rtl: bool,
    pub size_basis: Cell<SizeBasis>,
    pub used_viewport: Cell<bool>,
}

impl<'a> Context<'a> {
    pub fn new(environment: &'a Environment, parent: &'a ComputedStyle) -> Self {
        Self {
            environment,
            measure: &FontUnits::estimate,
            parent,
            font: unit_font(parent),
            line_height: parent.line_height,
            root_font_size: parent.private.root_font_size,
            container_width: None,
            color: parent.color,
            dark: parent.dark,
            rtl: parent.is_rtl(),
            size_basis: Cell::new(SizeBasis::Parent),
            used_viewport: Cell::new(false),
        }
    }

    /// For checking values, and for those that belong to no element.
    pub fn detached<T>(environment: &Environment, run: impl FnOnce(&Context) -> T) -> T {
        run(&Context::new(environment, &ComputedStyle::initial()))
    }

    pub fn take_font(&mut self, style: &ComputedStyle) {
        self.font = unit_font(style);
    }

    pub fn input<'b>(&'b self, parts: &'b [Part]) -> Input<'b> {
        Input {
            parts,
            context: self,
        }
    }
}

fn unit_font(style: &ComputedStyle) -> UnitFont {
    UnitFont {
        families: style.font_family.clone(),
        size: style.font_size,
        weight: style.font_weight,
        italic: style.font_style == FontStyle::Italic,
    }
}

/// Its own methods consume nothing when they fail.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub parts: &'a [Part],
    pub context: &'a Context<'a>,
}

impl<'a> Input<'a> {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn within(&self, parts: &'a [Part]) -> Self {
        Self { parts, ..*self }
    }

    /// Consumes one part, if `read` accepts it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a Part) -> Option<T>) -> Option<T> {
        let (first, rest) = self.parts.split_first()?;
        let value = read(first)?;
        self.parts = rest;
        Some(value)
    }

    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        let value = parse(&mut copy)?;
        *self = copy;
        Some(value)
    }

    /// Fails unless `parse` consumes everything.
    pub fn all<T>(mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        parse(&mut self).filter(|_| self.is_empty())
    }

    /// The parts that `parse` consumes.
    pub fn span<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<&'a [Part]> {
        let before = self.parts;
        self.attempt(parse)?;
        Some(&before[..before.len() - self.parts.len()])
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.take(|part| part.as_word().filter(|w| *w == word))
            .is_some()
    }

    pub fn delim(&mut self, delim: char) -> bool {
        self.take(|part| (*part == Part::Delim(delim)).then_some(()))
            .is_some()
    }

    /// Consumes one word, in lower case, if `read` accepts it.
    pub fn word<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        self.take(|part| read(part.as_word()?))
    }

    pub fn keyword<T: Keyword>(&mut self) -> Option<T> {
        self.word(T::from_word)
    }

    /// A name that the author chose.
    pub fn name(&mut self) -> Option<Rc<str>> {
        self.take(|part| match part {
            Part::Word { lower, exact } => {
                let reserved = matches!(
                    &**lower,
                    "inherit" | "initial" | "unset" | "revert" | "default"
                );
                (!reserved).then(|| exact.clone())
            }
            _ => None,
        })
    }

    pub fn text(&mut self) -> Option<Rc<str>> {
        self.take(|part| match part {
            Part::Text(text) => Some(text.clone()),
            _ => None,
        })
    }

    /// Consumes one function, if `parse` consumes all its arguments.
    pub fn call<T>(&mut self, parse: impl FnOnce(&'a str, &mut Self) -> Option<T>) -> Option<T> {
        let outer = *self;
        self.take(|part| match part {
            Part::Call(name, arguments) => outer.within(arguments).all(|input| parse(name, input)),
            _ => None,
        })
    }

    /// `Some(None)` for `word`.
    pub fn unless<T>(
        &mut self,
        word: &str,
        parse: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<Option<T>> {
        if self.eat(word) {
            Some(None)
        } else {
            self.attempt(parse).map(Some)
        }
    }

    /// Everything that is left, as items between commas.
    pub fn commas<T>(&mut self, mut parse: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let items = self.parts.split(|part| *part == COMMA);
        let items = items.map(|item| {
            self.within(item)
                .all(&mut parse)
                .filter(|_| !item.is_empty())
        });
        let items = items.collect::<Option<_>>()?;
        self.parts = &[];
        Some(items)
    }

    pub fn list<T>(&mut self, parse: impl FnMut(&mut Self) -> Option<T>) -> Option<List<T>> {
        self.commas(parse).map(List::from)
    }

    /// One item or more.
    pub fn many<T>(&mut self, mut parse: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let items: Vec<T> = std::iter::from_fn(|| self.attempt(&mut parse)).collect();
        (!items.is_empty()).then_some(items)
    }

    /// Two items, of which the second may be left out to repeat the first.
    pub fn pair<T: Clone>(&mut self, parse: impl Fn(&mut Self) -> Option<T>) -> Option<(T, T)> {
        let first = self.attempt(&parse)?;
        Some((first.clone(), self.attempt(&parse).unwrap_or(first)))
    }

    /// Fills an empty slot, for items that come in any order. Tells whether it did.
    pub fn fill<T>(
        &mut self,
        slot: &mut Option<T>,
        parse: impl FnOnce(&mut Self) -> Option<T>,
    ) -> bool {
        slot.is_none() && {
            *slot = self.attempt(parse);
            slot.is_some()
        }
    }
}
