//! The real patches on the real releases.

use std::path::Path;

use gpui_mcp_vendor::Catalog;
use gpui_mcp_vendor::maintain::Tolerance;

pub fn catalog() -> Catalog {
    Catalog::from_dir(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../vendor/patches")).unwrap()
}

#[test]
fn every_listed_release_has_patches_that_apply_exactly() {
    let catalog = catalog();
    let releases = catalog.releases().unwrap();
    assert!(!releases.is_empty());
    for (name, version) in releases
        .iter()
        .flat_map(|release| catalog.crates_of(release))
    {
        let Tolerance { from, trial, .. } =
            Tolerance::measure(&catalog, name, &version, &version, Path::new(".")).unwrap();
        assert_eq!(from, version, "{name} {version} has no folder");
        let inexact = trial.moved + trial.changed_context + trial.unplaced.len();
        assert!(
            trial.exact > 0 && inexact == 0,
            "{name} {version}: {trial:?}"
        );
    }
}

#[cfg(feature = "embedded")]
#[test]
fn the_embedded_patches_give_the_same_copy_as_the_checkouts() {
    let world = crate::world::World::new();
    let release = Catalog::embedded().releases().unwrap().pop().unwrap();
    let args = world.copy_of(release.crate_name(), &release.version.to_string());
    assert!(
        args.write(&Catalog::embedded(), Path::new("."))
            .unwrap()
            .changed
    );
    assert!(!args.write(&catalog(), Path::new(".")).unwrap().changed);
}
