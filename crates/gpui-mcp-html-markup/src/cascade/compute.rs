//! The cascade proper: from the declarations that apply to a computed style.

use super::{Environment, Pseudo, adjust, engine::Measure};
use crate::{
    ComputedStyle,
    css::{
        declaration::{Block, Custom, Value},
        input::{Context, SizeBasis},
        longhand::{DECORATES, INHERITED, Longhand},
        part::Part,
        registered::Registry,
        variables,
    },
    style::sides,
};
use rustc_hash::FxHashMap;
use std::{cell::Cell, rc::Rc};

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Default,
    Hint,
    /// With the rank of the layer.
    Layer(u32),
    Inline,
    Keyframe,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Role {
    #[default]
    Element,
    Root,
    /// A checkbox or a radio button.
    Toggle,
    Select,
    /// Any other form control.
    Control,
    /// Hidden by the page, over any rule.
    Hidden,
    Pseudo(Pseudo),
}

/// Stores the values that motion gives.
pub type Animate<'a> = &'a dyn Fn(&mut ComputedStyle);

pub struct Request<'a> {
    /// Weakest first.
    pub blocks: &'a [(Origin, &'a Block)],
    pub parent: &'a ComputedStyle,
    pub role: Role,
    pub registry: &'a Registry,
    pub container_width: Option<f32>,
    pub environment: &'a Environment,
    pub measure: Measure<'a>,
    pub animate: Option<Animate<'a>>,
}

/// Of two declarations that are equally strong, the later wins.
pub fn strength(origin: Origin, important: bool) -> u32 {
    const STEP: u32 = 1 << 16;
    match (origin, important) {
        (Origin::Default, false) => 0,
        (Origin::Hint, _) => 1,
        (Origin::Layer(rank), false) => STEP + rank,
        (Origin::Inline, false) => 2 * STEP,
        (Origin::Keyframe, _) => 3 * STEP,
        (Origin::Layer(rank), true) => 5 * STEP - rank,
        (Origin::Inline, true) => 6 * STEP,
        (Origin::Default, true) => 7 * STEP,
    }
}

#[derive(Clone, Copy)]
struct Winner<'a> {
    origin: Origin,
    strength: u32,
    value: &'a Value,
}

impl<'a> Request<'a> {
    fn each(&self, rtl: bool, mut visit: impl FnMut(Longhand, Winner<'a>)) {
        for &(origin, block) in self.blocks {
            for declaration in &block.declarations {
                let strength = strength(origin, declaration.important);
                visit(
                    declaration.target(rtl),
                    Winner {
                        origin,
                        strength,
                        value: &declaration.value,
                    },
                );
            }
        }
    }

    /// What would have won without the author's rules, or without the layer of `loser`.
    fn reverted(
        &self,
        longhand: Longhand,
        loser: Winner,
        whole_origin: bool,
        rtl: bool,
    ) -> Option<Winner<'a>> {
        let mut best: Option<Winner> = None;
        self.each(rtl, |other, rival| {
            let eligible =
                rival.origin == Origin::Default || (!whole_origin && rival.origin != loser.origin);
            if other == longhand
                && eligible
                && rival.strength < loser.strength
                && best.is_none_or(|best| rival.strength >= best.strength)
            {
                best = Some(rival);
            }
        });
        best
    }

    /// The value that wins for each custom property.
    fn customs(&self) -> FxHashMap<&'a Rc<str>, &'a Rc<[Part]>> {
        let ranked = self.blocks.iter().flat_map(|(origin, block)| {
            block
                .customs
                .iter()
                .map(|custom| (strength(*origin, custom.important), custom))
        });
        let mut customs: Vec<(u32, &Custom)> = ranked.collect();
        customs.sort_by_key(|(strength, _)| *strength);
        customs
            .iter()
            .map(|(_, custom)| (&custom.name, &custom.parts))
            .collect()
    }
}

const BORDER_COLORS: [Longhand; 4] = [
    Longhand::BorderTopColor,
    Longhand::BorderRightColor,
    Longhand::BorderBottomColor,
    Longhand::BorderLeftColor,
];
const GAPS: [Longhand; 2] = [Longhand::ColumnGap, Longhand::RowGap];

/// A value with `var()`, and its share for each longhand if it is valid.
type Filled<'a> = (&'a Rc<[Part]>, Option<Vec<Value>>);

struct Builder<'a> {
    request: &'a Request<'a>,
    winners: [Option<Winner<'a>>; Longhand::COUNT],
    initial: Rc<ComputedStyle>,
    style: ComputedStyle,
    /// The values with `var()` that were filled in, since each serves all its shorthand's longhands.
    filled: Vec<Filled<'a>>,
}

impl<'a> Builder<'a> {
    fn find_winners(&mut self, rtl: bool) {
        self.request.each(rtl, |longhand, rival| {
            let winner = &mut self.winners[longhand as usize];
            if winner.is_none_or(|winner| rival.strength >= winner.strength) {
                *winner = Some(rival);
            }
        });
    }

    fn apply(&mut self, longhand: Longhand, context: &Context) {
        let mut next = self.winners[longhand as usize];
        let parent = self.request.parent;
        while let Some(winner) = next.take() {
            if winner.origin != Origin::Default {
                self.style.author_decorated |=
                    longhand.is(DECORATES) && !matches!(winner.value, Value::Revert);
            }
            let value = self.filled_in(winner.value, context);
            self.note_keyword(longhand, &value);
            match value {
                Value::Inherit if self.is_current_border(longhand) => {
                    self.style.private.inherits_more = true;
                }
                Value::Parts(parts) => {
                    longhand.parse(&mut context.input(&parts), Some(&mut self.style));
                    if longhand == Longhand::JustifyContent {
                        adjust::sides_of_column(&mut self.style, &parts);
                    }
                }
                Value::Inherit => {
                    self.style.private.inherits_more |= !longhand.is(INHERITED);
                    longhand.copy(parent, &mut self.style);
                }
                Value::Initial if longhand.is(INHERITED) => {
                    longhand.copy(&self.initial, &mut self.style);
                    context.size_basis.set(SizeBasis::Keyword);
                }
                Value::Revert => next = self.request.reverted(longhand, winner, true, context.rtl),
                Value::RevertLayer => {
                    next = self.request.reverted(longhand, winner, false, context.rtl)
                }
                // The style starts out with every property unset.
                Value::Initial | Value::Unset | Value::Pending { .. } => {}
            }
        }
    }

    /// Remembers the keywords that a computed colour or length cannot tell.
    fn note_keyword(&mut self, longhand: Longhand, value: &Value) {
        let is = |word, inherited| match value {
            Value::Parts(parts) => matches!(&**parts, [only] if only.as_word() == Some(word)),
            Value::Inherit => inherited,
            _ => true,
        };
        let (own, parent) = (&mut self.style, self.request.parent);
        if let Some(side) = BORDER_COLORS.iter().position(|it| *it == longhand) {
            own.private.current_borders[side] =
                is("currentcolor", parent.private.current_borders[side]);
        } else if let Some(axis) = GAPS.iter().position(|it| *it == longhand) {
            own.normal_gaps[axis] = is("normal", parent.normal_gaps[axis]);
        }
    }

    fn is_current_border(&self, longhand: Longhand) -> bool {
        let side = BORDER_COLORS.iter().position(|it| *it == longhand);
        side.is_some_and(|side| self.style.private.current_borders[side])
    }

    fn filled_in(&mut self, value: &'a Value, context: &Context) -> Value {
        let Value::Pending {
            property,
            parts,
            share,
        } = value
        else {
            return value.clone();
        };
        let known = &self.style.private.variables;
        let substituted = || variables::substitute(parts, known, self.request.registry);
        // Shares are checked in this context, but computed later, each in its own.
        let at = self
            .filled
            .iter()
            .position(|(known, _)| Rc::ptr_eq(known, parts))
            .unwrap_or_else(|| {
                self.filled.push((
                    parts,
                    substituted().and_then(|parts| Value::shares(property, &parts, context)),
                ));
                self.filled.len() - 1
            });
        self.filled[at]
            .1
            .as_ref()
            .map_or(Value::Unset, |shares| shares[*share].clone())
    }

    /// The properties that sides, `em`, `ch`, `lh`, `light-dark()` and `currentColor` depend on.
    fn foundations(&mut self, context: &mut Context) {
        self.apply(Longhand::Direction, context);
        if context.rtl != self.style.is_rtl() {
            context.rtl = self.style.is_rtl();
            self.winners.fill(None);
            self.find_winners(context.rtl);
        }
        self.apply(Longhand::ColorScheme, context);
        context.dark = self.style.dark;
        self.apply(Longhand::FontFamily, context);
        context.size_basis.set(SizeBasis::Parent);
        self.apply(Longhand::FontSize, context);
        adjust::font_size(
            &mut self.style,
            self.request.parent,
            context.size_basis.get(),
        );
        self.apply(Longhand::FontWeight, context);
        self.apply(Longhand::FontStyle, context);
        self.apply(Longhand::Color, context);
        if let Some(animate) = self.request.animate {
            let mut moved = self.style.clone();
            animate(&mut moved);
            (self.style.color, self.style.font_size) = (moved.color, moved.font_size.max(0.));
        }
        if self.request.role == Role::Root {
            self.style.private.root_font_size = self.style.font_size;
        }
        context.take_font(&self.style);
        (context.color, context.root_font_size) =
            (self.style.color, self.style.private.root_font_size);
        self.apply(Longhand::LineHeight, context);
        context.line_height = self.style.line_height;
    }
}

pub fn compute(request: &Request, used_viewport: &Cell<bool>) -> ComputedStyle {
    let (parent, initial) = (request.parent, ComputedStyle::initial());
    let mut style = (*initial).clone();
    Longhand::inherit(parent, &mut style);
    style.private.root_font_size = parent.private.root_font_size;

    let mut builder = Builder {
        request,
        winners: [None; Longhand::COUNT],
        initial,
        style,
        filled: Vec::new(),
    };
    builder.find_winners(parent.is_rtl());
    let mut context = Context {
        container_width: request.container_width,
        measure: request.measure,
        ..Context::new(request.environment, parent)
    };
    let (customs, registry) = (request.customs(), request.registry);
    builder.style.private.variables = variables::resolve(&customs, registry, &context);
    builder.foundations(&mut context);
    let registered = customs
        .iter()
        .filter_map(|(name, parts)| Some((registry.get(*name)?, *parts)));
    let private = &mut builder.style.private;
    // The font may come from a variable, and a typed length is in that font's ems.
    if registered
        .clone()
        .any(|(it, parts)| it.syntax.is_relative(parts))
    {
        private.variables = variables::resolve(&customs, registry, &context);
    }
    private.inherits_more |= registered
        .into_iter()
        .any(|(_, parts)| matches!(Value::keyword(parts), Some(Value::Inherit)));

    // These are initially `currentColor` and `medium`.
    let style = &mut builder.style;
    (
        style.border_color,
        style.outline_color,
        style.text_decoration_color,
    ) = (sides(style.color), style.color, style.color);
    (style.border_width, style.outline_width) = (sides(3.), 3.);
    for &longhand in &Longhand::ALL[Longhand::Display as usize..] {
        if builder.winners[longhand as usize].is_some() {
            builder.apply(longhand, &context);
        }
    }
    let mut style = builder.style;
    if let Some(animate) = request.animate {
        animate(&mut style);
        adjust::overshoot(&mut style);
    }
    adjust::finish(&mut style, request);
    used_viewport.set(used_viewport.get() || context.used_viewport.get());
    style
}
