//! A document with everything that it takes to paint it.

use gpui_mcp_html_layout::{Layout, TestHost};
use gpui_mcp_html_markup::{Bundle, Document, Dom, Environment, NodeId, Styles, geometry::Size};
use gpui_mcp_html_paint::{Inputs, Painter, Picture, rasterize};
use std::time::Duration;

pub const WHITE: u32 = 0xffffff;
pub const RED: u32 = 0xff0000;
pub const BLUE: u32 = 0x0000ff;

const CSS: &str = "body { margin: 0; font: 16px/20px 'DejaVu Sans' }";

pub struct Stage {
    pub dom: Dom,
    pub styles: Styles,
    pub layout: Layout,
    pub painter: Painter,
    pub inputs: Inputs,
}

impl Stage {
    /// In a viewport of 200 by 120.
    pub fn new(html: &str) -> Self {
        Self::with_files(html, Bundle::new())
    }

    pub fn with_files(html: &str, files: Bundle) -> Self {
        let bundle = files.with(Bundle::HTML, html).with(Bundle::CSS, CSS);
        let document = Document::parse(&bundle).unwrap();
        let mut painter = Painter::default();
        painter.set_bundle(&bundle);
        Self {
            dom: document.dom,
            styles: Styles::new(document.sheets),
            layout: Layout::default(),
            painter,
            inputs: Inputs {
                viewport: Size {
                    width: 200.,
                    height: 120.,
                },
                scale: 1.,
                ..Inputs::default()
            },
        }
    }

    pub fn node(&self, id: &str) -> NodeId {
        self.dom.by_id(id).unwrap()
    }

    pub fn paint(&mut self) -> Picture {
        let (viewport, mut host) = (self.inputs.viewport, TestHost::default());
        let environment = Environment {
            viewport,
            scale: self.inputs.scale,
            ..Environment::default()
        };
        self.styles
            .restyle(&mut self.dom, &environment, Duration::ZERO);
        let (dom, styles) = (&self.dom, &self.styles);
        let mut known = gpui_mcp_html_layout::Inputs::default();
        for node in dom.subtree(dom.root()).filter(|&it| dom.tag(it) == "img") {
            let size = self.painter.image_size(dom, node);
            known.images.extend(size.map(|size| (node, size)));
        }
        self.layout.update(dom, styles, &known, viewport, &mut host);
        self.painter
            .paint(dom, styles, &self.layout, &self.inputs, &mut host)
    }

    /// Each is the x and y of a device pixel and its colour, within three levels.
    #[track_caller]
    pub fn expect(&mut self, pixels: &[(u32, u32, u32)]) -> Picture {
        let picture = self.paint();
        let bitmap = rasterize(&picture.items, self.inputs.viewport, self.inputs.scale);
        for &(x, y, wanted) in pixels {
            let ([r, g, b, _], [_, rest @ ..]) = (bitmap.pixel(x, y), wanted.to_be_bytes());
            let near = [r, g, b].iter().zip(rest).all(|(a, b)| a.abs_diff(b) <= 3);
            assert!(
                near,
                "({x}, {y}) is {r:02x}{g:02x}{b:02x}, not {wanted:06x}"
            );
        }
        picture
    }
}

#[track_caller]
pub fn check(html: &str, pixels: &[(u32, u32, u32)]) {
    assert_eq!(Stage::new(html).expect(pixels).diagnostics, []);
}
