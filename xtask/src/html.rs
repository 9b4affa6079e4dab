//! The HTML apps of a cell: `matrix/apps/html-fixture`, and on the cell's GPUI the showcase and the
//! app that `gpui-mcp new` writes.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gpui_mcp_vendor::new::platform_module;
use toml_edit::{DocumentMut, value};

use crate::cargo::Checked;
use crate::cell::Cell;
use crate::lint::{self, Warnings};
use crate::{example, generated, paths};

pub struct Apps {
    pub fixture: PathBuf,
    pub showcase: PathBuf,
}

pub fn showcase_folder() -> PathBuf {
    paths::root().join("examples/runtime-showcase")
}

pub fn binaries(cell: &Cell) -> [String; 3] {
    let name = cell.name().replace('.', "-");
    ["html-fixture", "showcase", "template"].map(|app| format!("{app}-{name}"))
}

/// Writes a workspace beside the cell's, with the same GPUI and lockfile, and gives its folder.
pub fn generate(cell: &Cell) -> Result<PathBuf> {
    let base = cell.generate()?;
    let folder = base.with_file_name(format!("html-{}", cell.name()));
    let [fixture, showcase, template] = binaries(cell);
    let family = cell.release.family;
    let mut manifest: DocumentMut = fs::read_to_string(base.join("Cargo.toml"))?.parse()?;
    manifest["package"]["name"] = value(&fixture);
    let bins = manifest["bin"].as_array_of_tables_mut().context("no bin")?;
    bins.clear();
    for (name, path) in [
        (fixture, "../../apps/html-fixture/src/main.rs"),
        (showcase, "showcase/main.rs"),
        (template, "template/main.rs"),
    ] {
        bins.push(toml_edit::Table::from_iter([
            ("name", name),
            ("path", path.into()),
        ]));
    }
    let feature = family.feature();
    manifest["features"]["mcp"] = "[]".parse()?;
    let default = manifest["features"]["default"].as_array_mut();
    default.context("no default features")?.push("mcp");
    manifest["dependencies"]["gpui-mcp-html"] = format!(
        r#"{{ path = "../../../crates/gpui-mcp-html", default-features = false, features = ["{feature}", "bridge", "json", "ron"] }}"#
    )
    .parse()?;
    generated::write(&folder.join("Cargo.toml"), manifest.to_string())?;
    if !folder.join("Cargo.lock").exists() {
        fs::copy(base.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    }

    let template = paths::root().join("crates/gpui-mcp-vendor/template");
    for (name, app) in [("showcase", showcase_folder()), ("template", template)] {
        let copy = folder.join(name);
        for entry in fs::read_dir(app.join("src"))? {
            let entry = entry?;
            if entry.file_name() != "platform.rs" {
                generated::write(&copy.join(entry.file_name()), fs::read(entry.path())?)?;
            }
        }
        generated::write(&copy.join("platform.rs"), platform_module(&cell.release))?;
    }
    Ok(folder)
}

pub fn build(cell: &Cell, warnings: Warnings) -> Result<Apps> {
    lint::cargo(&generate(cell)?, "build", warnings)?.run()?;
    let [fixture, showcase, _] = binaries(cell).map(|name| paths::gpui_binary(&name));
    Ok(Apps {
        fixture: fixture?,
        showcase: showcase?,
    })
}

/// The showcase as it would ship, which shows that the renderer needs no bridge.
pub fn build_for_shipping() -> Result<()> {
    lint::cargo(&example::twin(&showcase_folder())?, "build", Warnings::Deny)?
        .arg("--no-default-features")
        .run()
}
