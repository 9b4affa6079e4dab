//! The content of `img` and inline `svg`.

use crate::{
    background::{fits, scaled},
    images::{Data, describe},
    pass::Pass,
    rounded::{Rounded, snapped},
    scene::font,
};
use gpui_mcp_html_layout::FragmentId;
use gpui_mcp_html_markup::{
    Affine, ComputedStyle,
    geometry::{Rect, Size},
    style::ObjectFit,
};

/// Where `object-fit` and `object-position` put an image.
fn fitted(natural: Size, content: Rect, style: &ComputedStyle) -> Rect {
    let room = Size {
        width: content.width,
        height: content.height,
    };
    let (contain, cover) = fits(natural, room);
    let size = match style.object_fit {
        ObjectFit::Fill => room,
        ObjectFit::Contain => scaled(natural, contain),
        ObjectFit::Cover => scaled(natural, cover),
        ObjectFit::None => natural,
        ObjectFit::ScaleDown => scaled(natural, contain.min(1.)),
    };
    let x = content.x + style.object_position.0.resolve(room.width - size.width);
    let y = content.y + style.object_position.1.resolve(room.height - size.height);
    Rect::new(x, y, size.width, size.height)
}

impl Pass<'_> {
    /// `edge` is the content box.
    pub fn replaced(&mut self, id: FragmentId, edge: &Rounded, device: Affine) {
        let (scene, fragment) = (self.scene, &self.scene.fragments[id]);
        let (node, style, content) = (fragment.node, scene.style(id), fragment.content_rect());
        let inline = scene.dom.element(node).and_then(|it| it.svg());
        let url = scene.dom.attribute(node, "src").unwrap_or_default();
        let (name, found) = match inline {
            Some(source) => ("this `<svg>`".into(), self.images.inline(source)),
            None if url.is_empty() => return,
            None => (describe(url), self.images.by_url(url)),
        };
        let source = match found {
            Ok(source) => source,
            Err(fault) => return self.warn(node, format!("{name} cannot be shown: {fault}")),
        };
        let place = match inline {
            Some(_) => content,
            None => fitted(source.size, content, style),
        };
        let rect = snapped(device, place);
        self.canvas.clip = self.canvas.clip.and(edge).and(&rect.into());
        if !self.canvas.shows(rect) {
            return;
        }
        let attributes = match &source.data {
            Data::Vector(svg) if inline.is_some() => {
                let parent = scene.dom.parent(node).and_then(|it| scene.styles.get(it));
                svg.cascaded(style, parent.map(|it| &**it))
            }
            _ => Vec::new(),
        };
        let [target, size] = [rect, place].map(|Rect { width, height, .. }| Size { width, height });
        if let Some(pixels) = source.pixels(self.canvas.bitmaps, target, size, &attributes) {
            self.canvas.stretched(rect, pixels);
        }
        if let Some(complaint) = source.complaint() {
            self.warn(node, format!("{name} {complaint}"));
        }
        let Data::Vector(svg) = &source.data else {
            return;
        };
        if svg.labels.is_empty() {
            return;
        }
        let viewport = source.viewport(svg, size);
        let stretch = Affine::scaling(rect.width / viewport.width, rect.height / viewport.height);
        let device = Affine::translation(rect.x, rect.y).after(stretch);
        // Nothing of the page's style reaches into a file.
        let font = inline.map_or_else(|| font(&ComputedStyle::default()), |_| font(style));
        for landing in source.landings(svg, viewport, &attributes).iter() {
            if !landing.paint(&mut self.canvas, &svg.labels, &font, device, self.host) {
                self.warn(
                    node,
                    format!("GPUI cannot rotate text, so that in {name} stays upright"),
                );
            }
        }
    }
}
