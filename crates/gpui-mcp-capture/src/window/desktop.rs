//! Windows and macOS capture, through `xcap`, for an app whose renderer gives no pixels.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::{Duration, Instant};

use xcap::{Window, XCapError};

use super::{NativeWindow, Target, burst, minimised, other_owner, other_system, trim};
use crate::{Error, Image, PixelOrder, Result};

/// The compositor shows a presented frame at its next refresh, and tells other processes nothing.
const REFRESH: Duration = Duration::from_millis(16);

pub(super) struct Backend {
    window: Window,
    id: u32,
    pid: u32,
    deadline: Duration,
}

impl Backend {
    pub(super) fn open(target: &Target) -> Result<Self> {
        let id = match target.window {
            // Only the low 32 bits of a window handle are significant.
            NativeWindow::Win32 { hwnd } if cfg!(windows) => hwnd as u32,
            NativeWindow::AppKit { number } if cfg!(target_os = "macos") => number,
            ref other => return Err(other_system(other)),
        };
        #[cfg(target_os = "macos")]
        check_permission()?;
        #[cfg(windows)]
        super::win32::become_dpi_aware();
        let window = Window::all()?
            .into_iter()
            .find(|window| window.id().is_ok_and(|other| other == id))
            .ok_or_else(|| unlisted(id))?;
        let mut backend = Self {
            window,
            id,
            pid: target.pid,
            deadline: target.stability_deadline,
        };
        backend.prepare()?;
        Ok(backend)
    }

    pub(super) fn prepare(&mut self) -> Result<()> {
        #[cfg(target_os = "macos")]
        check_permission()?;
        // On macOS every question about a window that is off the screen fails.
        if self.window.pid().map_err(|_| minimised())? != self.pid {
            return Err(other_owner(self.id, self.pid));
        }
        if self.window.is_minimized()? {
            return Err(minimised());
        }
        Ok(())
    }

    pub(super) fn wait_for_paint(&mut self, _timeout: Duration) -> Result<bool> {
        Ok(true)
    }

    pub(super) fn grab(&mut self, content: (u32, u32)) -> Result<Image> {
        self.prepare()?;
        let start = Instant::now();
        // On macOS a sample is what the screen shows, so one refresh is enough.
        let deadline = if cfg!(windows) {
            self.deadline
        } else {
            Duration::ZERO
        };
        let mut due = start;
        let sample = || {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            due = Instant::now() + REFRESH;
            // `xcap` panics where it can get no Direct3D device.
            let sample = catch_unwind(AssertUnwindSafe(|| self.window.capture_image()));
            Ok(sample.unwrap_or_else(|_| Err(XCapError::new("no graphics device")))?)
        };
        let whole = burst::newest(deadline, || start.elapsed(), sample)?;
        let (width, height) = whole.dimensions();
        let whole = Image::from_raw(width, height, width as usize * 4, PixelOrder::Rgba, &whole)?;
        Ok(trim::content(whole, content))
    }
}

/// The list leaves out hidden windows. On macOS it also lacks minimised ones, and on Windows tool
/// windows without a title.
#[cfg_attr(target_os = "macos", expect(unused_variables))]
fn unlisted(id: u32) -> Error {
    #[cfg(windows)]
    if super::win32::is_on_screen(id) {
        return Error::Unsupported(
            "the window is on the screen, but Windows offers no capture of it; let the app's renderer \
             give its pixels, with `gpui-mcp cargo` or a new `gpui-mcp init`"
                .into(),
        );
    }
    minimised()
}

/// Without the permission, macOS hides other apps' windows instead of failing.
#[cfg(target_os = "macos")]
fn check_permission() -> Result<()> {
    use objc2_core_graphics::{CGPreflightScreenCaptureAccess, CGRequestScreenCaptureAccess};
    // Only a program that has asked is listed in the settings. macOS shows its question once.
    if CGPreflightScreenCaptureAccess() || CGRequestScreenCaptureAccess() {
        return Ok(());
    }
    Err(Error::Denied(
        "macOS has not granted Screen Recording; in System Settings > Privacy & Security > \
         Screen Recording, allow the program that starts gpui-mcp (your terminal, editor or MCP \
         client), then restart that program"
            .into(),
    ))
}

impl From<XCapError> for Error {
    fn from(error: XCapError) -> Self {
        Self::Io(format!(
            "the system could not capture the window ({error}); \
             check that the session is unlocked, and try again"
        ))
    }
}
