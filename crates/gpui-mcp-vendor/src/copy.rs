//! Makes a patched copy in memory, so that a failure leaves nothing on disk.

pub(crate) mod folder;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::catalog::{Catalog, Folder, Optional};
use crate::files::{self, Files};
use crate::patch::Patch;
use crate::patch::edit::{self, Edit};
use crate::patch::place::{self, Fit, Placed, Placement};
use crate::record::{self, Record};
use crate::source::Source;

pub(crate) struct PatchedCopy {
    /// With the record.
    pub files: Files,
    /// Set when the patches were made for another version.
    pub warning: Option<String>,
}

impl PatchedCopy {
    pub fn new(
        catalog: &Catalog,
        source: Source,
        without: &[Optional],
        user_patches: &[PathBuf],
    ) -> Result<PatchedCopy> {
        let (folder, patches, placement) = choose(catalog, &source, without)?;
        let subject = match &source.git {
            Some(git) => format!("{} from {}", source.name, git.trim_start_matches("git+")),
            None => format!("{} {}", source.name, source.version),
        };
        if !placement.unplaced.is_empty() {
            let list: String = placement
                .unplaced
                .iter()
                .map(|hook| format!("\n  {hook}"))
                .collect();
            let optional = Optional::ALL.map(Optional::name);
            let advice = if placement
                .unplaced
                .iter()
                .all(|hook| optional.contains(&hook.patch.as_str()))
            {
                format!(
                    "Pass `--without {}`, or update gpui-mcp.",
                    placement.unplaced[0].patch
                )
            } else {
                format!("Update gpui-mcp, or use {folder}.")
            };
            bail!(
                "the patches of {folder} do not fit {subject}:{list}\nNothing was written. {advice}"
            );
        }
        let own = source.git.is_none() && folder.version == source.version;
        let warning = (!own).then(|| borrowed(&subject, &folder, &placement.placed));

        let mut files = source.files;
        let mut applied = BTreeMap::new();
        apply(&placement.placed, &mut files)?;
        for patch in &patches {
            let path = folder.path(&patch.name);
            applied.insert(
                path.clone(),
                record::digest(catalog.text(&path)?.as_bytes()),
            );
            for added in &patch.added {
                let module = catalog.text(&added.module)?.into_bytes();
                applied.insert(added.module.clone(), record::digest(&module));
                let taken = files.insert(added.path.clone(), module).is_some();
                ensure!(
                    !taken,
                    "{path} adds {}, which {subject} already has; update gpui-mcp",
                    added.path
                );
            }
        }
        let user_patches = user_patches.iter().map(|path| {
            apply_user_patch(path, &mut files)
                .with_context(|| format!("cannot apply {}", path.display()))
        });
        let user_patches = user_patches.collect::<Result<_>>()?;

        let record = Record {
            version: record::FORMAT,
            name: source.name,
            crate_version: source.version,
            git: source.git,
            without: Optional::ALL
                .into_iter()
                .filter(|patch| without.contains(patch))
                .collect(),
            user_patches,
            patches: applied,
            files: files
                .iter()
                .map(|(path, content)| (path.clone(), record::digest(content)))
                .collect(),
        };
        files.insert(record::FILE.to_owned(), record.to_toml()?.into_bytes());
        Ok(PatchedCopy { files, warning })
    }
}

/// A release gets the nearest version's patches. A git source's version says
/// nothing, so it gets those that fit its content best.
fn choose(
    catalog: &Catalog,
    source: &Source,
    without: &[Optional],
) -> Result<(Folder, Vec<Patch>, Placement)> {
    let folders = match source.git {
        Some(_) => catalog.candidates_for_git(&source.name),
        None => vec![catalog.nearest(&source.name, &source.version)?],
    };
    let mut ranked = Vec::new();
    for folder in folders.into_iter().rev() {
        let patches = catalog.patches(&folder, without)?;
        ranked.push((place::drift(&patches, &source.files)?, folder, patches));
    }
    ranked.sort_by_key(|(drift, ..)| *drift);
    let mut closest = None;
    for (_, folder, patches) in ranked {
        let placement = place::place(&patches, &source.files)?;
        if placement.unplaced.is_empty() {
            return Ok((folder, patches, placement));
        }
        closest.get_or_insert((folder, patches, placement));
    }
    closest.with_context(|| format!("there are no patches for `{}`", source.name))
}

fn borrowed(subject: &str, folder: &Folder, placed: &[Placed]) -> String {
    let changed = placed
        .iter()
        .filter(|placed| placed.fit == Fit::ChangedContext);
    let mut hooks: Vec<_> = changed.map(|placed| placed.hook.as_str()).collect();
    hooks.dedup();
    let detail = match hooks[..] {
        [] => String::new(),
        _ => format!(
            " The lines around these hooks have changed: {}.",
            hooks.join(", ")
        ),
    };
    format!(
        "{subject} has no patches of its own, so it got those of {folder}.{detail} If it does not compile, update gpui-mcp."
    )
}

fn apply(placed: &[Placed], files: &mut Files) -> Result<()> {
    let mut by_file: BTreeMap<&str, Vec<Edit>> = BTreeMap::new();
    for placed in placed {
        by_file
            .entry(&placed.file)
            .or_default()
            .push(placed.edit.clone());
    }
    for (path, edits) in by_file {
        let patched = edit::apply(&files::text(&files[path])?, &edits)
            .with_context(|| format!("the patches conflict in {path}"))?;
        files.insert(path.to_owned(), patched.into_bytes());
    }
    Ok(())
}

/// Applies a user's patch on top of ours, and returns the record's entry for it.
fn apply_user_patch(path: &Path, files: &mut Files) -> Result<String> {
    let content = std::fs::read(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let patch = Patch::parse(&name, files::text(&content)?.trim_start_matches('\u{feff}'))?;
    ensure!(
        patch.added.is_empty(),
        "`Add:` is for gpui-mcp's own patches; add a file with a diff from /dev/null"
    );
    ensure!(
        !patch.diffs.is_empty(),
        "it holds no unified diff (`--- a/PATH`, `+++ b/PATH`, `@@`); make one with `git diff`"
    );
    for diff in &patch.diffs {
        let old = match (files.remove(&diff.path), diff.creates) {
            (Some(content), false) => files::text(&content)?,
            (None, true) => String::new(),
            (Some(_), true) => bail!("it creates {}, which exists", diff.path),
            (None, false) => bail!(
                "the crate has no {}; paths start at the crate's root, as in a/src/window.rs",
                diff.path
            ),
        };
        let new = diffy::apply(&old, &diff.parsed()?).with_context(|| {
            format!(
                "{} does not match; make the patch against a copy that has gpui-mcp's patches",
                diff.path
            )
        })?;
        if !diff.deletes {
            files.insert(diff.path.clone(), new.into_bytes());
        }
    }
    Ok(format!("{name} {}", record::digest(&content)))
}
