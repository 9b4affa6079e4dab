//! Frames as an adapter would report them, and the trees that they give.

use gpui_mcp_core::{
    protocol::{Diagnostic, Flags, Guard, Node, Point, Rect, limits},
    scene::{Element, Frame, Hitbox, Layer, Scene, Semantics, Text},
};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const WINDOW: Rect = Rect::new(0.0, 0.0, 400.0, 300.0);
const LEFT: Rect = Rect::new(0.0, 0.0, 100.0, 30.0);
const RIGHT: Rect = Rect::new(200.0, 0.0, 100.0, 30.0);

/// Element 0 is the root.
struct Builder(Frame);

impl Builder {
    fn new() -> Self {
        let root = Element {
            kind: "Div",
            bounds: WINDOW,
            clip: WINDOW,
            ..Element::default()
        };
        Self(Frame {
            width: WINDOW.width,
            height: WINDOW.height,
            elements: vec![root],
            ..Frame::default()
        })
    }

    fn div(&mut self, parent: usize, id: &str, bounds: Rect) -> usize {
        let above = std::iter::successors(Some(parent), |&at| self.0.elements[at].parent);
        let path: Vec<_> = above
            .filter_map(|at| self.0.elements[at].id.clone())
            .collect();
        let id = Some(id.to_string()).filter(|id| !id.is_empty());
        let identity = id
            .as_ref()
            .map(|id| BuildHasherDefault::<DefaultHasher>::default().hash_one((path, id)));
        self.0.elements.push(Element {
            kind: "Div",
            parent: Some(parent),
            id,
            identity,
            bounds,
            clip: WINDOW,
            ..Element::default()
        });
        self.0.elements.len() - 1
    }

    fn text(&mut self, parent: usize, text: &str) -> usize {
        let bounds = self.0.elements[parent].bounds;
        let index = self.div(parent, "", bounds);
        self.0.elements[index].texts.push(Text {
            text: text.into(),
            bounds,
            ..Text::default()
        });
        index
    }

    fn button(&mut self, parent: usize, id: &str, label: &str, bounds: Rect) -> usize {
        let owner = self.div(parent, id, bounds);
        self.0.elements[owner].traits.click = true;
        self.0.hitboxes.push(Hitbox {
            owner,
            bounds,
            blocks: false,
        });
        self.text(owner, label);
        owner
    }

    fn lid(&mut self, id: &str, bounds: Rect) -> usize {
        let owner = self.div(0, id, bounds);
        self.0.hitboxes.push(Hitbox {
            owner,
            bounds,
            blocks: true,
        });
        owner
    }

    fn say(&mut self, element: usize) -> &mut Semantics {
        self.0.elements[element].semantics.get_or_insert_default()
    }

    fn scene(&self) -> Scene {
        Scene::new(self.0.clone())
    }

    fn node(&self, id: &str) -> Node {
        let nodes = self.scene().tree.nodes;
        nodes
            .into_iter()
            .find(|node| node.id.as_deref() == Some(id))
            .expect("a node with that id")
    }

    #[track_caller]
    fn check(&self, expected: &[&str]) {
        let line = |node: &Node| {
            let (id, name) = (
                node.id.as_deref().unwrap_or("-"),
                node.name.as_deref().unwrap_or("-"),
            );
            format!("{} {id} {name}", node.role)
        };
        assert_eq!(
            self.scene().tree.nodes.iter().map(line).collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn roles_and_names_come_from_listeners_and_text() {
    let mut frame = Builder::new();
    let wrapper = frame.div(0, "", WINDOW);
    frame.button(wrapper, "save", "Save", LEFT);
    let status = frame.div(wrapper, "status", RIGHT);
    frame.text(status, "Ready");
    let generated = frame.div(wrapper, "view-4294967303", RIGHT);
    frame.text(generated, "Loose");
    frame.check(&["button save Save", "text status Ready", "text - Loose"]);
}

#[test]
fn a_timestamp_in_an_id_is_not_an_entity_number() {
    let mut frame = Builder::new();
    frame.button(0, "message-1798176000000", "Open", LEFT);
    frame.check(&["button message-1798176000000 Open"]);
}

#[test]
fn a_field_is_named_by_the_text_beside_it() {
    let mut frame = Builder::new();
    let row = frame.div(0, "", WINDOW);
    frame.text(row, "City");
    let field = frame.div(row, "city", RIGHT);
    frame.0.elements[field].input = Some((7, Some("Lima".into())));
    frame.check(&["textbox city City"]);
    assert_eq!(frame.node("city").value.as_deref(), Some("Lima"));
}

#[test]
fn dots_mean_a_password_but_bullets_do_not() {
    for (held, drawn, redacted) in [
        ("hunter2", &["•••••••"][..], true),
        ("a long one, scrolled", &["••••"], true),
        ("Show1", &["•••••", "Show"], true),
        ("Milk\nEggs", &["•", "Milk", "•", "Eggs"], false),
        ("x", &["•", "x"], false),
        ("***", &["***"], false),
    ] {
        let mut frame = Builder::new();
        let field = frame.div(0, "field", LEFT);
        frame.0.elements[field].input = Some((7, Some(held.into())));
        for line in drawn {
            frame.text(field, line);
        }
        assert_eq!(frame.node("field").is(Flags::REDACTED), redacted, "{held}");
    }
}

#[test]
fn twins_get_the_shortest_path_and_true_duplicates_a_diagnostic() {
    let mut frame = Builder::new();
    for (side, bounds) in [("left", LEFT), ("right", RIGHT)] {
        let side = frame.div(0, side, bounds);
        let tools = frame.div(side, "tools", bounds);
        frame.button(tools, "remove", "Remove", bounds);
    }
    assert_eq!(frame.node("right/remove").own_id.as_deref(), Some("remove"));
    assert_eq!(frame.scene().tree.diagnostics, []);

    frame.button(0, "twice", "One", LEFT.moved(0.0, 100.0));
    frame.button(0, "twice", "Two", RIGHT.moved(0.0, 100.0));
    let tree = frame.scene().tree;
    assert_eq!(tree.diagnostics, [Diagnostic::DuplicateId { node: 7 }]);
    assert_ne!(tree.nodes[6].id, tree.nodes[7].id);
}

#[test]
fn a_key_survives_what_is_added_around_it() {
    let mut alone = Builder::new();
    alone.button(0, "save", "Save", LEFT);
    let mut later = Builder::new();
    later.text(0, "A new banner");
    later.button(0, "save", "Save", RIGHT);
    assert_eq!(alone.node("save").key, later.node("save").key);
}

#[test]
fn a_press_goes_where_the_element_shows() {
    let mut frame = Builder::new();
    frame.button(0, "save", "Save", LEFT);
    let guard = Guard {
        key: frame.node("save").key,
        under_pointer: true,
        ..Guard::default()
    };
    frame.lid("half", Rect::new(30.0, 0.0, 100.0, 30.0));
    assert_eq!(frame.node("save").point(), Some(Point::new(15.0, 15.0)));
    assert!(frame.scene().check(&guard, Point::new(15.0, 15.0)).is_ok());
    assert!(frame.scene().check(&guard, LEFT.center()).is_err());

    frame.lid("rest", Rect::new(0.0, 0.0, 30.0, 30.0));
    let node = frame.node("save");
    assert!(node.is(Flags::COVERED));
    assert_eq!((node.point(), node.covered_by), (None, Some(1)));
}

#[test]
fn a_popover_follows_its_parent_and_keeps_its_own_text() {
    let mut frame = Builder::new();
    let trigger = frame.button(0, "menu", "Menu", LEFT);
    frame.button(0, "next", "Next", RIGHT);
    let popover = frame.div(trigger, "", LEFT.moved(0.0, 40.0));
    frame.0.elements[popover].layer = Some(Layer::Deferred);
    frame.button(popover, "copy", "Copy", LEFT.moved(0.0, 40.0));
    frame.check(&["button menu Menu", "button copy Copy", "button next Next"]);
    assert!(frame.node("copy").is(Flags::FLOATING));
}

#[test]
fn nodes_past_the_depth_limit_are_counted() {
    let mut frame = Builder::new();
    (0..limits::DEPTH + 10).fold(0, |parent, level| {
        frame.div(parent, &format!("level-{level}"), WINDOW)
    });
    let tree = frame.scene().tree;
    assert_eq!(tree.nodes.len(), limits::DEPTH);
    assert_eq!(
        tree.diagnostics,
        [Diagnostic::Omitted {
            count: 10,
            after: Some(limits::DEPTH as u32 - 1)
        }]
    );
}

#[test]
fn nodes_past_the_limit_on_their_number_are_counted() {
    let mut frame = Builder::new();
    for row in 0..limits::NODES + 10 {
        frame.div(0, &format!("row-{row}"), LEFT);
    }
    let tree = frame.scene().tree;
    assert_eq!(tree.nodes.len(), limits::NODES);
    let after = Some(limits::NODES as u32 - 1);
    assert_eq!(tree.diagnostics, [Diagnostic::Omitted { count: 10, after }]);
}

#[test]
fn texts_are_cut_to_their_own_limits_and_to_the_trees() {
    const FIELDS: usize = 40;
    let mut frame = Builder::new();
    let long = "é".repeat(limits::VALUE_BYTES);
    for number in 0..FIELDS {
        let field = frame.div(0, &format!("field-{number}"), LEFT);
        frame.0.elements[field].input = Some((number as u64, Some(long.clone())));
        frame.say(field).label = Some(long.clone());
    }
    let nodes = frame.scene().tree.nodes;
    let sizes = |node: &Node| [&node.name, &node.value].map(|text| text.as_ref().unwrap().len());
    assert_eq!(sizes(&nodes[0]), [limits::NAME_BYTES, limits::VALUE_BYTES]);
    assert_eq!(sizes(&nodes[FIELDS - 1]), [32, 32]);
    assert!(nodes.iter().flat_map(sizes).sum::<usize>() <= limits::TREE_TEXT_BYTES + 64 * FIELDS);
    assert!(nodes.iter().all(|node| node.is(Flags::ABRIDGED)));
}

#[test]
fn diagnostics_are_bounded() {
    let mut frame = Builder::new();
    for _ in 0..2 * limits::DIAGNOSTICS {
        frame.div(0, "twin", LEFT);
    }
    assert_eq!(frame.scene().tree.diagnostics.len(), limits::DIAGNOSTICS);
}

/// Random frames, in which all text at or below a redacted element is the secret.
#[test]
fn a_planted_secret_is_in_no_tree() {
    const SECRET: &str = "hunter2";
    const ROLES: [&str; 6] = [
        "Button",
        "TextInput",
        "ComboBox",
        "Cell",
        "Slider",
        "CheckBox",
    ];
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let (mut planted, mut shown) = (0, 0);
    for _ in 0..500 {
        let mut frame = Builder::new();
        let mut secret = vec![false];
        for count in 1..20 {
            let parent = below(count);
            let index = frame.div(parent, ["", "a", "b"][below(3)], LEFT);
            let redacted = below(6) == 0;
            secret.push(redacted || secret[parent]);
            let text = if secret[index] { SECRET } else { "public" };
            planted += usize::from(secret[index]);
            let element = &mut frame.0.elements[index];
            (element.traits.redacted, element.traits.click) = (redacted, below(3) == 0);
            element.layer = (below(8) == 0).then_some(Layer::Deferred);
            element.input = (below(8) == 0).then(|| (index as u64, Some(text.into())));
            element.texts.push(Text {
                text: text.into(),
                bounds: LEFT,
                shaped: below(2) == 0,
                truncated: false,
            });
            if let Some(role) = ROLES.get(below(12)) {
                let said = frame.say(index);
                (said.role, said.value, said.description) = (
                    gpui_mcp_core::scene::Declared::from_accesskit(role),
                    Some(text.into()),
                    Some(text.into()),
                );
                said.label = (secret[parent] && *role != "TextInput").then(|| text.into());
            }
        }
        let json = serde_json::to_string(&frame.scene().tree).expect("a tree is JSON");
        assert!(!json.contains(SECRET), "{json}");
        shown += json.matches("public").count();
    }
    assert!(
        planted > 1000 && shown > 1000,
        "{planted} planted, {shown} shown"
    );
}
