//! One walk over the fragments, in CSS's painting order.

use crate::{
    Geometry, Region,
    canvas::Canvas,
    clip_path::Outline,
    images::Images,
    list::{Item, Shape},
    rounded::{Rounded, overlap},
    scene::{Scene, border_shape, radii},
    shown::Shown,
    transition::Named,
};
use gpui_mcp_html_layout::{FragmentId, Kind, Level, host::Host};
use gpui_mcp_html_markup::{
    Bundle, ComputedStyle, Diagnostic, Dom, NodeId, Pseudo,
    geometry::{Point, Rect},
    style::{Filter, Isolation, PointerEvents, Position, Visibility},
};

pub(crate) struct Pass<'a> {
    pub scene: &'a Scene<'a>,
    pub geometry: &'a Geometry,
    pub canvas: Canvas<'a>,
    pub images: &'a mut Images,
    pub host: &'a mut dyn Host,
    pub regions: Vec<Region>,
    pub diagnostics: Vec<Diagnostic>,
    pub named: Vec<Named>,
    /// The element whose background went to the whole canvas.
    pub canvas_owner: NodeId,
    /// Whether an ancestor is translucent, so that nothing hides what lies under it.
    pub translucent: bool,
    /// The selection of the field that is being drawn, in device pixels.
    pub selected: Vec<Rect>,
    pub shown: Shown,
    /// Empty when only what showed before is walked.
    roles: Vec<Role>,
}

/// When a fragment is painted.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Block,
    Float,
    /// Text, a marker or a piece of an inline box.
    Inline,
    /// All at once, among the text.
    Atomic,
    /// All at once, over the text. Positioned descendants belong to the context around it.
    Positioned,
    /// A stacking context.
    Context(i32),
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Backgrounds,
    Floats,
    Foreground,
    Outlines,
}

fn has_effects(style: &ComputedStyle) -> bool {
    !style.filter.is_empty()
        || !style.backdrop_filter.is_empty()
        || style.clip_path.is_some()
        || style.has_mask()
}

fn role(scene: &Scene, id: FragmentId) -> Role {
    let (fragment, style) = (&scene.fragments[id], scene.style(id));
    let level = match &fragment.kind {
        Kind::Box(it) => it.level,
        Kind::CollapsedBorder(_) => return Role::Block,
        Kind::Text(_) | Kind::Bullet(_) => return Role::Inline,
    };
    let positioned = style.position != Position::Static;
    let z_index = style.z_index.filter(|_| positioned || level == Level::Item);
    let is_context = z_index.is_some()
        || fragment.parent.is_none()
        || matches!(style.position, Position::Fixed | Position::Sticky)
        || style.opacity < 1.
        || has_effects(style)
        || style.isolation == Isolation::Isolate
        || style.view_transition_name.is_some()
        || (style.has_transform() && !matches!(level, Level::Inline { .. }));
    match level {
        _ if is_context => Role::Context(z_index.unwrap_or(0)),
        _ if positioned => Role::Positioned,
        Level::Block => Role::Block,
        Level::Float => Role::Float,
        Level::Item | Level::Atomic => Role::Atomic,
        Level::Inline { .. } => Role::Inline,
    }
}

/// The pieces of an inline box on several lines are painted together, before what they hold.
fn first_piece(scene: &Scene, id: FragmentId) -> FragmentId {
    let fragment = &scene.fragments[id];
    let first = scene.layout.fragments_of(fragment.node).next();
    first.filter(|_| fragment.pseudo.is_none()).unwrap_or(id)
}

pub(crate) fn warning(dom: &Dom, node: NodeId, message: impl Into<String>) -> Diagnostic {
    let (line, column) = dom.element(node).map_or((1, 1), |it| (it.line, it.column));
    Diagnostic::warning(Bundle::HTML, line, column, message)
}

impl<'a> Pass<'a> {
    pub fn new(
        scene: &'a Scene<'a>,
        geometry: &'a Geometry,
        canvas: Canvas<'a>,
        images: &'a mut Images,
        host: &'a mut dyn Host,
        shown: Shown,
    ) -> Self {
        let walked = if shown.is_known() {
            0
        } else {
            scene.fragments.len()
        };
        Self {
            scene,
            geometry,
            canvas,
            images,
            host,
            regions: Vec::new(),
            diagnostics: Vec::new(),
            named: Vec::new(),
            canvas_owner: scene.dom.root(),
            translucent: false,
            selected: Vec::new(),
            shown,
            roles: (0..walked).map(|id| role(scene, id)).collect(),
        }
    }

    fn role(&self, id: FragmentId) -> Role {
        (self.roles.get(id).copied()).unwrap_or_else(|| role(self.scene, id))
    }

    pub fn warn(&mut self, node: NodeId, message: impl Into<String>) {
        let warning = warning(self.scene.dom, node, message);
        if self.diagnostics.len() < 100 && !self.diagnostics.contains(&warning) {
            self.diagnostics.push(warning);
        }
    }

    /// Blames `node` if something was left out since the last check.
    pub fn check_bitmaps(&mut self, node: NodeId) {
        if self.canvas.bitmaps.exhausted {
            self.canvas.bitmaps.exhausted = false;
            let message = "part of this element is not drawn: its text, images or effects are too \
                large, or the picture has too many";
            self.warn(node, message);
        }
    }

    pub fn run(&mut self) {
        self.canvas_background();
        for id in self.scene.layout.roots() {
            self.context(id);
            if self.scene.fragments[id].node == self.scene.dom.root() {
                self.viewport_scrollbars();
            }
        }
    }

    fn context(&mut self, id: FragmentId) {
        let (scene, space) = (self.scene, self.geometry.space(id));
        let (style, start) = (scene.style(id), self.canvas.items.len());
        if style.hides_back() {
            return;
        }
        let turn = space.turn.filter(|turn| turn.fragment == id);
        let name = style.view_transition_name.as_ref();
        let name = name.filter(|_| scene.fragments[id].node != scene.dom.root());
        let outside = (self.canvas.floor, self.translucent, self.named.len());
        if turn.is_none() {
            self.backdrop(id);
        }
        let (own_start, first_region) = (self.canvas.items.len(), self.regions.len());
        if turn.is_some() || name.is_some() || has_effects(style) {
            self.canvas.floor = start;
        }
        self.translucent |= style.opacity < 1.
            || style
                .filter
                .iter()
                .any(|it| matches!(it, Filter::Opacity(_)));

        let mut layers = self.layers(id);
        layers.sort_by_key(|&(z_index, id)| (z_index, first_piece(scene, id)));
        let (under, over) = layers.split_at(layers.partition_point(|it| it.0 < 0));
        self.background(id);
        under.iter().for_each(|&(_, layer)| self.context(layer));
        self.contents(id);
        for &(_, layer) in over {
            match self.role(layer) {
                Role::Positioned => self.atomic(layer),
                _ => self.context(layer),
            }
        }
        self.outline(id);

        if has_effects(style) {
            self.named.truncate(outside.2);
            self.filter(id, own_start);
            self.clip_path(id, start, first_region);
            self.mask(id, start);
        }
        if let Some(turn) = turn {
            self.named.truncate(outside.2);
            self.canvas.clip = self.geometry.outer_space(turn).clip.clone();
            if !self.canvas.turn(start, turn.matrix) {
                let message = "GPUI cannot rotate, skew or mirror text or components, \
                    so those in this element stay upright";
                self.warn(scene.fragments[id].node, message);
            }
        }
        // A named element moves away from what lies under it now.
        if name.is_none() && space.turn.is_none() {
            self.canvas.floor = outside.0;
        }
        if style.opacity < 1. && self.canvas.fade(start, style.opacity) {
            self.named.truncate(outside.2);
        }
        self.check_bitmaps(scene.fragments[id].node);
        (self.canvas.floor, self.translucent) = (outside.0, outside.1);
        if let Some(name) = name {
            self.shown.add(scene.fragments, id);
            let rect = self.geometry.of_fragment(scene.layout, id).rect;
            let (name, items) = (name.clone(), start..self.canvas.items.len());
            self.named.insert(outside.2, Named { name, items, rect });
        }
    }

    fn backdrop(&mut self, id: FragmentId) {
        let (style, device) = (self.scene.style(id), self.geometry.space(id).device);
        if !style.backdrop_filter.is_empty() && self.enter(id, 0.) {
            let shape = border_shape(self.scene.fragments[id].rect, style, device);
            self.canvas.backdrop(
                self.canvas.floor,
                &shape,
                &style.backdrop_filter,
                device.0[0],
            );
        }
    }

    /// Among the items from `start` on.
    pub fn has_components(&self, start: usize) -> bool {
        let is_component = |item: &Item| matches!(item.shape, Shape::Component { .. });
        self.canvas.items[start..].iter().any(is_component)
    }

    fn filter(&mut self, id: FragmentId, start: usize) {
        let (filters, device) = (&self.scene.style(id).filter, self.geometry.space(id).device);
        if !filters.is_empty() && self.has_components(start) {
            let message = "`filter` does not reach the components in this element";
            self.warn(self.scene.fragments[id].node, message);
        }
        self.canvas.filter(start, filters, device.0[0], None);
        if let Some(clip) = self.geometry.late_clip(id) {
            self.canvas.clip_group(start, clip);
        }
    }

    fn clip_path(&mut self, id: FragmentId, start: usize, first_region: usize) {
        let Some(path) = &self.scene.style(id).clip_path else {
            return;
        };
        let (outline, space) = (
            Outline::new(path, self.scene.fragments[id].rect),
            self.geometry.space(id),
        );
        outline.apply(&mut self.canvas, start, space.device);
        for region in &mut self.regions[first_region..] {
            region.clip = region
                .clip
                .intersection(space.screen.bounds(outline.bounds()));
        }
    }

    /// The descendants that a stacking context paints apart, each with its `z-index`.
    fn layers(&self, context: FragmentId) -> Vec<(i32, FragmentId)> {
        let (fragments, mut layers) = (self.scene.fragments, Vec::new());
        let mut id = self.shown.first_from(context + 1);
        while id < fragments[context].end {
            match self.role(id) {
                Role::Context(z_index) => {
                    layers.push((z_index, id));
                    id = self.shown.first_from(fragments[id].end);
                    continue;
                }
                Role::Positioned => layers.push((0, id)),
                _ => {}
            }
            id = self.shown.first_from(id + 1);
        }
        layers
    }

    fn atomic(&mut self, id: FragmentId) {
        self.background(id);
        self.contents(id);
        self.outline(id);
    }

    fn contents(&mut self, id: FragmentId) {
        self.phase(id, Phase::Backgrounds);
        self.phase(id, Phase::Floats);
        self.foreground(id);
        self.phase(id, Phase::Outlines);
    }

    fn foreground(&mut self, id: FragmentId) {
        self.before_children(id);
        self.check_bitmaps(self.scene.fragments[id].node);
        self.phase(id, Phase::Foreground);
        self.after_children(id);
    }

    fn phase(&mut self, parent: FragmentId, phase: Phase) {
        let (fragments, mut id) = (self.scene.fragments, self.shown.first_from(parent + 1));
        while id < fragments[parent].end {
            let mut next = fragments[id].end;
            match (self.role(id), phase) {
                (Role::Block, Phase::Foreground) => self.foreground(id),
                (Role::Inline, Phase::Foreground) => {
                    self.background(id);
                    self.foreground(id);
                }
                (Role::Float, Phase::Floats) | (Role::Atomic, Phase::Foreground) => self.atomic(id),
                (role @ (Role::Block | Role::Inline), _) => {
                    match phase {
                        Phase::Backgrounds if role == Role::Block => self.background(id),
                        Phase::Outlines => self.outline(id),
                        _ => {}
                    }
                    next = id + 1;
                }
                _ => {}
            }
            id = self.shown.first_from(next);
        }
    }

    /// Makes ready to draw a fragment that reaches `margin` beyond its rectangle, if it shows.
    pub fn enter(&mut self, id: FragmentId, margin: f32) -> bool {
        let (space, mut rect) = (self.geometry.space(id), self.scene.fragments[id].rect);
        (rect.x, rect.y) = (rect.x - margin, rect.y - margin);
        (rect.width, rect.height) = (rect.width + 2. * margin, rect.height + 2. * margin);
        let shows = overlap(space.device.bounds(rect), space.clip.rect)
            && !space.clip.rect.is_empty()
            && self.scene.style(id).visibility == Visibility::Visible;
        if shows {
            self.shown.add(self.scene.fragments, id);
            self.canvas.clip = space.clip.clone();
        }
        shows
    }

    pub fn add_region(&mut self, id: FragmentId) {
        let (fragment, style) = (&self.scene.fragments[id], self.scene.style(id));
        let space = self.geometry.space(id);
        let rect = space.screen.bounds(fragment.rect);
        let takes_pointer = style.pointer_events != PointerEvents::None
            && !rect.intersection(space.screen_clip).is_empty();
        let Some(from_screen) = space.screen.inverse().filter(|_| takes_pointer) else {
            return;
        };
        let shape = match fragment.kind {
            Kind::Box(_) => {
                let radii = radii(fragment.rect, style, Point { x: 1., y: 1. });
                Rounded::new(fragment.rect, radii)
            }
            _ => fragment.rect.into(),
        };
        self.regions.push(Region {
            node: fragment.node,
            backdrop: fragment.pseudo == Some(Pseudo::Backdrop),
            text: matches!(fragment.kind, Kind::Text(_)),
            rect,
            clip: space.screen_clip,
            shape,
            from_screen,
        });
    }
}
