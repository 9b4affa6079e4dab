//! The commands, forms, context resources and live document that an app has registered.

mod form;
mod live_document;

pub use form::{FormBinding, WithValues};
pub use live_document::DocumentBinding;

use crate::config::BridgeConfig;
use form::Form;
use gpui_mcp_protocol::{
    AppId, CommandInfo, ContextResource, Delivered, Offers, Result, bail, error, limits,
};
use serde_json::Value;
use std::{
    cell::RefCell,
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

/// Takes a command's result, now or later.
pub type Reply = Box<dyn FnOnce(Result<Value>)>;
type RunCommand = Rc<dyn Fn(Value, Reply)>;
type Command = (CommandInfo, RunCommand);
type Resources = Rc<dyn Fn() -> Result<Vec<ContextResource>>>;

#[derive(Default)]
pub struct Offered {
    commands: RefCell<BTreeMap<String, Command>>,
    forms: RefCell<BTreeMap<String, Rc<Form>>>,
    resources: RefCell<Option<Resources>>,
    document: RefCell<Option<Rc<DocumentBinding>>>,
}

/// A type's JSON Schema, without what only repeats its name.
pub fn schema_of<T: schemars::JsonSchema>() -> Value {
    let settings = schemars::generate::SchemaSettings::default().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

/// Reads a command's arguments. A command that takes none also takes an empty object.
pub fn arguments<T: serde::de::DeserializeOwned>(given: Value) -> Result<T> {
    let nothing = given.is_null() || given.as_object().is_some_and(|object| object.is_empty());
    let parsed = match nothing {
        true => serde_json::from_value(Value::Null).or_else(|_| serde_json::from_str("{}")),
        false => serde_json::from_value(given),
    };
    parsed.map_err(|cause| {
        error!(
            InvalidArgument,
            "the arguments do not fit: {cause}; list_app_commands has the schema"
        )
    })
}

/// Turns what a command returned into its reply.
pub fn outcome(result: Result<impl serde::Serialize, impl std::fmt::Display>) -> Result<Value> {
    let value = result.map_err(|cause| {
        error!(
            InvalidArgument,
            "the command failed: {:.2000?}",
            format!("{cause:#}")
        )
        .after(Delivered::Yes)
    })?;
    serde_json::to_value(value)
        .map_err(|cause| error!(Io, "the command's result is not JSON: {cause}"))
}

fn check_name(what: &str, name: &str) -> Result<()> {
    AppId::new(name).map(drop).map_err(|_| {
        error!(InvalidArgument, "{name:.80?} cannot name a {what}: use 1 to 64 ASCII letters, digits, '-', '_' and '.', starting with a letter or digit")
    })
}

/// Registering a name again replaces what it stood for.
fn insert<T>(
    into: &RefCell<BTreeMap<String, T>>,
    what: &str,
    most: usize,
    name: &str,
    item: T,
) -> Result<()> {
    check_name(what, name)?;
    let mut items = into.borrow_mut();
    if items.len() >= most && !items.contains_key(name) {
        bail!(Limit, "an app offers at most {most} {what}s");
    }
    items.insert(name.into(), item);
    Ok(())
}

fn find<T: Clone>(among: &RefCell<BTreeMap<String, T>>, what: &str, name: &str) -> Result<T> {
    let items = among.borrow();
    items.get(name).cloned().ok_or_else(|| {
        let names: Vec<&String> = items.keys().collect();
        error!(
            NotFound,
            "the app has no {what} {name:.80?}; it has {names:?}"
        )
    })
}

impl Offered {
    pub fn add_command(
        &self,
        info: CommandInfo,
        run: impl Fn(Value, Reply) + 'static,
    ) -> Result<()> {
        insert(
            &self.commands,
            "command",
            limits::COMMANDS,
            &info.name.clone(),
            (info, Rc::new(run)),
        )
    }

    pub fn add_form(&self, name: &str, binding: FormBinding) -> Result<()> {
        let revision = self
            .forms
            .borrow()
            .get(name)
            .map_or(0, |old| old.revision());
        insert(
            &self.forms,
            "form",
            limits::FORMS,
            name,
            Rc::new(Form::new(binding, revision)?),
        )
    }

    pub fn set_resources(&self, handler: impl Fn() -> Result<Vec<ContextResource>> + 'static) {
        self.resources.replace(Some(Rc::new(handler)));
    }

    pub fn set_document(&self, binding: DocumentBinding) {
        self.document.replace(Some(Rc::new(binding)));
    }

    pub(crate) fn document(&self) -> Result<Rc<DocumentBinding>> {
        self.document.borrow().clone().ok_or_else(|| {
            error!(
                Unsupported,
                "the app offers no live document; one that is built on gpui-mcp-html can opt in to that"
            )
        })
    }

    pub(crate) fn form(&self, name: &str) -> Result<Rc<Form>> {
        find(&self.forms, "form", name)
    }

    pub(crate) fn command(&self, name: &str) -> Result<RunCommand> {
        Ok(find(&self.commands, "command", name)?.1)
    }

    pub(crate) fn resources(
        &self,
        config: &BridgeConfig,
        read: Option<&str>,
    ) -> Result<Vec<ContextResource>> {
        let handler = self.resources.borrow().clone();
        let Some(handler) = handler.filter(|_| config.context_resources) else {
            return Ok(Vec::new());
        };
        checked(handler()?, read)
    }

    pub(crate) fn list(&self, config: &BridgeConfig, reads_messages: bool) -> Offers {
        let commands = self.commands.borrow();
        Offers {
            reads_messages,
            resources: config.context_resources && self.resources.borrow().is_some(),
            commands: commands.values().map(|(info, _)| info.clone()).collect(),
            forms: self.forms.borrow().keys().cloned().collect(),
            live_document: self.document.borrow().is_some(),
            read_only: config.read_only,
        }
    }

    pub(crate) fn clear(&self) {
        self.commands.take();
        self.forms.take();
        self.resources.take();
        self.document.take();
    }
}

/// Keeps the text of only the one that is read.
fn checked(
    mut resources: Vec<ContextResource>,
    read: Option<&str>,
) -> Result<Vec<ContextResource>> {
    if resources.len() > limits::RESOURCES {
        bail!(
            Limit,
            "the app publishes {} resources, and may have {}",
            resources.len(),
            limits::RESOURCES
        );
    }
    let mut names = HashSet::new();
    for ContextResource {
        name,
        description,
        mime_type,
        text,
        ..
    } in &mut resources
    {
        check_name("resource", name)?;
        if !names.insert(name.clone()) {
            bail!(
                InvalidArgument,
                "the app publishes two resources named {name:?}"
            );
        }
        if text.len() > limits::RESOURCE_BYTES
            || description.len() + mime_type.len() > limits::NAME_BYTES
        {
            bail!(
                Limit,
                "the app's resource {name:?} is too large: its text may have {} bytes, and its description {}",
                limits::RESOURCE_BYTES,
                limits::NAME_BYTES
            );
        }
        if read != Some(name) {
            *text = String::new();
        }
    }
    Ok(resources)
}

#[cfg(test)]
mod tests {
    use super::*;
    use gpui_mcp_protocol::Code;

    #[test]
    fn resources_are_bounded_and_plainly_named() {
        let one = |name: &str, bytes| ContextResource::new(name, "x".repeat(bytes));
        let many = |count| (0..count).map(|n| one(&format!("r{n}"), 1)).collect();
        for (resources, fault) in [
            (many(limits::RESOURCES), None),
            (many(limits::RESOURCES + 1), Some(Code::Limit)),
            (vec![one("a", limits::RESOURCE_BYTES)], None),
            (
                vec![one("a", limits::RESOURCE_BYTES + 1)],
                Some(Code::Limit),
            ),
            (vec![one("../a", 1)], Some(Code::InvalidArgument)),
            (vec![one("a", 1), one("a", 2)], Some(Code::InvalidArgument)),
        ] {
            assert_eq!(
                checked(resources, None).err().map(|error| error.code),
                fault
            );
        }
        let read = checked(vec![one("a", 1), one("b", 2)], Some("b")).unwrap();
        assert_eq!([&read[0].text, &read[1].text], ["", "xx"]);
    }
}
