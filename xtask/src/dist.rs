//! `cargo xtask dist`: the release archive.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::cargo::{self, Checked};
use crate::paths;
use crate::workspace::{Built, SERVER};

pub fn run() -> Result<()> {
    let root = paths::root();
    let messages = cargo::at(&root)
        .args(["build", "--release", "--locked"])
        .args(["--package", "gpui-mcp-server", "--bin", SERVER])
        .arg("--message-format=json-render-diagnostics")
        // The binary must not point `gpui-mcp init` at the checkout that it was built in.
        .env("GPUI_MCP_DIST", "1")
        .read()?;
    let archive = pack(Built::from_messages(&messages).server()?, &root)?;
    println!("{}", archive.display());
    Ok(())
}

/// Writes the archive into `target/dist` of the checkout at `root`.
fn pack(binary: &Path, root: &Path) -> Result<PathBuf> {
    let output = root.join("target/dist");
    let sh = Shell::new()?;
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    let name = format!("{SERVER}-{}-{host}", env!("CARGO_PKG_VERSION"));
    let file = format!("{name}.tar.gz");
    let scratch = tempfile::tempdir_in(sh.create_dir(&output)?)?;
    sh.change_dir(scratch.path());

    let folder = sh.create_dir(&name)?;
    sh.copy_file(binary, folder.join(paths::executable(SERVER)))?;
    sh.copy_file(root.join("LICENSE"), &folder)?;
    sh.copy_file(root.join("README.md"), &folder)?;
    cmd!(sh, "tar -czf {file} {name}").quiet().run()?;
    std::fs::rename(scratch.path().join(&file), output.join(&file))?;
    Ok(output.join(file))
}

/// Unpacks an archive that [`run`] made into `folder`, and gives the binary.
pub fn unpack(archive: &Path, folder: &Path) -> Result<PathBuf> {
    let sh = Shell::new()?;
    sh.create_dir(folder)?;
    cmd!(sh, "tar -xzf {archive} --strip-components 1 -C {folder}").run()?;
    Ok(folder.join(paths::executable(SERVER)))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn cargo_binstall_finds_the_archive_and_the_binary_in_it() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path();
        for file in ["built", "LICENSE", "README.md"] {
            fs::write(root.join(file), file).unwrap();
        }
        let archive = pack(&root.join("built"), root).unwrap();
        let manifest = fs::read_to_string(paths::root().join("crates/gpui-mcp-server/Cargo.toml"));
        let manifest: toml_edit::DocumentMut = manifest.unwrap().parse().unwrap();
        let filled = |key: &str| {
            let template = manifest["package"]["metadata"]["binstall"][key].as_str();
            (template.unwrap())
                .replace("{ version }", env!("CARGO_PKG_VERSION"))
                .replace("{ target }", &cargo::host().unwrap())
                .replace("{ bin }{ binary-ext }", &paths::executable(SERVER))
        };
        assert!(archive.ends_with(filled("pkg-url").rsplit('/').next().unwrap()));
        let sh = Shell::new().unwrap();
        let listed = cmd!(sh, "tar -tzf {archive}").read().unwrap();
        assert!(listed.lines().any(|file| file == filled("bin-dir")));
    }

    #[test]
    fn the_archive_holds_the_binary_the_licence_and_the_readme() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path();
        for file in ["built", "LICENSE", "README.md"] {
            fs::write(root.join(file), file).unwrap();
        }
        let archive = pack(&root.join("built"), root).unwrap();
        let binary = unpack(&archive, &root.join("out")).unwrap();
        assert_eq!(fs::read_to_string(&binary).unwrap(), "built");
        for file in ["LICENSE", "README.md"] {
            assert_eq!(
                fs::read_to_string(binary.with_file_name(file)).unwrap(),
                file
            );
        }
    }
}
