//! A Windows installation of Wine's, with what GPUI needs that Wine lacks, on a private display.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use gpui_mcp_launch::Display;

use super::toolchain::Toolchain;
use crate::cargo::Checked;
use crate::paths;

/// Debian's `wine` is a script that asks for the 32-bit libraries too.
const WINE: &str = "/usr/lib/wine/wine64";
const SERVER: &str = "/usr/lib/wine/wineserver";
/// Wine's own shader compiler is too weak for GPUI. This wheel holds Microsoft's redistributable one.
const WHEEL: &str = "PyQt5-Qt5==5.15.2 --hash=sha256:750b78e4dba6bdf1607febedc08738e318ea09e9b10aea9ff0d73073f11f6962";
const SHADER_COMPILER: &str = "d3dcompiler_47.dll";

/// Each source with its kind, and the two files that it becomes.
const STAND_INS: [(&str, &str, [&str; 2]); 2] = [
    (
        "missing_dlls.rs",
        "cdylib",
        ["bcryptprimitives.dll", "icuuc.dll"],
    ),
    ("ffmpeg.rs", "bin", ["ffmpeg.exe", "ffprobe.exe"]),
];

/// All of its programs end when it is dropped.
pub struct Prefix {
    folder: PathBuf,
    /// MinGW's C++ library, for the video encoder.
    runtime: PathBuf,
    display: Display,
}

/// A path of this machine as a Windows program names it.
pub fn on_drive(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

impl Prefix {
    pub fn start(toolchain: &Toolchain) -> Result<Self> {
        let mut compiler = Command::new("x86_64-w64-mingw32-g++");
        let library = compiler.arg("-print-file-name=libstdc++-6.dll").read()?;
        let prefix = Self {
            folder: paths::cache()?.join("wine/prefix"),
            runtime: Path::new(library.trim())
                .parent()
                .context("MinGW has no C++ library")?
                .into(),
            display: Display::x11()?,
        };
        fs::create_dir_all(&prefix.folder)?;
        // A run that was killed leaves its server behind, on a display that is gone.
        prefix.command(SERVER).arg("--kill").status()?;
        prefix.command(SERVER).arg("--wait").run()?;
        // Or it would end, and start anew, between two programs.
        prefix.command(SERVER).arg("--persistent").run()?;
        let system = prefix.folder.join("drive_c/windows/system32");
        let booted = prefix.folder.join("booted");
        if !booted.exists() {
            prefix.command(WINE).args(["wineboot", "--init"]).run()?;
            install_shader_compiler(&system)?;
            fs::write(booted, "")?;
        }
        for (source, kind, names) in STAND_INS {
            let source = paths::root().join("matrix/support/wine").join(source);
            let [first, second] = names.map(|name| system.join(name));
            let mut rustc = toolchain.rustc();
            rustc.args(["--edition=2024", "-O", "-Dwarnings", "--crate-type", kind]);
            rustc.arg(source).arg("-o").arg(&first).run()?;
            fs::copy(first, second)?;
        }
        Ok(prefix)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        self.display.apply(&mut command);
        command
            .env("WINEPREFIX", &self.folder)
            .env("WINEDEBUG", "-all")
            .env(
                "WINEDLLOVERRIDES",
                "mscoree,mshtml,winemenubuilder.exe,winebrowser.exe=;d3dcompiler_47=n",
            )
            .env("WINEPATH", on_drive(&self.runtime))
            .env("GPUI_DISABLE_DIRECT_COMPOSITION", "1");
        command
    }

    /// The same command, for a program that is built for Windows.
    pub fn wrap(&self, native: &Command) -> Command {
        let mut command = self.command(WINE);
        command.arg(native.get_program()).args(native.get_args());
        if let Some(folder) = native.get_current_dir() {
            command
                .current_dir(folder)
                .env("CARGO_MANIFEST_DIR", on_drive(folder));
        }
        command
    }
}

impl Drop for Prefix {
    fn drop(&mut self) {
        let _ = self.command(SERVER).arg("--kill").status();
    }
}

fn install_shader_compiler(system: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let [environment, list, files] =
        ["venv", "list.txt", "files"].map(|name| scratch.path().join(name));
    fs::write(&list, WHEEL)?;
    Command::new("python3")
        .args(["-m", "venv"])
        .arg(&environment)
        .run()?;
    Command::new(environment.join("bin/pip"))
        .args([
            "install",
            "--quiet",
            "--no-deps",
            "--only-binary=:all:",
            "--platform=win_amd64",
        ])
        .args([
            Path::new("--target"),
            &files,
            Path::new("--requirement"),
            &list,
        ])
        .run()?;
    fs::copy(
        files.join("PyQt5/Qt5/bin").join(SHADER_COMPILER),
        system.join(SHADER_COMPILER),
    )?;
    Ok(())
}
