//! Tests of the real `gpui-mcp` binary that need no window. Those with a real app and the official
//! MCP clients are in `matrix/suites/conformance/tests/clients`.

mod client;
mod home;
mod stand_in;

mod background;
mod batch_files;
mod call;
mod lifecycle;
mod protocol;
mod reference;
mod subcommands;
mod waits;
