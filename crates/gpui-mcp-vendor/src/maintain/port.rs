//! Adds a release to `versions.toml`, with the folder of patches that fits it.

use std::path::Path;

use anyhow::{Result, ensure};
use semver::Version;

use super::list;
use crate::catalog::Catalog;
use crate::copy::PatchedCopy;
use crate::copy::fitting::Fitter;
use crate::copy::folder::Replacement;
use crate::files;
use crate::releases::Family;
use crate::source::Source;

/// Patch a new release as far as the hooks fit, and add it to the list of releases
#[derive(Debug, clap::Args)]
#[command(disable_version_flag = true)]
pub struct Port {
    /// A GPUI crate, or one of their renderers
    #[arg(long = "crate", value_name = "CRATE")]
    pub crate_name: String,
    /// The new release
    #[arg(long)]
    pub version: Version,
    /// The platform crate and renderer that go with it [default: the same version]
    #[arg(long, value_name = "VERSION")]
    pub platform: Option<Version>,
    /// For a release without platform crates: the gpui-pre release whose crates its cell borrows
    #[arg(long, value_name = "VERSION", conflicts_with = "platform")]
    pub borrows: Option<Version>,
    /// The GPUI Kit release to test on it
    #[arg(long, value_name = "VERSION")]
    pub kit: Option<Version>,
}

/// What [`Port::run`] found.
#[derive(Debug)]
pub struct Ported {
    pub folder: String,
    /// The hooks that were placed although the lines around them have changed.
    pub to_review: Vec<String>,
    /// The hooks to add to the copy by hand. Until then the release is not listed.
    pub to_add: Vec<String>,
}

impl Port {
    /// `patches` is the checkout's `vendor/patches`, where cargo runs. The copy goes to `output`.
    pub fn run(&self, patches: &Path, output: &Path) -> Result<Ported> {
        let catalog = Catalog::from_dir(patches)?;
        let source = Source::fetch(&self.crate_name, &self.version, patches)?;
        let fitting = Fitter::new(&catalog, &source, &[]).best()?;
        ensure!(
            !fitting.placed.is_empty(),
            "no hook fits {} {}; is it a GPUI or its renderer?",
            self.crate_name,
            self.version
        );
        let refused = fitting.refused.iter().map(ToString::to_string);
        let ported = Ported {
            folder: fitting.folder.clone(),
            to_review: fitting
                .in_changed_context()
                .into_iter()
                .map(Into::into)
                .collect(),
            to_add: refused
                .chain(fitting.missing.iter().map(ToString::to_string))
                .collect(),
        };
        let copy = PatchedCopy::of(&catalog, source, &fitting, &[], &[])?;
        if let Some(replacement) = Replacement::plan(output, copy, false)? {
            replacement.make()?.keep();
        }
        if ported.to_add.is_empty() && Family::of_crate(&self.crate_name).is_some() {
            let platform = self.platform.as_ref().unwrap_or(&self.version);
            let platform = match &self.borrows {
                Some(lender) => ("borrows", lender.to_string()),
                None => ("platform", platform.to_string()),
            };
            let mut keys = vec![("patches", fitting.folder), platform];
            keys.extend(self.kit.as_ref().map(|kit| ("kit", kit.to_string())));
            let text = list::with(&catalog, &self.crate_name, &self.version, &keys)?;
            files::write(&patches.join(list::FILE), text.as_bytes())?;
        }
        Ok(ported)
    }
}
