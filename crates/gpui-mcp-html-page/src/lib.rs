//! A running document, with its bindings, controls and input. Internal to `gpui-mcp-html`.

mod bindings;
#[cfg(feature = "bridge")]
mod bridge;
mod changes;
mod compiled;
mod controls;
mod focus;
mod frame;
mod input;
mod inspect;
mod keyboard;
mod keys;
mod kind;
mod missing_fonts;
mod nearest;
mod output;
mod page;
mod pointer;
mod scroll;
mod sources;
mod transition;
mod value;

pub use bindings::format::{Binding, BindingDocument, EventKind, Mode, Name, Property, Target};
pub use compiled::{Compiled, Names};
pub use input::{Effect, Event, EventItem, Input, Modifiers, Outcome, TextState};
pub use output::{Changes, Component, Covers, Environment, Frame};
pub use page::Page;
pub use sources::Sources;
pub use value::Value;
