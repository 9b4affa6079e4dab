//! The numbers that a slider or a number field allows.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// None for `step="any"`.
    pub step: Option<f64>,
}

pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|n: &f64| n.is_finite())
}

impl Bounds {
    /// From the attributes of an `<input>`.
    pub fn new<'a>(attribute: impl Fn(&str) -> Option<&'a str>, slider: bool) -> Self {
        let read = |name| attribute(name).and_then(number);
        let min = read("min").or(slider.then_some(0.0));
        let max = read("max").or(slider.then_some(100.0));
        let any = attribute("step").is_some_and(|step| step.eq_ignore_ascii_case("any"));
        Self {
            min,
            max: max.map(|max| max.max(min.unwrap_or(max))),
            step: (!any).then(|| read("step").filter(|step| *step > 0.0).unwrap_or(1.0)),
        }
    }

    pub fn span(self) -> f64 {
        self.max.zip(self.min).map_or(0.0, |(max, min)| max - min)
    }

    /// The number at a part of the way, from 0 to 1.
    pub fn at(self, part: f64) -> f64 {
        self.snap(self.min.unwrap_or(0.0) + part * self.span())
    }

    pub fn part(self, value: f64) -> f64 {
        match self.span() {
            0.0 => 0.0,
            span => (value - self.min.unwrap_or(0.0)) / span,
        }
    }

    /// The nearest number that is allowed.
    pub fn snap(self, value: f64) -> f64 {
        let max = self.max.unwrap_or(f64::MAX);
        let value = value.min(max).max(self.min.unwrap_or(f64::MIN));
        let Some(step) = self.step else {
            return tidy(value);
        };
        let base = self.min.unwrap_or(0.0);
        let nearest = tidy(base + tidy((value - base) / step).round() * step);
        match nearest {
            _ if !nearest.is_finite() => value,
            _ if nearest > max => tidy(nearest - step),
            _ => nearest,
        }
    }

    /// One step up or down, or to the next allowed number from between two.
    pub fn stepped(self, value: f64, up: bool) -> f64 {
        let (snapped, step) = (self.snap(value), self.step.unwrap_or(1.0));
        match up {
            true if snapped > value => snapped,
            false if snapped < value => snapped,
            true => self.snap(value + step),
            false => self.snap(value - step),
        }
    }
}

/// Drops the noise of binary fractions, so that three steps of 0.1 are 0.3.
fn tidy(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}
