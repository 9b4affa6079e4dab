//! Which GPUI is under test, and what a test declares about it: known failures, and
//! independence of the backend.

use gpui_mcp_vendor::{Catalog, Family, Release};
use std::{
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::LazyLock,
    thread,
};

/// A cell of the matrix, such as `pre-0.3.14`, `zed-0.2.2`, `git-1.2.7` or `kit-0.11.0`.
pub struct Cell {
    pub name: String,
    pub family: String,
    pub version: String,
}

impl Cell {
    pub fn current() -> &'static Self {
        static CURRENT: LazyLock<Cell> = LazyLock::new(|| {
            let name = crate::desk::setting("GPUI_MCP_CELL");
            let (family, version) = name.split_once('-').expect("a cell is FAMILY-VERSION");
            Cell {
                family: family.into(),
                version: version.into(),
                name,
            }
        });
        &CURRENT
    }

    /// Whether one of `patterns` is this cell's name, its family, its system, `wine` or `*`.
    pub fn is(&self, patterns: &[&str]) -> bool {
        let mut names = vec!["*", &self.name, &self.family, std::env::consts::OS];
        names.extend((cfg!(windows) && std::env::var_os("WINEPREFIX").is_some()).then_some("wine"));
        patterns.iter().any(|pattern| names.contains(pattern))
    }

    fn is_newest_of_family(&self) -> bool {
        // Zed's releases and tags are further apart than any others of one family.
        if self.is(&["zed", "git"]) {
            return true;
        }
        let version = |release: &Release| match (self.family.as_str(), release.family) {
            ("kit", _) => release.kit.clone(),
            ("pre", Family::Pre) | ("ce", Family::Ce) if release.suits_new_apps() => {
                Some(release.version.clone())
            }
            _ => None,
        };
        let patches = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../vendor/patches");
        let releases = Catalog::from_dir(&patches).unwrap().releases().unwrap();
        let newest = releases.iter().filter_map(version).max();
        newest.is_some_and(|newest| newest.to_string() == self.version)
    }
}

/// Where a test that does not depend on the GPUI release is run.
#[derive(Clone, Copy)]
pub enum Only {
    /// It tests the server, the driver or the core: the newest `gpui-pre`, or the newest Kit.
    Newest,
    /// It tests an adapter, but nothing that a release's patch decides.
    NewestOfFamily,
}

/// Skips the test unless this cell is one that [`Only`] names: `only!(Newest);`.
#[macro_export]
macro_rules! only {
    ($cells:ident) => {
        $crate::skip_unless($crate::Only::$cells)
    };
}

#[doc(hidden)]
pub fn skip_unless(only: Only) {
    let cell = Cell::current();
    let (family_fits, place) = match only {
        Only::Newest => (cell.is(&["pre", "kit"]), "the newest gpui-pre"),
        Only::NewestOfFamily => (true, "the newest release of each family"),
    };
    if !(family_fits && cell.is_newest_of_family()) {
        crate::runner::skip(format!("it runs on {place}"));
    }
}

/// Runs `check`, which must fail on `cells` (see [`Cell::is`]) and pass on all others.
/// Keep set-up outside it, so that only the declared fault can make it fail.
#[track_caller]
pub fn known_failure(cells: &[&str], reason: &str, check: impl FnOnce()) {
    let cell = Cell::current();
    if !cell.is(cells) {
        return check();
    }
    assert!(
        panic::catch_unwind(AssertUnwindSafe(check)).is_err(),
        "this now passes on {}; remove the declared failure: {reason}",
        cell.name
    );
    let test = thread::current();
    eprintln!(
        "note: {}: known failure: {reason}",
        test.name().unwrap_or("")
    );
}
