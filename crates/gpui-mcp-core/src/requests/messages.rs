//! The agent's side of its conversation with the person in the app.

use super::call::{Call, bounded_wait};
use gpui_mcp_protocol::{MessagePage, NewMessage, ReadMessages, Result, Sender};

pub fn read(call: Call, request: ReadMessages) -> MessagePage {
    let (since, both_sides) = (request.since, request.both_sides);
    call.shared.wait(bounded_wait(request.wait_ms), |state| {
        !state
            .messages
            .for_agent(since, both_sides)
            .messages
            .is_empty()
    });
    let mut state = call.shared.state();
    let page = state.messages.for_agent(since, both_sides);
    if !request.peek {
        state.messages.agent_has_read(page.latest_id);
    }
    page
}

pub fn send(call: Call, message: NewMessage) -> Result<u64> {
    let id = call
        .shared
        .change(|state| state.messages.post(message, Sender::Agent))?;
    call.remote.notify_app();
    // Jobs run in order, so after this one the app has seen the message. An app
    // that is stuck gets it later.
    let _ = call.on_ui(|_| Ok(()));
    Ok(id)
}
