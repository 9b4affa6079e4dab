//! Names, and the folder that they cannot leave.

use std::fs;

use gpui_mcp_capture::{Folder, Name};

use crate::assert_fails;

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

#[test]
fn a_name_is_never_a_path() {
    for text in ["../x", "a/b", "a\\b", "/x"] {
        assert_fails!(Name::new(text), InvalidArgument, "is a path");
    }
    for text in [
        "", ".", "..", ".x", "-x", "a..b", "x.", "c:x", "a b", "a\0", "é", "NUL", "com1.x",
    ] {
        assert_fails!(Name::new(text), InvalidArgument, "login-2");
    }
    assert_fails!(Name::new(&"x".repeat(101)), InvalidArgument, "too long");
    assert_eq!(name("Console_v1.2-b").as_str(), "Console_v1.2-b");
}

#[test]
fn files_are_replaced_only_on_request() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("a/flows");
    let folder = Folder::new(&path, "json");
    assert_fails!(folder.read(&name("login"), 9), NotFound, "none yet");
    assert!(!path.exists());

    assert_eq!(
        folder.write(&name("login"), b"one", false),
        Ok(path.join("login.json"))
    );
    assert_fails!(
        folder.write(&name("login.json"), b"two", false),
        InvalidArgument,
        "overwrite"
    );
    assert_eq!(folder.read(&name("login"), 3).unwrap(), b"one");
    folder.write(&name("login"), b"three", true).unwrap();
    assert_eq!(folder.read(&name("login"), 9).unwrap(), b"three");
    assert_fails!(folder.read(&name("login"), 4), Limit, "4 bytes");
    assert_fails!(
        folder.read(&name("logon"), 9),
        NotFound,
        "choose from: login"
    );
    assert_eq!(fs::read_dir(&path).unwrap().count(), 1);

    fs::create_dir(path.join("sub.json")).unwrap();
    assert_fails!(
        folder.write(&name("sub"), b"", true),
        Denied,
        "not a regular file"
    );
}

#[cfg(unix)]
#[test]
fn symlinks_are_refused() {
    use std::os::unix::fs::symlink;
    let root = tempfile::tempdir().unwrap();
    let at = |file| root.path().join(file);
    fs::write(at("mine"), "kept").unwrap();
    symlink(at("mine"), at("link.png")).unwrap();
    symlink(at("missing"), at("dangling.png")).unwrap();
    symlink(root.path(), at("linked")).unwrap();

    let folder = Folder::new(root.path(), "png");
    assert_fails!(folder.write(&name("link"), b"x", true), Denied, "symlink");
    assert_fails!(
        folder.write(&name("dangling"), b"x", false),
        Denied,
        "symlink"
    );
    assert_fails!(folder.read(&name("link"), 9), Denied, "symlink");
    assert_fails!(
        Folder::new(at("linked/"), "png").write(&name("x"), b"x", false),
        Denied,
        "symlink"
    );
    assert_eq!(fs::read(at("mine")).unwrap(), b"kept");
}

#[cfg(unix)]
#[test]
fn a_private_folder_is_closed_to_others() {
    use std::os::unix::fs::PermissionsExt;
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("artifacts");
    let folder = Folder::private(&path, "png");
    let file = folder.write(&name("x"), b"x", false).unwrap();
    let modes = [&path, &file].map(|path| path.metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes, [0o700, 0o600]);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    assert_fails!(folder.write(&name("y"), b"y", false), Denied, "chmod 700");
}
