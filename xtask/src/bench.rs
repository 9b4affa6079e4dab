//! `cargo xtask bench`: builds what `matrix/bench` measures, and runs it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use gpui_mcp_vendor::Family;
use toml_edit::{DocumentMut, value};

use crate::cargo::{self, Checked};
use crate::cell::{self, Cell};
use crate::lint::WITHOUT_DX;
use crate::provision::{self, Purpose};
use crate::workspace::{Built, SERVER};
use crate::{generated, html, paths};

/// Image codecs, SVG, D-Bus and the shader compiler: slow to optimise, and no measured frame
/// runs them.
const UNOPTIMISED: &str = "ashpd atspi-common atspi-proxies av-scenechange av1-grain exr image \
    image-webp moxcms naga oo7 pxfm rav1e ravif tiff tiny-skia zbus zvariant";

#[derive(clap::Args)]
pub struct Bench {
    /// Build the apps and the server, print their paths and stop
    #[arg(long)]
    build_only: bool,
    /// Also time clean builds of the fixture, by cargo and by `gpui-mcp cargo`
    #[arg(long)]
    clean_build: bool,
    /// Take those times from the reports that an earlier run left in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "clean_build")]
    timings: Option<PathBuf>,
    /// For the harness: `--only NAME…`, `--rounds N`, `--write-docs`; see docs/performance.md
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    harness_args: Vec<OsString>,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        ensure!(
            cfg!(target_os = "linux"),
            "the benchmarks need Linux, for its /proc and a private X display"
        );
        provision::ensure(Purpose::Bench)?;
        let cell = Cell::of(cell::newest(Family::Pre)?);
        let fixture = cell.generate()?;
        let apps = [
            ("fixture", fixture.clone()),
            ("patched", draw_cost(&fixture, true)?),
            ("unpatched", draw_cost(&fixture, false)?),
        ];
        let mut binaries = Vec::new();
        for (suffix, profile) in [("", "release"), ("-debug", "dev")] {
            for (name, folder) in &apps {
                binaries.push((format!("--{name}{suffix}"), build(folder, profile, None)?));
            }
        }
        let [html_app, ..] = html::binaries(&cell);
        let html_app = build(&html::generate(&cell)?, "release", Some(&html_app))?;
        binaries.push(("--html-app".into(), html_app));
        let (server, target) = (server()?, paths::gpui_target()?);
        through(&server, &fixture)
            .env("CARGO_TARGET_DIR", &target)
            .arg("build")
            .run()?;
        let of_cargo = target.join("gpui-mcp/debug").join(cell.package());
        binaries.push(("--fixture-of-cargo".into(), of_cargo));
        binaries.push(("--server".into(), server.clone()));
        let project = cell::untouched::generate(&cell)?;
        binaries.push((
            "--edited".into(),
            cell::untouched::generate_edited(&cell, &project)?,
        ));
        binaries.push(("--project".into(), project));
        binaries.push(("--dx".into(), provision::dx()?));
        if self.build_only {
            for (flag, path) in binaries {
                println!("{flag} {}", path.display());
            }
            return Ok(());
        }

        let mut harness = cargo::at(&paths::root());
        harness.args(["run", "--quiet", "--locked"]);
        harness.args(["--package", "gpui-mcp-bench", "--"]);
        harness.arg("--project-target").arg(target);
        harness.envs([WITHOUT_DX]);
        for (flag, path) in binaries {
            harness.arg(flag).arg(path);
        }
        let timings = match self.clean_build {
            true => Some(clean_builds(&server, &fixture)?),
            false => self.timings.map(path::absolute).transpose()?,
        };
        if let Some(report) = timings {
            harness.arg("--timings").arg(report);
            harness
                .arg("--bridge-crates")
                .args(bridge_crates(&fixture)?);
        }
        harness.args(self.harness_args).run()
    }
}

/// A workspace for `matrix/apps/draw-cost`, made from the cell's. Both kinds resolve the same
/// third-party crates with the same features, so only GPUI and what is above it is built twice.
fn draw_cost(cell: &Path, patched: bool) -> Result<PathBuf> {
    let name = match patched {
        true => "draw-cost-patched",
        false => "draw-cost-unpatched",
    };
    let mut manifest: DocumentMut = fs::read_to_string(cell.join("Cargo.toml"))?.parse()?;
    manifest["package"]["name"] = value(name);
    manifest["bin"][0]["name"] = value(name);
    manifest["bin"][0]["path"] = value("../../apps/draw-cost/src/main.rs");
    manifest["features"] = toml_edit::table();
    manifest["features"]["mcp"] = "[]".parse()?;
    if patched {
        manifest["features"]["default"] = r#"["mcp"]"#.parse()?;
    } else {
        manifest.remove("patch");
        manifest["dependencies"]["gpui-mcp"] = toml_edit::Item::None;
        manifest["dependencies"]["gpui-mcp-core"]["path"] = value("../../../crates/gpui-mcp-core");
    }
    let folder = cell.with_file_name(name);
    generated::write(&folder.join("Cargo.toml"), manifest.to_string())?;
    generated::write(
        &folder.join("Cargo.lock"),
        fs::read(cell.join("Cargo.lock"))?,
    )?;
    Ok(folder)
}

/// Without the lints, since clippy-driver compiles with fewer optimisations than rustc.
fn build(folder: &Path, profile: &str, binary: Option<&str>) -> Result<PathBuf> {
    let unoptimised = |name| format!("--config=profile.release.package.{name}.opt-level=0");
    let messages = cargo::at(folder)
        .env("CARGO_TARGET_DIR", paths::gpui_target()?)
        .args(["build", "--profile", profile])
        .args(UNOPTIMISED.split(' ').map(unoptimised))
        .args(binary.map(|name| format!("--bin={name}")))
        .arg("--message-format=json-render-diagnostics")
        .read()?;
    Ok(Built::from_messages(&messages).only()?.into())
}

fn server() -> Result<PathBuf> {
    let messages = cargo::at(&paths::root())
        .args(["build", "--release", "--locked"])
        .args(["--package", "gpui-mcp-server", "--bin", SERVER])
        .arg("--message-format=json-render-diagnostics")
        .read()?;
    Ok(Built::from_messages(&messages).server()?.into())
}

/// `gpui-mcp cargo` in `folder`.
fn through(server: &Path, folder: &Path) -> Command {
    let mut command = Command::new(server);
    cargo::as_from_a_shell(command.arg("cargo").current_dir(folder).envs([WITHOUT_DX]));
    command
}

/// Gives the folder of their reports, which is kept for `--timings`.
fn clean_builds(server: &Path, cell: &Path) -> Result<PathBuf> {
    let kept = paths::root().join("target/bench");
    for (name, mut cargo) in [
        ("plain", cargo::at(cell)),
        ("gpui-mcp", through(server, cell)),
    ] {
        let target = tempfile::tempdir_in(paths::cache()?)?;
        cargo.env("CARGO_TARGET_DIR", target.path());
        cargo.args(["build", "--timings"]).run()?;
        let reports = ["", "gpui-mcp"].map(|inner| {
            target
                .path()
                .join(inner)
                .join("cargo-timings/cargo-timing.html")
        });
        let report = fs::read(&reports[usize::from(name != "plain")])?;
        generated::write(&kept.join(name).with_extension("html"), report)?;
    }
    Ok(kept)
}

/// As `name@version`, the crates that the app needs only because it depends on gpui-mcp.
fn bridge_crates(cell: &Path) -> Result<Vec<String>> {
    let crates = |flags: &[&str]| -> Result<BTreeSet<String>> {
        let tree = cargo::at(cell)
            .args(["tree", "--prefix", "none"])
            .args(flags)
            .read()?;
        let id = |line: &str| {
            let (name, rest) = line.split_once(" v")?;
            Some(format!("{name}@{}", rest.split(' ').next()?))
        };
        Ok(tree.lines().filter_map(id).collect())
    };
    let without = crates(&["--prune", "gpui-mcp"])?;
    Ok(crates(&[])?.difference(&without).cloned().collect())
}
