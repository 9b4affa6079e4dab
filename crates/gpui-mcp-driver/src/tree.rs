//! Questions about a window's frames, answered from plain data.

pub mod audit;
pub mod changes;
pub mod frame_summary;
pub mod line;
pub mod locator;
pub mod outline;
pub mod secrets;
pub mod ui;
