//! Makes a copy of GPUI render through Subsecond, so that the app can take hot patches.
//!
//! GPUI's feature `hot-reload` does that, but only a manifest of the project's could turn it on.
//! It also brings a client for `dx serve`. Our patches come through the bridge, so that is left out.

use anyhow::Result;
use toml_edit::{DocumentMut, Item};

use crate::files::{self, Files};

const IS_ON: &str = "std::env::var_os(\"CARGO_FEATURE_HOT_RELOAD\").is_some()";
const CLIENT: &str = "src/hot_reload.rs";
const SUBSECOND: &str = "subsecond";

/// Whether a GPUI with this build script has the feature.
pub(crate) fn is_offered_by(script: &str) -> bool {
    script.contains(IS_ON)
}

/// False for a GPUI that has no such feature, which stays as it is.
pub(super) fn turn_on(gpui: &mut Files) -> Result<bool> {
    let text = |path| gpui.get(path).map(|bytes| files::text(bytes)).transpose();
    let (Some(script), Some(manifest)) = (text("build.rs")?, text("Cargo.toml")?) else {
        return Ok(false);
    };
    let mut manifest: DocumentMut = manifest.parse()?;
    let targets = manifest.get_mut("target").and_then(Item::as_table_like_mut);
    let dependency = targets
        .into_iter()
        .flat_map(|all| all.iter_mut())
        .find_map(|(_, target)| {
            let dependencies = target.as_table_like_mut()?.get_mut("dependencies")?;
            dependencies
                .as_table_like_mut()?
                .get_mut(SUBSECOND)?
                .as_table_like_mut()
        });
    let Some(dependency) =
        dependency.filter(|_| is_offered_by(&script) && gpui.contains_key(CLIENT))
    else {
        return Ok(false);
    };
    dependency.remove("optional");
    if let Some(feature) = manifest["features"]["hot-reload"].as_array_mut() {
        feature.retain(|it| it.as_str().and_then(|it| it.strip_prefix("dep:")) != Some(SUBSECOND));
    }
    gpui.insert("Cargo.toml".into(), manifest.to_string().into());
    gpui.insert("build.rs".into(), script.replace(IS_ON, "true").into());
    gpui.insert(
        CLIENT.into(),
        "pub(crate) fn init(_: &mut crate::App) {}\n".into(),
    );
    Ok(true)
}
