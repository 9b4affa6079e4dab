//! Every request, with its reply. Fields that a peer does not know are ignored.

use crate::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Rises when a request is added, or a variant of an enum that a request holds. By it a
/// bridge tells a request that it is too old for from one that is wrong.
pub const PROTOCOL_VERSION: u32 = 6;

pub trait Request: Serialize + DeserializeOwned {
    const NAME: &'static str;
    const EFFECT: Effect;
    type Reply: Serialize + DeserializeOwned;
}

/// What a request does to the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It changes nothing but the bridge's own records.
    Reads,
    /// A bridge that is read-only or paused refuses it.
    Changes,
    /// It only takes a driver's input back, so it is never refused.
    Undoes,
}

/// A request as it travels.
#[derive(Debug, Serialize, Deserialize)]
pub struct Envelope<T> {
    pub request: String,
    /// By [`now_ms`]. Work that the UI thread has not begun by then is never
    /// done, and the answer is `app_unresponsive`. It must lie after any wait.
    pub deadline_ms: u64,
    pub arguments: T,
}

impl<'a, R: Request> Envelope<&'a R> {
    pub fn new(arguments: &'a R, deadline_ms: u64) -> Self {
        Self {
            request: R::NAME.into(),
            deadline_ms,
            arguments,
        }
    }
}

macro_rules! requests {
    ($(
        $(#[$doc:meta])*
        $effect:ident: $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)? } -> $reply:ty;
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct $name { $($(#[$field_doc])* pub $field: $type),* }

        impl Request for $name {
            const NAME: &'static str = stringify!($name);
            const EFFECT: Effect = Effect::$effect;
            type Reply = $reply;
        }
        )*

        /// A request as the bridge receives it.
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyRequest { $($name($name)),* }

        impl AnyRequest {
            /// Nothing for a name that this version does not know.
            pub fn parse(name: &str, arguments: serde_json::Value) -> Option<serde_json::Result<Self>> {
                match name {
                    $($name::NAME => Some(serde_json::from_value(arguments).map(Self::$name)),)*
                    _ => None,
                }
            }

            pub fn effect(&self) -> Effect {
                match self {
                    $(Self::$name(_) => $name::EFFECT,)*
                }
            }
        }
    };
}

requests! {
    /// Opens a connection, and is answered with the bridge's protocol version.
    /// With a wrong token the connection is closed without an answer.
    Reads: Hello {
        version: u32,
        token: String,
        /// The same on all connections of one driver. When the last of them closes,
        /// all that it holds is let go, as by [`Release`].
        client: u64,
    } -> u32;

    /// Asks the UI thread, so it also shows that the app responds.
    Reads: ListWindows {} -> Vec<WindowInfo>;

    /// Whether the UI thread is drawing a frame, or has just drawn one. It is answered without
    /// that thread, and so tells a slow app from a stuck one.
    Reads: IsDrawing {} -> bool;

    /// Answers once the window's frame is not `known`, a window has opened or
    /// closed, an effect is held, or `wait_ms` have passed. A frame that is owed is drawn first.
    Reads: Observe {
        window: WindowId,
        known: Option<u64>,
        wait_ms: u64,
        /// The [`Tree::edition`] that the driver holds unaltered, and can patch.
        base: Option<u64>,
        /// The window as it was just after the last gesture will do.
        outcome: bool,
        /// Give the frame after `known`, and not the newest. The bridge keeps frames from
        /// the first such request on.
        every_frame: bool,
    } -> Observation;

    /// Does the steps in one turn of the UI thread, so that nothing comes between
    /// them. A failed step ends the gesture and releases the buttons it pressed.
    /// It waits while another driver holds a button or a key. A window that a step closes
    /// ends the gesture without an error.
    Changes: Perform {
        window: WindowId,
        steps: Vec<Step>,
        /// For this long afterwards, or until the next gesture, the window ignores
        /// the real mouse's movement, as it does while a button is held.
        shield_ms: u64,
        /// It is part of the same action as the last one, so [`GetRepainted`] counts from that.
        continues: bool,
    } -> Performed;

    /// Where the picture differs from the one just before the last action's first press or key.
    /// Nothing if no action has been performed.
    Reads: GetRepainted { window: WindowId } -> Vec<Rect>;
    /// Draws a frame in which styles are recorded.
    Reads: GetStyle { window: WindowId, key: Key } -> Styles;

    /// Lets go of every key and button that any driver holds, outside the window so that
    /// nothing is clicked or dropped. The clock runs again, the system's appearance counts,
    /// and open file dialogs go to the person.
    Undoes: Release {} -> ();

    /// Answers once there is one to give, or `wait_ms` have passed.
    Reads: GetEffects {
        /// Give those after this number. Without it, those that no driver has been given.
        after: Option<u64>,
        wait_ms: u64,
    } -> HeldEffects;
    Reads: GetClipboard {} -> Clipboard;
    Changes: SetClipboard { text: String, secret: bool } -> ();
    /// The menu bar's menus, and then the dock menu. The states are those at the window's focus.
    Reads: ListMenus { window: Option<WindowId> } -> Vec<MenuItem>;
    /// As [`Step::Menu`], for an app that has no window.
    Changes: ClickMenu { choice: MenuChoice } -> ();
    /// Moves the paused clock on from timer to timer, and lets the app's tasks run after each.
    /// It stops after a while, and gives the microseconds that are left.
    Changes: AdvanceClock {
        micros: u64,
        /// The least time between two frames on the way.
        frame_micros: u64,
    } -> u64;
    Undoes: ResumeClock {} -> ();

    /// Has the person's next click pick an element, in any window. It ends by itself after `for_ms`.
    Changes: BeginPick { prompt: String, for_ms: u64 } -> ();
    /// Answers once they have picked or cancelled, or `wait_ms` have passed.
    Reads: AwaitPick { wait_ms: u64 } -> Picked;
    Undoes: EndPick {} -> ();
    /// The person's next input. When there is no
    /// input within `wait_ms`, a window that has changed gives a moment without one.
    Changes: NextMoment {
        wait_ms: u64,
        /// Ends the recording. Later requests give what is left.
        last: bool,
    } -> Option<Moment>;

    Reads: GetPointer { window: WindowId } -> Pointer;
    Reads: GetText { window: WindowId, key: Key } -> TextInfo;
    /// Compares the field of this driver's last [`Step::BeginEntry`] with what it was given.
    Reads: CheckEntry { window: WindowId } -> Taken;

    /// Gives the revision that this made.
    Changes: KeepSecret { secret: Secret } -> u64;
    /// Nothing while the revision is the known one.
    Reads: GetSecrets { known: u64 } -> Option<KeptSecrets>;

    /// The types of the views in the last frame.
    Reads: ListViews { window: WindowId } -> Vec<String>;
    Reads: ListActions { window: WindowId } -> Actions;

    /// Shows the newest frame. With `known` as the frame, nothing is presented or
    /// attached. It is `denied` when the app has turned capture off.
    Reads: Present {
        window: WindowId,
        known: Option<u64>,
        read_back: bool,
        /// The driver has captured the window since it was given this frame without pixels.
        /// What any frame from that one on redacts is given too, or else it is `timeout`.
        since: Option<u64>,
    } -> Presented;

    /// Adds or replaces all of them or none, and gives them as the next frame drew them.
    Changes: Annotate { window: WindowId, specs: Vec<AnnotationSpec> } -> Vec<Annotation>;
    Reads: ListAnnotations { window: WindowId } -> Vec<Annotation>;
    /// Removes those with one of the keys or in the group, or all when given
    /// neither, and gives their keys.
    Changes: RemoveAnnotations { window: WindowId, keys: Vec<String>, group: Option<String> } -> Vec<String>;

    /// Starts measuring the window's frames, and forgets earlier ones.
    Reads: MarkFrames { window: WindowId } -> ();
    /// It is `invalid_argument` before the first mark.
    Reads: GetFrames { window: WindowId } -> FrameReport;

    Reads: GetProgram {} -> Program;
    /// Loads a hot patch, and draws every window anew. It gives the places whose elements
    /// were still made by older code.
    Changes: LoadPatch {
        library: std::path::PathBuf,
        /// The address of `main` in the library's file.
        main: u64,
    } -> Vec<SourceLine>;

    Reads: ListOffers {} -> Offers;

    /// Answers once there is a message to give, or `wait_ms` have passed.
    Reads: ReadMessages {
        /// Give those after this id. Without it, those that no agent has read.
        since: Option<u64>,
        wait_ms: u64,
        /// Give the agent's messages too; without `since`, all that are kept.
        both_sides: bool,
        /// Leave the app's messages unread.
        peek: bool,
    } -> MessagePage;
    Changes: SendMessage { message: NewMessage } -> u64;

    Reads: GetLogs { since: Option<u64>, min_level: LogLevel, limit: usize } -> LogPage;
    Changes: ClearLogs {} -> ();

    /// Gives all resources, with the text of only the one named by `read`.
    Reads: GetResources { read: Option<String> } -> Vec<ContextResource>;

    /// It is `timeout` when an async command still runs at the deadline.
    Changes: RunCommand { name: String, arguments: serde_json::Value } -> serde_json::Value;

    Reads: GetForm { name: String } -> FormState;
    /// Applies all of the edit or none. An edit that the app's validation rejects
    /// is `invalid_argument`, with the errors.
    Changes: EditForm {
        name: String,
        values: serde_json::Map<String, serde_json::Value>,
        clear: Vec<String>,
        expected_revision: Option<u64>,
        submit: bool,
    } -> FormState;

    Reads: GetLiveDocument { with_text: WithText } -> LiveDocument;
    /// Applies all of the edit or none, in the app's memory.
    Changes: PreviewLiveDocument { expected_revision: u64, edit: DocumentEdit } -> Previewed;
}
