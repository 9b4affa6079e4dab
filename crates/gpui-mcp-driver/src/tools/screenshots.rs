//! Screenshots, and the comparison of those that were stored.

use crate::{
    args::arguments::{Delta, Format, Int, Pixels, Timeout, arguments},
    call::{Call, Output, Tool},
    limits::ACTION_TIMEOUT,
    store::{
        artifacts,
        picture::{Difference, LONGEST_SIDE, Picture, failure},
    },
    tree::locator::Locator,
};
use gpui_mcp_capture::{DEFAULT_TOLERANCE, Name};
use gpui_mcp_protocol::{Rect, Result, bail};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("screenshot", "Take a picture of the window's content, or of one element.", screenshot).listed().reads(),
        Tool::new("screenshot_element", "Take a picture of one element, scrolling it into view.", screenshot_element).reads(),
        Tool::new("screenshot_region", "Take a picture of a rectangle of the window.", screenshot_region).reads(),
        Tool::new("capture_screenshot_snapshot", "Keep a picture of the window or an element under a name, to compare later.", capture_snapshot).reads().lasting(),
        Tool::new("compare_screenshots", "Give the share of pixels that differ between two kept pictures, the regions, and the elements in them.", compare_screenshots).reads().global(),
        Tool::new("diff_screenshots", "As compare_screenshots, with a picture that has the changed pixels in red.", diff_screenshots).reads().global(),
    ]
}

type Width = Int<1, 100_000>;

arguments! {
    struct Subject {
        target: Locator,
        /// Wait for animations to end first
        at_rest: Option<bool>,
        timeout_ms: Option<Timeout>,
    }

    struct Delivery {
        max_width: Option<Width>,
        /// Also save it, as NAME.png
        artifact_name: Option<String>,
        overwrite: Option<bool>,
    }

    struct Screenshot { subject: Subject, delivery: Delivery }

    struct Region { x: Delta, y: Delta, width: Pixels, height: Pixels, delivery: Delivery }

    struct Snapshot { name: String, subject: Subject }

    struct Pair {
        /// The name of the earlier picture
        left: String,
        /// The name of the later picture
        right: String,
        /// How far a colour channel may differ, of 255. Default 1; with 0, antialiasing counts too
        tolerance: Option<Int<0, 255>>,
        format: Option<Format>,
    }
}

impl Subject {
    fn picture(&self, call: &Call) -> Result<Picture> {
        let at_rest = self.at_rest == Some(true);
        if self.target.is_given() || self.timeout_ms.is_some() || at_rest {
            call.set_timeout(self.timeout_ms, ACTION_TIMEOUT);
        }
        let mut view = call.view()?;
        if at_rest {
            view.rest()?;
        }
        view.picture(&self.target)
    }
}

impl Delivery {
    /// `take` comes after the checks, since it may scroll the app.
    fn show(self, call: &Call, take: impl FnOnce() -> Result<Picture>) -> Result<Output> {
        let name = self.artifact_name.filter(|name| !name.is_empty());
        let name = name
            .map(|name| Name::new(&name).map_err(failure))
            .transpose()?;
        let options = &call.state.options;
        if name.is_some() && options.read_only {
            bail!(
                Denied,
                "`artifact_name` would write a file, and this server runs with --read-only; leave it out"
            );
        }
        let Picture { image, place } = take()?;
        let max_width = self.max_width.map_or(LONGEST_SIDE, |width| width.0 as u32);
        let (mut text, png) = place.publish(image, max_width)?;
        if let Some(name) = name {
            let folder = artifacts::folder(options, "screenshots", "png")?;
            let saved = folder.write(&name, &png, self.overwrite == Some(true));
            text += &format!("\nsaved {}", saved.map_err(failure)?.display());
        }
        let images = vec![png];
        Ok(Output { text, images })
    }
}

fn screenshot(call: &Call, Screenshot { subject, delivery }: Screenshot) -> Result<Output> {
    delivery.show(call, || subject.picture(call))
}

fn screenshot_element(call: &Call, wanted: Screenshot) -> Result<Output> {
    wanted.subject.target.validate()?;
    screenshot(call, wanted)
}

fn screenshot_region(call: &Call, region: Region) -> Result<Output> {
    let area = Rect::new(region.x.0, region.y.0, region.width.0, region.height.0);
    if area.area() == 0.0 {
        bail!(InvalidArgument, "`width` and `height` must be above 0");
    }
    region
        .delivery
        .show(call, || call.view()?.picture_of_area(Some(area)))
}

fn capture_snapshot(call: &Call, Snapshot { name, subject }: Snapshot) -> Result<String> {
    let checked = Name::new(&name).map_err(failure)?;
    let picture = subject.picture(call)?;
    let (width, height) = (picture.image.width(), picture.image.height());
    let mut text = format!(
        "kept {} as {name}: image {width}x{height}",
        picture.place.subject
    );
    let dropped = call.state.screenshots.insert(checked, picture)?;
    if !dropped.is_empty() {
        let names: Vec<_> = dropped.iter().map(Name::as_str).collect();
        text += &format!("\ndropped to make room: {}", names.join(", "));
    }
    Ok(text)
}

impl Pair {
    fn compare(&self, call: &Call, with_picture: bool) -> Result<Output> {
        let (left, earlier) = call.state.screenshots.get(&self.left)?;
        let (right, later) = call.state.screenshots.get(&self.right)?;
        let tolerance = self.tolerance.map_or(DEFAULT_TOLERANCE, |n| n.0 as u8);
        let difference = Difference::between((&left, Some(&earlier)), (&right, &later), tolerance)?;
        let mut output = match self.format {
            Some(Format::Json) => call.reply.json(&difference.json()),
            _ => difference.text().into(),
        };
        if with_picture {
            let (line, png) = later.publish(difference.comparison.picture(&right), LONGEST_SIDE)?;
            if !call.reply.is_json.get() {
                output.text += &format!("\nchanged pixels are red in {line}");
            }
            output.images.push(png);
        }
        Ok(output)
    }
}

fn compare_screenshots(call: &Call, pair: Pair) -> Result<Output> {
    pair.compare(call, false)
}

fn diff_screenshots(call: &Call, pair: Pair) -> Result<Output> {
    pair.compare(call, true)
}
