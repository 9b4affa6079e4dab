//! The conversation between the person in the app and their agent. It is kept in the
//! app, so that a server can restart without losing any of it.

use gpui_mcp_protocol::{Message, MessagePage, NewMessage, Result, Sender, bail, limits, now_ms};
use std::collections::VecDeque;

/// A page counts as read, so it must fit in a tool's result whole. A longer message
/// has a page to itself.
const PAGE_BYTES: usize = 20_000;
/// What a result adds to the text of each.
const LINE_BYTES: usize = 128;

#[derive(Default)]
pub struct Messages {
    kept: VecDeque<Message>,
    /// The last id that the agent has read, and that the app has.
    agent_read: u64,
    app_read: u64,
}

impl Messages {
    fn latest(&self) -> u64 {
        self.kept.back().map_or(0, |message| message.id)
    }

    fn is_unread(&self, message: &Message) -> bool {
        message.id
            > if message.from == Sender::App {
                self.agent_read
            } else {
                self.app_read
            }
    }

    pub fn post(&mut self, message: NewMessage, from: Sender) -> Result<u64> {
        if message.text.len() + message.element.as_ref().map_or(0, String::len)
            > limits::MESSAGE_BYTES
        {
            bail!(
                Limit,
                "a message has at most {} bytes",
                limits::MESSAGE_BYTES
            );
        }
        if let Some(id) = message
            .reply_to
            .filter(|&id| id == 0 || id > self.latest().max(now_ms()))
        {
            bail!(NotFound, "there is no message {id} to reply to");
        }
        let unread = self
            .kept
            .iter()
            .filter(|kept| kept.from == from && self.is_unread(kept));
        if unread.count() >= limits::UNREAD_MESSAGES {
            let reader = if from == Sender::App { "agent" } else { "app" };
            bail!(
                Limit,
                "the {reader} has {} unread messages, so this one was not sent",
                limits::UNREAD_MESSAGES
            );
        }
        // Ids follow the clock, so they still rise after the app has restarted.
        let id = now_ms().max(self.latest() + 1);
        self.kept.push_back(message.posted(id, from));
        if self.kept.len() > limits::KEPT_MESSAGES {
            let oldest_read = self.kept.iter().position(|kept| !self.is_unread(kept));
            oldest_read.and_then(|index| self.kept.remove(index));
        }
        Ok(id)
    }

    pub fn for_agent(&self, since: Option<u64>, both_sides: bool) -> MessagePage {
        let after = since.unwrap_or(if both_sides { 0 } else { self.agent_read });
        let wanted = self
            .kept
            .iter()
            .filter(|m| m.id > after && (both_sides || m.from == Sender::App));
        let mut page = MessagePage {
            messages: Vec::new(),
            latest_id: self.latest().max(since.unwrap_or(0)),
        };
        let mut bytes = 0;
        for message in wanted {
            bytes += message.text.len() + LINE_BYTES;
            if let Some(last) = page.messages.last().filter(|_| bytes > PAGE_BYTES) {
                page.latest_id = last.id;
                break;
            }
            page.messages.push(message.clone());
        }
        page
    }

    pub fn agent_has_read(&mut self, id: u64) {
        self.agent_read = self.agent_read.max(id.min(self.latest()));
    }

    pub fn next_for_app(&mut self) -> Option<Message> {
        let next = self
            .kept
            .iter()
            .find(|m| m.from == Sender::Agent && self.is_unread(m))?
            .clone();
        self.app_read = next.id;
        Some(next)
    }

    pub fn since(&self, since: u64) -> Vec<Message> {
        self.kept
            .iter()
            .filter(|message| message.id > since)
            .cloned()
            .collect()
    }

    /// For an app that has no callback, reading is what makes room for more.
    pub fn app_has_read_all(&mut self) {
        self.app_read = self.latest();
    }
}
