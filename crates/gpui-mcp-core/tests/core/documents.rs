//! A document in a frame: its members' places, focus, sources and covers.

use gpui_mcp_core::{
    protocol::{Flags, Node, Rect},
    scene::{Document, Element, Embedded, Frame, Hitbox, Member, Scene},
};

const WINDOW: Rect = Rect::new(0.0, 0.0, 400.0, 300.0);
const HOST: Rect = Rect::new(50.0, 20.0, 300.0, 200.0);
const BOX: Rect = Rect::new(10.0, 10.0, 100.0, 30.0);

/// Each member is its id, its parent and its stacking. The host has one child in GPUI,
/// `native`, which the first member holds.
fn scene(members: &[(&str, Option<usize>, u32)]) -> Scene {
    let mut document = Document {
        focus: Some(0),
        ..Document::default()
    };
    for (index, &(id, parent, stacking)) in members.iter().enumerate() {
        document.elements.push(Element {
            kind: "html",
            parent,
            id: Some(id.into()),
            bounds: BOX,
            clip: WINDOW,
            focus: Some(index as u64),
            member: Some(Member {
                key: index as u64,
                stacking,
                file: "app.html".into(),
                line: index as u32 + 7,
                rules: Vec::new(),
            }),
            ..Element::default()
        });
        document.hitboxes.push(hitbox(index, BOX));
    }
    document.hitboxes.sort_by_key(|hit| members[hit.owner].2);
    let element = |parent, bounds| Element {
        kind: "Div",
        parent,
        bounds,
        clip: WINDOW,
        ..Element::default()
    };
    let mut frame = Frame {
        width: WINDOW.width,
        height: WINDOW.height,
        elements: vec![
            Element {
                focus: Some(99),
                input: Some((99, Some("the focused member's text".into()))),
                ..element(None, HOST)
            },
            Element {
                id: Some("native".into()),
                ..element(Some(0), BOX.moved(HOST.x, HOST.y))
            },
        ],
        hitboxes: vec![hitbox(0, HOST)],
        focus: Some(99),
        ..Frame::default()
    };
    frame.embed(&[Embedded {
        host: 0,
        document: document.into(),
        holders: vec![0],
    }]);
    Scene::new(frame)
}

fn hitbox(owner: usize, bounds: Rect) -> Hitbox {
    Hitbox {
        owner,
        bounds,
        blocks: false,
    }
}

fn node<'a>(scene: &'a Scene, id: &str) -> &'a Node {
    let mut nodes = scene.tree.nodes.iter();
    nodes.find(|node| node.id.as_deref() == Some(id)).unwrap()
}

fn cover<'a>(scene: &'a Scene, id: &str) -> Option<&'a str> {
    let cover = node(scene, id).covered_by?;
    scene.tree.nodes[cover as usize].id.as_deref()
}

#[test]
fn a_member_stands_in_the_window_with_its_focus_its_line_and_its_native_children() {
    let scene = scene(&[("card", None, 1)]);
    let card = node(&scene, "card");
    assert_eq!(scene.tree.nodes.len(), 2, "the host is no text field");
    assert_eq!(card.bounds, Rect::new(60.0, 30.0, 100.0, 30.0));
    assert!(card.is(Flags::FOCUSED));
    assert_eq!(
        scene.tree.sources[card.source.unwrap() as usize],
        "app.html:7"
    );
    assert_eq!(node(&scene, "native").parent, Some(0));
}

#[test]
fn stacking_decides_what_covers_and_not_the_order_in_the_document() {
    let scene = scene(&[("low", None, 1), ("top", None, 3), ("late", None, 2)]);
    assert_eq!(cover(&scene, "top"), None);
    for id in ["low", "late", "native"] {
        assert_eq!(cover(&scene, id), Some("top"), "{id}");
    }
}

#[test]
fn what_a_member_holds_does_not_cover_it() {
    let scene = scene(&[("button", None, 1), ("icon", Some(0), 2)]);
    assert_eq!(cover(&scene, "button"), None);
}
