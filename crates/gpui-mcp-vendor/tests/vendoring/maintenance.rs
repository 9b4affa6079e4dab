//! Writing patches back, porting them, and the folders that this makes.

use anyhow::Result;
use gpui_mcp_vendor::Optional;
use gpui_mcp_vendor::maintain::{Port, Ported, WriteBack};

use crate::world::{WINDOW, World, assert_fails, assert_has};

fn with_copy() -> World {
    let world = World::new();
    world.vendor(&world.copy_of("gpui-pre", "0.30.1")).unwrap();
    world
}

fn write_back(world: &World, into: Option<Optional>) -> Result<Vec<String>> {
    WriteBack {
        copy: world.root.join("out"),
        into,
    }
    .run(&world.root.join("patches"))
}

fn port(world: &World) -> Ported {
    let port = Port {
        crate_name: "gpui-pre".into(),
        version: "0.30.9".parse().unwrap(),
        platform: None,
        borrows: None,
        kit: None,
    };
    port.run(&world.root.join("patches"), &world.root.join("out"))
        .unwrap()
}

#[test]
fn each_edit_goes_back_to_the_patch_that_holds_its_hook() {
    let world = with_copy();
    world.replace("out/src/text.rs", "font //", "font.clone() //");
    world.replace("out/src/window.rs", "record(node)", "record(node, self)");
    world.replace(
        "out/src/window.rs",
        "u32,\n",
        "u32,\n    tracks: u8, // gpui-mcp: tracks\n",
    );
    world.write("out/src/automation.rs", "pub fn record(_: u8) {}\n");
    world.write("out/src/grid.rs", "pub struct Track;\n");
    let edited = world.content("out/src");
    write_back(&world, Some(Optional::Grid)).unwrap();

    let patch = |name: &str| world.read(&format!("patches/gpui-pre/0.30.1/{name}.patch"));
    assert!(
        patch("automation")
            .starts_with("Records each node.\n\nAdd: src/automation.rs from automation.rs\n\n---")
    );
    assert_has(&patch("automation"), "+        record(node, self);");
    assert_has(&patch("font-fallback"), "+    font.clone()");
    assert_has(&patch("grid"), "Add: src/grid.rs from grid.rs");
    assert_has(&patch("grid"), "+    tracks: u8,");
    assert_eq!(
        world.read("patches/modules/automation.rs"),
        "pub fn record(_: u8) {}\n"
    );

    assert_eq!(write_back(&world, None).unwrap(), [""; 0]);
    std::fs::remove_dir_all(world.root.join("out")).unwrap();
    world.vendor(&world.copy_of("gpui-pre", "0.30.1")).unwrap();
    assert_eq!(world.content("out/src"), edited);
}

#[test]
fn edits_that_no_patch_can_hold_are_refused() {
    for (path, error) in [
        ("Cargo.toml", "may only touch src/"),
        ("src/lib.rs", "has no `// gpui-mcp: NAME` comment"),
    ] {
        let world = with_copy();
        let before = world.state("patches");
        world.write(&format!("out/{path}"), "mod mine;\n");
        assert_fails(write_back(&world, None), error);
        assert_eq!(world.state("patches"), before);
    }
}

#[test]
fn a_stale_copy_never_undoes_a_newer_module() {
    let world = with_copy();
    world.write("patches/modules/automation.rs", "// newer\n");
    world.replace("out/src/window.rs", "record(node)", "record(node, self)");
    write_back(&world, None).unwrap();
    assert_eq!(world.read("patches/modules/automation.rs"), "// newer\n");

    world.write("patches/modules/automation.rs", "// newest\n");
    world.write("out/src/automation.rs", "// edited\n");
    assert_fails(
        write_back(&world, None),
        "modules/automation.rs has changed since",
    );
}

#[test]
fn a_release_that_the_hooks_fit_gets_a_line_in_the_list_and_no_folder() {
    let world = World::new();
    world.publish(
        "gpui-pre",
        "0.30.9",
        "",
        &WINDOW.replace("paint(node)", "paint(node, scale)"),
    );
    let list = world.read("patches/versions.toml");
    assert_eq!(port(&world).to_review, ["record-node"]);
    assert!(!world.exists("patches/gpui-pre/0.30.9"));
    let next = "    { crate = \"gpui-ce\", version = \"0.20.0\"";
    let entry = r#"{ crate = "gpui-pre", version = "0.30.9", patches = "gpui-pre/0.30.1", platform = "0.30.9" }"#;
    assert_eq!(
        world.read("patches/versions.toml"),
        list.replace(next, &format!("    {entry},\n{next}"))
    );
}

#[test]
fn a_hook_that_only_moved_stands_once_so_one_edit_changes_it_everywhere() {
    let world = World::new();
    world.publish(
        "gpui-pre",
        "0.30.9",
        "",
        "fn rewritten() {\n    step();\n}\n",
    );
    let before = world.state("patches");
    assert_has(&port(&world).to_add[0], "hook `record-node`");
    assert_eq!(world.state("patches"), before);

    world.replace(
        "out/src/window.rs",
        "}",
        "    record(node); // gpui-mcp: record-node\n}",
    );
    assert_eq!(
        write_back(&world, None).unwrap(),
        ["gpui-pre/0.30.9/automation.patch", "rules.toml"]
    );
    assert!(
        !world
            .read("patches/gpui-pre/0.30.9/automation.patch")
            .contains("record(node)")
    );
    assert_eq!(port(&world).folder, "gpui-pre/0.30.9");

    world.vendor(&world.copy_of("gpui-pre", "0.30.1")).unwrap();
    world.replace("out/src/window.rs", "record(node)", "record(node, self)");
    let changed = write_back(&world, None).unwrap();
    assert!(
        changed
            .iter()
            .all(|path| path.starts_with("gpui-pre/0.30.1/"))
    );
    world.vendor(&world.copy_of("gpui-pre", "0.30.9")).unwrap();
    assert_has(
        &world.read("out/src/window.rs"),
        "step();\n    record(node, self);",
    );
    assert_has(&world.read("out/src/text.rs"), "keep-weight");
}

#[test]
fn an_edited_module_keeps_its_questions() {
    let world = World::new();
    world.write(
        "patches/modules/automation.rs",
        "#[cfg(has = \"blade\")]\nfn old() {}\n",
    );
    world.vendor(&world.copy_of("gpui-pre", "0.30.1")).unwrap();
    world.replace("out/src/automation.rs", "old", "new");
    write_back(&world, None).unwrap();
    assert_eq!(
        world.read("patches/modules/automation.rs"),
        "#[cfg(has = \"blade\")]\nfn new() {}\n"
    );
}
