//! The crate through its public API, with a real X server and a real video decoder.

mod comparison;
mod files;
mod images;
mod pictures;
#[cfg(feature = "video")]
mod video;
#[cfg(target_os = "linux")]
mod x11;

/// Checks an error's kind, and that its text holds a phrase.
#[macro_export]
macro_rules! assert_fails {
    ($result:expr, $kind:ident, $phrase:expr) => {
        match $result.map(drop) {
            Err(gpui_mcp_capture::Error::$kind(text)) if text.contains($phrase) => {}
            other => panic!(
                "expected {} with {:?}, got {other:?}",
                stringify!($kind),
                $phrase
            ),
        }
    };
}
