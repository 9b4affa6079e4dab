//! Prints text that came from an app, a file or a file's name.

use crate::printable::printable;
use std::io::{self, Write};

/// Writes a line to stdout, with no character that a terminal would obey.
pub fn say(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text))
}
