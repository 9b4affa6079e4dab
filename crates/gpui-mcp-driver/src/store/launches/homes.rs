//! The scratch home of each app, which lasts through its restarts.

use crate::store::config::HomeChoice;
use gpui_mcp_launch::Home;
use gpui_mcp_protocol::{Result, bail, error};
use std::{
    collections::{BTreeMap, btree_map::Entry},
    path::PathBuf,
};

/// By the app's name, each with the template that it was made from.
#[derive(Default)]
pub struct Homes(BTreeMap<String, (Option<PathBuf>, Home)>);

impl Homes {
    pub fn get(&self, name: &str) -> Option<&Home> {
        self.0.get(name).map(|(_, home)| home)
    }

    /// Nothing for an app that runs in the person's own home.
    pub fn of(&mut self, name: &str, choice: HomeChoice, fresh: bool) -> Result<Option<&mut Home>> {
        let HomeChoice::Scratch(template) = choice else {
            return Ok(None);
        };
        if let Some(path) = template.as_ref().filter(|path| !path.is_dir()) {
            bail!(
                LaunchFailed,
                "{} is not a folder; correct `home_template` in gpui-mcp.toml",
                path.display()
            );
        }
        if fresh || self.0.get(name).is_some_and(|(old, _)| *old != template) {
            self.0.remove(name);
        }
        let (_, home) = match self.0.entry(name.into()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let home = Home::new(template.as_deref());
                let home = home.map_err(|cause| error!(LaunchFailed, "{cause}"))?;
                entry.insert((template, home))
            }
        };
        Ok(Some(home))
    }
}
