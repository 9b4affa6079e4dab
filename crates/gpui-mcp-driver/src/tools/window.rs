//! Tools that do to a window what its system would: resize it, close it, and turn it dark.

use crate::{
    act::{
        action::{Action, Outcome},
        view::View,
    },
    args::arguments::{Pixels, arguments, choice},
    call::{Call, Tool},
    tree::line::{title, window_line},
};
use gpui_mcp_protocol::{Result, Scheme, Step, bail, limits};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "resize_window",
            "Resize the window's content.",
            resize_window,
        )
        .harmless(),
        Tool::new(
            "close_window",
            "Ask the window to close, as its title bar's button does, and say if the app refused.",
            close_window,
        ),
        Tool::new(
            "set_appearance",
            "Tell the app that the system is light or dark, or with `system` the truth again.",
            set_appearance,
        )
        .harmless(),
    ]
}

arguments! {
    struct Size { width: Pixels, height: Pixels, outcome: Outcome }

    struct Appearance { scheme: Scheme, outcome: Outcome }
}

choice!(Scheme { "light" => Scheme::Light, "dark" => Scheme::Dark, "system" => Scheme::System });

fn close_window(call: &Call, outcome: Outcome) -> Result<String> {
    let mut action = Action::begin(call, outcome)?;
    let window = title(&action.view.window);
    let summary = match (action.perform(vec![Step::Close])?.taken, action.view.closed) {
        (_, true) => format!("asked {window} to close"),
        (false, _) => format!("asked {window} to close, but the app refused, and it stays open"),
        (true, _) => bail!(Mismatch, "the app let {window} close, and yet it is open"),
    };
    action.finish(summary)
}

fn set_appearance(call: &Call, Appearance { scheme, outcome }: Appearance) -> Result<String> {
    let mut action = Action::begin(call, outcome)?;
    action.perform(vec![Step::Appearance { scheme }])?;
    action.finish(match scheme {
        Scheme::Light => "told the app that the system is light",
        Scheme::Dark => "told the app that the system is dark",
        Scheme::System => "told the app the system's own appearance",
    })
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
