//! Finds the rules that match an element, and shares one style among all with the same rules.

use super::{
    Environment, Pseudo,
    compute::{self, Origin, Request, Role},
    containers::Containers,
    element::Subject,
    hints,
    revision::Revision,
    rules::{Rule, Sheets},
};
use crate::{
    Bundle, ComputedStyle, FontUnits, State, UnitFont,
    css::{
        condition,
        declaration::Block,
        sheet::{About, Keyframes, Loader},
    },
    diagnostic::{Place, Report},
    motion::Frames,
};
use html5ever::local_name;
use rustc_hash::FxHashMap;
use selectors::{
    bloom::BloomFilter,
    matching::{
        MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
        SelectorCaches, matches_selector,
    },
};
use smallvec::SmallVec;
use std::{
    cell::Cell,
    hash::{Hash, Hasher},
    rc::Rc,
};

/// The caches start again at this size, since bindings and motion can feed them without end.
const MOST_CACHED: usize = 4096;

/// Compared by address, which stays taken for as long as this lives.
pub struct Same<T>(Rc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Same<T> {}

impl<T> std::ops::Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Hash for Same<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Rc::as_ptr(&self.0).hash(state);
    }
}

/// With the parent's style, all that decides a style.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Matched {
    /// In order. The author's are numbered after the default sheet's.
    pub rules: SmallVec<[u32; 8]>,
    pub hints: Option<Same<Block>>,
    pub inline: Option<Same<Block>>,
    pub role: Role,
    /// The bits of the nearest query container's width.
    pub container_width: Option<u32>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Variant {
    Normal,
    Starting,
    Keyframe(Same<Block>),
}

pub type Measure<'a> = &'a dyn Fn(&UnitFont) -> FontUnits;

pub struct Engine {
    defaults: Rc<Sheets>,
    pub sheets: Rc<Sheets>,
    pub environment: Environment,
    pub containers: Containers,
    /// Whether each media condition holds.
    media: Vec<bool>,
    used_viewport: Cell<bool>,
    styles: FxHashMap<(Same<ComputedStyle>, Matched, Variant), Rc<ComputedStyle>>,
    blocks: FxHashMap<Rc<str>, Rc<Block>>,
}

fn default_sheet() -> Rc<Sheets> {
    let (bundle, mut report) = (Bundle::new(), Report::default());
    let mut loader = Loader::new(&bundle, &mut report);
    loader.embedded(
        include_str!("default.css"),
        None,
        &Place {
            file: "default.css".into(),
            line: 1,
            column: 1,
        },
    );
    let loaded = loader.finish();
    debug_assert_eq!(report.finish(), []);
    Rc::new(Sheets::new(loaded, FxHashMap::default()))
}

impl Engine {
    pub fn new(sheets: Rc<Sheets>) -> Self {
        thread_local!(static DEFAULTS: Rc<Sheets> = default_sheet());
        Self {
            defaults: DEFAULTS.with(Rc::clone),
            media: holding(&sheets, &Environment::default()),
            sheets,
            environment: Environment::default(),
            containers: Containers::default(),
            used_viewport: Cell::new(false),
            styles: FxHashMap::default(),
            blocks: FxHashMap::default(),
        }
    }

    /// Goes on with other sheets, unless more than their rules differ.
    pub fn revise(&mut self, sheets: Rc<Sheets>) -> Option<Revision> {
        let revision = Revision::between(&self.sheets, &sheets, self.first_author_rule())?;
        let known = self
            .styles
            .drain()
            .filter_map(|(mut key, style)| revision.renumber(&mut key.1).then_some((key, style)));
        self.styles = known.collect();
        self.media = holding(&sheets, &self.environment);
        self.sheets = sheets;
        Some(revision)
    }

    pub fn forget_styles(&mut self) {
        self.styles.clear();
    }

    /// Tells whether every style must be computed again.
    pub fn set_environment(&mut self, environment: &Environment) -> bool {
        if self.environment == *environment {
            return false;
        }
        let media = holding(&self.sheets, environment);
        let only_resized = Environment {
            viewport: environment.viewport,
            ..self.environment
        } == *environment;
        let stale = media != self.media || !only_resized || self.used_viewport.get();
        (self.environment, self.media) = (*environment, media);
        if stale {
            self.styles.clear();
        }
        stale
    }

    /// The states of an element that rules for its descendants ask about.
    pub fn states_above(&self) -> State {
        self.defaults.above.states | self.sheets.above.states
    }

    pub fn first_author_rule(&self) -> u32 {
        self.defaults.rules.len() as u32
    }

    pub fn rule(&self, index: u32) -> &Rule {
        match index.checked_sub(self.first_author_rule()) {
            Some(index) => &self.sheets.rules[index as usize],
            None => &self.defaults.rules[index as usize],
        }
    }

    pub fn holds(&self, media: Option<usize>) -> bool {
        media.is_none_or(|media| self.media[media])
    }

    pub fn fits_containers(&self, rule: &Rule) -> bool {
        self.containers.satisfy(&self.sheets.media, rule.media)
    }

    /// The element's own rules, and those of its pseudo-elements, in order. The container queries
    /// of the latter are left to the caller, since they may be about the element itself.
    pub fn matching(
        &mut self,
        subject: Subject,
        ancestors: &BloomFilter,
        caches: &mut SelectorCaches,
    ) -> (Matched, SmallVec<[u32; 8]>) {
        let (mut own, mut pseudos) = (SmallVec::<[u32; 8]>::new(), SmallVec::<[u32; 8]>::new());
        for (sheets, first) in [
            (&self.defaults, 0),
            (&self.sheets, self.first_author_rule()),
        ] {
            sheets.candidates(subject.element, |index| {
                let rule = &sheets.rules[index as usize];
                if self.holds(rule.media)
                    && (rule.simple || matches(rule, subject, ancestors, caches))
                    && (rule.pseudo.is_some() || self.fits_containers(rule))
                {
                    if rule.pseudo.is_some() {
                        &mut pseudos
                    } else {
                        &mut own
                    }
                    .push(first + index);
                }
            });
        }
        own.sort_unstable();
        pseudos.sort_unstable();
        let element = subject.element;
        let role = match element.tag {
            _ if element.state.contains(State::HIDDEN) => Role::Hidden,
            _ if subject.node == subject.dom.root() => Role::Root,
            local_name!("select") => Role::Select,
            local_name!("input")
                if matches!(element.attribute("type"), Some("checkbox" | "radio")) =>
            {
                Role::Toggle
            }
            local_name!("input") | local_name!("button") | local_name!("textarea") => Role::Control,
            _ => Role::Element,
        };
        let hints = hints::of(subject.dom, subject.node, element).map(|text| self.block(&text));
        let inline = element
            .get(&local_name!("style"))
            .map(|text| self.block(text));
        (
            Matched {
                rules: own,
                hints,
                inline,
                role,
                container_width: self.containers.nearest_width().map(f32::to_bits),
            },
            pseudos,
        )
    }

    pub fn of_pseudo(&self, pseudo: Pseudo, rules: &[u32]) -> Matched {
        let rules = rules
            .iter()
            .copied()
            .filter(|index| self.rule(*index).pseudo == Some(pseudo));
        Matched {
            rules: rules.collect(),
            role: Role::Pseudo(pseudo),
            container_width: self.containers.nearest_width().map(f32::to_bits),
            ..Matched::default()
        }
    }

    pub fn block(&mut self, text: &str) -> Same<Block> {
        if let Some(block) = self
            .sheets
            .inline
            .get(text)
            .or_else(|| self.blocks.get(text))
        {
            return Same(block.clone());
        }
        let place = Place {
            file: Bundle::HTML.into(),
            line: 1,
            column: 1,
        };
        let block =
            Rc::new(Loader::new(&Bundle::new(), &mut Report::default()).inline(text, &place));
        if self.blocks.len() == MOST_CACHED {
            self.blocks.clear();
        }
        self.blocks.insert(text.into(), block.clone());
        Same(block)
    }

    pub fn style(
        &mut self,
        parent: &Rc<ComputedStyle>,
        matched: &Matched,
        variant: Variant,
        measure: Measure,
    ) -> Rc<ComputedStyle> {
        let key = (Same(parent.clone()), matched.clone(), variant);
        if let Some(style) = self.styles.get(&key) {
            return style.clone();
        }
        let style = Rc::new(self.compute(parent, matched, &key.2, measure, None));
        if self.styles.len() == MOST_CACHED {
            self.styles.clear();
        }
        self.styles.insert(key, style.clone());
        style
    }

    /// The declarations that apply, weakest first.
    pub fn blocks<'a>(
        &'a self,
        matched: &'a Matched,
        variant: &'a Variant,
    ) -> SmallVec<[(Origin, &'a Block); 16]> {
        let (defaults, authors) = matched.rules.split_at(
            matched
                .rules
                .partition_point(|index| *index < self.first_author_rule()),
        );
        let defaults = defaults
            .iter()
            .map(|index| (Origin::Default, &*self.rule(*index).block));
        let authors = authors
            .iter()
            .map(|index| self.rule(*index))
            .filter(|rule| !rule.starting || *variant == Variant::Starting);
        let mut blocks: SmallVec<[_; 16]> = defaults.collect();
        blocks.extend(
            matched
                .hints
                .as_ref()
                .map(|block| (Origin::Hint, &*block.0)),
        );
        blocks.extend(authors.map(|rule| (Origin::Layer(rule.layer), &*rule.block)));
        blocks.extend(
            matched
                .inline
                .as_ref()
                .map(|block| (Origin::Inline, &*block.0)),
        );
        if let Variant::Keyframe(block) = variant {
            blocks.push((Origin::Keyframe, &block.0));
        }
        blocks
    }

    pub fn compute(
        &self,
        parent: &ComputedStyle,
        matched: &Matched,
        variant: &Variant,
        measure: Measure,
        animate: Option<compute::Animate>,
    ) -> ComputedStyle {
        let request = Request {
            blocks: &self.blocks(matched, variant),
            parent,
            role: matched.role,
            registry: &self.sheets.registry,
            container_width: matched.container_width.map(f32::from_bits),
            environment: &self.environment,
            measure,
            animate,
        };
        compute::compute(&request, &self.used_viewport)
    }

    pub fn keyframes(&self, name: &str) -> Option<&Keyframes> {
        self.sheets
            .keyframes
            .iter()
            .rfind(|keyframes| &*keyframes.name == name && self.holds(keyframes.media))
    }

    /// The keyframes of an animation, as they come out for one element.
    pub fn frames(
        &mut self,
        name: &str,
        parent: &Rc<ComputedStyle>,
        matched: &Matched,
        measure: Measure,
    ) -> Option<Frames> {
        let frames = self.keyframes(name)?.frames.clone().into_iter();
        Some(Frames::new(frames.map(|(offset, block)| {
            let style = self.style(
                parent,
                matched,
                Variant::Keyframe(Same(block.clone())),
                measure,
            );
            (offset, block, style)
        })))
    }
}

fn holding(sheets: &Sheets, environment: &Environment) -> Vec<bool> {
    let mut holds = Vec::with_capacity(sheets.media.len());
    for media in &sheets.media {
        let outer = media.outer.is_none_or(|outer| holds[outer]);
        holds.push(
            outer
                && match media.about {
                    About::Window => {
                        condition::media(&media.queries, environment).contains(&Some(true))
                    }
                    // It is asked for each element.
                    About::Container(_) => true,
                },
        );
    }
    holds
}

pub fn matches(
    rule: &Rule,
    subject: Subject,
    ancestors: &BloomFilter,
    caches: &mut SelectorCaches,
) -> bool {
    let mode = if rule.selector.has_pseudo_element() {
        MatchingMode::ForStatelessPseudoElement
    } else {
        MatchingMode::Normal
    };
    let mut context = MatchingContext::new(
        mode,
        Some(ancestors),
        caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    matches_selector(
        &rule.selector,
        0,
        Some(&rule.ancestors),
        subject,
        &mut context,
    )
}
