//! Batch scripts, flows and `gpui-mcp.toml`: a file is read, or refused with a line that it has.
#![no_main]

#[path = "../../crates/gpui-mcp-server/src/commands/call/script.rs"]
mod script;

use gpui_mcp_driver::tools::{Config, Flow};
use std::{fs, sync::LazyLock};
use tempfile::TempDir;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    let path = FOLDER.path().join("input");
    fs::write(&path, bytes).unwrap();
    let breaks = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
    let check_line = |line: usize| assert!((1..=breaks + 1).contains(&line), "line {line}");
    let check_error = |message: String| {
        let (_, rest) = message.split_once(", line ").expect(&message);
        check_line(rest.split([':', ',']).next().unwrap().parse().unwrap());
    };

    match script::read_batch(&path) {
        Ok(calls) => calls.iter().for_each(|call| {
            check_line(call.line.unwrap());
            assert!(call.to_string().starts_with(&call.tool));
        }),
        Err(error) => check_error(error.to_string()),
    }
    match Flow::read(&path) {
        Ok(flow) => flow.steps.iter().for_each(|step| {
            check_line(step.line);
            assert!(!step.to_string().contains('\n'));
        }),
        Err(error) => check_error(error.message),
    }
    match Config::require(Some(&path), FOLDER.path()) {
        Ok(config) => drop(config.recipe(None)),
        Err(error) => check_error(error.message),
    }
    // `-` stands for stdin.
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| *text != "-") {
        let _ = script::read_one("ping", Some(text));
    }
    fs::remove_file(&path).unwrap();
});
