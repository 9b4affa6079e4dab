//! `reload_app` with the real `dx`.

use crate::edited::{Edited, dx};
use gpui_mcp_conformance::*;
use std::{fs, path::PathBuf};

/// The folders in `/proc` of the server's children that are `dx`.
fn linkers(server: &Server) -> Vec<PathBuf> {
    let parent = format!("\nPPid:\t{}\n", server.pid());
    let is_ours = |status: String| status.starts_with("Name:\tdx\n") && status.contains(&parent);
    let all = fs::read_dir("/proc").unwrap().flatten().map(|it| it.path());
    all.filter(|it| fs::read_to_string(it.join("status")).is_ok_and(is_ours))
        .collect()
}

#[test]
fn a_render_is_patched_in_the_running_app() {
    let dx = dx();
    let app = Edited::launch(Edited::copy("patched"), Some(dx));
    let (server, first) = (&app.server, app.pid());
    let lockfile = fs::read(app.folder.join("Cargo.lock")).unwrap();
    server.click("add");

    app.edit("Add one", "Add more");
    // A save alone changes nothing.
    server.tree().has("Add one");
    let patched = app.patiently("reload_app", json!({"expect": "Add more"}));
    (patched.ok().has("hot patched").has("(was \"Add one\")")).lacks("Count");

    app.edit("+= 1", "+= 10");
    app.reload().ok().has("hot patched").has("next input");
    server.click("add").has("Count: 11");
    assert_eq!(app.count(), "11");
    server.click("visit").has("the app opened the URL");

    // This view is made by patched code, and must follow the next patch too.
    server.click("show").has("First details");
    for (old, new) in [("First", "Second"), ("Second", "Third")] {
        app.edit(&format!("{old} details"), &format!("{new} details"));
        app.reload()
            .ok()
            .has("hot patched")
            .has(&format!("{new} details"));
    }
    app.edit("0x3366cc", "0xcc6633");
    app.reload()
        .ok()
        .has("hot patched")
        .has("the picture changed");
    let picture = server.image("screenshot", json!({"id": "add"}));
    assert_eq!(picture.pixel(2, 2), Some([0xcc, 0x66, 0x33]));

    app.edit("\"Visit\"", "Visit");
    app.reload()
        .err("launch_failed")
        .has("cannot find value `Visit`");
    app.edit(", Visit", ", \"Go\"");
    server.err("reload_app", json!({"timeout_ms": 0}), "timeout");
    app.edit("\"Go\"", "\"Go there\"");
    app.reload().ok().has("hot patched").has("Go there");
    assert_eq!(app.pid(), first);
    assert_eq!(fs::read(app.folder.join("Cargo.lock")).unwrap(), lockfile);
    assert_eq!(fs::read_dir(&app.folder).unwrap().count(), 3);

    let waiting = linkers(server);
    assert_eq!(waiting.len(), 1);
    let variables = fs::read_to_string(waiting[0].join("environ")).unwrap();
    variables.has("\0TELEMETRY=false\0").lacks("SECRET_PIN");
    let tables = ["tcp", "tcp6"].map(|name| fs::read_to_string(format!("/proc/net/{name}")));
    let tables = String::from_iter(tables.into_iter().flatten());
    for process in [waiting[0].clone(), format!("/proc/{first}").into()] {
        for file in fs::read_dir(process.join("fd")).unwrap().flatten() {
            let target = fs::read_link(file.path()).unwrap_or_default();
            let socket = target.to_str().and_then(|it| it.strip_prefix("socket:["));
            let inode = socket.map(|it| format!(" {} ", it.trim_end_matches(']')));
            assert!(!inode.is_some_and(|it| tables.contains(&it)), "{process:?}");
        }
    }
    let folder = fs::read_link(waiting[0].join("cwd")).unwrap();
    server.ok("stop_app", json!({}));
    assert!(linkers(server).is_empty() && !folder.exists());
}

#[test]
fn what_a_patch_would_miss_is_relaunched() {
    let (dx, folder) = (dx(), Edited::copy("unsound"));
    fs::write(
        folder.join("src/lib.rs"),
        "pub const WORD: &str = \"Visit\";",
    )
    .unwrap();
    fs::write(folder.join("notes.txt"), "").unwrap();
    let app = Edited::launch(folder, Some(dx));
    app.server.click("add");
    let relaunched = |why: &str| {
        let before = app.pid();
        let reply = app.reload().ok();
        reply.has("relaunched").has("replayed 1 step").has(why);
        assert_ne!(app.pid(), before);
        assert_eq!(app.count(), "1");
        reply
    };
    app.edit("count: u32", "count: u64");
    relaunched("the type `Tally`");
    app.edit("Made at the start", "Made anew");
    relaunched("`new` changed").has("Made anew");
    app.edit("\"Visit\"", "edited_unsound::WORD");
    app.reload().ok();
    let library = "pub const WORD: &str = \"Leave\";";
    fs::write(app.folder.join("src/lib.rs"), library).unwrap();
    relaunched("src/lib.rs changed").has("Leave");
    for file in ["Cargo.toml", "notes.txt"] {
        let path = app.folder.join(file);
        fs::write(&path, fs::read_to_string(&path).unwrap() + "# more\n").unwrap();
        app.edit("(\"Count: {}", "(\"Count: {} ");
        relaunched(&format!("{file} changed"));
    }
    // The run after a relaunch takes patches again.
    app.edit("Add one", "Add more");
    app.reload().ok().has("hot patched").has("Add more");
}

#[test]
fn old_code_that_still_draws_is_noticed() {
    let (dx, folder) = (dx(), Edited::copy("survivor"));
    // Nothing in the source says that `keep` stores its closure.
    let source = fs::read_to_string(folder.join("src/main.rs")).unwrap();
    let source = (source.replace("struct Details;", "struct Details;\nstruct Kept(fn() -> Div);\nimpl gpui::Global for Kept {}\nfn keep(cx: &mut App, make: fn() -> Div) -> Div {\nif !cx.has_global::<Kept>() { cx.set_global(Kept(make)); }\n(cx.global::<Kept>().0)()\n}"))
        .replace(".child(self.title.clone())", ".child(self.title.clone())\n.child(keep(cx, || div().child(\"Kept one\")))");
    fs::write(folder.join("src/main.rs"), source).unwrap();
    let app = Edited::launch(folder, Some(dx));
    app.edit("Kept one", "Kept two");
    app.reload()
        .ok()
        .has("old code still drew src/main.rs:")
        .has("Kept two");
}
