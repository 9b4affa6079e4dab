//! Makes a patched copy in memory, so that a failure leaves nothing on disk.

pub(crate) mod answers;
pub(crate) mod fitting;
pub(crate) mod folder;
pub(crate) mod quiet;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use toml_edit::DocumentMut;

use self::answers::Answers;
use self::fitting::{Fitter, Fitting, Placed};
use crate::catalog::{Catalog, Optional};
use crate::companion::Companion;
use crate::files::{self, Files};
use crate::patch::Patch;
use crate::patch::edit::{self, Edit};
use crate::record::{self, Record};
use crate::releases;
use crate::source::Source;

pub(crate) struct PatchedCopy {
    /// With the record.
    pub files: Files,
    /// What was left out, and that the source is not a listed release.
    pub warnings: Vec<String>,
}

impl PatchedCopy {
    pub fn new(
        catalog: &Catalog,
        source: Source,
        without: &[Optional],
        user_patches: &[PathBuf],
    ) -> Result<PatchedCopy> {
        releases::refuse_unsupported(&source.name)?;
        let listed = catalog.release(&source.name, &source.version)?;
        let listed = listed.filter(|_| source.is_release());
        let mut fitter = Fitter::new(catalog, &source, without);
        let fitting = match &listed {
            Some(release) => fitter.fit(&release.patches)?,
            None => fitter.best()?,
        };
        if !fitting.refused.is_empty() {
            let hooks = fitting.refused.iter();
            let list: String = hooks.map(|hook| format!("\n  {hook}")).collect();
            bail!(
                "the patches do not fit {source}. The nearest, those of {}, find no place for these hooks, \
                 which the bridge cannot do without:{list}\nUpdate gpui-mcp, or use one of: {}.",
                fitting.folder,
                releases::summary(&catalog.releases()?)
            );
        }
        let mut warnings = Vec::new();
        if listed.is_none() && Companion::named(&source.name).is_none() {
            warnings.push(unlisted(&source, &fitting));
        }
        warnings.extend(
            fitting
                .missing
                .iter()
                .map(|lost| format!("in {source}, {lost}")),
        );
        let files = PatchedCopy::of(catalog, source, &fitting, without, user_patches)?;
        Ok(PatchedCopy { files, warnings })
    }

    /// The files of `source` with the hooks that `fitting` has placed, and the record.
    pub fn of(
        catalog: &Catalog,
        source: Source,
        fitting: &Fitting,
        without: &[Optional],
        user_patches: &[PathBuf],
    ) -> Result<Files> {
        let subject = source.to_string();
        let mut files = source.files;
        for (path, edits) in by_file(fitting.placed.iter()) {
            let patched = edit::apply(&files::text(&files[path])?, &edits)
                .with_context(|| format!("the patches conflict in {path}"))?;
            files.insert(path.to_owned(), patched.into_bytes());
        }
        let mut applied = BTreeMap::new();
        let mut read = |path: &String| -> Result<String> {
            let text = catalog.text(path)?;
            applied.insert(path.clone(), record::digest(text.as_bytes()));
            Ok(text)
        };
        for (_, path) in &fitting.recipe.inputs {
            read(path)?;
        }
        let answers = Answers::new(catalog, fitting);
        for (_, added) in &fitting.recipe.added {
            let module = answers.fill_in(read(&added.module)?);
            ensure!(
                files
                    .insert(added.path.clone(), module.into_bytes())
                    .is_none(),
                "the patches add {}, which {subject} already has. If it was patched before, use its \
                 unpatched source; otherwise update gpui-mcp",
                added.path
            );
        }
        cap_dependencies(catalog, fitting, &source.beside, &mut files)?;
        quiet::silence(&mut files)?;
        let user_patches = user_patches.iter().map(|path| {
            apply_user_patch(path, &mut files)
                .with_context(|| format!("cannot apply {}", path.display()))
        });
        let user_patches = user_patches.collect::<Result<_>>()?;

        let record = Record {
            git: source.git,
            fork: source.fork,
            folder: Some(fitting.folder.clone()),
            without: Optional::ALL
                .into_iter()
                .filter(|patch| without.contains(patch))
                .collect(),
            user_patches,
            missing: fitting.missing.clone(),
            patches: applied,
            ..Record::unpatched(&source.name, source.version, &files)
        };
        files.insert(record::FILE.to_owned(), record.to_toml()?.into_bytes());
        Ok(files)
    }
}

fn unlisted(source: &Source, fitting: &Fitting) -> String {
    let detail = match &fitting.in_changed_context()[..] {
        [] => String::new(),
        hooks => format!(
            " The lines around these hooks have changed: {}.",
            hooks.join(", ")
        ),
    };
    format!(
        "{source} is not a listed release, so it got the patches that fit its content best, those of {}.{detail} \
         If it does not compile, update gpui-mcp.",
        fitting.folder
    )
}

pub(crate) fn by_file<'a>(hooks: impl Iterator<Item = &'a Placed>) -> BTreeMap<&'a str, Vec<Edit>> {
    let mut edits: BTreeMap<&str, Vec<Edit>> = BTreeMap::new();
    for Placed { place, .. } in hooks {
        edits
            .entry(&place.file)
            .or_default()
            .push(place.edit.clone());
    }
    edits
}

/// In the copy's own manifest, so that a cap reaches no other release of GPUI.
fn cap_dependencies(
    catalog: &Catalog,
    fitting: &Fitting,
    beside: &[String],
    files: &mut Files,
) -> Result<()> {
    for cap in &catalog.rules.caps {
        let in_app = cap
            .beside
            .as_ref()
            .is_some_and(|package| beside.contains(package));
        if !in_app && fitting.facts.get(&cap.with) != Some(&true) {
            continue;
        }
        let manifest = files
            .get_mut("Cargo.toml")
            .context("it has no Cargo.toml")?;
        let mut document: DocumentMut = files::text(manifest)?.parse()?;
        let entry = &mut document["dependencies"][&cap.dependency];
        let version = if entry.is_table_like() {
            &mut entry["version"]
        } else {
            entry
        };
        *version = toml_edit::value(&cap.version);
        *manifest = document.to_string().into_bytes();
    }
    Ok(())
}

/// Applies a user's patch on top of ours, and returns the record's entry for it.
fn apply_user_patch(path: &Path, files: &mut Files) -> Result<String> {
    let content = std::fs::read(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let text = files::text(&content)?;
    let patch = Patch::parse(text.trim_start_matches('\u{feff}'))?;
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
        let new = diffy::apply(&old, &diff.changes).with_context(|| {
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
