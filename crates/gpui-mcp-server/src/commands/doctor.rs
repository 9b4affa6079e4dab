//! `gpui-mcp doctor`: what stands between this machine and a working session, with each fix.

#[cfg(target_os = "linux")]
mod graphics;

use anyhow::{bail, ensure};
use gpui_mcp_driver::internal::{Control, Options, Session};
use gpui_mcp_protocol::{
    PROTOCOL_VERSION,
    discovery::{FOLDER_VARIABLE, Folder, Record},
};
use gpui_mcp_reload::Dx;
use gpui_mcp_vendor::{
    client,
    doctor::{self as project, Check},
};
use std::{
    io::{self, Write},
    path::PathBuf,
};

#[derive(clap::Args)]
#[command(
    after_help = "Each line is `ok`, a `note` with advice, or `FAIL` with its fix. \
The exit status is 1 when a check fails."
)]
pub struct Args {
    /// The app or workspace to check. Outside a cargo project only the machine is checked
    #[arg(default_value = ".")]
    folder: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let path = self.folder.display();
        ensure!(self.folder.is_dir(), "io: {path} is not a folder");
        let found = project::examine(&self.folder)?;
        let mut checks = found.checks;
        if !checks.is_empty() {
            checks.push(pass("MCP client", client::configuration(&self.folder)?));
            checks.push(hot_patching(found.takes_patches));
        }
        #[cfg(target_os = "linux")]
        checks.extend(graphics::checks(&self.folder, found.needs_vulkan));
        checks.extend(discovery());

        let mut out = io::stdout().lock();
        for check in &checks {
            let verdict = match (check.ok, &check.fix) {
                (true, None) => "ok",
                (true, Some(_)) => "note",
                (false, _) => "FAIL",
            };
            writeln!(out, "{verdict:4}  {}: {}", check.name, check.detail)?;
            if let Some(fix) = &check.fix {
                writeln!(out, "      fix: {fix}")?;
            }
        }
        match checks.iter().filter(|check| !check.ok).count() {
            0 => Ok(()),
            failed => bail!("{failed} of {} checks failed.", checks.len()),
        }
    }
}

fn pass(name: &'static str, detail: impl ToString) -> Check {
    Check {
        name,
        ok: true,
        detail: detail.to_string(),
        fix: None,
    }
}

fn note(name: &'static str, detail: impl ToString, fix: &str) -> Check {
    Check {
        fix: Some(fix.into()),
        ..pass(name, detail)
    }
}

fn fail(name: &'static str, detail: impl ToString, fix: &str) -> Check {
    Check {
        ok: false,
        ..note(name, detail, fix)
    }
}

fn hot_patching(gpui_takes_patches: bool) -> Check {
    const NAME: &str = "hot patching";
    let without = |lack: &str| format!("{lack}, so reload_app rebuilds and relaunches");
    match Dx::find() {
        Err(lack) if !Dx::IS_SUPPORTED => pass(NAME, without(&lack)),
        _ if !gpui_takes_patches => note(
            NAME,
            without("this GPUI has no such feature"),
            &format!(
                "for faster reloads, move to gpui-pre 0.3.10 or gpui 0.3.0, or later, and run `{}`",
                Dx::INSTALL
            ),
        ),
        Err(lack) => note(
            NAME,
            without(&lack),
            &format!("for faster reloads, run `{}`", Dx::INSTALL),
        ),
        Ok(dx) => pass(NAME, format!("reload_app uses dx {}", dx.version)),
    }
}

fn discovery() -> Vec<Check> {
    const NAME: &str = "discovery folder";
    let found = Folder::from_env().and_then(|folder| Ok((folder.live()?, folder)));
    let (records, folder) = match found {
        Ok(found) => found,
        Err(error) => {
            let fix = format!(
                "remove it or make it a folder of your own (chmod 700), or give the app and the \
                 server the same {FOLDER_VARIABLE}"
            );
            return vec![fail(NAME, error.message, &fix)];
        }
    };
    let mut checks = vec![pass(NAME, folder.path().display())];
    if folder.paused() {
        checks.push(fail("input", "paused", "run `gpui-mcp resume`"));
    }
    if records.is_empty() {
        let fix = format!(
            "start yours with `gpui-mcp cargo run`. If it runs already, check that it has the \
             bridge, and runs as this user and with the same HOME and {FOLDER_VARIABLE}"
        );
        checks.push(note("apps", "none is running", &fix));
    }
    let session = Session::new(Options::default());
    checks.extend(records.iter().map(|record| app(&session, record)));
    session.shutdown();
    checks
}

fn app(session: &Session, record: &Record) -> Check {
    let name = format!(
        "{} (pid {}, {})",
        record.app_id,
        record.pid,
        record.gpui.escape_debug()
    );
    let arguments = serde_json::json!({"app": record.target_id});
    match session.call("list_windows", arguments, &Control::default()) {
        Err(error) => fail(
            "app",
            format!("{name}: {error}"),
            "let it finish what blocks its UI thread, or restart it",
        ),
        Ok(_) if record.version < PROTOCOL_VERSION => note(
            "app",
            format!("{name} answers, with an older bridge"),
            "build it again, after `gpui-mcp init` if it depends on gpui-mcp",
        ),
        Ok(_) if record.version > PROTOCOL_VERSION => note(
            "app",
            format!("{name} answers, with a newer bridge"),
            "install the gpui-mcp binary from the revision that the app depends on",
        ),
        Ok(_) => pass("app", format!("{name} answers")),
    }
}
