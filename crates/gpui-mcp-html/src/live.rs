//! The view.

use crate::{
    Bundle, Diagnostic, Error, HtmlUi, drawing, element,
    fonts::Fonts,
    runtime::{self, Runtime, Settings},
    ui,
    watch::Watch,
};
use gpui::{
    App, Context, ElementId, FocusHandle, Focusable, Global, IntoElement, KeyBinding, NoAction,
    Render, Window, div, prelude::*,
};
use gpui_mcp_html_markup::Bundle as Files;
use gpui_mcp_html_page::{Page, Sources};
use std::{path::Path, rc::Rc, time::Duration};

const KEY_CONTEXT: &str = "LiveHtml";

/// Shows a bundle, or refuses it.
pub(crate) type Show<'a> = dyn FnMut(&Files) -> Result<(), Error> + 'a;

/// Shows an [`HtmlUi`], as large as its parent, and takes edits to it.
pub struct LiveHtml {
    runtime: Rc<Runtime>,
    pub(crate) sources: Sources,
    revision: u64,
    /// Why the files on disk are not what shows.
    refused: Option<Error>,
    watch: Option<Watch>,
}

impl LiveHtml {
    /// Takes the focus, if nothing in the window has it.
    pub fn new(ui: HtmlUi, window: &mut Window, cx: &mut Context<Self>) -> Self {
        let mut fonts = Fonts::default();
        let mut warnings = ui.compiled.warnings().to_vec();
        warnings.extend(fonts.declare(ui.compiled.font_faces(), cx));
        let runtime = Rc::new_cyclic(|this| Runtime {
            this: this.clone(),
            view: cx.entity_id(),
            focus: cx.focus_handle().tab_stop(true),
            hooks: ui.hooks,
            components: ui.components,
            page: Page::new(ui.compiled).into(),
            fonts: fonts.into(),
            settings: Default::default(),
            warnings: Default::default(),
            started: cx.background_executor().now(),
            origin: Default::default(),
            drawn: Default::default(),
            asks_for_files: Default::default(),
        });
        runtime.warn(warnings);
        runtime.hooks.subscribe(runtime.view, true);
        keep_keys(cx);
        if window.focused(cx).is_none() {
            drawing::focus(window, &runtime.focus, cx);
        }
        cx.observe_window_appearance(window, |_, _, cx| cx.notify())
            .detach();
        cx.on_release(|Self { runtime, .. }, cx| {
            runtime.hooks.subscribe(runtime.view, false);
            for image in runtime.drawn.borrow_mut().images.take() {
                cx.drop_image(image, None);
            }
        })
        .detach();
        Self {
            runtime,
            sources: Sources::new(ui.bundle.0),
            revision: 1,
            refused: None,
            watch: None,
        }
    }

    /// Shows another version of the interface. Focus, scrolling, typed text and state stay.
    /// If it is refused, nothing changes.
    pub fn reload(&mut self, bundle: Bundle, cx: &mut Context<Self>) -> Result<(), Error> {
        self.edit(cx, |sources, show| sources.replace(bundle.0, show))
    }

    /// Changes the sources, which show each bundle that they try through the given function.
    pub(crate) fn edit(
        &mut self,
        cx: &mut Context<Self>,
        change: impl FnOnce(&mut Sources, &mut Show) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (runtime, revision) = (&self.runtime, &mut self.revision);
        let known = Vec::from_iter(self.sources.losses().cloned());
        let mut show = |bundle: &Files| -> Result<(), Error> {
            let earlier = runtime.page.borrow().latest().clone();
            let (hooks, components) = (&runtime.hooks, &runtime.components);
            let compiled = ui::compile(bundle, hooks, components, Some(&earlier))?;
            let mut warnings = compiled.warnings().to_vec();
            warnings.extend((runtime.fonts.borrow_mut()).declare(compiled.font_faces(), cx));
            runtime.page.borrow_mut().replace(compiled);
            runtime.warnings.take();
            runtime.warn(warnings);
            *revision += 1;
            cx.notify();
            Ok(())
        };
        change(&mut self.sources, &mut show)?;
        let losses = self.sources.losses().filter(|it| !known.contains(it));
        let losses = Vec::from_iter(losses.cloned());
        runtime::report(&losses);
        #[cfg(feature = "bridge")]
        losses.iter().for_each(crate::bridge::tell_lost);
        self.refused = None;
        Ok(())
    }

    /// Takes what the watched folder holds now, or why it could not be read.
    pub(crate) fn save(&mut self, folder: Result<Bundle, Error>, cx: &mut Context<Self>) {
        #[cfg(feature = "bridge")]
        let was_refused = self.refused.is_some();
        let save = |it: Bundle| self.edit(cx, |sources, show| sources.save(it.0, show));
        match folder.and_then(save) {
            #[cfg(feature = "bridge")]
            Ok(()) if was_refused => crate::bridge::tell_taken(),
            Ok(()) => {}
            Err(error) => {
                #[cfg(feature = "bridge")]
                crate::bridge::tell_refused(&error);
                self.refuse(error);
            }
        }
    }

    /// Reloads whenever a file in the folder is saved. A save that is refused, or a folder
    /// that cannot be watched, is logged and shows in [`LiveHtml::diagnostics`].
    pub fn watch(&mut self, folder: impl AsRef<Path>, cx: &mut Context<Self>) {
        match Watch::start(folder.as_ref(), Bundle(self.sources.shown().clone()), cx) {
            Ok(watch) => self.watch = Some(watch),
            Err(error) => self.refuse(error),
        }
    }

    fn refuse(&mut self, error: Error) {
        runtime::report(error.diagnostics());
        self.refused = Some(error);
    }

    /// Starts at 1, and grows with each edit that is taken.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Those of the last save if it was refused, and else the warnings about what shows.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        match &self.refused {
            Some(error) => error.diagnostics().into(),
            None => {
                let mut all = Vec::from_iter(self.sources.losses().cloned());
                all.extend(self.runtime.warnings.borrow().iter().cloned());
                all.sort_by_key(|it| it.unused);
                all
            }
        }
    }

    /// Fixes `prefers-color-scheme`. With `None` it follows the window.
    pub fn set_dark(&mut self, dark: Option<bool>, cx: &mut Context<Self>) {
        self.change(cx, |settings| settings.dark = dark);
    }

    /// Fixes `prefers-reduced-motion`. With `None` it follows GPUI's setting, where there is one.
    pub fn set_reduced_motion(&mut self, reduced: Option<bool>, cx: &mut Context<Self>) {
        self.change(cx, |settings| settings.reduced_motion = reduced);
    }

    /// For tests: stops the clock of all motion at this time after the view was made. With
    /// `None` it runs again.
    pub fn set_clock(&mut self, now: Option<Duration>, cx: &mut Context<Self>) {
        self.change(cx, |settings| settings.clock = now);
    }

    fn change(&mut self, cx: &mut Context<Self>, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.runtime.settings.get();
        change(&mut settings);
        self.runtime.settings.set(settings);
        cx.notify();
    }

    /// Each element's box and colours, for the comparison with Chromium.
    #[doc(hidden)]
    pub fn inspect(&self) -> serde_json::Value {
        self.runtime.page.borrow().inspect()
    }
}

struct KeysAreKept;
impl Global for KeysAreKept {}

/// GPUI tries bindings before key listeners, and GPUI Kit's root binds these keys.
fn keep_keys(cx: &mut App) {
    if !cx.has_global::<KeysAreKept>() {
        cx.set_global(KeysAreKept);
        let keys = ["tab", "shift-tab", "ctrl-c", "cmd-c"];
        cx.bind_keys(keys.map(|key| KeyBinding::new(key, NoAction {}, Some(KEY_CONTEXT))));
    }
}

impl Focusable for LiveHtml {
    fn focus_handle(&self, _: &App) -> FocusHandle {
        self.runtime.focus.clone()
    }
}

impl Render for LiveHtml {
    fn render(&mut self, _: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        let runtime = self.runtime.clone();
        runtime.read_sources(|_| true, cx);
        // Only a `div` can be one of GPUI's tab stops.
        div()
            .id(ElementId::View(runtime.view))
            .size_full()
            .key_context(KEY_CONTEXT)
            .track_focus(&runtime.focus)
            .child(element::page(runtime))
    }
}
