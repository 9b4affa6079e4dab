//! The resources that a session offers beside its tools.

use super::{Control, Session};
use crate::quote::quote_short;
use gpui_mcp_protocol::{Result, bail};
use serde_json::json;

const APPS: &str = "gpui://apps";
const JSON: &str = "application/json";

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub uri: String,
    pub name: String,
    pub description: String,
    pub mime_type: String,
}

impl Session {
    pub fn resources(&self) -> Vec<Resource> {
        vec![Resource {
            uri: APPS.into(),
            name: "apps".into(),
            description: "The running apps, their windows and what they offer.".into(),
            mime_type: JSON.into(),
        }]
    }

    /// Gives the MIME type and the text.
    pub fn read_resource(&self, uri: &str) -> Result<(String, String)> {
        match uri {
            APPS => {
                let apps =
                    self.call("list_apps", json!({"format": "json"}), &Control::default())?;
                Ok((JSON.into(), apps.text))
            }
            _ => bail!(
                NotFound,
                "there is no resource {}; list the resources",
                quote_short(uri)
            ),
        }
    }

    /// Waits until the app has posted a message after `since`, or without that an
    /// unread one, and gives the newest id. The messages stay unread.
    pub fn wait_for_new_message(&self, since: Option<u64>, control: &Control) -> Result<u64> {
        use crate::{
            app::{PATIENCE, WORK},
            call::SLICE,
        };
        let wait_ms = SLICE.as_millis() as u64;
        let request = gpui_mcp_protocol::ReadMessages {
            since,
            wait_ms,
            both_sides: false,
            peek: true,
        };
        let app = self.apps.choose(&self.options, None)?;
        loop {
            control.check()?;
            let (page, _) = app.exchange(&request, SLICE + PATIENCE, WORK)?;
            if !page.messages.is_empty() {
                return Ok(page.latest_id);
            }
        }
    }
}
