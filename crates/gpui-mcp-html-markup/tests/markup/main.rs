//! The crate through its public interface.

mod cascade;
mod diagnostics;
mod encodings;
mod fixture;
mod fonts;
mod motion;
mod random;
mod registered;
mod tree;
mod values;
