//! Where each fragment is on the screen, once scrolling, sticking and transforms apply.

use crate::{
    Inputs,
    canvas::Clip,
    filter,
    rounded::{Rounded, grow, nearest, snapped},
    scene::{Scene, border_shape, device_widths},
    scroll::{Scroller, stick},
};
use gpui_mcp_html_layout::{BoxFragment, Content, FragmentId, Layout, Level};
use gpui_mcp_html_markup::{
    Affine, ComputedStyle, Dom, NodeId, Pseudo, Styles,
    geometry::{Point, Rect, Size},
    style::{Display, Overflow, Position, ScrollbarWidth},
};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Of one layout. Its methods must be given that layout.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    spaces: Vec<Space>,
    /// For each fragment, the space that it lies in and the one that its content lies in.
    places: Vec<[u32; 2]>,
    scrollers: Vec<Scroller>,
    /// For each box whose filter spreads it, the clip that applies after the filter.
    late_clips: FxHashMap<FragmentId, Clip>,
}

/// On the screen. A rotated box gives the rectangle around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub rect: Rect,
    /// What its ancestors and the viewport let show.
    pub clip: Rect,
}

/// What the fragments that move together have in common.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub screen: Affine,
    pub screen_clip: Rect,
    /// To the device pixels of the canvas. Always upright.
    pub device: Affine,
    pub clip: Clip,
    /// The innermost box that is not upright, and so has a canvas of its own.
    pub turn: Option<Turn>,
    /// What the nearest scroll container shows, inside its padding, in the document's coordinates.
    view: Rect,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub fragment: FragmentId,
    /// From its canvas to the canvas of the space `outer`.
    pub matrix: Affine,
    pub outer: u32,
}

impl Space {
    fn shifted(&self, by: Point) -> Self {
        let shift = Affine::translation(by.x, by.y);
        Self {
            screen: self.screen.after(shift),
            device: self.device.after(shift),
            view: self.view.moved(Point { x: -by.x, y: -by.y }),
            ..self.clone()
        }
    }
}

/// How far outside its clip a box is still drawn for the sake of its filter, in CSS pixels.
const MAX_FILTER_ROOM: f32 = 192.;

const VIEWPORT: u32 = 0;
const DOCUMENT: u32 = 1;

impl Geometry {
    /// [`Painter::paint`](crate::Painter::paint) gives the same. This is for when nothing is to be
    /// drawn yet, as when scrolling something into view.
    pub fn new(dom: &Dom, styles: &Styles, layout: &Layout, inputs: &Inputs) -> Self {
        let initial = ComputedStyle::default();
        Self::of(&Scene::new(dom, styles, layout, inputs, &initial))
    }

    /// As `getBoundingClientRect()`, for an element or a text node, in view or not.
    pub fn of_node(&self, layout: &Layout, node: NodeId) -> Option<Placed> {
        let all = || (layout.fragments_of(node)).map(|id| self.of_fragment(layout, id));
        let filled = all().filter(|placed| !placed.rect.is_empty());
        let joined = filled.reduce(|a, b| Placed {
            rect: a.rect.union(b.rect),
            clip: a.clip,
        });
        joined.or_else(|| all().next())
    }

    pub fn of_fragment(&self, layout: &Layout, id: FragmentId) -> Placed {
        let space = self.space(id);
        Placed {
            rect: space.screen.bounds(layout.fragments()[id].rect),
            clip: space.screen_clip,
        }
    }

    /// Takes a rectangle of an element's content, such as a field's caret, to the screen.
    pub fn content_to_screen(&self, layout: &Layout, node: NodeId, rect: Rect) -> Option<Placed> {
        let space = self.inner_space(layout.fragments_of(node).next()?);
        Some(Placed {
            rect: space.screen.bounds(rect),
            clip: space.screen_clip,
        })
    }

    /// Takes a point of the screen to the coordinates that layout gave an element's content.
    pub fn screen_to_content(&self, layout: &Layout, node: NodeId, point: Point) -> Option<Point> {
        let space = self.inner_space(layout.fragments_of(node).next()?);
        Some(space.screen.inverse()?.point(point))
    }

    /// The viewport, then the others in document order.
    pub fn scrollers(&self) -> &[Scroller] {
        &self.scrollers
    }

    pub fn scroller(&self, node: NodeId) -> Option<&Scroller> {
        self.scrollers.iter().find(|it| it.node == node)
    }

    pub(crate) fn space(&self, id: FragmentId) -> &Space {
        &self.spaces[self.places[id][0] as usize]
    }

    pub(crate) fn inner_space(&self, id: FragmentId) -> &Space {
        &self.spaces[self.places[id][1] as usize]
    }

    pub(crate) fn late_clip(&self, id: FragmentId) -> Option<&Clip> {
        self.late_clips.get(&id)
    }

    pub(crate) fn outer_space(&self, turn: Turn) -> &Space {
        &self.spaces[turn.outer as usize]
    }

    pub(crate) fn of(scene: &Scene) -> Self {
        let mut geometry = Self::default();
        let owner = geometry.place_viewport(scene);
        geometry.places.reserve(scene.fragments.len());
        for (id, fragment) in scene.fragments.iter().enumerate() {
            let content_of = |id: FragmentId| geometry.places.get(id).map(|place| place[1]);
            let Some(it) = fragment.as_box() else {
                let space = fragment.parent.and_then(content_of).unwrap_or(DOCUMENT);
                geometry.places.push([space; 2]);
                continue;
            };
            let outer = match it.container.and_then(content_of) {
                Some(space) => space,
                None if scene.style(id).position == Position::Fixed => VIEWPORT,
                None => DOCUMENT,
            };
            let own = geometry.place_box(scene, id, it, outer);
            let own = geometry.make_room_for_filter(scene, id, own);
            let gives_overflow = fragment.pseudo.is_none()
                && (fragment.node == owner || fragment.node == scene.dom.root());
            let inner = match gives_overflow {
                true => own,
                false => geometry.place_content(scene, id, it, own),
            };
            geometry.places.push([own, inner]);
        }
        geometry
    }

    /// Follows a change in the runs or the scrolling of the field at `id`. Gives where its runs were.
    pub(crate) fn update_field(&mut self, scene: &Scene, id: FragmentId) -> Option<Range<usize>> {
        let field = &scene.fragments[id];
        let it = field.as_box().filter(|it| it.content == Content::Field)?;
        let [own, inner] = *self.places.get(id).filter(|it| it[0] != it[1])?;
        let old_end = field.end + self.places.len() - scene.fragments.len();
        let scroller = self.scrollers.iter().position(|it| it.node == field.node)?;
        // That adds a space and a scroller, which take the places of the old ones.
        self.place_content(scene, id, it, own);
        self.spaces.swap_remove(inner as usize);
        self.scrollers.swap_remove(scroller);
        let runs = (id + 1..field.end).map(|_| [inner; 2]);
        self.places.splice(id + 1..old_end, runs);
        if old_end != field.end {
            let moved = |other| match other > id {
                true => other + field.end - old_end,
                false => other,
            };
            for turn in self.spaces.iter_mut().filter_map(|it| it.turn.as_mut()) {
                turn.fragment = moved(turn.fragment);
            }
            let clips = self.late_clips.drain();
            self.late_clips = clips.map(|(id, clip)| (moved(id), clip)).collect();
        }
        Some(id + 1..old_end)
    }

    /// Gives the element whose `overflow` is the viewport's.
    fn place_viewport(&mut self, scene: &Scene) -> NodeId {
        let (root, Size { width, height }) = (scene.dom.root(), scene.inputs.viewport);
        let overflow = |node| scene.styles.get(node).map(|s| [s.overflow_x, s.overflow_y]);
        let owner = match overflow(root) {
            Some([Overflow::Visible, Overflow::Visible]) => scene.dom.body().unwrap_or(root),
            _ => root,
        };
        let port = Rect::new(0., 0., width, height);
        let content = scene.layout.document_rect();
        let mut scroller = Scroller::new(root, port, content, overflow(owner).unwrap_or_default());
        let bars = scene.styles.get(root).map(|style| style.scrollbar_width);
        let wish = scene.inputs.scroll.get(&root).copied().unwrap_or_default();
        scroller.settle(
            wish,
            scene.scale,
            Affine::IDENTITY,
            bars.unwrap_or_default(),
        );
        let fixed = Space {
            screen: Affine::IDENTITY,
            screen_clip: port,
            device: Affine::scaling(scene.scale, scene.scale),
            clip: scene.device_viewport().into(),
            turn: None,
            view: port,
        };
        let Point { x, y } = scroller.offset;
        let document = fixed.shifted(Point { x: -x, y: -y });
        self.spaces.extend([fixed, document]);
        self.scrollers.push(scroller);
        owner
    }

    fn add(&mut self, space: Space) -> u32 {
        self.spaces.push(space);
        self.spaces.len() as u32 - 1
    }

    fn place_box(&mut self, scene: &Scene, id: FragmentId, it: &BoxFragment, outer: u32) -> u32 {
        let (style, rect) = (scene.style(id), scene.fragments[id].rect);
        let mut own = outer;
        if style.position == Position::Sticky {
            let space = &self.spaces[own as usize];
            own = self.add(space.shifted(stick(rect, it.sticky_limit, space.view, style)));
        }
        // Layout leaves a thumb at the start, so that a drag needs only painting.
        let fragment = &scene.fragments[id];
        if fragment.pseudo == Some(Pseudo::SliderThumb)
            && let Some((track, _)) = scene.layout.slider(fragment.node)
        {
            let way = (track.width - rect.width) * scene.slider_fraction(fragment.node);
            let x = if style.is_rtl() { -way } else { way };
            own = self.add(self.spaces[own as usize].shifted(Point { x, y: 0. }));
        }
        if !style.has_transform() || matches!(it.level, Level::Inline { .. }) {
            return own;
        }
        let (width, height) = (rect.width, rect.height);
        let to_corner = Affine::translation(-rect.x, -rect.y);
        let matrix = Affine::translation(rect.x, rect.y)
            .after(style.matrix(Size { width, height }))
            .after(to_corner);
        let mut space = self.spaces[own as usize].clone();
        let corner = space.device.bounds(rect);
        space.screen = space.screen.after(matrix);
        let device = space.device.after(matrix);
        if device.inverse().is_none() {
            space.clip = Clip::default();
        } else if device.is_upright() {
            space.device = device;
        } else {
            // Chromium moves such a box to a whole pixel before it transforms it.
            let (x, y) = (nearest(corner.x) - corner.x, nearest(corner.y) - corner.y);
            let stretch = device.stretch();
            space.device = Affine::scaling(stretch.x, stretch.y).after(to_corner);
            let back = space.device.inverse().unwrap_or(Affine::IDENTITY);
            let matrix = Affine::translation(x, y).after(device).after(back);
            space.clip = Clip::turned(&space.clip, matrix);
            space.turn = Some(Turn {
                fragment: id,
                matrix,
                outer: own,
            });
        }
        self.add(space)
    }

    /// What lies just outside the clip still blurs into view.
    fn make_room_for_filter(&mut self, scene: &Scene, id: FragmentId, own: u32) -> u32 {
        let (spread, space) = (
            filter::spread(&scene.style(id).filter),
            &self.spaces[own as usize],
        );
        if spread <= 0. || space.clip.rect.is_empty() {
            return own;
        }
        self.late_clips.insert(id, space.clip.clone());
        let room = (spread * space.device.0[0]).min(MAX_FILTER_ROOM * scene.scale);
        let clip = grow(space.clip.rect, room.ceil()).into();
        self.add(Space {
            clip,
            ..space.clone()
        })
    }

    fn place_content(&mut self, scene: &Scene, id: FragmentId, it: &BoxFragment, own: u32) -> u32 {
        let (style, fragment) = (scene.style(id), &scene.fragments[id]);
        let one_line = it.content == Content::Field && scene.dom.tag(fragment.node) != "textarea";
        let overflow = match it.content {
            _ if one_line => [Overflow::Auto, Overflow::Hidden],
            Content::Field if style.overflow_y == Overflow::Visible => [Overflow::Auto; 2],
            Content::Select => [Overflow::Clip; 2],
            Content::Image | Content::Widget => return own,
            _ => [style.overflow_x, style.overflow_y],
        };
        let is_row = matches!(
            style.display,
            Display::TableRow
                | Display::TableRowGroup
                | Display::TableHeaderGroup
                | Display::TableFooterGroup
        );
        if overflow == [Overflow::Visible; 2] || is_row || matches!(it.level, Level::Inline { .. })
        {
            return own;
        }
        let mut space = self.spaces[own as usize].clone();
        let (port, content) = (fragment.padding_rect(), fragment.content_rect());
        let mut rect = port;
        if one_line || it.content == Content::Select {
            (rect.x, rect.width) = (content.x, content.width);
        }
        const FAR: f32 = 1e6;
        if overflow[0] == Overflow::Visible {
            (rect.x, rect.width) = (rect.x - FAR, 2. * FAR);
        }
        if overflow[1] == Overflow::Visible {
            (rect.y, rect.height) = (rect.y - FAR, 2. * FAR);
        }
        let shape = match rect == port {
            true => border_shape(fragment.rect, style, space.device)
                .inset(device_widths(it.border, space.device)),
            false => Rounded::from(snapped(space.device, rect)),
        };
        space.clip = space.clip.and(&shape);
        space.screen_clip = space.screen_clip.intersection(space.screen.bounds(rect));
        if !overflow.contains(&Overflow::Clip) {
            let mut scroller = Scroller::new(fragment.node, port, it.overflow, overflow);
            let wish = scene.inputs.scroll.get(&fragment.node);
            let wish = wish.filter(|_| fragment.pseudo.is_none());
            let bars = match one_line {
                true => ScrollbarWidth::None,
                false => style.scrollbar_width,
            };
            let wish = wish.copied().unwrap_or_default();
            scroller.settle(wish, scene.scale, space.screen, bars);
            let Point { x, y } = scroller.offset;
            space.view = content;
            space = space.shifted(Point { x: -x, y: -y });
            if fragment.pseudo.is_none() {
                self.scrollers.push(scroller);
            }
        }
        self.add(space)
    }
}
