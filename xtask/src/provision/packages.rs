//! The system's packages: installed on Debian and Ubuntu, listed elsewhere.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure as require};

use super::Purpose::{self, Bench, Build, Display, Test};
use super::on_path;
use crate::cargo::Checked;
use Probe::{Library, Package, Program, PythonModule};

/// How to tell that a need is met. What the user installed some other way counts.
enum Probe {
    Program(&'static str),
    /// Its name for pkg-config.
    Library(&'static str),
    PythonModule(&'static str),
    /// Only dpkg can tell. Other systems are trusted to have it.
    Package,
}

/// By their names in Debian.
const NEEDS: &[(Purpose, &str, Probe)] = &[
    (Build, "g++", Program("c++")),
    (Build, "pkg-config", Program("pkg-config")),
    (Build, "libfontconfig-dev", Library("fontconfig")),
    (Build, "libfreetype-dev", Library("freetype2")),
    (Build, "libwayland-dev", Library("wayland-client")),
    (Build, "libx11-xcb-dev", Library("x11-xcb")),
    (Build, "libxcb1-dev", Library("xcb")),
    (Build, "libxkbcommon-dev", Library("xkbcommon")),
    (Build, "libxkbcommon-x11-dev", Library("xkbcommon-x11")),
    (Display, "fonts-dejavu-core", Package),
    (Display, "libegl1", Package),
    (Display, "libgl1-mesa-dri", Package),
    (Display, "libvulkan1", Package),
    (Display, "mesa-vulkan-drivers", Package),
    (Display, "openbox", Program("openbox")),
    (Display, "xvfb", Program("Xvfb")),
    (Test, "chromium", Program("chromium")),
    (Test, "dbus-daemon", Program("dbus-daemon")),
    (Test, "ffmpeg", Program("ffmpeg")),
    (Test, "fonts-dejavu-extra", Package),
    (Test, "git", Program("git")),
    (Test, "nodejs", Program("node")),
    (Test, "npm", Program("npm")),
    (Test, "python3-venv", PythonModule("ensurepip")),
    (Test, "shellcheck", Program("shellcheck")),
    (Test, "weston", Program("weston")),
    (Test, "x11-utils", Program("xprop")),
    (Test, "xauth", Program("xauth")),
    (Test, "xclip", Program("xclip")),
    (Test, "xdotool", Program("xdotool")),
    (Bench, "valgrind", Program("valgrind")),
];

pub fn ensure(purpose: Purpose) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let has_apt = on_path("apt-get").is_some() && on_path("dpkg-query").is_some();
    let needs = NEEDS
        .iter()
        .filter(|(needed_for, ..)| *needed_for <= purpose);
    let missing = needs
        .clone()
        .filter(|(_, package, probe)| !is_met(package, probe, has_apt));
    let missing: Vec<_> = missing.map(|(_, package, _)| *package).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if !has_apt {
        let unchecked = needs.filter(|(.., probe)| matches!(probe, Package));
        let unchecked: String = unchecked
            .map(|(_, name, _)| format!("\n  {name} (if absent)"))
            .collect();
        bail!(
            "install your system's equivalents of these Debian packages, then run this again:\n  {}{unchecked}",
            missing.join("\n  ")
        );
    }
    let list = missing.join(" ");
    install(&missing).with_context(|| {
        format!("could not install packages; as root, run `apt-get install {list}`")
    })
}

fn is_met(package: &str, probe: &Probe, has_apt: bool) -> bool {
    let output = |program: &str, arguments: &[&str]| {
        let output = Command::new(program)
            .args(arguments)
            .stdin(Stdio::null())
            .output();
        output.ok().filter(|output| output.status.success())
    };
    match probe {
        Program(name) => on_path(name).is_some(),
        Library(name) => output("pkg-config", &["--exists", name]).is_some(),
        PythonModule(name) => output("python3", &["-c", &format!("import {name}")]).is_some(),
        Package if !has_apt => true,
        Package => output(
            "dpkg-query",
            &["--show", "--showformat=${db:Status-Abbrev}", package],
        )
        .is_some_and(|output| String::from_utf8_lossy(&output.stdout).contains("i ")),
    }
}

fn install(packages: &[&str]) -> Result<()> {
    let is_root = super::is_root()?;
    require!(is_root || on_path("sudo").is_some(), "there is no sudo");
    let how = if is_root { "apt-get" } else { "sudo apt-get" };
    eprintln!(
        "Installing missing system packages with {how}: {}",
        packages.join(" ")
    );
    let apt_get = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args((!is_root).then_some("env"));
        command.args([
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
            "--quiet",
            "--yes",
        ]);
        command.args(["-o", "DPkg::Lock::Timeout=300"]);
        command
    };
    // One unreachable source fails the update, though the packages may well be in another.
    if let Err(error) = apt_get().arg("update").run() {
        eprintln!("warning: {error:#}");
    }
    apt_get()
        .args(["install", "--no-install-recommends"])
        .args(packages)
        .run()
}
