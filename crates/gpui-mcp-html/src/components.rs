//! Custom elements that Rust draws.

use crate::{holder, runtime::Runtime, units};
use gpui::{
    AnyElement, App, AvailableSpace, Bounds, Div, ElementId, GridPlacement, Pixels, Styled, Window,
    prelude::*, px, size,
};
use gpui_mcp_html_layout::host::{Font, Room};
use gpui_mcp_html_markup::{geometry::Size, style::FontStyle};
use gpui_mcp_html_page::Component;
use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    rc::Rc,
};

type Factory = Rc<dyn Fn(&CustomElement, &mut Window, &mut App) -> Vec<AnyElement>>;

/// The custom elements that a document may use.
#[derive(Clone, Default)]
pub struct ComponentRegistry {
    pub(crate) factories: BTreeMap<String, Factory>,
}

impl ComponentRegistry {
    /// A registry with no custom elements yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The factory gives the element's children, on each frame. CSS draws the element's own
    /// box, and lays the children out as a block, a flex container or a grid.
    pub fn register(
        &mut self,
        tag: impl Into<String>,
        factory: impl Fn(&CustomElement, &mut Window, &mut App) -> Vec<AnyElement> + 'static,
    ) {
        let tag = tag.into().to_ascii_lowercase();
        self.factories.insert(tag, Rc::new(factory));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.factories.is_empty()
    }
}

/// The element that a factory is called for.
pub struct CustomElement(Component);

impl CustomElement {
    /// With bindings applied.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.0.attributes.iter().find(|(known, _)| known == name);
        found.map(|(_, value)| value.as_str())
    }

    /// Puts a child into one of the element's `grid-template-areas`. If there is none of that
    /// name, the child is placed as any other.
    pub fn in_area<E: Styled>(&self, name: &str, child: E) -> E {
        let mut areas = self.0.style.grid_template_areas.areas.iter();
        let Some(area) = areas.find(|area| &*area.name == name) else {
            return child;
        };
        let line = |track: u16| GridPlacement::Line(track as i16 + 1);
        let lines = |tracks: &Range<u16>| line(tracks.start)..line(tracks.end);
        (child.grid_column(lines(&area.columns))).grid_row(lines(&area.rows))
    }
}

/// For each component, the last room that layout asked about, and the answer.
pub(crate) type Measurements = HashMap<u64, ((Room, Room), Size)>;

/// The GPUI elements of one frame.
pub(crate) struct Built {
    elements: HashMap<u64, AnyElement>,
    /// Those that have been prepainted.
    placed: HashMap<u64, AnyElement>,
    measurements: Measurements,
}

impl Built {
    pub fn new(measurements: Measurements) -> Self {
        Self {
            elements: HashMap::new(),
            placed: HashMap::new(),
            measurements,
        }
    }

    /// Calls the factories of the components that have no element yet, and says if any had none.
    pub fn add(&mut self, runtime: &Runtime, window: &mut Window, cx: &mut App) -> bool {
        let mut components = runtime.page.borrow().components();
        components.retain(|component| !self.elements.contains_key(&component.key));
        let any = !components.is_empty();
        for component in components {
            let Some(factory) = runtime.components.factories.get(&component.tag) else {
                continue;
            };
            let (key, holder) = (component.key, styled_holder(&component, runtime, window));
            let children = factory(&CustomElement(component), window, cx);
            // An id that the tree does not show, which keeps the children's state apart.
            let id = ElementId::View((key | 1 << 32).into());
            let element = holder.id(id).children(children).into_any_element();
            self.elements.insert(key, element);
            let before = self.measurements.get(&key).copied();
            if before.is_none_or(|(room, size)| self.measure(key, room, window, cx) != size) {
                runtime.page.borrow_mut().remeasure();
                self.measure(key, before.map_or(UNLIMITED, |(room, _)| room), window, cx);
            }
        }
        any
    }

    pub fn measure(
        &mut self,
        key: u64,
        room: (Room, Room),
        window: &mut Window,
        cx: &mut App,
    ) -> Size {
        let Some(element) = self.elements.get_mut(&key) else {
            return Size::default();
        };
        let space = |room| match room {
            Room::Exactly(length) => AvailableSpace::Definite(px(length)),
            Room::MinContent => AvailableSpace::MinContent,
            Room::AtMost(_) | Room::MaxContent => AvailableSpace::MaxContent,
        };
        let mut found = element.layout_as_root(size(space(room.0), space(room.1)), window, cx);
        if let Room::AtMost(width) = room.0
            && found.width > px(width)
        {
            let narrower = size(space(Room::Exactly(width)), space(room.1));
            found = element.layout_as_root(narrower, window, cx);
        }
        let found = units::to_size(found);
        // With both lengths given, the answer says nothing about the content.
        if !matches!(room, (Room::Exactly(_), Room::Exactly(_))) {
            self.measurements.insert(key, (room, found));
        }
        found
    }

    /// Those of the components that still exist.
    pub fn measurements(&mut self) -> Measurements {
        let mut kept = std::mem::take(&mut self.measurements);
        kept.retain(|key, _| self.elements.contains_key(key));
        kept
    }

    /// False if it has no element, or has been placed already, as in a view transition.
    pub fn prepaint(
        &mut self,
        key: u64,
        place: Bounds<Pixels>,
        window: &mut Window,
        cx: &mut App,
    ) -> bool {
        let Some(mut element) = self.elements.remove(&key) else {
            return false;
        };
        element.layout_as_root(place.size.map(AvailableSpace::Definite), window, cx);
        element.prepaint_at(place.origin, window, cx);
        self.placed.insert(key, element);
        true
    }

    pub fn paint(&mut self, key: u64, window: &mut Window, cx: &mut App) {
        if let Some(mut element) = self.placed.remove(&key) {
            element.paint(window, cx);
        }
    }
}

const UNLIMITED: (Room, Room) = (Room::MaxContent, Room::MaxContent);

fn styled_holder(Component { style, .. }: &Component, runtime: &Runtime, window: &Window) -> Div {
    let font = Font {
        families: style.font_family.clone(),
        size: style.font_size,
        weight: style.font_weight,
        italic: style.font_style != FontStyle::Normal,
        features: style.font_features(),
    };
    let mut fonts = runtime.fonts.borrow_mut();
    holder::of(
        style,
        fonts.resolve(&font, window),
        fonts.metrics(&font, window),
    )
}
