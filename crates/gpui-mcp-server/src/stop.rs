//! Runs asynchronous work that a signal asks to stop, so that it can tidy up first.

use std::{io, time::Duration};
use tokio_util::sync::CancellationToken;

/// Tokio hands work to its idle threads in turn. Were they kept for its usual ten seconds, a
/// steady stream of calls would keep alive all that a busy moment had started.
const IDLE_THREAD: Duration = Duration::from_millis(20);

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
