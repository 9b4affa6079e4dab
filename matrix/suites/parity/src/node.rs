//! A copy of `chromium/` in the cache, with its npm packages. Node itself is among them, as
//! Playwright needs a newer one than Debian 12 has.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::{env, iter};

use anyhow::{Context, Result, ensure};

/// No other run changes the copy while this lives.
pub struct Packages {
    folder: PathBuf,
    _lock: File,
}

impl Packages {
    pub fn install() -> Result<Self> {
        let cache = gpui_mcp_launch::cache_dir();
        let folder = cache
            .context("found no folder for the cache; set HOME")?
            .join("parity");
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.with_extension("lock"))?;
        lock.lock()?;
        for entry in fs::read_dir(crate::folder().join("chromium"))? {
            let entry = entry?;
            if entry.path().is_file() {
                fs::copy(entry.path(), folder.join(entry.file_name()))?;
            }
        }
        let pins = fs::read(folder.join("package-lock.json"))?;
        // `npm ci` starts by removing this folder, so the stamp is only ever in a whole one.
        let stamp = folder.join("node_modules/.installed");
        if fs::read(&stamp).ok().as_ref() != Some(&pins) {
            eprintln!("Installing the npm packages into {}", folder.display());
            let mut npm = Command::new("npm");
            npm.args(["ci", "--no-audit", "--no-fund"])
                .current_dir(&folder);
            let status = npm.status().context("could not run npm")?;
            ensure!(status.success(), "`npm ci` failed in {}", folder.display());
            fs::write(stamp, pins)?;
        }
        Ok(Self {
            folder,
            _lock: lock,
        })
    }

    /// `file` starts with the name of a package.
    pub fn read(&self, file: &str) -> Result<Vec<u8>> {
        let file = self.folder.join("node_modules").join(file);
        fs::read(&file).with_context(|| format!("could not read {}", file.display()))
    }

    pub fn command(&self, program: &str) -> Result<Command> {
        let programs = self.folder.join("node_modules/.bin");
        let mut command = Command::new(programs.join(program));
        let system = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(iter::once(programs).chain(env::split_paths(&system)))?;
        command.current_dir(&self.folder).env("PATH", path);
        Ok(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scripts_pass_their_linter_and_type_checker() {
        let packages = Packages::install().unwrap();
        for (program, arguments) in [
            ("biome", ["check", "--error-on-warnings"]),
            ("tsc", ["--project", "."]),
        ] {
            let status = packages.command(program).unwrap().args(arguments).status();
            assert!(status.unwrap().success(), "{program} found faults");
        }
    }
}
