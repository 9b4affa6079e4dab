//! The data that an app and its document exchange.

use std::{collections::BTreeMap, fmt, sync::Arc};

/// What a source holds. Cloning one copies no text, list or record.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Value {
    /// No value.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// Any number, whole or not.
    Number(f64),
    /// A text.
    Text(Arc<str>),
    /// Values in order, over which a row can repeat.
    List(Arc<Vec<Value>>),
    /// Values by the names of their fields.
    Record(Arc<BTreeMap<String, Value>>),
}

static NULL: Value = Value::Null;

#[warn(missing_docs)]
impl Value {
    /// A record of the given fields.
    pub fn record<K: Into<String>, V: Into<Value>>(
        fields: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        let fields = fields.into_iter().map(|(k, v)| (k.into(), v.into()));
        Self::Record(Arc::new(fields.collect()))
    }

    /// Any data that serde can write as JSON.
    pub fn from_serde(data: &impl serde::Serialize) -> serde_json::Result<Self> {
        serde_json::to_value(data).map(Self::from)
    }

    /// The text, or `""` for anything else. `to_string` also spells out numbers.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Text(text) => text,
            _ => "",
        }
    }

    /// False for null, `false`, zero, NaN, empty text and an empty list.
    pub fn as_bool(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(on) => *on,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Record(_) => true,
        }
    }

    /// A number, or a text that spells one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|n: &f64| n.is_finite()),
            _ => None,
        }
    }

    /// The items, or none for anything but a list.
    pub fn as_list(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// The field of a record, or null.
    pub fn get(&self, name: &str) -> &Value {
        self.field(name).unwrap_or(&NULL)
    }

    pub(crate) fn field(&self, name: &str) -> Option<&Value> {
        match self {
            Self::Record(fields) => fields.get(name),
            _ => None,
        }
    }

    /// The items, to be changed. Anything else first becomes an empty list.
    pub fn list_mut(&mut self) -> &mut Vec<Value> {
        match self {
            Self::List(items) => Arc::make_mut(items),
            other => {
                *other = Self::List(Arc::default());
                other.list_mut()
            }
        }
    }

    /// A field, to be changed. Anything but a record first becomes an empty one.
    pub fn get_mut(&mut self, name: &str) -> &mut Value {
        match self {
            Self::Record(fields) => Arc::make_mut(fields).entry(name.into()).or_default(),
            other => {
                *other = Self::Record(Arc::default());
                other.get_mut(name)
            }
        }
    }

    /// Sets a field. Anything but a record first becomes an empty one.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        *self.get_mut(name) = value.into();
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::Text(_) => "a text",
            Self::List(_) => "a list",
            Self::Record(_) => "a record",
        }
    }
}

/// A value always equals itself, NaN too, or it would count as changed on every frame.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Record(a), Self::Record(b)) => Arc::ptr_eq(a, b) || a == b,
            _ => false,
        }
    }
}

/// As a document shows it: null as nothing, lists and records as JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Bool(on) => on.fmt(f),
            // Adding zero turns -0 into 0.
            Self::Number(number) => (number + 0.0).fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(_) | Self::Record(_) => serde_json::Value::from(self).fmt(f),
        }
    }
}

macro_rules! from_numbers {
    ($($number:ty)*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}
from_numbers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

macro_rules! from_texts {
    ($($text:ty),*) => {$(
        impl From<$text> for Value {
            fn from(text: $text) -> Self {
                Self::Text(text.into())
            }
        }
    )*};
}
from_texts!(&str, String, Arc<str>);

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&Value> for Value {
    fn from(value: &Value) -> Self {
        value.clone()
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<f32> for Value {
    /// By way of its digits, so that 0.1 does not show as 0.10000000149011612.
    fn from(number: f32) -> Self {
        Self::Number(number.to_string().parse().unwrap_or(number.into()))
    }
}

impl From<bool> for Value {
    fn from(on: bool) -> Self {
        Self::Bool(on)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(Arc::new(items.into_iter().map(Into::into).collect()))
    }
}

/// Up to here an `f64` holds every integer.
const EXACT: u64 = 1 << 53;

impl From<serde_json::Value> for Value {
    /// An integer too large for an `f64` becomes text, so that it can still be a key.
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(on) => on.into(),
            Json::Number(number) => match number.as_i128() {
                Some(whole) if whole.unsigned_abs() > EXACT.into() => whole.to_string().into(),
                _ => number.as_f64().into(),
            },
            Json::String(text) => text.into(),
            Json::Array(items) => items.into(),
            Json::Object(fields) => Self::record(fields),
        }
    }
}

impl From<&Value> for serde_json::Value {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(on) => (*on).into(),
            Value::Number(n) if n.fract() == 0.0 && n.abs() <= EXACT as f64 => (*n as i64).into(),
            Value::Number(number) => (*number).into(),
            Value::Text(text) => (**text).into(),
            Value::List(items) => items.iter().map(Self::from).collect(),
            Value::Record(fields) => (fields.iter())
                .map(|(name, value)| (name.clone(), Self::from(value)))
                .collect(),
        }
    }
}

impl From<Value> for serde_json::Value {
    fn from(value: Value) -> Self {
        (&value).into()
    }
}
