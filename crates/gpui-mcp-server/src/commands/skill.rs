//! `gpui-mcp skill`: the instructions for an agent, as this version has them.

use std::io::{self, Write};

pub const HELP: &str = "\
Save it where your agent looks for skills. For Claude Code:
  mkdir -p .claude/skills/gpui-mcp
  gpui-mcp skill > .claude/skills/gpui-mcp/SKILL.md";

pub fn print() -> anyhow::Result<()> {
    Ok(io::stdout().write_all(include_bytes!("../../../../SKILL.md"))?)
}
