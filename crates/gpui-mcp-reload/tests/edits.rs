//! Which edits of an app may be hot patched, and why the others may not.

use gpui_mcp_reload::Crate;
use std::collections::BTreeMap;

const APP: &str = r#"
use gpui::{div, prelude::*, Context, Window};

const HEADING: &str = "heading";
const TITLE: &str = "window title";
const COLUMNS: usize = 3;

#[derive(Default)]
struct Shop { count: u32, widths: [f32; COLUMNS] }

fn button(label: &'static str, click: impl Fn()) -> Div { div().p_2().on_click(click).child(label) }
fn price(cents: u32) -> String { format!("{cents} cents") }
fn greeting() -> String { "greeting".into() }
fn on_event(_: &Event) { log("event") }
fn stored() -> String { "stored".into() }
fn boxed() -> String { "boxed".into() }
fn summary() -> String { "summary".into() }

impl Shop {
    fn new(cx: &mut Context<Self>) -> Self {
        cx.subscribe(&bus, on_event).detach();
        Self { count: 100, note: greeting() }
    }
    fn add(&mut self, cx: &mut Context<Self>) {
        self.count += 1;
        self.format = stored;
        self.later = Some(Box::new(boxed));
        self.then = || "assigned";
        self.items.retain(|item| item.len() > 2);
        cx.spawn(async move |this, cx| { sleep(500).await }).detach();
    }
    fn ask(&mut self, window: &mut Window, cx: &mut App) {
        let question = "question";
        window.show_sheet(cx, move |sheet| sheet.title(question).child(summary()));
    }
    fn load(&mut self) { self.items.push("first item"); }
}

impl Display for Shop { fn fmt(&self, f: &mut Formatter) -> Result { f.write_str("a shop") } }

impl RenderOnce for Badge { fn render(self, _: &mut Window, _: &mut App) -> Div { div().child("badge") } }

impl Render for Shop {
    fn render(&mut self, window: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        struct Local { field: u8 }
        if self.items.is_empty() { self.load(); self.hint = "lazy hint"; }
        let (start, add) = (7, 0);
        let state = window.use_state(cx, |_, _| start);
        let row = |name| div().gap_1().child(name);
        let mut rows = Vec::new();
        let captured = || "captured";
        let keep = cx.listener(move |this, _, _, _| this.then = captured);
        let other = div().on_click({ let view = cx.entity(); move |_, _, cx| view.update(cx, |it, _| it.count = 70) });
        rows.push(row("a row"));
        div()
            .child(format!("{HEADING}: {}", price(self.count)))
            .child(greeting())
            .child(button("Buy", cx.listener(|this, _, _, cx| this.add(cx))))
            .child(div().on_click(cx.listener(Self::ask)).when(true, |it| it.child("when")))
            .child(div().on_click(cx.listener(|this, _, _, _| { this.count = 40; })))
            .child(div().context_menu(|menu, _, _| menu.item("menu item")))
    }
}

fn main() { run(|cx| cx.open_window(format!("{TITLE}"), |_, cx| cx.new(Shop::new))) }

#[cfg(test)]
mod tests { fn check() { assert_eq!(super::price(1), "1 cents") } }
"#;

/// Whether the edit changes a handler, or why it is refused.
fn judge(before: &str, edits: &[(&str, &str)]) -> Result<bool, String> {
    let mut after = before.to_owned();
    for (old, new) in edits {
        assert_eq!(after.matches(old).count(), 1, "{old}");
        after = after.replace(old, new);
    }
    let file = |text: String| BTreeMap::from([("main.rs".into(), text)]);
    let edit = Crate::new(file(before.into())).compare(file(after));
    edit.map(|edit| edit.changes_handlers)
        .map_err(|(_, why)| why)
}

#[test]
fn what_only_a_frame_uses_is_patched() {
    for edit in [
        ("\"Buy\"", "\"Order\""),
        ("\"when\"", "\"if\""),
        ("\"a row\"", "\"the row\""),
        ("gap_1", "gap_2"),
        ("p_2", "p_4"),
        ("\"badge\"", "\"tag\""),
        ("\"heading\"", "\"Shop\""),
        ("{cents} cents", "{cents} ¢"),
        ("\"1 cents\"", "\"1 ¢\""),
        ("fn price", "/// In cents.\n// Not euros.\nfn price"),
    ] {
        assert_eq!(judge(APP, &[edit]), Ok(false), "{edit:?}");
    }
    let new_helper = [
        ("{div, ", "{div, rgb, "),
        ("fn main", "fn rule() -> Div { div().bg(rgb(0)) }\nfn main"),
        (".child(greeting())", ".child(greeting()).child(rule())"),
    ];
    assert_eq!(judge(APP, &new_helper), Ok(false));
}

#[test]
fn a_listener_is_patched_and_told_apart() {
    for edit in [
        ("+= 1", "+= 10"),
        ("= 40", "= 41"),
        ("> 2", "> 3"),
        ("= 70", "= 71"),
    ] {
        assert_eq!(judge(APP, &[edit]), Ok(true), "{edit:?}");
    }
}

#[test]
fn what_old_code_or_state_holds_is_refused() {
    for (old, new, why) in [
        ("count: u32", "count: u64", "the type `Shop`"),
        (
            "derive(Default)",
            "derive(Default, Clone)",
            "the type `Shop`",
        ),
        ("= 3;", "= 4;", "`COLUMNS`"),
        ("field: u8", "field: u16", "a part of `render`"),
        ("count: 100", "count: 0", "`new`"),
        ("\"greeting\"", "\"hello\"", "`greeting`"),
        ("\"window title\"", "\"Shop\"", "`TITLE`"),
        ("run(", "start(", "`main`"),
        ("\"event\"", "\"news\"", "`on_event`"),
        ("\"stored\"", "\"new\"", "`stored`"),
        ("\"boxed\"", "\"new\"", "`boxed`"),
        ("\"assigned\"", "\"new\"", "a part of `add`"),
        ("\"captured\"", "\"new\"", "a part of `render`"),
        ("sleep(500)", "sleep(5)", "a part of `add`"),
        ("\"question\"", "\"sure?\"", "a part of `ask`"),
        ("\"summary\"", "\"total\"", "`summary`"),
        ("\"first item\"", "\"item\"", "`load`"),
        ("\"lazy hint\"", "\"hint\"", "a part of `render`"),
        ("(7, 0)", "(8, 0)", "a part of `render`"),
        ("\"menu item\"", "\"item\"", "a part of `render`"),
        ("\"a shop\"", "\"shop\"", "`fmt`"),
        ("Context, ", "other::Context, ", "`Context`"),
        ("prelude::*", "other::*", "an import"),
        ("fn main", "mod more;\nfn main", "the module `more`"),
        ("fn main() {", "fn main() {{", "no list of items"),
    ] {
        let refusal = judge(APP, &[(old, new)]).expect_err(new);
        assert!(refusal.contains(why), "{new}: {refusal}");
    }
}

#[test]
fn a_static_with_state_that_a_view_can_reach_rules_patches_out() {
    let edit = [("\"Buy\"", "\"Order\"")];
    let used = APP.replace("format!(\"{cents} cents\")", "RATE.get()");
    for declared in [
        "static RATE: AtomicU32 = AtomicU32::new(0);",
        "static mut RATE: u32 = 0;",
        "thread_local! { static RATE: Cell<u32> = Cell::new(0); }",
        "lazy_static! { static ref RATE: u32 = read(); }",
    ] {
        let refusal = judge(&(used.clone() + declared), &edit).unwrap_err();
        assert!(refusal.contains("the static `RATE`"), "{refusal}");
        assert_eq!(judge(&(APP.to_owned() + declared), &edit), Ok(false));
    }
    let plain = used + "static RATE: &[(&'static str, u32)] = &[];";
    assert_eq!(judge(&plain, &edit), Ok(false));
}

#[test]
fn a_file_is_read_as_editors_save_it() {
    let saved = format!("\u{feff}{}", APP.replace('\n', "\r\n"));
    assert_eq!(judge(&saved, &[("\"Buy\"", "\"Kaufen ✓\"")]), Ok(false));
    assert!(judge(&saved, &[("count: u32", "count: u64")]).is_err());
}
