//! Saves the images of results where `--image-out` says.

use anyhow::bail;
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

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
            return Ok(writeln!(io::stdout(), "{note}")?);
        };
        let image = draft(path, png)?;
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

fn draft(path: &Path, png: &[u8]) -> anyhow::Result<NamedTempFile> {
    let write = || -> io::Result<_> {
        let path = std::path::absolute(path)?;
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut builder = tempfile::Builder::new();
        // As for any new file, the umask takes away from this.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(&path))?;
        file.write_all(png)?;
        Ok(file)
    };
    write().map_err(|cause| cannot_write(path, &cause))
}

fn name(image: NamedTempFile, path: &Path) -> anyhow::Result<()> {
    let named = image.persist(path);
    named.map_err(|cause| cannot_write(path, &cause.error))?;
    Ok(writeln!(io::stdout(), "Saved {}", path.display())?)
}

fn cannot_write(path: &Path, cause: &io::Error) -> anyhow::Error {
    anyhow::anyhow!(
        "io: cannot write {}: {}; give --image-out a file in a folder that you can write to",
        path.display(),
        cause.kind()
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// Saves images with these contents, and gives the folder's files with theirs.
    fn saved(file: &str, contents: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let mut images = Images::new(Some(folder.path().join(file))).unwrap();
        for content in contents {
            images.add(content.as_bytes()).unwrap();
        }
        images.finish().unwrap();
        let files = fs::read_dir(&folder).unwrap().flatten().map(|entry| {
            let content = fs::read_to_string(entry.path()).unwrap();
            format!("{}={content}", entry.file_name().display())
        });
        let mut files = Vec::from_iter(files);
        files.sort();
        files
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
