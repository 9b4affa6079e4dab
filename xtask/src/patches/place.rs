//! `cargo xtask place`: how the patches fit each listed release when only its content chooses them,
//! as it does for a git source or a fork.

use std::path::Path;

use anyhow::{Result, ensure};
use gpui_mcp_vendor::{Release, maintain::Trial};

use crate::cargo::Checked;
use crate::cell::Cell;
use crate::html;
use crate::lint::{self, Warnings};

#[derive(Default, clap::Args)]
#[group(id = "place")]
pub struct Args {
    /// Only the releases whose name contains this, such as `unofficial-1.2`
    filter: Option<String>,
    /// Also type-check the bridge and the HTML apps on each, which takes minutes a release
    #[arg(long)]
    compile: bool,
}

impl Args {
    pub fn run(self, root: &Path) -> Result<()> {
        let catalog = super::catalog(root)?;
        let mut releases = catalog.releases()?;
        releases.retain(|release| {
            release
                .to_string()
                .contains(self.filter.as_deref().unwrap_or(""))
        });
        ensure!(!releases.is_empty(), "no release has such a name");
        let mut failed = Vec::new();
        for release in &releases {
            for (name, version) in release
                .crates()
                .into_iter()
                .chain(release.other_renderers())
            {
                let trial = Trial::run(&catalog, name, &version, root)?;
                let changed = trial.in_changed_context.len();
                println!(
                    "{name} {version}: {} edits of {}, {changed} in changed context",
                    trial.placed, trial.folder
                );
                let mut faults = trial.unplaced;
                if name == release.crate_name() && trial.folder != release.patches {
                    faults.push(format!("versions.toml names {}", release.patches));
                }
                faults.iter().for_each(|fault| println!("  {fault}"));
                failed.extend(faults.first().map(|_| format!("{name} {version}")));
            }
            if self.compile
                && let Err(error) = compile(release)
            {
                println!("  {error:#}");
                failed.push(release.to_string());
            }
        }
        ensure!(
            failed.is_empty(),
            "the patches do not fit {}",
            failed.join(", ")
        );
        Ok(())
    }
}

fn compile(release: &Release) -> Result<()> {
    let folder = html::generate(&Cell::of(release.clone()))?;
    lint::cargo(&folder, "check", Warnings::Deny)?.run()?;
    println!("  compiles");
    Ok(())
}
