//! `cargo xtask wine`: the Windows cell. Everything is built for Windows, the tests too, and runs
//! under Wine on a private display.

mod prefix;
mod toolchain;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gpui_mcp_vendor::{Family, vendor};

use crate::cargo::{self, Checked};
use crate::cell::{self, Cell};
use crate::counts::Counts;
use crate::lint::{self, Warnings};
use crate::provision::{self, Purpose};
use crate::stages::Stages;
use crate::workspace::{Built, SERVER};
use crate::{generated, patches, paths};
use prefix::{Prefix, on_drive};
use toolchain::{TARGET, Toolchain};

/// These drive Linux programs.
const NOT_FOR_WINDOWS: [&str; 4] = [
    "xtask",
    "gpui-mcp-bench",
    "gpui-mcp-parity",
    "gpui-mcp-soak",
];
/// Its tests run cargo, which would have to be a Windows program.
const NEEDS_CARGO: &str = "vendoring";
const PLATFORM: &str = "gpui-pre-windows";

#[derive(Default, clap::Args)]
pub struct Wine {
    /// Run only `crates`, `fixture` or `gallery`
    #[arg(value_parser = ["crates", "fixture", "gallery"])]
    part: Option<String>,
    /// Run only the tests whose name contains this
    filter: Option<String>,
}

impl Wine {
    pub fn run(self) -> Result<()> {
        let mut stages = Stages::default();
        self.add_stages(&mut stages);
        stages.finish()
    }

    pub fn add_stages(&self, stages: &mut Stages) -> Option<()> {
        let (toolchain, prefix, cells) = stages.run("provision Wine", || {
            provision::ensure(Purpose::Wine)?;
            let toolchain = Toolchain::provision()?;
            let prefix = Prefix::start(&toolchain)?;
            Ok((toolchain, prefix, cells()?))
        })?;
        let built = stages.run("build root for Windows", || self.build_root(&toolchain))?;
        let is_wanted = |part: &str| self.part.as_ref().is_none_or(|only| only == part);
        if is_wanted("crates") {
            stages.test("root tests under Wine", |counts| {
                self.root_tests(&built, &prefix, counts)
            });
        }
        for cell in cells.iter().filter(|cell| is_wanted(cell.app())) {
            let name = cell.name();
            let build = || build_app(cell, &toolchain);
            if let Some(app) = stages.run(&format!("build {name} for Windows"), build) {
                stages.test(&format!("test {name} under Wine"), |counts| {
                    let mut suite = prefix.wrap(&built.suite(cell.app())?);
                    suite.env("GPUI_MCP_BIN", on_drive(built.server()?));
                    suite
                        .env("GPUI_MCP_APP", on_drive(&app))
                        .env("GPUI_MCP_CELL", &name);
                    counts.run(suite.args(&self.filter))
                });
            }
        }
        Some(())
    }

    fn build_root(&self, toolchain: &Toolchain) -> Result<Built> {
        let mut build = cargo::at(&paths::root());
        build.args(["build", "--locked", "--workspace", "--bin", SERVER]);
        match self.part.as_deref() {
            Some(suite @ ("fixture" | "gallery")) => build.args(["--test", suite]),
            _ => build.arg("--tests"),
        };
        build.args(NOT_FOR_WINDOWS.map(|package| format!("--exclude={package}")));
        // Wine reads no debug information, and linking it takes minutes.
        build.args(["--config", "profile.dev.strip=true"]);
        build.arg("--message-format=json-render-diagnostics");
        Ok(Built::from_messages(&toolchain.aim(&mut build).read()?))
    }

    fn root_tests(&self, built: &Built, prefix: &Prefix, counts: &mut Counts) -> Result<()> {
        let tests = built.plain_tests().filter(|test| test.name != NEEDS_CARGO);
        let failed = tests.filter(|test| {
            eprintln!("-- {}", test.label());
            let mut command = prefix.wrap(&test.quiet_command());
            counts.run(command.args(&self.filter)).is_err()
        });
        let failed = Vec::from_iter(failed.map(|test| test.label()));
        ensure!(failed.is_empty(), "tests failed in {}", failed.join(", "));
        Ok(())
    }
}

/// The newest `gpui-pre`, and its Kit.
fn cells() -> Result<Vec<Cell>> {
    let (newest, mut cells) = (cell::newest(Family::Pre)?, cell::all()?);
    cells.retain(|cell| cell.release == newest);
    Ok(cells)
}

/// In a workspace beside the cell's, whose platform crate also has the changes that Wine needs.
fn build_app(cell: &Cell, toolchain: &Toolchain) -> Result<PathBuf> {
    let (root, base) = (paths::root(), cell.generate()?);
    let version = cell
        .release
        .platform
        .clone()
        .context("it has no platform crate")?;
    let usual = format!("{PLATFORM}-{version}");
    let own = format!("{usual}-for-wine");
    let mut copy = vendor::Args::new(PLATFORM, version, generated::copies_folder().join(&own));
    copy.patch
        .push(root.join(format!("matrix/support/wine/{PLATFORM}.patch")));
    copy.write(&patches::catalog(&root)?, &root)?;

    let folder = base.with_file_name(format!("wine-{}", cell.name()));
    let manifest = fs::read_to_string(base.join("Cargo.toml"))?.replace(&usual, &own);
    generated::write(&folder.join("Cargo.toml"), manifest)?;
    generated::write(
        &folder.join("Cargo.lock"),
        fs::read(base.join("Cargo.lock"))?,
    )?;
    toolchain
        .aim(&mut lint::cargo(&folder, "build", Warnings::Deny)?)
        .run()?;
    let programs = paths::gpui_target()?.join(TARGET).join("debug");
    Ok(programs.join(format!("{}.exe", cell.package())))
}
