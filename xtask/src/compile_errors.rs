//! What the compiler tells someone who has set gpui-mcp up wrongly, or uses it wrongly.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, diagnostic::DiagnosticLevel};
use gpui_mcp_vendor::{Family, Optional, Release, vendor};

use crate::cargo::{self, Checked};
use crate::cell;
use crate::example::Example;
use crate::lint::{self, Warnings};
use crate::{generated, patches, paths};

pub fn run() -> Result<()> {
    let release = cell::newest(Family::Pre)?;
    generated::copies(&release)?;
    let gpui = release.gpui_dependency() + &release.platform_dependency() + cell::SHARED_FEATURES;

    first_error_says("no-backend", "", "", &[], "needs one of the features")?;
    // Only the crate below the adapters, or cargo would first spend minutes on two GPUIs.
    let (both, below) = (r#""zed", "gpui-pre""#, ["--package", "gpui-mcp-core"]);
    first_error_says(
        "two-backends",
        both,
        "",
        &below,
        "more than one of the features",
    )?;
    first_error_says(
        "unpatched",
        r#""gpui-pre""#,
        &gpui,
        &[],
        "run `gpui-mcp init`",
    )?;

    without_grid(&release, &gpui)
}

/// Wrong uses of the app's API. `trybuild` checks all of GPUI again for these, which takes minutes.
pub fn misuse() -> Result<()> {
    generated::copies(&cell::newest(Family::Pre)?)?;
    let misuse = paths::root().join("matrix/suites/misuse");
    seed_lockfile(&misuse)?;
    lint::cargo(&misuse, "test", Warnings::Deny)?.run()
}

/// The bridge builds on a GPUI that lacks the grid patch, and the renderer says that it needs it.
fn without_grid(release: &Release, gpui: &str) -> Result<()> {
    let copy = generated::copies_folder().join(format!("{release}-without-grid"));
    let args = vendor::Args {
        without: vec![Optional::Grid],
        ..vendor::Args::new(release.crate_name(), release.version.clone(), copy)
    };
    args.write(&patches::catalog(&paths::root())?, &paths::root())?;
    let others = format!(
        r#"{gpui}
gpui-mcp-html = {{ path = "../../../crates/gpui-mcp-html", default-features = false, features = ["gpui-pre", "bridge", "json", "ron"] }}

[patch.crates-io]
gpui-pre = {{ path = "../../../vendor/generated/{release}-without-grid" }}
"#
    );
    // The renderer is built after the bridge, so its error shows that the bridge had none.
    let advice = "html_needs_the_grid_patch";
    first_error_says("without-grid", r#""gpui-pre""#, &others, &[], advice)
}

fn seed_lockfile(folder: &Path) -> Result<()> {
    let lockfile = folder.join("Cargo.lock");
    if !lockfile.exists() {
        fs::copy(Example(Family::Pre).folder().join("Cargo.lock"), lockfile)?;
    }
    Ok(())
}

/// Builds an app with these features of gpui-mcp, and `others` after that line.
fn first_error_says(
    name: &str,
    features: &str,
    others: &str,
    arguments: &[&str],
    advice: &str,
) -> Result<()> {
    let folder = paths::root().join("matrix/cells").join(name);
    let manifest = format!(
        r#"[workspace]

[package]
name = "{name}"
edition = "2024"

[dependencies]
gpui-mcp = {{ path = "../../../crates/gpui-mcp", default-features = false, features = [{features}] }}
{others}
[profile.dev]
debug = false
"#
    );
    generated::write(&folder.join("Cargo.toml"), manifest)?;
    generated::write(&folder.join("src/main.rs"), "fn main() {}\n")?;
    if !others.is_empty() {
        seed_lockfile(&folder)?;
    }
    let output = cargo::at(&folder)
        .env("CARGO_TARGET_DIR", paths::gpui_target()?)
        .args(["build", "--quiet", "--message-format", "json"])
        .args(arguments)
        .output()?;
    let first = Message::parse_stream(&output.stdout[..]).find_map(|event| match event {
        Ok(Message::CompilerMessage(said)) if said.message.level == DiagnosticLevel::Error => {
            said.message.rendered
        }
        _ => None,
    });
    let cargo_said = String::from_utf8_lossy(&output.stderr);
    let first =
        first.with_context(|| format!("{name}: the compiler gave no error\n{cargo_said}"))?;
    ensure!(
        first.contains(advice),
        "{name}: the first error does not say {advice:?}:\n{first}"
    );
    eprintln!("{name}: the first error says what to do");
    Ok(())
}
