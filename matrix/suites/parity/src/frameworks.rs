//! The screens in `frameworks/`, each beside the stylesheet that its pinned npm package gives.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::node::Packages;

pub struct Framework {
    /// Also that of its folder, and the start of its documents' names.
    pub name: &'static str,
    stylesheet: Stylesheet,
}

enum Stylesheet {
    /// A file under `node_modules`.
    Shipped(&'static str),
    /// Tailwind compiles it for the screens' classes, with these directives.
    Compiled(&'static str),
}

pub const ALL: [Framework; 5] = [
    Framework {
        name: "bootstrap",
        stylesheet: Stylesheet::Shipped("bootstrap/dist/css/bootstrap.min.css"),
    },
    Framework {
        name: "bulma",
        stylesheet: Stylesheet::Shipped("bulma/css/bulma.min.css"),
    },
    Framework {
        name: "daisyui",
        stylesheet: Stylesheet::Compiled("@plugin 'daisyui' { logs: false; }"),
    },
    Framework {
        name: "pico",
        stylesheet: Stylesheet::Shipped("@picocss/pico/css/pico.min.css"),
    },
    Framework {
        name: "tailwind",
        stylesheet: Stylesheet::Compiled(""),
    },
];

impl Framework {
    pub fn screens(&self) -> PathBuf {
        crate::folder().join("frameworks").join(self.name)
    }

    /// Whether a document or a picture of this name is one of its screens.
    pub fn owns(&self, name: &str) -> bool {
        name.split('-').next() == Some(self.name)
    }

    /// Copies the screens to a folder under `out`, adds the `framework.css` that they link, and
    /// gives that folder.
    pub fn assemble(&self, packages: &Packages, out: &Path) -> Result<PathBuf> {
        let folder = std::path::absolute(out.join("frameworks").join(self.name))?;
        fs::create_dir_all(&folder)?;
        for entry in fs::read_dir(self.screens())? {
            let entry = entry?;
            fs::copy(entry.path(), folder.join(entry.file_name()))?;
        }
        let css = match self.stylesheet {
            Stylesheet::Shipped(file) => packages.read(file)?,
            Stylesheet::Compiled(directives) => self.compile(packages, directives)?,
        };
        fs::write(folder.join("framework.css"), css)?;
        Ok(folder)
    }

    fn compile(&self, packages: &Packages, directives: &str) -> Result<Vec<u8>> {
        let screens = serde_json::to_string(&self.screens())?;
        let source = format!("@import 'tailwindcss' source(none); @source {screens}; {directives}");
        let mut command = packages.command("tailwindcss")?;
        command.args(["--input", "-"]).stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("could not run tailwindcss")?;
        let input = child.stdin.take();
        input.context("no stdin")?.write_all(source.as_bytes())?;
        let output = child.wait_with_output()?;
        ensure!(
            output.status.success(),
            "tailwindcss failed for {}:\n{}",
            self.name,
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(output.stdout)
    }
}
