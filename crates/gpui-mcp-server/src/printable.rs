//! Spells out the characters that a terminal would obey, or that XML cannot hold.

/// Line breaks and tabs are kept.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\t' => shown.push(c),
            c if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                // As JSON spells them, so that a result in JSON stays valid.
                shown += &format!("\\u{:04x}", c as u32)
            }
            c => shown.push(c),
        }
    }
    shown
}
