//! The app's state, and the handlers and sources that `ui/app.bindings.ron` names.

use std::{cell::Cell, rc::Rc};

use gpui::App;
use gpui_mcp_html::{HookRegistry, HtmlEvent, State, Value};

const TAGS: [&str; 3] = ["Design", "Code", "Docs"];

const FIRST_TASKS: [(&str, &str, bool); 12] = [
    ("Sketch the welcome screen", "Design", true),
    ("Sync drafts between devices", "Code", false),
    ("Write the release notes", "Docs", false),
    ("Choose the dark palette", "Design", true),
    ("Speed up the search index", "Code", true),
    ("Draw the empty states", "Design", false),
    ("Explain the shortcuts", "Docs", true),
    ("Undo for deleted notes", "Code", false),
    ("Export to Markdown", "Code", true),
    ("Redraw the app icon", "Design", true),
    ("Record a short tour", "Docs", false),
    ("Sign the installers", "Code", false),
];

#[derive(Clone)]
pub struct Tasks {
    /// Records of `id`, `title`, `tag` and `done`.
    all: State,
    draft: State,
    tag: State,
    query: State,
    status: State,
    last_id: Rc<Cell<usize>>,
}

fn task(id: usize, title: &str, tag: &str, done: bool) -> Value {
    let mut task = Value::record([("title", title), ("tag", tag)]);
    task.set("id", id);
    task.set("done", done);
    task
}

fn is_done(task: &Value) -> bool {
    task.get("done").as_bool()
}

/// The part of `tasks` that is done, from 0 to 1.
fn progress<'a>(tasks: impl Iterator<Item = &'a Value> + Clone) -> f64 {
    let done = tasks.clone().filter(|task| is_done(task));
    done.count() as f64 / tasks.count().max(1) as f64
}

impl Tasks {
    pub fn new(hooks: &mut HookRegistry) -> Self {
        let first = (1..).zip(FIRST_TASKS);
        let first = first.map(|(id, (title, tag, done))| task(id, title, tag, done));
        Self {
            all: hooks.state("tasks", first.collect::<Value>()),
            draft: hooks.state("draft", ""),
            tag: hooks.state("tag", TAGS[1]),
            query: hooks.state("query", ""),
            status: hooks.state("status", "all"),
            last_id: Rc::new(Cell::new(FIRST_TASKS.len())),
        }
    }

    pub fn register(&self, hooks: &mut HookRegistry) {
        let mut source = |name: &'static str, value: fn(&Self) -> Value| {
            let tasks = self.clone();
            hooks.computed(name, move |_| value(&tasks));
        };
        source("shown", Self::shown);
        source("summary", Self::summary);

        let mut handler = |name: &'static str, run: fn(&Self, &HtmlEvent, &mut App)| {
            let tasks = self.clone();
            hooks.on(name, move |event, _window, cx| run(&tasks, event, cx));
        };
        handler("add", Self::add);
        handler("tick", Self::tick);
        handler("remove", Self::remove);
        handler("clear_done", Self::clear_done);
    }

    /// Lets an agent or a test read the whole list, whatever the filters hide.
    #[cfg(feature = "mcp")]
    pub fn offer(self, bridge: &gpui_mcp::Bridge) -> Result<(), gpui_mcp::Error> {
        let description = "Every task, as its title, its tag and whether it is done.";
        bridge.command("tasks", description, move |(), _window, _cx| {
            let row = |task: &Value| {
                let text = |field| task.get(field).to_string();
                (text("title"), text("tag"), is_done(task))
            };
            let rows = Vec::from_iter(self.all.get().as_list().iter().map(row));
            Ok::<_, std::convert::Infallible>(rows)
        })
    }

    fn shown(&self) -> Value {
        let (all, status) = (self.all.get(), self.status.get());
        let query = self.query.get().as_str().trim().to_lowercase();
        let passes = |task: &&Value| {
            let holds = |field| task.get(field).as_str().to_lowercase().contains(&query);
            let own_status = if is_done(task) { "done" } else { "open" };
            ["all", own_status].contains(&status.as_str()) && (holds("title") || holds("tag"))
        };
        all.as_list().iter().filter(passes).collect()
    }

    fn summary(&self) -> Value {
        let all = self.all.get();
        let all = all.as_list();
        let done = all.iter().filter(|task| is_done(task)).count();
        let percent = format!("{:.0}%", progress(all.iter()) * 100.);
        let of_tag = |tag| {
            progress(
                all.iter()
                    .filter(move |task| task.get("tag").as_str() == tag),
            )
        };
        let by_tag = TAGS.map(|tag| of_tag(tag).to_string()).join(" ");
        Value::record([
            ("all", Value::from(all.len())),
            ("open", (all.len() - done).into()),
            ("done", done.into()),
            ("none_done", (done == 0).into()),
            ("none_shown", self.shown().as_list().is_empty().into()),
            ("bar", format!("width: {percent}").into()),
            ("percent", percent.into()),
            ("by_tag", by_tag.into()),
        ])
    }

    fn add(&self, _: &HtmlEvent, cx: &mut App) {
        let title = self.draft.get();
        let title = title.as_str().trim();
        if title.is_empty() {
            return;
        }
        self.last_id.set(self.last_id.get() + 1);
        let new = task(self.last_id.get(), title, self.tag.get().as_str(), false);
        self.all.update(cx, |all| all.list_mut().insert(0, new));
        self.draft.set("", cx);
    }

    fn tick(&self, event: &HtmlEvent, cx: &mut App) {
        self.all.update(cx, |all| {
            for task in all.list_mut().iter_mut().filter(|task| is_of(event, task)) {
                task.set("done", event.value().as_bool());
            }
        });
    }

    fn remove(&self, event: &HtmlEvent, cx: &mut App) {
        let stays = |task: &Value| !is_of(event, task);
        self.all.update(cx, |all| all.list_mut().retain(stays));
    }

    fn clear_done(&self, _: &HtmlEvent, cx: &mut App) {
        let stays = |task: &Value| !is_done(task);
        self.all.update(cx, |all| all.list_mut().retain(stays));
    }
}

/// By id, since the event's index counts only the rows that the filters let through.
fn is_of(event: &HtmlEvent, task: &Value) -> bool {
    let item = event.item();
    item.is_some_and(|item| item.get("id") == task.get("id"))
}
