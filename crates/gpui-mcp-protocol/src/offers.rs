//! What an app offers beside its windows: messages, logs, resources, commands and forms.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Offers {
    /// The app has registered a callback for the agent's messages.
    pub reads_messages: bool,
    pub resources: bool,
    pub commands: Vec<CommandInfo>,
    pub forms: Vec<String>,
    pub live_document: bool,
    /// The app refuses everything that would change it.
    pub read_only: bool,
}

/// The side that wrote a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[warn(missing_docs)]
pub enum Sender {
    /// The app, on behalf of the person who uses it.
    App,
    /// An agent that is connected to the app.
    Agent,
}

/// A message between the person in the app and their agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[warn(missing_docs)]
pub struct Message {
    /// Rises with each message, and also across restarts of the app.
    pub id: u64,
    /// Who wrote it.
    pub from: Sender,
    /// Milliseconds since the Unix epoch.
    pub timestamp_ms: u64,
    /// What it says.
    pub text: String,
    /// The id of the message that it answers.
    pub reply_to: Option<u64>,
    /// The id of the element that the message is about.
    pub element: Option<String>,
}

/// A message that has not been posted yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[warn(missing_docs)]
pub struct NewMessage {
    /// What it says.
    pub text: String,
    /// The id of the message that it answers.
    pub reply_to: Option<u64>,
    /// The id of the element that the message is about.
    pub element: Option<String>,
}

#[warn(missing_docs)]
impl NewMessage {
    /// A message that says this.
    pub fn text(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    /// Names the message that this one answers.
    pub fn with_reply_to(self, id: u64) -> Self {
        Self {
            reply_to: Some(id),
            ..self
        }
    }

    /// Names the element that the message is about.
    pub fn with_element(self, id: impl Into<String>) -> Self {
        Self {
            element: Some(id.into()),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn posted(self, id: u64, from: Sender) -> Message {
        let Self {
            text,
            reply_to,
            element,
        } = self;
        Message {
            id,
            from,
            timestamp_ms: crate::now_ms(),
            text,
            reply_to,
            element,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MessagePage {
    pub messages: Vec<Message>,
    /// The `since` with which to go on.
    pub latest_id: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogLevel {
    #[default]
    Trace,
    Debug,
    Info,
    Warn,
    Error,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogEntry {
    /// Rises with each entry, and also across restarts of the app.
    pub id: u64,
    pub timestamp_ms: u64,
    pub level: LogLevel,
    pub target: String,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogPage {
    /// The newest that match, oldest first.
    pub entries: Vec<LogEntry>,
    /// Older matches that the request's limit left out.
    pub left_out: u64,
    /// Entries that no longer fit in the buffer.
    pub dropped: u64,
    pub latest_id: u64,
    /// Whether the app has connected `log` or `tracing` to the bridge.
    pub connected: bool,
}

/// A text that the app publishes for the agent to read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[warn(missing_docs)]
pub struct ContextResource {
    /// Letters, digits, `-`, `_` and `.`; unique in the app.
    pub name: String,
    /// Tells the agent what it holds, and so whether to read it.
    pub description: String,
    /// The kind of text, such as `text/markdown`.
    pub mime_type: String,
    /// The content.
    pub text: String,
}

#[warn(missing_docs)]
impl ContextResource {
    /// A plain text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mime_type = "text/plain".into();
        Self {
            name: name.into(),
            description: String::new(),
            mime_type,
            text: text.into(),
        }
    }

    /// Tells the agent what it holds, and so whether to read it.
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self {
            description: description.into(),
            ..self
        }
    }

    /// Names a kind of text other than `text/plain`.
    pub fn with_mime_type(self, mime_type: impl Into<String>) -> Self {
        Self {
            mime_type: mime_type.into(),
            ..self
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CommandInfo {
    pub name: String,
    pub description: String,
    /// The JSON Schema of its arguments.
    pub schema: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FormState {
    pub schema: Value,
    /// Without the secret fields.
    pub values: Value,
    /// The names of the secret fields.
    pub redacted: Vec<String>,
    /// Rises whenever the values have changed, whoever changed them.
    pub revision: u64,
    /// What the app's validation says of these values.
    pub errors: Vec<FormError>,
    /// The edit that this answers has submitted the form.
    pub submitted: bool,
}

/// Something that an app's validation found wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[warn(missing_docs)]
pub struct FormError {
    /// Nothing for an error of the form as a whole.
    pub field: Option<String>,
    /// What is wrong, as the agent will read it.
    pub message: String,
}

#[warn(missing_docs)]
impl FormError {
    /// An error of one field, which is named as it is serialized.
    pub fn field(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            field: Some(field.into()),
            message: message.into(),
        }
    }

    /// An error of the form as a whole.
    pub fn form(message: impl Into<String>) -> Self {
        Self {
            field: None,
            message: message.into(),
        }
    }
}
