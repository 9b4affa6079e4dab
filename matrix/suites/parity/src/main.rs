//! Renders the same documents in Chromium and in a GPUI window, and compares the results.
//! `docs/parity.md` has the method.

mod boxes;
mod chromium;
mod documents;
mod frameworks;
mod known;
mod measure;
mod node;
mod pixels;
mod report;
mod script;
mod window;

use std::path::{self, Path, PathBuf};
use std::sync::mpsc;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use chromium::Chromium;
use documents::Document;
use measure::{Measured, Totals};
use node::Packages;
use script::Scene;
use window::Window;

#[derive(Parser)]
#[command(about = "Compares the HTML renderer with Chromium")]
struct Options {
    /// The `gpui-mcp` binary
    #[arg(long)]
    server: PathBuf,
    /// The `html-fixture` binary
    #[arg(long)]
    app: PathBuf,
    /// The folder for the pictures, metrics.json and index.html
    #[arg(long)]
    out: PathBuf,
    /// Only the documents whose name contains one of these
    filter: Vec<String>,
}

/// `matrix/suites/parity`.
fn folder() -> PathBuf {
    // What cargo says at run time comes first: checkouts that share a target folder share this binary.
    env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .filter(|folder| folder.ends_with("matrix/suites/parity"))
        .unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into())
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut documents = documents::read(&folder())?;
    let known = known::read(&folder(), &documents)?;
    for filter in &options.filter {
        let found = documents.iter().any(|one| one.name.contains(filter));
        ensure!(found, "no document's name contains `{filter}`");
    }
    if !options.filter.is_empty() {
        documents.retain(|one| options.filter.iter().any(|part| one.name.contains(part)));
    }
    let out = &options.out;
    fs::create_dir_all(out).with_context(|| format!("could not create {}", out.display()))?;
    assemble_screens(&mut documents, out)?;

    let window = Window::open(&binary(&options.server)?, &binary(&options.app)?)?;
    let mut chromium = Chromium::start()?;
    let version = chromium.version()?;
    let pictures = compare(&documents, chromium, &window, out)?;

    let totals = Totals::of(documents.len(), &pictures);
    let mut faults = Vec::from_iter(pictures.iter().flat_map(|one| known::faults(&known, one)));
    if options.filter.is_empty() {
        faults.extend(totals.faults());
    }
    let page = report::write(out, &version, &totals, &pictures, &known)?;
    println!("Chromium {version}. {totals}\nSee {}", page.display());
    ensure!(
        faults.is_empty(),
        "parity failed:\n  {}",
        faults.join("\n  ")
    );
    Ok(())
}

/// Points each framework's screens at their copies, which have the stylesheet beside them.
fn assemble_screens(documents: &mut [Document], out: &Path) -> Result<()> {
    let packages = Packages::install()?;
    for framework in &frameworks::ALL {
        let screens = Vec::from_iter(documents.iter_mut().filter(|one| framework.owns(&one.name)));
        if screens.is_empty() {
            continue;
        }
        let folder = framework.assemble(&packages, out)?;
        for screen in screens {
            screen.file = folder.join(screen.file.strip_prefix(framework.screens())?);
        }
    }
    Ok(())
}

fn binary(path: &Path) -> Result<PathBuf> {
    ensure!(path.is_file(), "there is no file {}", path.display());
    Ok(path::absolute(path)?)
}

/// Chromium works a document ahead, since its boxes say where the pointer goes on both sides.
fn compare(
    documents: &[Document],
    mut chromium: Chromium,
    window: &Window,
    out: &Path,
) -> Result<Vec<Measured>> {
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(1);
        scope.spawn(move || {
            for document in documents {
                if sender
                    .send(script::record(document, &mut chromium))
                    .is_err()
                {
                    break;
                }
            }
        });
        let mut pictures = Vec::new();
        for (document, scenes) in documents.iter().zip(receiver) {
            let scenes = scenes.with_context(|| format!("{} in Chromium", document.name))?;
            pictures.extend(replay(&scenes, window, out)?);
        }
        Ok(pictures)
    })
}

fn replay(scenes: &[Scene], window: &Window, out: &Path) -> Result<Vec<Measured>> {
    let mut pictures = Vec::new();
    let mut before = None;
    for scene in scenes {
        let shot = window.play(&scene.commands);
        let shot = shot.with_context(|| format!("{} in GPUI", scene.name))?;
        let (measured, heat) = Measured::new(scene, &shot, before.as_ref())?;
        report::save_picture(out, scene, &shot, &heat)?;
        println!("{measured}");
        pictures.push(measured);
        before = Some(shot.image);
    }
    Ok(pictures)
}
