//! The parts of the bridge that need no window.

mod documents;
mod requests;
mod scene;
