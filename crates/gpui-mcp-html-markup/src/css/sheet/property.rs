//! Reads `@property`.

use super::{Loader, declarations::Descriptor};
use crate::{
    css::{
        input::{Context, Input},
        registered::{Registered, Syntax},
        variables,
    },
    diagnostic::{Place, excerpt},
};
use std::rc::Rc;

impl Loader<'_> {
    pub(super) fn register(
        &mut self,
        name: &str,
        descriptors: &[Descriptor],
        place: &Place,
        context: &Context,
    ) {
        for Descriptor { name, place, parts } in descriptors {
            self.check_urls(parts, place);
            if !["syntax", "inherits", "initial-value"].contains(&&*name.to_ascii_lowercase()) {
                let message = format!("`{}` is ignored in `@property`", excerpt(name));
                self.report.warn(place, message);
            }
        }
        match read(name, descriptors, context) {
            Ok(registered) => drop(self.loaded.registry.insert(name.into(), registered)),
            Err(cause) => {
                let message = format!("`@property {}` is ignored: {cause}", excerpt(name));
                self.report.warn(place, message);
            }
        }
    }
}

fn read(name: &str, all: &[Descriptor], context: &Context) -> Result<Registered, &'static str> {
    if !name.starts_with("--") || name.contains(char::is_whitespace) {
        return Err("it needs one name, which starts with `--`");
    }
    let given = |name: &str| {
        let last = all.iter().rfind(|it| it.name.eq_ignore_ascii_case(name))?;
        Some(context.input(&last.parts))
    };
    let syntax = given("syntax")
        .and_then(|input| Syntax::parse(&input.all(Input::text)?))
        .ok_or("it needs a supported `syntax` in quotes, such as \"<length>\" or \"*\"")?;
    let inherits = given("inherits")
        .and_then(|input| input.all(|input| input.word(|word| word.parse().ok())))
        .ok_or("it needs `inherits: true` or `inherits: false`")?;
    let initial = match given("initial-value") {
        None if syntax.takes_anything() => None,
        None => return Err("it needs an `initial-value`, unless its `syntax` is \"*\""),
        Some(input) if variables::has_references(input.parts) => {
            return Err("its `initial-value` cannot hold `var()`");
        }
        Some(input) => {
            let computed = syntax.compute(Rc::from(input.parts), context);
            Some(computed.ok_or("its `initial-value` does not fit its `syntax`")?)
        }
    };
    Ok(Registered {
        syntax,
        inherits,
        initial,
    })
}
