//! Reading the pixels of one native window, whatever the system.

#[cfg(any(windows, target_os = "macos", test))]
mod burst;
#[cfg(any(windows, target_os = "macos"))]
mod desktop;
#[cfg(any(windows, target_os = "macos", test))]
mod trim;
#[cfg(windows)]
mod win32;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

use std::path::PathBuf;
use std::time::Duration;

#[cfg(any(windows, target_os = "macos"))]
use desktop::Backend;
#[cfg(not(any(windows, target_os = "macos")))]
use x11::Backend;
#[cfg(target_os = "linux")]
pub use x11::wake::wake;

use crate::{Error, Image, Result};

/// A window, as its window system names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NativeWindow {
    X11 {
        /// The app's `DISPLAY`.
        display: String,
        /// The app's authority file. Our own environment is never consulted.
        authority: Option<PathBuf>,
        id: u32,
    },
    Win32 {
        hwnd: u64,
    },
    AppKit {
        /// The `windowNumber` of the `NSWindow`.
        number: u32,
    },
}

/// The window to capture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub window: NativeWindow,
    /// The process that must own the window, checked on every shot, since handles are reused.
    pub pid: u32,
    /// On Windows, how long to go on sampling a window that keeps changing.
    pub stability_deadline: Duration,
}

/// Takes any number of shots of one window.
///
/// A shot is [`prepare`](Self::prepare), asking the app to present a frame,
/// [`wait_for_paint`](Self::wait_for_paint) and [`grab`](Self::grab). After [`Error::Io`], open
/// a new capturer.
pub struct Capturer(Backend);

impl Capturer {
    /// Connects to the window system, and checks that the window exists and whose it is.
    pub fn open(target: &Target) -> Result<Self> {
        Backend::open(target).map(Self)
    }

    /// Makes the system keep all of the window's pixels, also covered and off-screen ones, for
    /// as long as this capturer lives.
    ///
    /// On X11 those parts start out as a copy of whatever lay on top, so the app must present
    /// between the first `prepare` and the first `grab`, and again after a resize.
    pub fn prepare(&mut self) -> Result<()> {
        self.0.prepare()
    }

    /// Waits until the window has been painted since the last `prepare` or `grab`, and says
    /// whether it was. A graphics driver may deliver a frame after the app has presented it.
    ///
    /// Only X11 can tell; elsewhere this is true at once.
    pub fn wait_for_paint(&mut self, timeout: Duration) -> Result<bool> {
        self.0.wait_for_paint(timeout)
    }

    /// The window's pixels, without the system's decorations or any other window.
    ///
    /// `content` is the size in device pixels that the app draws. Windows and macOS need it to
    /// take off the title bar. The image can have another size while the window is resized.
    pub fn grab(&mut self, content: (u32, u32)) -> Result<Image> {
        self.0.grab(content)
    }
}

fn other_system(window: &NativeWindow) -> Error {
    let system = match window {
        NativeWindow::X11 { .. } => "an X11",
        NativeWindow::Win32 { .. } => "a Win32",
        NativeWindow::AppKit { .. } => "an AppKit",
    };
    Error::Unsupported(format!(
        "{system} window cannot be captured from {}; run gpui-mcp on the same system as the app",
        std::env::consts::OS
    ))
}

fn other_owner(id: u32, pid: u32) -> Error {
    Error::Denied(format!(
        "native window {id:#x} does not belong to process {pid}; \
         list the apps again to get its current windows"
    ))
}

fn minimised() -> Error {
    Error::NotVisible(
        "the window is minimised, hidden or on another desktop, so it has no pixels; \
         bring it back and try again"
            .into(),
    )
}
