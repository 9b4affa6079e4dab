//! The first `gpui-mcp.toml`, which lists the apps that may be launched.

use toml_edit::{Array, Key};

use crate::cargo::{Package, PackageExt};
use crate::project::Workspace;

pub(super) const FILE: &str = "gpui-mcp.toml";

/// The command that runs each binary of `member` with the bridge.
pub(super) fn commands<'a>(
    workspace: &Workspace,
    member: &'a Package,
    feature: Option<&'a str>,
) -> Vec<(&'a str, Vec<&'a str>)> {
    let binaries = member.binaries();
    let command = |&binary: &&'a str| {
        let mut command = vec!["cargo", "run"];
        if workspace.members.len() > 1 {
            command.extend(["--package", member.name.as_str()]);
        }
        if binaries.len() > 1 {
            command.extend(["--bin", binary]);
        }
        command.extend(
            feature
                .into_iter()
                .flat_map(|feature| ["--features", feature]),
        );
        (binary, command)
    };
    binaries.iter().map(command).collect()
}

pub(super) fn text(commands: &[(&str, Vec<&str>)]) -> String {
    let mut text = String::from(
        "# The apps that gpui-mcp may launch. Each also takes `cwd` and `env`.\nversion = 1\n",
    );
    for (name, command) in commands {
        text += &format!(
            "\n[apps.{}]\ncommand = {}\n",
            Key::new(*name),
            Array::from_iter(command.iter().copied())
        );
    }
    text
}
