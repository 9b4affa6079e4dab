//! The declared differences in `known.json`. A picture must fail exactly the checks declared for it.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::documents::{self, Document};
use crate::measure::{Check, Measured};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    pictures: Vec<String>,
    checks: Vec<Check>,
    pub cause: String,
}

impl Known {
    pub fn covers(&self, picture: &str) -> bool {
        self.pictures.iter().any(|name| name == picture)
    }
}

pub fn read(folder: &Path, documents: &[Document]) -> Result<Vec<Known>> {
    let known: Vec<Known> = documents::read_json(&folder.join("known.json"))?;
    for name in known.iter().flat_map(|known| &known.pictures) {
        let exists = documents.iter().any(|document| document.has_picture(name));
        ensure!(
            exists,
            "known.json names `{name}`, which is no document or state"
        );
    }
    Ok(known)
}

pub fn faults(known: &[Known], picture: &Measured) -> Vec<String> {
    let Measured { name, failed, .. } = picture;
    let declared = known.iter().filter(|known| known.covers(name));
    let declared = Vec::from_iter(declared.flat_map(|known| &known.checks));
    let new = failed.iter().filter(|check| !declared.contains(check));
    let mended = declared.iter().filter(|check| !failed.contains(check));
    let new = new.map(|check| format!("{name} fails `{check}`"));
    let mended = mended.map(|check| format!("{name} now passes `{check}`; update known.json"));
    new.chain(mended).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{boxes, pixels};

    #[track_caller]
    fn check(name: &str, failed: &[Check], expected: &[&str]) {
        let known = Known {
            pictures: vec!["ribbon".into()],
            checks: vec![Check::Pixels],
            cause: "Rotated text".into(),
        };
        let picture = Measured {
            name: name.into(),
            boxes: boxes::Comparison::default(),
            pixels: pixels::Comparison {
                changed_ratio: 0.,
                mean_error: 0.,
            },
            probe: None,
            warnings: Vec::new(),
            failed: failed.into(),
        };
        assert_eq!(faults(&[known], &picture), expected);
    }

    #[test]
    fn a_declaration_excuses_only_its_own_pictures_and_checks() {
        check("ribbon", &[Check::Pixels], &[]);
        check(
            "ribbon",
            &[Check::Pixels, Check::Drift],
            &["ribbon fails `drift`"],
        );
        check(
            "ribbon@hover",
            &[Check::Pixels],
            &["ribbon@hover fails `pixels`"],
        );
    }

    #[test]
    fn a_declared_difference_that_is_gone_is_a_fault() {
        check(
            "ribbon",
            &[],
            &["ribbon now passes `pixels`; update known.json"],
        );
    }

    #[test]
    fn the_docs_list_the_known_differences() {
        let folder = crate::folder();
        let mut table = String::from("| Pictures | Checks | Cause |\n| --- | --- | --- |\n");
        for known in read(&folder, &documents::read(&folder).unwrap()).unwrap() {
            let pictures = known.pictures.join("`, `");
            let checks = Vec::from_iter(known.checks.iter().map(Check::to_string)).join(", ");
            table += &format!("| `{pictures}` | {checks} | {} |\n", known.cause);
        }
        let docs = fs::read_to_string(folder.join("../../../docs/parity.md")).unwrap();
        assert!(
            docs.contains(&format!("{table}\n")),
            "docs/parity.md should have:\n{table}"
        );
    }
}
