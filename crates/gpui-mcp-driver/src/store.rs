//! What a session keeps from one call to the next, in memory and in files.

pub mod allowed_paths;
pub mod audit_log;
pub mod baselines;
pub mod config;
pub mod launches;
pub mod picture;
pub mod recording;
pub mod screenshots;
pub mod snapshots;
pub mod text_file;
#[cfg(feature = "video")]
pub mod video;
