//! Follows `cssparser` through the rules of a sheet, and flattens their nesting.

use super::{Loader, StyleRule, declarations::Descriptor, place};
use crate::{
    css::{
        declaration::Block,
        part::{self, COMMA, Part},
        prefix,
        selector::{self, Component, SelectorList, SelectorParser},
    },
    diagnostic::{Place, excerpt},
};
use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, SourceLocation, StyleSheetParser,
};
use selectors::parser::ParseRelative;
use std::rc::Rc;

/// Each `&` copies its parent, so a few nested lines can stand for an enormous selector. Matching
/// also recurses once for each combinator.
const MOST_COMPONENTS: usize = 20_000;
const LONGEST_SELECTOR: usize = 128;

/// What the rules around a place add to the rules there.
#[derive(Clone, Default)]
pub struct Scope {
    pub selectors: Option<Selectors>,
    pub media: Option<usize>,
    pub layer: usize,
    pub starting: bool,
    /// Whether `selectors` is the root of an `@scope`.
    pub rooted: bool,
}

#[derive(Clone)]
pub struct Selectors {
    list: SelectorList,
    /// How many components they stand for.
    size: usize,
    /// The text of a lone selector that needs no parent.
    source: Option<Rc<str>>,
    /// How a report names them, and where they are.
    rule: (Rc<str>, Place),
}

impl Selectors {
    /// Writes a nested selector out after this one, where that means the same. `&` becomes `:is()`
    /// otherwise, and matching those inside each other takes time that grows as a power of the depth.
    fn followed_by(&self, nested: &str) -> Option<String> {
        let (own, nested) = (self.source.as_ref()?, nested.trim());
        let (gap, rest) = match nested.strip_prefix('&') {
            Some(rest) if rest.starts_with([' ', '.', '#', ':', '[', '>', '+', '~']) => ("", rest),
            _ => (" ", nested),
        };
        (!rest.contains('&')).then(|| format!("{own}{gap}{rest}"))
    }
}

/// What a block may hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Body {
    Sheet,
    Rules,
    /// A `style` attribute.
    Inline,
    Keyframes,
    Keyframe,
    Descriptors,
}

pub struct Reader<'r, 'a> {
    pub loader: &'r mut Loader<'a>,
    pub start: &'r Place,
    pub scope: Scope,
    pub body: Body,
    pub found: Found,
}

/// What a block held, other than the rules that went to the loader.
#[derive(Default)]
pub struct Found {
    block: Block,
    pub frames: Vec<(f32, Rc<Block>)>,
    pub descriptors: Vec<Descriptor>,
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn sheet(loader: &'r mut Loader<'a>, input: &mut Parser, scope: Scope, start: &'r Place) {
        let mut reader = Self {
            loader,
            start,
            scope,
            body: Body::Sheet,
            found: Found::default(),
        };
        let mut rules = StyleSheetParser::new(input, &mut reader);
        while let Some(result) = rules.next() {
            if let Err((_, source, location)) = result {
                rules.parser.stray(source, location);
            }
        }
    }

    pub fn inline(loader: &'r mut Loader<'a>, source: &str, start: &'r Place) -> Block {
        let reader = Self {
            loader,
            start,
            scope: Scope::default(),
            body: Body::Inline,
            found: Found::default(),
        };
        reader.read(&mut Parser::new(source)).block
    }

    pub fn inner(&mut self, input: &mut Parser, scope: Scope, body: Body) -> Found {
        self.flush();
        Reader {
            loader: self.loader,
            start: self.start,
            scope,
            body,
            found: Found::default(),
        }
        .read(input)
    }

    fn read(mut self, input: &mut Parser) -> Found {
        let mut items = RuleBodyParser::new(input, &mut self);
        while let Some(result) = items.next() {
            if let Err((_, source, location)) = result {
                items.parser.stray(source, location);
            }
        }
        self.flush();
        self.found
    }

    /// Makes a rule of the declarations so far, so that they keep their place among nested rules.
    fn flush(&mut self) {
        if let Some(selectors) = self
            .scope
            .selectors
            .as_ref()
            .filter(|_| !self.found.block.is_empty())
        {
            let Scope {
                media,
                layer,
                starting,
                ..
            } = self.scope;
            self.found.block.rule = Some(selectors.rule.clone());
            let block = Rc::new(std::mem::take(&mut self.found.block));
            self.loader.loaded.rules.push(StyleRule {
                selectors: selectors.list.clone(),
                block,
                media,
                layer,
                starting,
            });
        }
    }

    pub fn place(&self, location: SourceLocation) -> Place {
        // An attribute's value has lost its quoting and its character references.
        if self.body == Body::Inline {
            self.start.clone()
        } else {
            place(self.start, location)
        }
    }

    fn stray(&mut self, source: &str, location: SourceLocation) {
        let (place, source) = (self.place(location), excerpt(source));
        if self.parse_declarations() {
            self.loader.report.warn(
                &place,
                format!("`{source}` is ignored; a declaration is `property: value;`"),
            );
        } else {
            self.loader.report.error(
                &place,
                format!("`{source}` is not a rule; a rule is `selector {{ … }}`"),
            );
        }
    }

    pub(super) fn selectors(&mut self, source: &str, place: &Place) -> Option<Selectors> {
        // `:defined` always holds, and is as specific as `:scope`.
        let rooted = self
            .scope
            .rooted
            .then(|| source.replace(":scope", "&:defined"));
        let source = rooted.as_deref().unwrap_or(source);
        let source = &*selector::with_states_first(source);
        let parser = SelectorParser::default();
        let parent = self.scope.selectors.as_ref();
        let relative = if parent.is_some() {
            ParseRelative::ForNesting
        } else {
            ParseRelative::No
        };
        let list = SelectorList::parse(&parser, &mut Parser::new(source), relative);
        let (report, unsupported) = (&mut *self.loader.report, parser.unsupported.take());
        let outcome = if list.is_ok() {
            "so it matches nothing"
        } else {
            "so the whole rule is ignored"
        };
        let census = &self.loader.census;
        let is_foreign = unsupported.iter().any(|name| prefix::is_foreign(name));
        for name in unsupported.iter().filter(|_| !is_foreign) {
            let is_used = list.as_ref().map_or(true, |it| census.may_match(it));
            let message = format!("`{}` is not supported, {outcome}", excerpt(name));
            report.marked(!is_used || !census.has_owner_of(name), |it| {
                it.warn(place, message)
            });
        }
        if list.is_err() && unsupported.is_empty() {
            let hint = if source.trim_start().starts_with("//") {
                "; a comment is `/* … */`"
            } else {
                ""
            };
            report.error(
                place,
                format!("`{}` is not a selector{hint}", excerpt(source)),
            );
        }
        let list = list.ok()?;
        let mut size = 0;
        for selector in list.slice() {
            selector::walk(selector, &mut |component| {
                size += 1;
                match component {
                    Component::ParentSelector => size += parent.map_or(0, |parent| parent.size),
                    Component::Invalid(text) if unsupported.is_empty() => {
                        report.warn(
                            place,
                            format!(
                                "`{}` is not a selector, so it matches nothing",
                                excerpt(text)
                            ),
                        );
                    }
                    _ => {}
                }
            });
        }
        let alone = match parent {
            _ if list.len() > 1 || source.contains(['\\', '/']) => None,
            Some(parent) => parent.followed_by(source),
            None => Some(source.trim().to_owned()),
        };
        let flat = alone
            .as_ref()
            .filter(|_| parent.is_some())
            .and_then(|text| {
                SelectorList::parse(&parser, &mut Parser::new(text), ParseRelative::No).ok()
            });
        let list = flat
            .or_else(|| Some(list.replace_parent_selector(&parent?.list)))
            .unwrap_or(list);
        if size > MOST_COMPONENTS
            || list
                .slice()
                .iter()
                .any(|selector| selector.len() > LONGEST_SELECTOR)
        {
            report.error(
                place,
                format!(
                    "`{}` is too long a selector, counting the rules around it",
                    excerpt(source)
                ),
            );
            return None;
        }
        let whole = match parent.map(|parent| &parent.rule.0) {
            None => source.into(),
            Some(outer) if parent.is_some_and(|it| it.list.len() > 1) || source.contains(',') => {
                format!("{outer} {{ {source} }}")
            }
            Some(outer) if source.contains('&') => source.replace('&', outer),
            Some(outer) => format!("{outer} {source}"),
        };
        let source = alone.filter(|_| !list.slice()[0].has_pseudo_element());
        Some(Selectors {
            list,
            size,
            source: source.map(Rc::from),
            rule: (excerpt(&whole).into(), place.clone()),
        })
    }

    fn keyframe(&mut self, source: &str, place: &Place, input: &mut Parser) {
        let block = Rc::new(self.inner(input, Scope::default(), Body::Keyframe).block);
        let parts = part::read(&mut Parser::new(source), "");
        let offsets = parts
            .split(|part| *part == COMMA)
            .map(|offset| match offset {
                [Part::Percent(fraction)] => (0.0..=1.).contains(fraction).then_some(*fraction),
                [word] if word.as_word() == Some("from") => Some(0.),
                [word] if word.as_word() == Some("to") => Some(1.),
                _ => None,
            });
        match offsets.collect::<Option<Vec<f32>>>() {
            Some(offsets) => self
                .found
                .frames
                .extend(offsets.into_iter().map(|offset| (offset, block.clone()))),
            None => {
                let message = format!(
                    "the keyframe `{}` is ignored; use `from`, `to` or 0% to 100%",
                    excerpt(source)
                );
                self.loader.report.warn(place, message);
            }
        }
    }
}

fn rest<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start)
}

impl<'i> DeclarationParser<'i> for Reader<'_, '_> {
    type Declaration = ();
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        start: &ParserState,
    ) -> Result<(), ParseError<()>> {
        let from = input.position();
        let mut parts = Vec::new();
        while let Some(part) = part::read_one(input, &self.start.file) {
            // Then it was a nested rule, such as `a:hover { … }`, and is read again as one.
            if part == Part::Curly && !name.starts_with("--") {
                return Err(ParseError::unexpected_token());
            }
            parts.push(part);
        }
        let place = self.place(start.source_location());
        let descriptor = Descriptor {
            name: (*name).into(),
            parts,
            place,
        };
        if self.body == Body::Descriptors {
            self.found.descriptors.push(descriptor);
        } else {
            self.loader.declare(
                &mut self.found.block,
                descriptor,
                input.slice_from(from),
                self.body == Body::Keyframe,
            );
        }
        Ok(())
    }
}

impl<'i> QualifiedRuleParser<'i> for Reader<'_, '_> {
    type Prelude = &'i str;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<&'i str, ParseError<()>> {
        Ok(rest(input))
    }

    fn parse_block(
        &mut self,
        source: &'i str,
        start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        let place = self.place(start.source_location());
        if self.body == Body::Keyframes {
            self.keyframe(source, &place, input);
        } else if let Some(selectors) = self.selectors(source, &place) {
            let outer = self.loader.report.unused;
            self.loader.report.unused |= !self.loader.census.may_match(&selectors.list);
            self.inner(
                input,
                Scope {
                    selectors: Some(selectors),
                    rooted: false,
                    ..self.scope.clone()
                },
                Body::Rules,
            );
            self.loader.report.unused = outer;
        }
        rest(input);
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for Reader<'_, '_> {
    type Prelude = (String, &'i str);
    type AtRule = ();
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Result<Self::Prelude, ParseError<()>> {
        match self.body {
            Body::Sheet | Body::Rules => Ok((name.to_ascii_lowercase(), rest(input))),
            _ => Err(ParseError::unexpected_token()),
        }
    }

    fn rule_without_block(
        &mut self,
        (name, source): Self::Prelude,
        start: &ParserState,
    ) -> Result<(), ()> {
        self.statement(&name, source, &self.place(start.source_location()));
        Ok(())
    }

    fn parse_block(
        &mut self,
        (name, source): Self::Prelude,
        start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        self.at_block(&name, source, &self.place(start.source_location()), input);
        rest(input);
        Ok(())
    }
}

impl RuleBodyItemParser<'_, (), ()> for Reader<'_, '_> {
    fn parse_declarations(&self) -> bool {
        self.scope.selectors.is_some()
            || matches!(self.body, Body::Inline | Body::Keyframe | Body::Descriptors)
    }

    fn parse_qualified(&self) -> bool {
        matches!(self.body, Body::Sheet | Body::Rules | Body::Keyframes)
    }
}
