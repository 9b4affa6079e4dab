//! Stands in for an app on a real socket: one window with a button and the messages it has posted.

use crate::{client::PATIENCE, home::Home};
use gpui_mcp_protocol::{
    discovery::{Published, Record},
    transport::{self, Listener, Stream},
    *,
};
use serde_json::{Value, json};
use std::{
    io,
    sync::{
        Arc, Condvar, Mutex,
        atomic::{AtomicU32, Ordering},
    },
    thread,
    time::Duration,
};

pub struct App {
    pub record: Record,
    shared: Arc<Shared>,
    _published: Published,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    requests: Vec<String>,
    messages: Vec<Message>,
    resources: Vec<String>,
    read: u64,
    ended: bool,
}

impl App {
    pub fn start(home: &Home, id: &str) -> Self {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        let pid = std::process::id();
        let target_id = format!("{id}-{pid}-{}", RUNS.fetch_add(1, Ordering::Relaxed));
        let listener = Listener::bind(&home.discovery(), &target_id).unwrap();
        let record = Record {
            version: PROTOCOL_VERSION,
            target_id,
            app_id: AppId::new(id).unwrap(),
            name: id.into(),
            pid,
            started_ms: now_ms(),
            endpoint: listener.endpoint().into(),
            token: "token".into(),
            gpui: "gpui-pre 0.3.14".into(),
            display: None,
            xauthority: None,
        };
        let app = Self {
            _published: home.discovery().publish(&record).unwrap(),
            shared: Arc::default(),
            record,
        };
        let shared = app.shared.clone();
        thread::spawn(move || {
            while let Ok(stream) = listener.accept()
                && !shared.state.lock().unwrap().ended
            {
                let shared = shared.clone();
                thread::spawn(move || shared.serve(stream));
            }
        });
        app
    }

    pub fn post(&self, text: &str) {
        static IDS: AtomicU32 = AtomicU32::new(1);
        let id = IDS.fetch_add(1, Ordering::Relaxed).into();
        let message = NewMessage::text(text).posted(id, Sender::App);
        self.shared.change(|state| state.messages.push(message));
    }

    pub fn publish(&self, resource: &str) {
        self.shared
            .change(|state| state.resources.push(resource.into()));
    }

    pub fn has_unread(&self) -> bool {
        let state = self.shared.state.lock().unwrap();
        state.messages.iter().any(|message| message.id > state.read)
    }

    pub fn was_asked(&self, request: &str) -> bool {
        let state = self.shared.state.lock().unwrap();
        state.requests.iter().any(|name| name == request)
    }

    pub fn wait_until_asked(&self, request: &str) {
        let state = self.shared.state.lock().unwrap();
        let not_yet = |state: &mut State| !state.requests.iter().any(|name| name == request);
        let waited = self
            .shared
            .changed
            .wait_timeout_while(state, PATIENCE, not_yet);
        assert!(!waited.unwrap().1.timed_out(), "{request} never came");
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.shared.change(|state| state.ended = true);
        // Wakes the thread that accepts.
        let _ = transport::connect(&self.record.endpoint);
    }
}

impl Shared {
    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock().unwrap());
        self.changed.notify_all();
    }

    fn serve(&self, mut stream: Stream) -> io::Result<()> {
        loop {
            let frame = framing::read(&mut stream, limits::REQUEST_BYTES)?;
            let envelope: Envelope<Value> = serde_json::from_slice(&frame)?;
            // In one step, so that what is published once the request is seen is not in its reply.
            let mut resources = Vec::new();
            self.change(|state| {
                state.requests.push(envelope.request.clone());
                resources.clone_from(&state.resources);
            });
            let reply = self.reply(&envelope.request, envelope.arguments, &resources);
            if self.state.lock().unwrap().ended {
                return Ok(());
            }
            let frame = framing::encode(&reply, limits::RESPONSE_BYTES)?;
            framing::write_response(&mut stream, frame, &[])?;
        }
    }

    fn reply(&self, request: &str, arguments: Value, resources: &[String]) -> Result<Value> {
        let windows = vec![WindowInfo {
            id: 1,
            title: "Stand-in".into(),
            width: 200.0,
            height: 100.0,
            scale: 1.0,
            active: true,
            ..WindowInfo::default()
        }];
        Ok(match request {
            Hello::NAME => json!(PROTOCOL_VERSION),
            ListWindows::NAME => json!(windows),
            ListOffers::NAME => json!(Offers::default()),
            GetResources::NAME => {
                let resource = |name| json!({"name": name, "description": "", "mime_type": "text/plain", "text": ""});
                resources.iter().map(resource).collect()
            }
            Release::NAME | GetSecrets::NAME => json!(()),
            Observe::NAME => {
                let tree = self.observe(serde_json::from_value(arguments).unwrap());
                json!(Observation {
                    windows,
                    tree,
                    ..Observation::default()
                })
            }
            ReadMessages::NAME => json!(self.read(serde_json::from_value(arguments).unwrap())),
            _ => bail!(Unsupported, "the stand-in has no {request}"),
        })
    }

    fn observe(&self, request: Observe) -> Option<Tree> {
        let frame = |state: &State| state.messages.len() as u64 + 1;
        let wait = Duration::from_millis(request.wait_ms);
        let known = |state: &mut State| request.known == Some(frame(state));
        let state = self.state.lock().unwrap();
        let (mut state, _) = self.changed.wait_timeout_while(state, wait, known).unwrap();
        if known(&mut state) {
            return None;
        }
        let texts = state
            .messages
            .iter()
            .map(|m| ("text", None, m.text.as_str()));
        let rows = [("button", Some("save"), "Save")].into_iter().chain(texts);
        let nodes = rows.zip(0..).map(|((role, id, name), row)| Node {
            key: Key(row),
            role: role.parse().unwrap(),
            id: id.map(String::from),
            name: Some(name.into()),
            bounds: Rect {
                x: 0.0,
                y: 20.0 * row as f32,
                width: 80.0,
                height: 20.0,
            },
            ..Node::default()
        });
        Some(Tree {
            frame: frame(&state),
            nodes: nodes.collect(),
            ..Tree::default()
        })
    }

    fn read(&self, request: ReadMessages) -> MessagePage {
        let due = |state: &State| {
            let since = request.since.unwrap_or(state.read);
            Vec::from_iter(state.messages.iter().filter(|m| m.id > since).cloned())
        };
        let (state, wait) = (
            self.state.lock().unwrap(),
            Duration::from_millis(request.wait_ms),
        );
        let idle = |state: &mut State| !state.ended && due(state).is_empty();
        let (mut state, _) = self.changed.wait_timeout_while(state, wait, idle).unwrap();
        let messages = due(&state);
        let latest_id = state.messages.last().map_or(0, |message| message.id);
        if !request.peek {
            state.read = latest_id;
        }
        MessagePage {
            messages,
            latest_id,
        }
    }
}
