//! The binding document, as it is written in RON or JSON.

use serde::{Deserialize, Deserializer, de};
use std::fmt;

/// What a bundle's `app.bindings.ron` or `app.bindings.json` holds.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[warn(missing_docs)]
pub struct BindingDocument {
    #[serde(rename = "version")]
    _version: Version,
    #[doc(hidden)]
    pub bindings: Vec<Binding>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Version;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

impl de::Visitor<'_> for Version {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the number 1")
    }

    fn visit_u64<E: de::Error>(self, version: u64) -> Result<Self, E> {
        self.visit_f64(version as f64)
    }

    fn visit_f64<E: de::Error>(self, version: f64) -> Result<Self, E> {
        match version {
            1. => Ok(self),
            _ => Err(E::custom(format!(
                "version {version} is unknown; this renderer reads version 1"
            ))),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Binding {
    Event {
        target: Target,
        event: EventKind,
        handler: Name,
    },
    Property {
        target: Target,
        property: Property,
        source: Name,
        #[serde(default)]
        mode: Mode,
    },
    Repeat {
        target: Target,
        source: Name,
        /// Empty where rows are known by their position.
        #[serde(default)]
        key: Name,
    },
}

impl Binding {
    pub fn target(&self) -> &Name {
        let (Self::Event { target, .. }
        | Self::Property { target, .. }
        | Self::Repeat { target, .. }) = self;
        let Target::Id(id) = target;
        id
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Target {
    Id(Name),
}

/// What a handler can be bound to. Each is named after the web's event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum EventKind {
    /// The element was clicked, or activated with a key.
    Click,
    /// The element was clicked twice.
    DoubleClick,
    /// A control's value is being edited.
    Input,
    /// A control's new value was committed.
    Change,
    /// A form was submitted.
    Submit,
    /// The element got the focus.
    Focus,
    /// The element lost the focus.
    Blur,
    /// The user opened or closed a `details` or a `dialog`.
    Toggle,
    /// A dialog closed.
    Close,
    /// A key went down.
    KeyDown,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Property {
    Value,
    Checked,
    Text,
    Visible,
    Disabled,
    Open,
    Class(Name),
    Attribute(Name),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Mode {
    #[default]
    OneWay,
    TwoWay,
}

/// A string that remembers where it was written.
#[derive(Clone, Default)]
pub struct Name {
    text: String,
    /// Serde tells no positions, but a string without escapes is lent from the source.
    address: usize,
}

impl Name {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where its opening quote is in the text that it was read from.
    pub(super) fn offset(&self, source: &str) -> Option<usize> {
        let offset = self.address.checked_sub(source.as_ptr().addr() + 1);
        let lent = offset.filter(|&offset| offset < source.len());
        lent.or_else(|| source.find(&format!("{:?}", self.text)))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name in double quotes")
            }

            fn visit_str<E>(self, text: &str) -> Result<Name, E> {
                Ok(Name {
                    text: text.into(),
                    address: text.as_ptr().addr(),
                })
            }
        }
        deserializer.deserialize_str(Visitor)
    }
}
