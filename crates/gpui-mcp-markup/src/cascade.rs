//! The styles of a document, kept up to date as it changes.

use crate::{ComputedStyle, Dom, NodeId, Sheets, geometry::Size, style::Timing};
use std::{rc::Rc, time::Duration};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewTransitionPart {
    Group,
    Old,
    New,
}

pub struct Styles {}

impl Styles {
    pub fn new(_sheets: Rc<Sheets>) -> Self {
        todo!()
    }

    /// Brings the styles up to date with the DOM, the environment and the clock. The damage
    /// covers changes to the DOM's text, attributes and structure too.
    pub fn restyle(
        &mut self,
        _dom: &mut Dom,
        _environment: &Environment,
        _now: Duration,
    ) -> Damage {
        todo!()
    }

    /// `None` for text, for detached nodes and for what lies *inside* `display: none`. The children
    /// of a `<select>` and of a closed `<details>` do have styles.
    pub fn get(&self, _node: NodeId) -> Option<&Rc<ComputedStyle>> {
        todo!()
    }

    /// `Before` and `After` exist when they have content, `Marker` on list items that show one,
    /// `Placeholder` on fields with that attribute, `Backdrop` on modal dialogs, and `Selection`
    /// where a rule matches.
    pub fn pseudo(&self, _node: NodeId, _pseudo: Pseudo) -> Option<&Rc<ComputedStyle>> {
        todo!()
    }

    /// How long after `now` motion next needs a frame: zero while it runs, `None` once it has ended.
    pub fn next_frame(&self, _now: Duration) -> Option<Duration> {
        todo!()
    }

    /// Whether motion that will end is running or waiting to start.
    pub fn settling(&self) -> bool {
        todo!()
    }

    /// The timing of `::view-transition-group(name)` and its kin: 250 ms and `ease` by default, and
    /// no time at all under `animation: none`.
    pub fn view_transition(&self, _name: &str, _part: ViewTransitionPart) -> Timing {
        todo!()
    }

    /// The style of that pseudo-element `elapsed` into a view transition, where the author gave it
    /// keyframes of their own. Its opacity and transforms then replace the cross-fade.
    pub fn view_transition_style(
        &self,
        _name: &str,
        _part: ViewTransitionPart,
        _elapsed: Duration,
    ) -> Option<ComputedStyle> {
        todo!()
    }
}
