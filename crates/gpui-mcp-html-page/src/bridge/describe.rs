//! The last frame as the bridge's tree builder takes it.

mod looks;
mod phrases;
mod popup;
mod rules;

use crate::{
    EventKind, Page,
    keys::{Key, key_of},
    kind::{Kind, has, is_disabled, lineage},
};
use gpui_mcp_core::{
    protocol::{self, Scroll},
    scene::{Document, Element, Hitbox, Layer, Member, Traits},
};
use gpui_mcp_html_markup::{
    Bundle, NodeId,
    geometry::Rect,
    style::{BackgroundBox, Cursor, Display, PointerEvents, Position, Visibility},
};
use gpui_mcp_html_paint::Placed;
use phrases::Phrase;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

const KIND: &str = "html";

pub fn popup_key(select: Key) -> Key {
    key_of((select, "popup"))
}

fn rect(rect: Rect) -> protocol::Rect {
    protocol::Rect::new(rect.x, rect.y, rect.width, rect.height)
}

impl Page {
    /// The same `Arc` for as long as nothing changes.
    pub fn describe(&mut self) -> Arc<Document> {
        let known = self.description.take();
        let description = known.unwrap_or_else(|| Arc::new(Describer::new(self).finish()));
        self.description.insert(description).clone()
    }

    /// The same, with each element's looks.
    pub fn describe_with_styles(&self) -> Arc<Document> {
        let mut describer = Describer::new(self);
        describer.styled = true;
        Arc::new(describer.finish())
    }
}

/// What an element passes to those inside it.
#[derive(Clone, Copy)]
struct Context {
    parent: Option<usize>,
    stacking: u32,
    /// Its text is the name of a control already.
    quiet: bool,
}

struct Describer<'a> {
    page: &'a Page,
    styled: bool,
    file: Arc<str>,
    document: Document,
    indices: FxHashMap<NodeId, usize>,
    /// For each element, the first and the last of its regions, counted from 1.
    stackings: FxHashMap<NodeId, (u32, u32)>,
    /// By their control.
    labels: FxHashMap<NodeId, Vec<NodeId>>,
    naming_labels: FxHashSet<NodeId>,
    phrase: Option<Phrase>,
    /// How many phrases each element has.
    phrases: FxHashMap<usize, u32>,
}

impl<'a> Describer<'a> {
    fn new(page: &'a Page) -> Self {
        let mut stackings = FxHashMap::default();
        for (at, region) in (1..).zip(&page.picture.regions) {
            stackings.entry(region.node).or_insert((at, at)).1 = at;
        }
        let labels = page.labels();
        let naming = labels.iter().filter(|it| page.aria_name(*it.0).is_none());
        let naming_labels = naming.flat_map(|it| it.1).copied().collect();
        Self {
            page,
            styled: false,
            file: Bundle::HTML.into(),
            document: Document::default(),
            indices: FxHashMap::default(),
            stackings,
            labels,
            naming_labels,
            phrase: None,
            phrases: FxHashMap::default(),
        }
    }

    fn finish(mut self) -> Document {
        let page = self.page;
        let context = Context {
            parent: None,
            stacking: 1,
            quiet: false,
        };
        self.visit(page.dom.root(), context);
        let mut elements = page.nodes.values();
        let any_inert =
            page.top_modal().is_some() || elements.any(|it| has(&page.dom, *it, "inert"));
        for region in &page.picture.regions {
            let owner = lineage(&page.dom, region.node).find_map(|it| self.indices.get(&it));
            if let Some(&owner) = owner.filter(|_| !(any_inert && page.is_inert(region.node))) {
                self.add_hitbox(owner, region.rect.intersection(region.clip));
            }
        }
        self.add_popup();
        self.document.focus = page.focus.key;
        self.document
    }

    fn add_hitbox(&mut self, owner: usize, bounds: Rect) {
        let (bounds, blocks) = (rect(bounds), false);
        self.document.hitboxes.push(Hitbox {
            owner,
            bounds,
            blocks,
        });
    }

    fn add(
        &mut self,
        node: NodeId,
        key: Key,
        stacking: u32,
        placed: Placed,
        element: Element,
    ) -> usize {
        let line = self.page.dom.element(node).map_or(1, |it| it.line);
        let file = self.file.clone();
        let lineage =
            || lineage(&self.page.dom, node).filter_map(|it| Some(&**self.page.styles.get(it)?));
        // A run of text has a key of its own, and no box.
        let has_box = key == self.page.dom.key(node);
        let looks = self
            .styled
            .then(|| Some(looks::of(lineage().next()?, lineage().nth(1), has_box)));
        let rules = match self.styled {
            true => rules::of(self.page, node),
            false => Vec::new(),
        };
        self.document.elements.push(Element {
            looks: looks.flatten().map(Box::new),
            kind: KIND,
            bounds: rect(placed.rect),
            clip: rect(placed.clip),
            member: Some(Member {
                key,
                stacking,
                file,
                line,
                rules,
            }),
            ..element
        });
        self.document.elements.len() - 1
    }

    fn labels_of(&self, node: NodeId) -> &[NodeId] {
        self.labels.get(&node).map_or(&[], Vec::as_slice)
    }

    /// A control that CSS hides behind a drawing of its own is where its label is.
    fn place(&self, node: NodeId) -> Option<Placed> {
        let page = self.page;
        let geometry = &page.picture.geometry;
        if node == page.dom.root() {
            let port = geometry.scrollers().first()?.port;
            return Some(Placed {
                rect: port,
                clip: port,
            });
        }
        let own = geometry
            .of_node(&page.layout, node)
            .filter(|_| self.is_visible(node));
        let mut labels = self
            .labels_of(node)
            .iter()
            .filter(|it| self.is_visible(**it));
        let usable = |it: &Placed| it.rect.width > 2. && it.rect.height > 2.;
        let label = || labels.find_map(|it| geometry.of_node(&page.layout, *it));
        own.filter(usable).or_else(label).or(own)
    }

    fn is_visible(&self, node: NodeId) -> bool {
        let style = self.page.styles.get(node);
        style.is_some_and(|it| it.visibility == Visibility::Visible)
    }

    /// Whether the text of an element leaves no mark. A transparent colour may be there to
    /// let a background that is clipped to the text show.
    fn is_clear(&self, node: NodeId) -> bool {
        let page = self.page;
        let styles = || lineage(&page.dom, node).filter_map(|it| page.styles.get(it));
        styles()
            .take_while(|style| style.display == Display::Inline)
            .any(|style| style.opacity <= 0.)
            || (page
                .styles
                .get(node)
                .is_some_and(|style| style.color.a <= 0.)
                && !styles().any(|style| style.background_color_clip() == BackgroundBox::Text))
    }

    /// The root of a repeated row has its item's key in its id.
    fn id(&self, node: NodeId) -> Option<String> {
        let (page, dom) = (self.page, &self.page.dom);
        let own = dom.element(node)?.id();
        let Some(row) = page.row_roots.get(&node).and_then(|key| page.rows.get(key)) else {
            return own.map(String::from);
        };
        let first = row.roots.iter().find(|it| dom.element(**it).is_some());
        let template = page.node(row.list).filter(|_| first == Some(&node));
        let stem = own.or_else(|| dom.attribute(template?, "id"))?;
        Some(format!("{stem}-{}", row.name))
    }

    fn scroll(&self, node: NodeId) -> Option<Scroll> {
        let page = self.page;
        let may = node == page.dom.root() || page.user_scrolls(node);
        let it = may.then(|| page.picture.geometry.scroller(node))??;
        let span = |allowed, from: f32, to: f32| if allowed { to - from } else { 0. };
        let point = |to: gpui_mcp_html_markup::geometry::Point| protocol::Point {
            x: span(it.scrolls_x, it.min.x, to.x),
            y: span(it.scrolls_y, it.min.y, to.y),
        };
        let rows = page.rows_in_view(page.dom.key(node));
        let scroll = Scroll {
            offset: point(it.offset),
            max: point(it.max),
            rows: rows.map(|(first, count)| (first as u32, count as u32)),
        };
        (scroll.max.x > 0. || scroll.max.y > 0.).then_some(scroll)
    }

    fn visit(&mut self, node: NodeId, mut context: Context) {
        let (page, dom) = (self.page, &self.page.dom);
        if let Some(text) = dom.text(node) {
            return self.add_text(node, text, context);
        }
        let Some(style) = page.styles.get(node).filter(|_| !page.is_aria_hidden(node)) else {
            return;
        };
        let (kind, id, role) = (Kind::of(dom, node), self.id(node), page.declared_role(node));
        let clicks = [EventKind::Click, EventKind::DoubleClick]
            .iter()
            .any(|it| page.listens(node, *it));
        let component = page.boxes.components.contains(&node);
        let said = dom
            .element(node)
            .is_some_and(|it| it.attributes().any(|(name, _)| name.starts_with("aria-")));
        let means =
            id.is_some() || role.is_some() || said || component || has(dom, node, "tabindex");
        let flows = match style.display {
            Display::Inline => style.position == Position::Static,
            other => matches!(other, Display::Contents | Display::None),
        };
        let is_label = self.naming_labels.contains(&node);
        let outer = context;
        context.quiet = id.is_none() && role.is_none() && (context.quiet || is_label);
        let own = self.stackings.get(&node).map(|it| it.0);
        let placed = (means || !flows).then(|| self.place(node)).flatten();
        if dom.tag(node) == "br" {
            self.add_space();
        }
        if let Some(placed) = placed {
            self.end_phrase(outer);
            context.stacking = own.unwrap_or(context.stacking);
            let of_labels = self.labels_of(node).iter().flat_map(|it| dom.subtree(*it));
            // A press on its label reaches it, so the label is not in the way.
            let over_labels = of_labels
                .filter_map(|it| Some(self.stackings.get(&it)?.1 + 1))
                .max();
            let unreachable = || style.pointer_events == PointerEvents::None || page.is_inert(node);
            let stacking = match over_labels {
                Some(over) if !page.is_inert(node) => over.max(context.stacking),
                _ if (clicks || kind.is_interactive()) && unreachable() => 0,
                _ => context.stacking,
            };
            let (key, scroll) = (dom.key(node), self.scroll(node));
            let tab_index = page.tab_index(node).filter(|_| !is_disabled(dom, node));
            let focusable = tab_index.is_some();
            let semantics =
                means.then(|| Box::new(page.semantics(node, role, self.labels_of(node))));
            let element = Element {
                parent: outer.parent,
                layer: page
                    .boxes
                    .top_layer
                    .contains(&node)
                    .then_some(Layer::Deferred),
                id,
                traits: Traits {
                    click: clicks
                        || kind == Kind::Option
                        || (kind.is_interactive()
                            && !kind.is_field()
                            && !matches!(kind, Kind::Range | Kind::ListBox)),
                    press: kind == Kind::Range,
                    drop: kind == Kind::File,
                    pointer_cursor: style.cursor == Cursor::Pointer,
                    wheel: scroll.is_some(),
                    tab_stop: tab_index >= Some(0),
                    // A transparent input is often laid over a drawing of it.
                    hidden: style.opacity <= 0. && dom.tag(node) != "input" && kind != Kind::Select,
                    background: style.background_color.a > 0.,
                    redacted: page.is_secret(node),
                    ..Traits::default()
                },
                scroll,
                focus: focusable.then_some(key),
                input: (kind.is_field() && focusable)
                    .then(|| (key, semantics.as_ref().and_then(|it| it.value.clone()))),
                semantics,
                ..Element::default()
            };
            let index = self.add(node, key, stacking, placed, element);
            self.indices.insert(node, index);
            context.parent = Some(index);
        }
        if !(component
            || kind.is_field()
            || matches!(kind, Kind::Select | Kind::Gauge | Kind::Option))
        {
            for child in dom.children(node) {
                self.visit(child, context);
            }
        }
        if placed.is_some() {
            self.end_phrase(context);
        }
    }
}
