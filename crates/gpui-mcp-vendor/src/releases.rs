//! The GPUI families, and the list of supported releases in `versions.toml`.

use std::fmt;

use anyhow::{Context, Result, ensure};
use semver::Version;
use serde::Deserialize;

/// The crate that republishes the GPUI of each release tag of Zed.
pub const UNOFFICIAL: &str = "gpui-unofficial";

/// Without `font-kit` a Mac draws no text, and without `runtime_shaders` its build needs Xcode.
pub const PLATFORM_FEATURES: &str = r#"["x11", "wayland", "font-kit", "runtime_shaders"]"#;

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
        let own = Self::ALL
            .into_iter()
            .find(|family| family.crate_name() == name);
        own.or((name == UNOFFICIAL).then_some(Family::Zed))
    }

    /// The GPUI package that its adapter depends on.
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
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.feature())
    }
}

/// One entry of `versions.toml`, which explains the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    name: String,
    pub family: Family,
    pub version: Version,
    pub patches: String,
    pub platform: Option<Version>,
    pub borrows: Option<Version>,
    pub kit: Option<Version>,
    pub opens_later: bool,
    pub seen: Seen,
}

/// How far a release has been tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seen {
    #[default]
    Placed,
    Compiled,
    Run,
}

impl Release {
    pub fn crate_name(&self) -> &str {
        &self.name
    }

    /// Whether it stands for a tag of Zed's repository.
    pub fn is_tag(&self) -> bool {
        self.name == UNOFFICIAL
    }

    /// Whether a new app of its family can be built on it from crates.io alone.
    pub fn suits_new_apps(&self) -> bool {
        self.borrows.is_none() && !self.is_tag()
    }

    /// Whether GPUI itself opens the windows, without a platform crate.
    pub fn has_own_platform(&self) -> bool {
        self.platform.is_none() && self.borrows.is_none()
    }

    /// Its platform crate, its renderer, and the version of both.
    fn platform_crates(&self) -> Option<(&'static str, &'static str, &Version)> {
        let (platform, renderer) = match self.family {
            _ if self.is_tag() => ("gpui-platform-gpui-unofficial", "gpui-wgpu-gpui-unofficial"),
            Family::Zed if self.borrows.is_none() => ("gpui_platform", "gpui_renderer_wgpu"),
            Family::Zed | Family::Pre => ("gpui-pre-platform", "gpui-pre-wgpu"),
            Family::Ce => ("gpui_ce_platform", "gpui_ce_wgpu"),
        };
        Some((
            platform,
            renderer,
            self.platform.as_ref().or(self.borrows.as_ref())?,
        ))
    }

    /// The crates that are patched for it: GPUI, then its renderer if that is a crate of its own.
    pub fn crates(&self) -> Vec<(&str, Version)> {
        let renderer = self
            .platform_crates()
            .map(|(_, name, version)| (name, version.clone()));
        let gpui = (self.crate_name(), self.version.clone());
        [gpui].into_iter().chain(renderer).collect()
    }

    /// Its renderers for Windows and macOS, which are patched too. Those of Zed's tags are found
    /// in a lockfile.
    pub fn other_renderers(&self) -> Vec<(&'static str, Version)> {
        let Some(version) = self.platform.clone().filter(|_| !self.is_tag()) else {
            return Vec::new();
        };
        let names = match self.family {
            Family::Zed => return Vec::new(),
            Family::Pre => ["gpui-pre-windows", "gpui-pre-apple"],
            Family::Ce if version < Version::new(0, 3, 0) => ["gpui_ce_windows", "gpui_ce_macos"],
            Family::Ce => ["gpui_ce_windows", "gpui_ce_apple"],
        };
        names.map(|name| (name, version.clone())).into()
    }

    /// The crate of its Kit that has native menus, and so is patched.
    pub fn kit_crate(&self) -> Option<(&'static str, Version)> {
        let version = self.kit.clone().filter(|_| self.family == Family::Pre)?;
        Some(("gpui-component", version))
    }

    /// The manifest line by which an app depends on it, as `gpui`.
    pub fn gpui_dependency(&self) -> String {
        let (package, version) = (self.crate_name(), &self.version);
        match package {
            "gpui" if self.has_own_platform() => {
                format!("gpui = {{ version = \"={version}\", features = [\"runtime_shaders\"] }}\n")
            }
            "gpui" => format!("gpui = \"={version}\"\n"),
            _ => format!("gpui = {{ package = \"{package}\", version = \"={version}\" }}\n"),
        }
    }

    /// The manifest line for its platform crate, as `gpui_platform`, or nothing if it has none.
    pub fn platform_dependency(&self) -> String {
        let line = |(package, _, version)| {
            format!(
                "gpui_platform = {{ package = \"{package}\", version = \"={version}\", \
                 features = {PLATFORM_FEATURES} }}\n"
            )
        };
        self.platform_crates().map(line).unwrap_or_default()
    }
}

/// `gpui-pre-0.3.14`: also the name of the generated copy's folder.
impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}", self.crate_name(), self.version))
    }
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
        borrows: Option<Version>,
        kit: Option<Version>,
        #[serde(default, rename = "opens-later")]
        opens_later: bool,
        #[serde(default)]
        seen: Seen,
    }

    let list: List = toml_edit::de::from_str(text)?;
    list.release
        .into_iter()
        .map(|entry| {
            let family = Family::of_crate(&entry.name).with_context(|| {
                format!(
                    "`{}` is not gpui, gpui-pre, gpui-ce or {UNOFFICIAL}",
                    entry.name
                )
            })?;
            Ok(Release {
                family,
                version: entry.version,
                patches: entry.patches,
                platform: entry.platform,
                borrows: entry.borrows,
                kit: entry.kit,
                opens_later: entry.opens_later,
                seen: entry.seen,
                name: entry.name,
            })
        })
        .collect()
}
