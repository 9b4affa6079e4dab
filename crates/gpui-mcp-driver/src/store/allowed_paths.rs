//! The folders from which an app may be given files, and how a path is held to them.

use crate::{options::Options, store::config::Config, tree::effects::address};
use gpui_mcp_protocol::{Result, bail, error};
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Each without links.
pub struct AllowedPaths {
    project: PathBuf,
    /// The app's scratch home.
    home: Option<PathBuf>,
    others: Vec<PathBuf>,
}

pub fn shown(path: &Path) -> String {
    address(&path.to_string_lossy())
}

/// Where a path leads, though its end may not exist, or be a link to what does not.
fn resolve(path: &Path, links: usize) -> Option<PathBuf> {
    if let Ok(real) = dunce::canonicalize(path) {
        return Some(real);
    }
    let folder = resolve(path.parent()?, links)?;
    let path = folder.join(path.file_name()?);
    match path.read_link() {
        Ok(target) => resolve(&folder.join(target), links.checked_sub(1)?),
        Err(_) => Some(path),
    }
}

impl AllowedPaths {
    pub fn new(options: &Options, home: Option<&Path>) -> Result<Self> {
        let real = |folder: &Path| {
            dunce::canonicalize(folder)
                .map_err(|cause| error!(Io, "cannot find the folder {}: {cause}", shown(folder)))
        };
        let config = Config::find(options.config.as_deref(), ".".as_ref())?;
        let own = options.config.as_deref().unwrap_or(".".as_ref());
        let others = options.allowed_paths.iter().map(|folder| real(folder));
        Ok(Self {
            project: real(config.as_ref().map_or(own, Config::root))?,
            home: home.map(real).transpose()?,
            others: others.collect::<Result<_>>()?,
        })
    }

    fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        // Some clients start a server in the root of the file system.
        let project = Some(&self.project).filter(|project| project.parent().is_some());
        project.into_iter().chain(&self.home).chain(&self.others)
    }

    /// The path that the app is to get.
    pub fn check(&self, given: &str) -> Result<PathBuf> {
        let quoted = address(given);
        if given.is_empty() || given.contains('\0') {
            bail!(InvalidArgument, "{quoted} is not a path");
        }
        let path = match (Path::new(given).strip_prefix("~"), &self.home) {
            (Err(_), _) => self.project.join(given),
            (Ok(inside), Some(home)) => home.join(inside),
            (Ok(_), None) => bail!(
                Denied,
                "in {quoted}, `~` is the app's scratch home, and only an app from launch_app has one"
            ),
        };
        let real = resolve(&path, MOST_LINKS);
        let is_allowed = |real: &PathBuf| self.folders().any(|folder| real.starts_with(folder));
        // Of a path that leads nowhere, the part that does says whose it is.
        let start = path
            .ancestors()
            .find_map(|start| resolve(start, MOST_LINKS));
        if !start.as_ref().is_some_and(is_allowed) {
            let folders = Vec::from_iter(self.folders().map(|folder| shown(folder)));
            bail!(
                Denied,
                "{quoted} leads outside the allowed folders ({}); put the file there, or ask the person to start the server with --allow-path",
                folders.join(", ")
            );
        }
        real.ok_or_else(|| {
            error!(
                InvalidArgument,
                "{quoted} leads through a folder that does not exist, or a loop of links"
            )
        })
    }

    /// A spelling of a checked path that holds on another machine, and for another scratch home.
    pub fn durable(&self, given: &str, real: &Path) -> String {
        let under = |folder: &Path, start: &str| {
            let parts = real
                .strip_prefix(folder)
                .ok()?
                .components()
                .map(Component::as_os_str);
            let parts = parts
                .map(|part| part.to_str())
                .collect::<Option<Vec<_>>>()?;
            Some([&[start], &parts[..]].concat().join("/"))
        };
        let absolute = Path::new(given).is_absolute();
        let at_home = self.home.as_ref().and_then(|home| under(home, "~"));
        let spelling = at_home
            .or_else(|| under(&self.project, "."))
            .filter(|_| absolute);
        spelling.unwrap_or_else(|| given.into())
    }
}
