//! Patches: the input is a file and, after a form feed, either a patch or the file's next version.
#![no_main]

#[path = "../../../../crates/gpui-mcp-vendor/src"]
mod vendor {
    pub mod files;
    pub mod patch;
}

use vendor::{
    files,
    patch::{Patch, edit, place},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = files::text(bytes) else {
        return;
    };
    let (file, other) = text.split_once('\x0c').unwrap_or(("", &text));
    let edits = edit::between(file, other);
    assert_eq!(edit::apply(file, &edits).unwrap(), other);

    let Ok(patch) = Patch::parse(other) else {
        return;
    };
    let paths = patch.diffs.iter().map(|diff| &diff.path);
    for path in paths.chain(patch.added.iter().map(|added| &added.path)) {
        assert!(!path.starts_with('/') && path.split('/').all(|part| part != ".."));
    }
    for diff in &patch.diffs {
        let _ = diffy::apply(file, &diff.changes);
    }
    let source = [(
        "src/window.rs".into(),
        files::text(file.as_bytes()).unwrap(),
    )]
    .into();
    let mut finder = place::Finder::new(&source);
    let sites = place::sites(&patch);
    let places = sites.iter().filter_map(|site| finder.find(site).ok());
    let edits: Vec<_> = places.map(|place| place.edit).collect();
    let _ = edit::apply(&files::text(file.as_bytes()).unwrap(), &edits);
});
