//! Marks that the agent and the app draw over a window.
#![warn(missing_docs)]

use crate::{Key, Rect};
use serde::{Deserialize, Serialize};

/// What to mark, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AnnotationSpec {
    /// What is marked.
    pub target: AnnotationTarget,
    /// Annotating with the key of an existing annotation replaces it.
    pub key: Option<String>,
    /// A short text that is drawn beside the mark.
    pub label: Option<String>,
    /// Whether the target is outlined, filled or both.
    #[serde(default)]
    pub style: AnnotationStyle,
    /// `#RGB`, `#RRGGBB` or `#RRGGBBAA`.
    pub color: Option<String>,
    /// Annotations of one group can be removed together.
    pub group: Option<String>,
    /// Counted from the first frame that draws it.
    pub ttl_ms: Option<u64>,
}

/// What an annotation marks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnnotationTarget {
    /// An element, by its id in the tree.
    Node(String),
    /// An element that has no id.
    #[doc(hidden)]
    Key(Key),
    /// A fixed place in the window.
    Rect(Rect),
}

/// How an annotation is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnnotationStyle {
    /// A line around the target.
    #[default]
    Outline,
    /// A translucent colour over the target.
    Fill,
    /// Both a line and a colour.
    OutlineFill,
}

/// An annotation in a window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Annotation {
    /// The key that it was given, or else one that the bridge made up.
    pub key: String,
    /// What was asked for.
    pub spec: AnnotationSpec,
    /// Where it was in the last frame; nothing while its element does not show.
    pub resolved: Option<Rect>,
}

impl Annotation {
    #[doc(hidden)]
    pub fn new(key: String, spec: AnnotationSpec) -> Self {
        Self {
            key,
            spec,
            resolved: None,
        }
    }
}

impl AnnotationSpec {
    /// Outlines the target in the default colour, until the annotation is removed.
    pub fn new(target: AnnotationTarget) -> Self {
        Self {
            target,
            key: None,
            label: None,
            style: AnnotationStyle::default(),
            color: None,
            group: None,
            ttl_ms: None,
        }
    }

    /// Marks the element with this id, wherever it is in each frame.
    pub fn node(id: impl Into<String>) -> Self {
        Self::new(AnnotationTarget::Node(id.into()))
    }

    /// Marks a fixed place.
    pub fn rect(rect: Rect) -> Self {
        Self::new(AnnotationTarget::Rect(rect))
    }

    /// Names it, so that it can be replaced or removed later.
    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self {
            key: Some(key.into()),
            ..self
        }
    }

    /// Draws a short text beside it.
    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self {
            label: Some(label.into()),
            ..self
        }
    }

    /// Chooses between an outline, a fill and both.
    pub fn with_style(self, style: AnnotationStyle) -> Self {
        Self { style, ..self }
    }

    /// Takes `#RGB`, `#RRGGBB` or `#RRGGBBAA`.
    pub fn with_color(self, color: impl Into<String>) -> Self {
        Self {
            color: Some(color.into()),
            ..self
        }
    }

    /// Puts it into a group, whose annotations can be removed together.
    pub fn with_group(self, group: impl Into<String>) -> Self {
        Self {
            group: Some(group.into()),
            ..self
        }
    }

    /// Removes it this many milliseconds after it was first drawn.
    pub fn with_ttl_ms(self, ttl_ms: u64) -> Self {
        Self {
            ttl_ms: Some(ttl_ms),
            ..self
        }
    }
}
