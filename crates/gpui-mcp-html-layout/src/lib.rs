//! Where the boxes and lines of a styled document go. Internal to `gpui-mcp-html`.

mod absolute;
mod block;
mod boxes;
mod caret;
mod emit;
mod engine;
mod families;
mod floats;
mod fragment;
pub mod host;
mod inline;
mod inputs;
mod items;
mod laid;
mod layout;
mod shaping;
mod sizing;
mod stack;
mod table;
#[cfg(feature = "test-host")]
mod test_host;
mod widths;

pub use boxes::SLIDER_THUMB;
pub use caret::FieldLines;
pub use families::Families;
pub use fragment::{
    BoxFragment, Bullet, Content, Fragment, FragmentId, Kind, Level, Side, TextRun,
};
pub use inputs::{FieldText, Inputs};
pub use layout::Layout;
#[cfg(feature = "test-host")]
pub use test_host::TestHost;
