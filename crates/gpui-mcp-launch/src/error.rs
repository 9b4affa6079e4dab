//! Why a process or a display could not be started.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

/// How to get a software Vulkan that draws every GPUI.
pub const GET_LAVAPIPE: &str = "install Mesa's lavapipe, newer than 22.3: `apt-get install \
    mesa-vulkan-drivers`, on Debian 12 with `-t bookworm-backports`. Without root: `micromamba create \
    -p ~/.cache/gpui-mcp/lavapipe -c conda-forge mesa-lavapipe`. Or name a driver's manifest in \
    VK_DRIVER_FILES";

/// A failure to start something, with what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("could not start `{program}`: {cause}. Check its name, PATH and the working folder.")]
    Spawn { program: String, cause: io::Error },
    #[error(
        "`{program}` is not installed. Install it (Debian, Ubuntu: apt-get install {package})."
    )]
    NotInstalled {
        program: String,
        package: &'static str,
    },
    #[error("`{program}` ended ({status}) before it was ready. Its last output:\n{output}")]
    Exited {
        program: String,
        status: ExitStatus,
        output: String,
    },
    #[error("`{program}` was not ready after {timeout:?}. Its last output:\n{output}")]
    TimedOut {
        program: String,
        timeout: Duration,
        output: String,
    },
    #[error("found no software renderer that draws GPUI windows; {GET_LAVAPIPE}")]
    NoRenderer,
    #[error("could not prepare the private display: {0}. Check that TMPDIR is writable.")]
    Prepare(io::Error),
    #[error("could not prepare the app's scratch home: {0}. Check that TMPDIR is writable.")]
    Home(io::Error),

    #[error(
        "could not put the scratch home back for the replay: {0}. Launch with `fresh` and `replay`."
    )]
    HomeNotRestored(io::Error),
    #[error("could not copy the `home_template` {}: {cause}", template.display())]
    HomeTemplate { template: PathBuf, cause: io::Error },
    #[error("a private display is only available on Linux. Run the app on the desktop instead.")]
    Unsupported,
}
