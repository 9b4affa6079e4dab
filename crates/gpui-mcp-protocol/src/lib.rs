//! Internal to gpui-mcp: the data that an app and a driver exchange, how it is
//! framed, and how the two find each other. It changes without notice.
//!
//! A connection carries one request at a time. The driver sends [`Hello`], then
//! any other [`Request`], and the bridge answers each with a `Result` and an
//! attachment of raw bytes, which is empty for all but [`Present`].

mod annotation;
mod app_id;
pub mod discovery;
mod error;
mod frames;
pub mod framing;
mod geometry;
mod input;
pub mod limits;
mod live_document;
mod new_code;
mod offers;
mod outside;
mod person;
mod request;
mod role;
mod secret;
mod style;
pub mod transport;
mod tree;
mod tree_patch;
mod window;

pub use annotation::*;
pub use app_id::*;
pub use error::*;
pub use frames::*;
pub use geometry::*;
pub use input::*;
pub use live_document::*;
pub use new_code::*;
pub use offers::*;
pub use outside::*;
pub use person::*;
pub use request::*;
pub use role::*;
pub use secret::*;
pub use style::*;
pub use tree::*;
pub use tree_patch::*;
pub use window::*;

/// Milliseconds since the Unix epoch: the clock that both processes share.
pub fn now_ms() -> u64 {
    let since_epoch = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_epoch.as_millis() as u64
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
