//! Reads a cargo command line for what decides how the project resolves, and where it builds.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cargo::Cargo;

const SUBCOMMANDS: [&str; 5] = ["run", "build", "test", "check", "clean"];

/// The flags whose value may be the next word, which is then no subcommand or program's argument.
const WITH_VALUE: [&str; 20] = [
    "--artifact-dir",
    "--bench",
    "--bin",
    "--color",
    "--config",
    "--example",
    "--exclude",
    "--features",
    "--jobs",
    "--manifest-path",
    "--message-format",
    "--package",
    "--profile",
    "--target",
    "--target-dir",
    "--test",
    "-F",
    "-Z",
    "-j",
    "-p",
];

#[derive(Debug, Default)]
pub(super) struct Arguments {
    pub subcommand: &'static str,
    /// All but the toolchain, the subcommand and `--target-dir`.
    pub rest: Vec<OsString>,
    pub locked: bool,
    pub names_a_manifest: bool,
    /// Whether every flag is one that says which project is meant.
    pub selects_only_the_project: bool,
    /// What `--config` was given. Each may be a file.
    pub settings: Vec<PathBuf>,
    dir: PathBuf,
    toolchain: Option<OsString>,
    target_dir: Option<OsString>,
    targets: Vec<String>,
    /// The flags that every look at the project needs too.
    resolving: Vec<OsString>,
}

impl Arguments {
    pub fn parse(words: Vec<OsString>, dir: &Path) -> Result<Arguments> {
        let mut words = words.into_iter().peekable();
        let mut parsed = Arguments {
            dir: dir.to_owned(),
            toolchain: words.next_if(|word| word.as_encoded_bytes().starts_with(b"+")),
            selects_only_the_project: true,
            ..Arguments::default()
        };
        let choices = SUBCOMMANDS.join(", ");
        while let Some(word) = words.next() {
            let text = word.to_string_lossy().into_owned();
            let is_flag = text.starts_with('-');
            if !is_flag && parsed.subcommand.is_empty() {
                // Cargo's own short forms.
                let is_it = |name: &&str| *name == text || name[..1] == text;
                parsed.subcommand = SUBCOMMANDS.into_iter().find(is_it).with_context(|| {
                    format!("`gpui-mcp cargo` has no `{text}`; it takes {choices}. For the rest, use plain cargo")
                })?;
                continue;
            }
            if text == "--" || (!is_flag && parsed.subcommand == "run") {
                parsed.rest.extend([word].into_iter().chain(words));
                break;
            }
            let next = words.next_if(|_| WITH_VALUE.contains(&text.as_str()));
            let (flag, joined) = match text.split_once('=') {
                _ if text.starts_with("-Z") => ("-Z", None),
                Some((flag, value)) => (flag, Some(OsStr::new(value))),
                None => (text.as_str(), None),
            };
            let value = next.as_deref().or(joined).map(OsStr::to_owned);
            let given = [word].into_iter().chain(next).collect::<Vec<_>>();
            match flag {
                "--target-dir" if value.is_some() => {
                    parsed.target_dir = value;
                    continue;
                }
                // How the program is run decides nothing here, and a reload names a new runner each time.
                "--config" if joined.is_some_and(is_runner) => {}
                "--config" | "--manifest-path" | "--offline" | "-Z" => {
                    parsed.resolving.extend(given.clone());
                    parsed.names_a_manifest |= flag == "--manifest-path";
                    let setting = value.filter(|_| flag == "--config");
                    parsed.settings.extend(setting.map(|value| dir.join(value)));
                }
                "--target" => {
                    parsed.selects_only_the_project = false;
                    parsed
                        .targets
                        .extend(value.map(|name| name.to_string_lossy().into_owned()));
                }
                "--locked" => parsed.locked = true,
                "--frozen" => {
                    parsed.locked = true;
                    parsed.resolving.push("--offline".into());
                }
                _ => parsed.selects_only_the_project = false,
            }
            parsed.rest.extend(given);
        }
        (!parsed.subcommand.is_empty())
            .then_some(parsed)
            .with_context(|| format!("`gpui-mcp cargo` needs one of {choices}"))
    }

    /// Cargo as it looks at the project.
    pub fn cargo(&self) -> Cargo {
        let target = self.target_dir.clone();
        Cargo {
            dir: self.dir.clone(),
            toolchain: self.toolchain.clone(),
            flags: self.resolving.clone(),
            targets: self.targets.clone(),
            env: Vec::from_iter(target.map(|target| ("CARGO_TARGET_DIR", target))),
        }
    }
}

fn is_runner(setting: &OsStr) -> bool {
    let key = setting.to_str().and_then(|setting| setting.split_once('='));
    key.is_some_and(|(key, _)| key.ends_with(".runner"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Arguments> {
        Arguments::parse(line.split(' ').map(Into::into).collect(), Path::new("/app"))
    }

    fn joined(words: &[OsString]) -> String {
        words.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn takes_cargos_flags_from_either_side_of_the_subcommand() {
        let line = "+beta --config a=1 t -p run --target-dir=out name --frozen --manifest-path x";
        let parsed = parse(line).unwrap();
        assert_eq!((parsed.subcommand, parsed.locked), ("test", true));
        assert_eq!(
            joined(&parsed.rest),
            "--config a=1 -p run name --frozen --manifest-path x"
        );
        let cargo = parsed.cargo();
        assert_eq!(
            joined(&cargo.flags),
            "--config a=1 --offline --manifest-path x"
        );
        assert_eq!(cargo.toolchain.unwrap(), "+beta");
        assert_eq!(cargo.env, [("CARGO_TARGET_DIR", "out".into())]);
    }

    #[test]
    fn leaves_the_programs_own_arguments_alone() {
        for own in ["-- --config a --target-dir b", "file --config a --locked"] {
            let parsed = parse(&format!("run {own}")).unwrap();
            assert_eq!(joined(&parsed.rest), own);
            assert!(parsed.resolving.is_empty() && parsed.target_dir.is_none() && !parsed.locked);
        }
    }

    #[test]
    fn refuses_what_would_ship_the_bridge_or_edit_the_project() {
        for line in ["install --path .", "publish", "update", "--offline"] {
            let error = parse(line).unwrap_err().to_string();
            assert!(error.contains("run, build, test, check"), "{error}");
        }
    }
}
