//! A picture of a window or a part of it, and how two of them differ.

use crate::{
    args::quote::{counted, pixels},
    tree::{
        line::{bounds_json, bounds_text, brief},
        ui::Ui,
    },
};
use gpui_mcp_capture::{Comparison, Image};
use gpui_mcp_protocol::{Code, Error, Rect, Result};
use serde_json::{Value, json};
use std::sync::Arc;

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

/// An error of the capture crate, as a tool's.
pub fn failure(cause: gpui_mcp_capture::Error) -> Error {
    use gpui_mcp_capture::Error::*;
    let code = match cause {
        Unsupported(_) | Blank(_) => Code::Unsupported,
        Denied(_) => Code::Denied,
        Io(_) => Code::Io,
        Limit(_) => Code::Limit,
        InvalidArgument(_) => Code::InvalidArgument,
        NotFound(_) => Code::NotFound,
        NotVisible(_) => Code::NotVisible,
    };
    Error::new(code, cause.to_string())
}
