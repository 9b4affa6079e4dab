//! The driver's tools, called through a session against scripted apps on real sockets.

mod actions;
mod arguments;
mod connections;
mod inference;
mod live_document;
mod locators;
mod peer;
mod properties;
mod refusals;
mod scrolling;
mod sketch;
mod text;
mod tree_baselines;
mod trees;
