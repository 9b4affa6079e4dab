//! Pages, driven as a user would, and read through the bridge's tree.

mod app;
mod bindings;
mod containers;
mod controls;
mod dice;
mod fields;
mod files;
mod focus;
mod format;
mod incremental;
mod lists;
mod monkey;
mod pickers;
mod popovers;
mod reload;
mod screen_reader;
mod scrolling;
mod selection;
mod tree;
mod values;
