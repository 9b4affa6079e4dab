//! Holds the direction of imports inside the driver and the core: a top-level module may name
//! only those that are listed before it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Each crate's top-level modules, from the bottom up.
const LAYERS: [(&str, &[&str]); 2] = [
    (
        "gpui-mcp-driver",
        &[
            "limits", "control", "options", "args", "tree", "link", "store", "call", "act", "flow",
            "tools", "session", "testing",
        ],
    ),
    (
        "gpui-mcp-core",
        &[
            "scene", "backend", "config", "state", "bridge", "requests", "server",
        ],
    ),
];

pub fn check(root: &Path) -> Result<()> {
    let mut found = Vec::new();
    for (name, layers) in LAYERS {
        let faults = faults(&root.join("crates").join(name).join("src"), layers)?;
        found.extend(faults.iter().map(|at| format!("crates/{name}/src/{at}")));
    }
    ensure!(
        found.is_empty(),
        "imports must point down the layers of xtask/src/layers.rs:\n{}",
        found.join("\n")
    );
    Ok(())
}

fn faults(source: &Path, layers: &[&str]) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for entry in walkdir::WalkDir::new(source).sort_by_file_name() {
        let path = entry?.into_path();
        let file = path.strip_prefix(source)?;
        if file.extension().is_none_or(|end| end != "rs") || file == "lib.rs" {
            continue;
        }
        let module = file.with_extension("");
        let module: Vec<_> = module.iter().filter(|part| *part != "mod").collect();
        let own = module.first().context("a file is in a module")?.display();
        let (own, file) = (own.to_string(), file.display());
        let Some(level) = layers.iter().position(|layer| *layer == own) else {
            faults.push(format!("{file}: `{own}` is no layer; give it a place"));
            continue;
        };
        let tokens = fs::read_to_string(&path)?.parse();
        let tokens = tokens.map_err(|cause| anyhow!("{file}: {cause}"))?;
        let mut named = Vec::new();
        scan(tokens, module.len(), &mut named);
        for item in named {
            let (line, name) = (item.span().start().line, item.to_string());
            match layers.iter().position(|layer| *layer == name) {
                Some(other) if other <= level => {}
                Some(_) => faults.push(format!("{file}:{line}: `{own}` is below `{name}`")),
                // What the root exports again could come from any layer.
                None => faults.push(format!(
                    "{file}:{line}: take `{name}` from its layer, not from the crate's root"
                )),
            }
        }
    }
    Ok(faults)
}

/// Collects the items of the crate's root that code in a module of this depth names. It reads
/// tokens rather than syntax, so that paths inside macros count too.
fn scan(tokens: TokenStream, depth: usize, named: &mut Vec<TokenTree>) {
    let tokens = Vec::from_iter(tokens);
    let mut rest = &tokens[..];
    while let Some((first, after)) = rest.split_first() {
        rest = match (first, after) {
            (TokenTree::Ident(word), [TokenTree::Ident(_), TokenTree::Group(body), after @ ..])
                if word == "mod" =>
            {
                scan(body.stream(), depth + 1, named);
                after
            }
            (TokenTree::Group(group), _) => {
                scan(group.stream(), depth, named);
                after
            }
            (TokenTree::Ident(word), _) if word == "crate" || word == "super" => {
                follow(rest, depth, named)
            }
            _ => after,
        };
    }
}

/// Follows the start of a path from a module of this depth, and gives the tokens after that.
fn follow<'a>(path: &'a [TokenTree], depth: usize, named: &mut Vec<TokenTree>) -> &'a [TokenTree] {
    let is = |token: &TokenTree, mark| matches!(token, TokenTree::Punct(p) if p.as_char() == mark);
    match path {
        [TokenTree::Ident(word), after @ ..] if word == "crate" || word == "super" => match after {
            [a, b, after @ ..] if is(a, ':') && is(b, ':') => {
                let depth = if word == "crate" {
                    0
                } else {
                    depth.saturating_sub(1)
                };
                follow(after, depth, named)
            }
            // A visibility, such as `pub(crate)`.
            _ => after,
        },
        [TokenTree::Group(list), after @ ..] if list.delimiter() == Delimiter::Brace => {
            for path in Vec::from_iter(list.stream()).split(|token| is(token, ',')) {
                follow(path, depth, named);
            }
            after
        }
        [item, after @ ..] => {
            named.extend((depth == 0).then(|| item.clone()));
            after
        }
        [] => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_of(file: &str, text: &str) -> Vec<String> {
        let source = tempfile::tempdir().unwrap();
        let path = source.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        faults(source.path(), &["low", "middle", "high"]).unwrap()
    }

    #[test]
    fn an_import_from_above_is_found_however_it_is_written() {
        for (file, text) in [
            ("middle.rs", "use crate::high::Thing;"),
            ("middle.rs", "use crate::{low::{a, b}, high};"),
            ("middle.rs", "use super::high;"),
            ("middle/mod.rs", "use super::high;"),
            ("middle/part.rs", "use super::super::high;"),
            ("middle/part.rs", "use super::{other, super::high};"),
            ("middle.rs", "mod inner { use super::super::high; }"),
            ("middle.rs", "fn f() { vec![crate::high::make()]; }"),
            (
                "middle.rs",
                "macro_rules! m { () => { $crate::high::f() } }",
            ),
        ] {
            let fault = format!("{}:1: `middle` is below `high`", Path::new(file).display());
            assert_eq!(faults_of(file, text), [fault], "{text}");
        }
    }

    #[test]
    fn the_root_and_an_unlisted_module_are_no_way_around() {
        for text in ["use crate::Thing;", "use crate::*;"] {
            assert!(faults_of("low.rs", text)[0].contains("from its layer"));
        }
        assert!(faults_of("new.rs", "")[0].contains("`new` is no layer"));
    }

    #[test]
    fn imports_from_below_and_from_beside_are_allowed() {
        let text = r#"
            use crate::{low::high, middle::Own};
            use super::high; // crate::high
            pub(crate) const NAME: &str = "crate::high";
            mod tests { use super::*; use super::super::high; }
        "#;
        assert_eq!(faults_of("middle/part.rs", text), [""; 0]);
    }
}
