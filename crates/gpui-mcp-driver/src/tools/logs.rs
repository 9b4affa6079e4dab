//! The app's log, and what an app that has ended left behind.

use crate::{
    args::{
        arguments::{Format, Int, Whole, arguments, choice},
        quote::{quote, word},
    },
    call::{Call, Output, Tool},
};
use gpui_mcp_protocol::{
    ClearLogs, Code, Error, GetLogs, LogEntry, LogLevel, LogPage, Result, limits,
};
use serde_json::json;
use std::{fs, time::UNIX_EPOCH};

const DEFAULT_LIMIT: usize = 50;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("get_logs", "Give the app's newest log entries, or its panic once it has died. `since` is an earlier latest_id.", get_logs).listed().reads().per_app(),
        Tool::new("clear_logs", "Forget the log entries so far.", clear_logs).harmless().unrecorded().per_app(),
    ]
}

choice!(LogLevel {
    "trace" => LogLevel::Trace,
    "debug" => LogLevel::Debug,
    "info" => LogLevel::Info,
    "warn" => LogLevel::Warn,
    "error" => LogLevel::Error,
});

arguments! {
    struct LogQuery {
        limit: Option<Int<1, { limits::LOG_ENTRIES as u64 }>>,
        min_level: Option<LogLevel>,
        since: Option<Whole>,
        format: Option<Format>,
    }
}

/// What there is to tell, from all sources.
#[derive(Default)]
struct Log {
    page: LogPage,
    /// Why the app could not be asked.
    exited: Option<String>,
}

fn get_logs(call: &Call, wanted: LogQuery) -> Result<Output> {
    let request = GetLogs {
        since: wanted.since.map(|id| id.0),
        min_level: wanted.min_level.unwrap_or_default(),
        limit: wanted.limit.map_or(DEFAULT_LIMIT, |limit| limit.0 as usize),
    };
    let mut log = Log::default();
    let answer = call.app().and_then(|app| app.request(&request));
    let launches = &call.state.launches;
    let launch = call
        .chosen_app()
        .map_or_else(|| call.launch(), |app| launches.of(app));
    match answer {
        Ok(page) => log.page = page,
        // Output is there to read while the app builds, and when it is frozen or gone.
        Err(fault) if launch.is_some() => {
            call.is_informed.set(true);
            log.exited = Some(fault.message)
        }
        Err(fault) => log.exited = Some(obituary(call, fault)?),
    }
    if let Some(launch) = launch {
        launch.add_output(&mut log.page, &request);
    }
    let secrets = call.secrets();
    log.page
        .entries
        .iter_mut()
        .for_each(|entry| secrets.scrub_log(entry));
    Ok(log.report(call, wanted.format))
}

/// How the app ended, also when this session never saw it run.
fn obituary(call: &Call, fault: Error) -> Result<String> {
    match fault.code {
        Code::AppExited => Ok(fault.message),
        Code::NoApp => last_panic(call).ok_or(fault),
        _ => Err(fault),
    }
}

fn last_panic(call: &Call) -> Option<String> {
    let options = &call.state.options;
    let folder = options
        .discovery_folder()
        .ok()
        .filter(|_| options.endpoint.is_none())?;
    let is_of = |target_id: &str, name: &String| {
        // A target id is the app id, the process id and a random part.
        target_id == name || target_id.rsplitn(3, '-').nth(2) == Some(name)
    };
    let reports = fs::read_dir(folder.path())
        .ok()?
        .flatten()
        .filter_map(|entry| {
            let target_id = entry
                .file_name()
                .to_str()?
                .strip_suffix(".panic")?
                .to_string();
            let mut names = call.wanted_app.iter().chain(&options.app_id);
            let written = entry.metadata().ok()?.modified().unwrap_or(UNIX_EPOCH);
            names
                .all(|name| is_of(&target_id, name))
                .then_some((written, target_id))
        });
    let (written, target_id) = reports.max()?;
    Some(format!(
        "no app is running; {} exited after a panic {} s ago: {}",
        word(&target_id),
        written.elapsed().unwrap_or_default().as_secs(),
        quote(folder.panic_report(&target_id)?.trim())
    ))
}

impl Log {
    fn report(self, call: &Call, format: Option<Format>) -> Output {
        let LogPage {
            entries,
            left_out,
            dropped,
            latest_id,
            connected,
        } = self.page;
        let newest_first = entries.iter().rev();
        if format == Some(Format::Json) {
            let (mut entries, cut) = call.reply.fitting(newest_first.map(|entry| json!(entry)));
            entries.reverse();
            return call.reply.json(&json!({
                "entries": entries, "latest_id": latest_id, "left_out": left_out + cut as u64,
                "dropped": dropped, "exited": self.exited,
            }));
        }
        let (mut lines, cut) = call.reply.fitting(newest_first.map(line));
        let left_out = left_out + cut as u64;
        if left_out > 0 {
            lines.push(format!(
                "… {left_out} older entries are left out; raise `limit` or `min_level`"
            ));
        }
        if dropped > 0 {
            lines.push(format!(
                "… {dropped} entries no longer fit in the app's buffer"
            ));
        }
        lines.reverse();
        if let Some(exited) = self.exited {
            lines.push(exited);
            return lines.join("\n").into();
        }
        if entries.is_empty() {
            lines.push("no entries".into());
        }
        if !connected {
            lines.push("the app gives the bridge only its panics; for more, wrap its logger in gpui_mcp::Logger, or add gpui_mcp::tracing_layer()".into());
        }
        lines.push(format!("latest_id={latest_id}"));
        lines.join("\n").into()
    }
}

/// `12:04:31.250Z WARN app::sync "retrying"`
fn line(entry: &LogEntry) -> String {
    let (seconds, ms) = (entry.timestamp_ms / 1000, entry.timestamp_ms % 1000);
    format!(
        "{:02}:{:02}:{:02}.{ms:03}Z {} {} {}",
        seconds / 3600 % 24,
        seconds / 60 % 60,
        seconds % 60,
        format!("{:?}", entry.level).to_uppercase(),
        word(&entry.target),
        quote(&entry.message)
    )
}

fn clear_logs(call: &Call, (): ()) -> Result<String> {
    let app = call.app()?;
    app.request(&ClearLogs {})?;
    if let Some(launch) = call.state.launches.of(&app) {
        launch.clear_output();
    }
    Ok("cleared the log".into())
}
