//! Custom properties, and putting them in place of `var()`.

use super::part::{self, COMMA, Part};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Variables that each use the last one twice would otherwise fill the memory.
const MOST_PARTS: usize = 4096;
const DEEPEST: usize = 48;

/// With no `var()` left in the values.
pub type Variables = FxHashMap<Rc<str>, Rc<[Part]>>;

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
pub fn substitute(parts: &[Part], variables: &Variables) -> Option<Vec<Part>> {
    substitute_with(parts, &mut |name| variables.get(name).cloned())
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

/// The variables of an element that declares `declared` and inherits `inherited`.
pub fn resolve(declared: &FxHashMap<&Rc<str>, &Rc<[Part]>>, inherited: &Variables) -> Variables {
    let mut resolver = Resolver {
        waiting: declared.clone(),
        variables: inherited.clone(),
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
            return self.variables.get(name).cloned();
        };
        let word = if let [only] = &**parts {
            only.as_word()
        } else {
            None
        };
        let value = match word {
            Some("initial") => None,
            Some("inherit" | "unset" | "revert" | "revert-layer") => {
                self.variables.get(name).cloned()
            }
            _ if !has_references(parts) => Some(parts.clone()),
            _ => {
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
        };
        match &value {
            Some(value) => self.variables.insert(name.clone(), value.clone()),
            None => self.variables.remove(name),
        };
        value
    }
}
