//! `gpui-mcp.toml`: the apps that may be launched, and the folder that flows and baselines are under.

mod from_cargo;

use crate::{args::quote::word, store::text_file};
use gpui_mcp_protocol::{Result, bail, error};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};
use toml::Spanned;

const FILE: &str = "gpui-mcp.toml";
const VERSION: i64 = 1;
const MANIFEST: &str = "Cargo.toml";
/// As a command's first word, it means the running server, wherever that is installed.
const SERVER: &str = "gpui-mcp";
const EXAMPLE: &str = "[apps.my-app] with command = [\"gpui-mcp\", \"cargo\", \"run\"]";
/// How long an app may take from the end of its build to its first window.
pub const STARTUP: Duration = Duration::from_secs(60);

/// The contents of a `gpui-mcp.toml`. A cargo project without one is as if it had an empty one.
pub struct Config {
    /// That file, or the project's `Cargo.toml`.
    path: PathBuf,
    apps: BTreeMap<String, Entry>,
    /// For the apps that say nothing of their own.
    home: HomeChoice,
}

/// Read first, since a later version may have keys that this one would refuse.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    apps: BTreeMap<String, Entry>,
    home_template: Option<Spanned<PathBuf>>,
    real_home: Option<bool>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `command`")]
struct Entry {
    command: Spanned<toml::Value>,
    cwd: Option<PathBuf>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    startup_timeout_s: Option<std::num::NonZeroU32>,
    home_template: Option<Spanned<PathBuf>>,
    real_home: Option<bool>,
    #[serde(skip)]
    home: HomeChoice,
}

/// Which home folder an app gets.
#[derive(Clone, Debug, PartialEq)]
pub enum HomeChoice {
    /// A temporary one, with a copy of this folder's contents.
    Scratch(Option<PathBuf>),
    /// The person's own.
    Real,
}

impl Default for HomeChoice {
    fn default() -> Self {
        Self::Scratch(None)
    }
}

impl Entry {
    fn is_example(&self) -> bool {
        self.words()
            .is_some_and(|words| words.contains(&"--example"))
    }

    fn words(&self) -> Option<Vec<&str>> {
        let words = self
            .command
            .get_ref()
            .as_array()?
            .iter()
            .map(toml::Value::as_str);
        let words: Vec<_> = words.collect::<Option<_>>()?;
        words
            .first()
            .is_some_and(|program| !program.is_empty())
            .then_some(words)
    }
}

/// What to start, and how long it may take.
pub struct Recipe {
    pub name: String,
    pub command: Command,
    pub startup: Duration,
    pub home: HomeChoice,
}

impl Config {
    /// Reads what [`Config::locate`] finds.
    pub fn find(named: Option<&Path>, folder: &Path) -> Result<Option<Self>> {
        let Some(path) = Self::locate(named, folder)? else {
            return Ok(None);
        };
        if named.is_some_and(|named| !named.is_dir()) || path.ends_with(FILE) {
            return Self::parse(&text_file::read(&path)?, path).map(Some);
        }
        Ok(Some(Self {
            path,
            apps: BTreeMap::new(),
            home: HomeChoice::default(),
        }))
    }

    /// The named file. Otherwise the nearest one from the named folder, or else `folder`,
    /// upward, and without one the nearest manifest of a cargo package or workspace.
    pub fn locate(named: Option<&Path>, folder: &Path) -> Result<Option<PathBuf>> {
        if let Some(file) = named.filter(|named| !named.is_dir()) {
            let file = std::path::absolute(file)
                .map_err(|cause| error!(Io, "cannot locate {file:?}: {cause}"))?;
            return Ok(Some(file));
        }
        // A working folder that is gone has no configuration.
        let folder = dunce::canonicalize(named.unwrap_or(folder)).ok();
        let nearest = |name: &str| {
            let above = folder.iter().flat_map(|folder| folder.ancestors());
            (above.map(|folder| folder.join(name))).find(|path| path.exists())
        };
        Ok(nearest(FILE).or_else(|| nearest(MANIFEST)))
    }

    /// As [`Config::find`], for work that cannot do without one.
    pub fn require(named: Option<&Path>, folder: &Path) -> Result<Self> {
        Self::find(named, folder)?.ok_or_else(|| {
            let folder = named.unwrap_or(folder);
            let folder = dunce::canonicalize(folder).unwrap_or(folder.into());
            error!(
                NotFound,
                "there is no {FILE} or {MANIFEST} in {} or above it; start gpui-mcp in the app's \
                 folder, or name that with --config",
                folder.display()
            )
        })
    }

    fn parse(text: &str, path: PathBuf) -> Result<Self> {
        let fault = |span: Option<Range<usize>>, cause: &str| {
            let before = text.bytes().take(span.map_or(0, |span| span.start));
            let line = before.filter(|byte| *byte == b'\n').count() + 1;
            error!(InvalidArgument, "{}, line {line}: {cause}", path.display())
        };
        let syntax = |cause: toml::de::Error| fault(cause.span(), cause.message());
        match toml::from_str::<Header>(text).map_err(syntax)?.version {
            None => {
                return Err(fault(
                    None,
                    &format!("it has no version; start it with `version = {VERSION}`"),
                ));
            }
            Some(version) if *version.get_ref() != VERSION => {
                let cause = format!(
                    "it has version {}, and this gpui-mcp reads version {VERSION}; update gpui-mcp",
                    version.get_ref()
                );
                return Err(fault(Some(version.span()), &cause));
            }
            Some(_) => {}
        }
        let contents = toml::from_str::<Contents>(text).map_err(syntax)?;
        let root = path.parent().unwrap_or(&path);
        let choose = |template: &Option<Spanned<PathBuf>>, real, usual: &HomeChoice| {
            Ok(match (template, real) {
                (Some(template), Some(true)) => {
                    let cause = "`home_template` fills a scratch home, and with `real_home` \
                                 there is none; keep one of the two";
                    return Err(fault(Some(template.span()), cause));
                }
                (Some(template), _) => HomeChoice::Scratch(Some(root.join(template.get_ref()))),
                (None, Some(true)) => HomeChoice::Real,
                (None, Some(false)) if *usual == HomeChoice::Real => HomeChoice::default(),
                (None, _) => usual.clone(),
            })
        };
        let (mut apps, empty) = (contents.apps, HomeChoice::default());
        let home = choose(&contents.home_template, contents.real_home, &empty)?;
        for entry in apps.values_mut() {
            entry.home = choose(&entry.home_template, entry.real_home, &home)?;
        }
        if let Some(entry) = apps.values().find(|entry| entry.words().is_none()) {
            let cause = "`command` must be a list of strings, the program and then its arguments, \
                         such as [\"cargo\", \"run\"]";
            return Err(fault(Some(entry.command.span()), cause));
        }
        Ok(Self { path, apps, home })
    }

    /// What `--config` takes in order to find this again.
    pub fn path(&self) -> &Path {
        match self.has_file() {
            true => &self.path,
            false => self.root(),
        }
    }

    pub(crate) fn has_file(&self) -> bool {
        !self.path.ends_with(MANIFEST)
    }

    /// The folder of the file, from which all its paths count.
    pub fn root(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The variables that any of its apps gets.
    pub fn variables(&self) -> impl Iterator<Item = (&String, &String)> {
        self.apps.values().flat_map(|entry| &entry.env)
    }

    /// Where flows are saved.
    pub fn flow_folder(&self) -> PathBuf {
        self.root().join("tests").join("flows")
    }

    /// The home of a program that a Rust test starts: that of the app of its name, or the only one.
    pub(crate) fn home_of(&self, program: &str) -> HomeChoice {
        let only = self.apps.values().next().filter(|_| self.apps.len() == 1);
        let entry = self.apps.get(program).or(only);
        entry.map_or(&self.home, |entry| &entry.home).clone()
    }

    /// The app of this name, or the obvious one. `server` is the running `gpui-mcp`.
    pub fn recipe(&self, name: Option<&str>, server: Option<&Path>) -> Result<Recipe> {
        let path = self.path.display();
        let (apps, mut usual) = match self.apps.is_empty() && self.root().join(MANIFEST).exists() {
            true => from_cargo::apps(self.root(), &self.home)?,
            false => (self.apps.clone(), Vec::new()),
        };
        let names = || apps.keys().map(String::as_str);
        if usual.is_empty() {
            let is_binary = |name: &&str| apps.len() == 1 || !apps[*name].is_example();
            usual = names().filter(is_binary).map(str::to_owned).collect();
        }
        let list = || names().map(word).collect::<Vec<_>>().join(", ");
        let (name, entry) = match (name, &usual[..]) {
            _ if apps.is_empty() && self.has_file() => {
                bail!(NotFound, "{path} lists no app; add {EXAMPLE}")
            }
            _ if apps.is_empty() => {
                bail!(NotFound, "{path} has no binary or example that uses GPUI")
            }
            (None, [only]) => (only, &apps[only]),
            (None, _) => bail!(Ambiguous, "{path} lists several apps; name one: {}", list()),
            (Some(name), _) => apps.get_key_value(name).ok_or_else(|| {
                let near = gpui_mcp_suggest::nearest(name, names());
                let near =
                    near.map_or(".".into(), |near| format!("; did you mean {}?", word(near)));
                error!(
                    NotFound,
                    "{path} has no app {}{near} It lists: {}",
                    word(name),
                    list()
                )
            })?,
        };
        let cwd = entry
            .cwd
            .as_ref()
            .map_or(self.root().into(), |cwd| self.root().join(cwd));
        if !cwd.is_dir() {
            bail!(
                LaunchFailed,
                "{} is not a folder; correct the `cwd` of {} in {path}",
                cwd.display(),
                word(name)
            );
        }
        let words = entry.words().expect("checked by parse");
        // Systems differ on whether a relative program counts from the child's folder.
        let program = Path::new(words[0]);
        let is_path = program.components().count() > 1;
        let mut command = Command::new(match server.filter(|_| words[0] == SERVER) {
            Some(server) => server.into(),
            None if is_path => cwd.join(program),
            None => program.into(),
        });
        command.args(&words[1..]).current_dir(cwd).envs(&entry.env);
        let seconds = entry.startup_timeout_s;
        Ok(Recipe {
            name: name.clone(),
            command,
            home: entry.home.clone(),
            startup: seconds.map_or(STARTUP, |seconds| Duration::from_secs(seconds.get().into())),
        })
    }
}
