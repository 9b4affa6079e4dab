//! Where a hook lands in a release that has no patches of its own.

use anyhow::Result;

use crate::world::{WINDOW, World, assert_fails, assert_has};

const HOOK: &str = "        record(node); // gpui-mcp: record-node\n";

fn patch(window: &str) -> Result<String> {
    let world = World::new();
    world.publish("gpui-pre", "0.30.9", "", window);
    let written = world.vendor(&world.copy_of("gpui-pre", "0.30.9"));
    assert_eq!(world.exists("out"), written.is_ok());
    assert_has(&written?.warnings[0], "those of gpui-pre/0.30.1");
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
fn a_refusal_names_the_releases_that_work_and_the_old_copy_stays() {
    let world = World::new();
    world.vendor(&world.copy_of("gpui-pre", "0.30.2")).unwrap();
    world.publish("gpui-pre", "0.30.9", "", "fn rewritten() {}\n");
    let before = world.state("");
    assert_fails(
        world.vendor(&world.copy_of("gpui-pre", "0.30.9")),
        "use one of: gpui 0.20.2, gpui-pre 0.30.1 to 0.30.2",
    );
    assert_eq!(world.state(""), before);
}

#[test]
fn an_optional_patch_whose_line_has_changed_is_left_out_with_a_warning() {
    let world = World::new();
    world.replace(
        "registry/gpui-pre-0.30.2/src/text.rs",
        "plain()",
        "plain().bold()",
    );
    let written = world.vendor(&world.copy_of("gpui-pre", "0.30.2")).unwrap();
    assert_has(
        &written.warnings[0],
        "the hook `keep-weight` does not fit, so `font-fallback` is off",
    );
    assert_has(&world.read("out/src/text.rs"), "plain().bold()");
    assert_has(&world.read("out/src/window.rs"), "record-node");
}

/// A feature of two hooks, of which the second is in a file that the release lacks.
pub fn add_a_feature_that_does_not_fit(world: &World) {
    let hooks = "\
--- a/src/window.rs
+++ b/src/window.rs
@@ -1,3 +1,4 @@
 pub struct Window {
+    costs: Costs, // gpui-mcp: costs
     frames: u32,
 }
--- a/src/view.rs
+++ b/src/view.rs
@@ -1,1 +1,2 @@
 fn render() {}
+fn count() {} // gpui-mcp: renders
";
    let patch = "patches/gpui-pre/0.30.1/automation.patch";
    world.write(patch, &(world.read(patch) + hooks));
    let feature = "features.view-costs = { hooks = ['costs', 'renders'], gives = 'frame reports' }";
    world.write(
        "patches/rules.toml",
        &(world.read("patches/rules.toml") + feature),
    );
}

#[test]
fn a_hook_that_does_not_fit_costs_its_whole_feature_and_no_more() {
    let world = World::new();
    add_a_feature_that_does_not_fit(&world);
    let module = "#[cfg(hook = \"costs\")] #[cfg(has = \"blade\")] &[/* missing hooks */]";
    world.write("patches/modules/automation.rs", module);
    let written = world.vendor(&world.copy_of("gpui", "0.20.2")).unwrap();
    assert_has(&written.warnings[0], "`view-costs` is off: frame reports");
    assert_eq!(world.read("out/src/window.rs"), hooked());
    assert_eq!(
        world.read("out/src/automation.rs"),
        "#[cfg(false /* hook costs */)] #[cfg(true /* has blade */)] \
         &[/* missing hooks */ (\"view-costs\", \"renders\"),]"
    );
}
