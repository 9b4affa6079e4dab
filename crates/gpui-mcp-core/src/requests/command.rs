//! Runs one of the app's commands, and waits for its result.

use super::call::Call;
use gpui_mcp_protocol::{Code, Delivered, Result, bail};
use serde_json::Value;
use std::sync::mpsc;

pub fn run(call: Call, name: String, arguments: Value) -> Result<Value> {
    let (reply, result) = mpsc::sync_channel(1);
    call.act(move |bridge| {
        let run = bridge.offered.command(&name)?;
        run(arguments, Box::new(move |result| drop(reply.send(result))));
        Ok(())
    })?;
    result
        .recv_timeout(call.deadline.left())
        .unwrap_or_else(|cause| match cause {
            mpsc::RecvTimeoutError::Timeout => {
                bail!(Timeout, "the command has started and is still running")
            }
            mpsc::RecvTimeoutError::Disconnected => bail!(Io, "the command ended without a result"),
        })
        // Of the invalid arguments, those that the app's function refused say so themselves.
        .map_err(|fault| match fault.code {
            Code::InvalidArgument => fault,
            _ => fault.after(Delivered::Yes),
        })
}
