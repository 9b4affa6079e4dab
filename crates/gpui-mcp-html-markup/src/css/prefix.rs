//! Vendors' prefixes. Stylesheets write them for each browser beside the plain form.

/// Whether a name is for a browser other than Chromium, which ignores it too.
pub fn is_foreign(name: &str) -> bool {
    let name = name.trim_start_matches(':').to_ascii_lowercase();
    let prefixes = ["-moz-", "-ms-", "-o-", "-khtml-"];
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}
