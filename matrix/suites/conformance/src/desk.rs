//! One person's machine: a display and a home folder, where apps and servers meet.

use crate::{App, Cell, Server, needs_linux};
use gpui_mcp_launch::Display;
use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

pub(crate) fn setting(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set; run `cargo xtask conformance`"))
}

/// The `gpui-mcp` binary.
pub fn server_path() -> PathBuf {
    setting("GPUI_MCP_BIN").into()
}

/// The cell's app: the fixture, or the gallery.
pub fn app_path() -> PathBuf {
    setting("GPUI_MCP_APP").into()
}

/// `examples/runtime-showcase`, built for the cell's family.
pub fn showcase_path() -> PathBuf {
    setting("GPUI_MCP_SHOWCASE").into()
}

/// The project that `gpui-mcp cargo` builds.
pub fn project_path() -> PathBuf {
    setting("GPUI_MCP_PROJECT").into()
}

/// The example whose binary has this name.
pub fn example_path(name: &str) -> PathBuf {
    Path::new(&setting("GPUI_MCP_EXAMPLES_DIR")).join(name)
}

pub struct Desk {
    /// Only Linux has private ones.
    display: Option<Display>,
    home: TempDir,
    scale: f32,
    wayland: bool,
}

impl Desk {
    /// X11 with a window manager. On Windows and macOS, the desktop.
    pub fn usual() -> Self {
        Self::on(cfg!(target_os = "linux").then(|| Display::x11().unwrap()))
    }

    pub fn x11_bare() -> Self {
        needs_linux("X11");
        Self::on(Some(Display::x11_bare().unwrap()))
    }

    pub fn wayland() -> Self {
        needs_linux("Wayland");
        Self {
            wayland: true,
            ..Self::on(Some(Display::wayland().unwrap()))
        }
    }

    pub fn display(&self) -> &Display {
        needs_linux("a private display");
        self.display.as_ref().unwrap()
    }

    fn on(display: Option<Display>) -> Self {
        let desk = Self {
            display,
            home: tempfile::tempdir().unwrap(),
            scale: 1.,
            wayland: false,
        };
        if desk.display.is_some() {
            desk.park_pointer();
        }
        desk
    }

    /// The display scale of the X11 apps that start from now on.
    pub fn scale(self, scale: f32) -> Self {
        needs_linux("a scale of its choice");
        Self { scale, ..self }
    }

    /// The home folder of apps and servers, and the servers' working folder.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// The discovery folder.
    pub fn folder(&self) -> PathBuf {
        self.home().join(".gpui-mcp")
    }

    /// Starts the cell's app, and waits until its window is open.
    pub fn app(&self, arguments: &[&str]) -> App {
        let mut command = self.app_command(app_path(), arguments);
        // conda-forge's lavapipe has no Wayland surfaces, and this GPUI has no OpenGL to
        // fall back on. The system's has them.
        if self.wayland && Cell::current().is(&["zed-0.2.2"]) {
            let names = [
                format!("lvp_icd.{}.json", env::consts::ARCH),
                "lvp_icd.json".into(),
            ];
            let manifests = names
                .map(|name| format!("/usr/share/vulkan/icd.d/{name}"))
                .join(":");
            command
                .env("VK_DRIVER_FILES", &manifests)
                .env("VK_ICD_FILENAMES", &manifests);
        }
        App::start(command)
    }

    /// For [`App::start`] or [`App::spawn`], after changes of the caller's.
    pub fn app_command(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.home());
        if let Some(display) = &self.display {
            display.apply(&mut command);
        }
        command
            .env("GPUI_MCP_DIR", self.folder())
            .env("DBUS_SESSION_BUS_ADDRESS", "unix:path=/no/session/bus")
            .env("GPUI_X11_SCALE_FACTOR", self.scale.to_string());
        command
    }

    /// Starts the server with these flags, and opens an MCP session.
    pub fn server(&self, flags: &[&str]) -> Server {
        Server::start(self.server_command(flags))
    }

    /// `gpui-mcp` with only `HOME` and `PATH` set, as MCP clients start it.
    pub fn server_command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(server_path());
        command.args(arguments).current_dir(self.home()).env_clear();
        let home = if cfg!(windows) { "USERPROFILE" } else { "HOME" };
        command.env(home, self.home()).env("PATH", setting("PATH"));
        command.envs(env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
        command
    }

    /// Runs a subcommand of `gpui-mcp`, which must succeed, and gives its stdout.
    #[track_caller]
    pub fn cli(&self, arguments: &[&str]) -> String {
        output_of(self.server_command(arguments))
    }

    /// Acts as the person at the real mouse and keyboard, and gives xdotool's output.
    #[track_caller]
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        output_of(self.x_client("xdotool", arguments))
    }

    /// Another program of the person's.
    pub fn x_client(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env("DISPLAY", self.display().name());
        command.env("XAUTHORITY", self.display().authority());
        command
    }

    /// The X id of the window with this title, once there is one.
    #[track_caller]
    pub fn x_window(&self, title: &str) -> String {
        let pattern = format!("^{title}$");
        let found = self.xdotool(&["search", "--sync", "--onlyvisible", "--name", &pattern]);
        found.lines().next().unwrap().into()
    }

    /// Moves the real pointer to the middle of these bounds, in the window with this title.
    #[track_caller]
    pub fn point_at(&self, title: &str, [x, y, width, height]: [f64; 4]) {
        let [x, y] = [x + width / 2., y + height / 2.].map(|at| at.round().to_string());
        self.xdotool(&["mousemove", "--window", &self.x_window(title), &x, &y]);
    }

    /// Moves the real pointer to the screen's far corner. It starts at the centre.
    pub fn park_pointer(&self) {
        self.xdotool(&["mousemove", "1919", "1199"]);
    }
}

#[track_caller]
fn output_of(mut command: Command) -> String {
    let output = command.output().unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?} failed:\n{out}{err}");
    out.trim_end().into()
}
