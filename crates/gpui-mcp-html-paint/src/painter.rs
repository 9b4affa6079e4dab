//! What is kept from one picture to the next.

use crate::{
    Geometry, Inputs, Picture,
    cache::Bitmaps,
    canvas::Canvas,
    images::{Images, describe},
    list::Item,
    pass::{Pass, warning},
    popup,
    scene::Scene,
    shown::Shown,
    transition::{self, Snapshot},
};
use gpui_mcp_html_layout::{Layout, host::Host};
use gpui_mcp_html_markup::{
    Affine, Bundle, ComputedStyle, Diagnostic, Dom, NodeId, Styles,
    geometry::{Rect, Size},
};
use std::time::Duration;

/// What a picture is made from.
type Sources<'a> = (&'a Dom, &'a Styles, &'a Layout, &'a Inputs);

/// Keep it between frames and reloads: it remembers decoded images and the last picture.
#[derive(Default)]
pub struct Painter {
    bitmaps: Bitmaps,
    images: Images,
    last: Option<Snapshot>,
    /// The picture that is fading, and when it began to.
    transition: Option<(Snapshot, Option<Duration>)>,
    /// For a fragment whose element has lost its style since layout.
    initial: ComputedStyle,
}

impl Painter {
    /// Where images come from. Those whose bytes are unchanged stay decoded.
    pub fn set_bundle(&mut self, bundle: &Bundle) {
        self.images.set_bundle(bundle);
    }

    /// The natural size of an `img`, for layout, or a warning that says why it cannot be shown.
    pub fn image_size(&mut self, dom: &Dom, image: NodeId) -> Result<Size, Diagnostic> {
        let Some(url) = dom.attribute(image, "src").filter(|url| !url.is_empty()) else {
            return Err(warning(dom, image, "this `<img>` has no `src`"));
        };
        match self.images.by_url(url) {
            Ok(source) => Ok(source.size),
            Err(fault) => Err(warning(
                dom,
                image,
                format!("{} cannot be shown: {fault}", describe(url)),
            )),
        }
    }

    /// The next picture starts a view transition from the last one. Call it at any time between
    /// the two.
    pub fn begin_transition(&mut self) {
        self.transition = self.last.clone().map(|last| (last, None));
    }

    /// Ends a view transition, whether it runs or is about to.
    pub fn cancel_transition(&mut self) {
        self.transition = None;
    }

    /// `host` shapes the options of an open `select`, and the text of SVG.
    pub fn paint(
        &mut self,
        dom: &Dom,
        styles: &Styles,
        layout: &Layout,
        inputs: &Inputs,
        host: &mut dyn Host,
    ) -> Picture {
        let geometry = Geometry::of(&Scene::new(dom, styles, layout, inputs, &self.initial));
        let shown = Shown::Marks(vec![false; layout.fragments().len()]);
        self.draw((dom, styles, layout, inputs), geometry, shown, host)
    }

    /// Brings the last picture's geometry up to date, when nothing has changed since but the text,
    /// the caret or the scrolling of one field. `None` if [`Painter::paint`] is needed after all.
    pub fn follow_field(
        &self,
        last: &mut Picture,
        (dom, styles, layout, inputs): Sources,
        field: NodeId,
    ) -> Option<()> {
        let scene = Scene::new(dom, styles, layout, inputs, &self.initial);
        let id = layout.fragments_of(field).next()?;
        let runs = last.geometry.update_field(&scene, id)?;
        last.shown.replace_runs(runs, scene.fragments[id].end);
        Some(())
    }

    /// After [`Painter::follow_field`]. It takes no longer for what is out of view.
    pub fn paint_again(&mut self, last: Picture, sources: Sources, host: &mut dyn Host) -> Picture {
        self.draw(sources, last.geometry, last.shown, host)
    }

    fn draw(
        &mut self,
        (dom, styles, layout, inputs): Sources,
        geometry: Geometry,
        shown: Shown,
        host: &mut dyn Host,
    ) -> Picture {
        let scene = Scene::new(dom, styles, layout, inputs, &self.initial);
        let canvas = Canvas::new(scene.device_viewport(), scene.scale, &mut self.bitmaps);
        let mut pass = Pass::new(&scene, &geometry, canvas, &mut self.images, host, shown);
        pass.run();
        pass.canvas.clip = scene.device_viewport().into();
        let open = inputs.popup.as_ref();
        let popup = open
            .and_then(|open| popup::paint(&mut pass.canvas, &scene, &geometry, open, pass.host));
        pass.check_bitmaps(dom.root());
        let Pass {
            canvas,
            regions,
            diagnostics,
            named,
            shown,
            ..
        } = pass;

        let mut items = canvas.items;
        if scene.scale != 1. {
            let to_css = Affine::scaling(1. / scene.scale, 1. / scene.scale);
            items
                .iter_mut()
                .for_each(|item| transition::place(item, to_css));
        }
        self.bitmaps.end_picture();
        let new = Snapshot {
            items: items.into(),
            named,
            root: styles
                .get(dom.root())
                .and_then(|it| it.view_transition_name.clone()),
            viewport: Rect::new(0., 0., inputs.viewport.width, inputs.viewport.height),
        };
        let mixed = self.advance(&new, styles, inputs.now);
        let picture = Picture {
            transitioning: mixed.is_some(),
            items: mixed.map_or_else(|| new.items.clone(), Into::into),
            regions,
            geometry,
            popup,
            diagnostics,
            shown: shown.finish(),
        };
        self.last = Some(new);
        picture
    }

    fn advance(&mut self, new: &Snapshot, styles: &Styles, now: Duration) -> Option<Vec<Item>> {
        let (old, start) = self
            .transition
            .take()
            .filter(|it| it.0.viewport == new.viewport)?;
        let start = start.unwrap_or(now);
        let items = transition::frame(&old, new, styles, now.saturating_sub(start))?;
        self.transition = Some((old, Some(start)));
        Some(items)
    }
}
