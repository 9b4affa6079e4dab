//! Writes patch files and modules back from an edited copy.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::catalog::{AUTOMATION, Catalog, Folder, Optional};
use crate::copy::PatchedCopy;
use crate::copy::folder::Replacement;
use crate::files;
use crate::patch::Patch;
use crate::patch::edit::{self, Edit};
use crate::patch::place::{self, Fit, Placed};
use crate::record::{self, Record};
use crate::source::Source;

/// How many lines from a hook an edit without a comment may be, and still be part of it.
const NEAR: usize = 12;

/// Write the patch files back from an edited copy
#[derive(Debug, clap::Args)]
pub struct WriteBack {
    /// The edited copy, such as vendor/generated/gpui-pre-0.3.14
    pub copy: PathBuf,
    /// The patch that gets new hooks and new files [default: automation]
    #[arg(long, value_name = "PATCH")]
    pub into: Option<Optional>,
}

impl WriteBack {
    /// `dir` is the checkout's `vendor/patches`. Returns the files in it that changed.
    pub fn run(&self, dir: &Path) -> Result<Vec<String>> {
        let shown = self.copy.display();
        let record = Record::read(&self.copy)?
            .with_context(|| format!("{shown} is not a generated copy"))?;
        ensure!(
            record.git.is_none() && record.without.is_empty() && record.user_patches.is_empty(),
            "{shown} was made from git, or with --without or --patch; edit a copy from `cargo xtask vendor`"
        );
        let catalog = Catalog::from_dir(dir)?;
        let folder = Folder {
            name: record.name.clone(),
            version: record.crate_version.clone(),
        };
        ensure!(
            catalog.folders().contains(&folder),
            "{folder} has no patches of its own; run `cargo xtask port` first"
        );
        let source = Source::fetch(&folder.name, &folder.version, dir)?;
        let copy = files::read_dir(&self.copy)?;
        if let Some(path) = record.files.keys().find(|path| !copy.contains_key(*path)) {
            bail!(
                "{path} was deleted, which a patch cannot do; restore it, and remove its `Add:` line if it has one"
            );
        }

        let mut patches = catalog.patches(&folder, &[])?;
        let placement = place::place(&patches, &source.files)?;
        if let Some(unplaced) = placement.unplaced.first() {
            bail!("the patches of {folder} no longer fit it: {unplaced}");
        }
        let into = self.into.map_or(AUTOMATION, Optional::name);
        let target = patches
            .iter()
            .position(|patch| patch.name == into)
            .unwrap_or_else(|| {
                patches.push(Patch {
                    name: into.to_owned(),
                    preamble: String::new(),
                    added: Vec::new(),
                    diffs: Vec::new(),
                });
                patches.len() - 1
            });
        let unchanged = |path: &str| -> Result<()> {
            let now = catalog
                .text(path)
                .ok()
                .map(|text| record::digest(text.as_bytes()));
            ensure!(
                now.as_ref() == record.patches.get(path),
                "vendor/patches/{path} has changed since {shown} was generated; save your edits, \
                 regenerate the copy with `cargo xtask vendor --force`, and make them again"
            );
            Ok(())
        };

        let mut output = BTreeMap::new();
        let mut redone = Vec::new();
        let edited = record.edited(&copy);
        for &path in &edited {
            ensure!(
                path.starts_with("src/"),
                "{path} was edited, but patches may only touch src/; undo that edit"
            );
            let text = files::text(&copy[path]).with_context(|| format!("cannot read {path}"))?;
            if let Some(original) = source.files.get(path) {
                patches
                    .iter()
                    .try_for_each(|patch| unchanged(&folder.path(&patch.name)))?;
                redone.extend(assign(
                    path,
                    edit::between(&files::text(original)?, &text),
                    &placement.placed,
                    into,
                )?);
                continue;
            }
            let added = patches
                .iter()
                .flat_map(|patch| &patch.added)
                .find(|added| added.path == path);
            let module = added.map(|added| added.module.clone()).unwrap_or_else(|| {
                let module = &path["src/".len()..];
                let preamble = &mut patches[target].preamble;
                let line = format!("Add: {path} from {module}\n");
                let kept = preamble.trim_end();
                *preamble = if kept.is_empty() {
                    line
                } else {
                    format!("{kept}\n{line}")
                } + "\n";
                format!("modules/{module}")
            });
            if catalog.text(&module).ok().as_ref() != Some(&text) {
                unchanged(&module)?;
            }
            output.insert(module, text);
        }
        redone.extend(
            placement
                .placed
                .into_iter()
                .filter(|placed| !edited.contains(&placed.file.as_str())),
        );

        for patch in &patches {
            let text = super::render(patch, &redone, &source.files)?;
            let path = folder.path(&patch.name);
            if text == patch.preamble && !text.lines().any(|line| line.starts_with("Add:")) {
                ensure!(
                    patch.diffs.is_empty(),
                    "no edit is left for vendor/patches/{path}; delete that file instead"
                );
                continue;
            }
            output.insert(path, text);
        }
        output.retain(|path, text| catalog.text(path).ok().as_ref() != Some(text));

        // Made before anything is written: it proves that the new patches give the edited files.
        let fresh = PatchedCopy::new(&catalog.with_files(&output), source, &[], &[])?;
        for path in edited {
            ensure!(
                fresh.files.get(path).map(|content| record::digest(content))
                    == Some(record::digest(&copy[path])),
                "the new patches would not reproduce {path}; leave a line of GPUI's between hooks of different patches"
            );
        }
        for (path, text) in &output {
            files::write(&dir.join(path), text.as_bytes())?;
        }
        if let Some(replacement) = Replacement::plan(&self.copy, fresh.files, true)? {
            replacement.make()?.keep();
        }
        Ok(output.into_keys().collect())
    }
}

/// Gives each edit to the patch that holds its hook.
fn assign(file: &str, edits: Vec<Edit>, known: &[Placed], into: &str) -> Result<Vec<Placed>> {
    let distance = |a: &Edit, b: &Edit| {
        a.at.saturating_sub(b.end())
            .max(b.at.saturating_sub(a.end()))
    };
    let mut assigned = Vec::new();
    for edit in &edits {
        let marked = edits
            .iter()
            .filter_map(|other| Some((distance(edit, other), other.hook()?)));
        let earlier = known.iter().filter(|placed| placed.file == file);
        let earlier = earlier.map(|placed| (distance(edit, &placed.edit), placed.hook.as_str()));
        let nearest = marked
            .chain(earlier)
            .min_by_key(|(distance, _)| *distance)
            .filter(|(distance, _)| *distance <= NEAR);
        let hook = edit.hook().or(nearest.map(|(_, hook)| hook)).with_context(|| {
            format!("the edit at line {} of the unpatched {file} has no `// gpui-mcp: NAME` comment; add one", edit.at + 1)
        })?;
        let holders = known.iter().filter(|placed| placed.hook == hook);
        let holder =
            holders.min_by_key(|placed| (placed.file != file, distance(edit, &placed.edit)));
        assigned.push(Placed {
            patch: holder.map_or(into, |placed| &placed.patch).to_owned(),
            file: file.to_owned(),
            hook: hook.to_owned(),
            edit: edit.clone(),
            fit: Fit::Exact,
        });
    }
    Ok(assigned)
}
