//! Questions about a window's frames, answered from plain data.

pub mod appearance;
pub mod audit;
pub mod changes;
pub mod frame_summary;
pub mod line;
pub mod locator;
pub mod matcher;
pub mod outline;
pub mod passing;
pub mod secrets;
pub mod ui;
