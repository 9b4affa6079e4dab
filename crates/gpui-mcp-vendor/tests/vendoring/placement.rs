//! Where a hook lands in a release that has no patches of its own.

use anyhow::Result;

use crate::world::{WINDOW, World, assert_fails, assert_has};

const HOOK: &str = "        record(node); // gpui-mcp: record-node\n";

fn patch(window: &str) -> Result<String> {
    let world = World::new();
    world.publish("gpui-pre", "0.30.9", "", window);
    let written = world.vendor(&world.copy_of("gpui-pre", "0.30.9"));
    assert_eq!(world.exists("out"), written.is_ok());
    assert_has(&written?.warning.unwrap(), "got those of gpui-pre 0.30.2");
    Ok(world.read("out/src/window.rs"))
}

/// `expected` is the new release's file, with `HOOK` where it belongs.
#[track_caller]
fn check(expected: &str) {
    assert_eq!(patch(&expected.replace(HOOK, "")).unwrap(), expected);
}

fn hooked() -> String {
    WINDOW.replace("        self.paint", &format!("{HOOK}        self.paint"))
}

#[test]
fn lines_moved() {
    check(&format!("use std::fmt;\n\n{}", hooked()));
}

#[test]
fn a_neighbour_was_edited() {
    check(&hooked().replace("self.paint(node)", "self.paint(node, scale)"));
    check(
        &hooked()
            .replace("self.push_node()", "self.tree.push_node()")
            .replace("draw(&mut self)", "draw(&mut self, cx: &App)"),
    );
}

#[test]
fn a_neighbour_was_removed() {
    check(&hooked().replace("        self.paint(node);\n", ""));
}

#[test]
fn new_lines_came_right_at_the_hook() {
    check(&hooked().replace(
        "        self.paint",
        "        if self.dirty {\n            self.clear();\n        }\n        self.paint",
    ));
}

#[test]
fn a_twin_under_another_item_is_told_apart() {
    check(&format!(
        "\n{}\n{}",
        WINDOW.replace("Window", "Popup"),
        hooked()
    ));
}

#[test]
fn a_twin_in_another_function_is_told_apart() {
    let both = format!("\n{}\n{}", WINDOW.replace("fn draw", "fn redraw"), hooked());
    check(&both.replace("(&mut self)", "(\n        &mut self,\n    )"));
}

#[test]
fn a_twin_under_the_same_item_is_refused() {
    assert_fails(
        patch(&format!("\n{WINDOW}\n{WINDOW}")),
        "hook `record-node` of automation.patch in src/window.rs: it is ambiguous",
    );
}

#[test]
fn a_rewritten_function_is_refused() {
    let rewritten =
        "impl Window {\n    pub fn draw(&mut self) {\n        self.scene.render();\n    }\n}\n";
    assert_fails(
        patch(rewritten),
        "hook `record-node` of automation.patch in src/window.rs: the lines around it are gone",
    );
}

#[test]
fn a_changed_line_is_never_replaced_and_the_old_copy_stays() {
    let world = World::new();
    world.vendor(&world.copy_of("gpui-pre", "0.30.2")).unwrap();
    world.publish("gpui-pre", "0.30.9", "", WINDOW);
    world.replace(
        "registry/gpui-pre-0.30.9/src/text.rs",
        "plain()",
        "plain().bold()",
    );
    let before = world.state("");
    assert_fails(
        world.vendor(&world.copy_of("gpui-pre", "0.30.9")),
        "Pass `--without font-fallback`",
    );
    assert_eq!(world.state(""), before);
}
