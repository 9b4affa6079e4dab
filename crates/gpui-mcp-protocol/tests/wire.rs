//! Framing, compatibility between versions, and the discovery folder.

use gpui_mcp_protocol::{
    AppId, Code, Diagnostic, Error, Node, Tree, TreePatch,
    discovery::{Folder, Record},
    framing,
};
use std::{fs, io::ErrorKind};

#[test]
fn a_frame_comes_back_whole_or_not_at_all() {
    for length in [0, 1, 255, 256, 70_000] {
        let text = "é".repeat(length);
        let frame = framing::encode(&text, 1 << 20).unwrap();
        let json = framing::read(&mut &frame[..], 1 << 20).unwrap();
        assert_eq!(serde_json::from_slice::<String>(&json).unwrap(), text);
        for cut in [0, 3, 4, frame.len() - 1] {
            let error = framing::read(&mut &frame[..cut], 1 << 20).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::UnexpectedEof);
        }
        let error = framing::read(&mut &frame[..], json.len() - 1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::FileTooLarge);
    }
}

#[test]
fn what_only_a_newer_peer_knows_is_passed_over() {
    let json = r#"{"frame": 2, "new": 1, "nodes": [{"role": "button", "newer": []}], "diagnostics": [{"kind": "newest"}]}"#;
    let tree: Tree = serde_json::from_str(json).unwrap();
    assert_eq!(
        (&*tree.nodes[0].role, tree.diagnostics),
        ("button", vec![Diagnostic::Unknown])
    );
    let error: Error = serde_json::from_str(r#"{"code": "on_fire", "message": "hot"}"#).unwrap();
    assert_eq!(error.to_string(), "unsupported: hot");
}

#[test]
fn an_app_id_is_safe_as_a_file_name() {
    for bad in ["", "..", "a/b", "my app", "-x", &"a".repeat(65)] {
        assert_eq!(AppId::new(bad).unwrap_err().code, Code::InvalidArgument);
    }
    assert_eq!(AppId::nearest("_Mÿ app.exe").as_str(), "M--app.exe");
    assert_eq!(AppId::nearest("日本").as_str(), "app");
}

#[test]
fn a_record_lives_as_long_as_its_lock() {
    let home = tempfile::tempdir().unwrap();
    let folder = Folder::at(home.path().join("apps"));
    assert_eq!(folder.live().unwrap(), []);
    assert!(!folder.path().exists(), "looking has no side effects");

    let record = |target_id: &str| Record {
        version: 1,
        target_id: target_id.into(),
        app_id: AppId::new("app").unwrap(),
        name: "App".into(),
        // Alive, as a reused process id would be.
        pid: std::process::id(),
        started_ms: 0,
        endpoint: String::new(),
        token: String::new(),
        gpui: String::new(),
        display: None,
        xauthority: None,
    };
    let published = folder.publish(&record("alive")).unwrap();
    fs::write(
        folder.record_path("dead"),
        serde_json::to_vec(&record("dead")).unwrap(),
    )
    .unwrap();
    fs::write(folder.record_path("foreign"), "{\"not\": \"ours\"}").unwrap();
    assert_eq!(folder.live().unwrap(), [record("alive")]);
    assert!(!folder.record_path("dead").exists());
    assert!(folder.record_path("foreign").exists());
    drop(published);
    assert!(!folder.record_path("alive").exists());
}

#[test]
fn a_patch_carries_only_what_differs_and_gives_the_new_tree() {
    let tree = |roles: &str| Tree {
        edition: roles.len() as u64,
        nodes: Vec::from_iter(roles.chars().map(|role| Node {
            role: role.into(),
            ..Node::default()
        })),
        sources: vec![roles.len().to_string()],
        ..Tree::default()
    };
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
