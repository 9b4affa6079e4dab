//! A form: the app's live state as JSON, with revisions and edits that are all or nothing.

use gpui_mcp_protocol::{FormError, FormState, Result, bail, error};
use serde_json::{Map, Value};
use std::cell::{Cell, RefCell};

type Fields = Map<String, Value>;
/// One of the app's callbacks, which takes the form's values.
pub type WithValues<R> = Box<dyn Fn(&Value) -> Result<R>>;

/// An app's form, with its type erased.
pub struct FormBinding {
    pub schema: Value,
    pub secrets: Vec<String>,
    pub read: Box<dyn Fn() -> Result<Value>>,
    /// Why these values are not of the form's type, if they are not.
    pub type_error: fn(&Value) -> Option<String>,
    pub validate: WithValues<Vec<FormError>>,
    pub write: WithValues<()>,
    pub submit: Option<WithValues<Vec<FormError>>>,
}

pub struct Form {
    binding: FormBinding,
    /// The values at the last look, so that a change by anyone raises the revision.
    seen: RefCell<Option<Fields>>,
    revision: Cell<u64>,
}

impl Form {
    pub fn new(binding: FormBinding, revision: u64) -> Result<Self> {
        let form = Self {
            binding,
            seen: RefCell::default(),
            revision: Cell::new(revision),
        };
        // A misspelt secret would be shown.
        for secret in &form.binding.secrets {
            form.check_field(secret)?;
        }
        Ok(form)
    }

    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    fn check_field(&self, name: &str) -> Result<()> {
        let Some(fields) = self.binding.schema["properties"].as_object() else {
            bail!(
                InvalidArgument,
                "a form's type must be a struct with named fields"
            );
        };
        if !fields.contains_key(name) {
            let names: Vec<&String> = fields.keys().collect();
            bail!(
                InvalidArgument,
                "the form has no field {name:.80?}; it has {names:?}"
            );
        }
        Ok(())
    }

    fn look(&self) -> Result<Fields> {
        let Value::Object(values) = (self.binding.read)()? else {
            bail!(Io, "the form's type must be a struct with named fields");
        };
        if self.seen.replace(Some(values.clone())).as_ref() != Some(&values) {
            self.revision.set(self.revision.get() + 1);
        }
        Ok(values)
    }

    /// A message of the app's, or of serde's, may quote a secret field.
    fn scrub(&self, message: &str, values: &Fields) -> String {
        let secrets = self
            .binding
            .secrets
            .iter()
            .filter_map(|name| values.get(name));
        let texts = secrets
            .filter(|value| !value.is_null())
            .map(|v| v.as_str().map_or(v.to_string(), String::from));
        texts
            .filter(|text| !text.is_empty())
            .fold(message.into(), |message, text| {
                message.replace(&text, "[redacted]")
            })
    }

    fn refusal(
        &self,
        why: &str,
        errors: &[FormError],
        values: &Fields,
    ) -> gpui_mcp_protocol::Error {
        let lines = errors.iter().map(|FormError { field, message, .. }| {
            format!(
                "\n  {}: {:?}",
                field.as_deref().unwrap_or("(form)").escape_debug(),
                self.scrub(message, values)
            )
        });
        error!(InvalidArgument, "{why}:{}", lines.collect::<String>())
    }

    pub fn state(&self) -> Result<FormState> {
        let mut values = self.look()?;
        let mut errors = (self.binding.validate)(&values.clone().into())?;
        for error in &mut errors {
            error.message = self.scrub(&error.message, &values);
        }
        values.retain(|name, _| !self.binding.secrets.contains(name));
        Ok(FormState {
            schema: self.binding.schema.clone(),
            values: values.into(),
            redacted: self.binding.secrets.clone(),
            revision: self.revision.get(),
            errors,
            submitted: false,
        })
    }

    pub fn edit(
        &self,
        patch: Fields,
        clear: &[String],
        expected: Option<u64>,
        submit: bool,
    ) -> Result<FormState> {
        let binding = &self.binding;
        let before = self.look()?;
        if let Some(expected) = expected.filter(|&expected| expected != self.revision()) {
            bail!(
                StaleRevision,
                "the form is at revision {}, not {expected}; get_form has its values now",
                self.revision()
            );
        }
        if submit && binding.submit.is_none() {
            bail!(
                Unsupported,
                "the app gives this form no way to be submitted"
            );
        }
        let touched: Vec<String> = patch.keys().chain(clear).cloned().collect();
        let after = self.patched(&before, patch, clear)?;
        let (old, new) = (Value::from(before.clone()), Value::from(after.clone()));

        // A form is filled a field at a time, so what was wrong with the others before
        // does not stand in the way, until it is submitted.
        let known = (binding.validate)(&old)?;
        let mut errors = (binding.validate)(&new)?;
        errors.retain(|e| {
            submit || !known.contains(e) || e.field.as_ref().is_some_and(|f| touched.contains(f))
        });
        if !errors.is_empty() {
            return Err(self.refusal(
                "the app refuses these values, so nothing was changed",
                &errors,
                &after,
            ));
        }
        if after != before {
            (binding.write)(&new)?;
        }
        if let Some(submit) = binding.submit.as_ref().filter(|_| submit) {
            let refused = submit(&new).and_then(|errors| match errors.is_empty() {
                true => Ok(()),
                false => Err(self.refusal(
                    "the app refused to submit, so nothing was changed",
                    &errors,
                    &after,
                )),
            });
            if refused.is_err() && after != before {
                (binding.write)(&old)?;
            }
            refused?;
        }
        Ok(FormState {
            submitted: submit,
            ..self.state()?
        })
    }

    fn patched(&self, before: &Fields, patch: Fields, clear: &[String]) -> Result<Fields> {
        let mut after = before.clone();
        let fault = |values: &Fields| (self.binding.type_error)(&values.clone().into());
        for name in clear {
            self.check_field(name)?;
            if patch.contains_key(name) {
                bail!(
                    InvalidArgument,
                    "the field {name:?} is both set and cleared"
                );
            }
            let empties = [
                Value::Null,
                "".into(),
                0.into(),
                false.into(),
                Value::Array(Vec::new()),
                Fields::new().into(),
            ];
            let cleared = empties.into_iter().any(|empty| {
                after.insert(name.clone(), empty);
                fault(&after).is_none()
            });
            if !cleared {
                bail!(
                    InvalidArgument,
                    "the field {name:?} has no empty value; set it instead"
                );
            }
        }
        for (name, value) in patch {
            self.check_field(&name)?;
            after.insert(name.clone(), value);
            if let Some(cause) = fault(&after) {
                bail!(
                    InvalidArgument,
                    "the value for {name:?} does not fit, so nothing was changed: {}",
                    self.scrub(&cause, &after)
                );
            }
        }
        Ok(after)
    }
}
