//! One restyle: walks down to what changed, and no further than the change can reach.

use super::{
    Damage, Entry, Environment, Owner, Pseudo, Slot, Styles, containers, content,
    element::{Subject, hashes},
    engine::{Engine, Matched, Measure, Variant},
    svg,
    view_transition::ViewTransitions,
};
use crate::{
    ComputedStyle, Dom, NodeId, State,
    css::{
        longhand::{Difference, Longhand},
        value::content::Marker,
    },
    motion::Motion,
    style::{Display, ListStyleType},
};
use rustc_hash::FxHashMap;
use selectors::{bloom::BloomFilter, matching::SelectorCaches};
use std::{rc::Rc, time::Duration};

pub fn run(
    styles: &mut Styles,
    dom: &mut Dom,
    environment: &Environment,
    now: Duration,
    measure: Measure,
) -> Damage {
    let changes = dom.take_changes();
    let resized = styles.engine.environment.viewport != environment.viewport;
    let stale = styles.engine.set_environment(environment) || styles.entries.is_empty();
    let mut damage = if resized {
        Damage::Layout
    } else {
        changes.damage
    };
    let root = dom.root();
    let ticking = now != styles.now && !styles.moving.is_empty();
    styles.now = now;
    if !stale && !ticking && !dom.dirt(root).below {
        return damage;
    }
    styles.entries.resize_with(dom.capacity(), || None);
    for node in changes.detached {
        styles.entries[node.index()] = None;
    }
    for node in styles.moving.drain(..) {
        dom.mark(node);
    }
    let mut traversal = Traversal {
        engine: &mut styles.engine,
        entries: &mut styles.entries,
        moving: &mut styles.moving,
        inherited: std::mem::take(&mut styles.inherited),
        ancestors: Box::default(),
        caches: SelectorCaches::default(),
        now: now.as_secs_f64(),
        measure,
        stale,
        revised: std::mem::take(&mut styles.revised),
        damage,
        dynamic_content: false,
        restyled: 0,
    };
    let everything = stale
        || traversal
            .engine
            .sheets
            .anywhere
            .is_hit(changes.states, changes.markup);
    let initial = ComputedStyle::initial();
    traversal.visit(
        dom,
        root,
        Parent {
            base: &initial,
            shown: &initial,
            change: Change::default(),
        },
        everything,
    );
    damage = traversal.damage;
    styles.dynamic_content |= traversal.dynamic_content;
    if styles.dynamic_content
        && (damage != Damage::None || changes.markup || traversal.dynamic_content)
        && content::fill(dom, &mut styles.entries)
    {
        damage = Damage::Layout;
    }
    if let Some(root_style) = styles.get(root).cloned() {
        styles.view_transitions =
            ViewTransitions::new(&mut styles.engine, dom, &root_style, measure);
    }
    damage
}

#[derive(Clone, Copy, Default)]
struct Change {
    any: bool,
    inherited: bool,
}

#[derive(Clone, Copy)]
struct Parent<'a> {
    base: &'a Rc<ComputedStyle>,
    shown: &'a Rc<ComputedStyle>,
    change: Change,
}

impl Parent<'_> {
    fn affects(&self, slot: &Slot) -> bool {
        self.change.inherited || (self.change.any && slot.base.private.inherits_more)
    }
}

struct Traversal<'a> {
    engine: &'a mut Engine,
    entries: &'a mut [Option<Entry>],
    moving: &'a mut Vec<NodeId>,
    inherited: FxHashMap<Owner, Box<Motion>>,
    ancestors: Box<BloomFilter>,
    caches: SelectorCaches,
    now: f64,
    measure: Measure<'a>,
    /// The environment changed, so the same rules may give other values.
    stale: bool,
    revised: bool,
    damage: Damage,
    dynamic_content: bool,
    /// How many styles were computed again.
    restyled: usize,
}

impl Traversal<'_> {
    /// With `rematch`, other selectors may now match anywhere in this subtree.
    fn visit(&mut self, dom: &mut Dom, node: NodeId, parent: Parent, rematch: bool) {
        let dirt = dom.dirt(node);
        let old = self.entries[node.index()].as_ref().filter(|_| !dirt.fresh);
        if !rematch && !dirt.below && old.is_some_and(|old| !parent.affects(&old.own)) {
            return;
        }
        dom.clean(node);
        let restyled = self.restyled;
        let Some(subject) = Subject::new(dom, node) else {
            return;
        };
        let old = self.entries[node.index()].take().filter(|_| !dirt.fresh);
        let was_shown = old
            .as_ref()
            .is_some_and(|old| old.own.shown.display != Display::None);
        let spreads = dirt.state.contains(State::DISABLED)
            || self.engine.states_above().intersects(dirt.state);
        let deep = rematch || !was_shown || dirt.attributes || dirt.children || spreads;

        let old_style = old.as_ref().map(|old| old.own.shown.clone());
        let (old_own, old_pseudos) = old.map(|old| (old.own, old.pseudos)).unzip();
        let mut found = (deep || dirt.state != State::NONE).then(|| {
            self.engine
                .matching(subject, &self.ancestors, &mut self.caches)
        });
        let (own, change) = self.slot(
            (subject.element.key(), None),
            old_own,
            found.as_mut().map(|found| std::mem::take(&mut found.0)),
            parent,
        );
        let (base, shown) = (own.base.clone(), own.shown.clone());
        let parent = Parent {
            base: &base,
            shown: &shown,
            change,
        };
        let is_shown = shown.display != Display::None;
        let deep =
            deep || (change.any && old_style.is_some_and(|old| containers::differ(&old, &shown)));
        let contains = (self.engine.containers).enter(node, subject.element.key(), &shown);
        let mut pseudos = Vec::new();
        if is_shown {
            // Which pseudo-elements exist also depends on the element's own style.
            if change.any && found.is_none() && (deep || shown.display == Display::ListItem) {
                found = Some(
                    self.engine
                        .matching(subject, &self.ancestors, &mut self.caches),
                );
            }
            if let Some((_, rules)) = &mut found {
                rules.retain(|index| self.engine.fits_containers(self.engine.rule(*index)));
            }
            pseudos = self.pseudos(
                subject,
                old_pseudos.unwrap_or_default(),
                found.as_ref().map(|found| &*found.1),
                parent,
            );
        }
        let entry = Entry { own, pseudos };
        if entry
            .slots()
            .filter_map(|slot| slot.motion.as_ref())
            .any(|motion| motion.next_change(self.now).is_some())
        {
            self.moving.push(node);
        }
        self.entries[node.index()] = Some(entry);
        if is_shown {
            self.children(dom, node, parent, deep);
            if (deep || self.restyled != restyled)
                && dom
                    .element(node)
                    .is_some_and(|element| element.svg.is_some())
                && svg::restyle(dom, node, self.entries, self.engine)
            {
                self.damage = self.damage.max(Damage::Paint);
            }
        } else if was_shown {
            dom.whole_subtree(node)
                .skip(1)
                .for_each(|inner| self.entries[inner.index()] = None);
        }
        if contains {
            self.engine.containers.leave();
        }
    }

    fn children(&mut self, dom: &mut Dom, node: NodeId, parent: Parent, mut rematch: bool) {
        let Some(first) = dom
            .all_children(node)
            .find(|child| dom.element(*child).is_some())
        else {
            return;
        };
        dom.element(node)
            .into_iter()
            .flat_map(hashes)
            .for_each(|hash| self.ancestors.insert_hash(hash));
        let mut next = Some(first);
        while let Some(child) = next {
            next = dom.next_sibling(child);
            if dom.element(child).is_some() {
                let dirt = dom.dirt(child);
                self.visit(dom, child, parent, rematch);
                rematch |= self
                    .engine
                    .sheets
                    .beside
                    .is_hit(dirt.state, dirt.attributes || dirt.children);
            }
        }
        dom.element(node)
            .into_iter()
            .flat_map(hashes)
            .for_each(|hash| self.ancestors.remove_hash(hash));
    }

    /// `rules` is `None` when the same rules match as before.
    fn pseudos(
        &mut self,
        subject: Subject,
        mut old: Vec<(Pseudo, Slot)>,
        rules: Option<&[u32]>,
        parent: Parent,
    ) -> Vec<(Pseudo, Slot)> {
        let (element, list_item) = (subject.element, parent.shown.display == Display::ListItem);
        let mut wanted: Vec<(Pseudo, Option<Matched>)> = Vec::new();
        if let Some(rules) = rules {
            let engine = &*self.engine;
            let of = |pseudo| {
                rules
                    .iter()
                    .map(|index| engine.rule(*index))
                    .filter(move |rule| rule.pseudo == Some(pseudo))
            };
            let has_content = |pseudo| of(pseudo).any(|rule| rule.block.sets(Longhand::Content));
            let (is_slider, is_color) = (element.is_input("range"), element.is_input("color"));
            let generates = |pseudo| has_content(pseudo) && element.can_generate_content();
            for (pseudo, exists) in [
                (
                    Pseudo::Marker,
                    list_item
                        && (parent.shown.private.marker != Marker::Kind(ListStyleType::None)
                            || has_content(Pseudo::Marker)),
                ),
                (Pseudo::Before, generates(Pseudo::Before)),
                (Pseudo::After, generates(Pseudo::After)),
                (
                    Pseudo::Placeholder,
                    matches!(element.tag(), "input" | "textarea")
                        && (element.has_attribute("placeholder")
                            || element.date_format().is_some()),
                ),
                (
                    Pseudo::Backdrop,
                    element.state.intersects(State::MODAL | State::POPOVER_OPEN),
                ),
                (Pseudo::Selection, of(Pseudo::Selection).next().is_some()),
                (Pseudo::SliderTrack, is_slider),
                (Pseudo::SliderThumb, is_slider),
                (Pseudo::SwatchWrapper, is_color),
                (Pseudo::Swatch, is_color),
                (Pseudo::FileButton, element.is_input("file")),
                (Pseudo::ProgressBar, element.tag() == "progress"),
                (Pseudo::ProgressValue, element.tag() == "progress"),
            ] {
                if exists {
                    wanted.push((pseudo, Some(engine.of_pseudo(pseudo, rules))));
                }
            }
        } else {
            wanted.extend(
                old.iter()
                    .map(|(pseudo, _)| (*pseudo, None))
                    .filter(|(pseudo, _)| list_item || *pseudo != Pseudo::Marker),
            );
        }
        let mut pseudos = Vec::with_capacity(wanted.len());
        for (pseudo, mut matched) in wanted {
            let old = old
                .iter()
                .position(|(kind, _)| *kind == pseudo)
                .map(|at| old.swap_remove(at).1);
            if let (Pseudo::ProgressValue, Some(matched)) = (pseudo, &mut matched) {
                let percent = 100. * element.progress().unwrap_or(0.);
                matched.inline = Some(self.engine.block(&format!("width:{percent}%")));
            }
            let owner = (element.key(), Some(pseudo));
            pseudos.push((pseudo, self.slot(owner, old, matched, parent).0));
        }
        if !old.is_empty() {
            self.damage = Damage::Layout;
        }
        pseudos
    }

    /// One of `old` and `matched` is always there.
    fn slot(
        &mut self,
        owner: Owner,
        old: Option<Slot>,
        matched: Option<Matched>,
        parent: Parent,
    ) -> (Slot, Change) {
        let recompute = self.stale
            || old.as_ref().is_none_or(|old| {
                parent.affects(old) || matched.as_ref().is_some_and(|new| *new != old.matched)
            });
        let (matched, before, mut motion) = match old {
            Some(old)
                if !recompute && !old.motion.as_ref().is_some_and(|motion| motion.is_live()) =>
            {
                return (old, Change::default());
            }
            Some(old) => (
                matched.unwrap_or(old.matched),
                Some((old.base, old.shown)),
                old.motion,
            ),
            None => (
                matched.unwrap_or_default(),
                None,
                self.inherited.remove(&owner),
            ),
        };
        self.restyled += 1;
        let base = match &before {
            Some((base, _)) if !recompute => base.clone(),
            _ => self
                .engine
                .style(parent.base, &matched, Variant::Normal, self.measure),
        };
        if recompute && (motion.is_some() || Motion::is_asked_for(&base)) {
            let visible = match &before {
                Some((_, shown)) if shown.display == Display::None => None,
                Some(_) if self.revised => Some(base.clone()),
                Some((base, _)) => Some(base.clone()),
                // It showed before a reload, which starts no transition.
                None => motion.is_some().then(|| base.clone()),
            };
            self.steer(
                motion.get_or_insert_default(),
                visible,
                &base,
                &matched,
                parent,
            );
        }
        let mut motion = motion.and_then(|mut motion| motion.advance(self.now).then_some(motion));
        let mut shown = match &motion {
            Some(motion) => {
                let animate = |style: &mut ComputedStyle| motion.apply(&base, self.now, style);
                Rc::new(self.engine.compute(
                    parent.shown,
                    &matched,
                    &Variant::Normal,
                    self.measure,
                    Some(&animate),
                ))
            }
            None if Rc::ptr_eq(parent.base, parent.shown) => base.clone(),
            None => self
                .engine
                .style(parent.shown, &matched, Variant::Normal, self.measure),
        };
        if shown.display == Display::None && base.display == Display::None {
            motion = None;
        }
        if content::is_dynamic(&shown) {
            self.dynamic_content = true;
            Rc::make_mut(&mut shown).content =
                before.as_ref().and_then(|(_, shown)| shown.content.clone());
        }
        let change = self.compare(before.as_ref(), &base, &shown);
        (
            Slot {
                matched,
                base,
                shown,
                motion,
            },
            change,
        )
    }

    /// Starts, turns and stops motion after the base style has changed.
    fn steer(
        &mut self,
        motion: &mut Motion,
        before: Option<Rc<ComputedStyle>>,
        base: &Rc<ComputedStyle>,
        matched: &Matched,
        parent: Parent,
    ) {
        let (engine, measure) = (&mut *self.engine, self.measure);
        let before = before.or_else(|| {
            let starts = base.display != Display::None
                && matched
                    .rules
                    .iter()
                    .any(|index| engine.rule(*index).starting);
            starts.then(|| engine.style(parent.base, matched, Variant::Starting, measure))
        });
        motion.steer(before.as_ref(), base, self.now, |name| {
            engine.frames(name, parent.base, matched, measure)
        });
    }

    fn compare(
        &mut self,
        before: Option<&(Rc<ComputedStyle>, Rc<ComputedStyle>)>,
        base: &Rc<ComputedStyle>,
        shown: &Rc<ComputedStyle>,
    ) -> Change {
        let Some((old_base, old_shown)) = before else {
            self.damage = Damage::Layout;
            return Change {
                any: true,
                inherited: true,
            };
        };
        let visible = Difference::between(old_shown, shown);
        let plain = Rc::ptr_eq(old_base, old_shown) && Rc::ptr_eq(base, shown);
        let hidden = if plain {
            visible
        } else {
            Difference::between(old_base, base)
        };
        self.damage = self.damage.max(visible.damage);
        Change {
            any: visible.any || hidden.any,
            inherited: visible.inherited || hidden.inherited,
        }
    }
}
