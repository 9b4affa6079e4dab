//! Writing patches back, porting them, and measuring their tolerance.

use anyhow::Result;
use gpui_mcp_vendor::Optional;
use gpui_mcp_vendor::maintain::{Port, Tolerance, WriteBack};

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

fn port(skip: &[&str]) -> Port {
    let skip = skip.iter().map(|hook| hook.to_string()).collect();
    Port {
        crate_name: "gpui-pre".into(),
        version: "0.30.9".parse().unwrap(),
        platform: None,
        kit: None,
        skip,
    }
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
fn a_port_adds_exact_patches_its_renderers_and_a_line_in_the_list() {
    let world = World::new();
    world.publish(
        "gpui-pre",
        "0.30.9",
        "",
        &WINDOW.replace("paint(node)", "paint(node, scale)"),
    );
    world.publish("gpui-pre-wgpu", "0.30.9", "", WINDOW);
    let list = world.read("patches/versions.toml");
    let ported = port(&[]).run(&world.root.join("patches")).unwrap();

    assert_eq!(ported[0].to_review, ["record-node in src/window.rs"]);
    assert!(world.exists("patches/gpui-pre-wgpu/0.30.9/automation.patch"));
    let entry = "[[release]]\ncrate = \"gpui-pre\"\nversion = \"0.30.9\"\nplatform = \"0.30.9\"\n\n# The last.";
    assert_eq!(
        world.read("patches/versions.toml"),
        list.replace("# The last.", entry)
    );

    let [old, new] = ["0.30.2", "0.30.9"].map(|version| version.parse().unwrap());
    let trial = |newest| {
        Tolerance::measure(&world.catalog(), "gpui-pre", &new, newest, &world.root)
            .unwrap()
            .trial
    };
    let (own, borrowed) = (trial(&new), trial(&old));
    assert_eq!((own.exact, own.changed_context), (2, 0));
    assert_eq!(
        (
            borrowed.exact,
            borrowed.changed_context,
            borrowed.differing.len()
        ),
        (1, 1, 0)
    );
}

#[test]
fn a_port_that_fails_writes_nothing_until_the_hook_is_skipped() {
    let world = World::new();
    world.publish("gpui-pre", "0.30.9", "", WINDOW);
    world.publish("gpui-pre-wgpu", "0.30.9", "", "fn rewritten() {}\n");
    let before = world.state("patches");
    assert_fails(
        port(&[]).run(&world.root.join("patches")),
        "hook `record-node`",
    );
    assert_eq!(world.state("patches"), before);

    port(&["record-node", "keep-weight"])
        .run(&world.root.join("patches"))
        .unwrap();
    world
        .vendor(&world.copy_of("gpui-pre-wgpu", "0.30.9"))
        .unwrap();
    assert_eq!(world.read("out/src/window.rs"), "fn rewritten() {}\n");

    world.vendor(&world.copy_of("gpui-pre", "0.30.9")).unwrap();
    world.replace(
        "out/src/text.rs",
        "plain()",
        "like(font) // gpui-mcp: keep-weight",
    );
    let changed = write_back(&world, Some(Optional::FontFallback)).unwrap();
    assert_eq!(changed, ["gpui-pre/0.30.9/font-fallback.patch"]);
}
