//! What a launched app was made from, and the means to bring it up to date.

use super::{Launch, rebuild::Rebuild};
use crate::{link::app::App, options::Options, tree::ui::Ui};
use gpui_mcp_launch::Process;
use gpui_mcp_protocol::GetProgram;
use gpui_mcp_reload::{Dx, Edit, Patcher, Sources};
use std::{path::Path, sync::Arc};

#[derive(Default)]
pub struct Code {
    /// Nothing if cargo has not told what the program is made from.
    pub sources: Option<Sources>,
    /// The program lacks an edit from before its launch.
    pub is_stale: bool,
    /// Or why the app takes no hot patch. Nothing until it has started.
    pub patcher: Option<Result<Patcher, String>>,
    /// The patch that is being made, with the sources that it is made from.
    pub patching: Option<(Arc<Process>, Edit, Sources)>,
    /// The build of the app that is to take this one's place, and why a patch would not do.
    pub rebuild: Option<(Rebuild, String)>,
    /// This launch is a reload that has not been reported yet.
    pub succession: Option<Succession>,
}

/// What a relaunched app is compared with.
#[derive(Clone)]
pub struct Succession {
    pub reason: String,
    pub frame: Option<Arc<Ui>>,
    pub sources: Option<Sources>,
}

impl Launch {
    /// Notes the sources of the app that has just started. `project` is its folder.
    pub fn note_code(&self, app: &App, project: &Path, options: &Options) {
        let mut code = self.code.lock().unwrap();
        if code.patcher.is_some() {
            return;
        }
        let program = app.request(&GetProgram {}).unwrap_or_default();
        let patcher = match (program.main_address, &options.server, &self.patches) {
            (Some(address), Some(server), Some(folder)) => {
                let variables = self.variables.clone();
                let patcher = Patcher::new(server, folder, (&program.path, address), variables);
                patcher.map_err(|cause| format!("{cause:#}"))
            }
            _ => Err(Dx::find().map_or_else(
                |lack| lack + "; `gpui-mcp doctor` tells of hot patching",
                |_| "this build of its GPUI takes no hot patch".into(),
            )),
        };
        // After the patcher has read the files, so that an edit in between shows.
        code.sources = Sources::of(&program.path, project, self.built_since);
        code.is_stale = (code.sources.as_ref()).is_some_and(|it| it.left_out(None).is_some());
        code.patcher = Some(patcher);
        let mut build = self.build.lock().unwrap();
        build.follow(&self.output());
        build.note_program(&program.path);
    }

    /// Has `dx` read the program ahead of the next edit. If it cannot, that edit tells why.
    pub fn expect_edits(&self) {
        if let Some(Ok(patcher)) = &mut self.code.lock().unwrap().patcher
            && let Ok(process) = patcher.prepare()
        {
            self.adopt(&process);
        }
    }
}
