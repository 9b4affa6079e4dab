//! Tools that answer the app's dialogs, and give it files.

use crate::{
    act::{
        action::{Action, Outcome},
        actionability::Readiness,
        dialog::{self, Reply},
        files,
    },
    args::arguments::arguments,
    call::{Call, Tool},
    tree::locator::Locator,
};
use gpui_mcp_protocol::{Result, Step, bail};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "answer_dialog",
            "Answer the app's open file dialog or prompt.",
            answer_dialog,
        )
        .listed(),
        Tool::new(
            "drop_files",
            "Drag files in from outside the window, and drop them on an element.",
            drop_files,
        ),
    ]
}

arguments! {
    struct Answer {
        /// From the project's folder; ~ is the app's scratch home
        paths: Option<Vec<String>>,
        button: Option<String>,
        cancel: Option<bool>,
        outcome: Outcome,
    }

    struct DropFiles {
        target: Locator,
        /// From the project's folder; ~ is the app's scratch home
        paths: Vec<String>,
        outcome: Outcome,
    }
}

fn answer_dialog(call: &Call, given: Answer) -> Result<String> {
    // Some models fill in every argument, and leave those that they do not mean empty.
    let paths = given.paths.filter(|paths| !paths.is_empty());
    let button = given.button.filter(|button| !button.is_empty());
    let reply = match (paths, button, given.cancel == Some(true)) {
        (Some(paths), None, false) => Reply::Paths(files::allowed(call, &paths)?),
        (None, Some(button), false) => Reply::Button(button),
        (None, None, true) => Reply::Cancel,
        _ => bail!(
            InvalidArgument,
            "give one of `paths`, `button` and `cancel`"
        ),
    };
    let mut action = Action::begin(call, given.outcome)?;
    let open = action.view.await_dialog()?;
    let (answer, summary) = dialog::answer(&open.question, &reply)?;
    let dialog = open.id;
    action.perform(vec![Step::Answer { dialog, answer }])?;
    action.finish(summary)
}

fn drop_files(call: &Call, given: DropFiles) -> Result<String> {
    given.target.validate()?;
    let paths = files::allowed(call, &given.paths)?;
    paths
        .iter()
        .try_for_each(|path| files::check_exists(path))?;
    let mut action = Action::begin(call, given.outcome)?;
    let shield = action.shield();
    let (ready, performed) = action.attempt(&given.target, Readiness::PRESS, |view, ready| {
        let paths = paths.clone();
        let steps = ready
            .approach()
            .into_iter()
            .chain([Step::DropFiles { paths }]);
        view.perform(steps.collect(), shield)
    })?;
    let summary = format!("dropped {} on {}", files::listed(&paths), ready.brief);
    if performed.taken {
        return action.finish(summary);
    }
    // An app may follow the drag itself, without a drop listener.
    if !action.has_changes() && !action.expects() {
        bail!(
            Mismatch,
            "{summary}, but nothing there took it; drop it on an element that takes files"
        );
    }
    action.finish(format!("{summary}, where no drop listener took it"))
}
