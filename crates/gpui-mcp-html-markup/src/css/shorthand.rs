//! Shorthands, logical properties and older names: each shares a value out among longhands.

pub mod split;

use super::{input::Input, longhand::Longhand, part::Part};
use rustc_hash::FxHashMap;
use split::*;
use std::sync::LazyLock;

/// The parts for each longhand, in order. Empty parts stand for the initial value.
type Split = fn(&mut Input, &[Longhand]) -> Option<Vec<Vec<Part>>>;

/// Any property that a declaration can name.
#[derive(Debug)]
pub struct Property {
    pub longhands: Vec<Longhand>,
    /// Its longhands are those for left-to-right text, and change sides with the direction.
    pub logical: bool,
    split: Split,
}

/// There is one for each name.
impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A `*` stands for each side in turn.
#[rustfmt::skip]
const SHORTHANDS: &[(&str, Split, &str)] = &[
    ("all", only_keywords, ""),
    ("margin", repeated, "margin-*"),
    ("padding", repeated, "padding-*"),
    ("inset", repeated, "*"),
    ("overflow", repeated, "overflow-x overflow-y"),
    ("overscroll-behavior", repeated, "overscroll-behavior-x overscroll-behavior-y"),
    ("container", container, "container-name container-type"),
    ("gap", repeated, "row-gap column-gap"),
    ("place-content", repeated, "align-content justify-content"),
    ("place-items", repeated, "align-items justify-items"),
    ("place-self", repeated, "align-self justify-self"),
    ("border-width", repeated, "border-*-width"),
    ("border-style", repeated, "border-*-style"),
    ("border-color", repeated, "border-*-color"),
    ("border", borders, "border-*-width border-*-style border-*-color"),
    ("border-top", any_order, "border-top-width border-top-style border-top-color"),
    ("border-right", any_order, "border-right-width border-right-style border-right-color"),
    ("border-bottom", any_order, "border-bottom-width border-bottom-style border-bottom-color"),
    ("border-left", any_order, "border-left-width border-left-style border-left-color"),
    ("border-radius", radii, "border-top-left-radius border-top-right-radius border-bottom-right-radius border-bottom-left-radius"),
    ("outline", any_order, "outline-width outline-style outline-color"),
    ("flex", flex, "flex-grow flex-shrink flex-basis"),
    ("flex-flow", any_order, "flex-direction flex-wrap"),
    ("grid-row", grid_lines, "grid-row-start grid-row-end"),
    ("grid-column", grid_lines, "grid-column-start grid-column-end"),
    ("grid-area", grid_lines, "grid-row-start grid-column-start grid-row-end grid-column-end"),
    ("grid-template", grid_template, "grid-template-rows grid-template-columns grid-template-areas"),
    ("grid", grid, "grid-template-rows grid-template-columns grid-template-areas grid-auto-rows grid-auto-columns grid-auto-flow"),
    ("background", background, "background-image background-position-x background-position-y background-size background-repeat background-origin background-clip background-color"),
    ("background-position", background_position, "background-position-x background-position-y"),
    ("mask", mask, "mask-image mask-position-x mask-position-y mask-size mask-repeat mask-origin mask-clip mask-mode mask-composite"),
    ("mask-position", background_position, "mask-position-x mask-position-y"),
    ("font", font, "font-style font-weight font-size line-height font-family font-variant-numeric font-variant-ligatures font-feature-settings font-kerning"),
    ("font-variant", any_order, "font-variant-numeric font-variant-ligatures"),
    ("white-space", white_space, "white-space-collapse text-wrap-mode"),
    ("text-wrap", any_order, "text-wrap-mode text-wrap-style"),
    ("text-decoration", any_order, "text-decoration-line text-decoration-style text-decoration-color text-decoration-thickness"),
    ("list-style", list_style, "list-style-position list-style-type"),
    ("transition", transition, "transition-duration transition-delay transition-timing-function transition-behavior transition-property"),
    ("animation", animation, "animation-duration animation-delay animation-timing-function animation-iteration-count animation-direction animation-fill-mode animation-play-state animation-name"),

    ("margin-inline", repeated, "margin-left margin-right"),
    ("margin-block", repeated, "margin-top margin-bottom"),
    ("padding-inline", repeated, "padding-left padding-right"),
    ("padding-block", repeated, "padding-top padding-bottom"),
    ("inset-inline", repeated, "left right"),
    ("inset-block", repeated, "top bottom"),
    ("border-inline", borders, "border-left-width border-right-width border-left-style border-right-style border-left-color border-right-color"),
    ("border-block", borders, "border-top-width border-bottom-width border-top-style border-bottom-style border-top-color border-bottom-color"),
    ("border-inline-width", repeated, "border-left-width border-right-width"),
    ("border-inline-style", repeated, "border-left-style border-right-style"),
    ("border-inline-color", repeated, "border-left-color border-right-color"),
    ("border-block-width", repeated, "border-top-width border-bottom-width"),
    ("border-block-style", repeated, "border-top-style border-bottom-style"),
    ("border-block-color", repeated, "border-top-color border-bottom-color"),
];

/// In text that runs from left to right.
const LOGICAL_SIDES: [(&str, &str); 4] = [
    ("block-start", "top"),
    ("inline-end", "right"),
    ("block-end", "bottom"),
    ("inline-start", "left"),
];

#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("margin-*", "margin-*"), ("padding-*", "padding-*"), ("inset-*", "*"), ("border-*", "border-*"),
    ("border-*-width", "border-*-width"), ("border-*-style", "border-*-style"), ("border-*-color", "border-*-color"),
    ("inline-size", "width"), ("min-inline-size", "min-width"), ("max-inline-size", "max-width"),
    ("block-size", "height"), ("min-block-size", "min-height"), ("max-block-size", "max-height"),
    ("overflow-inline", "overflow-x"), ("overflow-block", "overflow-y"),
    ("border-start-start-radius", "border-top-left-radius"), ("border-start-end-radius", "border-top-right-radius"),
    ("border-end-start-radius", "border-bottom-left-radius"), ("border-end-end-radius", "border-bottom-right-radius"),
    ("grid-gap", "gap"), ("grid-row-gap", "row-gap"), ("grid-column-gap", "column-gap"), ("word-wrap", "overflow-wrap"),
];

/// Hints for browsers, and for other devices, that change no picture here.
#[rustfmt::skip]
const WITHOUT_EFFECT: &[&str] = &[
    "will-change", "touch-action", "text-rendering", "text-size-adjust", "scroll-behavior",
    "font-synthesis", "font-optical-sizing", "print-color-adjust", "forced-color-adjust", "overflow-anchor",
    "scrollbar-gutter", "-webkit-box-orient", "-webkit-font-smoothing", 
    "-webkit-tap-highlight-color", "-webkit-overflow-scrolling", "-webkit-touch-callout", "color-adjust",
];

static PROPERTIES: LazyLock<FxHashMap<String, Property>> = LazyLock::new(|| {
    let mut all = FxHashMap::default();
    for (name, longhand) in Longhand::NAMES.iter().zip(Longhand::ALL) {
        all.insert(
            (*name).to_owned(),
            Property {
                longhands: vec![*longhand],
                logical: false,
                split: whole,
            },
        );
    }
    for &(name, split, names) in SHORTHANDS {
        let each_side = |name: &str| {
            let sides = if name.contains('*') {
                &LOGICAL_SIDES[..]
            } else {
                &LOGICAL_SIDES[..1]
            };
            sides
                .iter()
                .map(|(_, side)| name.replace('*', side))
                .collect::<Vec<_>>()
        };
        let longhands = match name {
            "all" => {
                let is_reset =
                    |it: &Longhand| !matches!(it, Longhand::Direction | Longhand::UnicodeBidi);
                Longhand::ALL.iter().copied().filter(is_reset).collect()
            }
            _ => names
                .split(' ')
                .flat_map(each_side)
                .map(|name| Longhand::named(&name).expect("a longhand"))
                .collect(),
        };
        let logical = name.contains("inline");
        all.insert(
            name.to_owned(),
            Property {
                longhands,
                logical,
                split,
            },
        );
    }
    for (alias, target) in ALIASES {
        for (logical, side) in LOGICAL_SIDES {
            let Property {
                longhands, split, ..
            } = &all[&target.replace('*', side)];
            let copy = Property {
                longhands: longhands.clone(),
                logical: true,
                split: *split,
            };
            all.insert(alias.replace('*', logical), copy);
        }
    }
    for name in WITHOUT_EFFECT {
        all.insert(
            (*name).to_owned(),
            Property {
                longhands: Vec::new(),
                logical: false,
                split: anything,
            },
        );
    }
    all
});

impl Property {
    /// `name` is in lower case. With `-webkit-` before it, it is another name for the same.
    pub fn named(name: &str) -> Option<&'static Self> {
        let plain = || PROPERTIES.get(name.strip_prefix("-webkit-")?);
        PROPERTIES.get(name).or_else(plain)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        PROPERTIES.keys().map(String::as_str)
    }

    /// `None` unless every longhand accepts its share.
    pub fn split(&self, input: Input) -> Option<Vec<Vec<Part>>> {
        let shares = input
            .all(|input| (!input.is_empty()).then(|| (self.split)(input, &self.longhands))?)?;
        let accepts = |(longhand, share): (&Longhand, &Vec<Part>)| {
            share.is_empty()
                || input
                    .context
                    .input(share)
                    .all(|input| longhand.parse(input, None))
                    .is_some()
        };
        self.longhands
            .iter()
            .zip(&shares)
            .all(accepts)
            .then_some(shares)
    }
}
