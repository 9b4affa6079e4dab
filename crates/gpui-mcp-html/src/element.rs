//! The one GPUI element that draws a whole page.

use crate::{
    components::Built,
    draw, drawing,
    events::{self, Hitboxes},
    fonts::Fonts,
    runtime::Runtime,
    text_input::TextInput,
    units,
};
// `notify` belongs to this trait in some releases.
#[allow(unused_imports)]
use gpui::AppContext as _;
use gpui::{
    App, Bounds, HitboxBehavior, IntoElement, Pixels, Styled, Window, WindowAppearance, canvas,
};
use gpui_mcp_html_layout::host::{Font, FontMetrics, Host, Room, Shaped};
use gpui_mcp_html_markup::geometry::Size;
use gpui_mcp_html_page::{Environment, Frame, Outcome, Page};
use gpui_mcp_html_paint::list::Shape;
use std::{rc::Rc, time::Duration};

/// A step of an animation that is further off than this is waited for with a timer.
const SOON: Duration = Duration::from_millis(34);

struct Prepainted {
    hitboxes: Hitboxes,
    components: Built,
}

/// A canvas, since releases disagree on what a custom element must implement.
pub fn page(runtime: Rc<Runtime>) -> impl IntoElement {
    let painted = runtime.clone();
    canvas(
        move |bounds, window, cx| prepaint(&runtime, bounds, window, cx),
        move |bounds, state, window, cx| paint(&painted, bounds, state, window, cx),
    )
    .size_full()
}

fn prepaint(
    runtime: &Rc<Runtime>,
    bounds: Bounds<Pixels>,
    window: &mut Window,
    cx: &mut App,
) -> Prepainted {
    window.set_focus_handle(&runtime.focus, cx);
    runtime.origin.set(bounds.origin);
    let (page, mut components) = lay_out(runtime, bounds, window, cx);
    schedule(runtime, &page, window, cx);
    follow_up(runtime, window, cx);
    let mut drawn = runtime.drawn.borrow_mut();
    if !Rc::ptr_eq(&drawn.items, &page.items) {
        drawn.images.update(&page.items, window);
        drawn.items = page.items.clone();
    }
    drop(drawn);

    crate::screen_reader::publish(runtime, window);
    let mut hitboxes = vec![window.insert_hitbox(bounds, HitboxBehavior::Normal)];
    let mut holders = Vec::new();
    for item in page.items.iter().filter(|_| !runtime.components.is_empty()) {
        let Shape::Component { key, rect, .. } = item.shape else {
            continue;
        };
        let clip = units::bounds(item.clip, bounds.origin).intersect(&bounds);
        drawing::with_clip(window, clip, |window| {
            let place = units::bounds(rect, bounds.origin);
            if components.prepaint(key, place, window, cx) {
                holders.push(key);
                hitboxes.extend(runtime.page.borrow().covers(key).into_iter().map(|cover| {
                    let cover = units::bounds(cover, bounds.origin).intersect(&place);
                    window.insert_hitbox(cover, HitboxBehavior::BlockMouse)
                }));
            }
        });
    }
    #[cfg(feature = "bridge")]
    crate::bridge::attach(runtime, holders, window);
    Prepainted {
        hitboxes: Hitboxes(hitboxes.into()),
        components,
    }
}

fn paint(
    runtime: &Rc<Runtime>,
    bounds: Bounds<Pixels>,
    mut state: Prepainted,
    window: &mut Window,
    cx: &mut App,
) {
    events::listen(runtime, &state.hitboxes, window);
    let cursor = events::cursor_style(runtime.page.borrow().cursor());
    for hitbox in state.hitboxes.0.iter() {
        window.set_cursor_style(cursor, hitbox);
    }
    if runtime.page.borrow().text_state().is_some() {
        window.handle_input(&runtime.focus, TextInput(runtime.clone()), cx);
    }
    let drawn = runtime.drawn.borrow();
    drawing::with_clip(window, bounds, |window| {
        let component = &mut |key, window: &mut Window| state.components.paint(key, window, cx);
        draw::items(
            &drawn.items,
            bounds.origin,
            &drawn.images,
            window,
            component,
        );
    });
}

fn environment(
    runtime: &Runtime,
    bounds: Bounds<Pixels>,
    window: &Window,
    cx: &App,
) -> Environment {
    let settings = runtime.settings.get();
    let dark = matches!(
        window.appearance(),
        WindowAppearance::Dark | WindowAppearance::VibrantDark
    );
    Environment {
        viewport: units::to_size(bounds.size),
        scale: window.scale_factor(),
        dark: settings.dark.unwrap_or(dark),
        reduced_motion: (settings.reduced_motion).unwrap_or_else(|| drawing::reduce_motion(cx)),
        now: settings
            .clock
            .unwrap_or_else(|| cx.background_executor().now() - runtime.started),
        focused: runtime.focus.is_focused(window),
    }
}

fn lay_out(
    runtime: &Runtime,
    bounds: Bounds<Pixels>,
    window: &mut Window,
    cx: &mut App,
) -> (Frame, Built) {
    let environment = environment(runtime, bounds, window, cx);
    let mut built = Built::new(std::mem::take(&mut runtime.drawn.borrow_mut().measurements));
    let frame = |page: &mut Page, host: &mut dyn Host| page.frame(&environment, host);
    if runtime.components.is_empty() {
        return (with_host(runtime, &mut built, window, cx, frame), built);
    }
    with_host(runtime, &mut built, window, cx, |page, host| {
        page.update(&environment, host);
    });
    built.add(runtime, window, cx);
    let mut made = with_host(runtime, &mut built, window, cx, frame);
    // Laying out a long list brings rows into being, and they may hold components.
    if built.add(runtime, window, cx) {
        made = with_host(runtime, &mut built, window, cx, frame);
    }
    runtime.drawn.borrow_mut().measurements = built.measurements();
    (made, built)
}

fn with_host<R>(
    runtime: &Runtime,
    built: &mut Built,
    window: &mut Window,
    cx: &mut App,
    run: impl FnOnce(&mut Page, &mut dyn Host) -> R,
) -> R {
    let mut host = Toolkit {
        fonts: &mut runtime.fonts.borrow_mut(),
        built,
        window,
        cx,
    };
    run(&mut runtime.page.borrow_mut(), &mut host)
}

/// Asks for the next frame of what moves.
fn schedule(runtime: &Runtime, frame: &Frame, window: &mut Window, cx: &mut App) {
    let wait = (frame.next_frame).filter(|_| runtime.settings.get().clock.is_none());
    runtime.drawn.borrow_mut().alarm = match wait {
        None => None,
        // Also through a delay, since a driver takes a window that asks for no frame to be at rest.
        Some(wait) if wait <= SOON || frame.settling => {
            window.request_animation_frame();
            None
        }
        Some(wait) => {
            let (timer, view) = (cx.background_executor().timer(wait), runtime.view);
            Some(window.spawn(cx, async move |cx| {
                timer.await;
                cx.update(|_, cx| cx.notify(view)).ok();
            }))
        }
    };
}

/// Does what the frame brought about once it is drawn, when the app can be changed again.
fn follow_up(runtime: &Rc<Runtime>, window: &mut Window, cx: &mut App) {
    let mut page = runtime.page.borrow_mut();
    runtime.warn(page.take_warnings());
    let effects = page.take_effects();
    let inside = page.has_focus();
    let before = std::mem::replace(&mut runtime.drawn.borrow_mut().focus_inside, inside);
    // `autofocus`, or a dialog that opened.
    let claims = inside && !before && !runtime.focus.is_focused(window);
    if effects.is_empty() && !claims {
        return;
    }
    let runtime = runtime.clone();
    window.defer(cx, move |window, cx| {
        if claims {
            drawing::focus(window, &runtime.focus, cx);
        }
        let outcome = Outcome {
            effects,
            ..Outcome::default()
        };
        runtime.finish(outcome, window, cx);
    });
}

struct Toolkit<'a> {
    fonts: &'a mut Fonts,
    built: &'a mut Built,
    window: &'a mut Window,
    cx: &'a mut App,
}

impl Host for Toolkit<'_> {
    fn metrics(&mut self, font: &Font) -> FontMetrics {
        self.fonts.metrics(font, self.window)
    }

    fn face_metrics(&mut self, face: usize, size: f32) -> FontMetrics {
        crate::fonts::converted(drawing::face_metrics(self.window, face, size))
    }

    fn has_family(&mut self, name: &str) -> bool {
        self.fonts.families(self.window).has(name)
    }

    fn shape(&mut self, text: &str, font: &Font) -> Rc<Shaped> {
        Rc::new(self.fonts.shape(text, font, self.window))
    }

    fn measure_component(&mut self, key: u64, width: Room, height: Room) -> Size {
        (self.built).measure(key, (width, height), self.window, self.cx)
    }
}
