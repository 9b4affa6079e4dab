//! A stand-in for the GPUI host and an app, with a small language for what the user does.

use gpui_mcp_core::{
    protocol::{self, Checked, Flags, Node},
    scene::{self, Element, Embedded, Hitbox, Scene},
};
use gpui_mcp_html_layout::TestHost;
use gpui_mcp_html_markup::{
    Bundle,
    geometry::{Point, Size},
};
use gpui_mcp_html_page::{
    Compiled, Effect, Environment, FileRequest, Frame, Input, Modifiers, Names, Outcome, Page,
    Value,
};
use std::collections::BTreeMap;

const WINDOW: protocol::Rect = protocol::Rect::new(0., 0., 400., 300.);

/// One handler, `on`. The sources `a`, `b` and `list` are writable, and `computed` is not.
pub fn names() -> Names {
    let sources = [
        ("a", true),
        ("b", true),
        ("list", true),
        ("computed", false),
    ];
    Names {
        handlers: ["on".into()].into(),
        sources: sources
            .map(|(name, writable)| (name.into(), writable))
            .into(),
        components: ["my-chart".into()].into(),
    }
}

/// Each binding is short: `ID EVENT`, `ID PROPERTY SOURCE [MODE]` or `ID Repeat SOURCE [KEY]`.
pub fn bundle(html: &str, bindings: &[&str]) -> Bundle {
    let long = |short: &&str| match Vec::from_iter(short.split(' '))[..] {
        [id, event] => format!(r#"Event(target: Id("{id}"), event: {event}, handler: "on")"#),
        [id, "Repeat", source] => format!(r#"Repeat(target: Id("{id}"), source: "{source}")"#),
        [id, "Repeat", source, key] => {
            format!(r#"Repeat(target: Id("{id}"), source: "{source}", key: "{key}")"#)
        }
        [id, property, source, ref mode @ ..] => format!(
            r#"Property(target: Id("{id}"), property: {property}, source: "{source}", mode: {})"#,
            mode.first().unwrap_or(&"OneWay")
        ),
        _ => panic!("not a binding: {short}"),
    };
    let list = Vec::from_iter(bindings.iter().map(long)).join(",\n");
    let bindings = format!("(version: 1, bindings: [\n{list}])");
    (Bundle::new().with("app.html", html)).with("app.bindings.ron", bindings)
}

pub fn compile(html: &str, bindings: &[&str]) -> Compiled {
    Compiled::new(&bundle(html, bindings), &names()).unwrap()
}

pub struct App {
    pub page: Page,
    pub host: TestHost,
    pub environment: Environment,
    pub sources: BTreeMap<String, Value>,
    pub clipboard: String,
    /// What the open file dialog was asked for.
    pub dialog: Option<FileRequest>,
    log: Vec<String>,
}

impl App {
    pub fn new(html: &str, bindings: &[&str]) -> Self {
        Self::with(html, bindings, serde_json::json!({}))
    }

    pub fn with(html: &str, bindings: &[&str], sources: serde_json::Value) -> Self {
        let sources = sources.as_object().unwrap().clone().into_iter();
        let mut app = Self {
            page: Page::new(compile(html, bindings)),
            host: TestHost::default(),
            environment: Environment {
                viewport: Size {
                    width: WINDOW.width,
                    height: WINDOW.height,
                },
                scale: 1.,
                dark: false,
                reduced_motion: false,
                now: Default::default(),
                focused: true,
            },
            sources: sources.map(|(name, value)| (name, value.into())).collect(),
            clipboard: String::new(),
            dialog: None,
            log: Vec::new(),
        };
        app.frame();
        app
    }

    pub fn frame(&mut self) -> Frame {
        for (name, value) in &self.sources {
            self.page.set_source(name, value.clone());
        }
        let frame = self.page.frame(&self.environment, &mut self.host);
        let effects = self.page.take_effects();
        self.carry_out(effects);
        frame
    }

    pub fn set(&mut self, source: &str, value: impl Into<Value>) -> Frame {
        self.sources.insert(source.into(), value.into());
        self.frame()
    }

    pub fn reload(&mut self, html: &str, bindings: &[&str]) -> Vec<String> {
        let compiled = Compiled::after(&bundle(html, bindings), &names(), Some(self.page.latest()));
        let changes = self.page.replace(compiled.unwrap());
        self.frame();
        changes
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Call { event, .. } => {
                    let mut line = format!("{:?} {}", event.kind, event.target);
                    if event.value != Value::Null {
                        line += &format!(" {}", serde_json::Value::from(event.value));
                    }
                    for item in std::iter::successors(event.item.as_ref(), |it| it.outer.as_deref())
                    {
                        line += &format!(" @{}:{}", item.index, item.key);
                    }
                    self.log.push(line);
                }
                Effect::Write { source, value } => drop(self.sources.insert(source, value)),
                Effect::Copy(text) => self.clipboard = text,
                Effect::WantPaste => drop(self.input(Input::Paste(self.clipboard.clone()))),
                Effect::WantFiles(request) => self.dialog = Some(request),
                other => self.log.push(format!("{other:?}")),
            }
        }
    }

    /// Draws only when the page asks for it, so a change that it forgets to report does not show.
    pub fn take(&mut self, outcome: Outcome) -> bool {
        self.carry_out(outcome.effects);
        if outcome.redraw {
            self.frame();
        }
        outcome.handled
    }

    pub fn input(&mut self, input: Input) -> bool {
        let outcome = self.page.input(input);
        self.take(outcome)
    }

    /// A keystroke such as `ctrl-a`. `cmd` and `word` are the platform's modifiers for those.
    pub fn key(&mut self, keystroke: &str) -> bool {
        let mac = cfg!(target_os = "macos");
        let mut parts: Vec<&str> = keystroke.split('-').collect();
        let key = parts.pop().unwrap().to_owned();
        let has = |name| parts.contains(&name);
        let modifiers = Modifiers {
            control: has("ctrl") || (!mac && (has("cmd") || has("word"))),
            alt: has("alt") || (mac && has("word")),
            shift: has("shift"),
            platform: mac && has("cmd"),
        };
        let handled = self.input(Input::KeyDown {
            key: key.clone(),
            modifiers,
        });
        self.input(Input::KeyUp { key });
        handled
    }

    pub fn press(&mut self, at: Point, count: u32) {
        let modifiers = Modifiers::default();
        self.input(Input::PointerMove { at });
        self.input(Input::PointerDown {
            at,
            count,
            modifiers,
        });
    }

    pub fn drag(&mut self, from: Point, at: Point) {
        self.press(from, 1);
        self.input(Input::PointerMove { at });
        self.input(Input::PointerUp { at });
    }

    /// Runs steps such as `click save; type abc; key enter tab`, and gives the events since the
    /// last call.
    pub fn run(&mut self, script: &str) -> String {
        for step in script.split("; ").filter(|step| !step.is_empty()) {
            match step.split_once(' ').unwrap() {
                (verb @ ("click" | "double"), target) => {
                    let at = self.point(target);
                    for count in 1..=if verb == "click" { 1 } else { 2 } {
                        self.press(at, count);
                        self.input(Input::PointerUp { at });
                    }
                }
                ("hover", target) => {
                    let at = self.point(target);
                    self.input(Input::PointerMove { at });
                }
                ("wheel", rest) => {
                    let (target, y) = rest.split_once(' ').unwrap();
                    let (at, y) = (self.point(target), y.parse().unwrap());
                    self.input(Input::Wheel {
                        at,
                        delta: Point { x: 0., y },
                    });
                }
                ("key", keys) => keys.split(' ').for_each(|key| _ = self.key(key)),
                ("type", text) => {
                    for text in text.chars().map(String::from) {
                        self.input(Input::Replace { range: None, text });
                    }
                }
                _ => panic!("not a step: {step}"),
            }
        }
        std::mem::take(&mut self.log).join(", ")
    }

    pub fn scene(&mut self) -> Scene {
        let mut frame = scene::Frame {
            width: WINDOW.width,
            height: WINDOW.height,
            elements: vec![Element {
                kind: "Page",
                bounds: WINDOW,
                clip: WINDOW,
                focus: Some(1),
                ..Element::default()
            }],
            hitboxes: vec![Hitbox {
                owner: 0,
                bounds: WINDOW,
                blocks: false,
            }],
            focus: Some(1),
            ..scene::Frame::default()
        };
        frame.embed(&[Embedded {
            host: 0,
            document: self.page.describe(),
            holders: Vec::new(),
        }]);
        Scene::new(frame)
    }

    /// By id, or else by name.
    pub fn find(&mut self, target: &str) -> Option<Node> {
        let nodes = self.scene().tree.nodes;
        let by_id = nodes.iter().find(|node| node.id.as_deref() == Some(target));
        by_id
            .or(nodes
                .iter()
                .find(|node| node.name.as_deref() == Some(target)))
            .cloned()
    }

    #[track_caller]
    pub fn node(&mut self, target: &str) -> Node {
        match self.find(target) {
            Some(node) => node,
            None => panic!("no {target} in\n{}", self.outline()),
        }
    }

    /// Its middle, whatever lies on top.
    #[track_caller]
    pub fn point(&mut self, target: &str) -> Point {
        let middle = self
            .node(target)
            .visible()
            .expect("it is out of view")
            .center();
        Point {
            x: middle.x,
            y: middle.y,
        }
    }

    /// The key by which the bridge acts on an element.
    pub fn member(&mut self, id: &str) -> u64 {
        let document = self.page.describe();
        let element = document
            .elements
            .iter()
            .find(|it| it.id.as_deref() == Some(id));
        element.unwrap().member.as_ref().unwrap().key
    }

    #[track_caller]
    pub fn line(&mut self, target: &str) -> String {
        line(&self.node(target))
    }

    #[track_caller]
    pub fn value(&mut self, target: &str) -> String {
        self.node(target).value.unwrap_or_default()
    }

    #[track_caller]
    pub fn offset(&mut self, target: &str) -> f32 {
        self.node(target).scroll.unwrap().offset.y
    }

    pub fn focused(&mut self) -> String {
        let nodes = self.scene().tree.nodes.into_iter();
        let focused = nodes.filter(|node| node.is(Flags::FOCUSED));
        focused.filter_map(|node| node.id).collect()
    }

    /// The red of an element's text colour, by its path.
    pub fn red(&self, path: &str) -> u64 {
        let all = self.page.inspect();
        let element = all.as_array().unwrap().iter().find(|it| it["path"] == path);
        element.unwrap()["color"][0].as_u64().unwrap()
    }

    pub fn warnings(&mut self) -> Vec<String> {
        self.page
            .take_warnings()
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    pub fn outline(&mut self) -> String {
        let nodes = self.scene().tree.nodes;
        let depth = |node: &Node| {
            std::iter::successors(node.parent, |at| nodes[*at as usize].parent).count()
        };
        let lines = nodes
            .iter()
            .map(|node| "  ".repeat(depth(node)) + &line(node));
        Vec::from_iter(lines).join("\n")
    }
}

fn line(node: &Node) -> String {
    let mut words = vec![node.role.to_string()];
    words.extend(node.id.as_ref().map(|id| format!("#{id}")));
    words.extend(node.name.as_ref().map(|name| format!("{name:?}")));
    words.extend(node.value.as_ref().map(|value| format!("={value:?}")));
    words.extend(
        node.number
            .as_ref()
            .map(|number| format!("={}", number.value)),
    );
    words.extend(node.description.as_ref().map(|text| format!("({text})")));
    words.extend(node.level.map(|level| format!("level={level}")));
    let states = [
        (node.checked == Some(Checked::Yes), "checked"),
        (node.checked == Some(Checked::Mixed), "mixed"),
        (node.selected == Some(true), "selected"),
        (node.expanded == Some(true), "expanded"),
        (node.is(Flags::DISABLED), "disabled"),
        (node.is(Flags::READ_ONLY), "read-only"),
        (node.is(Flags::REDACTED), "redacted"),
        (node.is(Flags::COVERED), "covered"),
        (node.is(Flags::CUT_OFF), "cut-off"),
    ];
    words.extend(states.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    words.join(" ")
}
