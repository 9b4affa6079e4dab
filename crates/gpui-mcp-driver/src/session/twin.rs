//! A short-lived second session for the same project, in which a flow is tried out.

use super::Session;
use crate::{call::Dispatch, options::Options};
use gpui_mcp_protocol::{Result, discovery::Folder, error};

impl Session {
    pub(super) fn with_twin(
        &self,
        headless: bool,
        work: &mut dyn FnMut(&dyn Dispatch),
    ) -> Result<()> {
        let scratch = tempfile::tempdir()
            .map_err(|cause| error!(Io, "cannot make a temporary folder: {cause}"))?;
        let Options {
            folder, baselines, ..
        } = Options::for_test(scratch.path(), false)?;
        let own = &self.state.options;
        (folder.iter())
            .try_for_each(|path| Folder::at(path).pause_with(&own.discovery_folder()?))?;
        let twin = Self::new(Options {
            folder,
            baselines,
            headless: Some(headless),
            unattended: true,
            ..own.clone()
        });
        work(&twin);
        twin.shutdown();
        Ok(())
    }
}
