//! The `cargo` command: builds a project with the bridge in, and changes none of its files.
//!
//! Cargo runs in the project itself. It is given a lockfile of ours, and a `[patch]` that leads to
//! a copy of GPUI in the cache, which holds the bridge and starts it.

mod arguments;
mod cache;
mod carried;
mod outside_vendor;
mod overlay;
pub(crate) mod patchable;
mod plan;
mod profile;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use semver::Version;

use self::arguments::Arguments;
use self::cache::Cache;
pub use self::carried::Carried;
use self::overlay::Overlay;
use self::plan::Plan;
use crate::cargo::Cargo;
use crate::catalog::Catalog;
use crate::project::Workspace;

/// The folder, in cargo's target folder, that the programs go to.
const PROGRAMS: &str = "gpui-mcp";

/// Run cargo with the bridge built in, changing no file of the project
#[derive(Clone, Debug, clap::Args)]
#[group(id = "cargo")]
#[command(after_help = "\
The app gets a patched GPUI from gpui-mcp's cache, and a bridge that starts by itself. The programs
go to gpui-mcp/ in cargo's target folder; do not ship them. `clean` removes them and empties the cache.

Examples:
  gpui-mcp cargo run
  gpui-mcp cargo run --package editor --example gallery -- notes.txt
  gpui-mcp cargo clean")]
pub struct Args {
    /// `run`, `build`, `test`, `check` or `clean`, and cargo's arguments
    #[arg(
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true,
        value_name = "ARGS"
    )]
    words: Vec<OsString>,
    /// Run plain cargo, unless the programs would take hot patches
    #[arg(long, hide = true)]
    if_patchable: bool,
}

impl Args {
    /// Hands over to cargo, with what this binary carries.
    #[cfg(feature = "embedded")]
    pub fn run(self) -> Result<()> {
        let (builder, dir) = (Builder::embedded()?, std::env::current_dir()?);
        let command = match self.if_patchable && !builder.is_patchable(self.words.clone(), &dir) {
            true => {
                let mut cargo = Command::new("cargo");
                cargo.args(self.words);
                Some(cargo)
            }
            false => builder.command(self.words, &dir, &|line| eprintln!("{line}"))?,
        };
        let Some(mut command) = command else {
            return Ok(());
        };
        #[cfg(unix)]
        let status = Err::<std::process::ExitStatus, _>(std::os::unix::process::CommandExt::exec(
            &mut command,
        ));
        #[cfg(windows)]
        let status = command.status();
        std::process::exit(status.context("cannot run cargo")?.code().unwrap_or(1))
    }
}

/// All that a build with the bridge is made from, apart from the project.
pub struct Builder {
    pub catalog: Catalog,
    pub carried: Carried,
    /// gpui-mcp's cache.
    pub cache: PathBuf,
    /// The `gpui-mcp` program, if there is a `dx` to make hot patches with.
    pub patcher: Option<PathBuf>,
}

/// Hears each line of progress.
pub type Say<'a> = &'a dyn Fn(&str);

impl Builder {
    /// With the patches and the bridge inside this binary, and the user's cache.
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Result<Builder> {
        let variable = gpui_mcp_launch::CACHE_VARIABLE;
        Ok(Builder {
            catalog: Catalog::embedded(),
            carried: Carried::embedded(),
            cache: gpui_mcp_launch::cache_dir().with_context(|| {
                format!("there is no home folder for the cache; set {variable}")
            })?,
            patcher: (gpui_mcp_reload::Dx::find().ok()).and(std::env::current_exe().ok()),
        })
    }

    /// The cargo command that does what `words` ask for in `dir`. `clean` needs none.
    pub fn command(&self, words: Vec<OsString>, dir: &Path, say: Say) -> Result<Option<Command>> {
        let arguments = Arguments::parse(words, dir)?;
        if arguments.subcommand == "clean" {
            return self.clean(&arguments, say).map(|()| None);
        }
        let (cargo, plan) = self.prepare(&arguments, say)?;
        let mut command = cargo.command(arguments.subcommand);
        command.arg("--target-dir").arg(&plan.programs);
        command.args(arguments.rest);
        if let Some(server) = self.patcher.as_ref().filter(|_| plan.is_patchable) {
            gpui_mcp_reload::make_patchable(&mut command, server, &plan.programs);
        }
        Ok(Some(command))
    }

    /// Whether the programs that `words` build in `dir` would take hot patches.
    pub fn is_patchable(&self, words: Vec<OsString>, dir: &Path) -> bool {
        let plan = Arguments::parse(words, dir).and_then(|it| self.prepare(&it, &|_| {}));
        plan.is_ok_and(|(_, plan)| plan.is_patchable)
    }

    /// Readies a build of the project in `dir`, and gives its warnings.
    pub(crate) fn rehearse(&self, dir: &Path) -> Result<Vec<String>> {
        let arguments = Arguments::parse(vec!["build".into()], dir)?;
        Ok(self.prepare(&arguments, &|_| {})?.1.warnings)
    }

    fn prepare(&self, arguments: &Arguments, say: Say) -> Result<(Cargo, Plan)> {
        let cargo = arguments.cargo();
        let toolchain = cargo.toolchain()?;
        let (needed, Version { major, minor, .. }) = (self.carried.rust()?, &toolchain.version);
        ensure!(
            Version::new(*major, *minor, 0) >= needed,
            "this project's toolchain is Rust {}, which is too old: the bridge needs {}.{}. Update it, or \
             name another, as in `gpui-mcp cargo +stable {}`",
            toolchain.version,
            needed.major,
            needed.minor,
            arguments.subcommand
        );
        let metadata = cargo.metadata(&["--no-deps"])?;
        let cache = Cache::at(&self.cache);
        let folder = cache.project(metadata.workspace_root.as_ref())?;
        let key = plan::key(self, arguments, &toolchain, &metadata)?;
        let plan = match Plan::read(&folder, &key) {
            Some(plan) => plan,
            None => {
                let overlay = Overlay {
                    builder: self,
                    workspace: &Workspace::of(metadata.clone(), cargo.clone()),
                    toolchain: &toolchain,
                    cache: &cache,
                    folder: &folder,
                    say,
                };
                Plan::forget(&folder)?;
                let plan = Plan::new(key, overlay.make(arguments.locked)?, &metadata, &toolchain);
                for warning in &plan.warnings {
                    say(&format!("warning: {warning}"));
                }
                plan.write(&folder)?;
                plan
            }
        };
        // The user's own flags are among the rest.
        let bare = Cargo {
            flags: Vec::new(),
            env: Vec::new(),
            ..cargo
        };
        let mut cargo = (bare.locking_at(&folder.lockfile(), &toolchain))
            .with([Path::new("--config"), &folder.config()]);
        if let Some(build) = &plan.build {
            let build = toml_edit::Value::from(&*build.to_string_lossy());
            cargo = cargo.with(["--config", &format!("build.build-dir={build}")]);
        }
        Ok((cargo, plan))
    }

    fn clean(&self, arguments: &Arguments, say: Say) -> Result<()> {
        ensure!(
            arguments.selects_only_the_project,
            "`gpui-mcp cargo clean` empties gpui-mcp's cache, and cannot select a part of it; \
             for packages and profiles, use `cargo clean`"
        );
        let cargo = arguments.cargo();
        let mut folders = vec![Cache::at(&self.cache).root];
        if Workspace::surrounds(&cargo.dir) || arguments.names_a_manifest {
            let target = cargo.metadata(&["--no-deps"])?.target_directory;
            // Cargo tags each target folder that it makes.
            let programs = target.join(PROGRAMS);
            folders.extend(
                programs
                    .join("CACHEDIR.TAG")
                    .exists()
                    .then(|| programs.into()),
            );
        }
        for folder in folders.iter().filter(|folder| folder.exists()) {
            std::fs::remove_dir_all(folder)
                .with_context(|| format!("cannot remove {}", folder.display()))?;
            say(&status("Removed", folder.display()));
        }
        Ok(())
    }
}

/// A line in the form of cargo's own.
fn status(verb: &str, subject: impl std::fmt::Display) -> String {
    format!("{verb:>12} {subject}")
}
