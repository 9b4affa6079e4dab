//! `gpui-mcp record`: saves what the person does in an app as a flow.

use crate::{printable::printable, stop::run_cancellable, terminal};
use gpui_mcp_driver::internal::{Control, Options, Session};
use serde_json::json;
use std::{path::PathBuf, sync::Arc, time::Duration};

#[derive(clap::Args)]
#[command(after_help = "\
The app opens on your desktop, as launch_app starts it. Use it, and then quit it or press Ctrl-C
here. Your clicks, keys, scrolling and drags are saved with checks of what they changed, and the
flow is replayed once. What you type into a password field is not recorded.

Example:
  gpui-mcp record checkout")]
pub struct Args {
    /// The flow is saved as tests/flows/NAME.json
    name: String,
    /// A binary, an example, or an app of gpui-mcp.toml [default: the only one]
    #[arg(long, value_name = "NAME")]
    app: Option<String>,
    /// Replace a flow of that name
    #[arg(long)]
    overwrite: bool,
    /// Add no checks of what each action changed
    #[arg(long)]
    no_checks: bool,
    /// Save it without replaying it
    #[arg(long)]
    no_replay: bool,
    /// The project's folder or its gpui-mcp.toml, in place of the nearest one
    #[arg(long, value_name = "PATH")]
    config: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let session = Arc::new(Session::new(Options {
            config: self.config.clone(),
            server: std::env::current_exe().ok(),
            ..Options::default()
        }));
        let outcome = self.record_and_save(&session);
        session.shutdown();
        outcome
    }

    /// The first Ctrl-C ends the recording, and a second the replay.
    fn record_and_save(self, session: &Arc<Session>) -> anyhow::Result<()> {
        let saving = json!({
            "name": self.name,
            "overwrite": self.overwrite,
            "checks": !self.no_checks,
            "replay": self.no_replay.then_some(false),
        });
        let (recording, saver) = (session.clone(), session.clone());
        let recorded = run_cancellable(Duration::MAX, move |control| {
            let building = control
                .clone()
                .with_progress(|news| eprintln!("{}", printable(news)));
            let take =
                recording.begin_take(self.app.as_deref(), &self.name, self.overwrite, &building)?;
            terminal::say("Recording. Quit the app, or press Ctrl-C here, to save the flow.")?;
            Ok(take.run(control))
        })?;
        if let Err(fault) = &recorded {
            eprintln!(
                "The recording ended early: {}",
                printable(&fault.to_string())
            );
        }
        let saved = run_cancellable(Duration::MAX, move |control: &Control| {
            Ok(saver.call("save_flow", saving, control)?)
        })?;
        terminal::say(&saved.text)?;
        anyhow::ensure!(recorded.is_ok(), "the flow has only the steps up to that");
        Ok(())
    }
}
