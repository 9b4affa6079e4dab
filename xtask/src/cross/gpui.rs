//! Type-checks the patched GPUI, its renderer, the adapter and the HTML crate for another system.

use std::fs;

use anyhow::Result;
use toml_edit::{DocumentMut, Table};

use super::{MACOS, Toolchain, WINDOWS};
use crate::cargo::Checked;
use crate::cell::{self, Cell};
use crate::lint::{self, Warnings};
use crate::{generated, paths};

/// In place of Microsoft's `lib`, whose output the `cc` crate copies.
const EMPTY_LIBRARY: &str =
    r#"for word; do case $word in -out:*) : > "${word#-out:}";; esac; done"#;

/// A cell and a target.
type Pair = (&'static str, &'static str);

/// `gpui` 0.2.2 needs Apple's SDK, and `gpui` 0.3.0 has no renderer in the registry.
pub const USUAL: [Pair; 2] = [("pre-0.3.14", MACOS), ("ce-0.3.0", MACOS)];
/// `cargo xtask wine` builds `gpui-pre` for Windows.
pub const FURTHER: [Pair; 2] = [("ce-0.3.0", WINDOWS), ("zed-0.2.2", WINDOWS)];

pub fn check(toolchain: &Toolchain, pairs: &[Pair]) -> Result<()> {
    let script = paths::cache()?.join("empty-library.sh");
    generated::write(&script, EMPTY_LIBRARY)?;
    let librarian = format!("sh {}", script.display());
    for (name, target) in pairs {
        let cell = cell::named(&[name.to_string()])?.remove(0);
        let mut cargo = lint::cargo(&generate(&cell)?, "check", Warnings::Deny)?;
        // One crate assembles a file for the target, which a type-check never links.
        cargo.env("TARGET_CC", "true").env(
            "TARGET_AR",
            if *target == WINDOWS {
                &librarian
            } else {
                "true"
            },
        );
        cargo.env("GPUI_RENDER_ALLOW_MISSING_DXBC", "1");
        toolchain.aim(cargo.args(["--target", target]))?.run()?;
    }
    Ok(())
}

/// A workspace beside the cell's, without the platform crates that compile C.
fn generate(cell: &Cell) -> Result<std::path::PathBuf> {
    let base = cell.generate()?;
    let folder = base.with_file_name(format!("cross-{}", cell.name()));
    let mut manifest: DocumentMut = fs::read_to_string(base.join("Cargo.toml"))?.parse()?;
    manifest.remove("bin");
    manifest["dependencies"] = Table::new().into();
    manifest["dependencies"]["gpui-mcp-html"] = format!(
        r#"{{ path = "../../../crates/gpui-mcp-html", default-features = false, features = ["{}", "bridge", "json", "ron"] }}"#,
        cell.release.family.feature()
    )
    .parse()?;
    for copy in generated::copies(&cell.release)? {
        let (system, features) = match copy.name.rsplit(['-', '_']).next() {
            Some("apple") => (MACOS, r#"["font-kit", "runtime_shaders"]"#),
            Some("windows") => (WINDOWS, "[]"),
            _ => continue,
        };
        manifest["target"][system]["dependencies"][&copy.name] =
            format!(r#"{{ version = "*", features = {features} }}"#).parse()?;
    }
    generated::write(&folder.join("Cargo.toml"), manifest.to_string())?;
    generated::write(&folder.join("src/lib.rs"), "")?;
    if !folder.join("Cargo.lock").exists() {
        fs::copy(base.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    }
    Ok(folder)
}
