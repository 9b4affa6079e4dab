//! Edits `versions.toml`, which has one line for each release.

use anyhow::{Context, Result};
use semver::Version;
use toml_edit::{DocumentMut, InlineTable, Value};

use crate::catalog::Catalog;

pub(super) const FILE: &str = "versions.toml";

/// The file's text, with these keys set for a release. A new one goes in its place among its crate's.
pub(super) fn with(
    catalog: &Catalog,
    name: &str,
    version: &Version,
    keys: &[(&str, String)],
) -> Result<String> {
    let releases = catalog.releases()?;
    let mut document: DocumentMut = catalog.text(FILE)?.parse()?;
    let list = document["release"]
        .as_array_mut()
        .context("versions.toml has no `release = [...]`")?;
    let own = || (releases.iter().enumerate()).filter(|(_, release)| release.crate_name() == name);
    let later = own().find(|(_, release)| release.version >= *version);
    let after_own = own().next_back().map(|(index, _)| index + 1);
    let index = (later.map(|(index, _)| index).or(after_own)).unwrap_or(releases.len());
    if later.is_none_or(|(_, release)| release.version != *version) {
        let entry = [("crate", name.to_owned()), ("version", version.to_string())];
        let entry = Value::from(InlineTable::from_iter(entry));
        list.insert_formatted(index, entry.decorated("\n    ", ""));
    }
    let entry = list.get_mut(index).and_then(Value::as_inline_table_mut);
    let entry = entry.context("a release is not a table")?;
    for (key, value) in keys {
        entry.insert(*key, value.into());
    }
    entry.fmt();
    Ok(document.to_string())
}
