//! What holds for any file and any edits. A failure names its seed.

use fastrand::Rng;

use super::{Patch, edit, place};

/// With lines that a diff's own syntax has too.
fn random_file(rng: &mut Rng) -> String {
    let lines = ["a\n", "b\n", "\n", "}\n", "-- c\n", "@@ d\n", "\\ é\n"];
    let count = rng.usize(..40);
    let text: String = (0..count).filter_map(|_| rng.choice(lines)).collect();
    text + ["", "no line end"][rng.usize(..2)]
}

#[test]
fn the_edits_between_two_files_turn_one_into_the_other() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (old, new) = (random_file(rng), random_file(rng));
        let edits = edit::between(&old, &new);
        assert_eq!(edit::apply(&old, &edits).unwrap(), new, "seed {seed}");
    }
}

#[test]
fn a_hook_stays_between_its_neighbours_whatever_else_changes_or_is_refused() {
    const HOOK: &str = "    record(); // gpui-mcp: record\n";
    let mut placed = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let old: Vec<_> = (0..40)
            .map(|line| format!("    step_{line}();\n"))
            .collect();
        let at = rng.usize(1..old.len());
        let hook = edit::Edit {
            at,
            removed: 0,
            inserted: vec![HOOK.into()],
        };
        let hunks = edit::render(&edit::lines(&old.concat()), &[hook]).unwrap();
        let patch = format!("--- a/f\n+++ b/f\n{hunks}");
        let sites = place::sites(&Patch::parse(&patch).unwrap());

        let mut expected = String::new();
        for (index, line) in old.iter().enumerate() {
            let is_neighbour = index == at || index + 1 == at;
            expected += &match rng.usize(..8) {
                _ if index == at => format!("{HOOK}{line}"),
                0 if !is_neighbour => String::new(),
                1 => format!("    new_{index}();\n{line}"),
                _ => line.clone(),
            };
        }
        let release = expected.replace(HOOK, "");
        let source = [("f".into(), release.clone())].into();
        if let Ok(found) = place::Finder::new(&source).find(&sites[0]) {
            let patched = edit::apply(&release, &[found.edit]).unwrap();
            assert_eq!(patched, expected, "seed {seed}");
            placed += 1;
        }
    }
    assert!(placed > 270, "only {placed} of 300 were placed");
}
