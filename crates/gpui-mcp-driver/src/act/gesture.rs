//! The steps of clicks and drags, and the arguments that shape them.

use crate::args::{
    arguments::{Int, arguments, choice},
    quote::pixels,
};
use gpui_mcp_protocol::{Button, Modifiers, Point, Result, Step, WindowInfo, bail};

/// Just past the distance at which GPUI takes a press for a drag.
const DRAG_START: f32 = 3.0;
const DRAG_STEPS: u64 = 12;

choice!(Button { "left" => Button::Left, "right" => Button::Right, "middle" => Button::Middle });

/// The name of a modifier, or several joined by `+`, `-`, `,` or spaces.
#[derive(Clone, Copy, Debug)]
pub struct Held(Modifiers);

impl crate::args::arguments::Argument for Held {
    fn schema() -> serde_json::Value {
        serde_json::json!({"type": "string"})
    }

    fn parse(value: &serde_json::Value) -> Result<Self, String> {
        let wanted = || "one of ctrl, alt, shift, cmd and secondary".to_string();
        let mut held = Modifiers::default();
        let names = value
            .as_str()
            .ok_or_else(wanted)?
            .split(['+', '-', ',', ' ']);
        for name in names.filter(|name| !name.is_empty()) {
            *match crate::args::keystroke::modifier(name).ok_or_else(wanted)? {
                "secondary" if cfg!(target_os = "macos") => &mut held.platform,
                "ctrl" | "secondary" => &mut held.control,
                "alt" => &mut held.alt,
                "shift" => &mut held.shift,
                _ => &mut held.platform,
            } = true;
        }
        Ok(Self(held))
    }
}

arguments! {
    #[derive(Clone, Debug, Default)]
    pub struct Press {
        pub button: Option<Button>,
        /// ctrl, alt, shift, cmd, secondary
        pub modifiers: Option<Vec<Held>>,
    }

    #[derive(Clone, Debug, Default)]
    pub struct Click {
        pub press: Press,
        /// 2 for a double click
        pub count: Option<Int<1, 3>>,
    }

    #[derive(Clone, Debug, Default)]
    pub struct Stride {
        /// Pointer moves; default 12
        pub steps: Option<Int<1, 500>>,
    }
}

impl Press {
    pub fn button(&self) -> Button {
        self.button.unwrap_or_default()
    }

    /// The step that holds the modifiers, if there are any.
    pub fn hold(&self) -> Option<Step> {
        let any = |test: fn(&Modifiers) -> bool| {
            self.modifiers.iter().flatten().any(|held| test(&held.0))
        };
        let held = Modifiers {
            control: any(|held| held.control),
            alt: any(|held| held.alt),
            shift: any(|held| held.shift),
            platform: any(|held| held.platform),
        };
        (held != Modifiers::default()).then_some(Step::Modifiers(held))
    }
}

impl Click {
    fn count(&self) -> u32 {
        self.count.map_or(1, |count| count.0 as u32)
    }

    /// `approach` brings the pointer to the place.
    pub fn steps(&self, approach: impl IntoIterator<Item = Step>) -> Vec<Step> {
        let button = self.press.button();
        let press = |count| [Step::Down { button, count }, Step::Up { button, count }];
        self.press
            .hold()
            .into_iter()
            .chain(approach)
            .chain((1..=self.count()).flat_map(press))
            .collect()
    }

    /// `clicked`, `double-clicked`, `right-clicked`
    pub fn verb(&self) -> String {
        let times = ["", "double-", "triple-"][self.count() as usize - 1];
        let button = match self.press.button() {
            Button::Left => "",
            Button::Right => "right-",
            Button::Middle => "middle-",
        };
        format!("{times}{button}clicked")
    }
}

impl Stride {
    /// Presses where the pointer is, which must be `from`, and lets go at `to`.
    pub fn drag(&self, from: Point, to: Point, button: Button) -> Vec<Step> {
        let count = self.steps.map_or(DRAG_STEPS, |steps| steps.0);
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        // The move that starts a drag reaches no drag listener, so it is a small one of its own.
        let start = Some(DRAG_START / dx.hypot(dy)).filter(|part| *part < 1.0 / count as f32);
        let parts = start
            .into_iter()
            .chain((1..count).map(|step| step as f32 / count as f32));
        let points = parts
            .map(|part| Point::new(from.x + dx * part, from.y + dy * part))
            .chain([to]);
        let mut steps = vec![Step::Down { button, count: 1 }];
        steps.extend(points.map(|to| Step::Move { to }));
        steps.push(Step::Up { button, count: 1 });
        steps
    }
}

/// `10,20`
pub fn place(point: Point) -> String {
    format!("{},{}", pixels(point.x), pixels(point.y))
}

pub fn check_inside(window: &WindowInfo, point: Point) -> Result<Point> {
    if point.x >= window.width || point.y >= window.height {
        bail!(
            InvalidArgument,
            "{} is outside the window, which is {}x{} logical pixels",
            place(point),
            pixels(window.width),
            pixels(window.height)
        );
    }
    Ok(point)
}
