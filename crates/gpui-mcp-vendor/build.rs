//! Lists the patch files for embedding, and notes the revision of a release archive.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_EMBEDDED").is_none() {
        return Ok(());
    }
    let manifest_dir = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("set by cargo"));
    let root = manifest_dir.ancestors().nth(2).expect("under crates/");

    let patches = root.join("vendor").join("patches");
    println!("cargo::rerun-if-changed={}", patches.display());
    let mut entries = Vec::new();
    list(&patches, "", &mut entries)?;
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("set by cargo"));
    fs::write(out.join("patches.rs"), format!("&[{}]", entries.join(",")))?;

    println!("cargo::rerun-if-env-changed=GPUI_MCP_DIST");
    if env::var_os("GPUI_MCP_DIST").is_some_and(|value| value == "1") {
        if let Some(revision) = git(root, &["rev-parse", "HEAD"]) {
            println!("cargo::rustc-env=GPUI_MCP_REVISION={revision}");
        }
        if let Some(log) = git(root, &["rev-parse", "--git-path", "logs/HEAD"]) {
            println!("cargo::rerun-if-changed={}", root.join(log).display());
        }
    } else if !root.join(".cargo-ok").exists() {
        // `.cargo-ok` marks cargo's own checkout of a git URL, which it may delete.
        println!("cargo::rustc-env=GPUI_MCP_CHECKOUT={}", root.display());
    }
    Ok(())
}

fn list(dir: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        let path = entry.path();
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else {
            entries.push(format!("({name:?}, include_bytes!({path:?}))"));
        }
    }
    Ok(())
}

fn git(root: &Path, args: &[&str]) -> Option<String> {
    let output = Command::new("git")
        .current_dir(root)
        .args(args)
        .output()
        .ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| text.trim().to_owned())
}
