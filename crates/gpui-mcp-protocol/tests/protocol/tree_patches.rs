//! Trees that travel as their difference from an earlier one.

use fastrand::Rng;
use gpui_mcp_protocol::{Code, Node, Tree, TreePatch};

/// A node for each character.
fn tree(letters: &str) -> Tree {
    Tree {
        edition: letters.len() as u64,
        nodes: Vec::from_iter(letters.chars().map(|letter| Node {
            name: Some(letter.into()),
            ..Node::default()
        })),
        sources: vec![letters.len().to_string()],
        ..Tree::default()
    }
}

#[test]
fn a_patch_carries_only_what_differs_and_gives_the_new_tree() {
    let old = tree("abcd");
    for (new, sent) in [
        ("abcd", Some(0)),
        ("axcd", Some(1)),
        ("abcdef", Some(2)),
        ("ab", Some(0)),
        ("", Some(0)),
        ("xabcd", None),
    ] {
        let patch = TreePatch::between(&old, &tree(new));
        assert_eq!(patch.as_ref().map(|patch| patch.nodes.len()), sent, "{new}");
        if let Some(patch) = patch {
            assert_eq!(patch.apply(&old), Ok(tree(new)));
        }
    }
    let endless = TreePatch {
        count: usize::MAX,
        ..TreePatch::default()
    };
    assert_eq!(endless.apply(&old).unwrap_err().code, Code::Io);
}

#[test]
fn a_chain_of_patches_through_json_keeps_up_with_any_edits() {
    let mut patched = 0;
    for seed in 0..50 {
        let mut rng = Rng::with_seed(seed);
        let mut letters = "a".repeat(rng.usize(..30));
        let mut held = tree(&letters);
        for _ in 0..20 {
            let start = rng.usize(..=letters.len());
            let end = letters.len().min(start + rng.usize(..4));
            let new: String = (0..rng.usize(..4)).map(|_| rng.char('a'..'d')).collect();
            letters.replace_range(start..end, &new);
            let Some(patch) = TreePatch::between(&held, &tree(&letters)) else {
                held = tree(&letters);
                continue;
            };
            let json = serde_json::to_vec(&patch).unwrap();
            let patch: TreePatch = serde_json::from_slice(&json).unwrap();
            held = patch.apply(&held).unwrap();
            assert_eq!(held, tree(&letters), "seed {seed}");
            patched += 1;
        }
    }
    assert!(patched > 500, "{patched}");
}
