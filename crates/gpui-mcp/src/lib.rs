//! Lets an MCP agent, a script or a test see and operate a GPUI app.
//!
//! Run `gpui-mcp init` in the app, then add one line where it starts:
//!
//! ```
//! # let _ = |cx| {
//! gpui_mcp::install(cx, Default::default());
//! # };
//! ```
//!
//! `init` makes this crate an optional dependency, so put `#[cfg(feature = "mcp")]` before
//! that line, and run the app with `--features mcp`.
//!
//! The tree comes from what the app already renders. `.role(…)`, `.aria_label(…)`,
//! `.aria_disabled(…)`, `.aria_read_only(…)` and `.frame_redacted(…)` refine it.
#![warn(missing_docs)]

#[cfg(not(any(feature = "zed", feature = "gpui-pre", feature = "gpui-ce")))]
compile_error!(
    "gpui-mcp needs one of the features `zed`, `gpui-pre` (also for GPUI Kit) and `gpui-ce`: the \
     GPUI that your app is built on. `gpui-mcp init` chooses it for you."
);

#[cfg(feature = "gpui-ce")]
pub use gpui_mcp_ce::*;
#[cfg(feature = "gpui-pre")]
pub use gpui_mcp_pre::*;
#[cfg(feature = "zed")]
pub use gpui_mcp_zed::*;

#[cfg(feature = "tracing")]
pub use gpui_mcp_core::logs::tracing_layer;
pub use gpui_mcp_core::{
    AnnotationEvent, BridgeConfig, ChangedBy,
    logs::Logger,
    protocol::{
        Annotation, AnnotationSpec, AnnotationStyle, AnnotationTarget, AppId, Code,
        ContextResource, Delivered, Error, FormError, FrameCost, FrameReport, Message, NewMessage,
        Rect, RenderCause, Sender, ViewCost,
    },
};
