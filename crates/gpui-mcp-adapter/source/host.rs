//! Joins bridges to the app: its windows, its thread and its draws.

use super::{accessibility, desktop, overlay, patch, person, window::OpenWindow};
use gpui::{AnyElement, AnyWindowHandle, App, AsyncApp, PlatformInput, Window, WindowId};
use gpui_mcp_core::{
    Bridge, BridgeConfig,
    backend::{Backend, Clock, Desktop, Handle, Host, MissingHooks, NewCode},
    protocol::{FrameCost, RenderCause, ViewCost},
};
use std::{cell::RefCell, rc::Rc, time::Duration};

thread_local! {
    static BRIDGES: RefCell<Vec<Rc<Bridge>>> = const { RefCell::new(Vec::new()) };
}

pub fn handle_of(window: AnyWindowHandle) -> Handle {
    Handle(window.window_id().as_u64())
}

pub fn bridges() -> Vec<Rc<Bridge>> {
    BRIDGES
        .try_with(|bridges| bridges.borrow().clone())
        .unwrap_or_default()
}

/// Windows that are installed with equal configs share a bridge, and so are one app.
pub fn bridge_for(config: BridgeConfig, cx: &mut App) -> Rc<Bridge> {
    if let Some(bridge) = bridges()
        .into_iter()
        .find(|bridge| *bridge.config() == config)
    {
        return bridge;
    }
    let (bridge, task) = Bridge::new(config, Box::new(AppHost(cx.to_async())));
    cx.foreground_executor().spawn(task).detach();
    let weak = Rc::downgrade(&bridge);
    cx.on_app_quit(move |_| {
        weak.upgrade().inspect(stop);
        async {}
    })
    .detach();
    BRIDGES.with_borrow_mut(|bridges| bridges.push(bridge.clone()));
    patch::set_observer(Some(Rc::new(Draws)));
    bridge
}

pub fn stop(bridge: &Rc<Bridge>) {
    bridge.stop();
    let _ = BRIDGES.try_with(|bridges| {
        bridges
            .borrow_mut()
            .retain(|other| !Rc::ptr_eq(other, bridge))
    });
}

/// The open window with this handle. Not to be called during an update.
pub fn find_window(cx: &AsyncApp, handle: Handle) -> Option<AnyWindowHandle> {
    all_windows(cx)
        .into_iter()
        .find(|&window| handle_of(window) == handle)
}

fn all_windows(cx: &AsyncApp) -> Vec<AnyWindowHandle> {
    let mut windows = Vec::new();
    // Some releases wrap what `update` returns in a result.
    let _ = cx.update(|cx| std::mem::replace(&mut windows, cx.windows()));
    windows
}

pub struct AppHost(pub AsyncApp);

impl Host for AppHost {
    fn gpui(&self) -> &'static str {
        patch::VERSION
    }

    fn missing_hooks(&self) -> MissingHooks {
        MissingHooks(patch::MISSING)
    }

    fn windows(&self) -> Vec<Handle> {
        all_windows(&self.0).into_iter().map(handle_of).collect()
    }

    fn window(&self, handle: Handle) -> Option<Box<dyn Backend>> {
        Some(Box::new(OpenWindow::new(
            self.0.clone(),
            find_window(&self.0, handle)?,
        )))
    }

    fn request_frame_after(&self, handle: Handle, delay: Duration) {
        let timer = patch::clock::real_timer(self.0.background_executor(), delay);
        self.0
            .spawn(async move |cx| {
                timer.await;
                if let Some(window) = find_window(cx, handle) {
                    let _ = window.update(cx, |_, window, _| patch::request_frame(window));
                }
            })
            .detach();
    }

    fn desktop(&self) -> &dyn Desktop {
        self
    }

    fn clock(&self) -> &dyn Clock {
        self
    }

    fn main_address(&self) -> Option<u64> {
        patch::new_code::main_address()
    }

    fn load(&self, code: NewCode) -> Result<(), String> {
        patch::new_code::load(code.library, code.main, code.jumps)?;
        for window in all_windows(&self.0) {
            OpenWindow::new(self.0.clone(), window).update(|window, _| window.refresh());
        }
        Ok(())
    }
}

pub struct Draws;

fn bridges_of(handle: Handle) -> impl Iterator<Item = Rc<Bridge>> {
    bridges()
        .into_iter()
        .filter(move |bridge| bridge.covers(handle))
}

impl patch::Observer for Draws {
    fn attention(&self, window: AnyWindowHandle) -> patch::Attention {
        let handle = handle_of(window);
        let wishes = bridges_of(handle).map(|bridge| bridge.attention(handle));
        match wishes.max().unwrap_or_default() {
            (true, true) => patch::Attention::RecordsAndCost,
            (true, false) => patch::Attention::Records,
            (false, _) => patch::Attention::None,
        }
    }

    fn overlay(&self, window: &mut Window, _: &mut App) -> Option<AnyElement> {
        let handle = handle_of(window.window_handle());
        let frame = || accessibility::raw_frame(patch::snapshot_in_draw(window), window);
        let marks: Vec<_> = bridges_of(handle)
            .flat_map(|bridge| bridge.overlay(handle, frame))
            .collect();
        (!marks.is_empty()).then(|| overlay::element(marks, window))
    }

    fn drawn(&self, window: &mut Window, cost: Option<patch::Cost>, cx: &mut App) {
        let handle = handle_of(window.window_handle());
        for bridge in bridges_of(handle) {
            let draws = patch::frame(window).unwrap_or_default();
            bridge.offer_frame(handle, draws, || accessibility::last_frame(window, cx));
            bridge.window_drawn(handle, cost.as_ref().map(|cost| frame_cost(cost, window)));
        }
    }

    fn takes(&self, event: &PlatformInput, window: &mut Window, cx: &mut App) -> bool {
        let handle = handle_of(window.window_handle());
        person::input(event, window).is_some_and(|(input, pointer)| {
            bridges_of(handle).any(|bridge| {
                bridge.person_acts(handle, input.clone(), pointer, || {
                    person::glance(window, cx)
                })
            })
        })
    }

    fn held(&self, effect: patch::outside::Effect) {
        for bridge in bridges() {
            desktop::tell(&bridge, &effect);
        }
    }

    fn closed(&self, window: WindowId) {
        for bridge in bridges() {
            bridge.window_closed(Handle(window.as_u64()));
        }
    }
}

fn frame_cost(cost: &patch::Cost, window: &Window) -> FrameCost {
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    let view = |cost: &patch::ViewCost| {
        let mut view = ViewCost::default();
        (view.name, view.own_ms) = (cost.name.into(), ms(cost.own));
        view.cause = cost.cause.map(|cause| match cause {
            patch::Cause::Notified => RenderCause::Notified,
            patch::Cause::AncestorRendered => RenderCause::AncestorRendered,
            patch::Cause::Refresh => RenderCause::Refresh,
            patch::Cause::FirstDraw => RenderCause::FirstDraw,
            patch::Cause::LayoutChanged => RenderCause::LayoutChanged,
            patch::Cause::Uncached => RenderCause::Uncached,
        });
        view
    };
    let mut frame = FrameCost::default();
    frame.frame = patch::frame(window).unwrap_or_default();
    (frame.draw_ms, frame.bridge_ms) = (ms(cost.draw), ms(cost.bridge));
    frame.views = cost.views.iter().map(view).collect();
    frame
}
