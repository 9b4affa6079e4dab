//! Interfaces written in HTML and CSS, drawn by GPUI and edited while they run.
//!
//! [`HtmlUi`] compiles a [`Bundle`] against the names in a [`HookRegistry`] and a
//! [`ComponentRegistry`], and [`LiveHtml`] shows it. `gpui-mcp new` writes a whole app.
#![warn(missing_docs)]

#[cfg(not(any(
    all(feature = "zed", not(feature = "gpui-pre"), not(feature = "gpui-ce")),
    all(not(feature = "zed"), feature = "gpui-pre", not(feature = "gpui-ce")),
    all(not(feature = "zed"), not(feature = "gpui-pre"), feature = "gpui-ce"),
)))]
compile_error!(
    "gpui-mcp-html needs exactly one of the features `zed`, `gpui-pre` and `gpui-ce`: the GPUI \
     that your app is built on. `zed` is a default, so the others need `default-features = false`."
);

#[rustfmt::skip]
#[allow(unused_imports)]
use gpui::html_needs_the_grid_patch_run_gpui_mcp_init::GridStyled as _; // Patch GPUI again, and not `--without grid`.
#[rustfmt::skip]
use gpui::html_needs_the_drawing_patch_run_gpui_mcp_init::version_3 as drawing; // Patch GPUI again, and not `--without drawing`.

#[cfg(feature = "bridge")]
mod bridge;
mod bundle;
mod components;
mod draw;
mod element;
mod error;
mod events;
mod files;
mod fonts;
mod holder;
mod hooks;
mod live;
mod root;
mod runtime;
mod screen_reader;
mod text_input;
mod ui;
mod units;
mod watch;

pub use bundle::Bundle;
pub use components::{ComponentRegistry, CustomElement};
pub use error::Error;
pub use gpui_mcp_html_markup::{Diagnostic, Severity};
pub use gpui_mcp_html_page::{BindingDocument, EventKind, Value};
pub use hooks::{HookRegistry, HtmlEvent, State};
pub use live::LiveHtml;
pub use root::NativeRoot;
pub use ui::HtmlUi;
