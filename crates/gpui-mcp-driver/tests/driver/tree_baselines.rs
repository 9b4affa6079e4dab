//! `expect_tree`: what it writes, how a person may edit that, and what a failure shows.

use crate::peer::{Desk, Peer};
use gpui_mcp_driver::internal::BaselineMode;
use serde_json::json;
use std::{fs, path::PathBuf};

const CART: &str = "
heading #title 'Cart'
list #items scroll=40,900
  text 'Tea'
  text '2 * 3' out
checkbox #gift 'Gift' focused
text #saved 'Saved at 12:04'
button 'Pay'";

/// The peer is dropped first, while its socket is still there.
struct Case {
    peer: Peer,
    desk: Desk,
    file: PathBuf,
}

impl Case {
    fn new(mode: BaselineMode) -> Self {
        let desk = Desk::with(|options, home| {
            fs::write(home.join("gpui-mcp.toml"), "version = 1").unwrap();
            (options.config, options.baselines) = (Some(home.into()), mode);
        });
        let file = desk.home.path().join("tests/baselines/v1/trees/cart.txt");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        let peer = desk.start("demo", CART);
        Self { desk, peer, file }
    }

    fn show(&self, tree: &str) {
        self.peer.update(|app| app.show(tree));
    }

    fn store(&self, text: &str) {
        fs::write(&self.file, text).unwrap();
    }

    fn stored(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }

    #[track_caller]
    fn gives(&self, start: &str) -> String {
        let text = self
            .desk
            .call("expect_tree", json!({"name": "cart", "timeout_ms": 0}));
        assert!(text.starts_with(start), "{text}");
        text
    }
}

const WHOLE: &str = r#"gpui-mcp tree 1
// With `match some`, only the lines that you keep are checked.
// In a line, * stands for any text.
match all

heading #title "Cart"
list #items
  text "Tea"
  text "2 \* 3"
checkbox #gift "Gift"
text #saved "Saved at *"
button "Pay"
"#;

#[test]
fn a_new_baseline_leaves_out_what_varies() {
    let case = Case::new(BaselineMode::Update);
    case.gives("wrote the new baseline");
    assert_eq!(case.stored(), WHOLE);
    let later = CART.replace("12:04", "9:30").replace(" focused", "");
    case.show(&later.replace("40,900", "0,900").replace(" out", ""));
    case.gives("the tree matches");
}

#[test]
fn a_failure_shows_the_lines_that_differ() {
    let case = Case::new(BaselineMode::Compare);
    case.gives("not_found: there is no baseline");
    case.store(WHOLE);
    case.show(&CART.replace("focused", "checked"));
    let diff = r#"
  …
    text "Tea"
    text "2 * 3"
- checkbox #gift "Gift"   (line 10)
+ checkbox #gift "Gift" checked
  text #saved "Saved at 12:04"
  button "Pay""#;
    let failure = case.gives("mismatch: ");
    assert!(failure.ends_with(diff), "{failure}");
    for other in [
        CART.replace("  text 'Tea'", "text 'Tea'"),
        CART.replace("2 * 3", "2 + 3"),
        CART.replace("button 'Pay'", ""),
        format!("{CART}\nalert 'Declined'"),
    ] {
        case.show(&other);
        case.gives("mismatch: ");
    }
    assert_eq!(case.stored(), WHOLE);
}

#[test]
fn the_end_of_a_long_text_counts() {
    let (case, long) = (Case::new(BaselineMode::Update), "x".repeat(200));
    case.show(&format!("text '{long}a'"));
    case.gives("wrote");
    case.show(&format!("text '{long}b'"));
    case.gives("updated");
}

#[test]
fn it_waits_and_may_look_at_one_part() {
    let case = Case::new(BaselineMode::Compare);
    case.store("gpui-mcp tree 1\nmatch all\nlist #items\n  text \"Milk\"");
    let arguments = json!({"name": "cart", "within": "items", "timeout_ms": 30_000});
    let text = case.peer.during(
        || case.desk.call("expect_tree", arguments),
        || case.show("button 'Other'\nlist #items\n  text 'Milk'"),
    );
    assert!(text.starts_with("the tree matches"), "{text}");
}

#[test]
fn a_baseline_that_was_cut_down_checks_its_lines_in_their_order() {
    let case = Case::new(BaselineMode::Compare);
    let cut = "gpui-mcp tree 1\nmatch some\nheading *\n  text \"Tea\"\ncheckbox #gift \"Gift\"\n";
    case.store(&cut.replace("some", "all"));
    assert!(case.gives("mismatch: ").contains("change its `match all`"));
    case.store(cut);
    case.gives("the tree has the 3 lines");
    case.show(&CART.replace("focused", "checked"));
    let failure = case.gives("mismatch: ");
    assert!(
        failure.contains("+ checkbox #gift") && !failure.contains("Pay"),
        "{failure}"
    );
    case.show("heading 'Cart'\ncheckbox #gift 'Gift'\ntext 'Tea'");
    case.gives("mismatch: ");
}

#[test]
fn an_update_keeps_the_cut_the_wildcards_the_comments_and_the_encoding() {
    let case = Case::new(BaselineMode::Update);
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let cut = "gpui-mcp tree 1\nmatch some\nheading *\n// Mine\ncheckbox #gift \"Gift\"\n// End\n";
    case.store(&saved(cut));
    case.show(&CART.replace("focused", "checked"));
    case.gives("updated the baseline");
    assert_eq!(
        case.stored(),
        saved(&cut.replace("\"Gift\"", "\"Gift\" checked"))
    );
    case.gives("the tree has the 2 lines");
}

#[test]
fn editors_may_save_it_in_their_own_ways() {
    let case = Case::new(BaselineMode::Compare);
    for text in [
        format!("\u{feff}{}", WHOLE.replace('\n', "  \r\n")),
        WHOLE.replace("\n  ", "\n\t"),
        WHOLE.replace("\n  ", "\n\n    "),
        format!("// Mine\n{}", WHOLE.trim_end()),
    ] {
        case.store(&text);
        case.gives("the tree matches");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_never_replaced() {
    let case = Case::new(BaselineMode::Update);
    for (text, cause) in [
        ("My notes", "line 1: a tree baseline starts with"),
        ("", "line 1: a tree baseline starts with"),
        ("gpui-mcp tree 2\n", "line 1: it has version 2"),
        ("gpui-mcp tree 1\nbutton", "line 2: `match all` or"),
        (
            "gpui-mcp tree 1\nmatch some\n",
            "line 2: with `match some` and no line",
        ),
        (
            "gpui-mcp tree 1\nmatch all\n<<<<<<< HEAD",
            "line 3: \"<<<<<<<\" is no role",
        ),
    ] {
        case.store(text);
        let refusal = case.gives("invalid_argument: ");
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(case.stored(), text);
    }
}

#[test]
fn a_secret_that_the_app_repeats_stays_out_of_the_file_and_the_diff() {
    let case = Case::new(BaselineMode::Update);
    // The text is a secret from here on, whether or not its field is found.
    let typed = json!({"id": "pin", "text": "hun*ter2", "secret": true, "timeout_ms": 0});
    case.desk.check_start("set_text", typed, "not_found");
    case.show("text #echo 'Key hun*ter2 set'");
    case.gives("wrote");
    assert!(case.stored().ends_with("text #echo \"Key * set\"\n"));
    case.gives("the tree matches");
    case.show("text #echo 'Key hun*ter2 lost'");
    assert!(!(case.gives("updated") + &case.stored()).contains("ter2"));
}
