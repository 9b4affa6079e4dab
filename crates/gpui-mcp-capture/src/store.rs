//! Named images kept in memory, bounded in count and bytes.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::name::those_that_exist;
use crate::{Error, Image, Name, Result};

/// Images by name, each with the caller's note `T`, such as its scale. The oldest make room.
pub struct ImageStore<T> {
    max_count: usize,
    max_bytes: usize,
    entries: VecDeque<(Name, Arc<Image>, T)>,
}

impl<T> ImageStore<T> {
    /// An image takes three bytes a pixel.
    pub fn new(max_count: usize, max_bytes: usize) -> Self {
        Self {
            max_count,
            max_bytes,
            entries: VecDeque::new(),
        }
    }

    /// Stores an image, in place of any of that name. Gives the names dropped to make room.
    pub fn insert(&mut self, name: Name, image: Image, note: T) -> Result<Vec<Name>> {
        if image.rgb.len() > self.max_bytes {
            return Err(Error::Limit(format!(
                "the image takes {} bytes and all stored images may take {}; capture a smaller area",
                image.rgb.len(),
                self.max_bytes
            )));
        }
        self.entries.retain(|(other, ..)| *other != name);
        self.entries.push_back((name, Arc::new(image), note));
        let mut dropped = Vec::new();
        while self.entries.len() > self.max_count || self.bytes() > self.max_bytes {
            dropped.extend(self.entries.pop_front().map(|(name, ..)| name));
        }
        Ok(dropped)
    }

    pub fn get(&self, name: &Name) -> Result<(Arc<Image>, &T)> {
        let found = self.entries.iter().find(|(other, ..)| other == name);
        found
            .map(|(_, image, note)| (image.clone(), note))
            .ok_or_else(|| {
                let names: Vec<_> = self
                    .entries
                    .iter()
                    .map(|(name, ..)| name.as_str())
                    .collect();
                Error::NotFound(format!(
                    "no stored screenshot is named \"{name}\"; {}",
                    those_that_exist(&names)
                ))
            })
    }

    fn bytes(&self) -> usize {
        self.entries
            .iter()
            .map(|(_, image, _)| image.rgb.len())
            .sum()
    }
}
