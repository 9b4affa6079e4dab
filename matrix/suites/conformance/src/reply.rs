//! What a tool answered.

use crate::Image;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

pub struct Reply {
    /// The call, for messages.
    call: String,
    pub is_error: bool,
    pub text: String,
    pub pngs: Vec<Vec<u8>>,
}

impl Reply {
    pub(crate) fn new(call: String, result: &Value) -> Self {
        let blocks = result["content"].as_array().expect("a tool's result");
        let field = |name| {
            blocks
                .iter()
                .filter_map(move |block| block.get(name)?.as_str())
        };
        let decode = |data| BASE64_STANDARD.decode(data).unwrap();
        Self {
            call,
            is_error: result["isError"] == true,
            text: field("text").collect::<Vec<_>>().join("\n"),
            pngs: field("data").map(decode).collect(),
        }
    }

    /// The text of a success.
    #[track_caller]
    pub fn ok(self) -> String {
        assert!(!self.is_error, "{:.300} failed:\n{}", self.call, self.text);
        self.text
    }

    /// The text of an error with this code.
    #[track_caller]
    pub fn err(self, code: &str) -> String {
        assert!(
            self.is_error && self.text.starts_with(&format!("{code}:")),
            "{:.300} should be `{code}`, but gave:\n{}",
            self.call,
            self.text
        );
        self.text
    }

    #[track_caller]
    pub fn json(self) -> Value {
        let text = self.ok();
        serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
    }

    /// The one image of a success.
    #[track_caller]
    pub fn image(mut self) -> Image {
        let pngs = std::mem::take(&mut self.pngs);
        let text = self.ok();
        assert_eq!(pngs.len(), 1, "the number of images with:\n{text}");
        Image::from_png(&pngs[0]).unwrap()
    }
}
