//! The files of a new project, before `init` adds the patched GPUI.

use std::path::Path;

use anyhow::Result;
use toml_edit::InlineTable;

use crate::origin::Origin;
use crate::project::{BRIDGE, RENDERER};
use crate::releases::Release;

macro_rules! from_template {
    ($($path:literal),*) => {
        [$(($path, include_str!(concat!("../../template/", $path)))),*]
    };
}

/// Each file's path and text, for a project in the folder `dir`.
pub(super) fn files(
    name: &str,
    release: &Release,
    origin: &Origin,
    dir: &Path,
) -> Result<Vec<(&'static str, String)>> {
    let copied = from_template!(
        "README.md",
        "ui/app.html",
        "ui/app.css",
        "ui/app.bindings.ron",
        "src/main.rs"
    );
    let mut files = Vec::from(copied.map(|(path, text)| match path {
        "README.md" => (path, text.replace("{name}", name)),
        _ => (path, text.to_owned()),
    }));
    files.extend([
        (".gitignore", "/target/\n".to_owned()),
        ("Cargo.toml", manifest(name, release, origin, dir)?),
        ("src/platform.rs", platform_module(release)),
    ]);
    Ok(files)
}

/// The text of `src/platform.rs`, the one source file that depends on the release.
pub fn platform_module(release: &Release) -> String {
    let start = match release.has_own_platform() {
        false => "gpui_platform::application()",
        true => "gpui::Application::new()",
    };
    let open = match release.opens_later {
        false => "cx.open_window(options, build).expect(\"the window opens\");",
        true => {
            "let opening = cx.open_window(options, build);\n    \
             cx.spawn(async move |_| opening.await.expect(\"the window opens\"))\n        .detach();"
        }
    };
    format!(
        "//! How an app starts, which differs between GPUI's releases.

use gpui::{{App, Entity, Render, Window, WindowOptions}};

pub fn application() -> gpui::Application {{
    {start}
}}

pub fn open_window<V: Render>(
    options: WindowOptions,
    cx: &mut App,
    build: impl FnOnce(&mut Window, &mut App) -> Entity<V> + 'static,
) {{
    {open}
}}
"
    )
}

fn manifest(name: &str, release: &Release, origin: &Origin, dir: &Path) -> Result<String> {
    let ours = |package, mut features: Vec<&str>| -> Result<InlineTable> {
        let mut entry = InlineTable::from_iter(origin.keys(package, dir)?);
        features.insert(0, release.family.feature());
        entry.insert("default-features", false.into());
        entry.insert("features", features.into_iter().collect());
        Ok(entry)
    };
    let renderer = ours(RENDERER, vec!["ron"])?;
    let mut bridge = ours(BRIDGE, Vec::new())?;
    bridge.insert("optional", true.into());
    let (gpui, platform) = (release.gpui_dependency(), release.platform_dependency());
    Ok(format!(
        r#"[workspace]

[package]
name = "{name}"
version = "0.1.0"
edition = "2024"
publish = false

[features]
default = ["mcp"]
# The bridge, hot reload and preview. Ship with `--no-default-features`, which embeds ui/.
mcp = ["dep:{BRIDGE}", "{RENDERER}/bridge"]

[dependencies]
{gpui}{BRIDGE} = {bridge}
{RENDERER} = {renderer}
{platform}
# The renderer is many times slower unoptimised. Your own code still builds quickly.
[profile.dev.package]
gpui-mcp-html-layout.opt-level = 2
gpui-mcp-html-markup.opt-level = 2
gpui-mcp-html-page.opt-level = 2
gpui-mcp-html-paint.opt-level = 2
taffy.opt-level = 2
tiny-skia.opt-level = 2
"#
    ))
}
