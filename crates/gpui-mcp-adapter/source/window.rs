//! The `Window` trait: size, draws and pixels.

use super::{desktop, host::handle_of, patch};
use gpui::{AnyWindowHandle, App, AsyncApp, Decorations, Pixels, Window, px, size};
use gpui_mcp_core::{
    backend::{self, Status},
    protocol::{Answer, NativeWindow, PixelLayout, Point, Rect},
    scene::picture::Primitive,
};
use std::panic::Location;

pub struct OpenWindow {
    cx: AsyncApp,
    handle: AnyWindowHandle,
}

impl OpenWindow {
    pub fn new(cx: AsyncApp, handle: AnyWindowHandle) -> Self {
        Self { cx, handle }
    }

    /// Nothing once the window has closed.
    pub fn update<R>(&mut self, update: impl FnOnce(&mut Window, &mut App) -> R) -> Option<R> {
        self.handle
            .update(&mut self.cx, |_, window, cx| update(window, cx))
            .ok()
    }
}

/// The viewport without the shadow of client-side decorations.
pub fn content(window: &Window) -> Rect {
    let viewport = window.viewport_size();
    let [left, top, right, bottom] = match (window.window_decorations(), window.client_inset()) {
        (Decorations::Client { tiling }, Some(inset)) => {
            [tiling.left, tiling.top, tiling.right, tiling.bottom]
                .map(|tiled| if tiled { 0.0 } else { inset.into() })
        }
        _ => [0.0; 4],
    };
    Rect::new(
        left,
        top,
        f32::from(viewport.width) - left - right,
        f32::from(viewport.height) - top - bottom,
    )
}

pub fn to_point(point: gpui::Point<Pixels>) -> Point {
    Point::new(point.x.into(), point.y.into())
}

pub fn from_point(point: Point) -> gpui::Point<Pixels> {
    gpui::point(px(point.x), px(point.y))
}

/// From GPUI's coordinates to those of the content.
pub fn in_content(point: gpui::Point<Pixels>, window: &Window) -> Point {
    to_point(point - origin(window))
}

pub fn origin(window: &Window) -> gpui::Point<Pixels> {
    let content = content(window);
    from_point(Point::new(content.x, content.y))
}

pub fn status(window: &Window) -> Status {
    Status {
        title: patch::title(window).into(),
        content: content(window),
        scale: window.scale_factor(),
        active: patch::is_in_front(window),
        blocks: patch::blocks(window).map(handle_of),
        dialog: desktop::dialog(window),
        draws: patch::frame(window),
        dirty: patch::is_dirty(window),
        animating: patch::is_animating(window),
        chord_pending: window.has_pending_keystrokes(),
        pointer: in_content(window.mouse_position(), window),
    }
}

impl backend::Window for OpenWindow {
    fn status(&mut self) -> Option<Status> {
        self.update(|window, _| status(window))
    }

    fn draw(&mut self) {
        self.update(|window, cx| {
            // A platform that sleeps until a window is dirty must wake to present this.
            patch::request_frame(window);
            patch::draw(window, cx);
        });
    }

    fn run_frame_callbacks(&mut self) {
        self.update(patch::run_frame_callbacks);
    }

    fn views(&mut self) -> Vec<String> {
        let names = self.update(|window, _| patch::view_names(window));
        names.into_iter().flatten().map(String::from).collect()
    }

    fn makers(&mut self) -> Vec<&'static Location<'static>> {
        self.update(|window, _| patch::new_code::makers(window))
            .unwrap_or_default()
    }

    fn resize(&mut self, width: f32, height: f32) {
        self.update(|window, _| {
            let content = content(window);
            let shadow = window.viewport_size() - size(px(content.width), px(content.height));
            window.resize(size(px(width), px(height)) + shadow);
        });
    }

    fn close(&mut self) -> bool {
        self.update(patch::outside::close).unwrap_or(true)
    }

    fn answer(&mut self, dialog: u64, answer: Answer) {
        self.update(|window, cx| desktop::answer(window, dialog, answer, cx));
    }

    fn present(&mut self) {
        self.update(|window, _| patch::present(window));
    }

    fn hold_back(&mut self, holds: bool) {
        self.update(|window, _| patch::hold_back(window, holds));
    }

    fn presented(&mut self) -> u64 {
        self.update(|window, _| patch::presented(window))
            .unwrap_or_default()
    }

    fn painted(&mut self) -> Vec<Primitive> {
        let all = self.update(|window, _| {
            let origin = origin(window);
            let convert = |it: patch::Primitive| {
                let (corner, size) = (to_point(it.bounds.origin - origin), it.bounds.size);
                Primitive {
                    bounds: Rect::new(corner.x, corner.y, size.width.into(), size.height.into()),
                    digest: it.digest,
                    ink: it.ink,
                }
            };
            patch::painted(window).into_iter().map(convert).collect()
        });
        all.unwrap_or_default()
    }

    fn read_back(&mut self) -> Option<(PixelLayout, Vec<u8>)> {
        let patch::readback::Pixels {
            width,
            height,
            blue_first,
            bytes,
        } = self.update(|window, _| patch::read_back(window))??;
        Some((
            PixelLayout {
                width,
                height,
                blue_first,
            },
            bytes,
        ))
    }

    fn native(&mut self) -> Option<NativeWindow> {
        Some(match self.update(|window, _| patch::native(window))?? {
            patch::Native::X11(id) => NativeWindow::X11 { id },
            patch::Native::Wayland => NativeWindow::Wayland,
            patch::Native::Win32(hwnd) => NativeWindow::Windows { hwnd: hwnd as u64 },
            patch::Native::AppKit { window_number } => NativeWindow::MacOs {
                number: window_number as u32,
            },
        })
    }
}
