//! The tasks that turn `vendor/patches` into patched copies, and edited copies back into patches.

mod place;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gpui_mcp_vendor::maintain::{Port, WriteBack};
use gpui_mcp_vendor::{Catalog, Optional, Release, Version, vendor};

use crate::cell;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Generate the patched copies: all but those of Zed's tags, or one with --crate and --version
    Vendor(Vendor),
    /// Write the patch files back from an edited copy
    WritePatches(WriteBack),
    /// Patch a new release as far as the hooks fit, and add it to the list of releases
    Port(Port),
    /// Place the patches on every listed release by its content alone, and report how they fit
    Place(place::Args),
}

#[derive(clap::Args)]
#[command(disable_version_flag = true)]
pub struct Vendor {
    /// The crate to patch: gpui, gpui-pre, gpui-ce, one of their renderers, or gpui-component
    #[arg(long = "crate", value_name = "CRATE", requires = "version")]
    crate_name: Option<String>,
    /// Its release on crates.io
    #[arg(long, requires = "crate_name")]
    version: Option<Version>,
    /// The folder to write [default: vendor/generated/CRATE-VERSION]
    #[arg(long, value_name = "DIR", requires = "crate_name")]
    output: Option<PathBuf>,
    /// Leave out an optional patch
    #[arg(long, value_name = "PATCH", value_delimiter = ',', requires = "output")]
    without: Vec<Optional>,
    /// Apply a unified diff of your own afterwards
    #[arg(long, value_name = "FILE", requires = "output")]
    patch: Vec<PathBuf>,
    /// Replace a folder that gpui-mcp did not write, or that was edited since
    #[arg(long)]
    force: bool,
}

impl Command {
    pub fn run(self, root: &Path) -> Result<()> {
        match self {
            Command::Vendor(args) => args.run(root),
            Command::WritePatches(args) => {
                let changed = args.run(&patches_dir(root))?;
                if changed.is_empty() {
                    println!("The patches already say what the copy holds.");
                }
                changed
                    .iter()
                    .for_each(|path| println!("Wrote vendor/patches/{path}"));
                Ok(())
            }
            Command::Port(args) => {
                let copy = copy_dir(root, &args.crate_name, &args.version);
                let ported = args.run(&patches_dir(root), &copy)?;
                println!(
                    "Wrote {} with the patches of {}",
                    copy.display(),
                    ported.folder
                );
                for hook in &ported.to_review {
                    println!("  review {hook}: the lines around it have changed");
                }
                ensure!(
                    ported.to_add.is_empty(),
                    "add these to the copy by hand, run `cargo xtask write-patches` on it, and port again:\n  {}",
                    ported.to_add.join("\n  ")
                );
                Ok(())
            }
            Command::Place(args) => args.run(root),
        }
    }
}

impl Vendor {
    fn run(self, root: &Path) -> Result<()> {
        let catalog = catalog(root)?;
        let Some((crate_name, version)) = self.crate_name.zip(self.version) else {
            for release in catalog
                .releases()?
                .iter()
                .filter(|release| !release.is_tag())
            {
                write_copies(root, release, self.force)?;
            }
            return Ok(());
        };
        let output = self
            .output
            .unwrap_or_else(|| copy_dir(root, &crate_name, &version));
        let Vendor {
            without,
            patch,
            force,
            ..
        } = self;
        vendor::Args {
            crate_name,
            version,
            output,
            without,
            patch,
            force,
        }
        .run_with(&catalog)
    }
}

pub fn place_all(root: &Path) -> Result<()> {
    place::Args::default().run(root)
}

/// The checkout's patches and its list of releases.
pub fn catalog(root: &Path) -> Result<Catalog> {
    Catalog::from_dir(&patches_dir(root))
}

/// Brings the copies of one release up to date, and returns each crate's name and folder.
pub fn generate<'a>(root: &Path, release: &'a Release) -> Result<Vec<(&'a str, PathBuf)>> {
    write_copies(root, release, false)
}

fn write_copies<'a>(
    root: &Path,
    release: &'a Release,
    force: bool,
) -> Result<Vec<(&'a str, PathBuf)>> {
    let catalog = catalog(root)?;
    let mut copies = Vec::new();
    let others = release
        .other_renderers()
        .into_iter()
        .chain(release.kit_crate());
    for (name, version) in release.crates().into_iter().chain(others) {
        let mut args = vendor::Args::new(name, version.clone(), copy_dir(root, name, &version));
        args.force = force;
        if let Some(patch) = cell::renderer_patch(release).filter(|_| name.contains("wgpu")) {
            args.output
                .as_mut_os_string()
                .push(format!("-for-{release}"));
            args.patch.push(patch);
        }
        let written = args.write(&catalog, root)?;
        for warning in written.warnings {
            eprintln!("warning: {warning}");
        }
        if written.changed {
            println!("Generated {}", args.output.display());
        }
        copies.push((name, args.output));
    }
    Ok(copies)
}

fn patches_dir(root: &Path) -> PathBuf {
    root.join("vendor").join("patches")
}

fn copy_dir(root: &Path, name: &str, version: &Version) -> PathBuf {
    root.join("vendor")
        .join("generated")
        .join(format!("{name}-{version}"))
}
