//! What a tool is: a name, a description, arguments, a handler and a few facts.

use crate::{
    args::{
        arguments::{Field, Object, Schema},
        quote::quote_short,
    },
    call::{Call, Output},
};
use gpui_mcp_protocol::{Result, error};

type Handler = dyn Fn(&Call, &Object) -> Result<Output> + Send + Sync;

/// Something that a caller can ask for by name.
pub struct Tool {
    /// What callers call it by.
    pub name: &'static str,
    /// What a model is told of it.
    pub description: &'static str,
    /// It is in `tools/list` by default.
    pub listed: bool,
    /// It changes nothing in the app.
    pub read_only: bool,
    /// It may lose the user's data, as any input to an app may.
    pub destructive: bool,
    /// It may write a file, even if it changes nothing in the app.
    pub writes_files: bool,
    /// It starts an app, which is the one that later calls mean even if that fails.
    pub(crate) launches: bool,
    /// Its effect would end with the process.
    pub lasting: bool,
    /// It may run as an MCP task.
    pub long_wait: bool,
    /// It only calls other tools, each of which is allowed or denied by itself.
    pub(crate) delegates: bool,
    /// It belongs in a recorded flow: it is an action or a check.
    pub(crate) replayable: bool,
    /// The arguments that may hold a secret.
    pub(crate) private: &'static [&'static str],
    /// Which of `app` and `window` the schema shows. Every tool accepts both.
    scope: &'static [&'static str],
    arguments: Schema,
    handler: Box<Handler>,
}

impl Tool {
    /// An unlisted tool that sends input to a window, until its other methods say otherwise.
    pub(crate) fn new<A: Field + 'static, O: Into<Output> + 'static>(
        name: &'static str,
        description: &'static str,
        handler: fn(&Call, A) -> Result<O>,
    ) -> Self {
        Self {
            name,
            description,
            listed: false,
            read_only: false,
            destructive: true,
            writes_files: false,
            launches: false,
            lasting: false,
            long_wait: false,
            delegates: false,
            replayable: true,
            private: &[],
            scope: &["app", "window"],
            arguments: Schema::of::<A>(),
            handler: Box::new(move |call, given| handler(call, A::take("", given)?).map(O::into)),
        }
    }

    /// The one of `tools` with this name.
    pub fn find(tools: &'static [Self], name: &str) -> Result<&'static Self> {
        tools.iter().find(|tool| tool.name == name).ok_or_else(|| {
            let near = gpui_mcp_suggest::did_you_mean(name, tools.iter().map(|tool| tool.name));
            let (name, end) = (quote_short(name), if near.is_empty() { ";" } else { "" });
            error!(
                InvalidArgument,
                "there is no tool {name}{near}{end} describe_tools names more"
            )
        })
    }

    pub(crate) fn listed(self) -> Self {
        Self {
            listed: true,
            ..self
        }
    }

    /// It only looks, so a read-only server allows it.
    pub(crate) fn reads(self) -> Self {
        Self {
            read_only: true,
            destructive: false,
            replayable: false,
            ..self
        }
    }

    /// It only looks, and fails unless it sees what it was told to.
    pub(crate) fn checks(self) -> Self {
        Self {
            replayable: true,
            ..self.reads()
        }
    }

    /// It changes the app, but none of its data.
    pub(crate) fn harmless(self) -> Self {
        Self {
            destructive: false,
            ..self
        }
    }

    /// It is no step of a flow, though it changes the app.
    pub(crate) fn unrecorded(self) -> Self {
        Self {
            replayable: false,
            ..self
        }
    }

    /// A file may take the place of another.
    pub(crate) fn writes_files(self) -> Self {
        Self {
            writes_files: true,
            destructive: true,
            ..self
        }
    }

    pub(crate) fn launches(self) -> Self {
        Self {
            launches: true,
            ..self
        }
    }

    pub(crate) fn lasting(self) -> Self {
        Self {
            lasting: true,
            ..self
        }
    }

    pub(crate) fn long_wait(self) -> Self {
        Self {
            long_wait: true,
            ..self
        }
    }

    pub(crate) fn delegates(self) -> Self {
        Self {
            delegates: true,
            replayable: false,
            ..self
        }
    }

    pub(crate) fn private(self, private: &'static [&'static str]) -> Self {
        Self { private, ..self }
    }

    /// It concerns an app, and none of its windows.
    pub(crate) fn per_app(self) -> Self {
        Self {
            scope: &["app"],
            ..self
        }
    }

    /// It concerns no one app.
    pub(crate) fn global(self) -> Self {
        Self { scope: &[], ..self }
    }

    /// Its errors say whether the input was delivered.
    pub(crate) fn sends_input(&self) -> bool {
        !self.read_only && !self.delegates && !self.writes_files && !self.scope.is_empty()
    }

    /// The JSON Schema of its arguments.
    pub fn schema(&self) -> Object {
        self.arguments_with(self.scope).to_json()
    }

    fn arguments_with(&self, scope: &[&'static str]) -> Schema {
        let mut schema = self.arguments.clone();
        for name in scope {
            Option::<String>::describe(name, "", &mut schema);
        }
        schema
    }

    /// Whether it has an argument of this name.
    pub(crate) fn takes(&self, name: &str) -> bool {
        self.arguments.properties.contains_key(name) || ["app", "window"].contains(&name)
    }

    /// Refuses arguments that it does not have, and the lack of one that it needs.
    pub(crate) fn check_names(&self, given: &Object) -> Result<()> {
        let schema = self.arguments_with(&["app", "window"]);
        schema.refuse_unknown(given)?;
        let mut required = schema.required.iter();
        match required.find(|name| !given.contains_key(**name)) {
            Some(missing) => Err(error!(InvalidArgument, "{} needs `{missing}`", self.name)),
            None => Ok(()),
        }
    }

    pub(crate) fn run(&self, call: &Call, given: &Object) -> Result<Output> {
        let known = |name: &String| self.arguments.properties.contains_key(name);
        if !given.keys().all(known) {
            self.arguments_with(&["app", "window"])
                .refuse_unknown(given)?;
        }
        (self.handler)(call, given)
    }
}
