//! Window pixels, image comparison and video. Internal to gpui-mcp: its API is not supported.
//!
//! Every call blocks, so async callers run them on a blocking thread.

mod error;
mod geometry;
mod image;
mod png;
mod shrink;
mod window;

pub use error::{Error, Result};
pub use geometry::{LogicalRect, Rect};
pub use image::{Image, PixelOrder};
pub use window::{Capturer, NativeWindow, Target};
