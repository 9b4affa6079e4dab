//! Finds where an edit of a patch belongs in a source that may have changed since.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::Patch;
use super::edit::{self, Edit};
use super::similar::{self, Index};

/// One edit of a patch, with the lines that stood around it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub file: String,
    pub hook: String,
    /// Counted from the first of `old`.
    pub edit: Edit,
    /// The hunk's lines before the change.
    old: Vec<String>,
    /// Where they stood.
    start: usize,
    heading: Option<String>,
    /// The same edit where the base folder has it, for a source that lies between the two.
    pub in_base: Option<Box<Site>>,
}

/// Where a site is in a source.
#[derive(Clone)]
pub(crate) struct Place {
    pub file: String,
    pub edit: Edit,
    /// The share of the lines around it that were not found: 0 if they are unchanged.
    pub doubt: f32,
}

/// An edit without a `// gpui-mcp: NAME` comment belongs to the hook before it.
pub(crate) fn sites(patch: &Patch) -> Vec<Site> {
    let mut sites = Vec::new();
    for diff in &patch.diffs {
        let mut hook = String::from("unnamed");
        for hunk in diff.changes.hunks() {
            let (old, edits) = edit::split(hunk);
            if let Some(name) = edits.iter().find_map(Edit::hook) {
                hook = name.to_owned();
            }
            // The header says where the hunk's first edit is, and nothing of the others.
            let mut heading = hunk.function_context().map(str::to_owned);
            for edit in edits {
                if let Some(name) = edit.hook() {
                    hook = name.to_owned();
                }
                sites.push(Site {
                    file: diff.path.clone(),
                    hook: hook.clone(),
                    edit,
                    old: old.iter().map(|&line| line.to_owned()).collect(),
                    start: edit::start(hunk),
                    heading: heading.take(),
                    in_base: None,
                });
            }
        }
    }
    sites
}

/// Searches one unpatched source, and keeps what it has learnt of it.
pub(crate) struct Finder<'a> {
    files: HashMap<&'a str, File<'a>>,
    found: HashMap<Site, Result<Place, String>>,
}

struct File<'a> {
    text: &'a str,
    lines: OnceCell<Vec<&'a str>>,
    index: OnceCell<Index>,
}

impl<'a> File<'a> {
    fn lines(&self) -> &[&'a str] {
        self.lines.get_or_init(|| edit::lines(self.text))
    }
}

impl<'a> Finder<'a> {
    /// `texts` holds each file by its path, with LF line endings.
    pub fn new(texts: &'a BTreeMap<String, String>) -> Finder<'a> {
        let file = |text| File {
            text,
            lines: OnceCell::new(),
            index: OnceCell::new(),
        };
        Finder {
            files: texts
                .iter()
                .map(|(path, text)| (path.as_str(), file(text.as_str())))
                .collect(),
            found: HashMap::new(),
        }
    }

    /// The site's place, or why it has none.
    pub fn find(&mut self, site: &Site) -> Result<Place, String> {
        let found = self.found.entry(site.clone());
        let found = found.or_insert_with(|| site.find(&self.files)).clone();
        found.or_else(|cause| {
            let place = site.in_base.as_ref().and_then(|base| self.find(base).ok());
            // All that this folder says of the place is wrong.
            place
                .map(|place| Place {
                    doubt: 1.0,
                    ..place
                })
                .ok_or(cause)
        })
    }
}

impl Site {
    fn find(&self, files: &HashMap<&str, File>) -> Result<Place, String> {
        let old: Vec<_> = self.old.iter().map(String::as_str).collect();
        let place = |file: &str, at, doubt| Place {
            file: file.to_owned(),
            edit: Edit {
                at,
                ..self.edit.clone()
            },
            doubt,
        };
        let Some(file) = files.get(self.file.as_str()) else {
            let folder = Path::new(&self.file).parent();
            let beside = files
                .iter()
                .filter(|(path, _)| Path::new(path).parent() == folder);
            let holders =
                beside.filter_map(|(path, file)| Some((path, self.unchanged(file.lines(), &old)?)));
            return match holders.collect::<Vec<_>>()[..] {
                [(renamed, at)] => Ok(place(renamed, at, 0.0)),
                _ => Err("the file does not exist".to_owned()),
            };
        };
        let lines = file.lines();
        if let Some(at) = self.unchanged(lines, &old) {
            return Ok(place(&self.file, at, 0.0));
        }
        let index = file.index.get_or_init(|| Index::new(lines));
        let (at, share) = similar::find(lines, index, &old, &self.edit, self.heading.as_deref())?;
        Ok(place(&self.file, at, (1.0 - share).max(f32::EPSILON)))
    }

    /// The edit's line if all of the hunk stands unchanged: where it stood, or at one other place.
    fn unchanged(&self, file: &[&str], old: &[&str]) -> Option<usize> {
        let matches =
            |&start: &usize| file.get(start..start.saturating_add(old.len())) == Some(old);
        if matches(&self.start) {
            return Some(self.start + self.edit.at);
        }
        match (0..file.len()).filter(matches).collect::<Vec<_>>()[..] {
            [only] => Some(only + self.edit.at),
            _ => None,
        }
    }
}
