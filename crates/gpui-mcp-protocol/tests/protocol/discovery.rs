//! Records, and the folder that holds them.

use gpui_mcp_protocol::{
    AppId,
    discovery::{Folder, Record},
    limits,
    transport::{self, Listener},
};
use std::{
    fs,
    io::{Read, Write},
};
use tempfile::TempDir;

fn folder() -> (TempDir, Folder) {
    let home = tempfile::tempdir().unwrap();
    let folder = Folder::at(home.path().join("apps"));
    (home, folder)
}

fn record(target_id: &str) -> Record {
    Record {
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
    }
}

fn leave(folder: &Folder, name: &str, record: &Record) {
    let json = serde_json::to_vec(record).unwrap();
    fs::write(folder.record_path(name), json).unwrap();
}

#[test]
fn a_record_lives_as_long_as_its_lock() {
    let (_home, folder) = folder();
    assert_eq!(folder.live().unwrap(), []);
    assert!(!folder.path().exists(), "looking has no side effects");

    let published = folder.publish(&record("alive")).unwrap();
    leave(&folder, "dead", &record("dead"));
    assert_eq!(folder.live().unwrap(), [record("alive")]);
    assert!(!folder.record_path("dead").exists());
    drop(published);
    assert!(!folder.record_path("alive").exists());
}

#[test]
fn files_that_are_no_records_are_left_alone() {
    let (_home, folder) = folder();
    folder.create().unwrap();
    fs::write(folder.record_path("foreign"), "{\"not\": \"ours\"}").unwrap();
    fs::write(folder.record_path("binary"), [0xff, 0, 0xfe]).unwrap();
    fs::create_dir(folder.record_path("folder")).unwrap();
    leave(&folder, "copy", &record("original"));
    let mut huge = record("huge");
    huge.name = "x".repeat(limits::RECORD_BYTES);
    leave(&folder, "huge", &huge);
    assert_eq!(folder.live().unwrap(), []);
    assert_eq!(folder.path().read_dir().unwrap().count(), 5);
}

/// Apps are built with the bridge of their day, so what they hold cannot change.
#[test]
fn a_shared_lock_is_all_that_an_app_needs() {
    let (_home, folder) = folder();
    folder.create().unwrap();
    leave(&folder, "old", &record("old"));
    let app = fs::File::open(folder.record_path("old")).unwrap();
    app.try_lock_shared().unwrap();
    assert_eq!(folder.live().unwrap(), [record("old")]);
}

#[test]
fn another_reader_does_not_make_a_dead_app_look_alive() {
    let (_home, folder) = folder();
    folder.create().unwrap();
    leave(&folder, "dead", &record("dead"));
    let reader = fs::File::open(folder.record_path("dead")).unwrap();
    reader.try_lock().unwrap();
    assert_eq!(folder.live().unwrap(), []);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_no_part_of_a_record() {
    let (_home, folder) = folder();
    folder.create().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("app.draft")).unwrap();
    let error = folder.publish(&record("app")).unwrap_err().to_string();
    assert!(error.starts_with("io: ") && error.contains("No space"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_home_of_any_length_gets_an_endpoint_that_ends_with_its_listener() {
    let (home, _) = folder();
    for length in [1, 60, 150] {
        let folder = Folder::at(home.path().join("h".repeat(length)));
        let name = format!("{}-{length}", std::process::id());
        let listener = Listener::bind(&folder, &name).unwrap();
        let endpoint = listener.endpoint().to_owned();
        let mut driver = transport::connect(&endpoint).unwrap();
        let (mut app, mut byte) = (listener.accept().unwrap(), [0]);
        driver.write_all(b"!").unwrap();
        app.read_exact(&mut byte).unwrap();
        assert_eq!(&byte, b"!");
        drop((driver, app, listener));
        assert!(transport::connect(&endpoint).is_err());
    }
}

#[test]
fn a_watched_record_tells_an_orderly_end_from_a_crash() {
    let (_home, folder) = folder();
    let published = folder.publish(&record("quits")).unwrap();
    let watched = folder.watch("quits").unwrap();
    assert_eq!(watched.was_withdrawn(), None);
    drop(published);
    assert_eq!(watched.was_withdrawn(), Some(true));

    let published = folder.publish(&record("panics")).unwrap();
    let watched = folder.watch("panics").unwrap();
    let unwinding = std::thread::spawn(move || {
        let _published = published;
        panic!("a crash");
    });
    unwinding.join().unwrap_err();
    assert_eq!(watched.was_withdrawn(), Some(false));

    leave(&folder, "killed", &record("killed"));
    let watched = folder.watch("killed").unwrap();
    assert_eq!(folder.live().unwrap(), []);
    assert_eq!(watched.was_withdrawn(), Some(false));
}

#[test]
fn a_folder_can_share_the_pause_of_another() {
    let ((_home, usual), (_scratch, private)) = (folder(), folder());
    private.pause_with(&usual).unwrap();
    for paused in [false, true, false] {
        usual.set_paused(paused).unwrap();
        assert_eq!(private.paused(), paused);
    }
}
