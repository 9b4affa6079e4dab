//! What an app lets its document name: state, computed values and handlers.

use gpui::{App, EntityId, Window};
// `notify` belongs to this trait in some releases.
#[allow(unused_imports)]
use gpui::AppContext as _;
use gpui_mcp_html_page::{Event, EventKind, Value};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

type Handler = Rc<dyn Fn(&HtmlEvent, &mut Window, &mut App)>;

/// The names that bindings may use. Registering a name again replaces it.
#[derive(Clone, Default)]
pub struct HookRegistry {
    pub(crate) sources: BTreeMap<String, Source>,
    pub(crate) handlers: BTreeMap<String, Handler>,
}

#[derive(Clone)]
pub(crate) enum Source {
    State(State),
    Computed(Rc<dyn Fn(&App) -> Value>),
}

impl Source {
    pub(crate) fn read(&self, cx: &App) -> Value {
        match self {
            Self::State(state) => state.get(),
            Self::Computed(compute) => compute(cx),
        }
    }
}

impl HookRegistry {
    /// A registry with no names yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a source that the app and two-way bindings can change.
    pub fn state(&mut self, name: impl Into<String>, initial: impl Into<Value>) -> State {
        let state = State(Rc::new(Shared {
            value: RefCell::new(initial.into()),
            views: RefCell::default(),
        }));
        self.sources
            .insert(name.into(), Source::State(state.clone()));
        state
    }

    /// Adds a read-only source, which is evaluated whenever the view renders.
    pub fn computed<V: Into<Value>>(
        &mut self,
        name: impl Into<String>,
        compute: impl Fn(&App) -> V + 'static,
    ) {
        let source = Source::Computed(Rc::new(move |cx| compute(cx).into()));
        self.sources.insert(name.into(), source);
    }

    /// Adds a handler. The view renders again after each call.
    pub fn on(
        &mut self,
        name: impl Into<String>,
        handler: impl Fn(&HtmlEvent, &mut Window, &mut App) + 'static,
    ) {
        self.handlers.insert(name.into(), Rc::new(handler));
    }

    /// Starts or stops telling a view of changes.
    pub(crate) fn subscribe(&self, view: EntityId, subscribed: bool) {
        for source in self.sources.values() {
            if let Source::State(State(shared)) = source {
                let mut views = shared.views.borrow_mut();
                views.retain(|other| *other != view);
                views.extend(subscribed.then_some(view));
            }
        }
    }
}

/// A value that an app shares with its document. Clones are the same state.
#[derive(Clone)]
pub struct State(Rc<Shared>);

struct Shared {
    value: RefCell<Value>,
    views: RefCell<Vec<EntityId>>,
}

impl State {
    /// The value that it holds now.
    pub fn get(&self) -> Value {
        self.0.value.borrow().clone()
    }

    /// Replaces the value, and redraws the views that show it.
    pub fn set(&self, value: impl Into<Value>, cx: &mut App) {
        let value = value.into();
        if *self.0.value.borrow() == value {
            return;
        }
        self.0.value.replace(value);
        for view in self.0.views.borrow().iter() {
            cx.notify(*view);
        }
    }

    /// Changes the value in place. Meanwhile [`State::get`] gives the old one.
    pub fn update<R>(&self, cx: &mut App, change: impl FnOnce(&mut Value) -> R) -> R {
        let mut value = self.get();
        let result = change(&mut value);
        self.set(value, cx);
        result
    }
}

/// What a handler is called for.
#[derive(Clone, Debug)]
pub struct HtmlEvent(pub(crate) Event);

impl HtmlEvent {
    /// What happened.
    pub fn kind(&self) -> EventKind {
        self.0.kind
    }

    /// The id that the binding names.
    pub fn target(&self) -> &str {
        &self.0.target
    }

    /// The control's value, a form's fields, or the key that went down.
    pub fn value(&self) -> &Value {
        &self.0.value
    }

    /// The item of the repeated row in which it happened.
    pub fn item(&self) -> Option<&Value> {
        self.0.item.as_ref().map(|item| &item.value)
    }

    /// That item's place in the list that the row repeats over.
    pub fn item_index(&self) -> Option<usize> {
        self.0.item.as_ref().map(|item| item.index)
    }

    /// That item's key.
    pub fn item_key(&self) -> Option<&str> {
        self.0.item.as_ref().map(|item| item.key.as_str())
    }

    /// Where lists are nested, the items of the rows around that row, from the inside out.
    pub fn outer_items(&self) -> impl Iterator<Item = &Value> {
        let rows = std::iter::successors(self.0.item.as_ref(), |row| row.outer.as_deref());
        rows.skip(1).map(|row| &row.value)
    }
}
