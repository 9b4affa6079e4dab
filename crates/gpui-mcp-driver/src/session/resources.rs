//! The resources that a session offers beside its tools.

use super::Session;
use crate::{args::quote::quote_short, control::Control, limits::SLICE};
use gpui_mcp_protocol::{Error, GetResources, Result, error, limits};
use serde_json::{Value, json};
use std::time::Duration;

const APPS: &str = "gpui://apps";
const MESSAGES: &str = "gpui://messages";
const JSON: &str = "application/json";

/// An entry in the list of resources.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    /// What it is read by.
    pub uri: String,
    /// A short name.
    pub name: String,
    /// What it holds.
    pub description: String,
    /// The type of its text.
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
        let live = self
            .state
            .apps
            .live(&self.state.options)
            .unwrap_or_default();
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
            let published = published
                .and_then(|all| app.learn_secrets(&self.state.secrets, None).map(|()| all));
            all.extend(published.into_iter().flatten().map(|resource| Resource {
                uri: format!("{APPS}/{owner}/{}", resource.name),
                name: resource.name,
                description: self.state.secrets.scrub(resource.description),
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
            MESSAGES => self
                .state
                .secrets
                .scrub_result(self.conversation()?.to_string(), true),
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
        let app = self.state.apps.choose(&self.state.options, Some(owner))?;
        let published = app.request(&GetResources {
            read: Some(name.into()),
        })?;
        app.learn_secrets(&self.state.secrets, None)?;
        let found = published.into_iter().find(|resource| resource.name == name);
        let found = found.ok_or_else(unknown)?;
        Ok((found.mime_type, self.state.secrets.scrub(found.text)))
    }
}

impl Session {
    /// Waits until the app has posted a message after `since`, or without that an
    /// unread one, and gives the newest id. The messages stay unread.
    pub fn wait_for_new_message(&self, since: Option<u64>, control: &Control) -> Result<u64> {
        let app = self.state.apps.choose(&self.state.options, None)?;
        loop {
            control.check()?;
            let page = app.peek_messages(since, false, SLICE)?;
            if !page.messages.is_empty() {
                return Ok(page.latest_id);
            }
        }
    }

    /// The newest messages of both sides, which stay unread.
    fn conversation(&self) -> Result<Value> {
        const MOST: usize = 2 * limits::UNREAD_MESSAGES;
        let app = self.state.apps.choose(&self.state.options, None)?;
        let (mut messages, mut since) = (Vec::new(), None);
        for _ in 0..limits::KEPT_MESSAGES {
            let page = app.peek_messages(since, true, Duration::ZERO)?;
            since = Some(page.latest_id);
            if page.messages.is_empty() {
                break;
            }
            messages.extend(page.messages);
        }
        let left_out = messages.len().saturating_sub(MOST);
        Ok(json!({"messages": messages[left_out..], "latest_id": since, "left_out": left_out}))
    }
}
