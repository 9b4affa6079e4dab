//! Telling Windows that this process counts in device pixels. Unverified.

#![allow(unsafe_code)]

use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};

/// In an unaware process `xcap` multiplies a window's size by the monitor's scale, although the
/// size is in device pixels already, and then fails on any scaled monitor.
pub(super) fn become_aware() {
    // SAFETY: the argument is one of the system's constants. The call fails, harmlessly, when the
    // awareness has been set before.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
}
