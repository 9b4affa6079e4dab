//! The example apps through the real server.
#![cfg(target_os = "linux")]
