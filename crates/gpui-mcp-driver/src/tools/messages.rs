//! The conversation with the person in the app.

use crate::{
    args::{
        arguments::{Format, Timeout, Whole, arguments},
        quote::{counted, quote, word},
    },
    call::{Call, Output, Tool},
    limits::{RESULT_BYTES, SLICE},
};
use gpui_mcp_protocol::{
    ListOffers, Message, MessagePage, NewMessage, ReadMessages, Result, SendMessage, Sender, bail,
    limits,
};
use serde_json::json;
use std::time::{Duration, Instant};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("wait_for_messages", "Wait up to 30 s for messages that the person writes in the app. Gives the unread ones, or those after the id `since`.", wait_for_messages).listed().reads().per_app().long_wait(),
        Tool::new("send_message", "Send a message to the person in the app.", send_message).listed().harmless().unrecorded().per_app(),
        Tool::new("read_messages", "Give the conversation with the person in the app, both sides, from its start or after the id `since`.", read_messages).reads().per_app(),
    ]
}

arguments! {
    struct Reading { since: Option<Whole>, format: Option<Format> }

    struct Waiting { reading: Reading, timeout_ms: Option<Timeout> }

    struct Sending { text: String, reply_to: Option<Whole> }
}

impl Reading {
    fn since(&self) -> Option<u64> {
        self.since.map(|id| id.0)
    }

    /// Marks what it gives as read, so a call that was cancelled must not get this far.
    fn take(&self, call: &Call, both_sides: bool) -> Result<MessagePage> {
        let app = call.app()?;
        call.control.check()?;
        app.request(&ReadMessages {
            since: self.since(),
            wait_ms: 0,
            both_sides,
            peek: false,
        })
    }

    fn report(
        &self,
        call: &Call,
        page: MessagePage,
        both_sides: bool,
        timed_out: bool,
    ) -> Result<Output> {
        let MessagePage {
            messages,
            latest_id,
        } = page;
        // The messages are in hand, and must be given even if the app has just ended.
        let next = || {
            call.app()?
                .peek_messages(Some(latest_id), both_sides, Duration::ZERO)
        };
        let more = !messages.is_empty() && next().is_ok_and(|next| !next.messages.is_empty());
        let output: Output = if self.format == Some(Format::Json) {
            call.reply.json(&json!({"messages": messages, "latest_id": latest_id, "timed_out": timed_out, "more": more}))
        } else {
            let count = counted(messages.len(), "message");
            let mut text = format!("{count}; latest_id={latest_id} timed_out={timed_out}");
            text.extend(messages.iter().map(line));
            if more {
                text += &format!("\nthere are more; call again with since={latest_id}");
            }
            text.into()
        };
        // The app bounds a page, and one that is read must not be cut.
        call.reply.budget.set(RESULT_BYTES + 3 * output.text.len());
        Ok(output)
    }
}

fn line(message: &Message) -> String {
    let from = match message.from {
        Sender::App => "app",
        Sender::Agent => "agent",
    };
    let mut text = format!("\n  id={} from={from}", message.id);
    text.extend(message.reply_to.map(|id| format!(" reply_to={id}")));
    text.extend(
        message
            .element
            .as_ref()
            .map(|id| format!(" element=#{}", word(id))),
    );
    format!("{text} {}", quote(&message.text))
}

fn wait_for_messages(
    call: &Call,
    Waiting {
        reading,
        timeout_ms,
    }: Waiting,
) -> Result<Output> {
    call.set_timeout(timeout_ms, limits::LONGEST_WAIT);
    let app = call.app()?;
    loop {
        call.control.check()?;
        let left = call.deadline().saturating_duration_since(Instant::now());
        let mut page = app.peek_messages(reading.since(), false, left.min(SLICE))?;
        if !page.messages.is_empty() {
            // Another waiter may have been first, which leaves this page empty.
            page = reading.take(call, false)?;
        }
        let timed_out = page.messages.is_empty();
        if !timed_out || Instant::now() >= call.deadline() {
            return reading.report(call, page, false, timed_out);
        }
    }
}

fn read_messages(call: &Call, reading: Reading) -> Result<Output> {
    reading.report(call, reading.take(call, true)?, true, false)
}

fn send_message(call: &Call, Sending { text, reply_to }: Sending) -> Result<String> {
    if text.trim().is_empty() {
        bail!(InvalidArgument, "`text` is empty");
    }
    let app = call.app()?;
    let mut message = NewMessage::text(text);
    message.reply_to = reply_to.map(|id| id.0);
    let has_reader = app.request(&ListOffers {})?.reads_messages;
    // The app answers once it has seen the message, or at the deadline without.
    let id = app.request(&SendMessage { message })?;
    Ok(match has_reader {
        true => format!("sent id={id}"),
        false => format!(
            "sent id={id}, but the app has no on_message callback, so the person may not see it"
        ),
    })
}
