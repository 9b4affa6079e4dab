//! The variables of a caller that is another process than the session's.

use std::{
    collections::BTreeMap,
    env,
    ffi::{OsStr, OsString},
    process::Command,
    sync::Arc,
};

/// By default, the variables of this process.
#[derive(Clone, Default)]
pub struct Environment(Option<Arc<BTreeMap<OsString, OsString>>>);

impl Environment {
    /// These variables, and no others.
    pub fn of(variables: impl IntoIterator<Item = (OsString, OsString)>) -> Self {
        Self(Some(Arc::new(variables.into_iter().collect())))
    }

    pub(crate) fn with(&self, more: &[(String, String)]) -> Self {
        let own = self
            .0
            .as_deref()
            .cloned()
            .unwrap_or_else(|| env::vars_os().collect());
        let more = more.iter().map(|(name, value)| (name.into(), value.into()));
        Self::of(own.into_iter().chain(more))
    }

    pub(crate) fn get(&self, name: &str) -> Option<OsString> {
        let Some(variables) = &self.0 else {
            return env::var_os(name);
        };
        let spelled_otherwise = || {
            let mut all = variables.iter().filter(|_| cfg!(windows));
            Some(all.find(|(own, _)| own.eq_ignore_ascii_case(name))?.1)
        };
        let exact = variables.get(OsStr::new(name));
        exact.or_else(spelled_otherwise).cloned()
    }

    /// Makes `command` inherit these in place of the process's. What it sets itself stands.
    pub(crate) fn pass_to(&self, command: &mut Command) {
        let Some(variables) = &self.0 else { return };
        let own: Vec<OsString> = command.get_envs().map(|(name, _)| name.into()).collect();
        let is_free = |name: &OsString| !own.contains(name) && !is_left_to_launch(name);
        for (name, value) in variables.iter().filter(|(name, _)| is_free(name)) {
            if env::var_os(name).as_ref() != Some(value) {
                command.env(name, value);
            }
        }
        for (name, _) in env::vars_os().filter(|(name, _)| is_free(name)) {
            // Whether an app is headless was decided by this process's display.
            let is_display = name == "DISPLAY" || name == "WAYLAND_DISPLAY" || name == "XAUTHORITY";
            if !variables.contains_key(&name) && !is_display {
                command.env_remove(name);
            }
        }
    }
}

/// A launch withholds secrets and chooses the app's home, unless the command sets those.
fn is_left_to_launch(name: &OsStr) -> bool {
    const HOMES: [&str; 5] = [
        "HOME",
        "CFFIXED_USER_HOME",
        "USERPROFILE",
        "APPDATA",
        "LOCALAPPDATA",
    ];
    let name = name.to_string_lossy().to_uppercase();
    HOMES.contains(&&*name)
        || (name.starts_with("XDG_") && name.ends_with("_HOME"))
        || name.starts_with("GPUI_MCP_")
}
