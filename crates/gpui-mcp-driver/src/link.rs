//! The running apps, and the connections to them.

pub mod app;
pub mod apps;
mod connection;
pub mod life;
pub mod outside;
