//! Runs cargo, and reads `cargo metadata`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand};
use semver::Version;

pub(crate) use cargo_metadata::Package;

pub(crate) trait PackageExt {
    fn has_binary(&self) -> bool;
    fn has_example(&self) -> bool;
    fn dir(&self) -> &Path;
    /// Cargo's id of its source. `None` for a path dependency.
    fn source_id(&self) -> Option<&str>;
}

impl PackageExt for Package {
    fn has_binary(&self) -> bool {
        self.targets.iter().any(|target| target.is_bin())
    }

    fn has_example(&self) -> bool {
        self.targets.iter().any(|target| target.is_example())
    }

    fn dir(&self) -> &Path {
        let manifest = self.manifest_path.as_std_path();
        manifest.parent().unwrap_or(manifest)
    }

    fn source_id(&self) -> Option<&str> {
        Some(&self.source.as_ref()?.repr)
    }
}

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A signal cannot wake a wait for a child, so the wait looks this often.
const POLL: Duration = Duration::from_millis(2);

/// Turns a signal to end into an error from [`Cargo::run`], so that the caller gets to undo its edits.
#[cfg(feature = "embedded")]
pub(crate) fn fail_on_interrupt() -> Result<()> {
    use signal_hook::consts;
    #[cfg(unix)]
    let signals = [
        consts::SIGINT,
        consts::SIGTERM,
        consts::SIGHUP,
        consts::SIGQUIT,
    ];
    #[cfg(windows)]
    let signals = [consts::SIGINT, consts::SIGTERM, consts::SIGBREAK];
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    Ok(())
}

/// A way to call cargo.
#[derive(Clone, Default)]
pub(crate) struct Cargo {
    /// The folder whose configuration (mirrors, offline use, the toolchain) applies.
    pub dir: PathBuf,
    /// As in `+nightly`.
    pub toolchain: Option<OsString>,
    /// They follow each subcommand.
    pub flags: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    /// What is built for, beside this machine.
    pub targets: Vec<String>,
}

/// What `cargo -vV` says.
#[derive(Clone, Debug)]
pub(crate) struct Toolchain {
    pub version: Version,
    pub host: String,
}

impl Cargo {
    pub fn at(dir: &Path) -> Cargo {
        Cargo {
            dir: dir.to_owned(),
            ..Cargo::default()
        }
    }

    pub fn with(&self, flags: impl IntoIterator<Item = impl Into<OsString>>) -> Cargo {
        let mut cargo = self.clone();
        cargo.flags.extend(flags.into_iter().map(Into::into));
        cargo
    }

    /// Makes cargo keep its lockfile at `path`, and leave the project's alone.
    pub fn locking_at(&self, path: &Path, toolchain: &Toolchain) -> Cargo {
        let setting = toml_edit::Value::from(&*path.to_string_lossy());
        let setting = format!("resolver.lockfile-path={setting}");
        let since = |minor| toolchain.version >= Version::new(1, minor, 0);
        let mut cargo = match (since(94), since(97)) {
            (_, true) => return self.with(["--config", &setting]),
            (true, _) => self.with(["-Zlockfile-path", "--config", &setting]),
            _ => (self.with(["-Zunstable-options", "--lockfile-path"])).with([path]),
        };
        // These releases have the setting, but offer it only as a nightly does. They are frozen, so
        // that cannot change. `RUSTC_BOOTSTRAP` would reach the compiler too, and rebuild crates.
        let channel = "__CARGO_TEST_CHANNEL_OVERRIDE_DO_NOT_USE_THIS";
        cargo.env.push((channel, "nightly".into()));
        cargo
    }

    pub fn command(&self, subcommand: &str) -> Command {
        // Only rustup's cargo, the one on the `PATH`, chooses a toolchain.
        let program = std::env::var_os("CARGO").filter(|_| self.toolchain.is_none());
        let mut command = Command::new(program.unwrap_or_else(|| "cargo".into()));
        command
            .args(&self.toolchain)
            .arg(subcommand)
            .args(&self.flags)
            .envs(self.env.iter().cloned())
            .current_dir(&self.dir);
        command
    }

    /// Gives its standard output. `args` starts with the subcommand.
    pub fn run(&self, args: &[&str]) -> Result<String> {
        let interrupted = || INTERRUPTED.load(Ordering::Relaxed);
        ensure!(!interrupted(), "interrupted");
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut child = (self.command(args[0]).args(&args[1..]))
            .env("CARGO_TERM_COLOR", "never")
            .stdin(Stdio::null())
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .spawn()
            .with_context(|| {
                format!(
                    "cannot run cargo in {}; is it on the PATH?",
                    self.dir.display()
                )
            })?;
        while child.try_wait()?.is_none() && !interrupted() {
            std::thread::sleep(POLL);
        }
        // Or it could write the lockfile after we have put that back.
        child.kill()?;
        let status = child.wait()?;
        ensure!(!interrupted(), "interrupted");
        let read = |mut file: File| -> Result<String> {
            let mut content = Vec::new();
            file.rewind()?;
            file.read_to_end(&mut content)?;
            Ok(String::from_utf8_lossy(&content).into_owned())
        };
        let stderr = read(stderr)?;
        let reason = &stderr[stderr.find("error").unwrap_or(0)..];
        ensure!(
            status.success(),
            "`cargo {}` failed:\n{}",
            args[0],
            reason.trim_end()
        );
        read(stdout)
    }

    pub fn toolchain(&self) -> Result<Toolchain> {
        let bare = Cargo {
            flags: Vec::new(),
            ..self.clone()
        };
        let text = bare.run(&["-vV"])?;
        let field = |name: &str| {
            let value = text.lines().find_map(|line| line.strip_prefix(name));
            value.with_context(|| format!("`cargo -vV` has no `{name}`"))
        };
        Ok(Toolchain {
            version: field("release: ")?.parse()?,
            host: field("host: ")?.to_owned(),
        })
    }

    pub fn metadata(&self, extra: &[&str]) -> Result<Metadata> {
        let json = self.run(&[&["metadata", "--format-version=1"], extra].concat())?;
        MetadataCommand::parse(json).context("cannot understand the output of `cargo metadata`")
    }

    /// The graph for this platform and the targets only, so that no other's crates are downloaded.
    pub fn host_metadata(&self, extra: &[&str]) -> Result<Metadata> {
        let host = self.toolchain()?.host;
        let platforms = self.targets.iter().chain([&host]);
        let flags = platforms.flat_map(|platform| ["--filter-platform", platform]);
        self.metadata(&Vec::from_iter(flags.chain(extra.iter().copied())))
    }
}

/// Where cargo keeps what it has downloaded, and the user's configuration.
pub fn home() -> Option<PathBuf> {
    let named = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    named.or_else(|| Some(std::env::home_dir()?.join(".cargo")))
}
