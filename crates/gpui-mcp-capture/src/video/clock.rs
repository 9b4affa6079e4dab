//! The recorder's idea of time, which tests and benchmarks replace.

use std::time::{Duration, Instant};

/// Time since any fixed moment.
pub trait Clock: Send + 'static {
    fn now(&self) -> Duration;

    /// How long to really wait for `due`. A simulated clock jumps there and gives zero.
    fn wait_for(&self, due: Duration) -> Duration {
        due.saturating_sub(self.now())
    }
}

impl Clock for Instant {
    fn now(&self) -> Duration {
        self.elapsed()
    }
}
