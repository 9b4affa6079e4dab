//! HTML interfaces in a real window, through the real server: the showcase and the HTML fixture.
#![cfg(target_os = "linux")]

mod controls;
mod drawing;
mod editing;
mod fields;
mod lists;
mod motion;
mod semantics;
mod showcase;
mod stage;
