//! The crate through its public interface.

mod cascade;
mod diagnostics;
mod encodings;
mod fixture;
mod motion;
mod random;
mod tree;
mod values;
