//! The wire and the discovery folder, on files and sockets of the tests' own.

mod discovery;
#[cfg(target_os = "linux")]
mod other_users;
mod tree_patches;
mod wire;
