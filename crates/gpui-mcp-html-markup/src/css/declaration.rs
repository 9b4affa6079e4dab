//! Blocks of declarations, with shorthands taken apart.

use super::{input::Context, longhand::Longhand, part::Part, shorthand::Property, variables};
use crate::diagnostic::Place;
use std::{ops::Range, rc::Rc};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Parts(Rc<[Part]>),
    /// Holds `var()`, so this longhand's share of it is known only for an element.
    Pending {
        property: &'static Property,
        parts: Rc<[Part]>,
        share: usize,
    },
    Initial,
    Inherit,
    Unset,
    Revert,
    RevertLayer,
}

impl Value {
    /// `inherit` and its kin.
    pub fn keyword(parts: &[Part]) -> Option<Self> {
        let [only] = parts else { return None };
        Some(match only.as_word()? {
            "initial" => Self::Initial,
            "inherit" => Self::Inherit,
            "unset" => Self::Unset,
            "revert" => Self::Revert,
            "revert-layer" => Self::RevertLayer,
            _ => return None,
        })
    }

    /// One for each longhand of the property. `parts` hold no `var()`.
    pub fn shares(property: &Property, parts: &[Part], context: &Context) -> Option<Vec<Self>> {
        if let Some(keyword) = Self::keyword(parts) {
            return Some(vec![keyword; property.longhands.len()]);
        }
        let shares = property.split(context.input(parts))?.into_iter();
        Some(
            shares
                .map(|share| {
                    if share.is_empty() {
                        Self::Initial
                    } else {
                        Self::Parts(share.into())
                    }
                })
                .collect(),
        )
    }
}

#[derive(Debug, PartialEq)]
pub struct Declaration {
    pub longhand: Longhand,
    pub value: Value,
    pub important: bool,
    logical: bool,
}

impl Declaration {
    /// What it sets on an element with this direction.
    pub fn target(&self, rtl: bool) -> Longhand {
        match self.logical && rtl {
            true => self.longhand.mirrored(),
            false => self.longhand,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Custom {
    pub name: Rc<str>,
    pub parts: Rc<[Part]>,
    pub important: bool,
}

/// A declaration as its author wrote it.
#[derive(Debug)]
pub struct Written {
    pub name: Rc<str>,
    /// On one line, and short.
    pub value: Box<str>,
    pub place: Place,
    pub stands_for: StandsFor,
}

/// Where in its block the parts of a written declaration are.
#[derive(Debug)]
pub enum StandsFor {
    Declarations(Range<usize>),
    Custom(usize),
    /// It is not supported.
    Nothing,
}

#[derive(Debug, Default)]
pub struct Block {
    /// The selector of its rule, and where that starts.
    pub rule: Option<(Rc<str>, Place)>,
    pub written: Vec<Written>,
    pub declarations: Vec<Declaration>,
    pub customs: Vec<Custom>,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    /// Whether the two do the same, wherever and however they are written.
    pub fn acts_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.declarations == other.declarations && self.customs == other.customs)
    }

    pub fn sets(&self, longhand: Longhand) -> bool {
        self.declarations
            .iter()
            .any(|declaration| declaration.longhand == longhand)
    }

    /// `None` when the property does not take this value.
    pub fn declare(
        &mut self,
        property: &'static Property,
        parts: &Rc<[Part]>,
        important: bool,
        context: &Context,
    ) -> Option<()> {
        let values = if variables::has_references(parts) {
            (0..property.longhands.len())
                .map(|share| Value::Pending {
                    property,
                    parts: parts.clone(),
                    share,
                })
                .collect()
        } else {
            Value::shares(property, parts, context)?
        };
        let declarations = property.longhands.iter().zip(values);
        self.declarations
            .extend(declarations.map(|(&longhand, value)| Declaration {
                longhand,
                value,
                important,
                logical: property.logical,
            }));
        Some(())
    }
}
