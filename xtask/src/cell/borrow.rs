//! Platform crates for a release whose own are not on crates.io: copies of those of a `gpui-pre`
//! release, with their manifests pointed at this one.

use std::fs;

use anyhow::Result;
use gpui_mcp_vendor::{Family, Release};
use toml_edit::{DocumentMut, Item, value};

use super::siblings::{self, Dependency};
use crate::generated::{self, CrateCopy};
use crate::paths;

/// The crate that derives `Refineable` for `gpui` 0.3.0, and the release that stands in for it.
const DERIVE: &str = "gpui_derive_refineable";
const DERIVE_LENDER: &str = "gpui-pre-derive-refineable = \"=0.3.16\"";

/// Adds the borrowed crates to a release's `copies`. A patched renderer is borrowed as patched.
pub(super) fn platform(release: &Release, mut copies: Vec<CrateCopy>) -> Result<Vec<CrateCopy>> {
    let home = generated::copies_folder().join(format!("borrowed-for-{release}"));
    let pin = format!("={}", release.version);

    // What both sides name must be one crate. Zed's siblings have other names, and never clash.
    let mut shared = vec![Family::Pre.crate_name().to_owned()];
    let mut gpui: DocumentMut = fs::read_to_string(copies[0].folder.join("Cargo.toml"))?.parse()?;
    siblings::edit_dependencies(&mut gpui, |Dependency { package, .. }| {
        shared.extend(package.starts_with("gpui-pre-").then_some(package));
    });

    for package in siblings::graph(&home.join("lender"), &release.platform_dependency())? {
        if shared.contains(&package.name) || !siblings::needs_any(&package, &shared) {
            continue;
        }
        let name = package.name.to_string();
        let patched = copies.extract_if(.., |copy| copy.name == name).next();
        let source = patched.map_or_else(|| siblings::folder(&package), |copy| copy.folder);
        let folder = home.join(&name);
        siblings::copy(&source, &folder, |manifest| {
            siblings::edit_dependencies(manifest, |Dependency { package, table }| {
                if shared.contains(&package) {
                    table.insert("version", value(&pin));
                }
                if package == shared[0] {
                    table.insert("package", value(release.crate_name()));
                }
            });
            raise_accesskit(manifest, &gpui);
        })?;
        copies.push(CrateCopy::for_crates_io(name, folder));
    }
    if release.family == Family::Zed {
        let graph = siblings::graph(&home.join("derive-lender"), DERIVE_LENDER)?;
        for package in graph
            .iter()
            .filter(|package| DERIVE_LENDER.starts_with(package.name.as_str()))
        {
            let folder = home.join(DERIVE);
            siblings::copy(&siblings::folder(package), &folder, |manifest| {
                manifest["package"]["name"] = value(DERIVE);
                manifest["package"]["version"] = value(release.version.to_string());
            })?;
            copies.push(CrateCopy::for_crates_io(DERIVE.into(), folder));
        }
    }
    Ok(copies)
}

/// The edits, if any, that a borrowed renderer needs to serve `release`.
pub fn renderer_patch(release: &Release) -> Option<std::path::PathBuf> {
    let patch = paths::root().join(format!("matrix/support/borrowed-renderer/{release}.patch"));
    patch.exists().then_some(patch)
}

/// GPUI hands AccessKit's types to the platform crate, so both need one version of it.
fn raise_accesskit(manifest: &mut DocumentMut, gpui: &DocumentMut) {
    let wanted = gpui["dependencies"]["accesskit"]["version"].as_str();
    if !wanted.is_some_and(|version| version.starts_with("0.25")) {
        return;
    }
    siblings::edit_dependencies(manifest, |Dependency { package, table }| {
        let version: Item = match package.as_str() {
            "accesskit" => value("0.25"),
            "accesskit_unix" => value("0.24"),
            _ => return,
        };
        table.insert("version", version);
    });
}
