//! Tells a leak from caches that fill and from passing peaks.

use gpui_mcp_conformance::Usage;

/// What an allocator may keep, and the invoices that the calls add.
const SLACK_BYTES: usize = 8_000_000;
/// A driver keeps up to three connections, each with a descriptor and a thread on both sides.
const SLACK_COUNT: usize = 2;

/// The medians of the second fifth of the samples, and of the last.
pub fn early_and_late(samples: &[Usage]) -> (Usage, Usage) {
    let fifth = samples.len() / 5;
    let late = &samples[samples.len() - fifth..];
    (median(&samples[fifth..2 * fifth]), median(late))
}

fn median(samples: &[Usage]) -> Usage {
    let of = |measure: fn(&Usage) -> usize| {
        let mut values: Vec<_> = samples.iter().map(measure).collect();
        values.sort_unstable();
        values[values.len() / 2]
    };
    Usage {
        bytes: of(|usage| usage.bytes),
        peak_bytes: of(|usage| usage.peak_bytes),
        descriptors: of(|usage| usage.descriptors),
        threads: of(|usage| usage.threads),
    }
}

pub fn is_growth(early: Usage, late: Usage) -> bool {
    late.bytes > early.bytes + SLACK_BYTES
        || late.descriptors > early.descriptors + SLACK_COUNT
        || late.threads > early.threads + SLACK_COUNT
}

pub fn describe(usage: Usage) -> String {
    let megabytes = usage.bytes as f64 / 1e6;
    let (descriptors, threads) = (usage.descriptors, usage.threads);
    format!("{megabytes:.1} MB, {descriptors} descriptors, {threads} threads")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grows(at: impl Fn(usize) -> (usize, usize)) -> bool {
        let usage = |(megabytes, descriptors)| Usage {
            bytes: megabytes * 1_000_000,
            descriptors,
            ..Usage::default()
        };
        let samples: Vec<_> = (0..100).map(at).map(usage).collect();
        let (early, late) = early_and_late(&samples);
        is_growth(early, late)
    }

    #[test]
    fn a_slow_leak_is_growth_and_a_warm_up_or_a_peak_is_not() {
        assert!(grows(|at| (100 + at / 5, 10)));
        assert!(grows(|at| (100, 10 + at / 10)));
        assert!(!grows(|at| (10 * at.min(20), 10)));
        assert!(!grows(|at| if at > 95 { (500, 50) } else { (100, 10) }));
    }
}
