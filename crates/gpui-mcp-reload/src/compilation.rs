//! Links a program so that it can take hot patches, and keeps the call of the compiler that made
//! it. A patch is the same call again.

use crate::{
    dep_info,
    sources::{is_rust, resolved, stamp},
};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeSet,
    env,
    ffi::{OsStr, OsString},
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

const WRAPPER: &str = "RUSTC_WORKSPACE_WRAPPER";
const FOLDER_VARIABLE: &str = "GPUI_MCP_COMPILATIONS";
/// Digests of the variables that cargo was given. They may hold secrets, and are not kept.
const GIVEN_VARIABLE: &str = "GPUI_MCP_GIVEN";
/// In the target folder of such programs.
const FOLDER: &str = ".compilations";

/// A patch calls what the program left unused, and finds its own place by `main`. Link-time
/// optimisation would give a function another name in each build.
#[cfg(not(target_os = "macos"))]
const FLAGS: [&str; 3] = [
    "-Clto=off",
    "-Clink-arg=-Wl,--no-gc-sections",
    "-Clink-arg=-Wl,--export-dynamic-symbol,main",
];
#[cfg(target_os = "macos")]
const FLAGS: [&str; 3] = [
    "-Clto=off",
    "-Clink-dead-code",
    "-Clink-arg=-Wl,-exported_symbol,_main",
];

#[derive(Serialize, Deserialize)]
pub(crate) struct Compilation {
    pub folder: PathBuf,
    /// The compiler, and its arguments.
    pub words: Vec<String>,
    /// Those that cargo added.
    pub variables: Vec<(String, String)>,
}

/// Has `cargo`, which puts its programs under `target`, compile them through `server`. A wrapper
/// of the user's stays, and the programs then take no patches.
pub fn make_patchable(cargo: &mut Command, server: &Path, target: &Path) {
    if env::var_os(WRAPPER).is_none_or(|own| own.is_empty() || own == server) {
        let given = Vec::from_iter(env::vars_os().map(|(name, value)| digest(&name, &value)));
        cargo.env(WRAPPER, server);
        cargo.env(FOLDER_VARIABLE, target.join(FOLDER));
        cargo.env(GIVEN_VARIABLE, given.join(" "));
    }
}

/// A third of a small rebuild's time goes to page faults. The compiler has jemalloc, and `dx` the
/// system's allocator.
pub(crate) fn use_huge_pages(command: &mut Command) {
    let settings = [
        ("MALLOC_CONF", "thp:always"),
        ("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"),
    ];
    // Without them, jemalloc would complain.
    if Path::new("/sys/kernel/mm/transparent_hugepage").exists() {
        command.envs(
            settings
                .into_iter()
                .filter(|(name, _)| env::var_os(name).is_none()),
        );
    }
}

fn digest(name: &OsStr, value: &OsStr) -> String {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    format!("{:x}", hasher.hash_one((name, value)))
}

pub(crate) fn compile(rustc: &OsString, arguments: &[OsString]) -> Result<ExitCode> {
    let compilation = Compilation::of_app(rustc, arguments);
    let mut command = Command::new(rustc);
    command.args(arguments);
    if compilation.is_some() {
        use_huge_pages(command.args(FLAGS));
    }
    let status = command.status().context("cannot run the compiler")?;
    if let Some((compilation, folder)) = compilation.zip(env::var_os(FOLDER_VARIABLE)) {
        let output = compilation.output().context("it has no output")?;
        let file = Path::new(&folder).join(output.file_name().unwrap_or_default());
        fs::create_dir_all(folder)?;
        fs::write(file, serde_json::to_vec(&compilation)?)?;
    }
    Ok(crate::exit_code(status))
}

impl Compilation {
    /// Nothing for a library, a test, a build script, or a build without debug assertions, in
    /// which GPUI calls no patch.
    fn of_app(rustc: &OsString, arguments: &[OsString]) -> Option<Self> {
        let words = [rustc].into_iter().chain(arguments);
        let words = words.map(|word| word.to_str());
        let words = words
            .chain(FLAGS.map(Some))
            .map(|word| word.map(str::to_owned));
        let given = env::var(GIVEN_VARIABLE).ok()?;
        let given = BTreeSet::from_iter(given.split(' '));
        let added = env::vars_os().filter(|(name, value)| !given.contains(&*digest(name, value)));
        let added = added.filter(|(name, _)| name != "CARGO_MAKEFLAGS" && name != GIVEN_VARIABLE);
        let text = |text: OsString| text.into_string().ok();
        let it = Self {
            folder: env::current_dir().ok()?,
            words: words.collect::<Option<_>>()?,
            variables: (added.filter_map(|(name, value)| text(name).zip(text(value)))).collect(),
        };
        let has_assertions = match it.setting("debug-assertions=") {
            Some(value) => value == "on",
            None => it.setting("opt-level=").is_none(),
        };
        let is_app = it.values("--crate-type").eq(["bin"])
            && env::var_os("CARGO_BIN_NAME").is_some()
            && it.setting("--emit=")?.contains("link")
            && it.values("--target").next().is_none()
            && !it
                .words
                .iter()
                .any(|word| word.starts_with("lto") && word != "lto=off");
        (is_app && has_assertions && it.output().is_some()).then_some(it)
    }

    /// The one that made `program`, which cargo has put in a target folder.
    pub fn of_program(program: &Path) -> Option<Self> {
        let mut folders = program.ancestors().map(|folder| folder.join(FOLDER));
        let files = folders
            .find_map(|folder| fs::read_dir(folder).ok())?
            .flatten();
        let read = |file: fs::DirEntry| serde_json::from_slice(&fs::read(file.path()).ok()?).ok();
        let made_it = |it: &Self| it.output().and_then(|path| stamp(&path)) == stamp(program);
        files.filter_map(read).find(made_it)
    }

    fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        let pairs = self.words.windows(2).filter(move |pair| pair[0] == flag);
        pairs.map(|pair| &*pair[1])
    }

    fn setting(&self, start: &str) -> Option<&str> {
        self.words.iter().find_map(|word| word.strip_prefix(start))
    }

    fn output(&self) -> Option<PathBuf> {
        let name = self.values("--crate-name").next()?;
        let name = name.to_owned() + self.setting("extra-filename=").unwrap_or_default();
        Some(Path::new(self.values("--out-dir").next()?).join(name))
    }

    /// The Rust files of the program's own crate, and those that a library of its compiles too.
    pub fn files(&self) -> Option<(BTreeSet<PathBuf>, BTreeSet<PathBuf>)> {
        let files = |output: &Path| {
            let all = dep_info::sources_of(output).into_iter().flatten();
            all.filter(|path| is_rust(path))
                .map(|path| self.folder.join(path))
        };
        let own = BTreeSet::from_iter(files(&self.output()?).map(|path| resolved(&path)));
        let libraries = self.values("--extern").filter_map(|library| {
            let path = Path::new(library.split_once('=')?.1);
            Some(path.with_file_name(path.file_name()?.to_str()?.strip_prefix("lib")?))
        });
        let others = libraries.flat_map(|output| Vec::from_iter(files(&output)));
        let shared = others
            .map(|path| resolved(&path))
            .filter(|path| own.contains(path));
        let shared = shared.collect();
        (!own.is_empty()).then_some((own, shared))
    }

    /// The words that leave its object files in `folder`, and nothing where cargo looks.
    pub fn words_into(&self, folder: &Path) -> Vec<String> {
        let mut words = self.words.clone();
        if let Some(flag) = words.iter().position(|word| word == "--out-dir") {
            words[flag + 1] = folder.to_string_lossy().into();
        }
        words.push("-Csave-temps".into());
        words
    }
}
