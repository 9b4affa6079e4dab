//! Looks at a live window and acts on it, frame by frame.

pub mod action;
pub mod actionability;
pub mod camera;
pub mod dialog;
pub mod files;
pub mod focus;
mod framing;
pub mod gesture;
pub mod keys;
pub mod secrecy;
pub mod seek;
pub mod typing;
pub mod value;
pub mod view;
