//! Runs work that a signal asks to stop, so that it can tidy up first.

use gpui_mcp_driver::internal::Control;
use std::{io, time::Duration};
use tokio_util::sync::CancellationToken;

/// Tokio hands work to its idle threads in turn. Were they kept for its usual ten seconds, a
/// steady stream of calls would keep alive all that a busy moment had started.
const IDLE_THREAD: Duration = Duration::from_millis(20);

/// How long a cancelled call may take to notice, and to say how far it got.
pub const WIND_DOWN: Duration = Duration::from_secs(1);

/// Runs `work` on this thread. Its token is cancelled by Ctrl-C, SIGTERM or SIGHUP.
pub fn run_until_signal<T>(
    work: impl AsyncFnOnce(CancellationToken) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_keep_alive(IDLE_THREAD)
        .build()?;
    let done = runtime.block_on(async {
        let stop = CancellationToken::new();
        cancel_on_signal(&stop)?;
        work(stop).await
    });
    // A call that was given up on may still be waiting for a frozen app.
    runtime.shutdown_background();
    done
}

/// Runs blocking work whose control those signals cancel. It then has `wind_down` to end.
pub fn run_cancellable<T: Send + 'static>(
    wind_down: Duration,
    work: impl FnOnce(&Control) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    run_until_signal(async |stop| {
        let control = Control::default();
        let shared = control.clone();
        let mut work = tokio::task::spawn_blocking(move || work(&shared));
        if let Some(done) = stop.run_until_cancelled(&mut work).await {
            return done?;
        }
        control.cancel();
        tokio::time::timeout(wind_down, work)
            .await
            .map_err(|_| cancelled())??
    })
}

/// For a call that was given up on before it could say how far it got.
pub fn cancelled() -> gpui_mcp_protocol::Error {
    gpui_mcp_protocol::error!(
        Timeout,
        "the call was cancelled, and may have been done in part"
    )
}

#[cfg(unix)]
fn cancel_on_signal(stop: &CancellationToken) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    for kind in [
        SignalKind::interrupt(),
        SignalKind::terminate(),
        SignalKind::hangup(),
    ] {
        let (mut signal, stop) = (signal(kind)?, stop.clone());
        tokio::spawn(async move {
            signal.recv().await;
            stop.cancel();
        });
    }
    Ok(())
}

#[cfg(windows)]
fn cancel_on_signal(stop: &CancellationToken) -> io::Result<()> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close, stop) = (ctrl_c()?, ctrl_close()?, stop.clone());
    tokio::spawn(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
        stop.cancel();
    });
    Ok(())
}
