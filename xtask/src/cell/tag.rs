//! GPUI at one of Zed's release tags: from a git repository laid out like Zed's, or as
//! `gpui-unofficial` publishes it. `init` patches it, as it does for a user.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use gpui_mcp_vendor::{Family, PLATFORM_FEATURES, Release, UNOFFICIAL, init};
use toml_edit::{DocumentMut, Table, value};

use super::Cell;
use super::siblings::{self, Dependency};
use crate::cargo::Checked;
use crate::example::Example;
use crate::generated::{self, CrateCopy};
use crate::{patches, paths};

pub(super) struct Wired {
    /// The manifest lines for `gpui` and `gpui_platform`.
    pub dependencies: String,
    pub copies: Vec<CrateCopy>,
    pub lockfile: PathBuf,
}

/// Runs `init` on an empty app with the cell's GPUI, and gives what it wrote.
pub(super) fn wire(cell: &Cell) -> Result<Wired> {
    let (root, release) = (paths::root(), &cell.release);
    let home = generated::copies_folder().join(cell.name());
    let dependencies = match cell.direct {
        true => release.gpui_dependency() + &release.platform_dependency(),
        false => {
            let source = format!(
                "git = \"{}\", tag = \"v{}\"",
                repository(release, &home)?,
                release.version
            );
            format!(
                "gpui = {{ {source} }}\ngpui_platform = {{ {source}, features = {PLATFORM_FEATURES} }}\n"
            )
        }
    };
    let app = home.join("app");
    let lockfile = app.join("Cargo.lock");
    if !lockfile.exists() {
        siblings::write_package(&app, &dependencies)?;
        let seed = fs::read_to_string(Example(Family::Pre).folder().join("Cargo.lock"))?;
        let mut seed: DocumentMut = seed.parse()?;
        let locked = seed["package"].as_array_of_tables_mut();
        // Some tags pin versions of these that are older than the example's.
        let is_kept = |package: &Table| {
            !matches!(
                package["name"].as_str(),
                Some("core-foundation" | "unicode-properties")
            )
        };
        locked.context("the example locks nothing")?.retain(is_kept);
        generated::write(&lockfile, seed.to_string())?;
    }
    let args = init::Args {
        source: Some(root.to_string_lossy().into()),
        ..Default::default()
    };
    args.apply(&patches::catalog(&root)?, &app, &|_| {})?;

    let manifest: DocumentMut = fs::read_to_string(app.join("Cargo.toml"))?.parse()?;
    let mut copies = Vec::new();
    for (source, table) in manifest["patch"]
        .as_table()
        .context("init wrote no [patch]")?
    {
        for (name, entry) in table.as_table().into_iter().flatten() {
            copies.push(CrateCopy {
                source: source.into(),
                name: name.into(),
                folder: app.join(entry["path"].as_str().context("a [patch] has no path")?),
            });
        }
    }
    Ok(Wired {
        dependencies,
        copies,
        lockfile,
    })
}

/// Commits GPUI and the crates that depend on it under the names and versions that they have in
/// Zed's repository, and gives the URL. The crates below GPUI stay on crates.io.
fn repository(release: &Release, home: &Path) -> Result<String> {
    let folder = home.join("zed");
    let path = folder
        .to_string_lossy()
        .replace('\\', "/")
        .replace(' ', "%20");
    let url = format!("file:///{}", path.trim_start_matches('/'));
    if folder.exists() {
        return Ok(url);
    }
    let mut packages = siblings::graph(&home.join("published"), &release.platform_dependency())?;
    let gpui = [UNOFFICIAL.to_owned()];
    packages.retain(|package| package.name == UNOFFICIAL || siblings::needs_any(package, &gpui));
    let in_zed = |name: &str| match name {
        UNOFFICIAL => "gpui".to_owned(),
        _ => name.trim_end_matches("-gpui-unofficial").replace('-', "_"),
    };
    let draft = tempfile::tempdir_in(home)?;
    for package in &packages {
        let name = in_zed(&package.name);
        let to = draft.path().join("crates").join(&name);
        siblings::copy(&siblings::folder(package), &to, |manifest| {
            manifest["package"]["name"] = value(&name);
            manifest["package"]["version"] = value(if name == "gpui" { "0.2.2" } else { "0.1.0" });
            manifest["lib"]["name"] = value(&name);
            siblings::edit_dependencies(manifest, |Dependency { package, table }| {
                if packages.iter().any(|other| other.name == package) {
                    table.remove("version");
                    table.insert("package", value(in_zed(&package)));
                    table.insert("path", value(format!("../{}", in_zed(&package))));
                }
            });
        })?;
    }
    let workspace = "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n";
    fs::write(draft.path().join("Cargo.toml"), workspace)?;
    let tag = format!("v{}", release.version);
    for step in [
        &["init", "--quiet"][..],
        &["add", "--force", "."],
        &["commit", "--quiet", "-m", &tag],
        &["tag", &tag],
    ] {
        let settings = [
            "user.name=xtask",
            "user.email=xtask@example.com",
            "commit.gpgsign=false",
            "tag.gpgsign=false",
        ];
        Command::new("git")
            .current_dir(draft.path())
            .args(settings.into_iter().flat_map(|setting| ["-c", setting]))
            .args(step)
            // A fixed date gives the same revision each time, so cargo's checkout stays good.
            .envs(
                ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"]
                    .map(|name| (name, "2020-01-01T00:00:00Z")),
            )
            .run()?;
    }
    fs::rename(draft.keep(), &folder)?;
    Ok(url)
}
