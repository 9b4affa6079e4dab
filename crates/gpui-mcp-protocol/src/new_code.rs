//! What a driver and an app share about a hot patch.

use serde::{Deserialize, Serialize};

/// Names the one folder from which the app loads new code. Without it, it loads none.
pub const PATCHES_VARIABLE: &str = "GPUI_MCP_PATCHES";
/// That of the file beside a patch's library. For each function it holds two little-endian
/// 64-bit addresses: in the running program, and in the library's file.
pub const JUMPS_EXTENSION: &str = "jumps";

/// A place in the source, with the file as the compiler was given it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}

/// The app's executable.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub path: std::path::PathBuf,
    /// The address of its `main`, which a hot patch is linked against. Nothing if it takes none.
    pub main_address: Option<u64>,
}
