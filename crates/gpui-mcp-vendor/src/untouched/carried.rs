//! The bridge's sources as the binary carries them, and how they get into a copy of GPUI.
//!
//! GPUI cannot depend on an adapter, which depends on GPUI. So the adapter's files become a module
//! of the copy, and only the core, which knows no GPUI, is a dependency.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use semver::Version;
use toml_edit::{DocumentMut, InlineTable, Item, Table};

use crate::catalog::Catalog;
use crate::files::{self, Files};

const CORE: &str = "gpui-mcp-core";
const ADAPTER: &str = "crates/gpui-mcp-adapter/source/";
const AUTOMATION: &str = "src/window/automation";
/// In each of the functions by which GPUI runs an app.
const APPS_START: &str = "on_finish_launching(cx);";

/// By their paths in the checkout.
pub struct Carried(pub(super) Files);

impl Carried {
    /// As they were when this binary was built.
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Carried {
        let entries: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bridge.rs"));
        let files = entries.iter();
        let files = files.map(|(path, content)| (path.to_string(), content.to_vec()));
        Carried(files.collect())
    }

    /// As they are in a checkout.
    pub fn from_checkout(root: &Path) -> Result<Carried> {
        let paths: &[&str] = include!("carried_paths.in");
        let mut all = Files::new();
        for path in paths {
            if root.join(path).is_dir() {
                let inside = files::read_dir(&root.join(path))?.into_iter();
                all.extend(inside.map(|(name, content)| (format!("{path}/{name}"), content)));
            } else if let Some(content) = files::read(&root.join(path))? {
                all.insert((*path).to_owned(), content);
            }
        }
        Ok(Carried(all))
    }

    /// The oldest Rust that builds the bridge.
    pub(super) fn rust(&self) -> Result<Version> {
        let manifest: DocumentMut = text(&self.0, &format!("crates/{CORE}/Cargo.toml"))?.parse()?;
        let version = manifest["package"]
            .get("rust-version")
            .and_then(Item::as_str);
        Ok(format!("{}.0", version.context("the core names no Rust version")?).parse()?)
    }

    /// A workspace with the core and what it needs of ours.
    pub(super) fn workspace(&self) -> Result<Files> {
        let mut files = self.0.clone();
        let mut manifest: DocumentMut = text(&files, "Cargo.toml")?.parse()?;
        // A lockfile cannot hold two of one name and version, and the project may have these crates too.
        manifest["workspace"]["package"]["version"] = "0.0.0-carried".into();
        manifest["workspace"]["members"] = toml_edit::value(toml_edit::Array::new());
        manifest["workspace"]["lints"]["rust"]["warnings"] = "allow".into();
        files.insert("Cargo.toml".into(), manifest.to_string().into_bytes());
        Ok(files)
    }

    /// Where the core is in that workspace.
    pub(super) fn core_in(workspace: &Path) -> InlineTable {
        let core = workspace.join("crates").join(CORE);
        InlineTable::from_iter([("package", CORE), ("path", &core.to_string_lossy())])
    }

    /// Makes a patched GPUI start the bridge in `workspace` by itself.
    pub(super) fn implant(
        &self,
        catalog: &Catalog,
        gpui: &mut Files,
        workspace: &Path,
    ) -> Result<()> {
        let module = catalog.text("modules/automation/self_start.rs")?;
        let below = module.lines();
        for name in below.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')) {
            let source = text(&self.0, &format!("{ADAPTER}{name}.rs"))?;
            gpui.insert(format!("{AUTOMATION}/self_start/{name}.rs"), source.into());
        }
        gpui.insert(format!("{AUTOMATION}/self_start.rs"), module.into());

        let parent = format!("{AUTOMATION}.rs");
        let declared = text(gpui, &parent)? + "\npub(crate) mod self_start;\n";
        gpui.insert(parent, declared.into());

        let app = text(gpui, "src/app.rs")?;
        ensure!(
            app.contains(APPS_START),
            "its src/app.rs has no `{APPS_START}`, after which the bridge would start; update gpui-mcp, \
             or wire the app with `gpui-mcp init`"
        );
        // The clock is to govern the timers that the app sets before the bridge has started.
        let hooked = format!(
            "crate::automation::clock::govern(); {APPS_START} crate::automation::self_start::start(cx); // gpui-mcp: self-start"
        );
        gpui.insert("src/app.rs".into(), app.replace(APPS_START, &hooked).into());

        let mut manifest: DocumentMut = text(gpui, "Cargo.toml")?.parse()?;
        let dependencies = manifest
            .entry("dependencies")
            .or_insert(Table::new().into());
        dependencies[CORE] = toml_edit::value(Self::core_in(workspace));
        gpui.insert("Cargo.toml".into(), manifest.to_string().into());
        Ok(())
    }
}

fn text(files: &Files, path: &str) -> Result<String> {
    files::text(
        files
            .get(path)
            .with_context(|| format!("{path} is missing"))?,
    )
}
