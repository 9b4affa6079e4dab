//! A running document, with its bindings, controls and input. Internal to `gpui-mcp-html`.

mod accessible;
mod aria;
mod assist;
mod bindings;
#[cfg(feature = "bridge")]
mod bridge;
mod changes;
mod compiled;
mod controls;
mod field_damage;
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
mod reload;
mod scroll;
mod selection;
mod sources;
mod transition;
mod value;

pub use accessible::Accessible;
pub use aria::{Aria, Checked, Number, Role};
pub use bindings::format::{Binding, BindingDocument, EventKind, Mode, Name, Property, Target};
pub use compiled::{Compiled, Names};
pub use input::{Effect, Event, EventItem, FileRequest, Input, Modifiers, Outcome, TextState};
pub use output::{Changes, Component, Covers, Environment, Frame};
pub use page::Page;
pub use sources::Sources;
pub use value::Value;
