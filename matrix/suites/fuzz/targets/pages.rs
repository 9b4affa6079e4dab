//! HTML, CSS and bindings, told apart by how the input starts. What is refused has an error with
//! a place, and what is accepted can be styled and animated.
#![no_main]

#[path = "../../../../crates/gpui-mcp-html-page/src"]
mod page {
    pub mod bindings {
        pub mod format;
        pub mod read;
    }
    pub mod nearest;
}

use gpui_mcp_html_markup::{Bundle, Diagnostic, Document, Environment, Styles};
use page::{bindings::read, nearest};
use std::time::Duration;

const STYLED: &str = r#"<main id="a" class="b"><p>Text <a href="">link</a></p><ul><li>1<li>2</ul>
<input placeholder="c" disabled><dialog open></dialog></main>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes.first() {
        Some(b'(') => bindings("app.bindings.ron", bytes),
        Some(b'{') => bindings("app.bindings.json", bytes),
        Some(b'<') => document(Bundle::new().with(Bundle::HTML, bytes)),
        _ => document(
            Bundle::new()
                .with(Bundle::HTML, STYLED)
                .with(Bundle::CSS, bytes),
        ),
    }
});

fn bindings(file: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Err(fault) = read::read(file, &text) {
        let (line, _) = read::Lines::new(&text).position(fault.offset);
        assert!(line as usize <= text.split('\n').count() && !fault.message.is_empty());
    }
}

fn document(bundle: Bundle) {
    let diagnostics = match Document::parse(&bundle) {
        Err(diagnostics) => {
            assert!(diagnostics.iter().any(Diagnostic::is_error));
            diagnostics
        }
        Ok(mut document) => {
            let mut styles = Styles::new(document.sheets.clone());
            let mut environment = Environment::default();
            for (ms, width) in [(0, 800.0), (100, 300.0), (60_000, 300.0)] {
                (environment.viewport.width, environment.viewport.height) = (width, 600.0);
                let now = Duration::from_millis(ms);
                styles.restyle(&mut document.dom, &environment, now);
                styles.next_frame(now);
            }
            assert!(!document.warnings.iter().any(Diagnostic::is_error));
            document.warnings
        }
    };
    for diagnostic in diagnostics {
        assert!(
            diagnostic.line >= 1 && diagnostic.column >= 1,
            "{diagnostic}"
        );
    }
}
