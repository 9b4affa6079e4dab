//! The usual set-up: one app and one server on a desk of their own.

use crate::{App, Desk, Server};
use std::ops::Deref;

/// Derefs to its [`Server`], so `rig.ok(…)` calls a tool.
pub struct Rig {
    pub server: Server,
    pub app: App,
    pub desk: Desk,
}

impl Rig {
    /// The cell's app with these arguments, on the usual desk.
    pub fn start(arguments: &[&str]) -> Self {
        Self::on(Desk::usual(), arguments, &[])
    }

    /// `flags` are the server's.
    pub fn on(desk: Desk, arguments: &[&str], flags: &[&str]) -> Self {
        let (app, server) = (desk.app(arguments), desk.server(flags));
        // The first frame is slow, and must not count against a test's short timeout.
        server.wait_for_frame();
        Self { server, app, desk }
    }
}

impl Deref for Rig {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}
