//! The API for an app's own `#[test]`s. Each method calls the tool of the same meaning.

mod outside;
mod reads;

pub use outside::{Appearance, Effect};
pub use reads::{Bounds, LogLine, State, Window};

use crate::{
    args::arguments::{Int, Object},
    call::{Call, Output, Tool},
    control::Control,
    options::Options,
    session::Session,
    store::{
        config::{Config, Recipe, STARTUP},
        launches::Manner,
    },
    tools::{catalog, first_view},
    tree::{
        locator::{Ability, Locator},
        outline::{Outline, outline},
    },
};
use gpui_mcp_protocol::{Code, Result, error};
use serde_json::{Value, json};
use std::{ffi::OsStr, path::Path, process::Command, time::Duration};

const NEARBY_NODES: usize = 12;
const NEARBY_BYTES: usize = 4000;

/// An app that was started for one test. It ends when this is dropped, or when the test's
/// process dies.
///
/// No other test or server sees it. It has a scratch home folder, and on Linux a display of its own.
///
/// If it crashes, or panics on any thread, the next call fails. With no call left, dropping it
/// panics.
pub struct App {
    session: Session,
    timeout: Option<Duration>,
    _discovery: tempfile::TempDir,
}

impl App {
    /// Starts a binary that has the bridge, and waits for its first window.
    ///
    /// # Panics
    ///
    /// With the app's output, when it ends first or shows no window within a minute.
    #[track_caller]
    pub fn launch(program: impl AsRef<OsStr>) -> Self {
        Self::launch_command(Command::new(program))
    }

    /// As [`App::launch`], for an app that needs arguments or an environment.
    #[track_caller]
    pub fn launch_command(command: Command) -> Self {
        match Self::start(command) {
            Ok(app) => app,
            Err(fault) => panic!("{fault}"),
        }
    }

    fn start(command: Command) -> Result<Self> {
        let discovery = tempfile::tempdir()
            .map_err(|cause| error!(Io, "cannot make a temporary folder: {cause}"))?;
        let update = std::env::var_os("GPUI_MCP_UPDATE").is_some_and(|value| value == "1");
        let session = Session::new(Options::for_test(discovery.path(), update)?);
        let state = &session.state;
        state.options.check_not_paused()?;
        let program = Path::new(command.get_program()).file_stem();
        let name = program.unwrap_or_default().to_string_lossy().into_owned();
        let config = Config::find(None, Path::new("."))?;
        state.apps.await_launch(&name);
        let recipe = Recipe {
            home: config
                .map(|config| config.home_of(&name))
                .unwrap_or_default(),
            name,
            command,
            startup: STARTUP,
        };
        let launch = state
            .launches
            .start(&state.options, recipe, Manner::default())?;
        let control = Control::default();
        first_view(
            &Call::new(&session, &control, &Object::new())?,
            &launch,
            None,
        )?;
        Ok(Self {
            session,
            timeout: None,
            _discovery: discovery,
        })
    }

    /// Sets how long actions and expectations wait, up to 30 seconds, in place of 10.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// The element with this id, as [`App::tree`] shows it.
    pub fn id(&self, id: &str) -> Element<'_> {
        Element {
            app: self,
            locator: Locator::id(id),
        }
    }

    /// The element with this name, text or placeholder, ignoring case and spacing.
    pub fn query(&self, text: &str) -> Element<'_> {
        Element {
            app: self,
            locator: Locator::query(text),
        }
    }

    /// Presses keys at the focus: `enter`, `ctrl-s`, or a sequence such as `g g`.
    #[track_caller]
    pub fn press(&self, keystroke: &str) {
        self.must("keyboard", None, json!({"keystroke": keystroke}));
    }

    /// Presses a key or a modifier, such as `shift`, and keeps it down until [`App::key_up`].
    #[track_caller]
    pub fn key_down(&self, keystroke: &str) {
        self.must("key_down", None, json!({"keystroke": keystroke}));
    }

    /// Lets go of a key.
    #[track_caller]
    pub fn key_up(&self, keystroke: &str) {
        self.must("key_up", None, json!({"keystroke": keystroke}));
    }

    /// Types at the focus. A line break is Enter.
    #[track_caller]
    pub fn type_text(&self, text: &str) {
        self.must("type_text", None, json!({"text": text}));
    }

    /// Dispatches a GPUI action, such as `editor::Save`, at the focus.
    #[track_caller]
    pub fn dispatch_action(&self, name: &str) {
        self.must("dispatch_action", None, json!({"name": name}));
    }

    /// Resizes the window's content, in logical pixels.
    #[track_caller]
    pub fn resize(&self, width: f32, height: f32) {
        self.must(
            "resize_window",
            None,
            json!({"width": width, "height": height}),
        );
    }

    /// Scrolls the main area until this text shows, also in a virtual list.
    #[track_caller]
    pub fn scroll_until(&self, text: &str) {
        self.must("scroll", None, json!({"until": text}));
    }

    /// The window's elements, one on each line.
    #[track_caller]
    pub fn tree(&self) -> String {
        self.must("get_ui_tree", None, json!({}))
    }

    /// Compares the window with its baseline. `GPUI_MCP_UPDATE=1` writes the baseline.
    #[track_caller]
    pub fn expect_screenshot(&self, name: &str) {
        self.must("expect_screenshot", None, json!({"name": name}));
    }

    /// Waits until the window's elements match their baseline. `GPUI_MCP_UPDATE=1` writes it.
    #[track_caller]
    pub fn expect_tree(&self, name: &str) {
        self.must("expect_tree", None, json!({"name": name}));
    }

    /// As [`App::expect_tree`], for the element with this id and all that it holds.
    #[track_caller]
    pub fn expect_tree_within(&self, name: &str, id: &str) {
        self.must("expect_tree", None, json!({"name": name, "within": id}));
    }

    /// Calls any tool, with a JSON object of arguments, and gives the text of its result.
    ///
    /// # Errors
    ///
    /// The tool's own, as an agent would get it, or that the app has crashed or panicked.
    pub fn call(&self, tool: &str, arguments: Value) -> Result<String> {
        self.output(tool, arguments).map(|output| output.text)
    }

    fn output(&self, tool: &str, arguments: Value) -> Result<Output> {
        let control = Control::default().for_test();
        let result = self.session.call(tool, arguments, &control);
        // After an error too, so that a crash which the test has seen is not told again.
        let exited = result
            .as_ref()
            .is_err_and(|fault| fault.code == Code::AppExited);
        let alive = self.session.state.check_apps(exited);
        match result {
            Err(fault) if exited => Err(fault),
            result => alive.and(result),
        }
    }

    #[track_caller]
    fn must(&self, tool: &str, target: Option<&Locator>, mut arguments: Value) -> String {
        for (name, value) in json!(target).as_object().into_iter().flatten() {
            arguments[name] = value.clone();
        }
        let waits = Tool::find(catalog(), tool)
            .is_ok_and(|tool| tool.schema()["properties"].get("timeout_ms").is_some());
        if let Some(timeout) = self.timeout.filter(|_| waits) {
            arguments["timeout_ms"] = json!(timeout.as_millis() as u64);
        }
        match self.call(tool, arguments) {
            Ok(text) => text,
            Err(fault) => {
                let on = target
                    .map(|target| format!(" on {target}"))
                    .unwrap_or_default();
                let around = self
                    .nearby(target)
                    .or_else(|_| self.call("get_logs", json!({"limit": 20})));
                let report = format!(
                    "{tool}{on} failed\n{fault}\n\n{}",
                    around.unwrap_or_default()
                );
                panic!("{}", self.session.state.secrets.scrub_result(report, false))
            }
        }
    }

    /// The part of the tree around the target, or around what is most like it.
    fn nearby(&self, target: Option<&Locator>) -> Result<String> {
        let control = Control::default();
        let call = Call::new(&self.session, &control, &Object::new())?;
        let view = call.view()?;
        let ui = &view.ui;
        let near = target.and_then(|target| {
            let found = target.best(ui, Ability::Anything).unwrap_or_default();
            found.into_iter().chain(target.near_misses(ui)).next()
        });
        let root = near.and_then(|near| {
            ui.ancestors(near)
                .find(|outer| ui.subtree(*outer).len() >= NEARBY_NODES)
        });
        Ok(outline(
            ui,
            &view.window,
            &Outline {
                root,
                budget: NEARBY_BYTES,
                ..Outline::default()
            },
        ))
    }
}

impl Drop for App {
    fn drop(&mut self) {
        let alive = (!std::thread::panicking()).then(|| self.session.state.check_apps(true));
        self.session.shutdown();
        if let Some(Err(fault)) = alive {
            panic!("the app failed before the test's end\n{fault}");
        }
    }
}

/// A way to find an element. It is looked up anew by each action and expectation, and they wait
/// for it.
///
/// An action or expectation that fails panics, with the locator, the cause and the nearby tree.
/// Reads, such as [`Element::text`], give a `Result`.
#[derive(Clone)]
#[must_use = "an element is only looked up by an action or an expectation"]
pub struct Element<'a> {
    app: &'a App,
    locator: Locator,
}

impl Element<'_> {
    /// Only elements with this role, such as `button`.
    pub fn role(mut self, role: &str) -> Self {
        self.locator.role = Some(role.into());
        self
    }

    /// Only elements whose whole text matches.
    pub fn exact(mut self) -> Self {
        self.locator.exact = Some(true);
        self
    }

    /// Only elements inside the one with this id.
    pub fn within(mut self, id: &str) -> Self {
        self.locator.within = Some(id.into());
        self
    }

    /// The match that belongs with this text, as a row's button does with the row's title.
    pub fn near(mut self, text: &str) -> Self {
        self.locator.near = Some(text.into());
        self
    }

    /// One of several equal matches, counted from 0.
    pub fn nth(mut self, nth: usize) -> Self {
        self.locator.nth = Some(Int(nth as u64));
        self
    }

    #[track_caller]
    fn must(&self, tool: &str, arguments: Value) -> String {
        self.app.must(tool, Some(&self.locator), arguments)
    }

    /// Clicks it, once it is visible, enabled, at rest and not covered.
    #[track_caller]
    pub fn click(&self) {
        self.must("click_element", json!({}));
    }

    /// Clicks it twice.
    #[track_caller]
    pub fn double_click(&self) {
        self.must("click_element", json!({"count": 2}));
    }

    /// Clicks it with the right button.
    #[track_caller]
    pub fn right_click(&self) {
        self.must("click_element", json!({"button": "right"}));
    }

    /// Gives it the keyboard focus, without a click.
    #[track_caller]
    pub fn focus(&self) {
        self.must("focus_element", json!({}));
    }

    /// Turns the wheel over it by so many pixels. Positive goes right and down.
    #[track_caller]
    pub fn scroll_by(&self, x: f32, y: f32) {
        self.must("scroll", json!({"delta_x": x, "delta_y": y}));
    }

    /// Drags it onto another element.
    #[track_caller]
    pub fn drag_to(&self, other: &Element) {
        let ends = json!({"from_id": self.current_id(), "to_id": other.current_id()});
        self.app.must("drag_element", None, ends);
    }

    /// Drags it by so many pixels.
    #[track_caller]
    pub fn drag_by(&self, x: f32, y: f32) {
        let way = json!({"from_id": self.current_id(), "delta_x": x, "delta_y": y});
        self.app.must("drag_element", None, way);
    }

    /// An id that it answers to, for a tool that takes no whole locator.
    #[track_caller]
    fn current_id(&self) -> String {
        self.must("wait_for_element", json!({}));
        let control = Control::default();
        let found = Call::new(&self.app.session, &control, &Object::new()).and_then(|call| {
            let ui = call.view()?.ui;
            Ok(ui.any_id(self.locator.resolve(&ui, Ability::Anything)?))
        });
        match found {
            Ok(id) => id,
            Err(fault) => {
                let secrets = &self.app.session.state.secrets;
                panic!("{}", secrets.scrub_result(fault.to_string(), false))
            }
        }
    }

    /// Moves the pointer onto it, and waits for its tooltip if it has one.
    #[track_caller]
    pub fn hover(&self) {
        self.must("hover_element", json!({}));
    }

    /// Types at the end of a field. A line break is Enter.
    #[track_caller]
    pub fn type_text(&self, text: &str) {
        self.must("type_text", json!({"text": text}));
    }

    /// Replaces all the text of a field.
    #[track_caller]
    pub fn set_text(&self, text: &str) {
        self.must("set_text", json!({"text": text}));
    }

    /// Sets a slider, checkbox, switch, select or field.
    #[track_caller]
    pub fn set_value(&self, value: impl ToString) {
        self.must("set_value", json!({"value": value.to_string()}));
    }

    /// Waits until it is on screen.
    #[track_caller]
    pub fn expect_visible(&self) {
        self.must("wait_for_state", json!({"visible": true}));
    }

    /// Waits until nothing matches.
    #[track_caller]
    pub fn expect_absent(&self) {
        self.must("wait_for_element", json!({"absent": true}));
    }

    /// Waits until this is all of its text, apart from spacing.
    #[track_caller]
    pub fn expect_text(&self, text: &str) {
        self.must("wait_for_state", json!({"text": text}));
    }

    /// Waits until it has this value.
    #[track_caller]
    pub fn expect_value(&self, value: impl ToString) {
        self.must("wait_for_state", json!({"value": value.to_string()}));
    }

    /// Waits until it is checked, or is not.
    #[track_caller]
    pub fn expect_checked(&self, checked: bool) {
        self.must("wait_for_state", json!({"checked": checked}));
    }

    /// Waits until it is enabled, or is not.
    #[track_caller]
    pub fn expect_enabled(&self, enabled: bool) {
        self.must("wait_for_state", json!({"enabled": enabled}));
    }

    /// Waits until this many elements match.
    #[track_caller]
    pub fn expect_count(&self, count: usize) {
        self.must("wait_for_state", json!({"count": count}));
    }
}
