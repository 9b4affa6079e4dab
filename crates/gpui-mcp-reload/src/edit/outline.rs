//! A Rust file, split into what a hot patch may replace and the rest.

use super::{
    lasting::{Mode, Part, handlers},
    names::{self, Names},
};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::{collections::BTreeMap, ops::RangeInclusive};
use syn::{Attribute, Block, ImplItem, Item, ItemImpl, Signature, UseTree, spanned::Spanned};

/// The traits whose `render` GPUI calls through the patch.
const RENDERING: [&str; 3] = ["Render", "RenderOnce", "View"];
/// Any other attribute may have its function called from anywhere.
const INERT: &str = "allow cfg cold deprecated doc expect inline must_use track_caller";

#[derive(Default)]
pub struct Outline {
    /// By where each stands, and its name.
    pub routines: BTreeMap<String, Routine>,
    pub rest: Vec<Fixed>,
    pub named_by_rest: Names,
    pub named_by_macros: Names,
    pub statics: Vec<String>,
}

/// An item that no patch may change, such as a type.
#[derive(PartialEq)]
pub struct Fixed {
    pub title: String,
    text: String,
}

/// A function, a constant or an imported name.
pub struct Routine {
    /// As [`names::all`] lists it.
    pub name: String,
    pub kind: Kind,
    pub text: String,
    pub lines: RangeInclusive<usize>,
    pub names: Names,
    /// The texts of the listeners that it sets.
    pub handlers: Vec<String>,
    parts: [Part; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Render,
    /// Called only by its name.
    Plain,
    /// A method of another trait, which old code may call through a stored object.
    OfTrait,
    /// `main`, a future, or a function that an attribute hands on.
    Entry,
    Import,
}

impl Routine {
    pub fn part(&self, mode: Mode) -> &Part {
        &self.parts[mode as usize]
    }
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        let tokens = text.trim_start_matches('\u{feff}').parse::<TokenStream>();
        let tokens = tokens.unwrap_or_else(|_| text.to_token_stream());
        match syn::parse_file(text) {
            Ok(file) => {
                let attributes = undocumented(&file.attrs);
                outline.fix("an attribute", quote!(#(#attributes)*));
                outline.add_items("", &file.items);
            }
            Err(_) => outline.fix("text that is no list of items", tokens.clone()),
        }
        outline.statics = names::statics(tokens);
        outline
    }

    fn fix(&mut self, title: impl Into<String>, tokens: TokenStream) {
        let (title, text) = (title.into(), tokens.to_string());
        self.rest.push(Fixed { title, text });
        self.named_by_rest.extend(names::all(tokens));
    }

    fn add_items(&mut self, place: &str, items: &[Item]) {
        for item in items {
            let title = match item {
                Item::Mod(it) if is_for_tests(&it.attrs) => continue,
                Item::Fn(it) if is_for_tests(&it.attrs) => continue,
                Item::Fn(it) => {
                    let kind = if it.sig.ident == "main" {
                        Kind::Entry
                    } else {
                        Kind::Plain
                    };
                    let name = it.sig.ident.to_string();
                    self.add_function((place, name), kind, &it.attrs, &it.sig, &it.block);
                    continue;
                }
                Item::Const(it) if it.ident != "_" => {
                    let (attributes, ty, value) = (undocumented(&it.attrs), &it.ty, &it.expr);
                    let body = syn::parse_quote!({ #value });
                    let head = quote!(#(#attributes)* #ty);
                    self.add(place, it.ident.to_string(), Kind::Plain, head, &body, it);
                    continue;
                }
                Item::Use(it)
                    if it.attrs.is_empty() && matches!(it.vis, syn::Visibility::Inherited) =>
                {
                    self.add_import(place, &it.leading_colon.to_token_stream(), &it.tree);
                    continue;
                }
                Item::Impl(it) => {
                    self.add_impl(place, it);
                    continue;
                }
                Item::Mod(it) => {
                    let (name, attributes) = (&it.ident, undocumented(&it.attrs));
                    let text = quote!(#(#attributes)* mod #name).to_string();
                    let title = format!("the module `{name}`");
                    self.rest.push(Fixed { title, text });
                    if let Some((_, items)) = &it.content {
                        self.add_items(&format!("{place}{name}::"), items);
                    }
                    continue;
                }
                // A second name for a function would hide its callers.
                Item::Use(it) if !it.to_token_stream().to_string().contains(" as ") => {
                    let (title, text) = ("an import".into(), it.to_token_stream().to_string());
                    self.rest.push(Fixed { title, text });
                    continue;
                }
                Item::Macro(it) => {
                    if it.ident.is_some() {
                        self.named_by_macros
                            .extend(names::all(it.mac.tokens.clone()));
                    }
                    format!("`{}!`", it.mac.path.to_token_stream()).replace(' ', "")
                }
                Item::Trait(it) => {
                    self.named_by_macros
                        .extend(names::all(it.to_token_stream()));
                    format!("the trait `{}`", it.ident)
                }
                Item::Struct(syn::ItemStruct { ident, .. })
                | Item::Enum(syn::ItemEnum { ident, .. })
                | Item::Union(syn::ItemUnion { ident, .. })
                | Item::Type(syn::ItemType { ident, .. }) => format!("the type `{ident}`"),
                Item::Static(it) => format!("the static `{}`", it.ident),
                _ => "an item".into(),
            };
            self.fix(title, item.to_token_stream());
        }
    }

    fn add_impl(&mut self, place: &str, block: &ItemImpl) {
        let of_trait = block.trait_.as_ref().map(|(_, path, _)| path);
        let (generics, ty, attributes) =
            (&block.generics, &block.self_ty, undocumented(&block.attrs));
        let bounds = &generics.where_clause;
        let head = quote!(#(#attributes)* #generics #of_trait for #ty #bounds);
        let title = format!("an `impl` of `{}`", ty.to_token_stream());
        let place = format!("{place}{head}::");
        if of_trait.is_some() {
            self.fix(&title, head);
        }
        let trait_name = of_trait.and_then(|path| Some(path.segments.last()?.ident.to_string()));
        for item in &block.items {
            let ImplItem::Fn(it) = item else {
                self.fix(&title, item.to_token_stream());
                continue;
            };
            let kind = match &trait_name {
                _ if !are_inert(&block.attrs) => Kind::Entry,
                Some(name) if RENDERING.contains(&&**name) && it.sig.ident == "render" => {
                    Kind::Render
                }
                Some(_) => Kind::OfTrait,
                None => Kind::Plain,
            };
            let name = names::member(&it.sig.ident.to_string());
            self.add_function((&place, name), kind, &it.attrs, &it.sig, &it.block);
        }
    }

    fn add_function(
        &mut self,
        (place, name): (&str, String),
        kind: Kind,
        attributes: &[Attribute],
        signature: &Signature,
        body: &Block,
    ) {
        let is_plain =
            are_inert(attributes) && signature.asyncness.is_none() && signature.abi.is_none();
        let kind = if is_plain || kind == Kind::OfTrait {
            kind
        } else {
            Kind::Entry
        };
        let attributes = undocumented(attributes);
        let Signature {
            generics,
            inputs,
            output,
            ..
        } = signature;
        let bounds = &generics.where_clause;
        let head = quote!(#(#attributes)* #generics (#inputs) #output #bounds);
        self.add(place, name, kind, head, body, body);
    }

    fn add_import(&mut self, place: &str, path: &TokenStream, tree: &UseTree) {
        match tree {
            UseTree::Path(syn::UsePath { ident, tree, .. }) => {
                self.add_import(place, &quote!(#path #ident ::), tree)
            }
            UseTree::Group(group) => {
                (group.items.iter()).for_each(|tree| self.add_import(place, path, tree))
            }
            UseTree::Name(it) if it.ident != "self" => {
                let (head, body) = (quote!(#path #it), syn::parse_quote!({}));
                self.add(place, it.ident.to_string(), Kind::Import, head, &body, it);
            }
            UseTree::Rename(_) => self.fix("an import", quote!(#path #tree)),
            _ => self.rest.push(Fixed {
                title: "an import".into(),
                text: quote!(#path #tree).to_string(),
            }),
        }
    }

    fn add(
        &mut self,
        place: &str,
        name: String,
        kind: Kind,
        head: TokenStream,
        body: &Block,
        source: &dyn Spanned,
    ) {
        // `cfg` allows several of one name.
        let keys = (0..).map(|number| format!("{place}{name} {number}"));
        let key = keys
            .into_iter()
            .find(|key| !self.routines.contains_key(key));
        let (tokens, span) = (quote!(#head #body), source.span());
        let routine = Routine {
            name,
            kind,
            text: tokens.to_string(),
            lines: span.start().line..=span.end().line,
            names: names::all(tokens).into_iter().collect(),
            handlers: handlers(body),
            parts: [Mode::Drawing, Mode::Handling].map(|mode| Part::of(body, mode)),
        };
        self.routines.insert(key.unwrap_or_default(), routine);
    }
}

fn undocumented(attributes: &[Attribute]) -> Vec<&Attribute> {
    (attributes.iter().filter(|it| !it.path().is_ident("doc"))).collect()
}

fn are_inert(attributes: &[Attribute]) -> bool {
    (attributes.iter()).all(|it| INERT.split(' ').any(|name| it.path().is_ident(name)))
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let texts = attributes
        .iter()
        .map(|it| it.meta.to_token_stream().to_string());
    texts
        .into_iter()
        .any(|text| text == "cfg (test)" || text == "test")
}
