//! Optimises, in a debug build, the few crates in which the time of an agent's call goes.
//!
//! They are compiled anew for the bridge in any case, and then never again.

use toml_edit::{DocumentMut, Item, Key};

/// At level 1, GPUI would call the unoptimised generic code of its dependencies.
const GPUI_LEVEL: i64 = 2;
const OTHERS: [(&str, i64); 2] = [("taffy", 2), ("gpui-mcp-core", 1)];

/// Cargo's configuration for the `gpuis` and those others that are `present`. Where the project's
/// `manifest` has a level for one of them, that stands.
pub(super) fn settings(manifest: &DocumentMut, gpuis: &[&str], present: &[&str]) -> String {
    let dev = manifest.get("profile").and_then(|all| all.get("dev"));
    let overrides = dev
        .and_then(|dev| dev.get("package"))
        .and_then(Item::as_table_like);
    let has_level = |name: &str| {
        let mut all = overrides.into_iter().flat_map(|table| table.iter());
        all.any(|(key, it)| {
            (key == "*" || key.split(['@', ':']).next() == Some(name))
                && it.get("opt-level").is_some()
        })
    };
    let general = dev.and_then(|dev| dev.get("opt-level"));
    // "s" and "z" are no numbers.
    let general = general.map_or(0, |level| level.as_integer().unwrap_or(GPUI_LEVEL));
    let others = OTHERS
        .into_iter()
        .filter(|(name, _)| present.contains(name));
    let all = gpuis.iter().map(|name| (*name, GPUI_LEVEL)).chain(others);
    let raised = all.filter(|(name, level)| general < *level && !has_level(name));
    let table = |(name, level)| {
        let name = Key::new(name);
        format!("[profile.dev.package.{name}]\nopt-level = {level}\nincremental = false\n")
    };
    raised.map(table).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raised(manifest: &str) -> Vec<String> {
        let text = settings(&manifest.parse().unwrap(), &["gpui"], &["gpui-mcp-core"]);
        let names = text
            .lines()
            .filter_map(|line| line.strip_prefix("[profile.dev.package."));
        names.map(|name| name.replace(']', "")).collect()
    }

    #[test]
    fn a_level_of_the_projects_own_stands() {
        assert_eq!(raised(""), ["gpui", "gpui-mcp-core"]);
        assert_eq!(raised("profile.dev.opt-level = 1"), ["gpui"]);
        let off = "[profile.dev.package]\n'gpui@0.2.2' = { opt-level = 0 }";
        assert_eq!(raised(off), ["gpui-mcp-core"]);
        for own in [
            "opt-level = 3",
            "opt-level = 's'",
            "package.'*'.opt-level = 0",
        ] {
            assert!(raised(&format!("[profile.dev]\n{own}")).is_empty(), "{own}");
        }
    }
}
