//! `resize_window`.

use crate::{
    act::{
        action::{Action, Outcome},
        view::View,
    },
    args::arguments::{Pixels, arguments},
    call::{Call, Tool},
    tree::line::window_line,
};
use gpui_mcp_protocol::{Result, Step, bail, limits};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "resize_window",
            "Resize the window's content.",
            resize_window,
        )
        .listed()
        .harmless(),
    ]
}

arguments! {
    struct Size { width: Pixels, height: Pixels, outcome: Outcome }
}

fn resize_window(
    call: &Call,
    Size {
        width: Pixels(width),
        height: Pixels(height),
        outcome,
    }: Size,
) -> Result<String> {
    if ![width, height]
        .iter()
        .all(|side| (1.0..=limits::WINDOW_SIDE).contains(side))
    {
        bail!(
            InvalidArgument,
            "`width` and `height` must be from 1 to {}",
            limits::WINDOW_SIDE
        );
    }
    let mut action = Action::begin(call, outcome)?;
    // A window's size is a whole number of device pixels.
    let has_size = |view: &View| {
        (view.window.width - width).abs() < 1.0 && (view.window.height - height).abs() < 1.0
    };
    if !has_size(&action.view) {
        action.perform(vec![Step::Resize { width, height }])?;
    }
    while !has_size(&action.view) {
        if !action.view.next_frame(call.deadline())? {
            bail!(
                Mismatch,
                "the size is not {width}x{height} but {}; the window may have a minimum size, or be \
                 maximised or tiled",
                window_line(&action.view.window)
            );
        }
    }
    let summary = format!("resized {}", window_line(&action.view.window));
    action.finish(summary)
}
