//! The app's socket, and a thread for each driver that connects to it.

mod connection;
mod listener;
mod panics;

pub use panics::guarded;
