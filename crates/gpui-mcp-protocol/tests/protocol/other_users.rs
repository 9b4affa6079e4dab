//! What needs a second user. On Linux a thread of root's can become one.

use gpui_mcp_protocol::{
    Code,
    discovery::Folder,
    transport::{self, Listener},
};
use rustix::{process::geteuid, thread::Uid};
use std::{
    fs::{self, Permissions},
    io::ErrorKind,
    os::unix::fs::{PermissionsExt, chown},
    path::Path,
    thread,
};

const NOBODY: u32 = 65534;

fn as_nobody<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let changed = || {
        rustix::thread::set_thread_uid(Uid::from_raw(NOBODY)).unwrap();
        work()
    };
    thread::scope(|scope| scope.spawn(changed).join().unwrap())
}

fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
#[ignore = "needs root"]
fn another_users_folder_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let folder = Folder::at(home.path().join("apps"));
    folder.create().unwrap();
    chown(folder.path(), Some(NOBODY), None).unwrap();
    for error in [
        folder.live().err(),
        folder.set_paused(true).err(),
        Listener::bind(&folder, "app").err(),
    ] {
        let error = error.unwrap();
        assert_eq!(error.code, Code::Denied);
        assert!(error.message.contains("belongs to another user"), "{error}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
#[ignore = "needs root"]
fn both_ends_refuse_another_user_whatever_the_modes_allow() {
    let home = tempfile::tempdir().unwrap();
    let folder = Folder::at(home.path().join("apps"));
    let listener = Listener::bind(&folder, "app").unwrap();
    let endpoint = listener.endpoint();
    for path in [home.path(), folder.path(), endpoint.as_ref()] {
        set_mode(path, 0o777);
    }
    let connected = as_nobody(|| transport::connect(endpoint));
    for error in [connected.unwrap_err(), listener.accept().unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::PermissionDenied);
        assert_eq!(error.to_string(), "the peer is another user");
    }
}

#[test]
fn a_read_only_home_has_no_apps_and_says_why_none_can_start() {
    let home = tempfile::tempdir().unwrap();
    set_mode(home.path(), 0o555);
    let folder = Folder::at(home.path().join("apps"));
    let attempt = || (folder.live(), Listener::bind(&folder, "app").err());
    // No mode stops root.
    let (live, error) = match geteuid().is_root() {
        true => as_nobody(attempt),
        false => attempt(),
    };
    assert_eq!(live.unwrap(), []);
    let expected = format!("io: {}: Permission denied", folder.path().display());
    assert!(error.unwrap().to_string().starts_with(&expected));
}
