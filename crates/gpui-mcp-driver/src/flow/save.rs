//! Decides what saving a draft does to a file that is there: add to it, replace it, or refuse.

use super::{draft::Draft, format, parse};
use crate::{call::Tool, store::text_file};
use gpui_mcp_protocol::{Result, bail};
use std::path::Path;

/// A flow's new contents.
pub struct Contents {
    pub bytes: Vec<u8>,
    /// How many steps the file had, if it keeps them.
    pub kept: Option<usize>,
}

impl Draft {
    pub fn as_new_file(&self) -> Contents {
        Contents {
            bytes: format::text(&self.app, &self.steps).into(),
            kept: None,
        }
    }

    /// For a file with the bytes `old`. One that `is_extended` may gain steps, and lose none.
    pub fn over(
        &self,
        path: &Path,
        old: &[u8],
        is_extended: bool,
        tools: &'static [Tool],
    ) -> Result<Contents> {
        let name = path.display().to_string();
        let read = text_file::read_from(&name, old)
            .and_then(|text| Ok((parse::flow(path, &text, tools)?, text)));
        let (flow, text) = match read {
            Err(_) if !is_extended => return Ok(self.as_new_file()),
            read => read?,
        };
        let same = flow.steps.iter().zip(&self.steps);
        let same = same.take_while(|(step, (tool, arguments))| {
            flow.app.as_ref().is_none_or(|app| *app == self.app)
                && (&step.tool, &step.arguments) == (tool, arguments)
        });
        let same = same.count();
        match flow.steps.get(same) {
            None => Ok(Contents {
                bytes: match &self.steps[same..] {
                    [] => old.into(),
                    more => {
                        let text = format::extended(&text, more).expect("it was read as a flow");
                        text_file::encode_like(old, &text)
                    }
                },
                kept: Some(same),
            }),
            Some(_) if !is_extended => Ok(self.as_new_file()),
            Some(step) => bail!(
                Denied,
                "{name} was left as it is, since step {} ({}, line {}) and those after it would be \
                 lost: the flow failed there, was edited since, or is of another app. Make run_flow pass and then add \
                 to it, or save under another name. To replace it, call launch_app with `fresh` \
                 and record it anew",
                same + 1,
                step.tool,
                step.line
            ),
        }
    }
}
