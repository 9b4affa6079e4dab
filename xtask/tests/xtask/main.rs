//! The real xtask binary on made-up input.

mod lint;

use std::process::Command;

fn xtask() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.env("CARGO_TERM_COLOR", "never");
    command
}

#[test]
fn a_wrong_cell_name_says_where_the_right_ones_are() {
    let output = xtask().args(["cell", "pre-9"]).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(
        error.contains("`pre-9`") && error.contains("`cargo xtask cells`"),
        "{error}"
    );
}
