//! `new`, and what `init` does for an app that has the HTML renderer.

use anyhow::Result;
use gpui_mcp_vendor::{Family, Optional, init, new};

use crate::doctor::failures;
use crate::world::{World, assert_fails, assert_has};

const GRID: &str = "\
--- a/src/window.rs
+++ b/src/window.rs
@@ -1,3 +1,4 @@
 pub struct Window {
+    tracks: Tracks, // gpui-mcp: grid-tracks
     frames: u32,
 }
";

/// Each family, with its crate and its newest release.
const NEWEST: [(Family, &str, &str); 3] = [
    (Family::Zed, "gpui", "0.20.2"),
    (Family::Pre, "gpui-pre", "0.30.2"),
    (Family::Ce, "gpui-ce", "0.30.0"),
];

fn world() -> World {
    let world = World::new();
    let features = "[features]\nx11 = []\nwayland = []\nfont-kit = []\nruntime_shaders = []";
    let renderer = format!("gpui-pre-wgpu = '=0.30.2'\n{features}");
    world.publish("gpui-pre-platform", "0.30.2", &renderer, "");
    world.publish("gpui_ce_platform", "0.30.0", features, "");
    world.write("patches/gpui-pre/0.30.1/grid.patch", GRID);
    world
}

fn write(world: &World, folder: &str, backend: Family, source: &str) -> Result<Vec<String>> {
    let args = new::Args {
        folder: folder.into(),
        backend,
        source: Some(source.into()),
    };
    args.write(&world.catalog(), &world.root)
}

#[test]
fn each_family_gives_a_project_that_init_and_doctor_accept() {
    for (family, name, version) in NEWEST {
        let world = world();
        assert_eq!(write(&world, "app/", family, "checkout").unwrap(), [""; 0]);
        assert_eq!(world.resolved(name), [format!("{version} copy")]);
        let window = world.read(&format!("app/.patched-gpui/{name}/src/window.rs"));
        assert_has(&window, "record-node");
        assert_has(&window, "grid-tracks");
        assert_has(&world.read("app/gpui-mcp.toml"), "[apps.app]");
        assert_has(&world.read("app/README.md"), "# app\n");
        for file in ["app.html", "app.css", "app.bindings.ron"] {
            assert!(world.exists(&format!("app/ui/{file}")));
            assert_has(&world.read("app/src/main.rs"), &format!("../ui/{file}"));
        }
        let start = match family {
            Family::Zed => "gpui::Application::new()",
            _ => "gpui_platform::application()",
        };
        assert_has(&world.read("app/src/platform.rs"), start);

        let has_bridge = |args| world.run("app", env!("CARGO"), args).contains("gpui-mcp v");
        assert!(has_bridge(&["tree"]));
        assert!(!has_bridge(&["tree", "--no-default-features"]));
        assert_eq!(failures(&world, &world.catalog()), [""; 0]);
        assert_eq!(world.init().unwrap().changes, [""; 0]);
    }
}

#[test]
fn the_manifest_names_a_relative_source_from_the_final_folder() {
    let world = world();
    world.write("apps/Cargo.toml", "[workspace]\nmembers = []\n");
    write(&world, "apps/my_app", Family::Pre, "checkout").unwrap();
    assert_has(
        &world.read("apps/my_app/Cargo.toml"),
        r#"
[dependencies]
gpui = { package = "gpui-pre", version = "=0.30.2" }
gpui-mcp = { path = "../../checkout/crates/gpui-mcp", default-features = false, features = ["gpui-pre"], optional = true }
gpui-mcp-html = { path = "../../checkout/crates/gpui-mcp-html", default-features = false, features = ["gpui-pre", "ron"] }
gpui_platform = { package = "gpui-pre-platform", version = "=0.30.2", features = ["x11", "wayland", "font-kit", "runtime_shaders"] }
"#,
    );
    let permissions = |path| world.root.join(path).metadata().unwrap().permissions();
    assert_eq!(permissions("apps/my_app"), permissions("apps"));
}

#[test]
fn init_moves_the_renderer_with_the_bridge() {
    let world = world();
    let (url, first) = world.commit("checkout");
    write(&world, "app", Family::Ce, &format!("{url}#{first}")).unwrap();
    let sources = || ["gpui-mcp", "gpui-mcp-html"].map(|name| world.resolved(name).join(", "));
    assert_eq!(sources(), [&first, &first].map(|at| format!("0.1.0 {at}")));

    world.write("checkout/NEWS", "");
    let (_, second) = world.commit("checkout");
    let args = init::Args {
        source: Some(format!("{url}#{second}")),
        ..Default::default()
    };
    world.init_with(args).unwrap();
    assert_eq!(sources(), [&second; 2].map(|at| format!("0.1.0 {at}")));

    world.init().unwrap();
    assert_eq!(sources(), ["0.1.0 copy"; 2]);
}

#[test]
fn init_gives_the_renderer_the_apps_family_and_keeps_its_default_formats() {
    let world = world();
    world.app("gpui-ce = '0.30'\ngpui-mcp-html = { path = '../checkout/crates/gpui-mcp-html' }");
    world.init().unwrap();
    assert_has(
        &world.read("app/Cargo.toml"),
        r#"html', default-features = false, features = ["gpui-ce", "json", "ron"] }"#,
    );
}

#[test]
fn the_grid_patch_can_be_left_out_and_only_the_renderer_misses_it() {
    let without_grid = |world: &World| {
        let args = init::Args {
            without: Some(vec![Optional::Grid]),
            ..Default::default()
        };
        let warnings = world.init_with(args).unwrap().warnings;
        let window = world.read("app/.patched-gpui/gpui/src/window.rs");
        assert!(window.contains("record-node") && !window.contains("grid-tracks"));
        assert_eq!(failures(world, &world.catalog()), [""; 0]);
        warnings.join("\n")
    };
    let plain = world();
    plain.app("gpui = '0.20'");
    assert_eq!(without_grid(&plain), "");

    let html = world();
    write(&html, "app", Family::Zed, "checkout").unwrap();
    assert_has(&without_grid(&html), "does not compile without the grid");
    assert_fails(html.remove(), "which needs the patched GPUI");
}

#[test]
fn a_refusal_or_a_failure_leaves_nothing_behind() {
    let world = world();
    world.write("file", "");
    std::fs::create_dir(world.root.join("empty")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("file", world.root.join("link")).unwrap();
    // The patches no longer fit, which shows only once the draft is written and resolved.
    world.publish(
        "gpui",
        "0.20.2",
        "[features]\nruntime_shaders = []",
        "fn rewritten() {}\n",
    );
    let before = world.content("");
    for (folder, source, error) in [
        ("checkout", "checkout", "checkout already exists"),
        ("empty", "checkout", "empty already exists"),
        ("file", "checkout", "file already exists"),
        ("file/", "checkout", "file/ already exists"),
        #[cfg(unix)]
        ("link", "checkout", "link already exists"),
        (".", "checkout", "already exists"),
        ("absent/app", "checkout", "there is no folder"),
        ("my app", "checkout", "cannot be a package's name"),
        ("1st", "checkout", "cannot be a package's name"),
        ("a\"b", "checkout", "cannot be a package's name"),
        (&"a".repeat(65), "checkout", "cannot be a package's name"),
        ("gpui", "checkout", "is taken"),
        ("gpui_mcp_demo", "checkout", "is taken"),
        ("deps", "checkout", "is taken"),
        ("app", "empty", "neither a git URL nor a checkout"),
        ("app", "checkout", "do not fit gpui 0.20.2"),
    ] {
        assert_fails(write(&world, folder, Family::Zed, source), error);
        assert_eq!(world.content(""), before, "{folder}");
    }
}
