//! Runs `matrix/suites/parity`, which holds the HTML renderer to Chromium.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use gpui_mcp_vendor::Family;

use crate::cargo::Checked;
use crate::cell::{self, Cell};
use crate::lint::Warnings;
use crate::provision::{self, Purpose};
use crate::{html, paths, workspace};

/// Its newest release is the one that is compared.
pub const FAMILY: Family = Family::Pre;

#[derive(clap::Args)]
pub struct Parity {
    /// Only the documents whose name contains this
    filter: Option<String>,
}

impl Parity {
    pub fn run(self) -> Result<()> {
        provision::ensure(Purpose::Test)?;
        let cell = Cell::of(cell::newest(FAMILY)?);
        let apps = html::build(&cell, Warnings::Deny)?;
        let built = workspace::build(&["--bin", workspace::SERVER])?;
        run(built.server()?, &apps.fixture, self.filter.as_deref())
    }
}

/// `app` is the HTML fixture.
pub fn run(server: &Path, app: &Path, filter: Option<&str>) -> Result<()> {
    let built = workspace::build(&["--bin", "gpui-mcp-parity"])?;
    let root = paths::root();
    let mut harness = Command::new(built.only()?);
    harness.env("CARGO_MANIFEST_DIR", root.join("matrix/suites/parity"));
    harness.arg("--server").arg(server).arg("--app").arg(app);
    harness.arg("--out").arg(root.join("target/parity"));
    harness.args(filter).run()
}
