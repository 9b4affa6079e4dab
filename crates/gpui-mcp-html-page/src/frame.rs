//! Makes a frame, doing again only what has changed.

use crate::{
    Component, Covers, Environment, Frame, Page,
    kind::{holds, lineage},
};
use gpui_mcp_html_layout::{
    Level,
    host::{Font, Host},
};
use gpui_mcp_html_markup::{Damage, FontUnits, NodeId, UnitFont, style::Display};
use std::{cell::RefCell, time::Duration};

/// Layout can move the focus, which scrolls, which brings new rows, which need layout.
const MOST_PASSES: usize = 12;
const KNOWN_FONTS: usize = 32;

impl Page {
    /// Applies the bindings and the styles, so that [`Page::components`] is up to date.
    /// [`Page::frame`] does it too.
    pub fn update(&mut self, environment: &Environment, host: &mut dyn Host) {
        self.apply(environment);
        self.restyle(environment, host);
    }

    fn apply(&mut self, environment: &Environment) {
        let old = self.environment.replace(*environment);
        if old.is_none_or(|old| {
            (old.viewport, old.scale) != (environment.viewport, environment.scale)
        }) {
            self.damage = Damage::Layout;
            self.popup = None;
        }
        let alters = self.stale.is_some() || self.pending.is_some();
        if alters && old.is_some() && !environment.reduced_motion && self.named.is_none() {
            let known = self.named_in_picture.take();
            self.named = Some(known.unwrap_or_else(|| self.named_elements()));
            self.named_in_picture.clone_from(&self.named);
        }
        if let Some(compiled) = self.pending.take() {
            self.take_over(compiled);
        } else if let Some(stale) = self.stale.take() {
            self.apply_bindings(&stale);
        }
        if alters {
            // Attributes such as `aria-label` change no picture.
            self.forget_description();
        }
        self.set_active(environment.focused);
    }

    pub fn frame(&mut self, environment: &Environment, host: &mut dyn Host) -> Frame {
        self.update(environment, host);
        if self.picture.transitioning {
            self.repaint();
        }
        let mut unfinished = false;
        if self.is_damaged() {
            let components = self.shown_components();
            unfinished = !self.settle(environment, host);
            self.start_transition();
            self.paint(environment, host);
            // What lies under a pointer at rest can change too.
            if self.update_hover() {
                self.restyle(environment, host);
                if self.is_damaged() {
                    unfinished = !self.settle(environment, host);
                    self.paint(environment, host);
                }
            }
            if unfinished {
                self.repaint();
            }
            unfinished |= components != self.shown_components();
        }
        self.named = None;
        self.altered.clear();
        let runs = unfinished || self.picture.transitioning;
        let next = self.styles.next_frame(environment.now);
        Frame {
            items: self.picture.items.clone(),
            next_frame: runs.then_some(Duration::ZERO).or(next),
            settling: runs || self.styles.settling(),
        }
    }

    fn restyle(&mut self, environment: &Environment, host: &mut dyn Host) {
        self.update_flags();
        let state = RefCell::new((host, &mut self.font_units));
        let measure = |font: &UnitFont| {
            let (host, known) = &mut *state.borrow_mut();
            if let Some((_, units)) = known.iter().find(|(other, _)| other == font) {
                return *units;
            }
            // An animated font size makes a new font on every frame.
            known.truncate(KNOWN_FONTS);
            known.insert(0, (font.clone(), font_units(font, *host)));
            known[0].1
        };
        let (media, now) = (media(environment), environment.now);
        let damage = self
            .styles
            .restyle_with(&mut self.dom, &media, now, &measure);
        self.damage = self.damage.max(damage);
    }

    /// Lays out until all that depends on layout is at rest. False if it is not yet.
    fn settle(&mut self, environment: &Environment, host: &mut dyn Host) -> bool {
        (self.looks.viewport, self.looks.scale) = (environment.viewport, environment.scale);
        for pass in 1..=MOST_PASSES {
            self.mend_field(host);
            if self.damage == Damage::Layout {
                (self.layout).update(
                    &self.dom,
                    &self.styles,
                    &self.boxes,
                    environment.viewport,
                    host,
                );
                self.damage = Damage::Paint;
            }
            self.check_fonts(host);
            if pass == MOST_PASSES {
                break;
            }
            if !(self.fit_containers()
                || self.fit_lists()
                || self.settle_focus()
                || self.reveal_focus()
                || self.field_damage.is_some())
            {
                return true;
            }
            self.restyle(environment, host);
        }
        false
    }

    fn fit_containers(&mut self) -> bool {
        let layout = &self.layout;
        self.styles.fit_containers(&mut self.dom, |node| {
            let fragment = &layout.fragments()[layout.fragments_of(node).next()?];
            // An inline box is as wide as its content, so a query about it might never settle.
            let is_inline = matches!(fragment.as_box()?.level, Level::Inline { .. });
            (!is_inline).then(|| fragment.content_rect().width)
        })
    }

    fn paint(&mut self, environment: &Environment, host: &mut dyn Host) {
        self.looks.now = environment.now;
        self.update_scroll_looks();
        self.looks.scrollbars = Vec::from_iter(self.pointer.bar.and_then(|key| self.node(key)));
        self.looks.editing = self.editing();
        self.looks.selected = self.selected_ranges();
        self.looks.popup = self.open_select();
        let (dom, styles, layout, looks) = (&self.dom, &self.styles, &self.layout, &self.looks);
        self.picture = if self.damage == Damage::None {
            let last = std::mem::take(&mut self.picture);
            (self.painter).paint_again(last, (dom, styles, layout, looks), host)
        } else {
            self.named_in_picture = None;
            self.painter.paint(dom, styles, layout, looks, host)
        };
        for warning in std::mem::take(&mut self.picture.diagnostics) {
            self.warn(warning);
        }
        if let Some((popup, drawn)) = self.popup.as_mut().zip(self.picture.popup.as_ref()) {
            popup.scroll = drawn.scroll;
        }
        self.clamp_scrolls();
        self.damage = Damage::None;
        self.forget_description();
    }

    pub(crate) fn forget_description(&mut self) {
        self.accessible = None;
        #[cfg(feature = "bridge")]
        {
            self.description = None;
        }
    }

    fn shown_components(&self) -> Vec<NodeId> {
        let shown = |node: &NodeId| {
            let outermost =
                !(self.dom.ancestors(*node)).any(|it| self.boxes.components.contains(&it));
            outermost
                && self
                    .styles
                    .get(*node)
                    .is_some_and(|it| it.display != Display::None)
        };
        let mut nodes: Vec<_> = self
            .boxes
            .components
            .iter()
            .copied()
            .filter(shown)
            .collect();
        nodes.sort_unstable_by_key(|node| self.dom.key(*node));
        nodes
    }

    /// The custom elements that are displayed. When a frame adds some, as the rows of a virtual
    /// list can, it asks for the next one at once.
    pub fn components(&self) -> Vec<Component> {
        let component = |node| {
            let element = self.dom.element(node)?;
            Some(Component {
                key: element.key(),
                tag: element.tag().into(),
                attributes: element
                    .attributes()
                    .map(|(n, v)| (n.into(), v.into()))
                    .collect(),
                style: self.styles.get(node)?.clone(),
            })
        };
        self.shown_components()
            .into_iter()
            .filter_map(component)
            .collect()
    }

    /// The content of a component has changed, and may need another size.
    pub fn remeasure(&mut self) {
        self.damage = Damage::Layout;
    }

    pub fn covers(&self, component: u64) -> Covers {
        let placed = |node| Some((node, self.picture.geometry.of_node(&self.layout, node)?));
        let Some((node, placed)) = self.node(component).and_then(placed) else {
            return Vec::new();
        };
        let regions = &self.picture.regions;
        let own = regions
            .iter()
            .rposition(|it| holds(&self.dom, node, it.node));
        let disabled = lineage(&self.dom, node).any(|it| self.swallows_presses(it));
        let Some(own) = own.filter(|_| !self.is_inert(node) && !disabled) else {
            return vec![placed.rect];
        };
        let above = regions[own + 1..]
            .iter()
            .map(|it| it.rect.intersection(it.clip));
        let all = above.chain(self.picture.popup.as_ref().map(|popup| popup.rect));
        all.filter(|rect| !rect.intersection(placed.rect).is_empty())
            .collect()
    }
}

fn media(environment: &Environment) -> gpui_mcp_html_markup::Environment {
    gpui_mcp_html_markup::Environment {
        viewport: environment.viewport,
        scale: environment.scale,
        dark: environment.dark,
        reduced_motion: environment.reduced_motion,
    }
}

fn font_units(font: &UnitFont, host: &mut dyn Host) -> FontUnits {
    let font = Font {
        families: font.families.clone(),
        size: font.size,
        weight: font.weight,
        italic: font.italic,
        features: Vec::new(),
    };
    FontUnits {
        ch: host.shape("0", &font).width,
        ex: host.metrics(&font).x_height,
    }
}
