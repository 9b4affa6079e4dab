//! The real patches on the real releases.

use std::path::Path;

use gpui_mcp_vendor::Catalog;
use gpui_mcp_vendor::maintain::Trial;

pub fn catalog() -> Catalog {
    Catalog::from_dir(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../vendor/patches")).unwrap()
}

/// `cargo xtask place` does the same for every release.
#[test]
fn the_ends_of_each_range_choose_their_folder_by_content_and_lose_no_hook() {
    let catalog = catalog();
    let releases = catalog.releases().unwrap();
    assert!(!releases.is_empty());
    for range in
        releases.chunk_by(|a, b| (a.crate_name(), &a.patches) == (b.crate_name(), &b.patches))
    {
        for release in [&range[0], &range[range.len() - 1]] {
            let trial = Trial::run(
                &catalog,
                release.crate_name(),
                &release.version,
                Path::new("."),
            )
            .unwrap();
            assert_eq!(
                (&trial.folder, &trial.unplaced),
                (&release.patches, &vec![]),
                "{release}"
            );
        }
    }
}

#[cfg(feature = "embedded")]
#[test]
fn the_embedded_patches_give_the_same_copy_as_the_checkouts() {
    let world = crate::world::World::new();
    let release = Catalog::embedded().releases().unwrap().remove(0);
    let args = world.copy_of(release.crate_name(), &release.version.to_string());
    assert!(
        args.write(&Catalog::embedded(), Path::new("."))
            .unwrap()
            .changed
    );
    assert!(!args.write(&catalog(), Path::new(".")).unwrap().changed);
}
