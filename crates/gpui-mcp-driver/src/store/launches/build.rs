//! Reads a launched command's output: whether cargo is still building, and why it failed.

use crate::args::quote::{counted, quote_short};
use gpui_mcp_launch::Line;
use std::{
    ffi::OsStr,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

const MOST_LINES: usize = 60;
const TAIL_LINES: usize = 25;
const LONGEST_LINE: usize = 300;
const AT_WORK: [&str; 9] = [
    "Adding",
    "Blocking",
    "Compiling",
    "Downloaded",
    "Downloading",
    "Locking",
    "Patching",
    "Resolving",
    "Updating",
];

pub struct Build {
    started: Instant,
    /// Nothing while cargo builds, which may take any time.
    running_since: Option<Instant>,
    finished: bool,
    compiled: usize,
    next_line: u64,
    last: String,
    /// What cargo said that it runs.
    ran: Option<String>,
    runs_plainly: bool,
}

/// The verb of one of cargo's status lines, which it aligns to the right of 12 columns.
fn status(line: &str) -> Option<&str> {
    let (verb, rest) = line.split_at_checked(12)?;
    rest.starts_with(' ').then(|| verb.trim_start())
}

fn is_named_cargo(word: &OsStr) -> bool {
    Path::new(word).file_stem() == Some("cargo".as_ref())
}

/// The second word is for `gpui-mcp cargo`.
fn is_cargo(command: &Command) -> bool {
    is_named_cargo(command.get_program()) || command.get_args().take(1).any(is_named_cargo)
}

/// The place of `run` among the arguments of a command that is `cargo run`.
pub fn place_of_run(command: &Command) -> Option<usize> {
    let mut own = command.get_args().take_while(|word| *word != "--");
    own.position(|word| word == "run")
        .filter(|_| is_cargo(command))
}

/// Plain `cargo run` as `server` does it, if its program can then take hot patches.
pub fn patchable(command: &Command, server: &Path) -> Option<Command> {
    let chooses_profile = |word: &OsStr| {
        word.to_str()
            .is_some_and(|it| ["-r", "--release"].contains(&it) || it.starts_with("--profile"))
    };
    let fits = command.get_program() == "cargo"
        && place_of_run(command).is_some()
        && !command.get_args().any(chooses_profile);
    (fits && gpui_mcp_reload::Dx::find().is_ok()).then(|| {
        let start = ["cargo", "--if-patchable"].map(OsStr::new);
        rephrased(
            command,
            server.as_ref(),
            start.into_iter().chain(command.get_args()),
        )
    })
}

/// Other words in the same folder, with the same variables.
pub fn rephrased(
    command: &Command,
    program: &OsStr,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
) -> Command {
    let mut other = Command::new(program);
    other.args(arguments);
    other.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => other.env(name, value),
            None => other.env_remove(name),
        };
    }
    other
}

impl Build {
    pub fn of(command: &Command) -> Self {
        Self {
            started: Instant::now(),
            running_since: (!is_cargo(command)).then(Instant::now),
            finished: false,
            compiled: 0,
            next_line: 0,
            last: String::new(),
            ran: None,
            runs_plainly: false,
        }
    }

    /// Of a program that cargo has built and would have run plainly.
    pub fn done(command: &Command) -> Self {
        Self {
            runs_plainly: true,
            ..Self::of(command)
        }
    }

    pub fn note_program(&mut self, program: &Path) {
        let first = self
            .ran
            .as_ref()
            .and_then(|it| it.split('`').nth(1)?.split(' ').next());
        self.runs_plainly |=
            first.is_some_and(|it| Path::new(it).file_name() == program.file_name());
    }

    /// Whether cargo is known to run the program itself, and not through a runner of the user's.
    pub fn runs_plainly(&self) -> bool {
        self.runs_plainly
    }

    /// Takes in new lines, and gives how long the app itself has been running.
    pub fn follow(&mut self, lines: &[Line]) -> Option<Duration> {
        for line in lines.iter().filter(|line| line.number >= self.next_line) {
            match status(&line.text) {
                Some("Finished") => {
                    (self.running_since, self.finished) = (Some(Instant::now()), true)
                }
                Some("Running") if self.finished && self.ran.is_none() => {
                    self.ran = Some(line.text.clone())
                }
                Some(verb) if AT_WORK.contains(&verb) => {
                    (self.running_since, self.finished) = (None, false);
                    self.compiled += usize::from(verb == "Compiling");
                }
                _ => {}
            }
            if !line.text.trim().is_empty() {
                self.last = line.text.trim().into();
            }
        }
        self.next_line = lines.last().map_or(0, |line| line.number + 1);
        self.running_since.map(|since| since.elapsed())
    }

    /// Whether the command ended with an error of cargo's, before there was an app to run.
    pub fn cargo_refused(&mut self, lines: &[Line]) -> bool {
        self.follow(lines).is_none() && before_the_run(lines, "error")
    }

    /// `is still building after 45 s, 120 crates so far; its last line: "Compiling gpui"`
    pub fn progress(&self) -> String {
        let seconds = self.started.elapsed().as_secs();
        let mut text = match self.running_since {
            None => format!(
                "is still building after {seconds} s, {} so far",
                counted(self.compiled, "crate")
            ),
            Some(_) if self.finished => {
                format!("is built, and has no window yet after {seconds} s")
            }
            Some(_) => format!("has no window yet after {seconds} s"),
        };
        if !self.last.is_empty() {
            text += &format!("; its last line: {}", quote_short(&self.last));
        }
        text
    }
}

pub fn failed_to_compile(lines: &[Line]) -> bool {
    before_the_run(lines, "error: could not compile `")
}

/// Whether cargo printed a line that starts so, and has run nothing.
fn before_the_run(lines: &[Line], start: &str) -> bool {
    let mut texts = lines.iter().map(|line| line.text.as_str());
    texts.clone().any(|text| text.starts_with(start))
        && texts.all(|text| status(text) != Some("Running"))
}

/// Whether the app said, in the words of one of GPUI's renderers, that it has no device.
pub fn lacks_gpu(lines: &[Line]) -> bool {
    const WORDS: [&str; 4] = ["GPU", "Vulkan", "NoSupportedDeviceFound", "PlatformError"];
    let says_so = |line: &Line| WORDS.iter().any(|word| line.text.contains(word));
    lines.iter().rev().take(TAIL_LINES).any(says_so)
}

/// The end of a sentence about a failure: the compiler's errors, else a panic, else the last lines.
pub fn relevant(lines: &[Line]) -> String {
    let all: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    let ran = all.iter().rposition(|line| status(line) == Some("Running"));
    let own = &all[ran.map_or(0, |at| at + 1)..];
    let mut in_error = false;
    let is_error = |line: &&str| {
        if line.starts_with("error:") || line.starts_with("error[") {
            in_error = true;
        } else if line.starts_with("warning")
            || status(line).is_some_and(|verb| AT_WORK.contains(&verb))
        {
            in_error = false;
        }
        in_error
    };
    let errors: Vec<&str> = own.iter().copied().filter(is_error).collect();
    let shown = match own.iter().position(|line| line.contains("panicked at")) {
        _ if ran.is_none() && !errors.is_empty() => &errors[..],
        Some(panic) => &own[panic..],
        None => &own[own.len().saturating_sub(TAIL_LINES)..],
    };
    if shown.is_empty() {
        return ". It printed nothing".into();
    }
    let mut text = String::from(". Its output:");
    for line in shown.iter().take(MOST_LINES) {
        // The mark keeps a line of the app's from posing as one of ours.
        let plain = line.chars().map(|c| {
            if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
                ' '
            } else {
                c
            }
        });
        text += "\n> ";
        text.extend(plain.take(LONGEST_LINE));
    }
    if shown.len() > MOST_LINES {
        text += &format!(
            "\n… {} more; get_logs has the newest",
            counted(shown.len() - MOST_LINES, "line")
        );
    }
    text
}
