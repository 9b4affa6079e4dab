use super::*;
use crate::options::Options;
use gpui_mcp_protocol::{Button, Flags, Key, Modifiers, Node, Point, Rect, Tree};

const FIELD: Key = Key(1);

/// The steps for inputs, each of which met a focused field with this text.
fn steps(moments: &[(PersonInput, &str)]) -> Value {
    let paths = AllowedPaths::new(&Options::default(), None).unwrap();
    let mut transcript = Transcript::new(TOOLS.as_slice(), paths);
    for (input, text) in moments {
        let field = Node {
            key: FIELD,
            role: Role::TextBox,
            id: Some("name".into()),
            value: Some(text.to_string()),
            flags: Flags::EDITABLE | Flags::FOCUSED | Flags::CONTROL,
            bounds: Rect::new(0.0, 0.0, 200.0, 20.0),
            ..Node::default()
        };
        transcript.add(Moment {
            input: input.clone(),
            place: Place {
                pointer: Point::new(5.0, 5.0),
                ..Place::default()
            },
            pointed: Some(FIELD),
            tree: Tree {
                nodes: vec![field],
                ..Tree::default()
            },
        });
    }
    let step = |entry: Entry| json!([entry.tool, entry.arguments]);
    transcript.finish().into_iter().map(step).collect()
}

static TOOLS: std::sync::LazyLock<[Tool; 4]> = std::sync::LazyLock::new(|| {
    ["type_text", "set_text", "keyboard", "click_element"]
        .map(|name| Tool::new(name, "", |_, ()| Ok(String::new())))
});

fn key(spelling: &str) -> PersonInput {
    let key = spelling.trim_start_matches("ctrl-");
    PersonInput::Key {
        modifiers: Modifiers {
            control: key != spelling,
            ..Modifiers::default()
        },
        key: key.into(),
        text: (spelling.len() == 1).then(|| key.into()),
    }
}

/// `texts` has the field's text before each key, and after the last.
fn typed(keys: &str, texts: &[&str]) -> Value {
    let inputs = keys.split(' ').map(key).chain([PersonInput::Nothing]);
    steps(&Vec::from_iter(inputs.zip(texts.iter().copied())))
}

#[test]
fn typing_becomes_the_step_that_gives_the_same_text() {
    let one = |tool: &str, text: &str| json!([[tool, {"id": "name", "text": text}]]);
    let keys = |keys: &str| json!([["keyboard", {"keystroke": keys}]]);
    for (pressed, texts, expected) in [
        (
            "a x backspace b",
            &["", "a", "ax", "a", "ab"][..],
            one("type_text", "ab"),
        ),
        ("b", &["a", "ab"], one("type_text", "b")),
        // The caret was where the person had clicked.
        ("b", &["ac", "abc"], one("set_text", "abc")),
        ("ctrl-v", &["", "pasted"], one("set_text", "pasted")),
        // The field formats, or empties itself.
        ("1 2", &["", "1", "1-2"], keys("1 2")),
        ("a ,", &["", "a", ""], keys("a ,")),
        ("ctrl-a ctrl-c", &["a", "a", "a"], keys("ctrl-a ctrl-c")),
    ] {
        assert_eq!(typed(pressed, texts), expected, "{pressed}");
    }
    assert_eq!(
        typed("a enter", &["", "a", ""]),
        json!([["type_text", {"id": "name", "text": "a"}], ["keyboard", {"keystroke": "enter"}]])
    );
}

#[test]
fn presses_in_a_row_are_one_click_and_text_without_keys_is_set() {
    let button = Button::Left;
    let down = |count| PersonInput::Down {
        button,
        count,
        modifiers: Modifiers::default(),
    };
    let up = PersonInput::Up { button };
    let inputs = [down(1), up.clone(), down(2), up].map(|input| (input, ""));
    assert_eq!(
        steps(&[&inputs[..], &[(PersonInput::Nothing, "日本")]].concat()),
        json!([
            ["click_element", {"id": "name", "count": 2}],
            ["set_text", {"id": "name", "text": "日本"}],
        ])
    );
}
