//! Internal to gpui-mcp: carries the source in `source/` to the adapters' build scripts.
//!
//! The patches give every GPUI the same surface, so one source serves them all. It is a package
//! of its own because `cargo vendor` copies only what lies inside a package.

/// Lets the calling package write `include!(env!("GPUI_MCP_ADAPTER_SOURCE"))`.
pub fn lend_source() {
    let folder = env!("CARGO_MANIFEST_DIR");
    println!("cargo::rustc-env=GPUI_MCP_ADAPTER_SOURCE={folder}/source/lib.rs");
    // Cargo learns of the included files from the compiler.
    println!("cargo::rerun-if-changed=build.rs");
}
