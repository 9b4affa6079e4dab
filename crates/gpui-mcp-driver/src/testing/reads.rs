//! Reads for Rust tests, which give plain types and do not panic.

use super::{App, Element};
use crate::{
    args::arguments::Object, call::Call, control::Control, limits::TEST_TIMEOUT,
    tools::count_matches,
};
use gpui_mcp_protocol::{Result, bail, error, limits};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// An element's place, in logical pixels from the top left corner of the window's content.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub struct Bounds {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// With any part that is clipped.
    pub width: f32,
    /// With any part that is clipped.
    pub height: f32,
}

/// An element's states in one frame. `None` is a state that the app does not tell.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// Some of it is on screen, though something may lie on top.
    pub visible: bool,
    /// A press anywhere on it would land on something else.
    pub covered: bool,
    /// The app does not say that it is disabled.
    pub enabled: bool,
    /// It has the focus, or holds the element that does.
    pub focused: bool,
    /// It takes no text or value.
    pub read_only: Option<bool>,
    /// Also `None` while it is [`mixed`](Self::mixed).
    pub checked: Option<bool>,
    /// It is neither checked nor unchecked, as a box over a list may be.
    #[serde(default)]
    pub mixed: bool,
    /// It is the chosen tab, row or option.
    pub selected: Option<bool>,
    /// It is open, as a menu or a branch may be.
    pub expanded: Option<bool>,
}

/// An open window.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// As a tool's `window` argument takes it.
    pub id: u32,
    /// The text of its title bar.
    pub title: String,
    /// Of its content, in logical pixels.
    pub width: f32,
    /// Of its content, in logical pixels.
    pub height: f32,
    /// Device pixels to a logical one.
    pub scale: f32,
}

/// An entry of the app's log, or a line that it printed.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[non_exhaustive]
pub struct LogLine {
    /// `trace`, `debug`, `info`, `warn` or `error`.
    pub level: String,
    /// The module that logged it, `stdout` or `stderr`.
    pub target: String,
    /// With secrets masked.
    pub message: String,
}

fn typed<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(value).map_err(|cause| error!(Io, "a bug in gpui-mcp, to report: {cause}"))
}

/// Each read fails with the error of the tool that it calls, or if the app has crashed or panicked.
impl App {
    /// The open windows.
    pub fn windows(&self) -> Result<Vec<Window>> {
        typed(&self.read("list_windows", json!({}))?["windows"])
    }

    /// The newest entries of the log, oldest first: as many as fit in 24 KB.
    pub fn logs(&self) -> Result<Vec<LogLine>> {
        typed(&self.read("get_logs", json!({"limit": limits::LOG_ENTRIES}))?["entries"])
    }

    /// The window as a PNG file.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        Ok(self.output("screenshot", json!({}))?.images.concat())
    }

    pub(super) fn read(&self, tool: &str, mut arguments: Value) -> Result<Value> {
        arguments["format"] = "json".into();
        let text = self.call(tool, arguments)?;
        serde_json::from_str(&text).map_err(|cause| error!(Limit, "{tool} gave too much: {cause}"))
    }
}

/// A read waits until the element exists, as an action does, and then gives what it is at that
/// moment. To wait for a value, use an expectation. It fails with [`crate::Code::NotFound`] or
/// [`crate::Code::Ambiguous`] unless exactly one element matches.
impl Element<'_> {
    /// All the text that it shows, or that it holds if it is a field.
    ///
    /// # Errors
    ///
    /// [`crate::Code::Denied`] if it is redacted.
    pub fn text(&self) -> Result<String> {
        let (mut text, mut arguments) = (String::new(), self.patient());
        loop {
            let part = self.app.read("get_text_info", arguments.clone())?;
            self.check_readable(&part)?;
            text += &typed::<String>(&part["text"])?;
            if part["next_offset"].is_null() {
                return Ok(text);
            }
            arguments["offset"] = part["next_offset"].clone();
        }
    }

    /// The value of a field, select, slider or checkbox, as [`Element::set_value`] takes it.
    ///
    /// # Errors
    ///
    /// [`crate::Code::Unsupported`] if it has none, and [`crate::Code::Denied`] if it is redacted.
    pub fn value(&self) -> Result<String> {
        let facts = self.app.read("get_value", self.patient())?;
        self.check_readable(&facts)?;
        match &facts["value"] {
            _ if facts["abridged"] == true => self.text(),
            Value::String(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.as_f64().unwrap_or_default().to_string()),
            Value::Bool(checked) => Ok(checked.to_string()),
            _ => bail!(
                Unsupported,
                "the app does not tell the value of {}; read its text",
                self.locator
            ),
        }
    }

    /// Its value as a number.
    ///
    /// # Errors
    ///
    /// Those of [`Element::value`], and [`crate::Code::Mismatch`] if the value is no number.
    pub fn number(&self) -> Result<f64> {
        let value = self.value()?;
        let number = value.trim().parse();
        number.map_err(|_| {
            error!(
                Mismatch,
                "the value of {} is {value:?}, which is no number", self.locator
            )
        })
    }

    /// Whether it is visible, enabled, checked and so on.
    pub fn state(&self) -> Result<State> {
        let mut facts = self.app.read("get_element_state", self.patient())?;
        if facts["checked"] == "mixed" {
            (facts["checked"], facts["mixed"]) = (Value::Null, true.into());
        }
        typed(&facts)
    }

    /// Where it is.
    pub fn bounds(&self) -> Result<Bounds> {
        typed(&self.app.read("get_element_bounds", self.patient())?)
    }

    /// How many elements match now, by the rules of [`Element::expect_count`]. It does not wait.
    pub fn count(&self) -> Result<usize> {
        let (session, control) = (&self.app.session, Control::default());
        let counted = count_matches(
            &Call::new(session, &control, &Object::new())?,
            &self.locator,
        );
        session
            .state
            .check_apps(false)
            .and(counted)
            .map_err(|mut fault| {
                fault.message = session.state.secrets.scrub_result(fault.message, false);
                fault
            })
    }

    /// Whether any element matches now. It does not wait.
    pub fn exists(&self) -> Result<bool> {
        Ok(self.count()? > 0)
    }

    /// The locator's arguments, with the timeout of an action.
    fn patient(&self) -> Value {
        let mut arguments = json!(self.locator);
        arguments["timeout_ms"] =
            json!(self.app.timeout.unwrap_or(TEST_TIMEOUT).as_millis() as u64);
        arguments
    }

    fn check_readable(&self, facts: &Value) -> Result<()> {
        if facts["redacted"] == true {
            bail!(
                Denied,
                "{} is redacted, so its text cannot be read",
                self.locator
            );
        }
        Ok(())
    }
}
