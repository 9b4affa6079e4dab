//! Runs the blocking driver on threads, so that a wait holds up no other request.

use crate::stop::WIND_DOWN;
use gpui_mcp_driver::internal::{Control, Session};
use gpui_mcp_protocol::{Result, error};
use std::sync::Arc;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;

/// Further calls queue, which leaves tokio threads to write the answers with.
const THREADS: usize = 128;
/// Reports beyond these are dropped while the client is not reading.
const REPORTS: usize = 32;

#[derive(Clone)]
pub struct Worker {
    session: Arc<Session>,
    threads: Arc<Semaphore>,
    stop: CancellationToken,
}

struct CancelOnDrop(Control);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Worker {
    pub fn new(session: Arc<Session>, stop: CancellationToken) -> Self {
        Self {
            session,
            threads: Arc::new(Semaphore::new(THREADS)),
            stop,
        }
    }

    /// The work is cancelled by `cancel`, by the server's stop, and by dropping the future.
    pub async fn run<T: Send + 'static>(
        &self,
        cancel: CancellationToken,
        work: impl FnOnce(&Session, &Control) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_reporting(cancel, work, |_| async {}).await
    }

    /// Passes on the work's progress, all of it before the result.
    pub async fn run_reporting<T: Send + 'static, Reported: Future<Output = ()>>(
        &self,
        cancel: CancellationToken,
        work: impl FnOnce(&Session, &Control) -> Result<T> + Send + 'static,
        mut report: impl FnMut(String) -> Reported,
    ) -> Result<T> {
        let (reporter, mut reports) = mpsc::channel(REPORTS);
        let control =
            Control::default().with_progress(move |text| drop(reporter.try_send(text.to_owned())));
        let guard = CancelOnDrop(control.clone());
        let done = async {
            let thread = self.threads.clone().acquire_owned().await;
            let session = self.session.clone();
            let mut running = tokio::task::spawn_blocking(move || {
                let _thread = thread;
                work(&session, &control)
            });
            loop {
                tokio::select! {
                    biased;
                    Some(text) = reports.recv() => report(text).await,
                    done = &mut running => break done,
                }
            }
        };
        let given_up = async {
            cancel.run_until_cancelled(self.stop.cancelled()).await;
            drop(guard);
            tokio::time::sleep(WIND_DOWN).await;
        };
        tokio::select! {
            biased;
            () = given_up => Err(crate::stop::cancelled()),
            done = done => done.map_err(|panic| error!(Io, "a bug in gpui-mcp, to report: {panic}"))?,
        }
    }
}
