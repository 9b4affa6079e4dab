//! Reads the calls to make: one from the command line, or a batch from a file or stdin.

use gpui_mcp_driver::internal::{Result, Step, catalog, script, text_file};
use std::{io, path::Path};

const STDIN: &str = "stdin";

/// One call, with its arguments as the command line gave them.
pub fn one(tool: &str, json: Option<&str>, flags: &[String]) -> Result<Step> {
    let mut arguments = match json {
        Some("-") => script::arguments(&text_file::read_from(STDIN, io::stdin())?),
        other => script::arguments(other.unwrap_or_default()).map_err(|mut fault| {
            fault.message += " Flags work too, as in --query Save.";
            fault
        }),
    }?;
    super::tool_flags::add(tool, flags, &mut arguments)?;
    Ok(Step {
        tool: tool.into(),
        arguments,
        line: 1,
    })
}

pub fn batch(path: &Path) -> Result<Vec<Step>> {
    let (name, text) = match path.to_str() {
        Some("-") => (STDIN.into(), text_file::read_from(STDIN, io::stdin())?),
        _ => (path.display().to_string(), text_file::read(path)?),
    };
    script::batch(&name, &text, catalog())
}
