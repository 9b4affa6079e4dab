//! Questions about a window's frames, answered from plain data.

pub mod appearance;
pub mod audit;
pub mod changes;
pub mod effects;
pub mod frame_summary;
pub mod line;
pub mod locator;
pub mod matcher;
pub mod menus;
mod nearness;
pub mod outline;
mod pairs;
pub mod passing;
pub mod repaint;
mod repeats;
pub mod secrets;
pub mod style;
pub mod ui;
