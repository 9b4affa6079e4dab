//! Every bound on a queue, store, message or wait that the app keeps for us.

use std::time::Duration;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// The first request of a connection, which is read before the token is known.
pub const HELLO_BYTES: usize = 4 * KIB;
/// Holds a document whose every character is escaped, as quotes and line ends are.
pub const REQUEST_BYTES: usize = 2 * MIB;
pub const RESPONSE_BYTES: usize = 24 * MIB;
/// Raw pixels of one window: enough for an 8K display.
pub const ATTACHMENT_BYTES: usize = 128 * MIB;
pub const RECORD_BYTES: usize = 16 * KIB;

pub const CONNECTIONS: usize = 64;
/// How long a connection may take to say hello, or to take an answer.
pub const PEER_PATIENCE: Duration = Duration::from_secs(10);
pub const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// A draw that has taken this long is stuck, and not slow.
pub const LONGEST_DRAW: Duration = Duration::from_secs(30);
/// How long work that the UI thread has begun is waited for, past its deadline.
pub const LONGEST_JOB: Duration = Duration::from_secs(45);
/// A wait draws a frame itself when the platform has owed one for this long,
/// as it does for a covered or minimised window.
pub const FRAME_STALL: Duration = Duration::from_millis(50);
/// A frame of an app that has asked to quit is held back this long, for the app's end.
pub const QUIT: Duration = Duration::from_millis(1500);
/// Draws in a row for a window that each draw leaves dirty again.
pub const SETTLE_DRAWS: usize = 3;
/// Turns of the UI thread that the tasks spawned by a gesture get before its outcome is taken.
pub const TASK_TURNS: usize = 8;

pub const NODES: usize = 50_000;
pub const DEPTH: usize = 256;
pub const NAME_BYTES: usize = 2 * KIB;
pub const VALUE_BYTES: usize = 256 * KIB;
/// All names, texts and values of one tree.
pub const TREE_TEXT_BYTES: usize = 4 * MIB;
pub const DIAGNOSTICS: usize = 100;

pub const STEPS: usize = 1024;
/// Characters that one step is given to type.
pub const TYPED_KEYS: usize = 16 * KIB;
/// A step stops typing after this long, so that the app goes on and the call can be cancelled.
pub const TYPING_TURN: Duration = Duration::from_millis(100);
pub const COORDINATE: f32 = 10_000_000.0;
pub const WINDOW_SIDE: f32 = 8192.0;
pub const REMEMBERED_CLICKS: usize = 16;
pub const HELD_KEYS: usize = 16;
/// Advancing the clock stops after this much real time, so that the call can be cancelled.
pub const CLOCK_TURN: Duration = Duration::from_millis(250);

/// Held effects that are remembered, and each text of one.
pub const EFFECTS: usize = 64;
pub const EFFECT_BYTES: usize = 16 * KIB;

/// Secrets that are remembered, and their size together. The oldest make room.
pub const SECRETS: usize = 1024;
pub const SECRET_BYTES: usize = 8 * MIB;
/// Fields of one window that are redacted because they were given a secret.
pub const SECRET_FIELDS: usize = 1024;

/// Frames that are kept for a driver that asked for every one and is behind.
pub const TRAIL_FRAMES: usize = 64;
/// How long after such a driver's last request frames are still kept.
pub const TRAIL_GRACE: Duration = Duration::from_secs(2);

/// Frames are kept for this long while a driver captures the window from the system.
pub const LONGEST_CAPTURE: Duration = Duration::from_secs(4);

/// The person's inputs that a recording driver has not taken yet.
pub const MOMENTS: usize = 1024;

pub const ANNOTATIONS: usize = 256;
/// A key, label, group or other short name.
pub const LABEL_BYTES: usize = 256;

pub const UNREAD_MESSAGES: usize = 64;
pub const KEPT_MESSAGES: usize = 512;
pub const MESSAGE_BYTES: usize = 32 * KIB;

pub const LOG_ENTRIES: usize = 2000;
pub const LOG_ENTRY_BYTES: usize = 4 * KIB;

pub const RESOURCES: usize = 64;
pub const RESOURCE_BYTES: usize = 256 * KIB;
pub const COMMANDS: usize = 256;
pub const FORMS: usize = 64;
/// The texts of one preview of a live document together.
pub const DOCUMENT_BYTES: usize = 768 * KIB;
/// One file of a live document, after a preview.
pub const SOURCE_BYTES: usize = 4 * MIB;

pub const FRAME_HISTORY: usize = 1000;
/// Views in all frames of the history together.
pub const FRAME_HISTORY_VIEWS: usize = 50_000;

/// As much of the start of `text` as fits in `bytes`.
pub fn cut(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len()))
        .rev()
        .find_map(|end| text.get(..end))
        .unwrap_or_default()
}
