//! The Rust samples of the docs, as one program that only has to compile.

use std::fs;

use anyhow::{Result, ensure};
use gpui_mcp_vendor::Family;

use crate::cargo::Checked;
use crate::cell::{self, Cell};
use crate::lint::{self, Warnings};
use crate::{generated, html, paths};

const GIVEN: &str = "matrix/suites/samples/given.rs";
/// Its example is a doc test. Building the driver beside GPUI would change the features of
/// their common dependencies, and so build GPUI again.
const DRIVER: &str = "crates/gpui-mcp-driver/src/lib.rs";

/// Builds them as an example of a workspace whose dependencies the tests build anyway.
pub fn check() -> Result<()> {
    let release = cell::newest(Family::Pre)?;
    let folder = html::generate(&Cell::of(release))?;
    generated::write(&folder.join("examples/samples.rs"), program()?)?;
    lint::cargo(&folder, "build", Warnings::Deny)?
        .args(["--example", "samples"])
        .run()
}

fn program() -> Result<String> {
    let root = paths::root();
    let given = fs::read_to_string(root.join(GIVEN))?;
    let fields = given.lines().filter_map(|line| {
        let (name, _) = line.strip_prefix("    pub ")?.split_once(':')?;
        (!name.contains(' ')).then(|| format!("mut {name}"))
    });
    let fields = Vec::from_iter(fields).join(", ");
    let mut program = format!(
        "#![allow(warnings, clippy::all)]\nmod given {{\n{given}}}\nuse given::*;\nfn main() {{}}\n"
    );

    let mut pages = vec![root.join("README.md")];
    for entry in fs::read_dir(root.join("docs"))? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension().is_some_and(|kind| kind == "md"));
    pages.sort();
    for page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy();
        for (line, sample) in samples(&fs::read_to_string(&page)?) {
            if sample.contains("use gpui_mcp_driver") {
                let tested = fs::read_to_string(root.join(DRIVER))?;
                let mut calls = sample.lines().map(str::trim);
                ensure!(
                    calls.all(|call| !call.starts_with("app.") || tested.contains(call)),
                    "the sample at {name}.md:{line} makes a call that the one in {DRIVER} lacks"
                );
                continue;
            }
            program += &format!(
                "\nfn {}_line_{line}(Given {{ {fields} }}: Given, window: &mut Window, cx: &mut App) \
                 -> Result<(), Box<dyn std::error::Error>> {{\nlet _ = {{\n{sample}}};\nOk(())\n}}\n",
                name.replace('-', "_")
            );
        }
    }
    Ok(program)
}

/// Each `rust` block of a page, with the line of its fence.
fn samples(page: &str) -> Vec<(usize, String)> {
    let mut lines = (1..).zip(page.lines());
    let mut samples = Vec::new();
    while let Some((start, _)) = lines.find(|(_, line)| line.trim() == "```rust") {
        let block = lines.by_ref().take_while(|(_, line)| line.trim() != "```");
        samples.push((start, block.flat_map(|(_, line)| [line, "\n"]).collect()));
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rust_blocks_are_samples() {
        let page =
            "```sh\nls\n```\n```rust\na();\nb();\n```\n1. Then\n   ```rust\n   c()\n   ```\n";
        let expected = [(4, "a();\nb();\n".into()), (9, "   c()\n".into())];
        assert_eq!(samples(page), expected);
    }
}
