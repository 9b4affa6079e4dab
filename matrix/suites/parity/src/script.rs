//! Takes a document through its states in Chromium, and records the input for GPUI to be given.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gpui_mcp_capture::Image;
use serde::Serialize;

use crate::boxes::Element;
use crate::chromium::Chromium;
use crate::documents::{Document, Preferences, Step};
use crate::pixels;

/// Outlines and shadows lie outside the box of the element that a probe names.
const PROBE_MARGIN: f64 = 8.;
/// More than a caret has, so that focus alone does not satisfy a probe.
const PROBE_PIXELS: usize = 25;

/// As `chromium/browser.mjs` reads it.
#[derive(Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Command {
    Load {
        file: PathBuf,
        #[serde(flatten)]
        preferences: Preferences,
    },
    Move {
        at: Point,
    },
    Click {
        at: Point,
    },
    Wheel {
        at: Point,
        pixels: u32,
    },
    Key {
        key: String,
    },
    Type {
        text: String,
    },
    Clock {
        ms: u32,
    },
}

#[derive(Serialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// What one side shows.
pub struct Shot {
    pub image: Image,
    pub elements: Vec<Element>,
    /// What the renderer said that it does not support, if the document was just loaded.
    pub warnings: Vec<String>,
}

/// One picture to compare: how to get there from the one before, and Chromium's result.
pub struct Scene {
    pub name: String,
    pub commands: Vec<Command>,
    pub expected: Shot,
    pub probe: Option<Probe>,
}

/// Where a state differs from the picture before it, and in how many of Chromium's pixels.
pub struct Probe {
    pub area: [f64; 4],
    pub changed: usize,
}

pub fn record(document: &Document, chromium: &mut Chromium) -> Result<Vec<Scene>> {
    let commands = vec![load(document, Preferences::default())];
    let mut scenes = vec![Scene {
        name: document.name.clone(),
        expected: chromium.play(&commands)?,
        commands,
        probe: None,
    }];
    for state in &document.states {
        let before = &scenes[scenes.len() - 1].expected;
        let commands = state
            .steps
            .iter()
            .map(|step| command(step, document, before));
        let commands = commands.collect::<Result<Vec<_>>>()?;
        let expected = chromium.play(&commands)?;
        let probe = probe(&state.probe, before, &expected);
        scenes.push(Scene {
            name: document.picture_name(state),
            probe: Some(probe.with_context(|| format!("the probe of `{}`", state.name))?),
            commands,
            expected,
        });
    }
    Ok(scenes)
}

fn load(document: &Document, preferences: Preferences) -> Command {
    let file = document.file.clone();
    Command::Load { file, preferences }
}

fn command(step: &Step, document: &Document, before: &Shot) -> Result<Command> {
    let centre = |id| {
        let [x, y, width, height] = rect_of(id, before)?;
        let (x, y) = ((x + width / 2.).floor(), (y + height / 2.).floor());
        anyhow::Ok(Point { x, y })
    };
    Ok(match step {
        Step::Load(preferences) => load(document, *preferences),
        Step::Hover(id) => Command::Move { at: centre(id)? },
        Step::Click(id) => Command::Click { at: centre(id)? },
        Step::Scroll(id, pixels) => Command::Wheel {
            at: centre(id)?,
            pixels: *pixels,
        },
        Step::Key(key) => Command::Key { key: key.clone() },
        Step::Type(text) => Command::Type { text: text.clone() },
        Step::Clock(ms) => Command::Clock { ms: *ms },
    })
}

fn probe(id: &str, before: &Shot, after: &Shot) -> Result<Probe> {
    let [x, y, width, height] = rect_of(id, after).or_else(|_| rect_of(id, before))?;
    let margin = PROBE_MARGIN;
    let area = [
        x - margin,
        y - margin,
        width + 2. * margin,
        height + 2. * margin,
    ];
    let changed = pixels::changed_within(&before.image, &after.image, area);
    ensure!(
        changed >= PROBE_PIXELS,
        "the steps changed {changed} pixels of #{id}, and must change at least {PROBE_PIXELS}"
    );
    Ok(Probe { area, changed })
}

fn rect_of(id: &str, shot: &Shot) -> Result<[f64; 4]> {
    let found = shot
        .elements
        .iter()
        .find(|one| one.id.as_deref() == Some(id));
    Ok(found.with_context(|| format!("#{id} has no box"))?.rect)
}
