//! What `vendor` writes, and what it refuses to overwrite.

use std::path::Path;

use gpui_mcp_vendor::{Optional, vendor::Args};

use crate::world::{World, assert_fails, assert_has};

#[test]
fn a_copy_has_the_patches_the_licence_and_a_record_and_is_reproducible() {
    let [world, other] = [World::new(), World::new()];
    for world in [&world, &other] {
        let written = world.vendor(&world.copy_of("gpui-pre", "0.30.1")).unwrap();
        assert!(written.changed && written.warnings.is_empty());
    }
    assert_has(
        &world.read("out/src/window.rs"),
        "push_node();\n        record(node);",
    );
    assert_has(&world.read("out/src/text.rs"), "keep-weight");
    assert_eq!(world.read("out/src/automation.rs"), "pub fn record() {}\n");
    assert_eq!(world.read("out/LICENSE-APACHE"), "The licence.\n");
    assert_has(
        &world.read("out/gpui-mcp-copy.toml"),
        "gpui-pre/0.30.1/font-fallback.patch",
    );
    assert_eq!(world.content("out"), other.content("out"));
}

#[test]
fn regenerating_touches_only_the_files_that_change() {
    let world = World::new();
    let args = world.copy_of("gpui-pre", "0.30.1");
    world.vendor(&args).unwrap();
    let before = world.state("out");
    assert!(!world.vendor(&args).unwrap().changed);
    assert_eq!(world.state("out"), before);

    world
        .vendor(&Args {
            without: vec![Optional::FontFallback],
            ..args
        })
        .unwrap();
    let after = world.state("out");
    let changed: Vec<_> = before
        .keys()
        .filter(|path| before[*path] != after[*path])
        .collect();
    assert_eq!(
        changed,
        [Path::new("gpui-mcp-copy.toml"), Path::new("src/text.rs")]
    );
    assert_has(&world.read("out/src/text.rs"), "Font::plain()");
}

#[test]
fn a_foreign_or_edited_folder_needs_force() {
    let world = World::new();
    let args = world.copy_of("gpui-pre", "0.30.1");
    let forced = Args {
        force: true,
        ..args.clone()
    };
    world.write("out/notes.txt", "mine");
    assert_fails(world.vendor(&args), "was not written by gpui-mcp");
    assert_eq!(world.read("out/notes.txt"), "mine");
    world.vendor(&forced).unwrap();

    for path in ["src/window.rs", "src/mine.rs"] {
        world.write(&format!("out/{path}"), "mine");
        assert_fails(
            world.vendor(&args),
            &format!("edited after gpui-mcp wrote it ({path})"),
        );
        assert_eq!(world.read(&format!("out/{path}")), "mine");
        assert!(world.vendor(&forced).unwrap().changed);
    }
    world.write("out/.git/HEAD", "");
    assert_fails(world.vendor(&forced), "never replaced");
}

#[test]
fn line_endings_converted_by_git_are_no_edit() {
    let world = World::new();
    let args = world.copy_of("gpui-pre", "0.30.1");
    world.replace("patches/gpui-pre/0.30.1/automation.patch", "\n", "\r\n");
    world.vendor(&args).unwrap();
    world.replace("out/src/window.rs", "\n", "\r\n");
    world.replace("out/gpui-mcp-copy.toml", "\n", "\r\n");
    assert!(!world.vendor(&args).unwrap().changed);
}

#[test]
fn a_users_patch_goes_on_top_and_stays_inside_the_copy() {
    let world = World::new();
    let args = Args {
        patch: vec![world.root.join("mine.patch")],
        ..world.copy_of("gpui-pre", "0.30.1")
    };
    let creating = |path| format!("--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+new\n");
    let editing = "--- a/src/automation.rs\n+++ b/src/automation.rs\n@@ -1 +1,2 @@\n pub fn record() {}\n+// mine\n";

    for (patch, error) in [
        (creating("../outside.rs"), "not a plain path"),
        (
            editing.replace("record()", "other()"),
            "src/automation.rs does not match",
        ),
        ("some notes".to_owned(), "no unified diff"),
    ] {
        world.write("mine.patch", &patch);
        assert_fails(world.vendor(&args), error);
        assert!(!world.exists("out") && !world.exists("outside.rs"));
    }

    world.write(
        "mine.patch",
        &format!(
            "diff --git a b\n{editing}diff --git a b\nnew file mode 100644\n{}",
            creating("src/new.rs")
        ),
    );
    world.vendor(&args).unwrap();
    assert_eq!(
        world.read("out/src/automation.rs"),
        "pub fn record() {}\n// mine\n"
    );
    assert_eq!(world.read("out/src/new.rs"), "new\n");
    assert_has(&world.read("out/gpui-mcp-copy.toml"), "mine.patch");
}

#[test]
fn an_unknown_crate_or_version_is_named() {
    let world = World::new();
    assert_fails(
        world.vendor(&world.copy_of("gpui-pro", "0.30.1")),
        "is not a GPUI or its renderer. Of gpui 0.20.2, gpui-pre",
    );
    assert_fails(
        world.vendor(&world.copy_of("gpui-pre", "0.30.99")),
        "cannot get the sources of gpui-pre 0.30.99",
    );
}
