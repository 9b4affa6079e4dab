//! The crates beside GPUI that get a patch too. The bridge works without any of them.

use crate::releases::FAST;
use crate::source::Source;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Companion {
    Wgpu,
    DirectX,
    Metal,
    Kit,
}

impl Companion {
    /// Each family and fork names its renderers in its own way.
    pub fn named(name: &str) -> Option<Companion> {
        let rest = name
            .strip_prefix("gpui")
            .filter(|_| !name.starts_with(FAST))?;
        let has = |word| rest.split(['-', '_']).any(|part| part == word);
        match rest {
            "-component" => Some(Self::Kit),
            _ if has("wgpu") => Some(Self::Wgpu),
            _ if has("windows") => Some(Self::DirectX),
            _ if has("apple") || has("macos") => Some(Self::Metal),
            _ => None,
        }
    }

    /// Whether the source has what the patch is for. Metal has moved from one crate to another,
    /// and Kit's forerunner has no native menus.
    pub fn is_in(self, source: &Source) -> bool {
        let file = match self {
            Self::Wgpu => return true,
            Self::DirectX => "directx_renderer",
            Self::Metal => "metal_renderer",
            Self::Kit => "native_menu",
        };
        source.files.keys().any(|path| path.contains(file))
    }

    pub fn stays_unpatched(self, name: &str, cause: &anyhow::Error) -> String {
        let loss = match self {
            Self::Wgpu => "there are no screenshots on Wayland",
            Self::DirectX => "a screenshot on Windows needs the window to be on the screen",
            Self::Metal => "a screenshot on macOS needs the Screen Recording permission",
            Self::Kit => "an agent cannot use its context menus on Windows and macOS",
        };
        format!("{name} stays unpatched, so {loss}: {cause:#}")
    }
}

#[cfg(test)]
mod tests {
    use super::Companion::{self, *};

    #[test]
    fn every_familys_names_are_known() {
        for (name, kind) in [
            ("gpui_renderer_wgpu", Some(Wgpu)),
            ("gpui-windows-gpui-unofficial", Some(DirectX)),
            ("gpui_ce_macos", Some(Metal)),
            ("gpui-pre-apple", Some(Metal)),
            ("gpui-component", Some(Kit)),
            ("gpui-component-macros", None),
            ("gpui-fast-windows", None),
            ("windows", None),
        ] {
            assert_eq!(Companion::named(name), kind, "{name}");
        }
    }
}
