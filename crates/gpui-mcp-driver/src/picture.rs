//! A picture of a window or a part of it, and how two of them differ.

use crate::{
    app::title,
    camera::{Camera, failure},
    line::{bounds_json, bounds_text, brief},
    locator::Locator,
    quote::{counted, pixels},
    ui::Ui,
    view::View,
};
use gpui_mcp_capture::{Comparison, Image};
use gpui_mcp_protocol::{Flags, Rect, Result};
use serde_json::{Value, json};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// Clients refuse larger images, and messages of more than 10 MiB.
pub const LONGEST_SIDE: u32 = 2000;
const PNG_BYTES: usize = 5 << 20;
const MOST_NAMED: usize = 4;

/// At the window's own resolution, with all that is secret painted over.
pub struct Picture {
    pub image: Image,
    pub place: Place,
}

/// What a picture shows.
#[derive(Clone)]
pub struct Place {
    /// `window 1 "Invoices"`, or `button #save "Save"`.
    pub subject: String,
    pub area: Rect,
    /// Image pixels to a logical one.
    pub scale: f32,
    pub ui: Arc<Ui>,
}

impl View<'_> {
    /// The element, scrolled into view, or the window when the locator names none.
    pub fn picture(&mut self, target: &Locator) -> Result<Picture> {
        if !target.is_given() {
            return self.picture_of_area(None);
        }
        let mut camera = Camera::new(self.call.session, self.app.clone(), self.window.id);
        loop {
            let index = self.reveal(target)?;
            let (node, subject) = (self.ui[index].clone(), brief(&self.ui, index));
            let shot = camera.shoot()?;
            self.observe(Duration::ZERO)?;
            let now = self.ui.by_key(node.key).map(|index| &self.ui[index]);
            let stayed = now.is_some_and(|now| now.visible() == node.visible());
            if !stayed && Instant::now() < self.call.deadline() {
                self.call.targets.borrow_mut().pop();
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
        let shot = Camera::new(self.call.session, self.app.clone(), self.window.id).shoot()?;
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

impl Place {
    /// An image of this place as a PNG that clients take, and a line that gives its scale.
    pub fn publish(&self, image: Image, max_width: u32) -> Result<(String, Vec<u8>)> {
        let fitted = image.fit(max_width.min(LONGEST_SIDE), LONGEST_SIDE);
        let (image, factor) = fitted.map_err(failure)?;
        let scale = (f64::from(self.scale * factor) * 1e4).round() / 1e4;
        let text = format!(
            "{} at {}: image {}x{}, scale={scale} (image pixels to a logical one)",
            self.subject,
            bounds_text(self.area),
            image.width(),
            image.height()
        );
        Ok((text, image.to_png(PNG_BYTES).map_err(failure)?))
    }

    /// The innermost elements in a region, those that fill most of it first.
    fn elements_in(&self, region: Rect) -> Vec<String> {
        let ui = &self.ui;
        let share = |index: usize| {
            let visible = ui[index].visible()?;
            let shared = visible.intersect(&region)?.area();
            Some(shared / (visible.area() + region.area() - shared))
        };
        let mut found: Vec<_> = ui
            .all()
            .filter_map(|index| Some((index, share(index)?)))
            .filter(|(index, own)| {
                let mut inside = ui.descendants(*index).filter_map(share);
                *own > 0.5 || inside.next().is_none()
            })
            .collect();
        found.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        if found.is_empty() {
            let around = |index: &usize| {
                ui[*index]
                    .visible()
                    .is_some_and(|visible| visible.contains(region.center()))
            };
            found.extend(ui.all().rev().find(around).map(|index| (index, 0.0)));
        }
        found.iter().map(|(index, _)| brief(ui, *index)).collect()
    }
}

/// How a later picture differs from an earlier one.
pub struct Difference {
    pub comparison: Comparison,
    /// In the coordinates of the later picture's window, each with the elements in it.
    regions: Vec<(Rect, Vec<String>)>,
}

impl Difference {
    /// With the earlier picture's place, it also names elements that have gone.
    pub fn between(
        (left, earlier): (&Image, Option<&Place>),
        (right, later): (&Image, &Place),
        tolerance: u8,
    ) -> Result<Self> {
        let comparison = gpui_mcp_capture::compare(left, right, tolerance).map_err(failure)?;
        let describe = |region: &gpui_mcp_capture::Rect| {
            let within = |place: &Place| {
                let r = region.to_logical(place.scale);
                Rect::new(r.x, r.y, r.width, r.height).moved(place.area.x, place.area.y)
            };
            let mut names = later.elements_in(within(later));
            let before = earlier.map(|place| place.elements_in(within(place)));
            let gone = before.into_iter().flatten();
            let gone: Vec<_> = gone.filter(|name| !names.contains(name)).collect();
            names.extend(gone.into_iter().map(|name| format!("before, {name}")));
            let others = names.len().saturating_sub(MOST_NAMED);
            names.truncate(MOST_NAMED);
            names.extend((others > 0).then(|| format!("{others} more")));
            (within(later), names)
        };
        Ok(Self {
            regions: comparison.regions.iter().map(describe).collect(),
            comparison,
        })
    }

    pub fn is_none(&self) -> bool {
        self.comparison.changed_pixels == 0
    }

    pub fn text(&self) -> String {
        if self.is_none() {
            return "no pixel changed: changed_ratio=0".into();
        }
        let comparison = &self.comparison;
        let mut text = format!(
            "{} changed, in {}: changed_ratio={:.6}",
            counted(comparison.changed_pixels as usize, "pixel"),
            counted(self.regions.len(), "region"),
            comparison.changed_ratio.max(1e-6)
        );
        if let Some([(a, b), (c, d)]) = comparison.sizes {
            text += &format!("\nthe sizes differ: {a}x{b} and {c}x{d}");
        }
        for (region, names) in &self.regions {
            let [x, y, width, height] = <[f32; 4]>::from(*region).map(pixels);
            text += &format!("\n  {width}x{height} at {x},{y}");
            if !names.is_empty() {
                text += &format!(": {}", names.join("; "));
            }
        }
        text
    }

    pub fn json(&self) -> Value {
        let region = |(bounds, names): &(Rect, Vec<String>)| json!({"bounds": bounds_json(*bounds), "elements": names});
        json!({
            "changed_pixels": self.comparison.changed_pixels,
            "changed_ratio": self.comparison.changed_ratio,
            "sizes": self.comparison.sizes,
            "regions": self.regions.iter().map(region).collect::<Vec<_>>(),
        })
    }
}
