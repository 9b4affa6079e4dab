//! Stands for `ffmpeg.exe` and `ffprobe.exe` under Wine, and runs the machine's own. Wine can
//! start a Linux program, but can neither wait for it nor give it a pipe, so files do both.

use std::io::{self, Write};
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs, process, thread};

const SCRIPT: &str = r#""$@" >"$0/out" 2>"$0/err"; echo $? >"$0/code"; mv "$0/code" "$0/ended""#;

fn on_linux(argument: &str) -> String {
    let prefix = env::var("WINEPREFIX").unwrap_or_default();
    match argument.split_once(":\\") {
        Some((drive, path)) if drive.len() == 1 => {
            let (drive, path) = (drive.to_lowercase(), path.replace('\\', "/"));
            format!("{prefix}/dosdevices/{drive}:/{path}")
        }
        _ => argument.into(),
    }
}

fn main() -> io::Result<ExitCode> {
    let own = env::current_exe()?;
    let program = format!("/usr/bin/{}", own.file_stem().unwrap_or_default().display());
    let folder = env::temp_dir().join(format!("ffmpeg-{}", process::id()));
    fs::create_dir_all(&folder)?;
    Command::new(r"Z:\bin\sh")
        .args(["-c", SCRIPT, &on_linux(&folder.to_string_lossy()), &program])
        .args(env::args().skip(1).map(|argument| on_linux(&argument)))
        .spawn()?;
    while !folder.join("ended").exists() {
        thread::sleep(Duration::from_millis(10));
    }
    io::stdout().write_all(&fs::read(folder.join("out"))?)?;
    io::stderr().write_all(&fs::read(folder.join("err"))?)?;
    let code = fs::read_to_string(folder.join("ended"))?;
    fs::remove_dir_all(folder)?;
    Ok(ExitCode::from(code.trim().parse().unwrap_or(1)))
}
