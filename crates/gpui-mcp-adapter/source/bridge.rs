//! What an app installs, and what it offers through it.

use super::{Automation, Form, host, patch};
use gpui::{AnyWindowHandle, App, AsyncApp, Window};
use gpui_mcp_core::{
    AnnotationEvent, BridgeConfig, guarded,
    offers::{self, DocumentBinding, Reply},
    protocol::{
        CommandInfo, ContextResource, LiveDocument, Message, NewMessage, Result, SourceDiagnostic,
        SourceFile, error,
    },
};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::{
    fmt::Display,
    ops::Deref,
    rc::{Rc, Weak},
    task::Poll,
};

/// Offers every window, present and future, for the life of the app. If the bridge
/// cannot start, this says why and the app runs on.
pub fn install(cx: &mut App, config: BridgeConfig) -> Bridge {
    let bridge = Bridge::new(None, cx, config);
    if let Err(error) = bridge.core.listen() {
        gpui_mcp_core::logs::report_no_start(&error);
    }
    bridge
}

/// Offers one window, for as long as it lives. It has all of [`Bridge`]'s methods.
#[must_use = "the window is offered only while the handle lives"]
pub struct BridgeHandle(Bridge);

impl BridgeHandle {
    /// Windows that are installed with equal configs appear as one app.
    pub fn install(window: &mut Window, cx: &mut App, config: BridgeConfig) -> Result<Self> {
        let handle = Self(Bridge::new(Some(window.window_handle()), cx, config));
        handle.core.listen()?;
        Ok(handle)
    }
}

impl Deref for BridgeHandle {
    type Target = Bridge;

    fn deref(&self) -> &Bridge {
        &self.0
    }
}

impl Drop for BridgeHandle {
    fn drop(&mut self) {
        if self
            .caller
            .window
            .is_some_and(|window| !self.core.remove_window(host::handle_of(window)))
        {
            host::stop(&self.core);
            // No agent is left to end what it has begun.
            if host::bridges().is_empty() {
                patch::outside::person_acts();
                patch::dialogs::hand_over();
                patch::clock::set_paused(false);
            }
        }
    }
}

/// The app's side of the bridge.
///
/// Callbacks run on GPUI's thread and may call back into the bridge. Their window is
/// the handle's, or after [`install`] the app's oldest. One that panics gives the agent
/// an error, and the app runs on. Registering again replaces what was there.
#[derive(Clone)]
pub struct Bridge {
    core: Rc<gpui_mcp_core::Bridge>,
    caller: Caller,
}

/// Calls the app's callbacks. The core keeps these, so it holds the core weakly.
#[derive(Clone)]
pub(crate) struct Caller {
    core: Weak<gpui_mcp_core::Bridge>,
    cx: AsyncApp,
    window: Option<AnyWindowHandle>,
}

impl Caller {
    pub(crate) fn call<R>(&self, callback: impl FnOnce(&mut Window, &mut App) -> R) -> Result<R> {
        let oldest = || host::find_window(&self.cx, self.core.upgrade()?.windows().first()?.1);
        let called = self.window.or_else(oldest).and_then(|window| {
            window
                .update(&mut self.cx.clone(), |_, window, cx| {
                    guarded(|| callback(window, cx))
                })
                .ok()
        });
        called.unwrap_or_else(|| Err(error!(NotFound, "the window that offers this has closed")))
    }
}

impl Bridge {
    fn new(window: Option<AnyWindowHandle>, cx: &mut App, config: BridgeConfig) -> Self {
        let core = host::bridge_for(config, cx);
        core.add_window(window.map(host::handle_of));
        Self {
            caller: Caller {
                core: Rc::downgrade(&core),
                cx: cx.to_async(),
                window,
            },
            core,
        }
    }

    /// Lets the app annotate, inspect and measure its own windows.
    pub fn automation(&self) -> Automation {
        Automation {
            core: self.core.clone(),
            only: self.caller.window.map(host::handle_of),
        }
    }

    /// Hears of every change to a window's annotations, the app's own included.
    pub fn on_annotations(
        &self,
        callback: impl Fn(&AnnotationEvent, &mut Window, &mut App) + 'static,
    ) {
        let caller = self.caller.clone();
        self.core
            .on_annotations(caller.window.map(host::handle_of), move |event, handle| {
                if let window @ Some(_) = host::find_window(&caller.cx, handle) {
                    let _ = Caller {
                        window,
                        ..caller.clone()
                    }
                    .call(|window, cx| callback(event, window, cx));
                }
            });
    }

    /// Sends a message to the agent, and gives its id. It is refused while 64 are unread.
    pub fn post_message(&self, message: NewMessage) -> Result<u64> {
        self.core.post_message(message)
    }

    /// Gets each of the agent's messages once, in order, and tells the agent that the
    /// app reads them.
    pub fn on_message(&self, callback: impl Fn(&Message, &mut Window, &mut App) + 'static) {
        let caller = self.caller.clone();
        self.core.on_message(move |message| {
            drop(caller.call(|window, cx| callback(message, window, cx)))
        });
    }

    /// The latest messages of both sides with an id above `since`.
    pub fn messages(&self, since: u64) -> Vec<Message> {
        self.core.read_messages(since)
    }

    /// Gives the texts that agents may read, once the config has enabled that.
    pub fn on_context_resources(
        &self,
        handler: impl Fn(&mut Window, &mut App) -> Vec<ContextResource> + 'static,
    ) {
        let caller = self.caller.clone();
        self.core
            .offered
            .set_resources(move || caller.call(&handler));
    }

    /// Offers a function. Its arguments' schema comes from their type; `()` takes none.
    pub fn command<A, R, E>(
        &self,
        name: &str,
        description: &str,
        run: impl Fn(A, &mut Window, &mut App) -> Result<R, E> + 'static,
    ) -> Result<()>
    where
        A: DeserializeOwned + JsonSchema,
        R: Serialize,
        E: Display,
    {
        let caller = self.caller.clone();
        self.add_command::<A>(name, description, move |given, reply| {
            let call = |arguments| {
                caller.call(|window, cx| offers::outcome(run(arguments, window, cx)))?
            };
            reply(offers::arguments(given).and_then(call));
        })
    }

    /// Offers an async function, which runs as a task on GPUI's thread.
    pub fn async_command<A, R, E>(
        &self,
        name: &str,
        description: &str,
        run: impl AsyncFn(A, &mut AsyncApp) -> Result<R, E> + 'static,
    ) -> Result<()>
    where
        A: DeserializeOwned + JsonSchema + 'static,
        R: Serialize,
        E: Display,
    {
        let (cx, run) = (self.caller.cx.clone(), Rc::new(run));
        self.add_command::<A>(name, description, move |given, reply| {
            let run = run.clone();
            cx.spawn(async move |cx| {
                let mut task = std::pin::pin!(async {
                    offers::outcome(run(offers::arguments(given)?, cx).await)
                });
                let poll = |waker: &mut std::task::Context| {
                    guarded(|| task.as_mut().poll(waker))
                        .unwrap_or_else(|panic| Poll::Ready(Err(panic)))
                };
                reply(std::future::poll_fn(poll).await);
            })
            .detach();
        })
    }

    fn add_command<A: JsonSchema>(
        &self,
        name: &str,
        description: &str,
        run: impl Fn(Value, Reply) + 'static,
    ) -> Result<()> {
        let info = CommandInfo {
            name: name.into(),
            description: description.into(),
            schema: offers::schema_of::<A>(),
        };
        self.core.offered.add_command(info, run)
    }

    /// Offers a form, which agents read and edit as a whole.
    pub fn form<T: Serialize + DeserializeOwned + JsonSchema + 'static>(
        &self,
        name: &str,
        form: Form<T>,
    ) -> Result<()> {
        self.core.offered.add_form(name, form.bind(&self.caller))
    }

    /// Lets agents read and replace the sources of an interface. Internal to `gpui-mcp-html`.
    ///
    /// `preview` applies all of the new texts, so that `get` gives them with a higher revision, or
    /// else none and says why. The edit's revision and size have been checked.
    #[doc(hidden)]
    pub fn live_document(
        &self,
        get: impl Fn(&mut Window, &mut App) -> LiveDocument + 'static,
        preview: impl Fn(Vec<SourceFile>, &mut Window, &mut App) -> Result<(), Vec<SourceDiagnostic>>
        + 'static,
    ) {
        let (reader, writer) = (self.caller.clone(), self.caller.clone());
        self.core.offered.set_document(DocumentBinding {
            get: Box::new(move || reader.call(&get)),
            preview: Box::new(move |edit| writer.call(|window, cx| preview(edit, window, cx))),
        });
    }
}
