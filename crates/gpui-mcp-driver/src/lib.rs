//! Finds running GPUI apps and operates them.
