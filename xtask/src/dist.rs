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
    let archive = pack(
        Built::from_messages(&messages).server()?,
        &root.join("target/dist"),
    )?;
    println!("{}", archive.display());
    Ok(())
}

fn pack(binary: &Path, output: &Path) -> Result<PathBuf> {
    let sh = Shell::new()?;
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    let name = format!("{SERVER}-{}-{host}", env!("CARGO_PKG_VERSION"));
    let file = format!("{name}.tar.gz");
    let scratch = tempfile::tempdir_in(sh.create_dir(output)?)?;
    sh.change_dir(scratch.path());

    let (folder, root) = (sh.create_dir(&name)?, paths::root());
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
    fn the_archive_holds_the_binary_the_licence_and_the_readme() {
        let scratch = tempfile::tempdir().unwrap();
        let (binary, unpacked) = (scratch.path().join("built"), scratch.path().join("out"));
        fs::write(&binary, "program").unwrap();
        let archive = pack(&binary, &scratch.path().join("dist")).unwrap();
        assert_eq!(
            fs::read(unpack(&archive, &unpacked).unwrap()).unwrap(),
            b"program"
        );
        for file in ["LICENSE", "README.md"] {
            let original = fs::read(paths::root().join(file)).unwrap();
            assert_eq!(fs::read(unpacked.join(file)).unwrap(), original);
        }
    }
}
