//! The figures of one picture and of a whole run, and the limits that they are held to.

use std::fmt;

use anyhow::Result;
use gpui_mcp_capture::Image;
use serde::{Deserialize, Serialize};

use crate::script::{Scene, Shot};
use crate::{boxes, frameworks, pixels};

const CHANGED_RATIO_LIMIT: f64 = 0.01;
/// Rounding alone can put every channel off by one. All of them off by two is a drift, which
/// changes no pixel enough to be counted.
const MEAN_ERROR_LIMIT: f64 = 1.5;
/// The part of all boxes that must be in place, known differences included.
const BOXES_TARGET: f64 = 0.99;
/// The same for the screens of each framework.
const FRAMEWORK_TARGET: f64 = 0.98;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Boxes,
    Colours,
    Pixels,
    Drift,
    Probe,
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Serialize)]
pub struct Measured {
    pub name: String,
    #[serde(flatten)]
    pub boxes: boxes::Comparison,
    #[serde(flatten)]
    pub pixels: pixels::Comparison,
    pub probe: Option<Probed>,
    pub warnings: Vec<String>,
    pub failed: Vec<Check>,
}

/// How many pixels of the probe's area the state changed on each side.
#[derive(Serialize)]
pub struct Probed {
    chromium: usize,
    gpui: usize,
}

impl Measured {
    /// `before` is GPUI's picture of the previous state. Also gives the heat map.
    pub fn new(scene: &Scene, shot: &Shot, before: Option<&Image>) -> Result<(Self, Image)> {
        let boxes = boxes::compare(&scene.expected.elements, &shot.elements);
        let (pixels, heat) = pixels::compare(&scene.expected.image, &shot.image)?;
        let probe = scene
            .probe
            .as_ref()
            .zip(before)
            .map(|(probe, before)| Probed {
                chromium: probe.changed,
                gpui: pixels::changed_within(before, &shot.image, probe.area),
            });
        let checks = [
            (Check::Boxes, boxes.misplaced.is_empty()),
            (Check::Colours, boxes.miscoloured.is_empty()),
            (Check::Pixels, pixels.changed_ratio < CHANGED_RATIO_LIMIT),
            (Check::Drift, pixels.mean_error < MEAN_ERROR_LIMIT),
            (
                Check::Probe,
                probe
                    .as_ref()
                    .is_none_or(|probe| probe.gpui * 2 >= probe.chromium),
            ),
        ];
        let failed = checks.into_iter().filter(|(_, passed)| !passed);
        let failed = failed.map(|(check, _)| check).collect();
        let name = scene.name.clone();
        Ok((
            Self {
                name,
                boxes,
                pixels,
                probe,
                warnings: shot.warnings.clone(),
                failed,
            },
            heat,
        ))
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (boxes, pixels) = (&self.boxes, &self.pixels);
        write!(
            f,
            "{:<34} boxes {:>2}/{:<2}  changed {:.2}%  error {:.2}",
            self.name,
            boxes.elements - boxes.misplaced.len(),
            boxes.elements,
            pixels.changed_ratio * 100.,
            pixels.mean_error
        )?;
        if let Some(Probed { chromium, gpui }) = &self.probe {
            write!(f, "  probe {gpui}/{chromium}")?;
        }
        self.failed
            .iter()
            .try_for_each(|check| write!(f, "  [{check}]"))
    }
}

#[derive(Serialize)]
pub struct Totals {
    documents: usize,
    pictures: usize,
    /// The pictures that fail no check.
    passed: usize,
    elements: usize,
    misplaced: usize,
    miscoloured: usize,
    changed_ratio: Spread,
    mean_error: Spread,
    /// Of those that have a picture in this run.
    frameworks: Vec<FrameworkBoxes>,
}

#[derive(Serialize)]
struct FrameworkBoxes {
    name: &'static str,
    elements: usize,
    in_place: usize,
}

#[derive(Serialize)]
struct Spread {
    median: f64,
    worst: f64,
}

impl Totals {
    /// There is at least one picture.
    pub fn of(documents: usize, pictures: &[Measured]) -> Self {
        let sum = |count: fn(&Measured) -> usize| pictures.iter().map(count).sum();
        let spread = |figure: fn(&Measured) -> f64| {
            let mut figures = Vec::from_iter(pictures.iter().map(figure));
            figures.sort_by(f64::total_cmp);
            Spread {
                median: figures[figures.len() / 2],
                worst: figures[figures.len() - 1],
            }
        };
        let frameworks = frameworks::ALL.iter().map(|framework| {
            let own = pictures.iter().filter(|one| framework.owns(&one.name));
            let elements = own.clone().map(|one| one.boxes.elements).sum();
            let misplaced: usize = own.map(|one| one.boxes.misplaced.len()).sum();
            FrameworkBoxes {
                name: framework.name,
                elements,
                in_place: elements - misplaced,
            }
        });
        Self {
            frameworks: frameworks.filter(|one| one.elements > 0).collect(),
            documents,
            pictures: pictures.len(),
            passed: sum(|one| one.failed.is_empty().into()),
            elements: sum(|one| one.boxes.elements),
            misplaced: sum(|one| one.boxes.misplaced.len()),
            miscoloured: sum(|one| one.boxes.miscoloured.len()),
            changed_ratio: spread(|one| one.pixels.changed_ratio),
            mean_error: spread(|one| one.pixels.mean_error),
        }
    }

    fn in_place(&self) -> f64 {
        1. - self.misplaced as f64 / self.elements as f64
    }

    pub fn faults(&self) -> Vec<String> {
        let frameworks = self.frameworks.iter().map(|one| {
            let share = one.in_place as f64 / one.elements as f64;
            (one.name, share, FRAMEWORK_TARGET)
        });
        let all = frameworks.chain([("all", self.in_place(), BOXES_TARGET)]);
        all.filter(|(_, share, target)| share < target)
            .map(|(whose, _, target)| {
                format!("under {}% of {whose} boxes are in place", target * 100.)
            })
            .collect()
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} of {} pictures of {} documents pass every check. Of {} boxes, {:.2}% are within a \
             pixel and {} have another colour. Changed pixels: median {:.2}%, worst {:.2}%. \
             Mean error: median {:.2}, worst {:.2}.",
            self.passed,
            self.pictures,
            self.documents,
            self.elements,
            self.in_place() * 100.,
            self.miscoloured,
            self.changed_ratio.median * 100.,
            self.changed_ratio.worst * 100.,
            self.mean_error.median,
            self.mean_error.worst,
        )?;
        self.frameworks.iter().try_for_each(|one| {
            write!(
                f,
                " {}: {} of {} boxes.",
                one.name, one.in_place, one.elements
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(name: &str, elements: usize, misplaced: usize) -> Measured {
        Measured {
            name: name.into(),
            boxes: boxes::Comparison {
                elements,
                misplaced: vec![String::new(); misplaced],
                miscoloured: Vec::new(),
            },
            pixels: pixels::Comparison {
                changed_ratio: 0.,
                mean_error: 0.,
            },
            probe: None,
            warnings: Vec::new(),
            failed: Vec::new(),
        }
    }

    #[test]
    fn other_documents_do_not_make_up_for_a_framework() {
        let pictures = [
            picture("page-mail", 2000, 0),
            picture("bulma-issues", 100, 2),
            picture("pico-library", 50, 0),
            picture("pico-profile@hover", 50, 3),
        ];
        assert_eq!(
            Totals::of(4, &pictures).faults(),
            ["under 98% of pico boxes are in place"]
        );
    }
}
