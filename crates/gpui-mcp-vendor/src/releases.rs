//! The GPUI families, and the list of supported releases in `versions.toml`.

use std::fmt;

use anyhow::{Context, Result, ensure};
use semver::Version;
use serde::Deserialize;

/// A line of GPUI releases, served by one adapter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
pub enum Family {
    /// Zed's `gpui`
    Zed,
    /// The snapshots of Zed's GPUI that GPUI Kit is built on
    #[value(name = "gpui-pre")]
    Pre,
    /// The community edition
    #[value(name = "gpui-ce")]
    Ce,
}

impl Family {
    pub const ALL: [Family; 3] = [Family::Zed, Family::Pre, Family::Ce];

    /// The family whose GPUI package has this name.
    pub fn of_crate(name: &str) -> Option<Family> {
        Self::ALL
            .into_iter()
            .find(|family| family.crate_name() == name)
    }

    pub fn crate_name(self) -> &'static str {
        match self {
            Family::Zed => "gpui",
            Family::Pre => "gpui-pre",
            Family::Ce => "gpui-ce",
        }
    }

    /// The family's name, which is also the feature of `gpui-mcp` that selects it.
    pub fn feature(self) -> &'static str {
        match self {
            Family::Zed => "zed",
            Family::Pre => "gpui-pre",
            Family::Ce => "gpui-ce",
        }
    }

    /// The renderer's package, which is released together with the platform crate.
    pub fn renderer(self) -> &'static str {
        match self {
            Family::Zed => "gpui_wgpu",
            Family::Pre => "gpui-pre-wgpu",
            Family::Ce => "gpui_ce_wgpu",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.feature())
    }
}

/// One entry of `versions.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    pub family: Family,
    pub version: Version,
    /// The folder of `vendor/patches` whose patches it gets.
    pub patches: String,
    /// The version of the family's platform crate that opens the window.
    pub platform: Option<Version>,
    /// The GPUI Kit release whose components are tested on this release.
    pub kit: Option<Version>,
}

impl Release {
    pub fn crate_name(&self) -> &'static str {
        self.family.crate_name()
    }

    /// The crates that are patched for it: GPUI, then its renderer if that is a crate of its own.
    pub fn crates(&self) -> Vec<(&'static str, Version)> {
        let renderer = self
            .platform
            .clone()
            .map(|version| (self.family.renderer(), version));
        let gpui = (self.crate_name(), self.version.clone());
        [gpui].into_iter().chain(renderer).collect()
    }

    /// The manifest line by which an app depends on it, as `gpui`.
    pub fn gpui_dependency(&self) -> String {
        let (package, version) = (self.crate_name(), &self.version);
        match self.family {
            Family::Zed => format!("gpui = \"={version}\"\n"),
            _ => format!("gpui = {{ package = \"{package}\", version = \"={version}\" }}\n"),
        }
    }

    /// The manifest line for its platform crate, as `gpui_platform`, or nothing if it has none.
    pub fn platform_dependency(&self) -> String {
        let package = match self.family {
            Family::Zed => "gpui_platform",
            Family::Pre => "gpui-pre-platform",
            Family::Ce => "gpui_ce_platform",
        };
        let line = |version| {
            format!(
                "gpui_platform = {{ package = \"{package}\", version = \"={version}\", \
                 features = [\"x11\", \"wayland\"] }}\n"
            )
        };
        self.platform.as_ref().map(line).unwrap_or_default()
    }
}

/// `gpui-pre-0.3.14`: also the name of the generated copy's folder.
impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", self.crate_name(), self.version))
    }
}

/// Whether a package is a GPUI's wgpu renderer, which each family and fork names in its own way.
pub(crate) fn is_renderer(name: &str) -> bool {
    name.starts_with("gpui") && name.contains("wgpu")
}

/// A GPUI whose frames the hooks would describe wrongly, even where they find a place.
pub(crate) const FAST: &str = "gpui-fast";

pub(crate) fn refuse_unsupported(name: &str) -> Result<()> {
    ensure!(
        name != FAST,
        "{FAST} is not supported: it keeps what earlier frames drew in a way of its own, which the bridge \
         cannot follow. Build on gpui-pre to drive the app; with GPUI Kit, turn its feature `{FAST}` off"
    );
    Ok(())
}

/// `gpui 0.2.2 to 0.3.0, gpui-pre 0.3.0 to 0.3.16`.
pub(crate) fn summary(releases: &[Release]) -> String {
    let crates = releases.chunk_by(|a, b| a.crate_name() == b.crate_name());
    let ranges = crates.map(|own| match own {
        [first, .., last] => format!(
            "{} {} to {}",
            first.crate_name(),
            first.version,
            last.version
        ),
        _ => format!("{} {}", own[0].crate_name(), own[0].version),
    });
    ranges.collect::<Vec<_>>().join(", ")
}

pub(crate) fn parse(text: &str) -> Result<Vec<Release>> {
    #[derive(Deserialize)]
    struct List {
        release: Vec<Entry>,
    }
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Entry {
        #[serde(rename = "crate")]
        name: String,
        version: Version,
        patches: String,
        platform: Option<Version>,
        kit: Option<Version>,
    }

    let list: List = toml_edit::de::from_str(text)?;
    list.release
        .into_iter()
        .map(|entry| {
            let family = Family::of_crate(&entry.name)
                .with_context(|| format!("`{}` is not gpui, gpui-pre or gpui-ce", entry.name))?;
            Ok(Release {
                family,
                version: entry.version,
                patches: entry.patches,
                platform: entry.platform,
                kit: entry.kit,
            })
        })
        .collect()
}
