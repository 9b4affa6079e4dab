//! Keystrokes and framing: what is accepted can be written again and read back unchanged.
#![no_main]

#[path = "../../crates/gpui-mcp-driver/src"]
mod driver {
    pub mod keystroke;
    pub mod quote;
}
#[path = "../../crates/gpui-mcp-core/src/keystroke.rs"]
mod in_app;

use driver::{keystroke, quote};
use gpui_mcp_core::backend;
use gpui_mcp_protocol::{Code, framing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut rest = bytes;
    if let Ok(frame) = framing::read(&mut rest, 1000) {
        assert!(frame.len() <= 1000);
        assert_eq!([&bytes[..4], &frame, rest].concat(), bytes);
    }

    let text = String::from_utf8_lossy(bytes);
    let frame = framing::encode(&text, usize::MAX).unwrap();
    let json = framing::read(&mut &frame[..], frame.len()).unwrap();
    assert_eq!(serde_json::from_slice::<String>(&json).unwrap(), text);

    let _ = in_app::parse(&text);
    match keystroke::parse(&text) {
        Ok(keys) => {
            for key in keys {
                assert_eq!(keystroke::parse(&key).unwrap(), [&*key]);
                in_app::parse(&key).expect("the app reads what the driver sends");
            }
        }
        Err(error) => assert_eq!(error.code, Code::InvalidArgument),
    }
});
