//! A flow: the calls that test an app from its start, and their form in a file.

mod checks;
mod conceal;
mod draft;
mod echo;
mod format;
mod parse;
mod record;
mod rehearsal;
mod replay;
mod run;
mod save;
pub mod script;
mod secret;
mod source;
mod trace;
mod tracer;
mod transcript;

pub(crate) use replay::replay;
pub use run::{Evidence, Run, StepRun, ends_run};
pub use trace::Trace;
pub use tracer::Tracer;
pub use transcript::Transcript;

use crate::{args::arguments::Object, call::Tool, store::text_file};
use gpui_mcp_protocol::Result;
use std::path::{Path, PathBuf};

const VERSION: u64 = 1;

/// A test of an app, as read from its file.
#[derive(Clone, Debug)]
pub struct Flow {
    /// The file.
    pub path: PathBuf,
    /// A name that `launch_app` takes. It may be left out as it may there.
    pub app: Option<String>,
    /// In the order in which they run.
    pub steps: Vec<Step>,
}

/// One call of a flow or a batch file.
#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
pub struct Step {
    /// The tool's name.
    pub tool: String,
    /// As the file has them, so with references in place of secrets.
    pub arguments: Object,
    /// Where the file has it.
    pub line: usize,
}

impl Flow {
    /// Checks all that can be checked without an app.
    pub fn read(path: &Path, tools: &'static [Tool]) -> Result<Self> {
        parse::flow(path, &text_file::read(path)?, tools)
    }

    /// The flow that `path` would be with these contents.
    pub(crate) fn of_bytes(path: &Path, bytes: &[u8], tools: &'static [Tool]) -> Result<Self> {
        parse::flow(
            path,
            &text_file::read_from(&path.display().to_string(), bytes)?,
            tools,
        )
    }
}
