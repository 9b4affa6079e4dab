//! Pages, driven as a user would, and read through the bridge's tree.

mod app;
mod bindings;
mod containers;
mod controls;
mod fields;
mod focus;
mod format;
mod lists;
mod monkey;
mod pickers;
mod popovers;
mod reload;
mod scrolling;
mod tree;
mod values;
