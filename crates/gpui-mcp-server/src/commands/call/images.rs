//! Saves the images of results where `--image-out` says.

use crate::{
    output_file::{check_replaceable, draft, place},
    terminal::say,
};
use anyhow::{Context, bail};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A chunk of text in the PNG file, by its type, key and value. It tells our files from others.
const MARK: &str = "tEXtSoftware\0gpui-mcp --image-out";
/// The signature, and the chunk that must come first.
const HEADER_BYTES: usize = 33;

pub struct Images {
    path: Option<PathBuf>,
    count: usize,
    /// Written but not yet named: whether it gets a number depends on what follows.
    first: Option<NamedTempFile>,
}

impl Images {
    /// Fails on a path that cannot be written, before any call has changed the app.
    pub fn new(path: Option<PathBuf>) -> anyhow::Result<Self> {
        if let Some(path) = &path {
            let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            if path.is_dir() || ends_as_folder {
                let path = path.display();
                bail!("invalid_argument: {path} is a folder; give --image-out a file's name");
            }
            check_replaceable(path, MARK)?;
            draft(path, &[])?;
        }
        Ok(Self {
            path,
            count: 0,
            first: None,
        })
    }

    pub fn add(&mut self, png: &[u8]) -> anyhow::Result<()> {
        self.count += 1;
        let Some(path) = &self.path else {
            let note = "The image was not saved: add --image-out FILE.";
            return Ok(say(note)?);
        };
        let image = draft(path, &marked(png)?)?;
        if self.count == 1 {
            self.first = Some(image);
            return Ok(());
        }
        if let Some(first) = self.first.take() {
            name(first, &numbered(path, 1))?;
        }
        name(image, &numbered(path, self.count))
    }

    /// Fails when there was no image, lest a script take an old file for a new one.
    pub fn finish(self) -> anyhow::Result<()> {
        match (self.path, self.first) {
            (Some(path), Some(only)) => name(only, &path),
            (Some(path), None) if self.count == 0 => bail!(
                "invalid_argument: no result had an image, so {} was not written; call a tool \
                 such as screenshot, or leave out --image-out",
                path.display()
            ),
            _ => Ok(()),
        }
    }
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

fn marked(png: &[u8]) -> anyhow::Result<Vec<u8>> {
    let parts = png.split_at_checked(HEADER_BYTES);
    let (header, rest) = parts.context("the server sent a broken image")?;
    let length = ((MARK.len() - "tEXt".len()) as u32).to_be_bytes();
    let checksum = crc32fast::hash(MARK.as_bytes()).to_be_bytes();
    Ok([header, &length, MARK.as_bytes(), &checksum, rest].concat())
}

fn name(image: NamedTempFile, path: &Path) -> anyhow::Result<()> {
    place(image, path, MARK)?;
    Ok(say(&format!("Saved {}", path.display()))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// Each image is a header and then its content.
    fn save(path: PathBuf, contents: &[&str]) -> anyhow::Result<()> {
        let mut images = Images::new(Some(path))?;
        for content in contents {
            images.add(&[&[0; HEADER_BYTES], content.as_bytes()].concat())?;
        }
        images.finish()
    }

    /// Saves images of one letter each, and gives the folder's files with their letters.
    fn saved(file: &str, contents: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        save(folder.path().join(file), contents).unwrap();
        let files = fs::read_dir(&folder).unwrap().flatten().map(|entry| {
            let content = char::from(fs::read(entry.path()).unwrap().pop().unwrap());
            format!("{}={content}", entry.file_name().display())
        });
        let mut files = Vec::from_iter(files);
        files.sort();
        files
    }

    #[test]
    fn only_an_image_of_ours_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        save(path("ours.png"), &["x"]).unwrap();
        save(path("ours.png"), &["y"]).unwrap();
        assert!(fs::read(path("ours.png")).unwrap().ends_with(b"y"));

        fs::write(path("a-2.png"), "mine").unwrap();
        for (name, contents) in [("a-2.png", &["x"][..]), ("a.png", &["x", "y"])] {
            let refusal = save(path(name), contents).unwrap_err().to_string();
            assert!(refusal.starts_with("denied: "), "{refusal}");
            assert_eq!(fs::read(path("a-2.png")).unwrap(), b"mine");
        }
    }

    #[test]
    fn one_image_keeps_the_name_and_several_are_numbered() {
        assert_eq!(saved("a.b.png", &["x"]), ["a.b.png=x"]);
        assert_eq!(
            saved("a.b.png", &["x", "y", "z"]),
            ["a.b-1.png=x", "a.b-2.png=y", "a.b-3.png=z"]
        );
        assert_eq!(saved("shot", &["x", "y"]), ["shot-1=x", "shot-2=y"]);
    }
}
