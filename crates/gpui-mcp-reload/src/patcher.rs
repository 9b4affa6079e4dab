//! Has `dx` make a hot patch for one running program, when asked and never on its own.
//!
//! `dx serve` would patch at each save, whatever had changed. `dx tools hotpatch` makes one patch
//! and ends. It runs in an empty package, so that it neither reads nor writes the user's project.
//! It starts early, reads the program's symbols, and then waits: the `rustc` that it calls is us.

use crate::{Crate, Dx, Edit, Sources, compilation::Compilation, sources::resolved};
use anyhow::{Context, Result, bail, ensure};
use gpui_mcp_launch::Process;
use gpui_mcp_protocol::{JUMPS_EXTENSION, PATCHES_VARIABLE, SourceLine};
use serde::Deserialize;
use serde_json::json;
use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    ffi::OsString,
    fs::{self, File},
    io::{Seek, Write},
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
    sync::Arc,
    time::Duration,
};

const MANIFEST: &str = "[package]\nname = \"app\"\nedition = \"2021\"\n\n[workspace]\n";
const LOCKFILE: &str = "version = 4\n\n[[package]]\nname = \"app\"\nversion = \"0.0.0\"\n";
/// Locked while the compiler is to wait.
const GATE: &str = "gate";
const ANSWER: &str = "answer";
const OBJECTS: &str = "objects";
const OWN_BUILD: Duration = Duration::from_secs(20);

pub struct Patcher {
    dx: Dx,
    /// The one that the app loads patches from. It is removed with this.
    folder: PathBuf,
    program: PathBuf,
    main_address: u64,
    compilation: Compilation,
    variables: BTreeMap<OsString, OsString>,
    /// The program's own crate, as the app now runs it.
    code: Crate,
    /// The files that another crate has too.
    shared: BTreeSet<PathBuf>,
    /// `dx` patches only in a package that it has built.
    own_build: Option<Process>,
    waiting: Option<(Arc<Process>, File)>,
}

/// A library that the app can load, with the file of its jumps beside it.
pub struct Patch {
    pub library: PathBuf,
    /// The address of `main` in its file.
    pub main: u64,
}

#[derive(Deserialize)]
struct JumpTable {
    lib: PathBuf,
    map: BTreeMap<u64, u64>,
    aslr_reference: u64,
    new_base_address: u64,
}

impl Patcher {
    /// `variables` are those of the app's launch. The error says why it can take no patch.
    pub fn new(
        server: &Path,
        folder: &Path,
        (program, main_address): (&Path, u64),
        variables: BTreeMap<OsString, OsString>,
    ) -> Result<Self> {
        let dx = Dx::find().map_err(anyhow::Error::msg)?;
        let unfit = "`gpui-mcp cargo` did not link the app for hot patches";
        let compilation = Compilation::of_program(program).context(unfit)?;
        let (own, shared) = compilation.files().context(unfit)?;
        let patcher = Self {
            dx,
            folder: folder.into(),
            program: program.into(),
            main_address,
            compilation,
            variables,
            code: Crate::new(read(&own)?),
            shared,
            own_build: None,
            waiting: None,
        };
        fs::create_dir_all(folder.parent().unwrap_or(folder))?;
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.recursive(false).create(folder)?;
        for inner in ["src", "bin"] {
            fs::create_dir(folder.join(inner))?;
        }
        fs::write(folder.join("Cargo.toml"), MANIFEST)?;
        fs::write(folder.join("Cargo.lock"), LOCKFILE)?;
        fs::write(folder.join("src/main.rs"), "fn main() {}")?;
        #[cfg(unix)]
        std::os::unix::fs::symlink(server, folder.join("bin/rustc"))?;
        #[cfg(not(unix))]
        fs::copy(server, folder.join("bin/rustc.exe"))?;
        Ok(patcher)
    }

    /// What the `changed` files change. The error says why a patch would not do.
    pub fn judge(&mut self, changed: &BTreeSet<PathBuf>, sources: &Sources) -> Result<Edit> {
        ensure!(
            !sources.has_doubts(),
            "a file was saved during its last build"
        );
        let is_own = |path: &&PathBuf| self.code.has(path) && !self.shared.contains(*path);
        if let Some(other) = changed.iter().find(|path| !is_own(path)) {
            let other = sources.show(other);
            bail!("{other} changed, which is new, or no Rust file of the program's own crate");
        }
        let edit = self.code.compare(read(changed)?);
        edit.map_err(|(path, why)| anyhow::anyhow!("in {}, {why}", sources.show(&path)))
    }

    /// Starts `dx`, unless it waits already.
    pub fn prepare(&mut self) -> Result<Arc<Process>> {
        if let Some((process, _)) = &self.waiting {
            return Ok(process.clone());
        }
        let folder = &self.folder;
        let gate = File::create(folder.join(GATE))?;
        gate.lock()?;
        let _ = fs::remove_dir_all(folder.join(OBJECTS));
        fs::create_dir(folder.join(OBJECTS))?;

        let mut variables = self.variables.clone();
        let added = self.compilation.variables.iter();
        variables.extend(added.map(|(name, value)| (name.into(), value.into())));
        let path = variables.entry("PATH".into()).or_default();
        *path = env::join_paths(
            [folder.join("bin")]
                .into_iter()
                .chain(env::split_paths(path)),
        )?;
        variables.insert(PATCHES_VARIABLE.into(), folder.into());
        let texts = variables
            .iter()
            .filter_map(|(name, value)| name.to_str().zip(value.to_str()));
        let start = [
            "rustc".into(),
            self.compilation.folder.to_string_lossy().into(),
        ];
        let words = [
            &start[..],
            &self.compilation.words_into(&folder.join(OBJECTS)),
        ]
        .concat();
        let build = json!({
            "path": folder, "exe": self.program, "rustc_args": words,
            "rustc_envs": Vec::from_iter(texts), "link_args": [], "assets": [],
        });
        let mut input = tempfile::tempfile()?;
        input.write_all(build.to_string().as_bytes())?;
        input.rewind()?;

        if self.own_build.is_none() {
            let mut dx = self.command(&["build", "--fat-binary"], "build");
            dx.stdin(Stdio::null()).stdout(Stdio::null());
            self.own_build = Some(Process::spawn_redirected(dx, folder)?);
        }
        let mut dx = self.command(&["tools", "hotpatch"], "patch");
        dx.args(["--aslr-reference", &self.main_address.to_string()]);
        dx.stdin(input).stdout(File::create(folder.join(ANSWER))?);
        let process = Arc::new(Process::spawn_redirected(dx, folder)?);
        self.waiting = Some((process.clone(), gate));
        Ok(process)
    }

    /// All that it writes stays in our folder.
    fn command(&self, words: &[&str], session: &str) -> Command {
        let (mut dx, folder) = (self.dx.command(), &self.folder);
        dx.args(words)
            .args(["--offline", "--json-output", "--skip-assets"]);
        dx.arg("--session-cache-dir").arg(folder.join(session));
        // It writes its variables to a file, so it gets none that the app was not to see.
        for (name, _) in env::vars_os().filter(|(name, _)| !self.variables.contains_key(name)) {
            dx.env_remove(name);
        }
        dx.env("DX_HOME", folder);
        crate::compilation::use_huge_pages(&mut dx);
        for name in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
            dx.env(name, folder.join("target"));
        }
        dx.env("RUSTC_WRAPPER", "")
            .current_dir(folder)
            .stderr(Stdio::null());
        dx
    }

    /// Lets the compiler read the sources. The patch is ready when the process has ended.
    pub fn begin(&mut self) -> Result<Arc<Process>> {
        let process = self.prepare()?;
        let ended = self
            .own_build
            .as_ref()
            .and_then(|build| build.wait(OWN_BUILD));
        ensure!(ended.is_some(), "dx has not started in {OWN_BUILD:?}");
        if let Some((_, gate)) = self.waiting.take() {
            gate.unlock()?;
        }
        Ok(process)
    }

    /// What the last `dx` made.
    pub fn patch(&self, sources: &Sources) -> Result<Patch> {
        // The patch is linked against the file, and must fit the process.
        ensure!(
            sources.has_its_program(),
            "its program has been built again"
        );
        #[derive(Deserialize)]
        enum Said {
            Hotpatch { jump_table: JumpTable },
            Error { message: String },
        }
        #[derive(Deserialize)]
        struct Line {
            json: String,
        }
        let answer = fs::read_to_string(self.folder.join(ANSWER))?;
        let line = serde_json::from_str::<Line>(answer.lines().last().unwrap_or_default());
        let said = line.and_then(|line| serde_json::from_str(&line.json));
        let table = match said.ok().context("dx made no patch")? {
            Said::Hotpatch { jump_table } => jump_table,
            Said::Error { message } => {
                let cause = message
                    .split_once(": ")
                    .map_or(&*message, |(_, cause)| cause);
                bail!(
                    "dx made no patch: {}",
                    cause.lines().next().unwrap_or_default()
                )
            }
        };
        let slide = self.main_address - table.aslr_reference;
        let addresses = table.map.iter().flat_map(|(old, new)| [old + slide, *new]);
        let jumps = Vec::from_iter(addresses.flat_map(u64::to_le_bytes));
        fs::write(table.lib.with_extension(JUMPS_EXTENSION), jumps)?;
        Ok(Patch {
            library: table.lib,
            main: table.new_base_address,
        })
    }

    /// Takes it that the app runs the `edit` now, unless it has drawn something of it at one of the
    /// places that are still `old`.
    pub fn accept(&mut self, edit: Edit, old: &[SourceLine]) -> Result<()> {
        for SourceLine { file, line } in old {
            let path = resolved(&self.compilation.folder.join(file));
            ensure!(
                !edit.replaces(&path, *line as usize),
                "after a hot patch, old code still drew {file}:{line}"
            );
        }
        self.code = edit.into_crate();
        Ok(())
    }
}

impl Drop for Patcher {
    fn drop(&mut self) {
        // Before the gate opens.
        self.waiting.as_ref().map(|(process, _)| process.stop());
        self.own_build = None;
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn read(paths: &BTreeSet<PathBuf>) -> Result<BTreeMap<PathBuf, String>> {
    let text = |path: &PathBuf| {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {path:?}"))?;
        Ok((path.clone(), text))
    };
    paths.iter().map(text).collect()
}

/// What `dx` calls as `rustc`. `words` are the working folder and the real command.
pub(crate) fn compile_when_told(words: &[OsString]) -> Result<ExitCode> {
    let ([working, rustc, arguments @ ..], Some(folder)) = (words, env::var_os(PATCHES_VARIABLE))
    else {
        bail!("this is gpui-mcp, and not the compiler");
    };
    File::open(Path::new(&folder).join(GATE))?.lock_shared()?;
    let path = env::var_os("PATH").unwrap_or_default();
    let mut compiler = Command::new(rustc);
    compiler.env("PATH", env::join_paths(env::split_paths(&path).skip(1))?);
    crate::compilation::use_huge_pages(&mut compiler);
    let status = compiler.args(arguments).current_dir(working).status()?;
    Ok(crate::exit_code(status))
}
