//! The pointer: hovering, pressing, dragging and the cursor.

use crate::{
    EventKind, Modifiers, Page,
    keys::Key,
    kind::{Kind, holds, is_disabled, labelled, lineage, operated},
    selection::Selection,
};
use gpui_mcp_html_markup::{NodeId, State, geometry::Point, style::Cursor};
use gpui_mcp_html_paint::Region;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub struct Pointer {
    at: Option<Point>,
    pub hovered: Option<Key>,
    press: Option<Press>,
    /// What Space holds down.
    pub key_held: Option<Key>,
    /// The scroll container whose scrollbars show.
    pub bar: Option<Key>,
    /// The elements that have a flag for the pointer or the focus.
    pub flagged: FxHashMap<NodeId, State>,
}

struct Press {
    key: Key,
    count: u32,
    backdrop: bool,
    drag: Drag,
}

#[derive(Clone)]
enum Drag {
    None,
    /// With what stays selected.
    Text(Key, Range<usize>),
    /// Over the document's text, with what stays selected.
    Selection(Selection),
    /// With how far from the thumb's centre it was gripped.
    Slider(Key, f32),
    /// Whether it is the vertical one, and where its thumb was gripped.
    Scrollbar(bool, f32),
    /// Over the options of a list box.
    Options(Key),
    /// In a select's popup, which takes the option under the release.
    Popup,
}

impl Page {
    fn hit(&self, at: Point) -> Option<&Region> {
        let mut under = self
            .picture
            .regions
            .iter()
            .rev()
            .filter(|it| it.contains(at));
        under.find(|it| !self.is_inert(it.node))
    }

    /// The canvas around the root's box is the root's too.
    pub(crate) fn node_at(&self, at: Point) -> Option<NodeId> {
        let viewport = self.picture.geometry.scrollers().first()?.port;
        let canvas = Some(self.dom.root()).filter(|_| viewport.contains(at));
        self.hit(at).map(|region| region.node).or(canvas)
    }

    /// Gives whether another element is hovered now.
    pub(crate) fn update_hover(&mut self) -> bool {
        let under = match (&self.pointer.press, self.pointer.at) {
            (
                Some(Press {
                    drag: Drag::Slider(..) | Drag::Scrollbar(..),
                    ..
                }),
                _,
            ) => return false,
            (_, Some(at)) if self.popup_at(at).is_some() => self.popup.as_ref().map(|it| it.select),
            (_, at) => at
                .and_then(|at| self.node_at(at))
                .map(|it| self.dom.key(it)),
        };
        std::mem::replace(&mut self.pointer.hovered, under) != under
    }

    /// Sets the flags of `:hover`, `:active` and the focus. Gives whether any changed.
    pub(crate) fn update_flags(&mut self) -> bool {
        let mut wanted: FxHashMap<NodeId, State> = FxHashMap::default();
        let mut add = |node, flag| {
            let state = wanted.entry(node).or_default();
            *state = *state | flag;
        };
        let pressed = self
            .pointer
            .press
            .as_ref()
            .filter(|it| !matches!(it.drag, Drag::Scrollbar(..)));
        let focus = self.focus.key.filter(|_| self.focus.active);
        for (key, flag) in [
            (self.pointer.hovered, State::HOVER),
            (
                pressed.map(|it| it.key).or(self.pointer.key_held),
                State::ACTIVE,
            ),
            (focus, State::FOCUS_WITHIN),
        ] {
            for node in key
                .and_then(|key| self.node(key))
                .into_iter()
                .flat_map(|it| lineage(&self.dom, it))
            {
                add(node, flag);
                if self.dom.tag(node) == "label" && flag != State::FOCUS_WITHIN {
                    labelled(&self.dom, node)
                        .into_iter()
                        .for_each(|it| add(it, flag));
                }
            }
        }
        if let Some(node) = focus.and_then(|key| self.node(key)) {
            add(
                node,
                State::FOCUS.with(State::FOCUS_VISIBLE, self.focus.visible),
            );
        }
        let mut flipped = false;
        for &node in self.pointer.flagged.keys().chain(wanted.keys()) {
            let state = wanted.get(&node).copied().unwrap_or_default();
            for flag in [
                State::HOVER,
                State::ACTIVE,
                State::FOCUS,
                State::FOCUS_VISIBLE,
                State::FOCUS_WITHIN,
            ] {
                flipped |= self.dom.set_state(node, flag, state.contains(flag));
            }
        }
        self.pointer.flagged = wanted;
        flipped
    }

    /// Never `Auto`.
    pub fn cursor(&self) -> Cursor {
        match self.pointer.press.as_ref().map(|it| &it.drag) {
            Some(Drag::Text(..)) => return Cursor::Text,
            Some(Drag::Selection(_)) if self.selection.is_some_and(|it| !it.is_empty()) => {
                return Cursor::Text;
            }
            Some(Drag::Scrollbar(..)) => return Cursor::Default,
            _ => {}
        }
        let bare = |at: &Point| self.popup_at(*at).is_none() && self.scrollbar_at(*at).is_none();
        let node = self.pointer.at.filter(bare).and(self.pointer.hovered);
        let node = node.and_then(|key| self.node(key));
        match node.and_then(|it| Some((it, self.styles.get(it)?.cursor))) {
            Some((node, Cursor::Auto)) if Kind::of(&self.dom, node).is_field() => Cursor::Text,
            Some((node, Cursor::Auto)) if self.points_at_text() && self.is_selectable(node) => {
                Cursor::Text
            }
            None | Some((_, Cursor::Auto)) => Cursor::Default,
            Some((_, cursor)) => cursor,
        }
    }

    fn points_at_text(&self) -> bool {
        let region = self.pointer.at.and_then(|at| self.hit(at));
        region.is_some_and(|it| it.text)
    }

    /// The scroll container with a scrollbar here, and whether that is the vertical one.
    fn scrollbar_at(&self, at: Point) -> Option<(NodeId, bool)> {
        let chain = self.scroll_chain(self.node_at(at)?);
        chain
            .into_iter()
            .filter(|it| !self.is_inert(*it))
            .find_map(|node| {
                let scroller = self.picture.geometry.scroller(node)?;
                let bars = [(scroller.vertical, true), (scroller.horizontal, false)];
                let mut under = bars
                    .into_iter()
                    .filter(|(bar, _)| bar.is_some_and(|it| it.track.contains(at)));
                Some((node, under.next()?.1))
            })
    }

    pub(crate) fn show_bars(&mut self, scroller: Option<NodeId>) {
        let key = scroller.map(|it| self.dom.key(it));
        if std::mem::replace(&mut self.pointer.bar, key) != key {
            self.repaint();
        }
    }

    pub(crate) fn pointer_move(&mut self, at: Option<Point>) -> bool {
        self.pointer.at = at;
        self.update_hover();
        if let Some(option) = at.and_then(|at| self.popup_at(at)?.option_at(at)) {
            self.highlight(option);
        }
        if let Some(swatch) = at.and_then(|at| self.popup_at(at)?.swatch_at(at)) {
            self.highlight_swatch(Some(swatch));
        }
        if let Some(press) = &self.pointer.press {
            let (key, count, drag) = (press.key, press.count, press.drag.clone());
            return at.and_then(|at| self.drag(key, count, drag, at)).is_some();
        }
        // Bars that scrolling brought out stay while the pointer is over their container.
        let over = |node: &NodeId| {
            let scroller = self.picture.geometry.scroller(*node);
            at.zip(scroller)
                .is_some_and(|(at, it)| it.port.contains(at))
        };
        let shown = self.pointer.bar.and_then(|key| self.node(key)).filter(over);
        self.show_bars(
            at.and_then(|at| self.scrollbar_at(at))
                .map(|it| it.0)
                .or(shown),
        );
        false
    }

    fn drag(&mut self, pressed: Key, count: u32, drag: Drag, at: Point) -> Option<()> {
        match drag {
            Drag::None | Drag::Popup => return None,
            Drag::Text(key, origin) => self.drag_in_field(self.node(key)?, at, origin, count),
            Drag::Selection(origin) => self.drag_selection(origin, at, count)?,
            Drag::Options(key) => self.drag_over_option(self.node(key)?, self.node_at(at)?),
            Drag::Slider(key, grip) => {
                let node = self.node(key)?;
                let (x, length) = self.along_slider(node, at)?;
                let value = self.bounds(node).at(((x - grip) / length).into());
                self.choose(node, &value.into());
            }
            Drag::Scrollbar(vertical, grip) => {
                self.drag_scrollbar(self.node(pressed)?, vertical, grip, at)?
            }
        }
        Some(())
    }

    /// How far a point is along the way that a range's thumb takes, and that way's length.
    fn along_slider(&self, node: NodeId, at: Point) -> Option<(f32, f32)> {
        let x = self
            .picture
            .geometry
            .screen_to_content(&self.layout, node, at)?
            .x;
        let (rect, thumb) = self.layout.slider(node)?;
        Some((
            if self.is_rtl(node) {
                rect.right() - x
            } else {
                x - rect.x
            } - thumb / 2.,
            (rect.width - thumb).max(1.),
        ))
    }

    pub(crate) fn pointer_down(&mut self, at: Point, count: u32, modifiers: Modifiers) -> bool {
        // A release can be lost, as when another window takes the pointer.
        self.pointer.press = None;
        self.pointer_move(Some(at));
        self.focus.by_keyboard = false;
        let Some(node) = self.node_at(at) else {
            self.dismiss_popovers(&[]);
            return self.close_popup();
        };
        if self.popup_at(at).is_none() {
            self.press_outside_popovers(node);
        }
        let mut press = Press {
            key: self.dom.key(node),
            count,
            backdrop: self.hit(at).is_some_and(|region| region.backdrop),
            drag: Drag::None,
        };
        if let Some(popup) = self.popup.as_ref().filter(|_| self.popup_at(at).is_some()) {
            (press.key, press.drag) = (popup.select, Drag::Popup);
        } else if self.close_popup() {
            return true;
        } else if let Some((scroller, vertical)) = self.scrollbar_at(at)
            && !self.is_crowded(node, vertical)
        {
            let grip = self
                .grip_scrollbar(scroller, vertical, at)
                .unwrap_or_default();
            (press.key, press.drag) = (self.dom.key(scroller), Drag::Scrollbar(vertical, grip));
        } else {
            press.drag = self.press_element(node, at, count, modifiers);
            self.set_active(true);
        }
        if !matches!(press.drag, Drag::Text(..)) {
            self.drag(press.key, count, press.drag.clone(), at);
        }
        self.pointer.press = Some(press);
        true
    }

    /// Scrollbars lie over the content, and leave the press to what takes clicks and is so thin
    /// that its middle can be under one.
    fn is_crowded(&self, node: NodeId, vertical: bool) -> bool {
        let listener = || lineage(&self.dom, node).find(|it| self.listens(*it, EventKind::Click));
        let target = operated(&self.dom, node).or_else(listener);
        let rect = target.and_then(|it| self.layout.rect_of(it));
        rect.is_some_and(|rect| if vertical { rect.width } else { rect.height } <= 24.)
    }

    fn press_element(&mut self, node: NodeId, at: Point, count: u32, modifiers: Modifiers) -> Drag {
        let control = operated(&self.dom, node).filter(|it| !is_disabled(&self.dom, *it));
        self.move_focus_near(control.filter(|it| self.can_focus(*it)).unwrap_or(node));
        let Some(control) = control.filter(|it| holds(&self.dom, *it, node)) else {
            let origin = self.press_text(node, at, count, modifiers.shift);
            return origin.map_or(Drag::None, Drag::Selection);
        };
        let key = self.dom.key(control);
        match Kind::of(&self.dom, control) {
            Kind::Field(_) => {
                Drag::Text(key, self.press_field(control, at, count, modifiers.shift))
            }
            Kind::Range => {
                let part = self
                    .looks
                    .fractions
                    .get(&control)
                    .copied()
                    .unwrap_or_default();
                let off = self
                    .along_slider(control, at)
                    .map(|(x, length)| x - part * length);
                let thumb = self.layout.slider(control).map_or(0., |it| it.1);
                Drag::Slider(key, off.filter(|off| off.abs() <= thumb / 2.).unwrap_or(0.))
            }
            Kind::ListBox => {
                self.press_option(control, node, modifiers);
                Drag::Options(key)
            }
            Kind::Select => {
                self.open_popup(control);
                Drag::None
            }
            _ => Drag::None,
        }
    }

    pub(crate) fn pointer_up(&mut self, at: Point) -> bool {
        let Some(press) = self.pointer.press.take() else {
            return false;
        };
        self.pointer_move(Some(at));
        if let Some(popup) = self.popup_at(at) {
            if let Some(option) = popup.option_at(at) {
                self.pick(option);
            } else if let Some(swatch) = popup.swatch_at(at) {
                self.pick_swatch(swatch);
            }
            return true;
        }
        match press.drag {
            Drag::Scrollbar(..) | Drag::Popup => return true,
            Drag::Slider(key, _) | Drag::Options(key) => {
                self.node(key).into_iter().for_each(|it| self.commit(it))
            }
            Drag::None | Drag::Text(..) | Drag::Selection(_) => {}
        }
        if press.backdrop && self.hit(at).is_some_and(|region| region.backdrop) {
            self.dismiss_modal(true);
            return true;
        }
        // As in browsers, the click goes to what holds both ends of the press.
        let ends = self.node(press.key).zip(self.node_at(at));
        let both = ends
            .and_then(|(from, to)| lineage(&self.dom, from).find(|it| holds(&self.dom, *it, to)));
        if let Some(node) =
            both.filter(|it| !lineage(&self.dom, *it).any(|it| self.swallows_presses(it)))
        {
            self.click(node);
            if press.count == 2 {
                self.bubble(node, EventKind::DoubleClick, self.value_of(node));
            }
        }
        true
    }

    pub(crate) fn wheel(&mut self, at: Point, delta: Point) -> bool {
        if self.popup_at(at).is_some() {
            self.scroll_popup(delta.y);
            return true;
        }
        self.pointer.at = Some(at);
        let closed = self.close_popup();
        self.node_at(at)
            .is_some_and(|node| self.scroll_from(node, |_| delta))
            || closed
    }
}
