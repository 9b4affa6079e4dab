//! Chooses a software renderer that draws GPUI's windows on a display with no GPU.

use std::env::consts::ARCH;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::cache_dir;

// A driver's manifest does not give Mesa's version. The last part of its Vulkan version, the
// revision of the Vulkan headers, rises with every Mesa release and stands in for it.
/// Mesa 22.3, whose lavapipe leaves windows black and reports no error.
const BLACK: u32 = 230;
/// Mesa 25.0, the oldest that has been seen to draw.
const DRAWS: u32 = 305;

/// What draws on a private display.
#[derive(Debug, PartialEq, Eq)]
pub enum Renderer {
    /// Mesa's software Vulkan, by the path of its manifest. It serves every GPUI.
    Lavapipe(PathBuf),
    /// Mesa's software OpenGL. It serves `gpui-pre` and `gpui-ce`; `gpui` 0.2.2 needs Vulkan.
    OpenGl,
}

impl Renderer {
    /// The best on this machine: a recent lavapipe of the system, then one under
    /// `lavapipe/` in [`cache_dir`], then any other that is not known to fail, then OpenGL.
    pub fn find() -> Option<Self> {
        let cached = cache_dir().map(|cache| cache.join("lavapipe"));
        let prefixes = [Some("/usr/local".into()), Some("/usr".into()), cached];
        Self::find_under(&Vec::from_iter(prefixes.into_iter().flatten()))
    }

    fn find_under(prefixes: &[PathBuf]) -> Option<Self> {
        let drivers: Vec<_> = prefixes.iter().filter_map(|path| lavapipe(path)).collect();
        let proven = drivers.iter().find(|(_, revision)| *revision >= DRAWS);
        let plausible = drivers.iter().find(|(_, revision)| *revision > BLACK);
        if let Some((manifest, _)) = proven.or(plausible) {
            return Some(Self::Lavapipe(manifest.clone()));
        }
        let has_egl = |prefix: &PathBuf| {
            prefix
                .join("share/glvnd/egl_vendor.d/50_mesa.json")
                .exists()
        };
        prefixes.iter().any(has_egl).then_some(Self::OpenGl)
    }

    pub(super) fn env(&self) -> [(&'static str, OsString); 4] {
        let manifest = match self {
            Self::Lavapipe(manifest) => manifest.as_path(),
            // With no Vulkan driver to be found, wgpu falls back to OpenGL.
            Self::OpenGl => Path::new("/nonexistent/vulkan.json"),
        };
        [
            ("VK_DRIVER_FILES", manifest.into()),
            ("VK_ICD_FILENAMES", manifest.into()),
            ("LIBGL_ALWAYS_SOFTWARE", "1".into()),
            // Mesa's layer for choosing a GPU would look for the desktop, and print errors.
            ("NODEVICE_SELECT", "1".into()),
        ]
    }
}

/// The manifest of the lavapipe installed under `prefix`, and its Vulkan revision.
fn lavapipe(prefix: &Path) -> Option<(PathBuf, u32)> {
    let folder = prefix.join("share/vulkan/icd.d");
    let manifest = [format!("lvp_icd.{ARCH}.json"), "lvp_icd.json".into()]
        .into_iter()
        .map(|name| folder.join(name))
        .find(|path| path.exists())?;
    let json: serde_json::Value = serde_json::from_slice(&fs::read(&manifest).ok()?).ok()?;
    let (_, revision) = json["ICD"]["api_version"].as_str()?.rsplit_once('.')?;
    Some((manifest, revision.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lays out a prefix for each Vulkan version, and gives the index of the one chosen.
    fn chosen(versions: &[&str]) -> Option<usize> {
        let root = tempfile::tempdir().unwrap();
        let mut prefixes = Vec::new();
        for version in versions {
            let prefix = root.path().join(version);
            let folder = prefix.join("share/vulkan/icd.d");
            fs::create_dir_all(&folder).unwrap();
            let manifest = format!(r#"{{"ICD": {{"api_version": "{version}"}}}}"#);
            fs::write(folder.join("lvp_icd.json"), manifest).unwrap();
            prefixes.push(prefix);
        }
        match Renderer::find_under(&prefixes)? {
            Renderer::Lavapipe(path) => prefixes.iter().position(|prefix| path.starts_with(prefix)),
            Renderer::OpenGl => panic!("no OpenGL was laid out"),
        }
    }

    #[test]
    fn prefers_the_first_lavapipe_known_to_draw() {
        assert_eq!(chosen(&["1.4.305", "1.4.354"]), Some(0));
        assert_eq!(chosen(&["1.1.230", "1.4.354"]), Some(1));
        assert_eq!(chosen(&["1.1.255", "1.4.354"]), Some(1));
        assert_eq!(chosen(&["1.1.255"]), Some(0));
        assert_eq!(chosen(&["1.1.230", "nonsense"]), None);
    }

    #[test]
    fn falls_back_to_opengl() {
        let prefix = tempfile::tempdir().unwrap();
        let folder = prefix.path().join("share/glvnd/egl_vendor.d");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("50_mesa.json"), "{}").unwrap();
        let found = Renderer::find_under(&[prefix.path().into()]);
        assert_eq!(found, Some(Renderer::OpenGl));
    }
}
