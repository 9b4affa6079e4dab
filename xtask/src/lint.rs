//! Builds of GPUI apps that lint our own packages as they go.
//!
//! `cargo clippy` would check all of GPUI a second time for every release. Instead this binary is
//! the build's `RUSTC_WRAPPER`, which hands our packages to clippy-driver and the rest to rustc.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

use anyhow::{Context, Result};

use crate::cargo::{self, Checked};
use crate::paths;

/// The checkout. Being set is what makes this binary act as the wrapper.
const ROOT: &str = "GPUI_MCP_LINT_ROOT";
/// Read by clippy-driver, which records it among the crate's inputs.
const CLIPPY_ARGS: &str = "CLIPPY_ARGS";
/// So that a `dx` on this machine does not change what is built.
pub const WITHOUT_DX: (&str, &str) = ("GPUI_MCP_DX", "");
const OUR_FOLDERS: [&str; 3] = ["crates", "examples", "matrix"];
/// These use `str::trim_prefix` and `mem::DropGuard`, which Rust 1.95 has but calls unstable.
const NEED_NEWER_RUST: [&str; 4] = [
    "gpui-0.3.0",
    "gpui-macros-0.3.0",
    "gpui-pre-0.3.16",
    "gpui-pre-macros-0.3.16",
];

/// Read on every start, since a later build of the workspace replaces the file.
static SELF: LazyLock<Option<PathBuf>> = LazyLock::new(|| env::current_exe().ok());

#[derive(clap::Args)]
pub struct Linted {
    /// Print warnings instead of failing on them
    #[arg(long)]
    allow_warnings: bool,
    /// The workspace, such as `matrix` or `examples/gpui-kit`
    folder: PathBuf,
    /// `build`, `run` or `test`, and its arguments
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    cargo_args: Vec<String>,
}

impl Linted {
    pub fn run(self) -> Result<()> {
        let warnings = Warnings::denied_unless(self.allow_warnings);
        let (subcommand, rest) = self
            .cargo_args
            .split_first()
            .context("name a cargo command")?;
        cargo(&self.folder, subcommand, warnings)?.args(rest).run()
    }
}

#[derive(Clone, Copy)]
pub enum Warnings {
    Deny,
    Print,
}

impl Warnings {
    pub fn denied_unless(allowed: bool) -> Self {
        if allowed { Self::Print } else { Self::Deny }
    }
}

/// `cargo SUBCOMMAND` in the workspace at `folder`, on the shared target folder, with lints.
pub fn cargo(folder: &Path, subcommand: &str, warnings: Warnings) -> Result<Command> {
    let mut command = cargo::at(folder);
    command.arg(subcommand);
    // Cargo does not count the wrapper among a crate's inputs, so it would take what a plain
    // `cargo build` left for a linted crate. A harmless profile setting that differs from the
    // default (256, or 16) gives each mode artefacts of its own, for our packages alone.
    let codegen_units = match warnings {
        Warnings::Deny => 31,
        Warnings::Print => 32,
    };
    for name in our_packages(folder, &paths::root())? {
        let setting = format!("profile.dev.package.{name}.codegen-units={codegen_units}");
        command.arg("--config").arg(setting);
    }
    wrap(&mut command, warnings)?;
    Ok(command)
}

/// Gives any cargo that `command` runs the shared target folder, and the lints.
pub fn wrap(command: &mut Command, warnings: Warnings) -> Result<()> {
    cargo::as_from_a_shell(command);
    let wrapper = SELF.as_ref().context("could not find the xtask binary")?;
    let clippy_args = match warnings {
        Warnings::Deny => "-Dwarnings",
        Warnings::Print => "",
    };
    command.env("CARGO_TARGET_DIR", paths::gpui_target()?);
    command
        .env("RUSTC_WRAPPER", wrapper)
        .env(ROOT, paths::root());
    command.env(CLIPPY_ARGS, clippy_args);
    command.envs([WITHOUT_DX]);
    Ok(())
}

/// Those in the graph under any feature, from lines such as `name v1.0.0 (/path)`.
fn our_packages(folder: &Path, root: &Path) -> Result<BTreeSet<String>> {
    let tree = cargo::at(folder)
        .args(["tree", "--workspace", "--all-features", "--prefix", "none"])
        .read()?;
    let ours = |line: &&str| {
        let mut parts = line.split(" (").skip(1);
        parts.any(|part| is_ours(Path::new(part.trim_end_matches(')')), root))
    };
    let names = tree
        .lines()
        .filter(ours)
        .filter_map(|line| line.split(' ').next());
    Ok(names.map(str::to_owned).collect())
}

fn is_ours(package: &Path, root: &Path) -> bool {
    OUR_FOLDERS
        .iter()
        .any(|folder| package.starts_with(root.join(folder)))
}

pub fn is_wrapping_rustc() -> bool {
    LazyLock::force(&SELF);
    env::var_os(ROOT).is_some()
}

pub fn wrap_rustc() -> Result<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let rustc = PathBuf::from(
        arguments
            .next()
            .context("the wrapper was given no compiler")?,
    );
    let variable = |name| PathBuf::from(env::var_os(name).unwrap_or_default());
    let (root, package) = (variable(ROOT), variable("CARGO_MANIFEST_DIR"));

    // For hot patches, `gpui-mcp` stands between this and the compiler.
    let is_direct = rustc.file_stem() == Some("rustc".as_ref());
    let compiler = match is_direct && is_ours(&package, &root) {
        true => rustc.with_file_name(paths::executable("clippy-driver")),
        false => rustc,
    };
    let mut command = Command::new(&compiler);
    command.args(arguments);
    if package.join("gpui-mcp-copy.toml").exists() {
        // A patched copy must stay silent, even for a user who denies warnings.
        command.arg("-Dwarnings");
    } else if package.starts_with(root.join("vendor")) {
        // It is borrowed from the registry, where cargo would cap its lints.
        command.args(["--cap-lints", "allow"]);
    }
    let release =
        ["CARGO_PKG_NAME", "CARGO_PKG_VERSION"].map(|name| env::var(name).unwrap_or_default());
    if NEED_NEWER_RUST.contains(&release.join("-").as_str()) {
        command.env("RUSTC_BOOTSTRAP", "1");
        command.arg("-Zcrate-attr=feature(trim_prefix_suffix, drop_guard)");
    }
    // Its build script writes the shaders only on a Mac, and a type-check does not read them.
    if cfg!(not(target_os = "macos"))
        && release[0] == "gpui-pre-apple"
        && let Some(folder) = env::var_os("OUT_DIR")
    {
        std::fs::write(Path::new(&folder).join("stitched_shaders.metal"), "")?;
    }
    let status = command.status().with_context(|| {
        let compiler = compiler.display();
        format!("could not run {compiler} (for clippy: rustup component add clippy)")
    })?;
    let code = status
        .code()
        .with_context(|| format!("the compiler ended ({status})"))?;
    Ok(ExitCode::from(u8::try_from(code).unwrap_or(1)))
}
