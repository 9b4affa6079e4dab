//! Reports how many `gpui-pre` releases would have worked before they had patches of their own.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use gpui_mcp_vendor::maintain::Tolerance;
use gpui_mcp_vendor::{Catalog, Family, Optional, Release, vendor};

#[derive(clap::Args)]
#[group(id = "tolerance")]
pub struct Args {
    /// Also check each copy with the adapter on top, which takes minutes a release
    #[arg(long)]
    compile: bool,
    /// Give every release the oldest patches, and not those of the release before it
    #[arg(long)]
    from_oldest: bool,
}

impl Args {
    pub fn run(self, root: &Path) -> Result<()> {
        let catalog = super::catalog(root)?;
        let mut releases = catalog.releases()?;
        releases.retain(|release| release.family == Family::Pre);
        let (mut whole, mut applied, mut compiled) = (0, 0, 0);
        for (previous, release) in releases.iter().zip(releases.iter().skip(1)) {
            let newest = if self.from_oldest {
                &releases[0]
            } else {
                previous
            };
            let Tolerance {
                catalog,
                from,
                trial,
            } = Tolerance::measure(
                &catalog,
                release.crate_name(),
                &release.version,
                &newest.version,
                root,
            )?;
            println!(
                "{release} from {from}: {} edits exact, {} moved, {} in changed context, {} not placed",
                trial.exact,
                trial.moved,
                trial.changed_context,
                trial.unplaced.len()
            );
            trial.unplaced.iter().for_each(|hook| println!("  {hook}"));
            let Some(without) = trial.applies_without else {
                continue;
            };
            applied += 1;
            whole += usize::from(without.is_empty());
            match trial.differing[..] {
                [] => println!("  the same sources as its own patches give"),
                _ => println!(
                    "  differs from its own patches in {}",
                    trial.differing.join(", ")
                ),
            }
            if self.compile {
                let compiles = compiles(root, &catalog, release, without)?;
                println!(
                    "  {}",
                    if compiles {
                        "compiles"
                    } else {
                        "does not compile"
                    }
                );
                compiled += usize::from(compiles);
            }
        }
        let total = releases.len().saturating_sub(1);
        println!(
            "{whole} of {total} apply in full, and {applied} with --without for the optional patches that do not"
        );
        if self.compile {
            println!("{compiled} of {total} compile");
        }
        Ok(())
    }
}

/// Checks `gpui-mcp` on the release, in a workspace like a user's.
fn compiles(
    root: &Path,
    catalog: &Catalog,
    release: &Release,
    without: Vec<Optional>,
) -> Result<bool> {
    let dir = root
        .join("vendor/generated/tolerance")
        .join(release.to_string());
    let version = &release.version;
    let copy = vendor::Args::new(release.crate_name(), version.clone(), dir.join("gpui"));
    vendor::Args { without, ..copy }.write(catalog, root)?;
    let bridge = toml_edit::Value::from(root.join("crates/gpui-mcp").to_string_lossy().as_ref());
    let manifest = format!(
        "[workspace]\nexclude = ['gpui']\n\
         [package]\nname = 'tolerance'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
         [dependencies]\ngpui-pre = '={version}'\n\
         gpui-mcp = {{ path = {bridge}, default-features = false, features = ['gpui-pre'] }}\n\
         [patch.crates-io]\ngpui-pre.path = 'gpui'\n[profile.dev]\ndebug = false\n"
    );
    fs::write(dir.join("Cargo.toml"), manifest)?;
    fs::write(dir.join("lib.rs"), "")?;
    // The matrix's third-party versions are the ones that are already built.
    fs::copy(root.join("matrix/Cargo.lock"), dir.join("Cargo.lock"))
        .context("cannot copy matrix/Cargo.lock")?;
    let status = crate::cargo::at(&dir)
        .args(["check", "--quiet", "--package", "gpui-mcp"])
        .env("CARGO_TARGET_DIR", crate::paths::gpui_target()?)
        .status();
    Ok(status.context("cannot run cargo")?.success())
}
