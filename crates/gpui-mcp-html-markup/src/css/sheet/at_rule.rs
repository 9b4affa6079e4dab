//! What each at-rule does.

use super::{
    About, Keyframes, Layer, Loader, Media,
    reader::{Body, Reader, Scope, Selectors},
};
use crate::{
    ComputedStyle, Environment,
    css::{
        condition,
        input::Context,
        part::{self, COMMA, Part},
        prefix, syntax,
        value::motion,
    },
    diagnostic::{Place, excerpt},
    url,
};
use cssparser::Parser;

const MOST_LAYERS: usize = 1000;

fn parts(source: &str, place: &Place) -> Vec<Part> {
    part::read(&mut Parser::new(source), &place.file)
}

impl Reader<'_, '_> {
    pub fn statement(&mut self, name: &str, source: &str, place: &Place) {
        match name {
            "charset" => {}
            "import" if self.body == Body::Sheet => self.import(source, place),
            "import" => self
                .loader
                .report
                .warn(place, "`@import` is ignored inside a block"),
            "layer" => {
                for name in parts(source, place).split(|part| *part == COMMA) {
                    self.loader.layer(self.scope.layer, name, place);
                }
            }
            "media" | "container" | "supports" | "keyframes" | "font-face" | "property"
            | "starting-style" => {
                self.loader
                    .report
                    .error(place, format!("`@{name}` needs a block, `{{ … }}`"));
            }
            _ => self
                .loader
                .report
                .warn(place, format!("`@{}` is not supported", excerpt(name))),
        }
    }

    pub fn at_block(&mut self, name: &str, source: &str, place: &Place, input: &mut Parser) {
        let mut scope = self.scope.clone();
        match name {
            "media" => scope.media = Some(self.loader.media(scope.media, source, place)),
            "container" => scope.media = Some(self.loader.container(scope.media, source, place)),
            "supports" if self.loader.supports(&parts(source, place), place) => {}
            "supports" => return,
            "layer" => scope.layer = self.loader.layer(scope.layer, &parts(source, place), place),
            "scope" => match self.scope_root(source, place) {
                Some(root) => (scope.selectors, scope.rooted) = (Some(root), true),
                None => return,
            },
            "starting-style" => scope.starting = true,
            "keyframes" | "-webkit-keyframes" => return self.keyframes(source, place, input),
            "font-face" | "property" => {
                let descriptors = self
                    .inner(input, Scope::default(), Body::Descriptors)
                    .descriptors;
                return Context::detached(&Environment::default(), |context| match name {
                    "property" => self
                        .loader
                        .register(source.trim(), &descriptors, place, context),
                    _ => self.loader.font_face(&descriptors, place, context),
                });
            }
            "import" | "charset" => {
                return self
                    .loader
                    .report
                    .error(place, format!("`@{name}` must end with `;`"));
            }
            _ if prefix::is_foreign(name) => return,
            _ => {
                let message = format!(
                    "`@{}` is not supported, so its block is ignored",
                    excerpt(name)
                );
                return self.loader.report.warn(place, message);
            }
        }
        self.inner(input, scope, Body::Rules);
    }

    /// The rules in `@scope` are nested in its root, which adds nothing to their specificity.
    fn scope_root(&mut self, source: &str, place: &Place) -> Option<Selectors> {
        if !matches!(&*parts(source, place), [Part::Call(name, _)] if name.is_empty()) {
            let message = "`@scope` needs a root and takes no `to`, so its block is ignored";
            self.loader.report.warn(place, message);
            return None;
        }
        let root = source.trim();
        // A root that is nested in a rule lies inside that rule's element, unless it names it.
        let inside = self.scope.selectors.is_some() && !root.contains('&');
        let outer = if inside { ":where(&) " } else { "" };
        self.selectors(&format!("{outer}:where{root}"), place)
    }

    fn keyframes(&mut self, source: &str, place: &Place, input: &mut Parser) {
        let name = Context::detached(&Environment::default(), |context| {
            context
                .input(&parts(source, place))
                .all(motion::animation_name)
        });
        let Some(name) = name.flatten() else {
            return self.loader.report.error(
                place,
                format!("`@keyframes` needs one name, not `{}`", excerpt(source)),
            );
        };
        let mut frames = self.inner(input, Scope::default(), Body::Keyframes).frames;
        frames.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.loader.loaded.keyframes.push(Keyframes {
            name,
            media: self.scope.media,
            frames,
        });
    }

    fn import(&mut self, source: &str, place: &Place) {
        let mut input = Parser::new(source);
        let Ok(target) = input.expect_url_or_string() else {
            return self
                .loader
                .report
                .error(place, "`@import` needs the name of a file, in quotes");
        };
        let mut scope = self.scope.clone();
        let mut queries = input.position();
        while let Some(part) = part::read_one(&mut input, &place.file) {
            match &part {
                Part::Call(name, layer) if &**name == "layer" => {
                    scope.layer = self.loader.layer(scope.layer, layer, place)
                }
                Part::Word { lower, .. } if &**lower == "layer" => {
                    scope.layer = self.loader.layer(scope.layer, &[], place)
                }
                Part::Call(name, condition) if &**name == "supports" => {
                    if !self
                        .loader
                        .supports(&[Part::Call("".into(), condition.clone())], place)
                    {
                        return;
                    }
                }
                _ => break,
            }
            queries = input.position();
        }
        scope.media = Some(
            self.loader
                .media(scope.media, &source[queries.byte_index()..], place),
        );
        self.loader
            .file(&url::resolve(&place.file, &target), scope, place);
    }
}

impl Loader<'_> {
    pub(super) fn media(&mut self, outer: Option<usize>, source: &str, place: &Place) -> usize {
        let queries = if syntax::check(source).is_ok() {
            parts(source, place)
        } else {
            vec![Part::Other]
        };
        let is_foreign = source.split(['(', ' ']).any(prefix::is_foreign);
        if !is_foreign && condition::media(&queries, &Environment::default()).contains(&None) {
            self.report.warn(
                place,
                format!(
                    "the media query `{}` is not supported, so it never holds",
                    excerpt(source)
                ),
            );
        }
        self.loaded.media.push(Media {
            outer,
            queries,
            about: About::Window,
        });
        self.loaded.media.len() - 1
    }

    fn container(&mut self, outer: Option<usize>, source: &str, place: &Place) -> usize {
        // Lines are always horizontal, so the inline size is the width.
        let mut queries = parts(&source.replace("inline-size", "width"), place);
        let name = match parts(source, place).first() {
            Some(Part::Word { exact, lower }) if &**lower != "not" => Some(exact.clone()),
            _ => None,
        };
        queries.drain(..usize::from(name.is_some()));
        if condition::container(&queries, &ComputedStyle::initial(), 0.).is_none() {
            let query = excerpt(source);
            let message = format!(
                "the container query `{query}` is not supported, so it never holds; only widths are"
            );
            self.report.warn(place, message);
        }
        let about = About::Container(name);
        self.loaded.media.push(Media {
            outer,
            queries,
            about,
        });
        self.loaded.media.len() - 1
    }

    fn supports(&mut self, parts: &[Part], place: &Place) -> bool {
        condition::supports(parts).unwrap_or_else(|| {
            self.report.warn(
                place,
                "this `supports` condition is malformed, so it never holds",
            );
            false
        })
    }

    /// Finds or adds the layer that `path`, such as `a.b`, names. An empty path makes a new one.
    fn layer(&mut self, mut layer: usize, path: &[Part], place: &Place) -> usize {
        let layers = &mut self.loaded.layers;
        for step in path.split(|part| *part == Part::Delim('.')) {
            let name = match step {
                [Part::Word { exact, .. }] => Some(exact.clone()),
                _ if path.is_empty() => None,
                _ => {
                    self.report
                        .error(place, "a layer's name is one word, or words joined by dots");
                    break;
                }
            };
            if let Some(known) = layers[layer]
                .inner
                .iter()
                .find(|inner| name.is_some() && layers[**inner].name == name)
            {
                layer = *known;
            } else if layers.len() > MOST_LAYERS {
                self.report
                    .error(place, format!("there are more than {MOST_LAYERS} layers"));
                break;
            } else {
                let new = layers.len();
                layers[layer].inner.push(new);
                layers.push(Layer {
                    name,
                    inner: Vec::new(),
                });
                layer = new;
            }
        }
        layer
    }
}
