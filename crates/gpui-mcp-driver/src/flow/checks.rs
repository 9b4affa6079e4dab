//! The checks that a saved flow gains: what each action changed, if it was still so at the next.

use crate::{
    args::arguments::Object,
    call::record::Ended,
    store::recording::{Consequences, Entry, Recording},
    tree::{
        consequences::{Consequence, consequences},
        secrets::Secrets,
        ui::Ui,
    },
};
use gpui_mcp_protocol::WindowId;
use serde_json::Value;

/// Nothing for a call whose consequences no flow is to check.
pub fn consequences_of(
    Ended {
        tool, call, error, ..
    }: &Ended,
) -> Option<Consequences> {
    // What follows from a secret, such as its strength, would differ with another.
    if tool.read_only || error.is_some() || call.record.secret.get() {
        return None;
    }
    // The steps of a flow are saved as its file has them.
    if call.control.is_for_test() {
        return None;
    }
    let (window, before) = call.record.first_frame.get()?;
    let after = {
        let windows = call.chosen_app()?.windows();
        // A check looks at the default window, which is another once the action has opened one.
        let is_default = windows.default_id() == Some(*window);
        windows.frames.get(window).filter(|_| is_default)?.clone()
    };
    Some(Consequences {
        window: *window,
        list: consequences(before, &after),
        are_saved: false,
    })
}

impl Recording {
    /// For a frame from after the last action and before the next.
    pub fn keep_lasting_consequences(&mut self, window: WindowId, ui: &Ui) {
        let last = self.entries.iter_mut().rfind(|entry| !entry.is_check);
        let consequences = last.map(|entry| &mut entry.consequences);
        if let Some(consequences) = consequences.filter(|it| it.window == window && !it.are_saved) {
            consequences
                .list
                .retain(|consequence| consequence.lasts_in(ui));
        }
    }

    /// Drops the unsaved consequences that are not `wanted`, show a secret, or are checked already.
    pub fn choose_consequences(&mut self, wanted: bool, secrets: &Secrets) {
        for at in 0..self.entries.len() {
            let (entry, later) = self.entries[at..]
                .split_first_mut()
                .expect("it is in range");
            let text =
                |entry: &Entry, name| Some(entry.arguments.get(name)?.as_str()?.to_lowercase());
            let checks = later.iter().take_while(|entry| entry.is_check);
            // These tools check by themselves what they enter.
            let enters = matches!(entry.tool, "set_text" | "set_value" | "type_text")
                && !text(entry, "text").is_some_and(|text| text.contains(['\n', '\t']));
            let checkers = checks.chain(enters.then_some(&*entry));
            let targets = checkers.flat_map(|entry| [text(entry, "id"), text(entry, "query")]);
            let targets = Vec::from_iter(targets.flatten());
            let expected = text(entry, "expect").filter(|text| !text.trim().is_empty());
            let is_needless = |text: &str| {
                let lower = text.to_lowercase();
                targets
                    .iter()
                    .any(|target| target.trim_start_matches('#') == lower)
                    || expected
                        .as_ref()
                        .is_some_and(|expected| lower.contains(expected))
                    || secrets.shows_in(text)
            };
            if !entry.consequences.are_saved {
                (entry.consequences.list)
                    .retain(|consequence| wanted && !consequence.texts().any(is_needless));
            }
        }
    }

    /// Takes over the consequences of `saved`, an earlier copy of this, which a file now has.
    pub fn settle_consequences(&mut self, saved: &Self) {
        for (entry, saved) in self.entries.iter_mut().zip(&saved.entries) {
            entry.consequences = Consequences {
                are_saved: true,
                ..saved.consequences.clone()
            };
        }
    }
}

/// The step that checks a consequence.
pub fn entry(consequence: &Consequence) -> Entry {
    let (tool, arguments) = consequence.check();
    Entry {
        tool,
        is_check: true,
        arguments,
        durable: true,
        ..Entry::default()
    }
}

/// Whether the step is there to compare what the app shows with what it should.
pub fn is_check(tool: &str, arguments: &Object) -> bool {
    matches!(
        tool,
        "wait_for_element" | "wait_for_state" | "wait_for_effect" | "audit_ui"
    ) || tool.starts_with("expect_")
        || arguments.contains_key("expect")
}

/// Whether what the app shows or offers can make the step fail.
pub fn can_fail(tool: &str, arguments: &Object) -> bool {
    const SOUGHT: [&str; 9] = [
        "id",
        "query",
        "role",
        "from_id",
        "from_query",
        "to_id",
        "to_query",
        "until",
        "name",
    ];
    let is_given = |name: &&str| {
        arguments
            .get(*name)
            .and_then(Value::as_str)
            .is_some_and(|it| !it.is_empty())
    };
    match tool {
        "launch_app" | "stop_app" => false,
        "answer_dialog" | "click_menu" => true,
        _ => is_check(tool, arguments) || SOUGHT.iter().any(is_given),
    }
}
