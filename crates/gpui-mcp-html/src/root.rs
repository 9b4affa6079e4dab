//! The root view of a window.

use gpui::{AnyView, Context, Decorations, IntoElement, Render, Window, div, prelude::*, px};

/// Gives its view the whole of a window's content.
pub struct NativeRoot(AnyView);

impl NativeRoot {
    /// Wraps the view that is to fill the window.
    pub fn new(view: impl Into<AnyView>) -> Self {
        Self(view.into())
    }
}

impl Render for NativeRoot {
    fn render(&mut self, window: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        let mut root = div().size_full();
        // With client-side decorations the surface includes the window's shadow.
        if let (Decorations::Client { tiling }, Some(inset)) =
            (window.window_decorations(), window.client_inset())
        {
            let side = |tiled: bool| if tiled { px(0.) } else { inset };
            root = root.pt(side(tiling.top)).pb(side(tiling.bottom));
            root = root.pl(side(tiling.left)).pr(side(tiling.right));
        }
        root.child(self.0.clone())
    }
}
