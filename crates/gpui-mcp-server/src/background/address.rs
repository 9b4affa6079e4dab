//! Where a project's background server is found: a record in a folder for this user alone.

use anyhow::Context;
use gpui_mcp_protocol::discovery::Folder;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    path::{Path, PathBuf},
};

const VERSION: u32 = 1;
const EXTENSION: &str = "server";

/// Later versions must keep these fields, with which they stop a server of this one.
#[derive(Deserialize, Serialize)]
pub struct Record {
    version: u32,
    pub pid: u32,
    pub endpoint: String,
}

/// One server's. Flags such as `--read-only` hold for a whole session, so they are a part of it.
pub struct Address {
    pub project: PathBuf,
    pub flags: Vec<OsString>,
    discovery: Folder,
}

impl Address {
    pub fn new(project: PathBuf, flags: Vec<OsString>) -> anyhow::Result<Self> {
        Ok(Self {
            project,
            flags,
            discovery: Folder::from_env()?,
        })
    }

    pub fn discovery(&self) -> &Folder {
        &self.discovery
    }

    /// Makes the folder of records, or checks that no other user can have written in it.
    pub fn folder(&self) -> anyhow::Result<Folder> {
        self.discovery.create()?;
        let folder = Folder::at(self.folder_path());
        folder.create()?;
        Ok(folder)
    }

    fn folder_path(&self) -> PathBuf {
        self.discovery.path().join("shell")
    }

    fn project_digest(&self) -> String {
        digest([self.project.as_os_str()])
    }

    pub fn record_path(&self) -> PathBuf {
        let flags = digest(self.flags.iter().map(OsString::as_os_str));
        let name = format!("{}-{flags}.{EXTENSION}", self.project_digest());
        self.folder_path().join(name)
    }

    /// The records of the project's servers, whatever their flags.
    pub fn all_record_paths(&self) -> Vec<PathBuf> {
        let start = self.project_digest();
        let entries = fs::read_dir(self.folder_path()).into_iter().flatten();
        let entries = entries
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&start));
        entries.map(|entry| entry.path()).collect()
    }

    /// Whoever holds this may start a server.
    pub fn lock(&self) -> anyhow::Result<File> {
        let path = self.folder()?.path().join("starting.lock");
        let locked = File::create(&path).and_then(|file| file.lock().map(|()| file));
        locked.with_context(|| format!("io: cannot lock {}", path.display()))
    }
}

impl Record {
    pub fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    /// Says that this process listens at `endpoint`.
    pub fn publish(path: &Path, endpoint: &str) -> anyhow::Result<()> {
        let record = Self {
            version: VERSION,
            pid: std::process::id(),
            endpoint: endpoint.into(),
        };
        let draft = crate::output_file::draft(path, &serde_json::to_vec(&record)?)?;
        let placed = draft.persist(path).map(drop);
        placed.map_err(|cause| crate::output_file::cannot_write(path, &cause.error))
    }

    /// Removes the record at `path` and its socket.
    pub fn withdraw(path: &Path) {
        let record = Self::read(path);
        let _ = fs::remove_file(path);
        // A pipe ends with its process.
        if let Some(record) = record.filter(|_| cfg!(unix)) {
            let _ = fs::remove_file(record.endpoint);
        }
    }
}

fn digest<'a>(parts: impl IntoIterator<Item = &'a OsStr>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part.as_encoded_bytes());
        hasher.update([0]);
    }
    format!("{:x}", hasher.finalize())[..16].into()
}
