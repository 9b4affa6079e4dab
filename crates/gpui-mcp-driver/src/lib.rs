//! Finds running GPUI apps and operates them.

mod app;
mod apps;
mod arguments;
mod audit_log;
mod call;
mod connection;
mod line;
mod locator;
mod quote;
mod secrets;
mod session;
mod tool;
#[doc(hidden)]
pub mod tools;
mod ui;
mod view;

pub use gpui_mcp_protocol::{Code, Error, Result};
