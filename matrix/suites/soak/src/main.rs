//! Makes seeded random calls on the Kit example through the real server, and fails on a crash,
//! a hang or a leak in either. `cargo xtask soak` builds both and runs it.

mod calls;
mod growth;

use calls::Calls;
use clap::Parser;
use gpui_mcp_conformance::{App, Desk, Server, Usage, WAIT_MS, app_path, eventually, json};
use std::{collections::BTreeMap, process::ExitCode, time::Instant};

const SAMPLES: u64 = 100;
/// The errors that no call may cause. A panic in the server is `io`.
const FATAL: [&str; 3] = ["app_exited", "no_app", "io"];

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(SAMPLES..))]
    calls: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    let Args { calls: total, seed } = Args::parse();
    let desk = Desk::usual();
    let app = App::spawn(desk.app_command(app_path(), &[]));
    let server = desk.server(&["--tools", "all", "--audit-log", "audit.jsonl"]);
    let shows = || !server.call("get_ui_tree", json!({})).is_error;
    eventually("the example shows", shows);

    let mut calls = Calls::new(seed, &server.request("tools/list", json!({}))["tools"]);
    let mut outcomes = BTreeMap::<String, u64>::new();
    let (mut of_app, mut of_server, start) = (Vec::new(), Vec::new(), Instant::now());
    for number in 1..=total {
        let (tool, arguments) = calls.next();
        let reply = server.call(&tool, arguments.clone());
        let outcome = match reply.text.split_once(':') {
            Some((code, _)) if reply.is_error => code,
            _ => "ok",
        };
        assert!(
            !FATAL.contains(&outcome),
            "call {number} with seed {seed}, {tool} {arguments}: {}",
            reply.text
        );
        // A busy machine can outlast a short timeout. An app that hangs outlasts the longest.
        if outcome == "app_unresponsive" {
            server.wait_for_frame();
        }
        *outcomes.entry(outcome.into()).or_default() += 1;
        calls.learn(&reply.text);

        if number * SAMPLES / total > of_app.len() as u64 {
            visit(desk.server(&[]));
            let [app, server] = [app.process.id(), server.pid()].map(Usage::of);
            let seconds = start.elapsed().as_secs();
            let [ours, theirs] = [server, app].map(growth::describe);
            println!("{number} calls, {seconds} s; app {theirs}; server {ours}");
            of_app.push(app);
            of_server.push(server);
        }
    }
    server.close();

    println!("\nseed {seed}: {outcomes:?}");
    let steady = [("app", of_app), ("server", of_server)].map(|(name, samples)| {
        let (early, late) = growth::early_and_late(&samples);
        let grew = growth::is_growth(early, late);
        let [early, late] = [early, late].map(growth::describe);
        let verdict = if grew { "GREW" } else { "steady" };
        println!("{name}: {verdict}, from {early} to {late}");
        !grew
    });
    match steady {
        [true, true] => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

/// Another server comes, and is killed while it waits.
fn visit(server: Server) {
    server.wait_for_frame();
    server.begin(
        "wait_for_element",
        json!({"id": "never", "timeout_ms": WAIT_MS}),
    );
    server.ok("list_apps", json!({}));
}
