//! Answers a driver's requests. This runs on a connection's thread, which sends the UI
//! thread short jobs.

mod annotations;
mod appearance;
mod blocking;
mod call;
mod clock;
mod command;
mod entry;
mod gesture;
mod keystroke;
mod messages;
mod new_code;
mod observe;
mod outside;
mod person;
mod present;
mod response;
mod route;
mod scenes;
mod snapshots;
mod text;

pub use call::Call;
pub use outside::release;
pub use response::Response;
pub use route::answer;
