//! The `new` command: writes an app with an HTML interface, wired as `init` wires one.

mod template;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use self::template::platform_module;
use crate::catalog::Catalog;
use crate::origin::Origin;
use crate::project::BRIDGE;
use crate::releases::Family;
use crate::{files, init};

/// Cargo keeps folders with these names beside the binary.
const CARGOS_FOLDERS: [&str; 4] = ["build", "deps", "examples", "incremental"];

/// The longest app id, which the binary's name becomes.
const LONGEST_NAME: usize = 64;

/// Write a new app whose interface is HTML and CSS
#[derive(Clone, Debug, clap::Args)]
#[group(id = "new")]
#[command(after_help = "\
Writes ui/app.html, ui/app.css, ui/app.bindings.ron and the Rust around them, wired as `init`
wires an app. With `cargo run`, the window follows each save, and agents can drive and edit it.

Examples:
  gpui-mcp new my-app
  gpui-mcp new my-app --backend gpui-pre --source ../gpui-mcp")]
pub struct Args {
    /// The folder to make, which must not exist. Its name is the package's
    #[arg(value_name = "FOLDER")]
    pub folder: PathBuf,
    /// The GPUI to build on, at its newest supported release
    #[arg(long, value_name = "FAMILY", default_value = "zed")]
    pub backend: Family,
    /// Where the app gets gpui-mcp's crates: a checkout, URL or URL#REVISION [default: where this binary was installed from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    pub source: Option<String>,
}

impl Args {
    /// Runs the command in the working folder, with the patches inside this binary.
    #[cfg(feature = "embedded")]
    pub fn run(self) -> Result<()> {
        crate::cargo::fail_on_interrupt()?;
        let dir = std::env::current_dir()?;
        self.check(&dir)?;
        eprintln!("Resolving the project with cargo, which may download crates...");
        for warning in self.write(&Catalog::embedded(), &dir)? {
            eprintln!("warning: {warning}");
        }
        println!(
            "Wrote {}. In that folder:\n  \
             cargo run                                     opens it; it follows ui/ as you save\n  \
             gpui-mcp call get_ui_tree                     shows what an agent sees\n  \
             cargo build --release --no-default-features   embeds ui/ and leaves out the bridge",
            self.folder.display()
        );
        Ok(())
    }

    /// Writes the project, whole or not at all, and returns warnings. Paths start at `dir`.
    pub fn write(&self, catalog: &Catalog, dir: &Path) -> Result<Vec<String>> {
        let (parent, name) = self.check(dir)?;
        let origin = match &self.source {
            Some(source) => Origin::parse(source, dir)?,
            None => Origin::of_this_binary()?,
        };
        let release = (catalog.releases()?.into_iter())
            .rfind(|release| release.family == self.backend && release.suits_new_apps())
            .with_context(|| format!("no release of {} is supported", self.backend))?;

        // Beside its final place, so that relative paths and cargo's configuration are the
        // same there, and one rename finishes it.
        let draft = tempfile::Builder::new()
            .prefix(&format!("{name}.draft-"))
            .tempdir_in(&parent)
            .with_context(|| format!("cannot write in {}", parent.display()))?;
        let fill = || -> Result<Vec<String>> {
            for (path, text) in template::files(name, &release, &origin, draft.path())? {
                files::write(&draft.path().join(path), text.as_bytes())?;
            }
            init::wire_new(catalog, draft.path(), &origin)
        };
        let warnings = fill().context("nothing was written")?;

        // Cargo may have taken minutes, and a rename would replace an empty folder.
        self.check(dir)?;
        fs::rename(draft.path(), parent.join(name))
            .with_context(|| format!("cannot make {}", self.folder.display()))?;
        let _renamed = draft.keep();
        Ok(warnings)
    }

    /// The folder to write in, and the package's name.
    fn check(&self, dir: &Path) -> Result<(PathBuf, &str)> {
        let (path, shown) = (dir.join(&self.folder), self.folder.display());
        // By its components, since a trailing slash would hide a file or a broken link.
        ensure!(
            fs::symlink_metadata(path.components().as_path()).is_err(),
            "{shown} already exists; choose another name, or run `gpui-mcp init` in an app that you have"
        );
        let name = self.folder.file_name().and_then(|name| name.to_str());
        let (Some(name), Some(parent)) = (name, path.parent()) else {
            bail!("{shown} does not end in a name; pass one, such as `my-app`");
        };
        check_name(name)?;
        ensure!(
            parent.is_dir(),
            "there is no folder {}; make it first",
            parent.display()
        );
        Ok((files::real_path(parent)?, name))
    }
}

fn check_name(name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(allowed)
            && name.len() <= LONGEST_NAME,
        "`{name}` cannot be a package's name; use up to {LONGEST_NAME} ASCII letters, digits, `-` and `_`, starting with a letter"
    );
    let dashed = name.replace('_', "-");
    let is_dependency = Family::of_crate(&dashed).is_some()
        || dashed == "gpui-platform"
        || dashed.starts_with(BRIDGE);
    ensure!(
        !is_dependency && !CARGOS_FOLDERS.contains(&name),
        "the name `{name}` is taken by cargo or by the app's dependencies; choose another"
    );
    Ok(())
}
