//! The calls to Windows that `xcap` lacks.

#![allow(unsafe_code)]

use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{IsIconic, IsWindowVisible};

/// In an unaware process `xcap` multiplies a window's size by the monitor's scale, although the
/// size is in device pixels already, and then fails on any scaled monitor.
pub(super) fn become_dpi_aware() {
    // SAFETY: the argument is one of the system's constants. The call fails, harmlessly, when the
    // awareness has been set before.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
}

pub(super) fn is_on_screen(window: u32) -> bool {
    let window = std::ptr::without_provenance_mut(window as usize);
    // SAFETY: both take any handle, and answer no for one that is no window's.
    unsafe { IsWindowVisible(window) != 0 && IsIconic(window) == 0 }
}
