//! Puts a software Vulkan that draws into the cache, when the system's does not (Debian 12).

use std::env::consts::ARCH;
use std::path::Path;

use anyhow::{Context, Result, bail};
use gpui_mcp_launch::Renderer;
use xshell::{Shell, cmd};

use super::{Purpose, conda};
use crate::paths;

pub fn ensure(purpose: Purpose) -> Result<()> {
    match Renderer::find() {
        Some(Renderer::Lavapipe(_)) => return Ok(()),
        // It serves the demo. Only `gpui` 0.2.2 needs Vulkan.
        Some(Renderer::OpenGl) if purpose < Purpose::Test => return Ok(()),
        _ => {}
    }
    let prefix = paths::cache()?.join("lavapipe");
    if let Err(first) = unpack_backport(&prefix)
        && let Err(second) = conda::install(&["mesa-lavapipe"], &prefix)
    {
        bail!(
            "this system has no software Vulkan that draws GPUI windows. Install Mesa's lavapipe, \
             newer than 22.3 (mesa-vulkan-drivers), and run this again.\n  \
             From Debian's backports: {first:#}\n  From conda-forge: {second:#}"
        );
    }
    Ok(())
}

/// Downloads with a package list of its own, so it needs no root and leaves apt as it was.
fn unpack_backport(prefix: &Path) -> Result<()> {
    let sh = Shell::new()?;
    let format = "$(RELEASE) $(REPO_URI)";
    let indexes = cmd!(
        sh,
        "apt-get indextargets --no-release-info --format {format}"
    )
    .read()?;
    let mirror = indexes
        .lines()
        .find_map(|line| line.strip_prefix("bookworm "));
    let mirror = mirror.context("this is not Debian 12")?;
    eprintln!(
        "Unpacking Mesa's lavapipe from bookworm-backports into {}",
        prefix.display()
    );

    let scratch = tempfile::tempdir_in(sh.create_dir(paths::cache()?)?)?;
    let scratch = scratch.path();
    sh.change_dir(scratch);
    let keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
    let source = format!("deb [signed-by={keyring}] {mirror} bookworm-backports main\n");
    sh.write_file("sources.list", source)?;
    sh.create_dir("lists/partial")?;
    let options = &[
        format!("-oDir::Etc::SourceList={}/sources.list", scratch.display()),
        "-oDir::Etc::SourceParts=-".into(),
        format!("-oDir::State::Lists={}/lists", scratch.display()),
        format!("-oDir::Cache={}", scratch.display()),
        "-qq".into(),
    ];
    let package = "mesa-vulkan-drivers/bookworm-backports";
    cmd!(sh, "apt-get {options...} update").quiet().run()?;
    cmd!(sh, "apt-get {options...} download {package}")
        .quiet()
        .run()?;
    let files = sh.read_dir(".")?;
    let deb = files
        .iter()
        .find(|path| path.extension().is_some_and(|end| end == "deb"));
    let deb = deb.context("apt-get downloaded no package")?;
    cmd!(sh, "dpkg-deb --extract {deb} files").quiet().run()?;

    let library = scratch.join(format!("files/usr/lib/{ARCH}-linux-gnu/libvulkan_lvp.so"));
    let linked = cmd!(sh, "ldd -r {library}").read()?;
    if let Some(line) = linked
        .lines()
        .find(|line| line.contains("not found") || line.contains("undefined"))
    {
        bail!("it needs a library that this system lacks: {}", line.trim());
    }
    let manifests = sh.read_dir("files/usr/share/vulkan/icd.d")?;
    let manifest = manifests
        .iter()
        .find(|path| path.to_string_lossy().contains("/lvp_icd"));
    let manifest = sh.read_file(manifest.context("the package has no lavapipe")?)?;
    let mut manifest: serde_json::Value = serde_json::from_str(&manifest)?;
    manifest["ICD"]["library_path"] = "../../../lib/libvulkan_lvp.so".into();

    sh.write_file(
        "prefix/share/vulkan/icd.d/lvp_icd.json",
        manifest.to_string(),
    )?;
    sh.copy_file(library, sh.create_dir("prefix/lib")?)?;
    std::fs::rename(scratch.join("prefix"), prefix).with_context(|| {
        format!(
            "remove {}, which holds no usable lavapipe",
            prefix.display()
        )
    })
}
