// Translates between a patched GPUI and the core. This file is included as the root of
// `gpui-mcp-zed`, `gpui-mcp-pre` and `gpui-mcp-ce`. `gpui-mcp cargo` compiles the other files as
// a module of GPUI itself, so they reach each other through `super`, never `crate`.

#[rustfmt::skip]
use gpui::if_this_is_missing_run_gpui_mcp_init::version_5 as patch; // To patch GPUI, run `gpui-mcp init`.

mod accessibility;
mod automation;
mod bridge;
mod desktop;
mod dispatch;
mod form;
mod host;
#[doc(hidden)]
pub mod hosting;
mod overlay;
mod person;
mod window;

pub use automation::Automation;
pub use bridge::{Bridge, BridgeHandle, install};
pub use form::Form;
