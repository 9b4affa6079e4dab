//! Writes the copies, the cargo configuration and the lockfile with which a project gets the bridge.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{CrateType, Dependency};
use toml_edit::{DocumentMut, InlineTable, Item};

use super::cache::{Cache, ProjectFolder};
use super::{Builder, Say, outside_vendor, patchable, profile, status};
use crate::cargo::{Package, PackageExt, Toolchain};
use crate::companion::Companion;
use crate::copy::PatchedCopy;
use crate::files::{self, Files};
use crate::git_source::{GitSource, same_url};
use crate::lockfile::{self, Locked};
use crate::project::{self, CRATES_IO, Graph, NO_GPUI, Workspace};
use crate::record::Record;
use crate::source::Source;
use crate::tables::{entries, package_name};

pub(super) struct Overlay<'a> {
    pub builder: &'a Builder,
    pub workspace: &'a Workspace,
    pub toolchain: &'a Toolchain,
    pub cache: &'a Cache,
    pub folder: &'a ProjectFolder,
    pub say: Say<'a>,
}

#[derive(Default)]
pub(super) struct Made {
    /// The files whose change calls for another preparation.
    pub watched: BTreeSet<PathBuf>,
    pub has_dynamic_library: bool,
    pub is_patchable: bool,
    pub warnings: Vec<String>,
}

/// The `[patch]` tables of our configuration: by source and key, a package's name and folder.
#[derive(Default)]
pub(super) struct Patches(BTreeMap<String, BTreeMap<String, (String, PathBuf)>>);

impl Patches {
    /// A key that another version has taken gets a number.
    pub fn add(&mut self, source: &str, key: &str, name: &str, dir: &Path) {
        let known = self.0.keys().find(|known| same_url(known, source)).cloned();
        let table = self
            .0
            .entry(known.unwrap_or(source.to_owned()))
            .or_default();
        if table.values().all(|(_, other)| other != dir) {
            let key = match table.contains_key(key) {
                true => format!("{key}-{}", table.len()),
                false => key.to_owned(),
            };
            table.insert(key, (name.to_owned(), dir.to_owned()));
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (source, table) in &self.0 {
            text += &format!("[patch.{}]\n", toml_edit::Key::new(source));
            for (key, (name, dir)) in table {
                let keys = [("package", name.as_str()), ("path", &dir.to_string_lossy())];
                let (key, entry) = (toml_edit::Key::new(key), InlineTable::from_iter(keys));
                text += &format!("{key} = {entry}\n");
            }
        }
        text
    }
}

impl Overlay<'_> {
    /// With `locked`, the project's own lockfile must be up to date, as cargo would demand.
    pub fn make(&self, locked: bool) -> Result<Made> {
        let (workspace, folder) = (self.workspace, self.folder);
        (self.say)(&status("Resolving", "the project, to find its GPUI"));
        let has_lockfile = workspace.lockfile.exists();
        ensure!(
            has_lockfile || !locked,
            "there is no {}, and --locked forbids making one",
            workspace.lockfile.display()
        );
        let mut plain = workspace.relocked(&folder.plain_lockfile(), self.toolchain)?;
        plain.cargo = plain.cargo.with(locked.then_some("--locked"));
        let (graph, before) = (plain.resolve()?, plain.locked()?);
        graph.refuse_fast(&plain, &workspace.members)?;
        let mut gpuis = graph.own_gpuis(&workspace.members);
        ensure!(
            !gpuis.is_empty(),
            "nothing in {} {NO_GPUI}",
            workspace.root.display()
        );
        // The same version from a registry gives way to a fork, since a lockfile holds only one copy of it.
        gpuis.sort_by_key(|gpui| gpui.source_id().is_some_and(project::is_crates_io));

        let is_vendored = outside_vendor::is_needed(&graph);
        let mut made = Made {
            // A project's vendored sources lack Subsecond.
            is_patchable: self.builder.patcher.is_some() && !is_vendored,
            ..Made::default()
        };
        let bridge = self
            .cache
            .store("gpui-mcp", &self.builder.carried.workspace()?)?;
        let mut patches = Patches::default();
        let mut lock: DocumentMut = std::fs::read_to_string(&plain.lockfile)?.parse()?;
        let mut copies = BTreeMap::new();
        let own = gpuis.iter().map(|gpui| (*gpui, None));
        for (package, companion) in own.chain(companions(&graph)) {
            let name = package.name.as_str();
            let key = (name, &package.version);
            if let Entry::Vacant(place) = copies.entry(key) {
                let bridge = companion.is_none().then_some(&*bridge);
                match (self.copy(package, &before, bridge, &mut made), companion) {
                    (Ok(Some(dir)), _) => place.insert(dir),
                    (Ok(None), _) => continue,
                    (Err(error), None) => return Err(error),
                    (Err(error), Some(companion)) => {
                        made.warnings.push(companion.stays_unpatched(name, &error));
                        continue;
                    }
                };
                lockfile::set_source(&mut lock, &Locked::of(package), None);
            }
            for (source, entry) in self.tables(&graph, package)? {
                patches.add(&source, &entry, name, &copies[&key]);
            }
        }
        if is_vendored {
            outside_vendor::add(self, &plain, &bridge, &mut patches)?;
        }

        files::write(&folder.config(), patches.text().as_bytes())?;
        let mut bridged = workspace.relocked(&folder.lockfile(), self.toolchain)?;
        files::write(&bridged.lockfile, lock.to_string().as_bytes())?;
        bridged.cargo = (bridged
            .cargo
            .with([Path::new("--config"), &folder.config()]))
        .with(["--config", "resolver.incompatible-rust-versions='fallback'"]);
        let graph = bridged.resolve_with_bridge()?;
        let mut strays = graph.own_gpuis(&workspace.members);
        strays.retain(|gpui| copies.values().all(|copy| copy != gpui.dir()));
        ensure!(
            strays.is_empty(),
            "cargo would build on {}, and not on its patched copy; a [patch] or [replace] of the project's is in the way",
            project::describe(&strays)
        );
        let moved = lockfile::moved(&before, &bridged.locked()?);
        if has_lockfile && !moved.is_empty() {
            made.warnings.push(format!(
                "the locked versions do not build with GPUI and the bridge, so this build moves {}",
                moved.join(", ")
            ));
        }

        let manifest = std::fs::read_to_string(workspace.manifest())?.parse()?;
        let names = BTreeSet::from_iter(gpuis.iter().map(|gpui| gpui.name.as_str()));
        let present = Vec::from_iter(graph.packages().iter().map(|own| own.name.as_str()));
        let profile = profile::settings(&manifest, &Vec::from_iter(names), &present);
        files::write(&folder.config(), (patches.text() + &profile).as_bytes())?;

        for package in graph.packages().iter().filter(|own| own.source.is_none()) {
            // Any manifest above may be the one that it inherits from.
            let above = package.dir().ancestors();
            made.watched.extend(above.map(|dir| dir.join("Cargo.toml")));
            let mut kinds = package.targets.iter().flat_map(|own| &own.crate_types);
            made.has_dynamic_library |=
                kinds.any(|kind| matches!(kind, CrateType::CDyLib | CrateType::DyLib));
        }
        made.watched.extend([folder.config(), folder.lockfile()]);
        Ok(made)
    }

    /// Stores a patched copy of `package`, which starts the `bridge` if there is one. Nothing for
    /// a companion that the project has patched already, or that has nothing to patch.
    fn copy(
        &self,
        package: &Package,
        locked: &[Locked],
        bridge: Option<&Path>,
        made: &mut Made,
    ) -> Result<Option<PathBuf>> {
        let Builder {
            catalog, carried, ..
        } = self.builder;
        let (name, dir) = (package.name.as_str(), package.dir());
        let is_local = package.source.is_none();
        let record = if is_local { Record::read(dir)? } else { None };
        if record.is_some() && bridge.is_none() {
            return Ok(None);
        }
        self.workspace.refuse_member(name, dir)?;
        let source = Source::read(&Locked::of(package), dir, &self.cache.place(name, "any"))?;
        if Companion::named(name).is_some_and(|companion| !companion.is_in(&source)) {
            return Ok(None);
        }
        (self.say)(&status("Patching", format!("{name} v{}", package.version)));
        if is_local {
            // A folder's own time tells of a new file.
            let paths = source.files.keys().map(|path| dir.join(path));
            for path in paths.collect::<Vec<_>>() {
                made.watched.extend(path.parent().map(Path::to_owned));
                made.watched.insert(path);
            }
        }
        let mut files: Files = match record {
            Some(record) if record.outdated(catalog).is_some() => bail!(
                "the patched copy in {} was made by another version of gpui-mcp; run `gpui-mcp init`",
                self.workspace.show(dir)
            ),
            Some(_) => source.files,
            None => {
                let mut catalog = catalog.clone();
                // Only on Linux does a build need them, and they move locked versions.
                (catalog.rules.caps).retain(|_| self.toolchain.host.contains("-linux-"));
                let source = source.beside(if bridge.is_some() { locked } else { &[] });
                let copy = PatchedCopy::new(&catalog, source, &[], &[])?;
                made.warnings.extend(copy.warnings);
                copy.files
            }
        };
        if let Some(bridge) = bridge {
            (carried.implant(catalog, &mut files, bridge))
                .with_context(|| format!("cannot put the bridge into {name}"))?;
            made.is_patchable = made.is_patchable && patchable::turn_on(&mut files)?;
        }
        self.cache.store(name, &files).map(Some)
    }

    /// The `[patch]` tables through which `package` is reached, each with the key to use. With the
    /// key of one of the project's own entries, ours replaces that.
    fn tables(&self, graph: &Graph, package: &Package) -> Result<Vec<(String, String)>> {
        let name = package.name.as_str();
        let root = std::fs::read_to_string(self.workspace.manifest())?;
        let root: DocumentMut = root.parse()?;
        let mut tables = Vec::new();
        for (source, table) in entries(root.get("patch")) {
            let is_it = |(key, item): &(&str, &Item)| package_name(key, item) == name;
            let own = entries(Some(table)).filter(is_it);
            tables.extend(own.map(|(key, _)| (source.to_owned(), key.to_owned())));
        }
        let table = |needed: &Dependency| match needed.source.as_ref().map(|id| &*id.repr) {
            None => project::folder_url(package).map(str::to_owned),
            Some(id) if project::is_crates_io(id) => Some(CRATES_IO.to_owned()),
            Some(id) => Some(match GitSource::parse(id) {
                Some(git) => git.url,
                None => id.trim_start_matches("registry+").to_owned(),
            }),
        };
        let declared = graph.dependents(package).flat_map(|own| &own.dependencies);
        let sources = declared
            .filter(|needed| needed.name == name)
            .filter_map(table);
        tables.extend(sources.map(|source| (source, name.to_owned())));
        Ok(tables)
    }
}

/// Those of the systems that are built for. Kit draws its menus itself on Linux.
fn companions(graph: &Graph) -> Vec<(&Package, Option<Companion>)> {
    let kinds = graph
        .packages()
        .iter()
        .map(|package| (package, Companion::named(&package.name)));
    let mut all = Vec::from_iter(kinds.filter(|(_, kind)| kind.is_some()));
    let is_native = |kind| matches!(kind, Some(Companion::DirectX | Companion::Metal));
    if !all.iter().any(|(_, kind)| is_native(*kind)) {
        all.retain(|(_, kind)| *kind != Some(Companion::Kit));
    }
    all
}
