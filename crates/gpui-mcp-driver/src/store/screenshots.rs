//! The pictures that `capture_screenshot_snapshot` has kept.

use crate::store::picture::{Picture, Place, failure};
use gpui_mcp_capture::{Image, ImageStore, Name};
use gpui_mcp_protocol::Result;
use std::sync::{Arc, Mutex};

const MOST_STORED: usize = 32;
const STORED_BYTES: usize = 128 << 20;

/// The pictures that a session keeps by name.
pub struct Screenshots(Mutex<ImageStore<Place>>);

impl Default for Screenshots {
    fn default() -> Self {
        Self(Mutex::new(ImageStore::new(MOST_STORED, STORED_BYTES)))
    }
}

impl Screenshots {
    /// Gives the names of those that were dropped to make room.
    pub fn insert(&self, name: Name, Picture { image, place }: Picture) -> Result<Vec<Name>> {
        self.0
            .lock()
            .unwrap()
            .insert(name, image, place)
            .map_err(failure)
    }

    pub fn get(&self, name: &str) -> Result<(Arc<Image>, Place)> {
        let store = self.0.lock().unwrap();
        let found = Name::new(name).and_then(|name| store.get(&name));
        let (image, place) = found.map_err(failure)?;
        Ok((image, place.clone()))
    }
}
