//! The forms in which people write batch files, and the errors for those that cannot be read.

use crate::home::*;

const ONE: &str = r#"{"tool": "list_apps"}"#;
const TWO: &str = r#"{"tool": "list_apps", "arguments": {"format": "json"}}"#;

fn run(file: &[u8]) -> Ran {
    let home = Home::new();
    std::fs::write(home.file("my calls.json"), file).unwrap();
    home.run(&["call", "--batch", "my calls.json"])
}

#[test]
fn every_form_gives_the_same_calls() {
    let array = format!("[\n{ONE},\n{TWO}\n]\n");
    let expected = run(array.as_bytes()).success();
    assert_has(&expected, "> list_apps {}\nno app is running");
    assert_has(
        &expected,
        "> list_apps {\"format\":\"json\"}\n{\"apps\":[]}\n",
    );
    let marked = format!("\u{feff}{}", array.replace('\n', "\r\n"));
    let texts = [
        format!(r#"{{"name": "two lists", "calls": {array}}}"#),
        format!(r#"{{"steps": {array}}}"#),
        format!("{ONE}\n\n{TWO}"),
        format!("// First\r[{ONE}, /* then */ {TWO},] // done"),
        format!("{{tool: 'list_apps', arguments: null}},\n{TWO},\n"),
        format!("```json\n{array}```\n"),
        marked.clone(),
        format!("\u{feff}{marked}"),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|bytes| Vec::from_iter(marked.encode_utf16().flat_map(bytes)));
    for file in texts.map(String::into_bytes).into_iter().chain(utf16) {
        assert_eq!(run(&file).success(), expected, "{}", file.escape_ascii());
    }
}

#[test]
fn an_error_names_the_line_and_no_call_is_made() {
    let check = |file: &[u8], cause: &str| {
        let ran = run(file);
        assert_eq!(ran.stdout, "");
        assert_has(
            &ran.failure(),
            &format!("invalid_argument: my calls.json, {cause}"),
        );
    };
    for (rest, cause) in [
        (r#"{"tool" "ping"}]"#, "Expected colon"),
        (r#"{"tool": "pign"}]"#, r#"there is no tool "pign""#),
        (r#"{"tool": "ping", "args": {}}]"#, r#"unknown key "args""#),
        (r#"{"arguments": {}}]"#, "no tool is named"),
        (
            r#"{"tool": "ping", "arguments": [1]}]"#,
            "arguments go inside",
        ),
        (
            r#"{"tool": "ping", "tool": "list_apps"}]"#,
            r#""tool" is given twice"#,
        ),
        (r#""ping"]"#, "a call is"),
        (r#"{"tool": "ping"}"#, "the text ends before"),
        (r#"{"tool": "ping""#, "the text ends before"),
    ] {
        check(
            format!("[\r\n{ONE},\r\n{rest}\r\n").as_bytes(),
            &format!("line 3: {cause}"),
        );
    }
    check(b"[?]", "line 1: Unexpected token, at column 2");
    check(b"", "line 1: there are no calls");
    check(b"[\n\"caf\xe9\"]", "line 2: not UTF-8");
    check(b"{\"calls\": [],\n\"steps\": []}", "line 2: a second list");
    check(b"{\n\"calls\": 3}", "line 2: expected an array");
    check(&[b'['; 10_000], "line 1: ");
}
