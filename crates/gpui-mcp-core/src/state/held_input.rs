//! The buttons, keys and modifiers that a driver holds between its requests.

use crate::backend::Keystroke;
use gpui_mcp_protocol::{Button, Modifiers, Point, Pointer};

/// What drivers hold in one window.
#[derive(Clone, Default)]
pub struct HeldInput {
    pub client: u64,
    pub buttons: Vec<Button>,
    pub keys: Vec<HeldKey>,
    /// Those that a gesture has asked for.
    pub asked: Modifiers,
    /// Those, and the ones of the keys.
    pub modifiers: Modifiers,
    pub shielded: bool,
    pub clicks: Vec<(Point, u64)>,
}

#[derive(Clone)]
pub struct HeldKey {
    pub spelling: String,
    pub modifiers: Modifiers,
    /// Nothing for a modifier alone.
    pub keystroke: Option<Keystroke>,
}

impl HeldInput {
    pub fn holds_any(&self) -> bool {
        !self.buttons.is_empty() || !self.keys.is_empty()
    }

    pub fn is_used_by(&self, client: u64) -> bool {
        self.client == client && (self.shielded || self.holds_any())
    }

    pub fn modifiers_of_keys(&self) -> Modifiers {
        (self.keys.iter()).fold(Modifiers::default(), |all, key| all | key.modifiers)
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
