//! Recursion that follows the document's depth, on a thread with any size of stack.

/// More than one level of any recursion takes unoptimised, with the host's shaping under it.
const RESERVE: usize = 256 * 1024;

pub(crate) fn deeper<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RESERVE, 8 * RESERVE, step)
}
