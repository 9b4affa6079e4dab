//! What callers write and read: arguments, keystrokes and quoted text.

pub mod arguments;
pub mod keystroke;
pub mod quote;
