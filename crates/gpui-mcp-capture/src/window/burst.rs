//! Sampling a window until it holds still, for systems whose first sample can be stale.

use std::time::Duration;

use crate::Result;

/// Samples until two in a row agree, not counting the first, or `deadline` has passed, and gives
/// the newest. The first is never given, whatever the deadline.
pub(super) fn newest<T: PartialEq>(
    deadline: Duration,
    elapsed: impl Fn() -> Duration,
    mut sample: impl FnMut() -> Result<T>,
) -> Result<T> {
    sample()?;
    let mut newest = sample()?;
    while elapsed() < deadline {
        let next = sample()?;
        if next == newest {
            break;
        }
        newest = next;
    }
    Ok(newest)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Each sample takes 16 ms. Gives the chosen sample and how many were taken.
    fn run(deadline_ms: u64, samples: &[u8]) -> (u8, usize) {
        let taken = Cell::new(0);
        let elapsed = || Duration::from_millis(16 * taken.get() as u64);
        let sample = || Ok(samples[taken.replace(taken.get() + 1)]);
        (
            newest(Duration::from_millis(deadline_ms), elapsed, sample).unwrap(),
            taken.get(),
        )
    }

    #[test]
    fn stale_samples_are_passed_over() {
        assert_eq!(run(1000, &[1, 2, 2]), (2, 3));
        assert_eq!(run(1000, &[1, 1, 2, 2]), (2, 4));
    }

    #[test]
    fn an_animation_ends_at_the_deadline_with_the_newest() {
        assert_eq!(run(64, &[1, 2, 3, 4, 5, 6]), (4, 4));
        assert_eq!(run(0, &[1, 2, 3]), (2, 2));
    }
}
