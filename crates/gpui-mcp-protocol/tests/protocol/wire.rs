//! Framing, and compatibility between versions.

use fastrand::Rng;
use gpui_mcp_protocol::{AppId, Code, Diagnostic, Error, Tree, framing, limits};
use std::io::{self, ErrorKind, Read};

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

/// Gives its bytes a few at a time and is interrupted now and then, as a socket may be.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1.usize(..20).min(buffer.len()) {
            0 if !buffer.is_empty() => Err(ErrorKind::Interrupted.into()),
            count => self.0.read(&mut buffer[..count]),
        }
    }
}

#[test]
fn responses_survive_any_split_and_a_cut_loses_only_those_after_it() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (mut wire, mut sent) = (Vec::new(), Vec::new());
        for _ in 0..rng.usize(1..6) {
            let text: String = (0..rng.usize(..100)).map(|_| rng.char(..)).collect();
            let attachment: Vec<u8> = (0..rng.usize(..300)).map(|_| rng.u8(..)).collect();
            let frame = framing::encode(&text, limits::RESPONSE_BYTES).unwrap();
            framing::write_response(&mut wire, frame, &attachment).unwrap();
            sent.push((wire.len(), text, attachment));
        }
        let cut = rng.usize(..wire.len() * 2).min(wire.len());
        let mut stream = Trickle(&wire[..cut], rng);
        for (_, text, attachment) in sent.into_iter().take_while(|(end, ..)| *end <= cut) {
            let (json, bytes) = framing::read_response(&mut stream).unwrap();
            let read = (serde_json::from_slice(&json).unwrap(), bytes);
            assert_eq!(read, (text, attachment), "seed {seed}");
        }
        let error = framing::read_response(&mut stream).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnexpectedEof, "seed {seed}");
    }
}

#[test]
fn a_length_over_its_limit_is_refused_before_its_bytes_come() {
    let header = |length: usize| (length as u32).to_le_bytes().to_vec();
    for (before, limit) in [
        (Vec::new(), limits::RESPONSE_BYTES),
        (header(0), limits::ATTACHMENT_BYTES),
    ] {
        for (length, kind) in [
            (limit, ErrorKind::UnexpectedEof),
            (limit + 1, ErrorKind::FileTooLarge),
            (u32::MAX as usize, ErrorKind::FileTooLarge),
        ] {
            let wire = [before.clone(), header(length)].concat();
            let error = framing::read_response(&mut &wire[..]).unwrap_err();
            assert_eq!(error.kind(), kind, "{length}");
        }
    }
    assert!(framing::encode(&"12345678", 10).is_ok());
    let error = framing::encode(&"123456789", 10).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::FileTooLarge);
}

#[test]
fn what_only_a_newer_peer_knows_is_passed_over() {
    let json = r#"{"frame": 2, "new": 1, "nodes": [{"role": "button", "newer": []}], "diagnostics": [{"kind": "newest"}]}"#;
    let tree: Tree = serde_json::from_str(json).unwrap();
    assert_eq!(
        (tree.nodes[0].role.name(), tree.diagnostics),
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
fn a_silent_peer_is_not_waited_for_and_one_that_speaks_stays_connected() {
    use gpui_mcp_protocol::{discovery::Folder, transport};
    use std::{
        io::{Read, Write},
        time::Duration,
    };
    let home = tempfile::tempdir().unwrap();
    let listener =
        transport::Listener::bind(&Folder::at(home.path().join("apps")), "quiet").unwrap();
    let pair = || {
        (
            transport::connect(listener.endpoint()).unwrap(),
            listener.accept().unwrap(),
        )
    };
    let byte = |stream: &mut &transport::Stream| stream.read_exact(&mut [0]);

    let (_silent, served) = pair();
    assert!(transport::read_within(&served, Duration::from_millis(20), byte).is_err());
    let (mut speaker, served) = pair();
    speaker.write_all(b"ab").unwrap();
    transport::read_within(&served, Duration::from_secs(60), byte).unwrap();
    byte(&mut &served).unwrap();
}
