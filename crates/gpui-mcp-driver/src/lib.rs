//! Tests a GPUI app from an ordinary `#[test]`: launch its binary, find elements, act and expect.
//!
//! ```no_run
//! use gpui_mcp_driver::App;
//!
//! // In a test, the path is `env!("CARGO_BIN_EXE_invoices")`.
//! let app = App::launch("target/debug/invoices");
//! app.id("customer").set_text("Ada");
//! app.query("Save").role("button").click();
//! app.id("status").expect_text("Saved");
//! assert_eq!(app.id("customer").value()?, "Ada");
//! app.call("audit_ui", gpui_mcp_driver::json!({"strict": true}))?;
//! # Ok::<(), gpui_mcp_driver::Error>(())
//! ```
//!
//! What these pages show is supported. The rest of the crate serves the `gpui-mcp` binary, and
//! changes without notice.

#![warn(missing_docs)]

// The layers, from the bottom up. Each imports only from those before it.
mod limits;

mod control;

mod options;

mod args;

mod tree;

mod link;

mod store;

mod call;

mod act;

mod flow;

mod tools;

mod session;

mod testing;

/// What the `gpui-mcp` binary is built from.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        call::{Output, Tool},
        control::{Control, Environment},
        flow::{Evidence, Flow, Run, Step, StepRun, Trace, Tracer, script},
        options::{BaselineMode, Options},
        session::{Resource, Session, Take},
        store::{config::Config, launches::SECRET_PREFIX, text_file},
        tools::{INSTRUCTIONS, catalog},
    };
    pub use gpui_mcp_protocol::{Code, Delivered, Error, Result};
}

pub use gpui_mcp_protocol::{Code, Delivered, Error, Result};
#[doc(no_inline)]
pub use serde_json::json;
pub use testing::{App, Appearance, Bounds, Effect, Element, LogLine, State, Window};
