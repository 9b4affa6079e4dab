//! `cargo xtask test` and `cargo xtask conformance`.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use gpui_mcp_vendor::Family;

use crate::cargo::{self, Checked};
use crate::cell::{self, Cell, untouched};
use crate::counts::Counts;
use crate::example::Example;
use crate::lint::Warnings;
use crate::provision::{self, Purpose};
use crate::stages::Stages;
use crate::workspace::{self, Built, SERVER};
use crate::{compile_errors, cross, generated, html, layers, parity, paths, samples};

/// The suite of the official MCP clients.
const CLIENTS: &str = "clients";

#[derive(clap::Args)]
pub struct Test {
    /// Run every cell, not only the first and last of each range of releases that share patches
    #[arg(long, conflicts_with = "cell")]
    full: bool,
    /// Run only these cells
    #[arg(long, value_name = "NAME", num_args = 1..)]
    cell: Vec<String>,
    /// Fail, rather than skip, a check whose tool cannot be installed. `--full` does so too
    #[arg(long)]
    strict: bool,
}

#[derive(clap::Args)]
pub struct Conformance {
    /// A name from `cargo xtask cells`, `examples` or `clients`
    cell: String,
    /// Run only the tests whose name contains this
    filter: Option<String>,
    /// Run the HTML suite instead of the cell's own
    #[arg(long)]
    html: bool,
    /// Run the suite of `gpui-mcp cargo` instead of the cell's own
    #[arg(long, conflicts_with = "html")]
    untouched: bool,
    /// With that, build `dx` and test hot patches too
    #[arg(long, requires = "untouched")]
    hot: bool,
    /// Print warnings instead of failing on them
    #[arg(long)]
    allow_warnings: bool,
    /// Passed to the test binary, such as `-- --nocapture`
    #[arg(last = true)]
    test_args: Vec<String>,
}

impl Test {
    pub fn run(self) -> Result<()> {
        let cells = match (self.full, self.cell.is_empty()) {
            (true, _) => cell::all()?,
            (false, true) => cell::usual()?,
            (false, false) => cell::named(&self.cell)?,
        };
        let clients_cell = clients_cell()?;
        let mut stages = Stages::default();
        if stages
            .run("provision", || provision::ensure(Purpose::Test))
            .is_none()
        {
            return stages.finish();
        }
        self.check_sources(&mut stages);
        let built = stages.run("build root", || workspace::build(&["--bins", "--tests"]));
        if let Some(built) = &built {
            stages.test("root tests", |counts| root_tests(built, counts));
        }
        stages.run("apply patches", generated::all_copies);
        if self.full {
            stages.run("place patches by content", || {
                crate::patches::place_all(&paths::root())
            });
        }
        // Cargo reads the copies that this manifest patches in.
        stages.run("rustfmt, GPUI side", check_gpui_side_format);

        let Some(built) = built else {
            stages.skip(
                "cells and examples",
                "the server and the suites did not build",
            );
            return stages.finish();
        };
        for cell in cells {
            let name = cell.name();
            if let Some(app) = stages.run(&format!("build {name}"), || cell.build(Warnings::Deny)) {
                stages.test(&format!("test {name}"), |counts| {
                    counts.run(&mut cell_suite(&built, cell.app(), &cell, &app)?)
                });
                if clients_cell.name() == name {
                    stages.test("MCP clients", |counts| {
                        counts.run(&mut cell_suite(&built, CLIENTS, &cell, &app)?)
                    });
                }
            }
            let is_for_new_apps = cell.release == cell::newest(cell.release.family)?;
            if cell.kit.is_none() && (self.full || is_for_new_apps) {
                stages.test(&format!("gpui-mcp cargo on {name}"), |counts| {
                    counts.run(&mut untouched::suite(&cell, &built, self.full)?)
                });
            }
            if cell.shows_html()? {
                let build = || html::build(&cell, Warnings::Deny);
                if let Some(apps) = stages.run(&format!("build HTML on {name}"), build) {
                    stages.test(&format!("test HTML on {name}"), |counts| {
                        counts.run(&mut html_suite(&built, &cell, &apps)?)
                    });
                    if cell.release.family == parity::FAMILY {
                        stages.run("parity", || {
                            parity::run(built.server()?, &apps.fixture, None)
                        });
                    }
                }
            }
        }
        stages.run("build showcase to ship", html::build_for_shipping);
        if stages
            .run("build examples", || build_examples(Warnings::Deny))
            .is_some()
        {
            stages.test("test examples", |counts| {
                counts.run(&mut examples_suite(&built)?)
            });
        }
        stages.run("samples of the docs", samples::check);
        stages.run("compile errors", compile_errors::run);
        if self.full {
            stages.run("misuse of the API", compile_errors::misuse);
            #[cfg(target_os = "linux")]
            crate::wine::Wine::default().add_stages(&mut stages);
        }
        stages.finish()
    }

    fn check_sources(&self, stages: &mut Stages) {
        let root = paths::root();
        stages.run("rustfmt", || {
            check_format(&root)?;
            check_format(&root.join("matrix/suites/fuzz"))
        });
        stages.run("layers", || layers::check(&root));
        stages.run("clippy", || {
            cargo::at(&root)
                .args(["clippy", "--locked", "--workspace", "--all-targets"])
                .args(["--", "-D", "warnings"])
                .run()
        });
        stages.run("shellcheck", || {
            Command::new("shellcheck").arg(root.join(".ci/run")).run()
        });
        self.with_tool(stages, "actionlint", provision::actionlint(), |program| {
            Command::new(program).current_dir(&root).run()
        });
        let toolchain = cross::Toolchain::provision();
        self.with_tool(stages, "Windows and macOS", toolchain, |toolchain| {
            cross::check(&toolchain)?;
            cross::gpui::check(&toolchain, &cross::gpui::USUAL)?;
            cross::gpui::check(
                &toolchain,
                if self.full {
                    &cross::gpui::FURTHER
                } else {
                    &[]
                },
            )
        });
    }

    /// For a tool that Debian does not package: a newcomer's first run should not fail on that.
    fn with_tool<T>(
        &self,
        stages: &mut Stages,
        name: &str,
        tool: Result<T>,
        stage: impl FnOnce(T) -> Result<()>,
    ) {
        match tool {
            Err(error) if !(self.strict || self.full) => stages.skip(name, &format!("{error:#}")),
            tool => drop(stages.run(name, || stage(tool?))),
        }
    }
}

impl Conformance {
    pub fn run(self) -> Result<()> {
        let warnings = Warnings::denied_unless(self.allow_warnings);
        let build_suite = |name| workspace::build(&["--bin", SERVER, "--test", name]);
        let mut suite = if self.cell == "examples" {
            provision::ensure(Purpose::Test)?;
            generated::all_copies()?;
            build_examples(warnings)?;
            examples_suite(&build_suite("examples")?)?
        } else if self.untouched {
            let cell = cell::named(&[self.cell])?.remove(0);
            provision::ensure(Purpose::Test)?;
            untouched::suite(&cell, &build_suite(untouched::NAME)?, self.hot)?
        } else if self.html {
            let cell = cell::named(&[self.cell])?.remove(0);
            provision::ensure(Purpose::Test)?;
            let apps = html::build(&cell, warnings)?;
            html_suite(&build_suite("html")?, &cell, &apps)?
        } else {
            let (name, cell) = if self.cell == CLIENTS {
                (CLIENTS, clients_cell()?)
            } else {
                let cell = cell::named(&[self.cell])?.remove(0);
                (cell.app(), cell)
            };
            provision::ensure(Purpose::Test)?;
            let app = cell.build(warnings)?;
            cell_suite(&build_suite(name)?, name, &cell, &app)?
        };
        if let Some(filter) = &self.filter {
            let listed = suite_listing(&suite, filter)?;
            ensure!(!listed.is_empty(), "no test's name contains `{filter}`");
        }
        suite.args(self.filter).args(self.test_args).run()
    }
}

/// The tests that `filter` selects. A test binary that runs none reports success.
fn suite_listing(suite: &Command, filter: &str) -> Result<String> {
    let mut list = Command::new(suite.get_program());
    list.envs(
        suite
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    list.args(["--list", "--format", "terse", filter]).read()
}

/// Not `--all`, which would follow path dependencies into the generated copies.
fn check_format(workspace: &Path) -> Result<()> {
    cargo::at(workspace).args(["fmt", "--check"]).run()
}

fn check_gpui_side_format() -> Result<()> {
    let matrix = paths::root().join("matrix");
    check_format(&matrix)?;
    for family in Family::ALL {
        check_format(&Example(family).folder())?;
    }
    check_format(&html::showcase_folder())?;
    Command::new("rustfmt")
        .current_dir(&matrix)
        .args(["--check", "--edition", "2024"])
        .args(["apps/fixture/src/main.rs", "apps/gallery/src/main.rs"])
        .args([
            "apps/html-fixture/src/main.rs",
            "apps/untouched/src/main.rs",
            "apps/edited/src/main.rs",
        ])
        .arg("../crates/gpui-mcp-adapter/source/lib.rs")
        .args([
            "apps/draw-cost/src/main.rs",
            "suites/misuse/tests/misuse.rs",
            "support/wine/ffmpeg.rs",
            "support/wine/missing_dlls.rs",
        ])
        .run()
}

fn root_tests(built: &Built, counts: &mut Counts) -> Result<()> {
    let mut failed = Vec::new();
    for test in built.plain_tests() {
        let name = test.label();
        eprintln!("-- {name}");
        let mut command = test.quiet_command();
        // What this package ignores is what needs root.
        if test.package.ends_with("gpui-mcp-protocol") && provision::is_root()? {
            command.arg("--include-ignored");
        }
        if counts.run(&mut command).is_err() {
            failed.push(name);
        }
    }
    let doc_tests = ["test", "--quiet", "--locked", "--workspace", "--doc"];
    if counts
        .run(cargo::at(&paths::root()).args(doc_tests))
        .is_err()
    {
        failed.push("doc tests".into());
    }
    ensure!(failed.is_empty(), "tests failed in {}", failed.join(", "));
    Ok(())
}

/// The MCP clients never meet GPUI, so one cell is enough for them.
fn clients_cell() -> Result<Cell> {
    Ok(Cell::of(cell::newest(Family::Pre)?))
}

fn cell_suite(built: &Built, name: &str, cell: &Cell, app: &Path) -> Result<Command> {
    let mut suite = built.suite(name)?;
    suite
        .env("GPUI_MCP_CELL", cell.name())
        .env("GPUI_MCP_APP", app);
    Ok(suite)
}

fn html_suite(built: &Built, cell: &Cell, apps: &html::Apps) -> Result<Command> {
    let mut suite = cell_suite(built, "html", cell, &apps.fixture)?;
    suite.env("GPUI_MCP_SHOWCASE", &apps.showcase);
    Ok(suite)
}

fn build_examples(warnings: Warnings) -> Result<()> {
    let build = |family| Example(family).build(warnings).map(drop);
    Family::ALL.into_iter().try_for_each(build)
}

fn examples_suite(built: &Built) -> Result<Command> {
    let mut suite = built.suite("examples")?;
    suite.env("GPUI_MCP_EXAMPLES_DIR", paths::gpui_target()?.join("debug"));
    Ok(suite)
}
