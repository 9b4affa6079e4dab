//! Rounds of measurements, and their percentiles.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

/// Rounds that fill caches and let V8 compile, and are not counted.
const WARM_UP: u32 = 3;

/// Before each timed call, so that neither side is timed while the other still renders.
pub fn rest() {
    std::thread::sleep(Duration::from_millis(60));
}

/// Runs `round`, which is given its number and measures `N` things one after the other.
pub fn rounds<const N: usize>(
    count: u32,
    mut round: impl FnMut(u32) -> Result<[f64; N]>,
) -> Result<[Spread; N]> {
    let all = (0..WARM_UP + count).map(&mut round);
    let all = all.collect::<Result<Vec<_>>>()?;
    let counted = &all[WARM_UP as usize..];
    Ok(std::array::from_fn(|index| {
        Spread::of(counted.iter().map(|round| round[index]).collect())
    }))
}

/// Percentiles by nearest rank. It is shown as milliseconds.
#[derive(Clone, Serialize)]
pub struct Spread {
    pub p50: f64,
    pub p95: f64,
    samples: Vec<f64>,
}

impl Spread {
    pub fn of(samples: Vec<f64>) -> Self {
        let mut sorted = samples.clone();
        sorted.sort_by(f64::total_cmp);
        let rank = |percent: usize| sorted[(sorted.len() * percent).div_ceil(100) - 1];
        Self {
            p50: rank(50),
            p95: rank(95),
            samples,
        }
    }
}

/// With about three significant digits.
pub fn short(number: f64) -> String {
    let decimals = usize::from(number.abs() < 100.0) + usize::from(number.abs() < 10.0);
    format!("{number:.decimals$}")
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}) ms", short(self.p50), short(self.p95))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_leave_out_the_warm_up() {
        let falling = |round| Ok([f64::from(WARM_UP + 20 - round)]);
        let [spread] = rounds(20, falling).unwrap();
        assert_eq!(spread.to_string(), "10.0 (19.0) ms");
    }
}
