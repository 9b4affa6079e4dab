//! A scripted app: it publishes a record, speaks the protocol on a real socket, shows
//! the tree that its test gives it, and hands each step of a gesture to the test.

use crate::sketch::{key, sketch};
use gpui_mcp_driver::internal::{Control, Options, Session};
use gpui_mcp_protocol::{
    discovery::{Folder, Published, Record},
    transport::{Listener, Stream},
    *,
};
use serde_json::{Value as Json, from_value, json};
use std::{
    collections::HashMap,
    sync::{
        Arc, Condvar, Mutex, MutexGuard,
        atomic::{AtomicU32, Ordering},
    },
    thread::JoinHandle,
    time::Duration,
};

/// A discovery folder, and a session that looks in it.
pub struct Desk {
    pub session: Session,
    pub folder: Folder,
    pub home: tempfile::TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self::with(|_, _| {})
    }

    /// `configure` is given a folder of the test's own.
    pub fn with(configure: impl FnOnce(&mut Options, &std::path::Path)) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = Folder::at(home.path().join("apps"));
        let mut options = Options {
            folder: Some(folder.path().into()),
            ..Options::default()
        };
        configure(&mut options, home.path());
        Self {
            session: Session::new(options),
            folder,
            home,
        }
    }

    /// A desk with one app, which shows this sketch.
    pub fn showing(tree: &str) -> (Self, Peer) {
        let desk = Self::new();
        let peer = desk.start("demo", tree);
        (desk, peer)
    }

    pub fn start(&self, app_id: &str, tree: &str) -> Peer {
        Peer::start(&self.folder, app_id, sketch(tree))
    }

    /// The text of the result, or of the error.
    pub fn call(&self, tool: &str, arguments: Json) -> String {
        let result = self.session.call(tool, arguments, &Control::default());
        result.map_or_else(|fault| fault.to_string(), |output| output.text)
    }

    /// `expected` may be indented as a whole, and leaves out what an error says of delivery.
    #[track_caller]
    pub fn check(&self, tool: &str, arguments: Json, expected: &str) {
        let expected = expected.trim_start_matches('\n').trim_end();
        let indent = expected.len() - expected.trim_start().len();
        let lines: Vec<_> = expected.lines().map(|line| &line[indent..]).collect();
        let mut actual = self.call(tool, arguments);
        for delivered in [Delivered::No, Delivered::Partly, Delivered::Yes] {
            actual = actual.replace(&format!("\n{}", delivered.advice()), "");
        }
        assert!(actual == lines.join("\n"), "{tool} gave:\n{actual}\n");
    }

    #[track_caller]
    pub fn check_start(&self, tool: &str, arguments: Json, start: &str) {
        let actual = self.call(tool, arguments);
        assert!(actual.starts_with(start), "{tool} gave:\n{actual}\n");
    }
}

type Script = Box<dyn FnMut(&mut App, &Step) -> Result<()> + Send>;

#[derive(Default)]
pub struct App {
    /// Every window shows it.
    pub tree: Tree,
    pub windows: Vec<WindowInfo>,
    pub pointer: Point,
    /// All steps that were done, in order.
    pub steps: Vec<Step>,
    /// The names of all requests.
    pub requests: Vec<String>,
    pub trees_sent: usize,
    /// Those of them that went as patches.
    pub patches_sent: usize,
    sent: Option<Tree>,
    /// The field that is being given text, and what it should come to hold.
    entry: (Key, String),
    concealed: Option<Key>,
    secrets: KeptSecrets,
    /// It reads requests and answers none.
    pub frozen: bool,
    pub ended: bool,
    /// Runs before each frame of an animation.
    pub animation: Option<fn(&mut Tree)>,
    script: Option<Script>,
    /// By the request's name.
    replies: HashMap<&'static str, Json>,
}

impl App {
    pub fn show(&mut self, tree: &str) {
        self.tree = Tree {
            frame: self.tree.frame,
            ..sketch(tree)
        };
    }

    pub fn node(&mut self, id: &str) -> &mut Node {
        self.tree
            .nodes
            .iter_mut()
            .find(|node| node.key == key(id))
            .unwrap()
    }

    pub fn open_window(&mut self, id: WindowId, title: &str) {
        let (width, height) = (800.0, 600.0);
        self.windows.push(WindowInfo {
            id,
            title: title.into(),
            width,
            height,
            scale: 1.0,
            ..WindowInfo::default()
        });
    }

    /// The id of the last node under the pointer.
    pub fn pointed_at(&self) -> &str {
        let is_hit = |node: &&Node| {
            node.visible()
                .is_some_and(|rect| rect.contains(self.pointer))
        };
        self.tree
            .nodes
            .iter()
            .rfind(is_hit)
            .and_then(|node| node.id.as_deref())
            .unwrap_or_default()
    }

    fn perform(&mut self, steps: Vec<Step>) -> Result<Performed> {
        let mut pressed = 0;
        for step in steps {
            if let Step::Move { to } = step {
                self.pointer = to;
            }
            self.keep_track(&step);
            let mut script = self.script.take();
            let done = script.as_mut().map_or(Ok(()), |script| script(self, &step));
            self.script = script;
            self.tree.frame += 1;
            done?;
            if let Step::Type { text, .. } = &step {
                pressed += text.chars().count();
            }
            self.steps.push(step);
        }
        Ok(Performed {
            taken: true,
            pressed,
            ..Performed::default()
        })
    }

    /// The bridge's share of entering text.
    fn keep_track(&mut self, step: &Step) {
        match step {
            Step::BeginEntry { key, replaces } => {
                let held = self.value(*key).filter(|_| !replaces);
                self.entry = (*key, held.unwrap_or_default());
            }
            Step::Type { text, .. } | Step::Replace { text } => self.entry.1 += text,
            Step::Conceal { key, secret } => self.concealed = secret.then_some(*key),
            _ => {}
        }
    }

    fn value(&self, key: Key) -> Option<String> {
        self.tree
            .nodes
            .iter()
            .find(|node| node.key == key)?
            .value
            .clone()
    }
}

struct Shared {
    app: Mutex<App>,
    changed: Condvar,
    token: String,
    door: Mutex<Option<(Published, String, JoinHandle<()>)>>,
}

pub struct Peer {
    pub record: Record,
    shared: Arc<Shared>,
}

impl Peer {
    fn start(folder: &Folder, app_id: &str, tree: Tree) -> Self {
        static RUNS: AtomicU32 = AtomicU32::new(1);
        let run = RUNS.fetch_add(1, Ordering::Relaxed);
        let target_id = format!("{app_id}-{}-{run}", std::process::id());
        let listener = Listener::bind(folder, &target_id).unwrap();
        let record = Record {
            version: PROTOCOL_VERSION,
            app_id: AppId::new(app_id).unwrap(),
            name: "Demo".into(),
            pid: 7,
            started_ms: run.into(),
            endpoint: listener.endpoint().into(),
            token: format!("token-{run}"),
            gpui: "scripted".into(),
            display: None,
            xauthority: None,
            target_id,
        };
        let mut app = App {
            tree,
            ..App::default()
        };
        app.open_window(1, "Demo");
        let shared = Arc::new(Shared {
            app: Mutex::new(app),
            changed: Condvar::new(),
            token: record.token.clone(),
            door: Mutex::default(),
        });
        let accepting = shared.clone();
        let thread = std::thread::spawn(move || {
            while let Ok(stream) = listener.accept()
                && !accepting.app.lock().unwrap().ended
            {
                let serving = accepting.clone();
                std::thread::spawn(move || serving.serve(stream));
            }
        });
        let published = folder.publish(&record).unwrap();
        *shared.door.lock().unwrap() = Some((published, record.endpoint.clone(), thread));
        Self { record, shared }
    }

    pub fn app(&self) -> MutexGuard<'_, App> {
        self.shared.app.lock().unwrap()
    }

    /// Changes the app, and draws.
    pub fn update(&self, change: impl FnOnce(&mut App)) {
        let mut app = self.app();
        change(&mut app);
        app.tree.frame += 1;
        self.shared.changed.notify_all();
    }

    pub fn reply<R: Request>(&self, reply: R::Reply) {
        self.app().replies.insert(R::NAME, json!(reply));
    }

    pub fn on_step(&self, script: impl FnMut(&mut App, &Step) -> Result<()> + Send + 'static) {
        self.app().script = Some(Box::new(script));
    }

    /// Runs a call, and does something once the call waits for a frame.
    pub fn during(&self, call: impl FnOnce() -> String + Send, meanwhile: impl FnOnce()) -> String {
        self.app().requests.clear();
        std::thread::scope(|scope| {
            let call = scope.spawn(call);
            let not_waiting = |app: &mut App| !app.requests.iter().any(|name| name == "wait");
            drop(self.shared.changed.wait_timeout_while(
                self.app(),
                limits::LONGEST_WAIT,
                not_waiting,
            ));
            meanwhile();
            call.join().unwrap()
        })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.shared.end();
    }
}

impl Shared {
    /// As when the process ends: nothing listens, and the record is gone.
    fn end(&self) {
        self.app
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner())
            .ended = true;
        let mut door = self.door.lock().unwrap();
        if let Some((_published, endpoint, thread)) = door.take() {
            let _ = transport::connect(&endpoint);
            let _ = thread.join();
        }
        self.changed.notify_all();
    }

    fn serve(&self, mut stream: Stream) {
        while let Ok(frame) = framing::read(&mut stream, limits::REQUEST_BYTES) {
            let Some(reply) = self.answer(serde_json::from_slice(&frame).unwrap()) else {
                break;
            };
            let frame = framing::encode(&reply, limits::RESPONSE_BYTES).unwrap();
            if framing::write_response(&mut stream, frame, &[]).is_err() {
                return;
            }
        }
        if self.app.lock().unwrap().ended {
            self.end();
        }
    }

    fn answer(
        &self,
        Envelope {
            request, arguments, ..
        }: Envelope<Json>,
    ) -> Option<Result<Json>> {
        let app = self.app.lock().unwrap();
        let mut app = self
            .changed
            .wait_while(app, |app| app.frozen && !app.ended)
            .unwrap();
        app.requests.push(request.clone());
        let reply = match request.as_str() {
            _ if app.ended => return None,
            Hello::NAME if arguments["token"] != self.token => return None,
            Hello::NAME => Ok(json!(PROTOCOL_VERSION)),
            ListWindows::NAME => Ok(json!(app.windows)),
            ListOffers::NAME => Ok(json!(Offers {
                forms: vec!["invoice".into()],
                ..Offers::default()
            })),
            Perform::NAME => app
                .perform(from_value::<Perform>(arguments).unwrap().steps)
                .map(|done| json!(done)),
            GetText::NAME => {
                let text = app.value(from_value::<GetText>(arguments).unwrap().key);
                let caret = text.as_ref().map(|text| text.chars().count() as u32);
                Ok(json!(TextInfo {
                    text,
                    caret,
                    selection: None
                }))
            }
            CheckEntry::NAME if app.value(app.entry.0).as_ref() == Some(&app.entry.1) => {
                Ok(json!(Taken::Exactly))
            }
            CheckEntry::NAME => Ok(json!(Taken::Differently)),
            KeepSecret::NAME => {
                app.secrets
                    .keep(from_value::<KeepSecret>(arguments).unwrap().secret);
                Ok(json!(app.secrets.revision))
            }
            GetSecrets::NAME => Ok(json!(app.secrets)),
            Observe::NAME => {
                let Observe {
                    window,
                    known,
                    wait_ms,
                    base,
                    ..
                } = from_value(arguments).unwrap();
                if let Some(animation) = app.animation.filter(|_| wait_ms > 0) {
                    animation(&mut app.tree);
                    app.tree.frame += 1;
                } else if wait_ms > 0 {
                    app.requests.push("wait".into());
                    self.changed.notify_all();
                    let same = |app: &mut App| known == Some(app.tree.frame) && !app.ended;
                    app = self
                        .changed
                        .wait_timeout_while(app, Duration::from_millis(wait_ms), same)
                        .unwrap()
                        .0;
                }
                let is_open = app.windows.iter().any(|open| open.id == window);
                let (mut tree, mut patch) = (None, None);
                if is_open && known != Some(app.tree.frame) {
                    app.trees_sent += 1;
                    let mut new = Tree {
                        edition: app.trees_sent as u64,
                        ..app.tree.clone()
                    };
                    for node in new
                        .nodes
                        .iter_mut()
                        .filter(|node| Some(node.key) == app.concealed)
                    {
                        node.flags |= Flags::REDACTED | Flags::CONCEALED;
                        node.value = None;
                    }
                    let old = app
                        .sent
                        .replace(new.clone())
                        .filter(|old| Some(old.edition) == base);
                    patch = old.and_then(|old| TreePatch::between(&old, &new));
                    app.patches_sent += usize::from(patch.is_some());
                    tree = patch.is_none().then_some(new);
                }
                Ok(json!(Observation {
                    windows: app.windows.clone(),
                    tree,
                    patch,
                    secrets: app.secrets.revision,
                    ..Observation::default()
                }))
            }
            other if app.replies.contains_key(other) => Ok(app.replies[other].clone()),
            other => Err(error!(Unsupported, "the scripted app has no {other}")),
        };
        (!app.ended).then_some(reply)
    }
}
