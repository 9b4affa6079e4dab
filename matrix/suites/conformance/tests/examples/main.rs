//! The example apps through the real server.

#[macro_use]
extern crate gpui_mcp_test_attribute;

mod board;
mod chat;
mod flows;
mod invoices;

use gpui_mcp_conformance::*;

/// Starts an example, which says nothing when it is ready, and waits for this text in it.
fn open(desk: &Desk, command: std::process::Command, text: &str) -> (App, Server) {
    let (app, server) = (App::spawn(command), desk.server(&[]));
    eventually("the example shows", || {
        !server
            .call("wait_for_element", json!({"query": text}))
            .is_error
    });
    (app, server)
}

#[track_caller]
fn prints(app: &App, text: &str) {
    app.process
        .wait_for_line(PATIENCE, |line| line.text == text)
        .unwrap();
}

fn main() -> std::process::ExitCode {
    gpui_mcp_conformance::runner::main()
}
