//! A private display for an app, and the environment that points the app at it.

#[cfg(target_os = "linux")]
mod renderer;
#[cfg(target_os = "linux")]
mod servers;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Error, Process};
#[cfg(target_os = "linux")]
pub use renderer::Renderer;

/// Whether an app started now would find a desktop to open its window on.
pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// A display of 1920 by 1200 at scale 1 that only holders of its cookie can reach. It is ready for
/// clients when it is returned, and ends when it is dropped or the current process dies.
pub struct Display {
    name: String,
    authority: PathBuf,
    env: Vec<(&'static str, OsString)>,
    /// Each is a client of the one before it.
    servers: Vec<Process>,
    #[cfg(target_os = "linux")]
    scratch: tempfile::TempDir,
}

enum Kind {
    Bare,
    Managed,
    Wayland,
}

impl Display {
    /// [`Self::x11`], applied to `command`, which is also cut off from the desktop's session bus.
    /// It fails if nothing could draw there. An `earlier` one serves again, if it still runs.
    pub fn for_command(command: &mut Command, earlier: Option<Self>) -> Result<Self, Error> {
        #[cfg(target_os = "linux")]
        Renderer::of(command).ok_or(Error::NoRenderer)?;
        let runs = |it: &Self| {
            it.servers
                .iter()
                .all(|server| server.exit_status().is_none())
        };
        let display = earlier.filter(runs).map_or_else(Self::x11, Ok)?;
        display.apply(command);
        #[cfg(target_os = "linux")]
        display.cut_off_from_session_bus(command);
        Ok(display)
    }

    /// Through that bus, dialogs and notifications would open on the desktop. With no address, a
    /// library would look for it. A variable that the command itself sets stands.
    #[cfg(target_os = "linux")]
    fn cut_off_from_session_bus(&self, command: &mut Command) {
        let nowhere = format!("unix:path={}", self.scratch.path().join("no-bus").display());
        for name in [
            "DBUS_SESSION_BUS_ADDRESS",
            "DBUS_STARTER_ADDRESS",
            "AT_SPI_BUS_ADDRESS",
        ] {
            if !command.get_envs().any(|(own, _)| own == name) {
                command.env(name, &nowhere);
            }
        }
    }

    /// What is lacking in the renderer that `command` would get, for when its app cannot draw.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn weak_renderer(command: &Command) -> Option<String> {
        #[cfg(target_os = "linux")]
        return Renderer::of(command)?.weakness();
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Xvfb with the window manager Openbox.
    pub fn x11() -> Result<Self, Error> {
        Self::start(Kind::Managed)
    }

    /// Xvfb with no window manager. `gpui` 0.2.2 and `gpui-ce` 0.2.2 stay black on it.
    pub fn x11_bare() -> Result<Self, Error> {
        Self::start(Kind::Bare)
    }

    /// Weston, filling the screen of an Xvfb. Headless Weston has no seat, which GPUI needs.
    pub fn wayland() -> Result<Self, Error> {
        Self::start(Kind::Wayland)
    }

    #[cfg(not(target_os = "linux"))]
    fn start(_: Kind) -> Result<Self, Error> {
        Err(Error::Unsupported)
    }

    /// The X display, such as `:3`. For Wayland, the one that Weston draws on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The X authority file with the cookie for [`Self::name`].
    pub fn authority(&self) -> &Path {
        &self.authority
    }

    /// Makes `command` open its windows here, and not on the desktop. It draws with the Vulkan
    /// driver that the user named, or else in software.
    pub fn apply(&self, command: &mut Command) {
        #[cfg(target_os = "linux")]
        if let Some(renderer) = Renderer::of(command) {
            renderer.apply(command);
        }
        self.point(command);
    }

    fn point(&self, command: &mut Command) {
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "WAYLAND_SOCKET",
            "ZED_HEADLESS",
        ] {
            command.env_remove(name);
        }
        command.envs(self.env.iter().map(|(name, value)| (name, value)));
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        while self.servers.pop().is_some() {}
    }
}
