//! Real processes and real displays.

#[cfg(target_os = "linux")]
mod display;
#[cfg(unix)]
mod home;
#[cfg(target_os = "linux")]
mod orphans;
mod process;

/// A bound on waits that should end at once, so that a failure does not hang the suite.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);

/// This binary, running only the ignored test `name`.
fn role(name: &str) -> std::process::Command {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--exact", "--nocapture", "--quiet", name]);
    command.env("LAUNCH_TEST_ROLE", "1");
    command
}

/// Whether this process was started by [`role`], and not by `cargo test -- --ignored`.
fn is_role() -> bool {
    std::env::var_os("LAUNCH_TEST_ROLE").is_some()
}
