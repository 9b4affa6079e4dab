//! Internal to gpui-mcp: finds what has changed in an app's sources, and makes hot patches.

mod compilation;
mod dep_info;
mod dx;
mod edit;
mod patcher;
mod run;
mod sources;

pub use compilation::make_patchable;
pub use dx::Dx;
pub use edit::{Crate, Edit};
pub use patcher::{Patch, Patcher};
pub use run::Run;
pub use sources::Sources;

use std::{ffi::OsString, path::Path, process::ExitCode};

/// Cargo and `dx` call the `gpui-mcp` program in place of the compiler or of the app. This does
/// that work, if `words`, the whole command line, ask for it.
pub fn stand_in(words: &[OsString]) -> Option<anyhow::Result<ExitCode>> {
    let is_rustc = |word: &OsString| Path::new(word).file_stem() == Some("rustc".as_ref());
    match words {
        [own, rest @ ..] if is_rustc(own) => Some(patcher::compile_when_told(rest)),
        [_, rustc, rest @ ..] if is_rustc(rustc) => Some(compilation::compile(rustc, rest)),
        [_, word, rest @ ..] if word == run::WORD => Some(run::describe(rest)),
        _ => None,
    }
}

fn exit_code(status: std::process::ExitStatus) -> ExitCode {
    (status.code()).map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8))
}
