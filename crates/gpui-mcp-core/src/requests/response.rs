//! A request's answer, encoded.

use crate::scene::Scene;
use gpui_mcp_protocol::{Result, error, framing, limits};
use serde::Serialize;
use std::sync::Arc;

/// An answer, ready to send.
pub struct Response {
    pub frame: Vec<u8>,
    pub attachment: Vec<u8>,
    /// Freed once the answer has left, so that the driver does not wait for that.
    _spent: Option<Arc<Scene>>,
}

impl Response {
    pub fn new(reply: &impl Serialize) -> Result<Self> {
        let frame = framing::encode(&Ok::<_, ()>(reply), limits::RESPONSE_BYTES);
        let frame = frame.map_err(|cause| error!(Limit, "the answer cannot be sent: {cause}"))?;
        Ok(Self {
            frame,
            attachment: Vec::new(),
            _spent: None,
        })
    }

    pub fn with(self, attachment: Vec<u8>) -> Self {
        Self { attachment, ..self }
    }

    pub fn then_free(self, _spent: Option<Arc<Scene>>) -> Self {
        Self { _spent, ..self }
    }
}
