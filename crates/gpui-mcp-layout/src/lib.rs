//! Where the boxes and lines of a styled document go. Internal to `gpui-mcp-html`.

mod caret;
mod fragment;
pub mod host;
mod inputs;
mod layout;
#[cfg(feature = "test-host")]
mod test_host;

pub use caret::FieldLines;
pub use fragment::{
    BoxFragment, Bullet, Content, Fragment, FragmentId, Kind, Level, Side, TextRun,
};
pub use inputs::{FieldText, Inputs};
pub use layout::Layout;
#[cfg(feature = "test-host")]
pub use test_host::TestHost;
