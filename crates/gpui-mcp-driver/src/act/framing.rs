//! Frames a picture: brings an element into view, and crops the window's pixels to it.

use crate::{
    act::{camera::Camera, view::View},
    store::picture::{Picture, Place},
    tree::{
        line::{brief, title},
        locator::Locator,
    },
};
use gpui_mcp_capture::Image;
use gpui_mcp_protocol::{Flags, Rect, Result};
use std::time::{Duration, Instant};

impl View<'_> {
    /// The element, scrolled into view, or the window when the locator names none.
    pub fn picture(&mut self, target: &Locator) -> Result<Picture> {
        if !target.is_given() {
            return self.picture_of_area(None);
        }
        let mut camera = Camera::new(self.call.state, self.app.clone(), self.window.id);
        loop {
            let index = self.reveal(target)?;
            let (node, subject) = (self.ui[index].clone(), brief(&self.ui, index));
            let shot = camera.shoot()?;
            self.observe(Duration::ZERO)?;
            let now = self.ui.by_key(node.key).map(|index| &self.ui[index]);
            let stayed = now.is_some_and(|now| now.visible() == node.visible());
            if !stayed && Instant::now() < self.call.deadline() {
                self.call.record.targets.borrow_mut().pop();
                continue;
            }
            let (area, image) = shot.crop(node.visible().unwrap_or(node.bounds))?;
            let remark = match node.is(Flags::COVERED) {
                true => " (covered)",
                false if node.clipped.is_some() => " (the part in view)",
                false => "",
            };
            return Ok(self.framed(image, subject + remark, area, shot.scale));
        }
    }

    /// The part of an area that lies in the window, or without one all of the window.
    pub fn picture_of_area(&mut self, area: Option<Rect>) -> Result<Picture> {
        let shot = Camera::new(self.call.state, self.app.clone(), self.window.id).shoot()?;
        let (area, image) = shot.crop(area.unwrap_or(shot.whole()))?;
        Ok(self.framed(image, title(&self.window), area, shot.scale))
    }

    fn framed(&self, image: Image, subject: String, area: Rect, scale: f32) -> Picture {
        let place = Place {
            subject,
            area,
            scale,
            ui: self.ui.clone(),
        };
        Picture { image, place }
    }
}
