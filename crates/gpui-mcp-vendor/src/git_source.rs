//! Cargo's names for git sources.

/// Cargo's id of a git source: `git+URL?branch=NAME#REVISION`.
#[derive(Debug)]
pub(crate) struct GitSource {
    pub url: String,
    /// `branch`, `tag` or `rev`, and its value.
    pub reference: Option<(String, String)>,
    pub revision: Option<String>,
}

impl GitSource {
    pub fn parse(id: &str) -> Option<GitSource> {
        let id = id.strip_prefix("git+")?;
        let (id, revision) = id
            .split_once('#')
            .map_or((id, None), |(id, revision)| (id, Some(revision)));
        let (url, query) = id.split_once('?').unwrap_or((id, ""));
        let reference = form_urlencoded::parse(query.as_bytes()).into_owned().next();
        Some(GitSource {
            url: url.to_owned(),
            reference,
            revision: revision.map(str::to_owned),
        })
    }
}

/// Whether cargo takes two spellings for one repository.
pub(crate) fn same_url(a: &str, b: &str) -> bool {
    let canonical = |url: &str| {
        url.trim_end_matches('/')
            .trim_end_matches(".git")
            .to_lowercase()
    };
    canonical(a) == canonical(b)
}
