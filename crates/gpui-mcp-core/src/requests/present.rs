//! Hands over a frame's pixels, or shows the frame so that the driver can capture it.

use super::{
    call::Call,
    response::Response,
    scenes::{build_scene, copy_frame},
};
use crate::{backend::Handle, state::shared::closed};
use gpui_mcp_protocol::{
    NativeWindow, PixelLayout, Present, Presented, Rect, Result, bail, limits,
};
use std::time::Instant;

const COVER: [u8; 4] = [0x20, 0x20, 0x20, 0xff];

pub fn answer(
    call: Call,
    Present {
        window: id,
        known,
        read_back,
        since,
    }: Present,
) -> Result<Response> {
    if !call.shared.config.capture {
        bail!(
            Denied,
            "the app has turned screenshots and video off, in its BridgeConfig"
        );
    }
    let (mut presented, copied, mut bytes) =
        call.on_window(id, move |bridge, handle, window| {
            let status = window.status().ok_or_else(|| closed(id))?;
            let copied =
                copy_frame(&bridge.shared, handle, window, &status).ok_or_else(|| closed(id))?;
            let is_new = status.draws != known;
            let (pixels, bytes) = (is_new && read_back)
                .then(|| window.read_back())
                .flatten()
                .unzip();
            if is_new && pixels.is_none() {
                // Its capture may come to show any frame from now on.
                let until = Instant::now() + limits::LONGEST_CAPTURE;
                bridge.shared.state().window(handle).trail.want(until);
                window.present();
            }
            let shown = Some(window.presented()).filter(|shown| Some(*shown) < status.draws);
            let pointer = bridge
                .shared
                .state()
                .window(handle)
                .held
                .pointer(status.pointer);
            let presented = Presented {
                frame: status.draws.unwrap_or_default(),
                still_shown: shown.filter(|_| pixels.is_none()),
                animating: status.animating || status.dirty,
                scale: status.scale,
                content: status.content,
                redacted: Vec::new(),
                pointer,
                pixels,
                native: window.native(),
            };
            Ok((presented, copied, bytes.unwrap_or_default()))
        })?;
    match presented.native {
        _ if presented.pixels.is_some() || Some(presented.frame) == known => {}
        Some(NativeWindow::Wayland) => call.shared.missing.need("blade-readback")?,
        None => call.shared.missing.need("x11-window")?,
        Some(_) => {}
    }
    if bytes.len() > limits::ATTACHMENT_BYTES {
        bail!(
            Limit,
            "the window has too many pixels to send; make it smaller"
        );
    }
    let between = since.map(|since| redacted_between(call, copied.handle, since, copied.draws));
    presented.redacted = build_scene(call.shared, copied).redacted.clone();
    presented
        .redacted
        .extend(between.transpose()?.into_iter().flatten());
    if let Some(layout) = presented.pixels {
        for rect in &presented.redacted {
            paint_over(
                &mut bytes,
                layout,
                rect.moved(presented.content.x, presented.content.y),
                presented.scale,
            );
        }
    }
    Ok(Response::new(&presented)?.with(bytes))
}

/// In the frames between two draws, which no driver has seen.
fn redacted_between(call: Call, handle: Handle, first: u64, last: u64) -> Result<Vec<Rect>> {
    let mut redacted = Vec::new();
    for draws in first + 1..last {
        let kept = call
            .shared
            .state()
            .window(handle)
            .trail
            .between(draws - 1, draws + 1);
        let Some((_, scene)) = kept else {
            bail!(
                Timeout,
                "the window drew too many frames during its capture to tell what must be painted over; try again"
            );
        };
        redacted.extend(&scene.redacted);
    }
    Ok(redacted)
}

/// Covers every pixel that the rectangle touches.
fn paint_over(bytes: &mut [u8], layout: PixelLayout, rect: Rect, scale: f32) {
    let span = |from: f32, to: f32, most: u32| {
        let clamp = |value: f32| value.clamp(0.0, most as f32) as usize;
        clamp((from * scale).floor())..clamp((to * scale).ceil())
    };
    let (columns, rows) = (
        span(rect.x, rect.right(), layout.width),
        span(rect.y, rect.bottom(), layout.height),
    );
    let (pixels, _) = bytes.as_chunks_mut::<4>();
    for row in pixels
        .chunks_exact_mut(layout.width.max(1) as usize)
        .take(rows.end)
        .skip(rows.start)
    {
        row[columns.clone()].fill(COVER);
    }
}
