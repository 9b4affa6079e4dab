//! What the bridge remembers. Nothing here runs a job or answers a request.

pub mod annotations;
pub mod effects;
pub mod entry;
pub mod frame_history;
pub mod held_input;
pub mod last_draw;
pub mod logs;
pub mod messages;
pub mod offers;
pub mod picking;
pub mod recorder;
pub mod shared;
pub mod snapshot;
pub mod trail;
