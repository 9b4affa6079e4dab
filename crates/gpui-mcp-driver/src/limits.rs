//! How long a call may wait, and how much it may say.

use std::time::Duration;

/// The size of a result's text, unless the caller asks for more.
pub const RESULT_BYTES: usize = 24_000;
pub const ACTION_TIMEOUT: Duration = Duration::from_secs(2);
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(5);
pub const TEST_TIMEOUT: Duration = Duration::from_secs(10);
/// Clients give up on a call after a minute.
pub const LONGEST_CALL: Duration = Duration::from_secs(50);
/// The longest that one request waits, so that a cancelled call ends soon.
pub const SLICE: Duration = Duration::from_millis(250);
/// How long the UI thread may take to begin a request, where a call sets no timeout.
pub const PATIENCE: Duration = Duration::from_secs(5);
/// How long it may then take to finish, unless the caller expects slow work.
pub const WORK: Duration = Duration::from_secs(2);
/// One request waits on one window, so with several each is looked at this often.
pub const WINDOW_ROUND: Duration = Duration::from_millis(40);
