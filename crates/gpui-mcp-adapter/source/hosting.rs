//! How gpui-mcp-html puts its documents into the tree. Internal to gpui-mcp.

use super::{host::bridges, patch};
use gpui::{App, Window};
use gpui_mcp_core::{
    backend::{Address, EditorState},
    protocol::{HeldEffect, Point, Value},
    scene::{Document, Embedded},
};
use std::{any::Any, rc::Rc, sync::Arc};

/// An element that draws a document. A `key` names a member of it.
pub trait DocumentHost {
    /// The document as it was drawn, and the members that hold the element's children.
    /// With `styled`, its elements have their looks.
    fn describe(&self, styled: bool) -> (Arc<Document>, Vec<u64>);
    fn editor(&self, key: u64) -> Option<EditorState>;
    /// Says whether the member can do that.
    fn act(&self, key: u64, act: Act, window: &mut Window, cx: &mut App) -> bool;
}

pub enum Act<'a> {
    Focus,
    SetValue(&'a Value),
    ScrollBy(Point),
    ScrollToRow(usize),
}

struct Attached(Box<dyn DocumentHost>);

/// To be called by the element while it is drawn. With no observer it does nothing.
pub fn attach(window: &mut Window, host: impl FnOnce() -> Box<dyn DocumentHost>) {
    patch::attach(window, || Rc::new(Attached(host())));
}

/// Has the next reply of any tool tell what became of a document.
pub fn tell(news: &HeldEffect) {
    for bridge in bridges() {
        bridge.effect_held(news.clone());
    }
}

pub(crate) fn embedded(attachments: Vec<(usize, Rc<dyn Any>)>, styled: bool) -> Vec<Embedded> {
    let describe = |(host, attachment): (usize, Rc<dyn Any>)| {
        let (document, holders) = attachment.downcast_ref::<Attached>()?.0.describe(styled);
        Some(Embedded {
            host,
            document,
            holders,
        })
    };
    attachments.into_iter().filter_map(describe).collect()
}

fn host(window: &mut Window, at: Address) -> Option<Rc<Attached>> {
    patch::attachment(window, at.element)?.downcast().ok()
}

pub(crate) fn editor(window: &mut Window, at: Address) -> Option<EditorState> {
    host(window, at)?.0.editor(at.member?)
}

pub(crate) fn act(window: &mut Window, at: Address, act: Act, cx: &mut App) -> Option<()> {
    let host = host(window, at)?;
    host.0.act(at.member?, act, window, cx).then_some(())
}
