//! Lays small documents out with the DejaVu fonts.

mod boxes;
mod caret;
mod fragments;
mod scale;
mod scripts;

use gpui_mcp_html_layout::{Fragment, Inputs, Layout, TestHost};
use gpui_mcp_html_markup::{
    Bundle, Document, Dom, Environment, NodeId, Styles,
    geometry::{Rect, Size},
};
use std::time::Duration;

const VIEWPORT: Size = Size {
    width: 400.,
    height: 300.,
};

struct Page {
    dom: Dom,
    styles: Styles,
    inputs: Inputs,
    host: TestHost,
    layout: Layout,
}

impl Page {
    fn new(body: &str) -> Self {
        Self::parse(body).unwrap_or_else(|| panic!("refused: {body}"))
    }

    fn parse(body: &str) -> Option<Self> {
        let style = "body{margin:0;font:16px 'DejaVu Sans'}";
        let html = format!("<!doctype html><style>{style}</style><body>{body}");
        let document = Document::parse(&Bundle::new().with("app.html", html)).ok()?;
        let mut page = Self {
            dom: document.dom,
            styles: Styles::new(document.sheets),
            inputs: Inputs::default(),
            host: TestHost::default(),
            layout: Layout::default(),
        };
        page.update();
        Some(page)
    }

    fn update(&mut self) {
        let environment = Environment {
            viewport: VIEWPORT,
            ..Environment::default()
        };
        let Self { dom, styles, .. } = self;
        styles.restyle(dom, &environment, Duration::ZERO);
        (self.layout).update(dom, styles, &self.inputs, VIEWPORT, &mut self.host);
    }

    fn node(&self, id: &str) -> NodeId {
        self.dom.by_id(id).unwrap()
    }

    fn rect(&self, id: &str) -> [f32; 4] {
        numbers(self.layout.rect_of(self.node(id)).unwrap())
    }

    fn fragment(&self, id: &str) -> &Fragment {
        let first = self.layout.fragments_of(self.node(id)).next().unwrap();
        &self.layout.fragments()[first]
    }
}

/// Rounded to whole pixels.
fn numbers(rect: Rect) -> [f32; 4] {
    [rect.x, rect.y, rect.width, rect.height].map(f32::round)
}
