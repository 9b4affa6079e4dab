//! `cargo xtask demo`: the GPUI Kit example, driven through the real server.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gpui_mcp_launch::{Display, has_display};
use gpui_mcp_vendor::Family;

use crate::app::App;
use crate::cargo::Checked;
use crate::example::Example;
use crate::lint::Warnings;
use crate::provision::{self, Purpose};
use crate::workspace::{self, SERVER};
use crate::{generated, paths};

pub fn run() -> Result<()> {
    let on_desktop = has_display();
    provision::ensure(if on_desktop {
        Purpose::Build
    } else {
        Purpose::Display
    })?;
    eprintln!("Building the server and the example. The first build takes several minutes.");
    generated::all_copies()?;
    let built = workspace::build(&["--bin", SERVER])?;
    let example = Example(Family::Pre);
    let binary = example.build(Warnings::Print)?;

    let screenshot = paths::root().join("target/demo.png");
    fs::create_dir_all(paths::root().join("target"))?;
    if screenshot.exists() {
        fs::remove_file(&screenshot)?;
    }
    let display = (!on_desktop).then(Display::x11).transpose()?;
    let app = App::start(Command::new(binary), display)?;
    app.call(built.server()?)
        .arg("--batch")
        .arg(example.folder().join("demo.json"))
        .arg("--image-out")
        .arg(&screenshot)
        .run()
        .with_context(|| format!("the demo failed. The app wrote:\n{}\n", app.output()))?;
    ensure!(screenshot.exists(), "the demo saved no screenshot");
    println!("\nThe screenshot is in {}", screenshot.display());
    Ok(())
}
