//! Where gpui-mcp keeps what it can fetch or build again.

use std::env;
use std::path::PathBuf;

/// `$XDG_CACHE_HOME/gpui-mcp`, else `~/.cache/gpui-mcp`. `None` without a home folder.
pub fn cache_dir() -> Option<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(base.join("gpui-mcp"))
}
