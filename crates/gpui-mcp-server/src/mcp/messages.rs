//! Watches for messages from the app, for subscribers to `gpui://messages`.

use super::blocking::Worker;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

pub const URI: &str = "gpui://messages";
/// How often to look for an app while there is none to wait on.
const LOOK_AGAIN: Duration = Duration::from_millis(250);

pub struct Arrivals {
    worker: Worker,
    until: CancellationToken,
    latest: Option<u64>,
}

impl Arrivals {
    pub fn new(worker: Worker, until: CancellationToken) -> Self {
        Self {
            worker,
            until,
            latest: None,
        }
    }

    /// Waits for a message that has not been announced, or gives `false` once the watch has
    /// ended. A subscription outlives the app: it may start later, or restart.
    pub async fn next(&mut self) -> bool {
        while !self.until.is_cancelled() {
            let since = self.latest;
            let waited = self
                .worker
                .run(self.until.clone(), move |session, control| {
                    session.wait_for_new_message(since, control)
                });
            match waited.await {
                Ok(id) => {
                    self.latest = Some(id);
                    return !self.until.is_cancelled();
                }
                Err(_) => {
                    let _ = tokio::time::timeout(LOOK_AGAIN, self.until.cancelled()).await;
                }
            }
        }
        false
    }
}
