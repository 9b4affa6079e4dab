//! The vocabulary that the `selectors` crate parses with.

use crate::{Pseudo, State, ViewTransitionPart, dom::hash_name};
use cssparser::{ParseError, Parser, ToCss};
use html5ever::LocalName;
use precomputed_hash::PrecomputedHash;
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use std::{borrow::Cow, cell::RefCell, fmt, rc::Rc};

pub type Selector = parser::Selector<Vocabulary>;
pub type SelectorList = parser::SelectorList<Vocabulary>;
pub type Component = parser::Component<Vocabulary>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vocabulary;

impl parser::SelectorImpl for Vocabulary {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Tag;
    type NamespaceUrl = Tag;
    type NamespacePrefix = Tag;
    type BorrowedNamespaceUrl = Tag;
    type BorrowedLocalName = Tag;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = PseudoElement;
}

/// An id, a class or the value of an attribute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: Box<str>,
    pub hash: u64,
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self {
            text: text.into(),
            hash: hash_name(text),
        }
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        self.hash as u32
    }
}

/// The name of an element or an attribute.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag(pub LocalName);

impl From<&str> for Tag {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl PrecomputedHash for Tag {
    fn precomputed_hash(&self) -> u32 {
        self.0.precomputed_hash()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PseudoClass {
    State(State),
    Disabled,
    Enabled,
    Link,
    Required,
    Optional,
    ReadOnly,
    ReadWrite,
    Valid,
    Lang(Box<str>),
    /// Whether it asks for right to left.
    Dir(bool),
    Constant(bool),
}

pub const PSEUDO_CLASSES: &[(&str, PseudoClass)] = &[
    ("hover", PseudoClass::State(State::HOVER)),
    ("active", PseudoClass::State(State::ACTIVE)),
    ("focus", PseudoClass::State(State::FOCUS)),
    ("focus-visible", PseudoClass::State(State::FOCUS_VISIBLE)),
    ("focus-within", PseudoClass::State(State::FOCUS_WITHIN)),
    ("checked", PseudoClass::State(State::CHECKED)),
    ("indeterminate", PseudoClass::State(State::INDETERMINATE)),
    (
        "placeholder-shown",
        PseudoClass::State(State::PLACEHOLDER_SHOWN),
    ),
    ("open", PseudoClass::State(State::OPEN)),
    ("modal", PseudoClass::State(State::MODAL)),
    ("popover-open", PseudoClass::State(State::POPOVER_OPEN)),
    ("invalid", PseudoClass::State(State::INVALID)),
    ("user-invalid", PseudoClass::State(State::USER_INVALID)),
    ("disabled", PseudoClass::Disabled),
    ("enabled", PseudoClass::Enabled),
    ("link", PseudoClass::Link),
    ("any-link", PseudoClass::Link),
    ("required", PseudoClass::Required),
    ("optional", PseudoClass::Optional),
    ("read-only", PseudoClass::ReadOnly),
    ("read-write", PseudoClass::ReadWrite),
    ("valid", PseudoClass::Valid),
    ("defined", PseudoClass::Constant(true)),
    ("visited", PseudoClass::Constant(false)),
    ("autofill", PseudoClass::Constant(false)),
    ("host", PseudoClass::Constant(false)),
];

impl PseudoClass {
    /// The states that decide it.
    pub fn states(&self) -> State {
        match self {
            Self::State(state) => *state,
            Self::Disabled | Self::Enabled | Self::ReadOnly | Self::ReadWrite => State::DISABLED,
            Self::Valid => State::INVALID,
            _ => State::NONE,
        }
    }
}

impl parser::NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        self.states().intersects(State::ACTIVE | State::HOVER)
    }

    fn is_user_action_state(&self) -> bool {
        self.states()
            .intersects(State::ACTIVE | State::HOVER | State::FOCUS)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PseudoElement {
    Of(Pseudo),
    /// No name stands for `*`.
    ViewTransition(ViewTransitionPart, Option<Rc<str>>),
    /// One that Chromium has and this renderer lacks. The other selectors of its rule still count.
    Missing(Rc<str>),
}

impl parser::PseudoElement for PseudoElement {
    fn accepts_state_pseudo_classes(&self) -> bool {
        matches!(self, Self::Missing(_))
    }

    fn specificity_count(&self) -> u32 {
        u32::from(!matches!(self, Self::ViewTransition(_, None)))
    }
}

/// The crate requires it, but selectors are never written out again.
macro_rules! debug_as_css {
    ($($name:ty),*) => {$(
        impl ToCss for $name {
            fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
                write!(out, "{self:?}")
            }
        }
    )*};
}

debug_as_css!(Name, Tag, PseudoClass, PseudoElement);

#[derive(Default)]
pub struct SelectorParser {
    /// As they were written, such as `:target`.
    pub unsupported: RefCell<Vec<String>>,
}

type Parsed<T> = Result<T, ParseError<SelectorParseErrorKind>>;

impl SelectorParser {
    fn refuse<T>(&self, written: String) -> Parsed<T> {
        self.unsupported.borrow_mut().push(written);
        Err(ParseError::custom(
            SelectorParseErrorKind::UnsupportedPseudoClassOrElement,
        ))
    }

    fn missing(&self, written: String) -> Parsed<PseudoElement> {
        self.unsupported.borrow_mut().push(written.clone());
        Ok(PseudoElement::Missing(written.into()))
    }
}

impl<'i> parser::Parser<'i> for SelectorParser {
    type Impl = Vocabulary;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Parsed<PseudoClass> {
        match PSEUDO_CLASSES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            Some((_, class)) => Ok(class.clone()),
            // These have no effect in this renderer, but do not spoil their rule in Chromium.
            None if matches!(
                name,
                "target" | "fullscreen" | "default" | "user-valid" | "in-range" | "out-of-range"
            ) || name.starts_with("-webkit-") =>
            {
                self.unsupported.borrow_mut().push(format!(":{name}"));
                Ok(PseudoClass::Constant(false))
            }
            None => self.refuse(format!(":{name}")),
        }
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        input: &mut Parser<'i>,
        _: bool,
    ) -> Parsed<PseudoClass> {
        match &*name.to_ascii_lowercase() {
            "lang" => Ok(PseudoClass::Lang(
                input.expect_ident_or_string()?.to_ascii_lowercase().into(),
            )),
            "dir" => Ok(match &*input.expect_ident()?.to_ascii_lowercase() {
                "ltr" => PseudoClass::Dir(false),
                "rtl" => PseudoClass::Dir(true),
                _ => PseudoClass::Constant(false),
            }),
            _ => self.refuse(format!(":{name}()")),
        }
    }

    fn parse_pseudo_element(&self, name: &str) -> Parsed<PseudoElement> {
        Ok(PseudoElement::Of(match &*name.to_ascii_lowercase() {
            "before" => Pseudo::Before,
            "after" => Pseudo::After,
            "marker" => Pseudo::Marker,
            "placeholder" | "-webkit-input-placeholder" => Pseudo::Placeholder,
            "backdrop" => Pseudo::Backdrop,
            "selection" => Pseudo::Selection,
            "-webkit-slider-runnable-track" => Pseudo::SliderTrack,
            "-webkit-slider-thumb" => Pseudo::SliderThumb,
            "-webkit-progress-bar" => Pseudo::ProgressBar,
            "-webkit-progress-value" => Pseudo::ProgressValue,
            "-webkit-color-swatch-wrapper" => Pseudo::SwatchWrapper,
            "-webkit-color-swatch" => Pseudo::Swatch,
            "file-selector-button" | "-webkit-file-upload-button" => Pseudo::FileButton,
            // Chromium no longer draws these either, and they are written for Safari's sake.
            "-webkit-details-marker" | "-webkit-search-decoration" => {
                return Ok(PseudoElement::Missing(name.into()));
            }
            other if super::prefix::is_foreign(other) => {
                return self.refuse(format!("::{name}"));
            }
            _ => return self.missing(format!("::{name}")),
        }))
    }

    fn parse_functional_pseudo_element(
        &self,
        name: &str,
        input: &mut Parser<'i>,
    ) -> Parsed<PseudoElement> {
        let part = match &*name.to_ascii_lowercase() {
            "view-transition-group" => ViewTransitionPart::Group,
            "view-transition-old" => ViewTransitionPart::Old,
            "view-transition-new" => ViewTransitionPart::New,
            _ => {
                while input.next().is_ok() {}
                return self.missing(format!("::{name}()"));
            }
        };
        if input.try_parse(|input| input.expect_delim('*')).is_ok() {
            return Ok(PseudoElement::ViewTransition(part, None));
        }
        Ok(PseudoElement::ViewTransition(
            part,
            Some((**input.expect_ident()?).into()),
        ))
    }
}

/// A part of a control has no states of its own here, so it takes those of its control:
/// `::-webkit-slider-thumb:hover` becomes `:hover::-webkit-slider-thumb`.
pub fn with_states_first(source: &str) -> Cow<'_, str> {
    const PARTS: [&str; 6] = [
        "::file-selector-button",
        "::-webkit-file-upload-button",
        "::-webkit-slider-runnable-track",
        "::-webkit-slider-thumb",
        "::-webkit-progress-bar",
        "::-webkit-progress-value",
    ];
    if !source.contains("::") {
        return source.into();
    }
    let mut depth = 0;
    let ends_selector = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    };
    let moved = source.split(ends_selector).map(|selector| {
        let split = PARTS
            .iter()
            .find_map(|part| Some((part, selector.split_once(part)?)));
        match split.filter(|(_, (_, states))| states.starts_with(':')) {
            Some((part, (control, states))) => format!("{control}{}{part}", states.trim_end()),
            None => selector.to_owned(),
        }
    });
    Vec::from_iter(moved).join(",").into()
}

pub fn is_supported(source: &str) -> bool {
    let parser = SelectorParser::default();
    let list = SelectorList::parse(&parser, &mut Parser::new(source), ParseRelative::No);
    list.is_ok() && parser.unsupported.borrow().is_empty()
}

/// Visits each component, also inside `:is()` and its kin.
pub fn walk(selector: &Selector, visit: &mut impl FnMut(&Component)) {
    for component in selector.iter_raw_match_order() {
        visit(component);
        for inner in nested(component) {
            walk(inner, visit);
        }
    }
}

pub fn nested(component: &Component) -> Vec<&Selector> {
    match component {
        Component::Is(list) | Component::Where(list) | Component::Negation(list) => {
            list.slice().iter().collect()
        }
        Component::NthOf(data) => data.selectors().iter().collect(),
        Component::Has(relatives) => relatives
            .iter()
            .map(|relative| &relative.selector)
            .collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::with_states_first;

    #[test]
    fn a_part_takes_a_list_of_states_from_its_control() {
        assert_eq!(
            with_states_first("a::file-selector-button:is(:hover,:focus),b:is(c,d)"),
            "a:is(:hover,:focus)::file-selector-button,b:is(c,d)"
        );
    }
}
