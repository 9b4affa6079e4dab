//! Runs `matrix/parity`, which holds the HTML renderer to Chromium.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::cargo::Checked;
use crate::{paths, workspace};

/// `app` is the HTML fixture. `filter` selects the documents whose name contains it.
pub fn run(server: &Path, app: &Path, filter: Option<&str>) -> Result<()> {
    let built = workspace::build(&["--bin", "gpui-mcp-parity"])?;
    let root = paths::root();
    let mut harness = Command::new(built.only()?);
    harness.env("CARGO_MANIFEST_DIR", root.join("matrix/parity"));
    harness.arg("--server").arg(server).arg("--app").arg(app);
    harness.arg("--out").arg(root.join("target/parity"));
    harness.args(filter).run()
}
