//! Checks each declaration as it is read, and says why one is ignored.

use super::Loader;
use crate::{
    Environment,
    css::{
        declaration::{Block, Custom, Declaration, StandsFor, Value, Written},
        input::Context,
        longhand::Longhand,
        part::{self, Part},
        prefix,
        shorthand::Property,
        variables,
    },
    diagnostic::{Place, excerpt},
    url,
};
use gpui_mcp_suggest::{likeness, nearest};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// A name and a value, not yet checked.
pub struct Descriptor {
    pub name: Rc<str>,
    pub parts: Vec<Part>,
    pub place: Place,
}

/// What can be checked only once every sheet has been read.
#[derive(Debug, Default)]
pub struct Deferred {
    definitions: Vec<(Rc<str>, Rc<[Part]>)>,
    uses: Vec<Use>,
    /// With whether the rule is unused.
    animations: Vec<(Rc<str>, Place, bool)>,
}

impl Deferred {
    pub fn append(&mut self, other: &Self) {
        self.definitions.extend_from_slice(&other.definitions);
        self.uses.extend_from_slice(&other.uses);
        self.animations.extend_from_slice(&other.animations);
    }
}

#[derive(Clone, Debug)]
struct Use {
    name: Rc<str>,
    property: &'static Property,
    parts: Rc<[Part]>,
    place: Place,
    unused: bool,
}

impl Loader<'_> {
    pub(super) fn declare(
        &mut self,
        block: &mut Block,
        descriptor: Descriptor,
        source: &str,
        in_keyframe: bool,
    ) {
        let (name, place) = (descriptor.name.clone(), descriptor.place.clone());
        if let Some(stands_for) = self.add_to(block, descriptor, source, in_keyframe) {
            block.written.push(Written {
                name,
                value: excerpt(source).into(),
                place,
                stands_for,
            });
        }
    }

    /// `None` for what is meant for another browser.
    fn add_to(
        &mut self,
        block: &mut Block,
        descriptor: Descriptor,
        source: &str,
        in_keyframe: bool,
    ) -> Option<StandsFor> {
        let Descriptor {
            name,
            mut parts,
            place,
        } = descriptor;
        let important =
            matches!(&*parts, [.., Part::Delim('!'), last] if last.as_word() == Some("important"));
        if important {
            parts.truncate(parts.len() - 2);
        }
        self.check_urls(&parts, &place);
        let parts: Rc<[Part]> = parts.into();
        if in_keyframe && (important || name.starts_with("--")) {
            let what = if important {
                "`!important`"
            } else {
                "a custom property"
            };
            self.report
                .warn(&place, format!("{what} is ignored in a keyframe"));
            return Some(StandsFor::Nothing);
        }
        if name.starts_with("--") {
            self.deferred
                .definitions
                .push((name.clone(), parts.clone()));
            block.customs.push(Custom {
                name,
                parts,
                important,
            });
            return Some(StandsFor::Custom(block.customs.len() - 1));
        }
        let Some(property) = Property::named(&name.to_ascii_lowercase()) else {
            if prefix::is_foreign(&name) {
                return None;
            }
            let near = likeliest(&name);
            let hint = near
                .map(|other| format!("; did you mean `{other}`?"))
                .unwrap_or_default();
            let message = format!("the property `{}` is not supported{hint}", excerpt(&name));
            let resets = Value::keyword(&parts).is_some() || *parts == [Part::word("normal")];
            self.report
                .marked(resets && near.is_none(), |it| it.warn(&place, message));
            return Some(StandsFor::Nothing);
        };
        let known = block.declarations.len();
        let declared = Context::detached(&Environment::default(), |context| {
            block.declare(property, &parts, important, context)
        });
        if declared.is_none() {
            let names = |part: &Part| match part {
                Part::Word { lower: name, .. } | Part::Call(name, _) => prefix::is_foreign(name),
                _ => false,
            };
            if parts.iter().any(names) {
                return None;
            }
            let hint = if parts.contains(&Part::Delim(':')) {
                "; is a `;` missing?"
            } else {
                ""
            };
            let message = format!(
                "`{name}` is ignored: `{}` is not a supported value{hint}",
                excerpt(source)
            );
            self.report.warn(&place, message);
            return Some(StandsFor::Nothing);
        }
        if variables::has_references(&parts) {
            self.deferred.uses.push(Use {
                name,
                property,
                parts,
                place,
                unused: self.report.unused,
            });
        } else {
            block.declarations[known..]
                .iter()
                .for_each(|declaration| self.check_names(declaration, &place));
        }
        Some(StandsFor::Declarations(known..block.declarations.len()))
    }

    /// Motion that names nothing is valid CSS, but is always a mistake.
    fn check_names(&mut self, declaration: &Declaration, place: &Place) {
        let (Longhand::AnimationName | Longhand::TransitionProperty, Value::Parts(parts)) =
            (declaration.longhand, &declaration.value)
        else {
            return;
        };
        for part in parts.iter() {
            match part {
                Part::Word { lower, .. } if &**lower == "none" => {}
                Part::Word { exact, .. } if declaration.longhand == Longhand::AnimationName => self
                    .deferred
                    .animations
                    .push((exact.clone(), place.clone(), self.report.unused)),
                Part::Word { lower, .. } if prefix::is_foreign(lower) => {}
                Part::Word { lower, .. } if lower.starts_with("--") => {
                    let message =
                        "a custom property does not transition, though those that use it do";
                    self.report.warn(place, message);
                }
                Part::Word { lower, .. }
                    if Property::named(lower).is_none() && &**lower != "overlay" =>
                {
                    let message = format!(
                        "`{}` is not a supported property, so it does not transition",
                        excerpt(lower)
                    );
                    self.report.warn(place, message);
                }
                _ => {}
            }
        }
    }

    pub(super) fn check_animations(&mut self) {
        let defined: FxHashSet<_> = self
            .loaded
            .keyframes
            .iter()
            .map(|keyframes| &keyframes.name)
            .collect();
        for (name, place, unused) in self
            .deferred
            .animations
            .iter()
            .filter(|(name, ..)| !defined.contains(name))
        {
            let message = format!("there is no `@keyframes {}`", excerpt(name));
            self.report.marked(*unused, |it| it.warn(place, message));
        }
    }

    pub(super) fn check_urls(&mut self, parts: &[Part], place: &Place) {
        part::walk(parts, &mut |part| {
            if let Part::Url(url) = part
                && !url.starts_with('#')
                && let Some((severity, message)) = url::problem(self.bundle, url)
            {
                self.report.add(severity, place, message);
            }
        });
    }

    /// Which definition of a variable an element gets is not known here, so a use is reported only
    /// when neither the first definitions nor the last ones make it valid.
    pub(super) fn check_variables(&mut self) {
        let Deferred {
            definitions, uses, ..
        } = &self.deferred;
        let all = definitions.iter().map(|(name, parts)| (name, parts));
        let first: FxHashMap<_, _> = all.clone().rev().collect();
        let registry = &self.loaded.registry;
        let trials = [&first, &all.collect()].map(|declared| {
            Context::detached(&Environment::default(), |context| {
                variables::resolve(declared, registry, context)
            })
        });
        for Use {
            name,
            property,
            parts,
            place,
            unused,
        } in uses
        {
            let valid = trials
                .iter()
                .filter_map(|trial| variables::substitute(parts, trial, registry))
                .any(|parts| {
                    Context::detached(&Environment::default(), |context| {
                        Value::shares(property, &parts, context).is_some()
                    })
                });
            if valid {
                continue;
            }
            // A framework leaves a variable without a value so that its users may give it one.
            let mut is_hook = false;
            let mut reason = "with its variables filled in, the value is not supported".to_owned();
            part::walk(parts, &mut |part| {
                if let Part::Word { exact, .. } = part {
                    let value = first.get(exact);
                    is_hook |=
                        value.is_some_and(|it| it.is_empty() || Value::keyword(it).is_some());
                }
                if let Part::Call(_, arguments) = part
                    && let [Part::Word { exact, .. }] = &**arguments
                    && variables::is_reference(part)
                    && !first.contains_key(exact)
                    && !registry.contains_key(exact)
                {
                    reason = format!(
                        "`{}` is defined nowhere and has no fallback",
                        excerpt(exact)
                    );
                }
            });
            let message = format!("`{name}` is unset: {reason}");
            self.report
                .marked(*unused || is_hook, |it| it.warn(place, message));
        }
    }
}

/// The property that is a slip of the fingers away. Most unknown names are real CSS that is not
/// supported, and share a word with a property that is: `column-span` does not mean `column-gap`.
fn likeliest(name: &str) -> Option<&'static str> {
    const SLIP: f64 = 0.92;
    let alike_in_length = Property::names().filter(|it| it.len().abs_diff(name.len()) <= 1);
    nearest(name, alike_in_length).filter(|near| likeness(name, near) >= Some(SLIP))
}
