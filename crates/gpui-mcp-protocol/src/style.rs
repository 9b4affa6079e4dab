//! How an element looks, and the boxes around it.

use crate::Rect;
use serde::{Deserialize, Serialize};

/// Names and values as CSS writes them, with lengths in pixels where they can be.
pub type Properties = Vec<(String, String)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Looks {
    /// What it sets, in its present state. Nothing for bare text, which has no box of its own.
    pub own: Option<Properties>,
    /// The text style inside it, inherited or not.
    pub text: Properties,
    /// What it sets in a state, such as `hover`.
    pub states: Vec<(String, Properties)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StyledBox {
    pub id: Option<String>,
    /// `file:line` of the app's own code, or else a library's.
    pub source: Option<String>,
    pub bounds: Rect,
    pub looks: Looks,
}

impl StyledBox {
    pub fn get(&self, name: &str) -> Option<&str> {
        let mut own = self.looks.own.iter().flatten();
        own.find(|(own, _)| own == name).map(|(_, value)| &**value)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Styles {
    pub target: StyledBox,
    /// From its parent outwards, as far as the window or the popover that it is in.
    pub around: Vec<StyledBox>,
    /// The area that its children and its text take.
    pub content: Option<Rect>,
    /// The colours in which its glyphs were painted.
    pub inks: Vec<String>,
    /// Its text is drawn shortened.
    pub shortened: bool,
    /// The CSS rules that match it, strongest first.
    pub rules: Vec<MatchedRule>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchedRule {
    /// For what is no rule, a description such as `style attribute`.
    pub selector: String,
    /// `file:line`. The default styles have none.
    pub source: Option<String>,
    pub declarations: Vec<RuleDeclaration>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RuleDeclaration {
    pub name: String,
    pub value: String,
    pub standing: Standing,
}

/// Whether a declaration has its effect.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    #[default]
    Applies,
    Unsupported,
    Overridden {
        /// The name of the declaration that won.
        by: String,
        /// The index of that one's rule.
        rule: usize,
        /// It is a shorthand, and the rest of it applies.
        partly: bool,
    },
}
