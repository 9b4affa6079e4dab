//! Watches the list of resources, which changes as apps start, end and publish.

use super::blocking::Worker;
use gpui_mcp_driver::internal::Resource;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

/// An app makes its list when it is asked, so there is no event to wait for.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

/// Waits until the list is other than `known`, and gives it. Nothing once the watch has ended.
pub async fn change(
    worker: &Worker,
    known: &[Resource],
    until: &CancellationToken,
) -> Option<Vec<Resource>> {
    loop {
        let pause = tokio::time::sleep(LOOK_AGAIN);
        until.run_until_cancelled(pause).await?;
        let listed = worker.run(until.clone(), |session, _| Ok(session.resources()));
        let now = until.run_until_cancelled(listed).await?.ok()?;
        if now != known {
            return Some(now);
        }
    }
}
