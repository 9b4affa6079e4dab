//! Where this binary was installed from, which is where an app gets the `gpui-mcp` crate.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use toml_edit::DocumentMut;

use crate::git_source::GitSource;
use crate::project::BRIDGE;

const CHECKOUT: Option<&str> = option_env!("GPUI_MCP_CHECKOUT");

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Git {
        url: String,
        revision: Option<String>,
    },
    /// The folder of the `gpui-mcp` crate, and whether manifests name it by a relative path.
    Path { dir: PathBuf, relative: bool },
}

impl Origin {
    pub fn of_this_binary() -> Result<Origin> {
        if let Some(git) = installed_from_git() {
            return Ok(Origin::git(&git.url));
        }
        let dir = CHECKOUT.and_then(|checkout| bridge_in(Path::new(checkout))).context(
            "this binary does not know where gpui-mcp's sources are, and the crates.io name belongs to another \
             project; pass `--source` with the git URL or a checkout",
        )?;
        Ok(Origin::Path {
            dir,
            relative: false,
        })
    }

    /// A repository at this binary's revision, or at the one after a `#`.
    pub fn git(url: &str) -> Origin {
        match url.split_once('#') {
            Some((url, revision)) => Origin::Git {
                url: url.to_owned(),
                revision: Some(revision.to_owned()),
            },
            None => Origin::Git {
                url: url.to_owned(),
                revision: revision(),
            },
        }
    }

    /// The keys by which a manifest in the folder `from` finds `package`, one of our crates.
    pub fn keys(&self, package: &str, from: &Path) -> Result<Vec<(&'static str, String)>> {
        Ok(match self {
            Origin::Git { url, revision } => {
                let revision = revision.clone().map(|revision| ("rev", revision));
                [("git", url.clone())].into_iter().chain(revision).collect()
            }
            Origin::Path { dir, relative } => {
                let dir = match package {
                    BRIDGE => dir.clone(),
                    _ => dir.with_file_name(package),
                };
                let path = pathdiff::diff_paths(&dir, crate::files::real_path(from)?)
                    .filter(|_| *relative)
                    .unwrap_or(dir);
                let path = path.to_string_lossy();
                vec![("path", path.replace(std::path::MAIN_SEPARATOR, "/"))]
            }
        })
    }

    /// Reads `--source`. A relative path starts at `dir`.
    pub fn parse(source: &str, dir: &Path) -> Result<Origin> {
        if source.contains("://") {
            return Ok(Origin::git(source.trim_start_matches("git+")));
        }
        if let Some(found) = bridge_in(&dir.join(source)) {
            return Ok(Origin::Path {
                dir: found,
                relative: Path::new(source).is_relative(),
            });
        }
        match source.split_once(':') {
            Some((host, path)) if host.contains('@') => {
                bail!("cargo does not read `{source}`; pass `--source ssh://{host}/{path}`")
            }
            _ => bail!(
                "`{source}` is neither a git URL nor a checkout of gpui-mcp (it has no crates/gpui-mcp)"
            ),
        }
    }
}

/// The commit that this binary was built from.
pub(crate) fn revision() -> Option<String> {
    let from_checkout = || {
        let output = Command::new("git")
            .args(["-C", CHECKOUT?, "rev-parse", "HEAD"])
            .output()
            .ok()?;
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let archive = option_env!("GPUI_MCP_REVISION").map(str::to_owned);
    archive
        .or_else(|| installed_from_git()?.revision)
        .or_else(from_checkout)
}

fn bridge_in(dir: &Path) -> Option<PathBuf> {
    let is_bridge = |dir: &PathBuf| -> Option<bool> {
        let manifest: DocumentMut = std::fs::read_to_string(dir.join("Cargo.toml"))
            .ok()?
            .parse()
            .ok()?;
        Some(manifest.get("package")?.get("name")?.as_str()? == BRIDGE)
    };
    let found = [dir.join("crates").join("gpui-mcp"), dir.to_owned()]
        .into_iter()
        .find(|dir| is_bridge(dir) == Some(true))?;
    crate::files::real_path(&found).ok()
}

/// `cargo install` lists what it installed, and from where, beside its `bin` folder.
fn installed_from_git() -> Option<GitSource> {
    let exe = std::env::current_exe().ok()?.canonicalize().ok()?;
    let list = std::fs::read_to_string(exe.parent()?.parent()?.join(".crates.toml")).ok()?;
    git_install(&list, exe.file_name()?.to_str()?)
}

fn git_install(list: &str, binary: &str) -> Option<GitSource> {
    let list: DocumentMut = list.parse().ok()?;
    let (package, _) = list
        .get("v1")?
        .as_table_like()?
        .iter()
        .find(|(_, binaries)| {
            binaries
                .as_array()
                .is_some_and(|names| names.iter().any(|name| name.as_str() == Some(binary)))
        })?;
    GitSource::parse(package.split_once(" (")?.1.strip_suffix(')')?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_cargos_list_of_installed_binaries() {
        let list = r#"[v1]
"other 1.0.0 (path+file:///src/other)" = ["other"]
"gpui-mcp-server 0.1.0 (git+file:///srv/gpui%20mcp?branch=next#0123abc)" = ["gpui-mcp"]
"#;
        let git = git_install(list, "gpui-mcp").unwrap();
        assert_eq!(
            (git.url.as_str(), git.revision.as_deref()),
            ("file:///srv/gpui%20mcp", Some("0123abc"))
        );
        assert!(git_install(list, "other").is_none());
    }
}
