//! The `vendor` command: writes a patched copy of one release.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use semver::Version;

use crate::catalog::{Catalog, Optional};
use crate::companion::Companion;
use crate::copy::PatchedCopy;
use crate::copy::folder::Replacement;
use crate::releases::{self, Family};
use crate::source::Source;

/// Write a patched copy of a GPUI release
#[derive(Clone, Debug, clap::Args)]
#[command(disable_version_flag = true)]
#[group(id = "vendor")]
#[command(after_help = "\
For those who keep their own [patch] entries. `gpui-mcp init` writes both the copy and the entries.

Example:
  gpui-mcp vendor --crate gpui --version 0.2.2 --output vendor/gpui")]
pub struct Args {
    /// The crate to patch: gpui, gpui-pre, gpui-ce, one of their renderers, or gpui-component
    #[arg(long = "crate", value_name = "CRATE")]
    pub crate_name: String,
    /// Its release on crates.io
    #[arg(long)]
    pub version: Version,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    pub output: PathBuf,
    /// Leave out an optional patch
    #[arg(long, value_name = "PATCH", value_delimiter = ',')]
    pub without: Vec<Optional>,
    /// Apply a unified diff of your own afterwards
    #[arg(long, value_name = "FILE")]
    pub patch: Vec<PathBuf>,
    /// Replace a folder that gpui-mcp did not write, or that was edited since
    #[arg(long)]
    pub force: bool,
}

/// What [`Args::write`] did.
#[derive(Debug)]
pub struct Written {
    /// False if the folder already held this copy.
    pub changed: bool,
    /// What was left out, and that the release is not a listed one.
    pub warnings: Vec<String>,
}

impl Args {
    /// All of our patches, none of the user's, and no force.
    pub fn new(crate_name: &str, version: Version, output: PathBuf) -> Args {
        Args {
            crate_name: crate_name.to_owned(),
            version,
            output,
            without: Vec::new(),
            patch: Vec::new(),
            force: false,
        }
    }

    /// Runs the command with the patches inside this binary.
    #[cfg(feature = "embedded")]
    pub fn run(self) -> Result<()> {
        self.run_with(&Catalog::embedded())
    }

    /// Runs the command, and prints what it did.
    pub fn run_with(self, catalog: &Catalog) -> Result<()> {
        let written = self.write(catalog, &std::env::current_dir()?)?;
        for warning in written.warnings {
            eprintln!("warning: {warning}");
        }
        let state = if written.changed {
            "written"
        } else {
            "up to date"
        };
        println!(
            "{} {}: {} is {state}",
            self.crate_name,
            self.version,
            self.output.display()
        );
        Ok(())
    }

    /// Writes the copy. Cargo runs in `dir`, so the mirrors configured there apply.
    pub fn write(&self, catalog: &Catalog, dir: &Path) -> Result<Written> {
        // A misspelt name is reported before anything is downloaded.
        let name = &self.crate_name;
        releases::refuse_unsupported(name)?;
        let known = catalog.releases()?;
        ensure!(
            Family::of_crate(name).is_some() || Companion::named(name).is_some(),
            "`{name}` is not a GPUI or its renderer. Of {}, name one{}",
            releases::summary(&known),
            gpui_mcp_suggest::did_you_mean(name, known.iter().map(|release| release.crate_name()))
        );
        let source = Source::fetch(&self.crate_name, &self.version, dir)?;
        let copy = PatchedCopy::new(catalog, source, &self.without, &self.patch)?;
        let replacement = Replacement::plan(&self.output, copy.files, self.force)?;
        let changed = replacement.is_some();
        if let Some(replacement) = replacement {
            replacement.make()?.keep();
        }
        Ok(Written {
            changed,
            warnings: copy.warnings,
        })
    }
}
