//! What a view shares with its element and its listeners, and how a page's effects are
//! carried out.

use crate::{
    ComponentRegistry, HookRegistry, HtmlEvent, components::Measurements, draw::Images, drawing,
    files, fonts::Fonts, hooks::Source, units,
};
// `notify` belongs to this trait in some releases.
#[allow(unused_imports)]
use gpui::AppContext as _;
use gpui::{App, ClipboardItem, EntityId, FocusHandle, Pixels, Point, Task, Window};
use gpui_mcp_html_markup::{Diagnostic, geometry};
use gpui_mcp_html_page::{Effect, Input, Outcome, Page};
use gpui_mcp_html_paint::list::Item;
use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
    time::{Duration, Instant},
};

/// No borrow of a cell lasts over a call into the app, which may come back here.
pub struct Runtime {
    pub this: Weak<Self>,
    pub view: EntityId,
    pub focus: FocusHandle,
    pub hooks: HookRegistry,
    pub components: ComponentRegistry,
    pub page: RefCell<Page>,
    pub fonts: RefCell<Fonts>,
    pub settings: Cell<Settings>,
    /// Those of the document that shows, also the ones found while it was drawn.
    pub warnings: RefCell<Vec<Diagnostic>>,
    pub started: Instant,
    /// Where the viewport starts in the window.
    pub origin: Cell<Point<Pixels>>,
    pub drawn: RefCell<Drawn>,
    /// A file dialog is open. Not every system keeps input from the window meanwhile.
    pub asks_for_files: Cell<bool>,
}

/// What the app has fixed. The rest follows the system.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub dark: Option<bool>,
    pub reduced_motion: Option<bool>,
    pub clock: Option<Duration>,
}

/// What one frame leaves for the next.
#[derive(Default)]
pub struct Drawn {
    pub items: Rc<[Item]>,
    pub images: Images,
    pub measurements: Measurements,
    /// Wakes the view when an animation's next step is due.
    pub alarm: Option<Task<()>>,
    pub hovered: bool,
    /// The primary button went down on the page, and is still held.
    pub pressed: bool,
    /// An element of the page had the focus.
    pub focus_inside: bool,
}

impl Runtime {
    pub fn local(&self, in_window: Point<Pixels>) -> geometry::Point {
        units::to_point(in_window - self.origin.get())
    }

    pub fn read_sources(&self, wanted: impl Fn(&Source) -> bool, cx: &App) {
        let names = self.page.borrow().sources().to_vec();
        for name in names {
            if let Some(source) = self.hooks.sources.get(&name).filter(|s| wanted(s)) {
                let value = source.read(cx);
                self.page.borrow_mut().set_source(&name, value);
            }
        }
    }

    /// A write to a field of an item sends the whole list back, which must be the latest.
    pub fn read_states(&self, cx: &App) {
        self.read_sources(|source| matches!(source, Source::State(_)), cx);
    }

    /// Says whether the page used the input.
    pub fn input(&self, input: Input, window: &mut Window, cx: &mut App) -> bool {
        self.read_states(cx);
        let outcome = self.page.borrow_mut().input(input);
        self.finish(outcome, window, cx)
    }

    pub fn finish(&self, outcome: Outcome, window: &mut Window, cx: &mut App) -> bool {
        if outcome.redraw || !outcome.effects.is_empty() {
            cx.notify(self.view);
        }
        for effect in outcome.effects {
            self.carry_out(effect, window, cx);
        }
        outcome.handled
    }

    fn carry_out(&self, effect: Effect, window: &mut Window, cx: &mut App) {
        match effect {
            Effect::Call { handler, event } => {
                if let Some(handler) = self.hooks.handlers.get(&handler) {
                    handler(&HtmlEvent(event), window, cx);
                }
            }
            Effect::Write { source, value } => {
                if let Some(Source::State(state)) = self.hooks.sources.get(&source) {
                    state.set(value, cx);
                }
            }
            Effect::Copy(text) => cx.write_to_clipboard(ClipboardItem::new_string(text)),
            Effect::WantPaste => {
                if let Some(text) = cx.read_from_clipboard().and_then(|item| item.text()) {
                    self.input(Input::Paste(text), window, cx);
                }
            }
            Effect::WantFiles(request) => files::ask(self, request, window, cx),
            Effect::FocusLeaves { forward } => self.move_focus(forward, window, cx),
            // A document must not be able to start any program that a scheme is tied to.
            Effect::OpenLink(url) if is_for_the_web(&url) => cx.open_url(&url),
            Effect::OpenLink(url) => {
                log::warn!("the link {url:?} was not opened: it is not http, https or mailto");
            }
        }
    }

    /// To GPUI's next tab stop, which is the page again when there is no other.
    pub fn move_focus(&self, forward: bool, window: &mut Window, cx: &mut App) {
        drawing::move_focus(window, forward, cx);
        if self.focus.is_focused(window) {
            let mut outcome = self.page.borrow_mut().input(Input::FocusEnters { forward });
            // A page with no control would be left and entered for ever.
            (outcome.effects).retain(|effect| !matches!(effect, Effect::FocusLeaves { .. }));
            self.finish(outcome, window, cx);
        }
    }

    pub fn warn(&self, warnings: Vec<Diagnostic>) {
        report(&warnings);
        self.warnings.borrow_mut().extend(warnings);
    }
}

fn is_for_the_web(url: &str) -> bool {
    let scheme = url.split_once(':').map(|(scheme, _)| scheme.to_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https" | "mailto"))
}

/// To the app's log, or with none to standard error.
pub fn report(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        if log::log_enabled!(log::Level::Warn) {
            log::warn!("{diagnostic}");
        } else {
            eprintln!("{diagnostic}");
        }
    }
}
