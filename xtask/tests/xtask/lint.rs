//! Linting while building, on a tiny app with a generated copy and a third-party dependency.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// Only clippy objects to this.
const CLIPPY_FAULT: &str = "pub fn one() -> u8 { return 1; }";

fn write_package(folder: &Path, name: &str, dependencies: &str, source: &str) {
    let package = format!("[workspace]\n[package]\nname = '{name}'\nedition = '2024'");
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(
        folder.join("Cargo.toml"),
        format!("{package}\n[dependencies]\n{dependencies}"),
    )
    .unwrap();
    fs::write(folder.join("src/lib.rs"), source).unwrap();
}

/// In a folder of the checkout that git ignores.
fn scratch_in(folder: &str) -> TempDir {
    let parent = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(folder);
    fs::create_dir_all(&parent).unwrap();
    tempfile::tempdir_in(parent).unwrap()
}

#[test]
fn only_our_packages_are_linted_and_always() {
    let (app, copy) = (scratch_in("matrix/cells"), scratch_in("vendor/generated"));
    let (third, target) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    write_package(third.path(), "third", "", CLIPPY_FAULT);
    write_package(copy.path(), "copy", "", CLIPPY_FAULT);
    let dependencies = format!(
        "third.path = '{}'\ncopy.path = '{}'",
        third.path().display(),
        copy.path().display()
    );
    write_package(app.path(), "app", &dependencies, CLIPPY_FAULT);

    let mut plain = Command::new(env!("CARGO"));
    plain
        .arg("build")
        .current_dir(&app)
        .env("CARGO_TARGET_DIR", target.path());
    assert!(plain.output().unwrap().status.success());

    let linted = |flags: &[&str]| {
        let mut command = crate::xtask();
        command.env("GPUI_MCP_TARGET_DIR", target.path());
        command.arg("linted").args(flags).arg(app.path());
        let output = command.args(["build", "--verbose"]).output().unwrap();
        (
            output.status.success(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };

    // What the plain build left is reused for the dependencies, and not for our package.
    let (built, log) = linted(&[]);
    assert!(!built && log.contains("needless_return"), "{log}");
    assert!(
        log.contains("Fresh third") && log.contains("Fresh copy"),
        "{log}"
    );

    // Nor is what a lenient build left.
    let (built, log) = linted(&["--allow-warnings"]);
    assert!(built && log.contains("needless_return"), "{log}");
    assert!(!linted(&[]).0);

    // Compiled through the wrapper, a dependency gets no clippy and a copy no lints at all.
    fs::write(app.path().join("src/lib.rs"), "").unwrap();
    fs::write(
        copy.path().join("src/lib.rs"),
        "#![deny(warnings)] fn unused() {}",
    )
    .unwrap();
    fs::remove_dir_all(target.path().join("debug")).unwrap();
    let (built, log) = linted(&[]);
    assert!(built && !log.contains("warning:"), "{log}");
    let (_, log) = linted(&[]);
    assert!(
        log.contains("Fresh app") && !log.contains("Compiling"),
        "{log}"
    );
}
