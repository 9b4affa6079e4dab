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
//! app.call("audit_ui", gpui_mcp_driver::json!({"strict": true}))?;
//! # Ok::<(), gpui_mcp_driver::Error>(())
//! ```
//!
//! What these pages show is supported. The rest of the crate serves the `gpui-mcp` binary, and
//! changes without notice.

mod action;
mod actionability;
mod app;
mod apps;
mod arguments;
mod audit;
mod audit_log;
mod baselines;
mod call;
mod camera;
mod changes;
mod config;
mod connection;
mod flow;
mod frame_summary;
mod gesture;
mod keystroke;
mod launches;
mod line;
mod locator;
mod outline;
mod picture;
mod quote;
mod secrets;
mod seek;
mod session;
mod testing;
mod text_file;
mod tool;
#[doc(hidden)]
pub mod tools;
mod typing;
mod ui;
mod view;

pub use gpui_mcp_protocol::{Code, Error, Result};
#[doc(no_inline)]
pub use serde_json::json;
pub use testing::{App, Element};
