//! Custom properties, and putting them in place of `var()`.

use super::{
    input::Context,
    part::{self, COMMA, Part},
    registered::Registry,
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Variables that each use the last one twice would otherwise fill the memory.
const MOST_PARTS: usize = 4096;
const DEEPEST: usize = 48;

/// With no `var()` left. `None` takes a value away.
type Values = FxHashMap<Rc<str>, Option<Rc<[Part]>>>;

/// The custom properties of an element. A registered one that is absent has its initial value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables {
    inherited: Rc<Values>,
    /// Those that are registered not to inherit.
    own: Option<Rc<Values>>,
}

impl Variables {
    /// What a child starts with.
    pub fn passed_on(&self) -> Self {
        Self {
            inherited: self.inherited.clone(),
            own: None,
        }
    }

    pub fn passes_on_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.inherited, &other.inherited) || self.inherited == other.inherited
    }

    pub fn keeps_same(&self, other: &Self) -> bool {
        self.own == other.own
    }

    fn get(&self, name: &str, registry: &Registry) -> Option<Rc<[Part]>> {
        let own = self.own.as_ref().and_then(|own| own.get(name));
        match own.or_else(|| self.inherited.get(name)) {
            Some(value) => value.clone(),
            None => registry.get(name)?.initial.clone(),
        }
    }
}

pub fn is_reference(part: &Part) -> bool {
    matches!(part, Part::Call(name, _) if matches!(&**name, "var" | "env"))
}

pub fn has_references(parts: &[Part]) -> bool {
    let mut found = false;
    part::walk(parts, &mut |part| found |= is_reference(part));
    found
}

type Lookup<'a> = dyn FnMut(&Rc<str>) -> Option<Rc<[Part]>> + 'a;

/// `None` when a variable has neither a value nor a fallback.
pub fn substitute(parts: &[Part], variables: &Variables, registry: &Registry) -> Option<Vec<Part>> {
    substitute_with(parts, &mut |name| variables.get(name, registry))
}

fn substitute_with(parts: &[Part], lookup: &mut Lookup) -> Option<Vec<Part>> {
    let (mut out, mut room) = (Vec::new(), MOST_PARTS);
    splice(parts, lookup, &mut out, &mut room, 0)?;
    Some(out)
}

fn splice(
    parts: &[Part],
    lookup: &mut Lookup,
    out: &mut Vec<Part>,
    room: &mut usize,
    depth: usize,
) -> Option<()> {
    if depth > DEEPEST {
        return None;
    }
    for part in parts {
        *room = room.checked_sub(1)?;
        match part {
            Part::Call(function, arguments) if is_reference(part) => {
                let (name, fallback) = match &**arguments {
                    [Part::Word { exact, .. }] => (exact, None),
                    [Part::Word { exact, .. }, comma, rest @ ..] if *comma == COMMA => {
                        (exact, Some(rest))
                    }
                    _ => return None,
                };
                let value = match &**function {
                    "var" => lookup(name),
                    _ => name
                        .starts_with("safe-area-inset-")
                        .then(|| [Part::Dimension(0., "px".into())].into()),
                };
                splice(value.as_deref().or(fallback)?, lookup, out, room, depth)?;
            }
            Part::Call(function, arguments) => {
                let mut inner = Vec::with_capacity(arguments.len());
                splice(arguments, lookup, &mut inner, room, depth + 1)?;
                out.push(Part::Call(function.clone(), inner.into()));
            }
            _ => out.push(part.clone()),
        }
    }
    Some(())
}

/// The variables of an element that declares `declared`. Its parent is that of the context.
pub fn resolve(
    declared: &FxHashMap<&Rc<str>, &Rc<[Part]>>,
    registry: &Registry,
    context: &Context,
) -> Variables {
    let mut resolver = Resolver {
        waiting: declared.clone(),
        registry,
        context,
        variables: context.parent.private.variables.passed_on(),
        stack: Vec::new(),
        cycle_start: usize::MAX,
    };
    for name in declared.keys() {
        resolver.value(name);
    }
    resolver.variables
}

struct Resolver<'a> {
    waiting: FxHashMap<&'a Rc<str>, &'a Rc<[Part]>>,
    registry: &'a Registry,
    context: &'a Context<'a>,
    variables: Variables,
    stack: Vec<Rc<str>>,
    /// The variables from this place of the stack on depend on themselves.
    cycle_start: usize,
}

impl Resolver<'_> {
    fn value(&mut self, name: &Rc<str>) -> Option<Rc<[Part]>> {
        if let Some(place) = self.stack.iter().position(|other| other == name) {
            self.cycle_start = self.cycle_start.min(place);
            return None;
        }
        if self.stack.len() > DEEPEST {
            return None;
        }
        let Some(parts) = self.waiting.remove(name) else {
            return self.variables.get(name, self.registry);
        };
        let word = if let [only] = &**parts {
            only.as_word()
        } else {
            None
        };
        let registered = self.registry.get(name);
        let inherits = registered.is_none_or(|it| it.inherits);
        let initial = || registered?.initial.clone();
        let (parent, registry) = (&self.context.parent.private.variables, self.registry);
        let unset = || match inherits {
            true => parent.get(name, registry),
            false => initial(),
        };
        let value = match word {
            Some("initial") => initial(),
            Some("inherit") => parent.get(name, registry),
            Some("unset" | "revert" | "revert-layer") => unset(),
            _ => {
                let filled = self.filled_in(name, parts);
                match registered.filter(|it| !it.syntax.takes_anything()) {
                    Some(typed) => filled
                        .and_then(|parts| typed.syntax.compute(parts, self.context))
                        .or_else(unset),
                    None => filled,
                }
            }
        };
        // Most elements repeat what they have, and then go on sharing their parent's table.
        if value != self.variables.get(name, registry) {
            let table = match inherits {
                true => &mut self.variables.inherited,
                false => self.variables.own.get_or_insert_default(),
            };
            Rc::make_mut(table).insert(name.clone(), value.clone());
        }
        value
    }

    fn filled_in(&mut self, name: &Rc<str>, parts: &Rc<[Part]>) -> Option<Rc<[Part]>> {
        if !has_references(parts) {
            return Some(parts.clone());
        }
        let place = self.stack.len();
        self.stack.push(name.clone());
        let value = substitute_with(parts, &mut |name| self.value(name));
        self.stack.pop();
        let in_cycle = self.cycle_start <= place;
        if self.cycle_start == place {
            self.cycle_start = usize::MAX;
        }
        value.filter(|_| !in_cycle).map(Rc::from)
    }
}
