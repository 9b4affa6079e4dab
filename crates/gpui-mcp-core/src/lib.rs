//! Internal to gpui-mcp: all that the bridge does, written once against the traits
//! in [`backend`]. It changes without notice.
//!
//! [`Bridge`] lives on the UI thread. Each connection has a thread of its own, which
//! sends the UI thread short jobs and does the rest of the work itself.
//!
//! Each module imports only from those before it: `scene`, `backend`, `config`, `state`,
//! `bridge`, `requests`, `server`.

#[cfg(any(
    all(feature = "backend-zed", feature = "backend-pre"),
    all(feature = "backend-zed", feature = "backend-ce"),
    all(feature = "backend-pre", feature = "backend-ce"),
))]
compile_error!(
    "gpui-mcp has more than one of the features `zed`, `gpui-pre` and `gpui-ce`. Keep the one \
     that your app is built on. `zed` is a default, so the others need `default-features = false`."
);

pub mod backend;
mod bridge;
mod config;
mod requests;
pub mod scene;
mod server;
mod state;

pub use bridge::{Bridge, Glance};
pub use config::BridgeConfig;
pub use gpui_mcp_protocol as protocol;
pub use server::guarded;
pub use state::{
    annotations::{AnnotationEvent, ChangedBy, Mark},
    logs, offers,
};
