//! A styled document with a clock.

use gpui_mcp_html_markup::{
    Bundle, ComputedStyle, Damage, Document, Dom, Environment, NodeId, State, Styles, color::Color,
    geometry::Size,
};
use std::{rc::Rc, time::Duration};

pub const WINDOW: Environment = Environment {
    viewport: Size {
        width: 800.,
        height: 600.,
    },
    scale: 1.,
    dark: false,
    reduced_motion: false,
};

pub struct Fixture {
    pub dom: Dom,
    pub styles: Styles,
    pub environment: Environment,
    pub now: Duration,
}

pub fn bundle(html: &str, css: &str) -> Bundle {
    Bundle::new().with("app.html", html).with("app.css", css)
}

pub fn bytes(color: Color) -> [u8; 4] {
    [color.r, color.g, color.b, color.a].map(|channel| (channel * 255.).round() as u8)
}

impl Fixture {
    /// Fails on a warning too.
    #[track_caller]
    pub fn new(html: &str, css: &str) -> Self {
        let document = Document::parse(&bundle(html, css)).unwrap();
        assert_eq!(document.warnings, [], "{css}");
        Self::of(document)
    }

    pub fn of(document: Document) -> Self {
        let mut fixture = Self {
            dom: document.dom,
            styles: Styles::new(document.sheets),
            environment: WINDOW,
            now: Duration::ZERO,
        };
        fixture.restyle();
        fixture
    }

    pub fn restyle(&mut self) -> Damage {
        self.styles
            .restyle(&mut self.dom, &self.environment, self.now)
    }

    pub fn at(&mut self, milliseconds: u64) -> Damage {
        self.now = Duration::from_millis(milliseconds);
        self.restyle()
    }

    pub fn node(&self, id: &str) -> NodeId {
        self.dom.by_id(id).unwrap()
    }

    pub fn style(&self, id: &str) -> Rc<ComputedStyle> {
        self.styles.get(self.node(id)).unwrap().clone()
    }

    pub fn set(&mut self, id: &str, state: State, on: bool) -> Damage {
        self.dom.set_state(self.node(id), state, on);
        self.restyle()
    }

    pub fn next_frame(&self) -> Option<u128> {
        self.styles
            .next_frame(self.now)
            .map(|wait| wait.as_millis())
    }
}
