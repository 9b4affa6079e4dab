//! Loads a hot patch, draws with it, and finds what older code has drawn all the same.

use super::{call::Call, scenes::settle};
use crate::{
    backend::{Backend, NewCode},
    bridge::Bridge,
};
use gpui_mcp_protocol::{JUMPS_EXTENSION, PATCHES_VARIABLE, Result, SourceLine, bail, error};
use std::{
    collections::{BTreeSet, HashSet},
    panic::Location,
    path::{Path, PathBuf},
};

pub fn load(call: Call, library: PathBuf, main: u64) -> Result<Vec<SourceLine>> {
    let folder = std::env::var_os(PATCHES_VARIABLE).map(|folder| Path::new(&folder).canonicalize());
    let is_inside = |folder: PathBuf| {
        library
            .canonicalize()
            .is_ok_and(|it| it.starts_with(folder))
    };
    if !folder.is_some_and(|folder| folder.is_ok_and(is_inside)) {
        bail!(
            Denied,
            "new code is taken only from the folder that the app's launcher named"
        );
    }
    let bytes = std::fs::read(library.with_extension(JUMPS_EXTENSION))
        .map_err(|cause| error!(Io, "cannot read the patch's jumps: {cause}"))?;
    let (pairs, _) = bytes.as_chunks::<8>().0.as_chunks::<2>();
    let jumps = pairs.iter().map(|pair| pair.map(u64::from_le_bytes).into());
    let code = NewCode {
        jumps: jumps.collect(),
        library,
        main,
    };
    call.on_ui(move |bridge| {
        let address = std::ptr::from_ref::<Location>;
        let before: HashSet<_> = makers(bridge).into_iter().map(address).collect();
        for (_, handle) in bridge.windows() {
            let picture = bridge.host.window(handle).map(|mut it| it.painted().into());
            bridge.shared.state().window(handle).picture_before = picture;
        }
        (bridge.host.load(code)).map_err(|cause| error!(Unsupported, "{cause}"))?;
        let after = makers(bridge).into_iter();
        let old = after.filter(|place| before.contains(&address(place)));
        let lines = BTreeSet::from_iter(old.map(|place| (place.file(), place.line())));
        let owned = |(file, line): (&str, u32)| SourceLine {
            file: file.into(),
            line,
        };
        Ok(lines.into_iter().map(owned).collect())
    })
}

/// Of every window, once the frame that it owes is drawn.
fn makers(bridge: &Bridge) -> Vec<&'static Location<'static>> {
    let windows = bridge.windows().into_iter();
    let windows = windows.filter_map(|(_, handle)| bridge.host.window(handle));
    let drawn = |mut window: Box<dyn Backend>| {
        settle(&mut *window);
        window.makers()
    };
    windows.flat_map(drawn).collect()
}
