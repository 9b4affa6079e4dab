//! The styles of a document, kept up to date as it changes.

mod adjust;
mod compute;
mod containers;
mod content;
mod element;
mod engine;
mod explain;
mod hints;
mod revision;
mod rules;
mod svg;
mod traversal;
mod view_transition;

pub use explain::{AppliedDeclaration, AppliedRule, Standing};
pub use rules::Sheets;

use crate::{ComputedStyle, Dom, FontUnits, NodeId, UnitFont, geometry::Size, motion::Motion};
use engine::{Engine, Matched};
use rustc_hash::FxHashMap;
use std::{rc::Rc, time::Duration};
use view_transition::ViewTransitions;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Environment {
    pub viewport: Size,
    /// Device pixels to a CSS pixel. Borders snap to it. Zero counts as 1.
    pub scale: f32,
    pub dark: bool,
    pub reduced_motion: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Damage {
    #[default]
    None,
    Paint,
    Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pseudo {
    Before,
    After,
    Marker,
    Placeholder,
    Backdrop,
    Selection,
    SliderTrack,
    SliderThumb,
    ProgressBar,
    ProgressValue,
    SwatchWrapper,
    Swatch,
    FileButton,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewTransitionPart {
    Group,
    Old,
    New,
}

impl Environment {
    pub(crate) fn pixel_ratio(&self) -> f32 {
        if self.scale > 0. { self.scale } else { 1. }
    }
}

/// The style of an element or of one of its pseudo-elements.
struct Slot {
    matched: Matched,
    /// As it would be with no motion anywhere. Transitions start when this changes.
    base: Rc<ComputedStyle>,
    shown: Rc<ComputedStyle>,
    motion: Option<Box<Motion>>,
}

struct Entry {
    own: Slot,
    pseudos: Vec<(Pseudo, Slot)>,
}

impl Entry {
    fn slots(&self) -> impl Iterator<Item = &Slot> {
        [&self.own]
            .into_iter()
            .chain(self.pseudos.iter().map(|(_, slot)| slot))
    }
}

/// An element's key, and one of its pseudo-elements or none.
type Owner = (u64, Option<Pseudo>);

/// The styles of one [`Dom`].
pub struct Styles {
    engine: Engine,
    /// By node.
    entries: Vec<Option<Entry>>,
    /// The elements whose style changes with the clock.
    moving: Vec<NodeId>,
    /// Until the first restyle: the motion of what showed in the document that this one replaces.
    inherited: FxHashMap<Owner, Box<Motion>>,
    /// Until the next restyle: the sheets or the tree were edited, which starts no transition.
    revised: bool,
    now: Duration,
    /// Whether generated content has ever held an attribute or a counter.
    dynamic_content: bool,
    view_transitions: ViewTransitions,
}

impl Styles {
    pub fn new(sheets: Rc<Sheets>) -> Self {
        Self {
            engine: Engine::new(sheets),
            entries: Vec::new(),
            moving: Vec::new(),
            inherited: FxHashMap::default(),
            revised: false,
            now: Duration::ZERO,
            dynamic_content: false,
            view_transitions: ViewTransitions::default(),
        }
    }

    /// Starts again for a document that replaces `old`. An element whose key showed there has
    /// not just appeared: its animations keep their clocks, and `@starting-style` does not apply.
    pub fn replace(&mut self, sheets: Rc<Sheets>, old: &Dom) {
        let containers = self.engine.containers.successor(old);
        let Self {
            mut engine,
            mut entries,
            ..
        } = std::mem::replace(self, Self::new(sheets.clone()));
        // It remembers the styles that it has computed.
        if engine.revise(sheets).is_some() {
            self.engine = engine;
        }
        self.engine.containers = containers;
        for node in old.whole_subtree(old.root()) {
            let Some(entry) = entries.get_mut(node.index()).and_then(Option::take) else {
                continue;
            };
            let pseudos = entry.pseudos.into_iter();
            let pseudos = pseudos.map(|(pseudo, slot)| (Some(pseudo), slot));
            for (pseudo, slot) in pseudos.chain([(None, entry.own)]) {
                if slot.base.display != crate::style::Display::None
                    && Motion::is_asked_for(&slot.base)
                {
                    let motion = slot.motion.unwrap_or_default();
                    self.inherited.insert((old.key(node), pseudo), motion);
                }
            }
        }
    }

    /// Call it before [`Styles::replace`] when the fonts have changed, and so `ch` and `ex`.
    pub fn forget_fonts(&mut self) {
        self.engine.forget_styles();
    }

    /// Brings the styles up to date with the DOM, the environment and the clock. The damage
    /// covers changes to the DOM's text, attributes and structure too. `ch` and `ex` are those of
    /// the DejaVu fonts.
    pub fn restyle(&mut self, dom: &mut Dom, environment: &Environment, now: Duration) -> Damage {
        self.restyle_with(dom, environment, now, &FontUnits::estimate)
    }

    /// The same, with `ch` and `ex` measured in the real fonts.
    pub fn restyle_with(
        &mut self,
        dom: &mut Dom,
        environment: &Environment,
        now: Duration,
        measure: &dyn Fn(&UnitFont) -> FontUnits,
    ) -> Damage {
        traversal::run(self, dom, environment, now, measure)
    }

    fn entry(&self, node: NodeId) -> Option<&Entry> {
        self.entries.get(node.index())?.as_ref()
    }

    /// `None` for text, for detached nodes and for what lies *inside* `display: none`. The children
    /// of a `<select>` and of a closed `<details>` do have styles.
    pub fn get(&self, node: NodeId) -> Option<&Rc<ComputedStyle>> {
        Some(&self.entry(node)?.own.shown)
    }

    /// `Before` and `After` exist when they have content, `Marker` on list items that show one,
    /// `Placeholder` on fields with that attribute, `Backdrop` in the top layer, and `Selection`
    /// where a rule matches. Each slider, progress bar and colour input has its two parts, and
    /// each file input its button.
    pub fn pseudo(&self, node: NodeId, pseudo: Pseudo) -> Option<&Rc<ComputedStyle>> {
        let (_, slot) = self
            .entry(node)?
            .pseudos
            .iter()
            .find(|(kind, _)| *kind == pseudo)?;
        slot.is_generated(pseudo).then_some(&slot.shown)
    }

    fn motions(&self) -> impl Iterator<Item = &Motion> {
        let entries = self.moving.iter().filter_map(|node| self.entry(*node));
        entries
            .flat_map(Entry::slots)
            .filter_map(|slot| slot.motion.as_deref())
    }

    /// How long after `now` motion next needs a frame: zero while it runs, `None` once it has ended.
    pub fn next_frame(&self, now: Duration) -> Option<Duration> {
        let next = self
            .motions()
            .filter_map(|motion| motion.next_change(self.now.as_secs_f64()))
            .reduce(f64::min)?;
        let wait = next - now.as_secs_f64();
        // Rounded up, or the frame would come just too early.
        Some(Duration::from_micros(
            (wait * 1e6 - 0.5).ceil().max(0.) as u64
        ))
    }

    /// Whether motion that will end is running or waiting to start.
    pub fn settling(&self) -> bool {
        self.motions()
            .any(|motion| motion.will_end(self.now.as_secs_f64()))
    }
}

impl Slot {
    fn is_generated(&self, pseudo: Pseudo) -> bool {
        !matches!(pseudo, Pseudo::Before | Pseudo::After)
            || (!self.shown.private.content.is_empty()
                && self.shown.display != crate::style::Display::None)
    }
}
