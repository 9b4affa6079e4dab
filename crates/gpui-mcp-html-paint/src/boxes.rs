//! What one fragment draws under its children, and over them.

use crate::{
    Region,
    border::{Border, focus_ring},
    list::Shape,
    pass::Pass,
    rounded::{Rounded, all_sides, around, each_side, grow, nearest, sides, snapped},
    scene::{Edges, device_widths},
    shade::rgb,
    shadow,
};
use gpui_mcp_html_layout::{BoxFragment, Content, FragmentId, Kind, Side};
use gpui_mcp_html_markup::{
    Affine, ComputedStyle, NodeId, Pseudo,
    color::Color,
    geometry::{Rect, Sides},
    style::{BackgroundBox, BorderCollapse, BorderStyle, Display, EmptyCells},
};

fn has_background(style: &ComputedStyle) -> bool {
    style.background_color.a > 0. || style.background_layers().next().is_some()
}

impl Pass<'_> {
    /// The root's background, or else the body's, covers the viewport.
    pub fn canvas_background(&mut self) {
        let (scene, root) = (self.scene, self.scene.dom.root());
        let (viewport, root_style) = (scene.device_viewport(), scene.styles.get(root));
        let paper = match root_style.is_some_and(|style| style.dark) {
            true => rgb(0x121212),
            false => Color::WHITE,
        };
        let size = scene.inputs.viewport;
        let rect = Rect::new(0., 0., size.width, size.height);
        self.regions.push(Region {
            node: root,
            backdrop: false,
            text: false,
            rect,
            clip: rect,
            shape: rect.into(),
            from_screen: Affine::IDENTITY,
        });
        if !root_style.is_some_and(|style| has_background(style)) {
            self.canvas_owner = scene.dom.body().unwrap_or(root);
        }
        let style = scene.styles.get(self.canvas_owner);
        let color = style.map_or(Color::TRANSPARENT, |style| style.background_color);
        if color.a < 1. {
            self.canvas.fill(&viewport.into(), paper);
        }
        self.canvas.fill(&viewport.into(), color);
        let (Some(style), Some(id)) = (style, scene.layout.fragments_of(root).next()) else {
            return;
        };
        let (fragment, device) = (&scene.fragments[id], self.geometry.space(id).device);
        let Some(it) = fragment.as_box() else { return };
        let edges = Edges::new(fragment.rect, it, scene.style(id), device);
        for layer in style.background_layers().rev() {
            if let Some(layer) = self.layer(self.canvas_owner, &layer, &edges, device) {
                layer.paint(&mut self.canvas);
            }
        }
    }

    /// Shadows, background and border.
    pub fn background(&mut self, id: FragmentId) {
        self.decorate_box(id);
        self.check_bitmaps(self.scene.fragments[id].node);
    }

    fn decorate_box(&mut self, id: FragmentId) {
        let (fragment, style) = (&self.scene.fragments[id], self.scene.style(id));
        let it = match &fragment.kind {
            Kind::Box(it) => it,
            Kind::CollapsedBorder(side) => return self.collapsed_border(id, *side),
            Kind::Text(_) | Kind::Bullet(_) => return,
        };
        let mut reach = 1_f32;
        for it in style.box_shadow.iter() {
            reach = reach.max(it.x.abs().max(it.y.abs()) + it.spread + 1.5 * it.blur + 1.);
        }
        if !self.enter(id, reach) {
            return;
        }
        self.add_region(id);
        if style.empty_cells == EmptyCells::Hide
            && style.display == Display::TableCell
            && it.content == Content::Children
            && fragment.end == id + 1
        {
            return;
        }
        let native = self.look(id);
        let is_bare = style.box_shadow.is_empty() && it.border == Sides::default();
        let is_swatch = fragment.pseudo == Some(Pseudo::Swatch);
        if is_bare && native.is_none() && !is_swatch && !has_background(style) {
            return;
        }
        let device = self.geometry.space(id).device;
        let rect = match it.content {
            Content::Table { grid, .. } => grid,
            Content::Fieldset { frame, .. } => frame,
            _ => fragment.rect,
        };
        let mut edges = Edges::new(rect, it, style, device);
        let mut border = Border {
            widths: each_side(&edges.widths),
            styles: each_side(&style.border_style),
            colors: each_side(&style.border_color),
        };
        if self.scene.dom.tag(fragment.node) == "hr" {
            // Chromium gives relief in `currentColor` this grey.
            for (color, line) in border.colors.iter_mut().zip(border.styles) {
                if line == BorderStyle::Inset && *color == style.color {
                    *color = rgb(0xeeeeee);
                }
            }
        }
        let collapses = matches!(
            it.content,
            Content::CollapsedPart
                | Content::Table {
                    collapsed: true,
                    ..
                }
        );
        if collapses {
            // Half a pixel of border goes to the cell, so that no gap shows beside it.
            edges.widths = device_widths(sides(each_side(&it.border).map(f32::floor)), device);
            (border.widths, edges.border) = ([0.; 4], edges.border.rect.into());
        }
        let own = fragment.pseudo.is_some() || fragment.node != self.canvas_owner;
        let color = match style.background_color_clip() {
            _ if is_swatch => rgb(self.scene.color(fragment.node)),
            _ if !own => Color::TRANSPARENT,
            BackgroundBox::Text => Color::TRANSPARENT,
            _ => style.background_color,
        };
        let fills_box = style.background_color_clip() == BackgroundBox::BorderBox;
        let covered = color.a >= 1. && fills_box && !self.translucent;
        let shadows = || (style.box_shadow.iter().rev()).map(|it| shadow::on_device(it, device));
        for it in shadows().filter(|it| !it.inset) {
            shadow::outer(&mut self.canvas, &edges.border, &it, covered);
        }
        if let Some(look) = native {
            return self.control_face(id, look, edges.border.rect, device);
        }

        let cells = self.spaced_cells(id, device);
        let is_plain = fills_box
            && cells.is_none()
            && style.background_layers().next().is_none()
            && !style.box_shadow.iter().any(|it| it.inset)
            && !matches!(it.content, Content::Fieldset { .. });
        if is_plain {
            return border.paint(&mut self.canvas, &edges.border, color);
        }
        let outer = self.canvas.clip.clone();
        for area in cells.unwrap_or_else(|| vec![edges.border.rect]) {
            self.canvas.clip = outer.and(&area.into());
            self.canvas
                .fill(&edges.of(style.background_color_clip()), color);
            if own && !self.canvas.clip.rect.is_empty() {
                let is_framed = border.is_opaque() && !collapses;
                self.background_images(fragment.node, style, &edges, is_framed, device);
            }
        }
        self.canvas.clip = outer;
        for it in shadows().filter(|it| it.inset) {
            shadow::inner(&mut self.canvas, &edges.of(BackgroundBox::PaddingBox), &it);
        }
        self.border_around_legend(it, &border, &edges.border, device);
    }

    fn background_images(
        &mut self,
        node: NodeId,
        style: &ComputedStyle,
        edges: &Edges,
        opaque_border: bool,
        device: Affine,
    ) {
        for layer in style.background_layers().rev() {
            if layer.clip == BackgroundBox::Text {
                continue;
            }
            let Some(placed) = self.layer(node, &layer, edges, device) else {
                continue;
            };
            // That spares the tiles which would only reach under the border.
            let shown = match opaque_border {
                true => edges.of(BackgroundBox::PaddingBox).rect,
                false => edges.border.rect,
            };
            self.canvas.within(&shown.into(), |canvas| {
                canvas.within(&edges.of(layer.clip), |canvas| placed.paint(canvas));
            });
        }
    }

    /// The background of a row or a column shows only behind its cells.
    fn spaced_cells(&self, id: FragmentId, device: Affine) -> Option<Vec<Rect>> {
        use Display::*;
        let (scene, style) = (self.scene, self.scene.style(id));
        let holds_cells = matches!(
            style.display,
            TableRow
                | TableRowGroup
                | TableHeaderGroup
                | TableFooterGroup
                | TableColumn
                | TableColumnGroup
        );
        if !holds_cells
            || style.border_collapse == BorderCollapse::Collapse
            || style.border_spacing == (0., 0.)
        {
            return Option::None;
        }
        let rows = match style.display {
            TableRow => vec![id],
            TableColumn | TableColumnGroup => {
                let is = |id, kinds: &[Display]| kinds.contains(&scene.style(id).display);
                let mut outer = std::iter::successors(Some(id), |it| scene.fragments[*it].parent);
                let table = outer.find(|it| !is(*it, &[TableColumn, TableColumnGroup]))?;
                let parts = scene.layout.children(table);
                let inner = parts.flat_map(|it| scene.layout.children(it).chain([it]));
                let rows = Vec::from_iter(inner.filter(|it| is(*it, &[TableRow])));
                (!rows.is_empty()).then_some(rows)?
            }
            _ => scene.layout.children(id).collect(),
        };
        let cells = rows.into_iter().flat_map(|row| scene.layout.children(row));
        Some(
            cells
                .map(|cell| snapped(device, scene.fragments[cell].rect))
                .collect(),
        )
    }

    fn border_around_legend(
        &mut self,
        it: &BoxFragment,
        border: &Border,
        edge: &Rounded,
        device: Affine,
    ) {
        let gap = match it.content {
            Content::Fieldset { legend, .. } => snapped(device, legend),
            _ => Rect::default(),
        };
        for part in around(edge.rect, gap) {
            self.canvas.within(&part.into(), |canvas| {
                border.paint(canvas, edge, Color::TRANSPARENT)
            });
        }
    }

    fn collapsed_border(&mut self, id: FragmentId, side: Side) {
        if !self.enter(id, 1.) {
            return;
        }
        let (style, device) = (self.scene.style(id), self.geometry.space(id).device);
        let rect = snapped(device, self.scene.fragments[id].rect);
        let (index, width) = match side {
            Side::Top => (0, rect.height),
            Side::Right => (1, rect.width),
            Side::Bottom => (2, rect.height),
            Side::Left => (3, rect.width),
        };
        let color = each_side(&style.border_color)[index];
        match each_side(&style.border_style)[index] {
            BorderStyle::Solid => self.canvas.fill(&rect.into(), color),
            line => {
                let mut border = Border::even(0., line, color);
                border.widths[index] = width;
                border.paint(&mut self.canvas, &rect.into(), Color::TRANSPARENT);
            }
        }
    }

    /// Text, and the content of images, components and controls.
    pub fn before_children(&mut self, id: FragmentId) {
        let fragment = &self.scene.fragments[id];
        let it = match &fragment.kind {
            Kind::Text(run) => return self.text(id, run),
            Kind::Bullet(bullet) => return self.bullet(id, *bullet),
            Kind::Box(it) if it.content != Content::Children => it,
            _ => return,
        };
        if !self.enter(id, 1.) {
            return;
        }
        let device = self.geometry.space(id).device;
        let edges = || Edges::new(fragment.rect, it, self.scene.style(id), device);
        match it.content {
            Content::Image => self.replaced(id, &edges().of(BackgroundBox::ContentBox), device),
            Content::Widget => self.widget(id, device),
            Content::Select => self.select_arrow(id, device),
            Content::Field => self.selection(id),
            Content::Component => {
                self.canvas.clip = self.geometry.inner_space(id).clip.clone();
                self.canvas.draw(Shape::Component {
                    key: self.scene.dom.key(fragment.node),
                    rect: snapped(device, fragment.content_rect()),
                    opacity: 1.,
                });
            }
            _ => {}
        }
    }

    pub fn after_children(&mut self, id: FragmentId) {
        let fragment = &self.scene.fragments[id];
        if matches!(&fragment.kind, Kind::Box(it) if it.content == Content::Field) {
            self.selected.clear();
            if self.enter(id, 1.) {
                self.resize_grip(id);
                self.caret(id);
            }
        }
    }

    /// The outline, and the scrollbars.
    pub fn outline(&mut self, id: FragmentId) {
        let (fragment, style) = (&self.scene.fragments[id], self.scene.style(id));
        let has_bars = !self.scene.inputs.scrollbars.is_empty()
            && fragment.pseudo.is_none()
            && fragment.node != self.scene.dom.root()
            && self.scene.inputs.scrollbars.contains(&fragment.node);
        let Kind::Box(it) = &fragment.kind else {
            return;
        };
        let reach = style.outline_width + style.outline_offset.max(0.) + 3.;
        if (style.outline_width <= 0. && !has_bars) || !self.enter(id, reach) {
            return;
        }
        let space = self.geometry.space(id);
        let edges = Edges::new(fragment.rect, it, style, space.device);
        if has_bars
            && space.turn.is_none()
            && let Some(scroller) = self.geometry.scroller(fragment.node)
        {
            self.canvas
                .within(&edges.of(BackgroundBox::PaddingBox), |canvas| {
                    scroller.paint_bars(canvas, style)
                });
        }
        let width = device_widths(all_sides(style.outline_width), space.device).top;
        let offset = nearest(style.outline_offset * space.device.stretch().x);
        match style.outline_style {
            _ if width <= 0. => {}
            BorderStyle::Auto => {
                let pixel = device_widths(all_sides(1.), space.device).top;
                let bordered = each_side(&edges.widths).iter().all(|&width| width >= pixel);
                let mut edge = edges.border.grown(offset + pixel);
                // It lies on the border where there is one.
                if bordered {
                    edge.rect = grow(edge.rect, -pixel);
                }
                let (color, halo) = match (style.dark, style.outline_color) {
                    (true, color) if color == rgb(0x101010) => (rgb(0xeeeeee), color),
                    (true, color) => (color, rgb(0x101010)),
                    (false, color) => (color, Color::WHITE),
                };
                focus_ring(&mut self.canvas, &edge, pixel, color, halo);
            }
            line => {
                let edge = edges.border.grown(offset + width);
                Border::even(width, line, style.outline_color).paint(
                    &mut self.canvas,
                    &edge,
                    Color::TRANSPARENT,
                );
            }
        }
    }

    pub fn viewport_scrollbars(&mut self) {
        let root = self.scene.dom.root();
        if self.scene.inputs.scrollbars.contains(&root)
            && let (Some(scroller), Some(style)) =
                (self.geometry.scroller(root), self.scene.styles.get(root))
        {
            self.canvas.clip = self.scene.device_viewport().into();
            scroller.paint_bars(&mut self.canvas, style);
        }
    }
}
