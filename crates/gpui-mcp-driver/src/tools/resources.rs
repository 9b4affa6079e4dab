//! The resources that a session offers beside its tools.

use super::{Control, Session};
use crate::quote::quote_short;
use gpui_mcp_protocol::{Error, GetResources, Result, error};
use serde_json::json;

const APPS: &str = "gpui://apps";
const MESSAGES: &str = "gpui://messages";
const JSON: &str = "application/json";

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub uri: String,
    pub name: String,
    pub description: String,
    pub mime_type: String,
}

impl Session {
    /// Our own, then those that the apps publish, as `gpui://apps/APP/NAME`.
    pub fn resources(&self) -> Vec<Resource> {
        let own = |uri: &str, name: &str, description: &str| Resource {
            uri: uri.into(),
            name: name.into(),
            description: description.into(),
            mime_type: JSON.into(),
        };
        let mut all = vec![
            own(
                APPS,
                "apps",
                "The running apps, their windows and what they offer.",
            ),
            own(
                MESSAGES,
                "messages",
                "The conversation with the person in the app. Subscribe to hear of their messages; reading it leaves them unread.",
            ),
        ];
        let live = self.apps.live(&self.options).unwrap_or_default();
        for app in &live {
            let has_twin = live
                .iter()
                .filter(|other| other.label() == app.label())
                .count()
                > 1;
            let owner = if has_twin {
                &app.record.target_id
            } else {
                app.label()
            };
            // One app's fault must not hide the others' resources. Reading one tells of it.
            let published = app.request(&GetResources { read: None });
            all.extend(published.into_iter().flatten().map(|resource| Resource {
                uri: format!("{APPS}/{owner}/{}", resource.name),
                name: resource.name,
                description: self.secrets.scrub(resource.description),
                mime_type: resource.mime_type,
            }));
        }
        all
    }

    /// Gives the MIME type and the text.
    pub fn read_resource(&self, uri: &str) -> Result<(String, String)> {
        let json = match uri {
            APPS => {
                self.call("list_apps", json!({"format": "json"}), &Control::default())?
                    .text
            }
            MESSAGES => self.secrets.scrub_quoted(self.conversation()?.to_string()),
            _ => return self.read_published(uri),
        };
        Ok((JSON.into(), json))
    }

    fn read_published(&self, uri: &str) -> Result<(String, String)> {
        let unknown = || -> Error {
            error!(
                NotFound,
                "there is no resource {}; list the resources",
                quote_short(uri)
            )
        };
        let path = uri
            .strip_prefix(APPS)
            .and_then(|rest| rest.strip_prefix('/'));
        let (owner, name) = path
            .and_then(|path| path.split_once('/'))
            .ok_or_else(unknown)?;
        let app = self.apps.choose(&self.options, Some(owner))?;
        let published = app.request(&GetResources {
            read: Some(name.into()),
        })?;
        let found = published.into_iter().find(|resource| resource.name == name);
        let found = found.ok_or_else(unknown)?;
        Ok((found.mime_type, self.secrets.scrub(found.text)))
    }
}
