//! A tool's arguments, declared once for both their schema and their parsing.
//!
//! In [`arguments!`] a field is required unless it is an `Option`, its doc comment
//! is its description, and a field that is itself such a struct is flattened.

use crate::args::quote::quote_short;
use gpui_mcp_protocol::{Result, bail, error, limits};
use gpui_mcp_suggest::did_you_mean;
use serde_json::{Map, Value, json};

pub type Object = Map<String, Value>;

/// The properties of an object, and which of them are required.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub properties: Object,
    pub required: Vec<&'static str>,
}

impl Schema {
    pub fn of<T: Field>() -> Self {
        let mut schema = Self::default();
        T::describe("", "", &mut schema);
        schema
    }

    pub fn to_json(&self) -> Object {
        let mut schema = Object::new();
        schema.insert("type".into(), "object".into());
        schema.insert("properties".into(), self.properties.clone().into());
        if !self.required.is_empty() {
            schema.insert("required".into(), self.required.clone().into());
        }
        schema
    }

    pub fn refuse_unknown(&self, given: &Object) -> Result<()> {
        let Some(name) = given
            .keys()
            .find(|name| !self.properties.contains_key(*name))
        else {
            return Ok(());
        };
        let known: Vec<&str> = self.properties.keys().map(String::as_str).collect();
        let unknown = quote_short(name);
        if known.is_empty() {
            bail!(
                InvalidArgument,
                "unknown argument {unknown}; there are none"
            );
        }
        let near = did_you_mean(name, known.iter().copied());
        let end = if near.is_empty() { "." } else { "" };
        bail!(
            InvalidArgument,
            "unknown argument {unknown}{near}{end} Known: {}",
            known.join(", ")
        )
    }
}

/// One JSON value.
pub trait Argument: Sized {
    fn schema() -> Value;
    /// The error completes "`name` must be …".
    fn parse(value: &Value) -> Result<Self, String>;
}

/// One argument, an optional one, or a struct of them.
pub trait Field: Sized {
    fn describe(name: &'static str, doc: &str, schema: &mut Schema);
    fn take(name: &'static str, given: &Object) -> Result<Self>;
}

impl<T: Argument> Field for Option<T> {
    fn describe(name: &'static str, doc: &str, schema: &mut Schema) {
        let mut property = T::schema();
        if !doc.is_empty() {
            property["description"] = doc.trim().into();
        }
        schema.properties.insert(name.into(), property);
    }

    fn take(name: &'static str, given: &Object) -> Result<Self> {
        let value = given.get(name).filter(|value| !value.is_null());
        // The value is not repeated, as it may be a secret.
        let parsed = value.map(T::parse).transpose();
        parsed.map_err(|wanted| error!(InvalidArgument, "`{name}` must be {wanted}"))
    }
}

impl<T: Argument> Field for T {
    fn describe(name: &'static str, doc: &str, schema: &mut Schema) {
        Option::<T>::describe(name, doc, schema);
        schema.required.push(name);
    }

    fn take(name: &'static str, given: &Object) -> Result<Self> {
        <Option<T> as Field>::take(name, given)?
            .ok_or_else(|| error!(InvalidArgument, "`{name}` is required"))
    }
}

/// For a tool without arguments.
impl Field for () {
    fn describe(_: &'static str, _: &str, _: &mut Schema) {}

    fn take(_: &'static str, _: &Object) -> Result<Self> {
        Ok(())
    }
}

/// Declares a struct of arguments.
macro_rules! arguments {
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $($(#[doc = $doc:literal])* $field_vis:vis $field:ident: $type:ty),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        $vis struct $name { $($(#[doc = $doc])* $field_vis $field: $type),* }

        impl $crate::args::arguments::Field for $name {
            fn describe(_: &'static str, _: &str, schema: &mut $crate::args::arguments::Schema) {
                $(<$type as $crate::args::arguments::Field>::describe(
                    stringify!($field), concat!($($doc),*), schema,
                );)*
            }

            fn take(_: &'static str, given: &$crate::args::arguments::Object) -> gpui_mcp_protocol::Result<Self> {
                Ok(Self {
                    $($field: $crate::args::arguments::Field::take(stringify!($field), given)?),*
                })
            }
        }
    )*};
}
pub(crate) use arguments;

/// Makes an argument of an enum: `choice!(Button { "left" => Button::Left })`.
macro_rules! choice {
    ($type:ty { $($word:literal => $value:expr),+ $(,)? }) => {
        impl $crate::args::arguments::Argument for $type {
            fn schema() -> serde_json::Value {
                serde_json::json!({"type": "string", "enum": [$($word),+]})
            }

            fn parse(value: &serde_json::Value) -> Result<Self, String> {
                match value.as_str().map(str::to_lowercase).as_deref() {
                    $(Some($word) => Ok($value),)+
                    _ => Err(format!("one of {}", [$($word),+].join(", "))),
                }
            }
        }
    };
}
pub(crate) use choice;

impl Argument for String {
    fn schema() -> Value {
        json!({"type": "string"})
    }

    fn parse(value: &Value) -> Result<Self, String> {
        match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
            _ => Err("a string".into()),
        }
    }
}

impl Argument for bool {
    fn schema() -> Value {
        json!({"type": "boolean"})
    }

    fn parse(value: &Value) -> Result<Self, String> {
        let spelled = || value.as_str()?.trim().to_lowercase().parse().ok();
        value
            .as_bool()
            .or_else(spelled)
            .ok_or_else(|| "true or false".into())
    }
}

impl Argument for f64 {
    fn schema() -> Value {
        json!({"type": "number"})
    }

    fn parse(value: &Value) -> Result<Self, String> {
        let number = value
            .as_f64()
            .or_else(|| value.as_str()?.trim().parse().ok());
        number
            .filter(|number| number.is_finite())
            .ok_or_else(|| "a finite number".into())
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Int<const MIN: u64, const MAX: u64>(pub u64);

/// Any whole number that JSON holds exactly, such as an id or a revision.
pub type Whole = Int<0, { 1 << 53 }>;
pub type Timeout = Int<0, { limits::LONGEST_WAIT.as_millis() as u64 }>;

impl<const MIN: u64, const MAX: u64> Argument for Int<MIN, MAX> {
    fn schema() -> Value {
        json!({"type": "integer"})
    }

    fn parse(value: &Value) -> Result<Self, String> {
        let fits = |n: &f64| n.fract() == 0.0 && (MIN as f64..=MAX as f64).contains(n);
        let number = f64::parse(value).ok().filter(fits);
        number
            .map(|n| Self(n as u64))
            .ok_or_else(|| format!("a whole number from {MIN} to {MAX}"))
    }
}

/// A time in milliseconds, which may have a fraction.
#[derive(Clone, Copy, Debug)]
pub struct Millis(pub f64);

impl Argument for Millis {
    fn schema() -> Value {
        f64::schema()
    }

    fn parse(value: &Value) -> Result<Self, String> {
        const HOUR: f64 = 3_600_000.0;
        let number = f64::parse(value).ok().filter(|n| (0.0..=HOUR).contains(n));
        number
            .map(Self)
            .ok_or_else(|| format!("a number from 0 to {HOUR}"))
    }
}

/// A distance in logical pixels, in either direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Delta(pub f32);

/// A coordinate or size in logical pixels, which is not negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pixels(pub f32);

fn pixels_from(least: f32, value: &Value) -> Result<f32, String> {
    let number = f64::parse(value).ok().map(|number| number as f32);
    let number = number.filter(|number| (least..=limits::COORDINATE).contains(number));
    number.ok_or_else(|| format!("a number from {least} to {}", limits::COORDINATE))
}

impl Argument for Delta {
    fn schema() -> Value {
        f64::schema()
    }

    fn parse(value: &Value) -> Result<Self, String> {
        pixels_from(-limits::COORDINATE, value).map(Self)
    }
}

impl Argument for Pixels {
    fn schema() -> Value {
        f64::schema()
    }

    fn parse(value: &Value) -> Result<Self, String> {
        pixels_from(0.0, value).map(Self)
    }
}

/// Some clients send arrays and objects as the text of their JSON.
fn unpacked(value: &Value) -> Option<Value> {
    let parsed: Value = serde_json::from_str(value.as_str()?).ok()?;
    (parsed.is_array() || parsed.is_object()).then_some(parsed)
}

/// One item may stand for a list of one.
impl<T: Argument> Argument for Vec<T> {
    fn schema() -> Value {
        json!({"type": "array", "items": T::schema()})
    }

    fn parse(value: &Value) -> Result<Self, String> {
        let unpacked = unpacked(value);
        let items = match unpacked.as_ref().unwrap_or(value) {
            Value::Array(items) => items.as_slice(),
            one => std::slice::from_ref(one),
        };
        let parse = |(index, item)| {
            T::parse(item).map_err(|wanted| format!("a list, and its item {index} {wanted}"))
        };
        items.iter().enumerate().map(parse).collect()
    }
}

/// An object with any properties.
impl Argument for Object {
    fn schema() -> Value {
        json!({"type": "object"})
    }

    fn parse(value: &Value) -> Result<Self, String> {
        match unpacked(value).unwrap_or_else(|| value.clone()) {
            Value::Object(object) => Ok(object),
            _ => Err("an object".into()),
        }
    }
}

/// A struct of arguments as an object of its own, rather than flattened.
#[derive(Clone, Debug)]
pub struct Nested<T>(pub T);

impl<T: Field> Argument for Nested<T> {
    fn schema() -> Value {
        Schema::of::<T>().to_json().into()
    }

    fn parse(value: &Value) -> Result<Self, String> {
        let given = Object::parse(value)?;
        let parsed = Schema::of::<T>()
            .refuse_unknown(&given)
            .and_then(|()| T::take("", &given));
        parsed
            .map(Self)
            .map_err(|fault| format!("a valid object: {}", fault.message))
    }
}

/// How a reading tool lays out its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Text,
    Json,
}

choice!(Format { "text" => Format::Text, "json" => Format::Json });
