//! A desktop's session bus, with a portal on it that answers every file dialog with one file.

use crate::PATIENCE;
use gpui_mcp_launch::Process;
use std::{
    collections::HashMap,
    path::Path,
    process::Command,
    sync::{Arc, Mutex},
};
use zbus::{
    message::Header,
    zvariant::{OwnedObjectPath, OwnedValue, Value},
};

const PATH: &str = "/org/freedesktop/portal/desktop";
/// It names no folder of services, so the bus can start no program of the machine's.
const CONFIG: &str = r#"<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"#;

pub struct Portal {
    /// For `DBUS_SESSION_BUS_ADDRESS`.
    pub address: String,
    shown: Arc<Mutex<usize>>,
    _connection: zbus::blocking::Connection,
    _bus: Process,
}

struct FileChooser {
    uri: String,
    shown: Arc<Mutex<usize>>,
}

#[zbus::interface(name = "org.freedesktop.portal.FileChooser")]
impl FileChooser {
    #[zbus(property, name = "version")]
    fn version(&self) -> u32 {
        4
    }

    async fn open_file(
        &self,
        _parent: &str,
        _title: &str,
        options: HashMap<String, OwnedValue>,
        #[zbus(header)] header: Header<'_>,
        #[zbus(connection)] connection: &zbus::Connection,
    ) -> OwnedObjectPath {
        *self.shown.lock().unwrap() += 1;
        let sender = header.sender().unwrap();
        let token: &str = options["handle_token"].downcast_ref().unwrap();
        let request = format!("{PATH}/request/{}/{token}", sender[1..].replace('.', "_"));
        let answer = (
            0_u32,
            HashMap::from([("uris", Value::from(vec![&*self.uri]))]),
        );
        let interface = "org.freedesktop.portal.Request";
        let sent = connection.emit_signal(
            Some(sender.clone()),
            &*request,
            interface,
            "Response",
            &answer,
        );
        sent.await.unwrap();
        request.try_into().unwrap()
    }
}

impl Portal {
    /// `file` is what the person chooses.
    pub fn start(file: &Path) -> Self {
        let config = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&config, CONFIG).unwrap();
        let mut daemon = Command::new("dbus-daemon");
        daemon
            .args(["--nofork", "--print-address", "--config-file"])
            .arg(config.path());
        let bus = Process::spawn(daemon).unwrap();
        let line = bus.wait_for_line(PATIENCE, |line| line.text.starts_with("unix:"));
        let (address, shown) = (line.unwrap().text, Arc::<Mutex<usize>>::default());
        let chooser = FileChooser {
            uri: format!("file://{}", file.display()),
            shown: shown.clone(),
        };
        let connection = zbus::blocking::connection::Builder::address(&*address)
            .and_then(|builder| builder.serve_at(PATH, chooser))
            .and_then(|builder| builder.name("org.freedesktop.portal.Desktop"))
            .and_then(|builder| builder.build());
        Self {
            address,
            shown,
            _connection: connection.unwrap(),
            _bus: bus,
        }
    }

    /// How many dialogs the person has been shown.
    pub fn shown(&self) -> usize {
        *self.shown.lock().unwrap()
    }
}
