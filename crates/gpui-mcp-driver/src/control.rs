//! How a caller cancels a running call, limits its time and hears of its progress.

mod environment;

pub use environment::Environment;

use crate::limits::TEST_TIMEOUT;
use gpui_mcp_protocol::{Result, bail};
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

type Progress = dyn Fn(&str) + Send + Sync;

/// The caller's hold on a running call. Clones share the cancel flag.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    progress: Option<Arc<Progress>>,
    /// For the calls of a batch: when their waits must end.
    pub(crate) ends: Option<Instant>,
    /// For the calls of a test: the least timeout of those that give none.
    pub(crate) least_timeout: Duration,
    pub(crate) environment: Environment,
}

impl Control {
    /// Has `report` told how a long call is getting on.
    pub fn with_progress(self, report: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self {
            progress: Some(Arc::new(report)),
            ..self
        }
    }

    /// Has the call read secrets and `CI` from these variables, and launch apps with them.
    pub fn with_environment(self, environment: Environment) -> Self {
        Self {
            environment,
            ..self
        }
    }

    /// No one is waiting for a test's answer, and it must pass on a busy machine.
    pub(crate) fn for_test(self) -> Self {
        Self {
            least_timeout: TEST_TIMEOUT,
            ..self
        }
    }

    pub(crate) fn is_for_test(&self) -> bool {
        !self.least_timeout.is_zero()
    }

    /// Makes the call end at its next request.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`Control::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Fails once the call is cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            bail!(Timeout, "the call was cancelled");
        }
        Ok(())
    }

    /// Tells the caller how a long call is getting on.
    pub fn report(&self, message: &str) {
        if let Some(progress) = &self.progress {
            progress(message);
        }
    }
}
