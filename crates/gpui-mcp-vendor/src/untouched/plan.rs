//! What a project's preparation found. It is kept, since resolving and patching take seconds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use cargo_metadata::Metadata;
use semver::Version;
use serde::{Deserialize, Serialize};

use super::arguments::Arguments;
use super::cache::ProjectFolder;
use super::overlay::Made;
use super::{Builder, PROGRAMS};
use crate::cargo::{self, Toolchain};
use crate::{files, record};

const FILE: &str = "plan.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    /// The digest of the inputs that are known beforehand.
    key: String,
    /// The inputs that only the preparation finds, and what it wrote.
    watched: BTreeMap<PathBuf, Stamp>,
    pub programs: PathBuf,
    /// Where crates are compiled: if it can be, where plain cargo has compiled most of them.
    pub build: Option<PathBuf>,
    /// Its GPUI takes hot patches.
    pub is_patchable: bool,
    pub warnings: Vec<String>,
}

/// Nothing for a file that is missing.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

pub(super) fn key(
    builder: &Builder,
    arguments: &Arguments,
    toolchain: &Toolchain,
    metadata: &Metadata,
) -> Result<String> {
    let cargo = arguments.cargo();
    let folders = cargo.dir.ancestors().map(|dir| dir.join(".cargo"));
    let configs = (folders.chain(cargo::home()))
        .flat_map(|dir| [dir.join("config.toml"), dir.join("config")]);
    let project = ["Cargo.toml", "Cargo.lock"].map(|name| metadata.workspace_root.join(name));
    let inputs = (configs.chain(arguments.settings.clone())).chain(project.map(Into::into));
    let contents = inputs.filter_map(|path| Some(record::digest(&fs::read(path).ok()?)));
    // The default members depend on the working folder, and decide nothing here.
    let Metadata {
        packages,
        target_directory,
        build_directory,
        ..
    } = metadata;
    let all = format!(
        "{:?}",
        (
            std::env::current_exe().ok().and_then(|own| stamp(&own)),
            [&builder.catalog.files, &builder.carried.0].map(record::digest_of_all),
            (&cargo.flags, &cargo.targets, arguments.locked, toolchain),
            (
                packages,
                target_directory,
                build_directory,
                &builder.patcher
            ),
            contents.collect::<Vec<_>>(),
        )
    );
    Ok(record::digest(all.as_bytes()))
}

impl Plan {
    pub fn new(key: String, made: Made, metadata: &Metadata, toolchain: &Toolchain) -> Plan {
        // Cargo tells two builds of a crate apart by a hash in the file's name. Some have none, and
        // each build would replace the other's.
        let all_hashed = !made.has_dynamic_library && !toolchain.host.ends_with("-msvc");
        // Before Rust 1.91 cargo has no build folder apart from the target folder.
        let build = metadata.build_directory.as_ref();
        let build = build.filter(|_| toolchain.version >= Version::new(1, 91, 0));
        let build = build.map(|build| match all_hashed {
            true => build.into(),
            false => build.join(PROGRAMS).into(),
        });
        let watched = made.watched.into_iter();
        Plan {
            key,
            watched: watched.map(|path| (path.clone(), stamp(&path))).collect(),
            programs: metadata.target_directory.join(PROGRAMS).into(),
            build,
            is_patchable: made.is_patchable,
            warnings: made.warnings,
        }
    }

    /// The plan in `folder`, unless something has changed since it was made.
    pub fn read(folder: &ProjectFolder, key: &str) -> Option<Plan> {
        let plan: Plan = serde_json::from_slice(&fs::read(folder.path.join(FILE)).ok()?).ok()?;
        let unchanged = plan.watched.iter().all(|(path, was)| stamp(path) == *was);
        (plan.key == key && unchanged).then_some(plan)
    }

    /// Before the folder's other files are rewritten, in case that is never finished.
    pub fn forget(folder: &ProjectFolder) -> Result<()> {
        files::write(&folder.path.join(FILE), b"")
    }

    pub fn write(&self, folder: &ProjectFolder) -> Result<()> {
        files::write(&folder.path.join(FILE), &serde_json::to_vec(self)?)
    }
}
