//! The background server, which keeps one session for the `gpui-mcp call`s of a project.

mod address;
mod client;
mod detach;
mod server;
mod wire;

pub use address::Address;
pub use client::{Client, stop_all};
pub use server::Args;
pub use wire::Request;
