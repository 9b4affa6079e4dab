//! GPUI Kit's components through the real server, run once for each Kit cell.
#![cfg(target_os = "linux")]
