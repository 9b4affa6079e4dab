//! The layout of one document, and the questions that it answers.

mod characters;
mod field;

use crate::{
    boxes::{Builder, SLIDER_THUMB},
    caret::FieldLines,
    emit::emit,
    engine::{Engine, Memo},
    fragment::{Fragment, FragmentId, TextRun},
    host::{Font, Host},
    inputs::Inputs,
    items::GridLines,
    shaping::Fonts,
};
use gpui_mcp_html_markup::{
    ComputedStyle, Dom, NodeId, Pseudo, Styles,
    geometry::{Rect, Size},
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Keep it between frames and reloads: it remembers shaped text.
#[derive(Default)]
pub struct Layout {
    output: Output,
    text: String,
    fonts: Fonts,
    /// The field that was laid out by itself, and where its text starts.
    last_field: Option<(NodeId, usize)>,
}

#[derive(Default)]
pub(crate) struct Output {
    pub fragments: Vec<Fragment>,
    /// The first and last fragment of each element's own box, and of each text node.
    pub by_node: FxHashMap<NodeId, (FragmentId, FragmentId)>,
    pub fields: FxHashMap<NodeId, FieldLines>,
    pub extent: Rect,
    /// The grids that are containing blocks.
    pub grids: FxHashMap<FragmentId, Rc<GridLines>>,
}

impl Layout {
    pub fn update(
        &mut self,
        dom: &Dom,
        styles: &Styles,
        inputs: &Inputs,
        viewport: Size,
        host: &mut dyn Host,
    ) {
        let Self {
            output,
            text,
            fonts,
            last_field,
        } = self;
        *last_field = None;
        text.clear();
        let mut builder = Builder {
            dom,
            styles,
            inputs,
            initial: &ComputedStyle::default(),
            fonts,
            host,
            text,
            scratch: Default::default(),
        };
        let top_layer = inputs.top_layer.iter();
        let top_layer = top_layer.flat_map(|&it| [(it, Some(Pseudo::Backdrop)), (it, None)]);
        let roots: Vec<_> = std::iter::once((dom.root(), None))
            .chain(top_layer)
            .filter_map(|(node, pseudo)| builder.root(node, pseudo))
            .collect();
        let memos = vec![Memo::default(); builder.scratch.box_count];
        let engine = Engine {
            inputs,
            text,
            fonts,
            host,
            memos,
        };
        let principal = dom
            .body()
            .and_then(|it| styles.get(it))
            .or(styles.get(dom.root()));
        let rtl = principal.is_some_and(|it| it.is_rtl());
        emit(engine, &roots, viewport, rtl, output);
        fonts.finish_pass();
    }

    /// Call it when the host's fonts have changed.
    pub fn forget_fonts(&mut self) {
        self.fonts = Fonts::default();
    }

    /// The fonts that its text is set in.
    pub fn fonts(&self) -> impl Iterator<Item = &Font> {
        self.fonts.used()
    }

    /// Each comes before its descendants, and siblings are in painting order.
    pub fn fragments(&self) -> &[Fragment] {
        &self.output.fragments
    }

    /// The root element's box, then the `::backdrop` and the box of each element in the top layer.
    pub fn roots(&self) -> impl Iterator<Item = FragmentId> {
        self.siblings(0, self.fragments().len())
    }

    pub fn children(&self, parent: FragmentId) -> impl Iterator<Item = FragmentId> {
        self.siblings(parent + 1, self.fragments()[parent].end)
    }

    fn siblings(&self, first: FragmentId, end: FragmentId) -> impl Iterator<Item = FragmentId> {
        let within = move |id: FragmentId| (id < end).then_some(id);
        std::iter::successors(within(first), move |&id| within(self.fragments()[id].end))
    }

    /// An element's box, the pieces of an inline element, or the runs of a text node.
    pub fn fragments_of(&self, node: NodeId) -> impl Iterator<Item = FragmentId> {
        let range = self.output.by_node.get(&node);
        range
            .map_or(0..0, |&(first, last)| first..last + 1)
            .filter(move |&id| self.fragments()[id].owner() == Some(node))
    }

    /// As `getBoundingClientRect()`, before scrolling and transforms.
    pub fn rect_of(&self, node: NodeId) -> Option<Rect> {
        let rects = || self.fragments_of(node).map(|id| self.fragments()[id].rect);
        let filled = rects().filter(|rect| !rect.is_empty());
        filled.reduce(Rect::union).or_else(|| rects().next())
    }

    /// What a run shows, after white space was collapsed and `text-transform` applied.
    pub fn text(&self, run: &TextRun) -> &str {
        &self.text[run.range.clone()]
    }

    /// For a text `input` or a `textarea` that has a box.
    pub fn field(&self, node: NodeId) -> Option<&FieldLines> {
        self.output.fields.get(&node)
    }

    /// The area that the thumb of a slider moves in, and the thumb's width.
    pub fn slider(&self, node: NodeId) -> Option<(Rect, f32)> {
        let (all, own) = (self.fragments(), self.fragments_of(node).next()?);
        let mut parts = all[own..all[own].end].iter();
        Some(
            match parts.find(|it| it.pseudo == Some(Pseudo::SliderThumb)) {
                Some(thumb) => (all[thumb.parent?].content_rect(), thumb.rect.width),
                None => (all[own].content_rect(), SLIDER_THUMB),
            },
        )
    }

    /// What the viewport can scroll over. It is at least as large as the viewport.
    pub fn document_rect(&self) -> Rect {
        self.output.extent
    }
}
