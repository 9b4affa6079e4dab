//! What a command finds in a scratch home.

use std::{fs, os::unix::fs::symlink, process::Command, time::Duration};

use gpui_mcp_launch::{Home, Process};

fn output(mut command: Command, script: &str, home: &Home) -> Vec<String> {
    command.args(["-c", script]);
    let process = Process::spawn_at_home(command, home).unwrap();
    let status = process.wait(Duration::MAX).unwrap();
    let lines = process.lines().into_iter().map(|line| line.text).collect();
    assert!(status.success(), "{lines:?}");
    lines
}

#[test]
fn cargo_works_and_leaves_the_home_untouched() {
    let home = Home::new(None).unwrap();
    let lines = output(Command::new("sh"), "cargo --version", &home);
    assert!(lines[0].starts_with("cargo 1."), "{lines:?}");
    assert!(home.is_untouched());
}

#[test]
fn nothing_is_written_through_to_the_template() {
    let folder = tempfile::tempdir().unwrap();
    let (template, real) = (folder.path().join("seed"), folder.path().join("real"));
    fs::create_dir_all(template.join(".config")).unwrap();
    fs::write(&real, "old\n").unwrap();
    symlink(&real, template.join(".config/linked")).unwrap();
    let home = Home::new(Some(&template)).unwrap();
    let script = "cd \"$XDG_CONFIG_HOME\"; echo new >> linked; cat linked";
    assert_eq!(output(Command::new("sh"), script, &home), ["old", "new"]);
    assert_eq!(fs::read_to_string(real).unwrap(), "old\n");
    assert!(!home.is_untouched());
}

#[test]
fn a_home_that_the_command_names_stands() {
    let mut command = Command::new("sh");
    command.env("HOME", "/own").env("XDG_DATA_HOME", "/data");
    let script = "echo $HOME $XDG_CONFIG_HOME $XDG_DATA_HOME";
    let lines = output(command, script, &Home::new(None).unwrap());
    assert_eq!(lines, ["/own /own/.config /data"]);
}

#[test]
fn a_home_is_put_back_but_for_caches_and_what_is_spared() {
    let (mut home, outside) = (Home::new(None).unwrap(), tempfile::tempdir().unwrap());
    fs::write(outside.path().join("own"), "own\n").unwrap();
    let run = |home: &Home, script: &str| {
        let mut command = Command::new("sh");
        command.env("OUT", outside.path());
        output(command, &format!("cd; {script}"), home)
    };
    run(
        &home,
        "mkdir d; echo 1 > d/kept; echo 2 > gone; echo 3 > given; ln -s $OUT link",
    );
    home.remember();
    let change = "echo x >> d/kept; rm gone link; mkdir gone e; echo x > e/new; ln -s $OUT more; \
                  echo 4 > given; echo 5 > e/given; echo 6 > .cache/c";
    for _ in 0..2 {
        run(&home, change);
        let spared = ["given", "e/given"].map(|name| home.path().join(name));
        home.restore(&spared).unwrap();
        let look = "cat d/kept gone given e/* .cache/c link/own; ls; rm -r e";
        let found = run(&home, look).join(" ");
        assert_eq!(found, "1 2 4 5 6 own d e given gone link");
    }
}
