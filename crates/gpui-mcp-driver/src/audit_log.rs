//! The audit log: a line of JSON for each call, with its outcome and no secrets.

use crate::{secrets::Secrets, session::Done};
use gpui_mcp_protocol::{Error, Result, bail, error, now_ms};
use serde_json::{Value, json};
use std::{fs::File, io::Write, path::PathBuf, sync::Mutex};

const VERSION: u32 = 1;
const LONGEST_STRING: usize = 1000;
const WITHHELD: &str = "[withheld]";

pub struct AuditLog {
    path: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    file: Option<File>,
    /// Lines that could not be written yet.
    owed: Vec<u8>,
}

impl AuditLog {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self {
            path,
            state: Mutex::default(),
        }
    }

    /// Comes before each call, so that none runs while the log cannot be written.
    pub fn open(&self) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let mut state = self.state.lock().unwrap();
        let path_text = path.display();
        if state.file.is_none() {
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let file = options
                .append(true)
                .create(true)
                .open(path)
                .map_err(|cause| {
                    error!(
                        Io,
                        "cannot open the audit log {path_text}: {cause}; no call runs without it"
                    )
                })?;
            state.file = Some(file);
        }
        if let Err(cause) = state.flush() {
            bail!(
                Io,
                "cannot write the audit log {path_text}: {cause}; no call runs without it"
            );
        }
        Ok(())
    }

    /// Notes a call that never reached a tool.
    pub fn refused(&self, name: &str, fault: &Error) {
        let name: String = name.chars().take(100).collect();
        self.append(json!({"tool": name, "outcome": fault.code}));
    }

    pub fn record(&self, done: &Done, secrets: &Secrets) {
        if self.path.is_none() {
            return;
        }
        let Done {
            tool, call, error, ..
        } = done;
        // A call that failed may not have learnt that its text was a secret, or may
        // have had it under a mistaken name.
        let withhold = call.secret.get() || error.is_some() || tool.delegates;
        let known = tool.schema();
        let mut arguments = done.arguments.clone();
        for (name, value) in &mut arguments {
            let unknown = known["properties"].get(name).is_none();
            if unknown || (withhold && tool.private.contains(&name.as_str())) {
                *value = WITHHELD.into();
            }
        }
        let mut details = json!([arguments, *call.targets.borrow()]);
        clean(&mut details, secrets);
        self.append(json!({
            "tool": tool.name,
            "app": call.chosen_app().map(|app| &app.record.target_id),
            "arguments": details[0],
            "targets": details[1],
            "outcome": error.map_or("ok".into(), |fault| fault.code.to_string()),
            "duration_ms": call.started.elapsed().as_millis() as u64,
        }));
    }

    fn append(&self, mut entry: Value) {
        if self.path.is_some() {
            entry["version"] = VERSION.into();
            entry["time_ms"] = now_ms().into();
            let mut state = self.state.lock().unwrap();
            state.owed.extend(format!("{entry}\n").bytes());
            // The call is over; a failure stops the next one, in `open`.
            let _ = state.flush();
        }
    }
}

impl State {
    fn flush(&mut self) -> std::io::Result<()> {
        while let Some(file) = self.file.as_mut().filter(|_| !self.owed.is_empty()) {
            match file.write(&self.owed)? {
                0 => return Err(std::io::ErrorKind::WriteZero.into()),
                written => drop(self.owed.drain(..written)),
            }
        }
        Ok(())
    }
}

fn clean(value: &mut Value, secrets: &Secrets) {
    match value {
        Value::String(text) => {
            *text = secrets.scrub(std::mem::take(text));
            if text.len() > LONGEST_STRING {
                text.truncate(text.floor_char_boundary(LONGEST_STRING));
                text.push('…');
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| clean(item, secrets)),
        Value::Object(object) => object.values_mut().for_each(|item| clean(item, secrets)),
        _ => {}
    }
}
