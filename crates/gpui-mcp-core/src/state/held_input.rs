//! The buttons and modifiers that a driver holds between its requests.

use gpui_mcp_protocol::{Button, Modifiers, Point, Pointer};

/// What drivers hold in one window.
#[derive(Clone, Default)]
pub struct HeldInput {
    pub client: u64,
    pub buttons: Vec<Button>,
    pub modifiers: Modifiers,
    pub shielded: bool,
    pub clicks: Vec<(Point, u64)>,
}

impl HeldInput {
    pub fn is_used_by(&self, client: u64) -> bool {
        self.client == client && (self.shielded || !self.buttons.is_empty())
    }

    /// Without another driver's buttons, which this one can neither use nor let go of.
    pub fn pointer_of(&self, client: u64, at: Point) -> Pointer {
        let mut pointer = self.pointer(at);
        pointer.held.retain(|_| self.client == client);
        pointer
    }

    pub fn pointer(&self, at: Point) -> Pointer {
        Pointer {
            at,
            held: self.buttons.clone(),
            clicks: self.clicks.clone(),
        }
    }
}
