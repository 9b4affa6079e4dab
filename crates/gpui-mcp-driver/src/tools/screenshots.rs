//! Screenshots, and the comparison of those that were stored.

use crate::{
    args::arguments::{Delta, Format, Int, Pixels, Timeout, arguments},
    call::{Call, Output, Tool},
    limits::ACTION_TIMEOUT,
    store::picture::{Difference, LONGEST_SIDE, Picture, failure},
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

    struct Screenshot { subject: Subject, max_width: Option<Width> }

    struct Region { x: Delta, y: Delta, width: Pixels, height: Pixels, max_width: Option<Width> }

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

fn show(Picture { image, place }: Picture, max_width: Option<Width>) -> Result<Output> {
    let max_width = max_width.map_or(LONGEST_SIDE, |width| width.0 as u32);
    let (text, png) = place.publish(image, max_width)?;
    let images = vec![png];
    Ok(Output { text, images })
}

fn screenshot(call: &Call, wanted: Screenshot) -> Result<Output> {
    show(wanted.subject.picture(call)?, wanted.max_width)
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
    show(call.view()?.picture_of_area(Some(area))?, region.max_width)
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
