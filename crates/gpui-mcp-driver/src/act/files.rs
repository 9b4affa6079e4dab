//! Turns the paths of a call into those that its app may be given.

use crate::{
    call::Call,
    store::allowed_paths::{AllowedPaths, shown},
};
use gpui_mcp_protocol::{Result, bail};
use serde_json::json;
use std::path::{Path, PathBuf};

pub fn allowed(call: &Call, given: &[String]) -> Result<Vec<PathBuf>> {
    if given.is_empty() {
        bail!(InvalidArgument, "`paths` is empty; give at least one path");
    }
    let launch = call.state.launches.of(&*call.app()?);
    let home = launch.as_ref().and_then(|launch| launch.home.as_deref());
    let folders = AllowedPaths::new(&call.state.options, home)?;
    let paths: Vec<_> = given
        .iter()
        .map(|path| folders.check(path))
        .collect::<Result<_>>()?;
    let durable = given
        .iter()
        .zip(&paths)
        .map(|(given, real)| folders.durable(given, real));
    let durable = json!(Vec::from_iter(durable));
    (call.record.durable_arguments.borrow_mut()).insert("paths".into(), durable);
    Ok(paths)
}

pub fn check_exists(path: &Path) -> Result<()> {
    if !path.exists() {
        bail!(
            InvalidArgument,
            "{} does not exist; a relative path counts from the project's folder",
            shown(path)
        );
    }
    Ok(())
}

/// `"a.txt", "b.txt" and 3 more`
pub fn listed(paths: &[PathBuf]) -> String {
    const MOST: usize = 3;
    let first = Vec::from_iter(paths.iter().take(MOST).map(|path| shown(path))).join(", ");
    match paths.len().saturating_sub(MOST) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
