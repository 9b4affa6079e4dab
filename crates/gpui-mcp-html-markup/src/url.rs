//! Addresses. Only the bundle's own files and `data:` URLs can be loaded.

use crate::{Bundle, Severity, diagnostic::excerpt};
use percent_encoding::percent_decode_str;

/// As browsers read an address: without surrounding space, tabs or line breaks.
fn cleaned(url: &str) -> String {
    let kept = url
        .trim_matches(|c| c <= ' ')
        .chars()
        .filter(|c| !matches!(c, '\t' | '\n' | '\r'));
    kept.collect()
}

/// In lower case.
pub fn scheme(url: &str) -> Option<String> {
    let scheme = cleaned(url.split_once(':')?.0);
    let valid = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.'));
    valid.then(|| scheme.to_ascii_lowercase())
}

fn names_host(url: &str) -> bool {
    matches!(url.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..])
}

/// The name in the bundle of what `url` points to from `file`. An address that is no path, or that
/// points into the same file, is returned as it is.
pub fn resolve(file: &str, url: &str) -> String {
    let url = cleaned(url);
    if scheme(&url).is_some() || names_host(&url) || url.is_empty() || url.starts_with('#') {
        return url;
    }
    let path =
        percent_decode_str(url.split(['?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
    let folder = file
        .rsplit_once('/')
        .filter(|_| !path.starts_with('/'))
        .map_or("", |split| split.0);
    let mut segments = Vec::new();
    for segment in folder.split('/').chain(path.split(['/', '\\'])) {
        match segment {
            "" | "." => {}
            ".." if segments.last().is_some_and(|last| *last != "..") => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}

/// Why a resolved address may never be loaded.
pub fn refusal(url: &str) -> Option<String> {
    let shown = excerpt(url);
    match scheme(url).as_deref() {
        Some("data") => None,
        Some("javascript" | "vbscript") => {
            Some(format!("`{shown}` is a script, and scripts are refused"))
        }
        None if url.split('/').next() == Some("..") => Some(format!(
            "`{shown}` lies outside the interface's folder; move the file into it"
        )),
        None if !names_host(url) => None,
        _ => Some(format!(
            "`{shown}` is a remote resource, which is refused; put the file in the interface's folder"
        )),
    }
}

/// Why a resolved address gives nothing.
pub fn problem(bundle: &Bundle, url: &str) -> Option<(Severity, String)> {
    if let Some(refusal) = refusal(url) {
        return Some((Severity::Error, refusal));
    }
    let reason = if scheme(url).is_some() {
        "is a malformed `data:` URL"
    } else if !Bundle::can_hold(url) {
        "is a kind of file that an interface cannot use"
    } else {
        "is not in the interface's folder"
    };
    if bundle.load(url).is_some() {
        return None;
    }
    let mut names = bundle.files().map(|(name, _)| name);
    let same = |name: &&str| name.eq_ignore_ascii_case(url) || file_name(name) == file_name(url);
    let hint = names
        .find(same)
        .map(|name| format!("; did you mean `{name}`?"));
    let message = format!("`{}` {reason}{}", excerpt(url), hint.unwrap_or_default());
    Some((Severity::Warning, message))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
