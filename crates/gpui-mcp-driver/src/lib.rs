//! Finds running GPUI apps and operates them.

mod action;
mod actionability;
mod app;
mod apps;
mod arguments;
mod audit_log;
mod call;
mod camera;
mod changes;
mod connection;
mod gesture;
mod keystroke;
mod line;
mod locator;
mod outline;
mod picture;
mod quote;
mod secrets;
mod seek;
mod session;
mod tool;
#[doc(hidden)]
pub mod tools;
mod typing;
mod ui;
mod view;

pub use gpui_mcp_protocol::{Code, Error, Result};
