//! Writes the fragments of one field apart from the document's.

use super::{Emitter, Scope};
use crate::{
    boxes::Inside,
    engine::Engine,
    fragment::{Fragment, Kind},
    laid::Laid,
    layout::Output,
    sizing::Basis,
};
use gpui_mcp_html_markup::geometry::Point;

/// `own` is the field's box in the document. A copy of it comes first in the output.
pub(crate) fn emit_field<'a>(engine: Engine<'a, '_>, laid: &Laid<'a>, own: &Fragment) -> Output {
    let (mut first, inner) = (own.clone(), own.content_rect());
    if let Kind::Box(it) = &mut first.kind {
        (it.container, it.overflow) = (None, own.padding_rect());
    }
    let mut output = Output::default();
    output.fragments.push(first);
    let (rtl, width, height) = (laid.of.style.is_rtl(), None, None);
    let scope = Scope {
        origin: Point {
            x: inner.x,
            y: inner.y,
        },
        parent: Some(0),
        absolute: None,
        fixed: None,
        sticky_limit: inner,
        basis: Basis { width, height },
        in_collapsed_table: false,
        rtl,
    };
    let mut emitter = Emitter {
        engine,
        output: &mut output,
        viewport: inner,
        rtl,
    };
    emitter.entries(&laid.flow.placed, scope);
    if let Inside::Field(field) = &laid.of.inside {
        emitter.field_lines(own.node, field, &laid.flow.placed, inner);
    }
    emitter.close(0, Some(laid));
    output
}
