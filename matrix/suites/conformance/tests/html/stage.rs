//! The two apps of this suite, each started on files that the test may change.

use gpui_mcp_conformance::*;
use std::{
    fs,
    ops::Deref,
    path::{Path, PathBuf},
};

pub struct Stage {
    rig: Rig,
}

impl Deref for Stage {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.rig
    }
}

impl Stage {
    /// The showcase, on a copy of its `ui/`.
    pub fn showcase() -> Self {
        let desk = Desk::usual();
        let (copy, here) = (desk.home().join("ui"), env!("CARGO_MANIFEST_DIR"));
        fs::create_dir(&copy).unwrap();
        let original = Path::new(here).join("../../../examples/runtime-showcase/ui");
        for file in fs::read_dir(original).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), copy.join(file.file_name())).unwrap();
        }
        let stage = Self::start(desk, showcase_path());
        stage.ok("wait_for_element", json!({"id": "task-1"}));
        stage
    }

    /// The fixture with this document. `options` are further arguments of its `load`.
    pub fn fixture(html: &str, bindings: &str, options: Value) -> Self {
        let stage = Self::start(Desk::usual(), app_path());
        stage.load(html, bindings, options);
        stage
    }

    fn start(desk: Desk, program: PathBuf) -> Self {
        let app = App::spawn(desk.app_command(program, &[]));
        let server = desk.server(&[]);
        eventually("the app's window", || {
            assert_eq!(app.process.exit_status(), None, "the app has ended");
            let frame = json!({"id": "no-such-id", "absent": true});
            !server.call("wait_for_element", frame).is_error
        });
        let rig = Rig { server, app, desk };
        Self { rig }
    }

    #[track_caller]
    pub fn load(&self, html: &str, bindings: &str, mut options: Value) {
        fs::create_dir_all(self.file("")).unwrap();
        self.write("app.html", &format!("<!doctype html>{html}"));
        let bindings = format!("(version: 1, bindings: [{bindings}])");
        self.write("app.bindings.ron", &bindings);
        options["file"] = json!(self.file("app.html"));
        self.command("load", options);
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.desk.home().join("ui").join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.file(name), text).unwrap();
    }

    /// The result of one of the app's commands.
    #[track_caller]
    pub fn command(&self, name: &str, arguments: Value) -> Value {
        let call = json!({"name": name, "arguments": arguments});
        self.json("execute_app_command", call)["result"].take()
    }

    /// The value that the fixture holds in a source.
    #[track_caller]
    pub fn state(&self, source: &str) -> Value {
        self.command("state", json!({}))[source].take()
    }

    /// The calls of the fixture's handler since it was last asked, as `KIND TARGET VALUE INDEX`.
    #[track_caller]
    pub fn events(&self) -> Vec<String> {
        let events = self.command("events", json!({}));
        let line = |event: &Value| {
            let fields = ["kind", "target", "value", "item_index"].map(|name| &event[name]);
            let given = fields.into_iter().filter(|it| !it.is_null() && *it != "");
            let words = given.map(|it| it.as_str().map_or(it.to_string(), String::from));
            Vec::from_iter(words).join(" ")
        };
        events.as_array().unwrap().iter().map(line).collect()
    }

    /// The element has each of these fields, as `get_element` gives them.
    #[track_caller]
    pub fn shows(&self, id: &str, expected: Value) {
        let element = self.json("get_element", json!({"id": id}));
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&element[field], value, "{field} of {element}");
        }
    }

    /// Presses keys, which are separated by spaces.
    #[track_caller]
    pub fn press(&self, keystroke: &str) {
        self.ok("keyboard", json!({"keystroke": keystroke}));
    }

    #[track_caller]
    pub fn set_text(&self, id: &str, text: &str) -> String {
        self.ok("set_text", json!({"id": id, "text": text}))
    }

    #[track_caller]
    pub fn set_value(&self, id: &str, value: impl Into<Value>) {
        self.ok("set_value", json!({"id": id, "value": value.into()}));
    }

    /// The colour on screen at a point.
    #[track_caller]
    pub fn color_at(&self, x: f64, y: f64) -> [u8; 3] {
        let region = json!({"x": x, "y": y, "width": 1, "height": 1});
        self.image("screenshot_region", region).pixel(0, 0).unwrap()
    }
}

pub fn colors(image: &Image) -> impl Iterator<Item = [u8; 3]> {
    (0..image.height()).flat_map(move |y| (0..image.width()).filter_map(move |x| image.pixel(x, y)))
}

/// Bindings that have the fixture record these events, each a target and a kind.
pub fn recorded(events: &[(&str, &str)]) -> String {
    let binding = |(id, kind): &(&str, &str)| {
        format!(r#"Event(target: Id("{id}"), event: {kind}, handler: "record"),"#)
    };
    events.iter().map(binding).collect()
}

/// Two-way bindings, each a target, its property and a source.
pub fn two_way(properties: &[(&str, &str, &str)]) -> String {
    let binding = |(id, property, source): &(&str, &str, &str)| {
        format!(
            r#"Property(target: Id("{id}"), property: {property}, source: "{source}", mode: TwoWay),"#
        )
    };
    properties.iter().map(binding).collect()
}
