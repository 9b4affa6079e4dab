//! What a bridge refuses, asked over its socket. The app has no window.

use gpui_mcp_core::{
    Bridge, BridgeConfig, ChangedBy,
    backend::{Backend, Clock, Desktop, Handle, Host, MissingHooks, NewCode},
    protocol::{
        Code, Envelope, Hello, PROTOCOL_VERSION, Request, Result, discovery::Folder, framing,
        now_ms, transport,
    },
};
use serde_json::{Value, json};
use std::{io::Write, rc::Rc, time::Duration};

struct NoWindows;

impl Host for NoWindows {
    fn gpui(&self) -> &'static str {
        "none"
    }

    fn missing_hooks(&self) -> MissingHooks {
        MissingHooks(&[("view-costs", "view-cached"), ("overlay", "overlay")])
    }

    fn windows(&self) -> Vec<Handle> {
        Vec::new()
    }

    fn window(&self, _: Handle) -> Option<Box<dyn Backend>> {
        None
    }

    fn request_frame_after(&self, _: Handle, _: Duration) {}

    fn desktop(&self) -> &dyn Desktop {
        unreachable!("no job runs")
    }

    fn clock(&self) -> &dyn Clock {
        unreachable!("no job runs")
    }

    fn main_address(&self) -> Option<u64> {
        None
    }

    fn load(&self, _: NewCode) -> std::result::Result<(), String> {
        unreachable!("no job runs")
    }
}

/// Nothing runs the UI thread's jobs, so only what needs none is answered.
struct Connected {
    stream: transport::Stream,
    bridge: Rc<Bridge>,
    _home: tempfile::TempDir,
}

impl Connected {
    fn to(config: BridgeConfig, version: u32) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("apps");
        let (bridge, _) = Bridge::new(config.discovery_folder(&folder), Box::new(NoWindows));
        bridge.listen().unwrap();
        let record = Folder::at(folder).live().unwrap().remove(0);
        let mut connected = Self {
            stream: transport::connect(&record.endpoint).unwrap(),
            bridge,
            _home: home,
        };
        let hello = json!({"version": version, "token": record.token});
        assert_eq!(connected.refusal(Hello::NAME, hello), None);
        connected
    }

    fn refusal(&mut self, name: &str, arguments: Value) -> Option<Code> {
        self.ask(name, arguments).err().map(|error| error.code)
    }

    fn ask(&mut self, name: &str, arguments: Value) -> Result<Value> {
        let envelope = Envelope {
            request: name.into(),
            deadline_ms: now_ms() + 10_000,
            arguments,
        };
        let frame = framing::encode(&envelope, usize::MAX).unwrap();
        self.stream.write_all(&frame).unwrap();
        let (reply, _) = framing::read_response(&mut self.stream).unwrap();
        serde_json::from_slice(&reply).unwrap()
    }
}

#[test]
fn a_read_only_bridge_refuses_every_change() {
    let mut app = Connected::to(BridgeConfig::default().read_only(), PROTOCOL_VERSION);
    for name in [
        "Perform",
        "SetClipboard",
        "ClickMenu",
        "AdvanceClock",
        "Annotate",
        "RemoveAnnotations",
        "SendMessage",
        "ClearLogs",
        "RunCommand",
        "EditForm",
        "PreviewLiveDocument",
    ] {
        assert_eq!(app.refusal(name, json!({})), Some(Code::Denied), "{name}");
    }
    assert_eq!(app.refusal("ReadMessages", json!({})), None);
    let mut open = Connected::to(BridgeConfig::default(), PROTOCOL_VERSION);
    assert_eq!(open.refusal("ClearLogs", json!({})), None);
}

#[test]
fn an_app_that_was_given_no_folder_of_patches_loads_no_code() {
    let mut app = Connected::to(BridgeConfig::default(), PROTOCOL_VERSION);
    let patch = json!({"library": std::env::current_exe().unwrap()});
    assert_eq!(app.refusal("LoadPatch", patch), Some(Code::Denied));
}

#[test]
fn only_a_newer_driver_is_told_that_the_bridge_is_too_old_for_its_arguments() {
    for (version, code) in [
        (PROTOCOL_VERSION, Code::InvalidArgument),
        (PROTOCOL_VERSION + 1, Code::Unsupported),
    ] {
        let mut app = Connected::to(BridgeConfig::default(), version);
        let pinch = json!({"steps": [{"do": "pinch"}]});
        assert_eq!(app.refusal("Perform", pinch), Some(code));
        assert_eq!(app.refusal("Dance", json!({})), Some(Code::Unsupported));
    }
}

#[test]
fn what_needs_a_missing_hook_is_unsupported_and_names_it() {
    let mut app = Connected::to(BridgeConfig::default(), PROTOCOL_VERSION);
    let frames = ["MarkFrames", "GetFrames", "ListViews"];
    let frames = frames.map(|name| (app.ask(name, json!({})).unwrap_err(), "`view-cached`"));
    let drawn = app.bridge.annotate(Handle(1), Vec::new(), ChangedBy::Agent);
    for (error, hook) in frames
        .into_iter()
        .chain([(drawn.unwrap_err(), "`overlay`")])
    {
        assert_eq!(error.code, Code::Unsupported);
        assert!(error.message.contains(hook), "{error}");
    }
    assert_eq!(app.refusal("GetLogs", json!({})), None);
}
