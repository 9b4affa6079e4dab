//! `gpui-mcp cargo` on projects as users write them, with a GPUI and a bridge of a few lines.

use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;

use crate::doctor::failures;
use crate::world::{WINDOW, World, assert_fails, assert_has};

const MAIN: &str = r#"fn main() {
    gpui::run(|_| println!("{} in {}, from {}", file!(), env!("CARGO_PKG_NAME"), env!("CARGO_MANIFEST_DIR")));
}
"#;

/// It has a warning, as some real ones do.
const GPUI: &str = "\
fn unused() {}
pub mod window { pub mod automation {} }
pub use window::automation;
mod app;
pub use app::run;
";

const APP: &str = "\
pub fn run(on_finish_launching: impl FnOnce(&mut ())) {
    let cx = &mut ();
    on_finish_launching(cx);
}
";

/// Gives the crate in `dir` sources that compile.
fn write_gpui(world: &World, dir: &str) {
    world.write(&format!("{dir}/src/gpui.rs"), GPUI);
    world.write(&format!("{dir}/src/app.rs"), APP);
    world.write(&format!("{dir}/src/window.rs"), WINDOW);
}

const MANIFEST: &str =
    "edition = '2021'\n[lib]\npath = 'src/gpui.rs'\n[dependencies]\nlibc = '0.2'\n";

/// With the release `gpui` 0.20.3, and an app that has `rest` after its `[dependencies]` line.
fn world(rest: &str) -> World {
    let world = World::new();
    world.publish("gpui", "0.20.3", "", WINDOW);
    let manifest = format!("[package]\nname = 'gpui'\nversion = '0.20.3'\n{MANIFEST}");
    world.write("registry/gpui-0.20.3/Cargo.toml", &manifest);
    write_gpui(&world, "registry/gpui-0.20.3");
    let listed =
        "release = [\n{ crate = 'gpui', version = '0.20.3', patches = 'gpui-pre/0.30.1' },";
    world.replace("patches/versions.toml", "release = [", listed);
    world.write(
        "patches/gpui-pre/0.30.1/automation.patch",
        "Add: src/window/automation.rs from automation.rs\n\n--- a/src/gpui.rs\n+++ b/src/gpui.rs\n\
         @@ -1,3 +1,3 @@\n fn unused() {}\n-pub mod window { pub mod automation {} }\n\
         +pub mod window { pub mod automation; } // gpui-mcp: module\n pub use window::automation;\n",
    );
    std::fs::remove_file(
        world
            .root
            .join("patches/gpui-pre/0.30.1/font-fallback.patch"),
    )
    .unwrap();
    world.write(
        "patches/modules/automation.rs",
        "pub fn record() {}\npub mod clock { pub fn govern() {} }\n",
    );
    world.write(
        "patches/modules/automation/self_start.rs",
        "mod host;\npub fn start(_: &mut ()) { host::start() }\n",
    );
    world.write(
        "carried/crates/gpui-mcp-adapter/source/host.rs",
        "pub fn start() { println!(\"{}\", gpui_mcp_core::NAME) }\n",
    );
    let core = "carried/crates/gpui-mcp-core";
    world.write(
        &format!("{core}/src/lib.rs"),
        "pub const NAME: &str = \"THE BRIDGE\";\n",
    );
    let needs = "rust-version = '1.88'\n[dependencies]\nsockets = '1'\n";
    world.replace(
        &format!("{core}/Cargo.toml"),
        "rust-version = '1.88'\n",
        needs,
    );
    world.publish("sockets", "1.0.0", "libc = '0.2'", "");
    world.app(rest);
    world.write("app/src/main.rs", MAIN);
    world
}

/// What the command printed, with our own progress first.
fn finish(mut command: Command, progress: String) -> String {
    for name in ["CARGO_TARGET_DIR", "CARGO_TERM_COLOR"] {
        command.env_remove(name);
    }
    let output = command.output().unwrap();
    let text = progress + &String::from_utf8_lossy(&[output.stderr, output.stdout].concat());
    assert!(output.status.success(), "{command:?}:\n{text}");
    text
}

fn try_bridged(world: &World, dir: &str, line: &str) -> Result<String> {
    let target = world.root.join("target");
    let (subcommand, rest) = line.split_once(' ').unwrap_or((line, ""));
    let start = [subcommand.into(), "--target-dir".into(), target.into()];
    let words = start
        .into_iter()
        .chain(rest.split_whitespace().map(OsString::from));
    let progress = std::cell::RefCell::new(String::new());
    let say = |line: &str| *progress.borrow_mut() += &format!("{line}\n");
    let before = world.state("app");
    let command = (world.builder()).command(words.collect(), &world.root.join(dir), &say);
    let output = command.map(|command| command.map(|command| finish(command, progress.take())));
    assert_eq!(world.state("app"), before, "the project changed");
    Ok(output?.unwrap_or_default())
}

#[track_caller]
fn bridged(world: &World, line: &str) -> String {
    try_bridged(world, "app", line).unwrap()
}

#[track_caller]
fn plain(world: &World, line: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    command
        .args(line.split(' '))
        .arg("--target-dir")
        .arg(world.root.join("target"));
    command.current_dir(world.root.join("app"));
    finish(command, String::new())
}

#[track_caller]
fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "found {part:?} in:\n{text}");
}

#[test]
fn it_alternates_with_plain_cargo_and_neither_rebuilds_or_gets_the_others_program() {
    let world = world("gpui = '0.20.3'");
    // Before there is a lockfile, and after.
    let first = bridged(&world, "run");
    let app = world.root.join("app");
    assert_has(
        &first,
        &format!("src/main.rs in app, from {}\nTHE BRIDGE", app.display()),
    );
    assert_lacks(&first, "warning");
    assert_lacks(&plain(&world, "run"), "Compiling libc");
    assert_lacks(&bridged(&world, "run"), "Compiling");
    let (own, ours) = (plain(&world, "run"), bridged(&world, "run --locked"));
    assert_lacks(&own, "THE BRIDGE");
    assert_has(&ours, "THE BRIDGE");
    assert_lacks(&(own + &ours), "Compiling");
    assert_lacks(&bridged(&world, "run --locked"), "Resolving");
    assert_has(
        &world.run(
            "",
            &world
                .root
                .join("target/gpui-mcp/debug/app")
                .to_string_lossy(),
            &[],
        ),
        "THE BRIDGE",
    );

    bridged(&world, "clean");
    assert!(!world.exists("target/gpui-mcp") && !world.exists("cache/builds"));
    assert_lacks(&plain(&world, "run"), "Compiling");
    assert_has(&bridged(&world, "run"), "THE BRIDGE");
}

#[test]
fn a_library_without_a_hash_in_its_name_does_not_make_the_two_rebuild() {
    let world = world("gpui = '0.20.3'\n[lib]\ncrate-type = ['cdylib', 'rlib']");
    world.write("app/src/lib.rs", "pub use gpui::run;");
    plain(&world, "build");
    bridged(&world, "build");
    assert_lacks(
        &(plain(&world, "build") + &bridged(&world, "build")),
        "Compiling",
    );
}

#[test]
fn locked_versions_stay_though_the_bridge_could_use_newer_ones() {
    let world = world("gpui = '0.20.3'");
    world.run("app", env!("CARGO"), &["generate-lockfile"]);
    world.publish("libc", "0.2.195", "", "");
    world.publish("sockets", "1.1.0", "libc = '0.2.195'", "");
    let output = bridged(&world, "check");
    assert_has(&output, "libc v0.2.189");
    assert_has(&output, "sockets v1.0.0");

    world.run("app", env!("CARGO"), &["update"]);
    assert_has(&bridged(&world, "check"), "libc v0.2.195");
    world.app("gpui = '0.20.3'\nsockets = '1'");
    assert_fails(try_bridged(&world, "app", "check --locked"), "--locked");
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_moves_only_what_could_not_build_and_says_so() {
    let world = world("a-first = '1'\nkit = '1'\nclock = '1'");
    world.publish("a-first", "1.0.0", "", "");
    world.publish("kit", "1.0.0", "gpui = '0.20.3'", "");
    world.write("app/src/main.rs", "fn main() {}");
    world.write("registry/gpui-0.20.3/src/blade.rs", "struct Blade;\n");
    world.publish("libc", "0.2.195", "", "");
    world.publish("clock", "1.0.0", "libc = '0.2'", "");
    world.publish("clock", "1.1.0", "libc = '0.2.195'", "");
    assert_lacks(&bridged(&world, "run"), "warning");
    world.run("app", env!("CARGO"), &["generate-lockfile"]);
    world.publish("a-first", "1.1.0", "", "");
    assert_has(
        &bridged(&world, "run"),
        "moves clock 1.1.0 to 1.0.0, libc 0.2.195 to 0.2.189\n",
    );
}

#[test]
fn the_projects_workspace_configuration_and_patches_apply() {
    let world = world("");
    world.write(
        "app/Cargo.toml",
        "[workspace]\nmembers = ['ui']\nresolver = '3'\n[patch.crates-io]\nlibc.path = '../own libc'",
    );
    world.write(
        "app/.cargo/config.toml",
        "build.rustflags = ['-Dwarnings', '--cfg=mine', '--check-cfg=cfg(mine)']\nenv.MOOD = 'calm'",
    );
    world.package(
        "own libc",
        "[package]\nname = 'libc'\nversion = '0.2.5'\nedition = '2021'",
        "lib",
    );
    world.package(
        "kit",
        "[package]\nname = 'kit'\nedition = '2021'\n[dependencies]\ngpui = '0.20.3'",
        "lib",
    );
    world.write("kit/src/lib.rs", "pub use gpui::run;");
    let ui = "[package]\nname = 'ui'\nedition = '2024'\n[features]\nfancy = []\n[dependencies]\nkit.path = '../../kit'";
    world.package("app/ui", ui, "lib");
    world.write(
        "app/ui/examples/demo.rs",
        r#"#[cfg(all(mine, feature = "fancy"))]
        fn main() { kit::run(|_| println!("{} {} {:?}", file!(), env!("MOOD"), std::env::args().nth(1))) }"#,
    );
    let output = try_bridged(
        &world,
        "app/ui/src",
        "run --example demo -F fancy -- --config",
    )
    .unwrap();
    assert_has(
        &output,
        "ui/examples/demo.rs calm Some(\"--config\")\nTHE BRIDGE",
    );
    assert_has(&output, "libc v0.2.5");
    let elsewhere = try_bridged(&world, "", "test --manifest-path app/Cargo.toml --lib");
    assert_has(&elsewhere.unwrap(), "test result: ok");
}

#[test]
fn a_fork_is_followed_by_path_by_git_and_through_a_patch() {
    for way in ["path", "git", "patch", "renamed"] {
        let world = world("");
        let name = if way == "renamed" { "own-gpui" } else { "gpui" };
        world.write(
            "fork/Cargo.toml",
            &format!("[package]\nname = '{name}'\nversion = '0.20.3'\n{MANIFEST}"),
        );
        write_gpui(&world, "fork");
        let mark = |from: &str, to: &str| {
            world.replace(
                "fork/src/app.rs",
                from,
                &format!("println!({to:?}); {from}"),
            )
        };
        mark("let cx", "forked");
        let (url, _) = world.commit("fork");
        world.app(&match way {
            "git" => format!("gpui.git = '{url}'"),
            "patch" => format!(
                "gpui = '0.20'\n[patch.crates-io]\nown = {{ package = 'gpui', git = '{url}' }}"
            ),
            _ => format!("gpui = {{ package = '{name}', path = '../fork' }}"),
        });
        world.write("app/src/main.rs", MAIN);
        world.run("app", env!("CARGO"), &["generate-lockfile"]);
        let output = bridged(&world, "run");
        assert_has(&output, "forked\nsrc/main.rs");
        assert_has(&output, "THE BRIDGE");

        mark("let cx", "moved on");
        world.commit("fork");
        let is_followed = ["path", "renamed"].contains(&way);
        assert_eq!(
            bridged(&world, "run").contains("moved on"),
            is_followed,
            "{way}"
        );
    }
}

#[test]
fn a_project_on_vendored_crates_gets_those_of_the_bridge_from_outside() {
    let world = world("gpui = '0.20.3'");
    let config = world.run("app", env!("CARGO"), &["vendor", "--respect-source-config"]);
    world.write("app/.cargo/config.toml", &config);
    assert!(!world.exists("app/vendor/sockets"));
    let output = bridged(&world, "run");
    assert_has(&output, "THE BRIDGE");
    assert_lacks(&output, "warning");
}

#[test]
fn a_wired_project_is_built_on_its_own_copy_unless_that_is_stale() {
    let world = world("gpui = '0.20.3'");
    world.init().unwrap();
    assert_has(&bridged(&world, "run --features mcp"), "THE BRIDGE");
    world.replace("patches/modules/automation.rs", "record", "newer");
    assert_fails(try_bridged(&world, "app", "run"), "run `gpui-mcp init`");
}

#[test]
fn builds_at_once_share_one_copy() {
    let world = world("gpui = '0.20.3'");
    world.package(
        "second",
        "[package]\nname = 'second'\nedition = '2024'\n[dependencies]\ngpui = '0.20.3'",
        "main",
    );
    world.write("second/src/main.rs", MAIN);
    std::thread::scope(|scope| {
        for dir in ["app", "app", "second"] {
            let world = &world;
            scope.spawn(move || assert_has(&try_bridged(world, dir, "run").unwrap(), "THE BRIDGE"));
        }
    });
    let stored = world.content("cache/builds/vendor").into_keys();
    assert_eq!(stored.filter(|path| path.ends_with("gpui")).count(), 1);
}

#[test]
fn what_cannot_be_built_is_refused_with_its_cause_by_doctor_too() {
    let world = world("gpui = '0.20.3'");
    assert_eq!(failures(&world, &world.catalog()), [""; 0]);
    world.replace("carried/crates/gpui-mcp-core/Cargo.toml", "1.88", "1.999");
    assert_fails(
        try_bridged(&world, "app", "run"),
        "too old: the bridge needs 1.999",
    );
    assert_eq!(failures(&world, &world.catalog()), ["bridge"]);
    world.replace("carried/crates/gpui-mcp-core/Cargo.toml", "1.999", "1.88");
    world.app("libc = '0.2'");
    assert_fails(try_bridged(&world, "app", "run"), "run this in a GPUI app");
}
