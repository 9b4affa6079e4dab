//! The `.d` files in which cargo and the compiler list what a program was made from.

use std::path::{Path, PathBuf};

/// The sources of `output`, as its `.d` file names them.
pub fn sources_of(output: &Path) -> Option<Vec<PathBuf>> {
    let text = std::fs::read_to_string(output.with_extension("d")).ok()?;
    let (_, list) = text.lines().next()?.split_once(": ")?;
    let list = list.replace("\\ ", "\0");
    let paths = list.split_whitespace().map(|path| path.replace('\0', " "));
    Some(paths.map(PathBuf::from).collect())
}
