//! What an adapter does for the core. Each method is an update of its own, so GPUI
//! has flushed its effects when it returns. On a closed window, it does nothing.

pub use crate::scene::Address;

use crate::scene::{Frame, picture::Primitive};
use gpui_mcp_protocol::{
    Actions, Answer, Button, Dialog, MenuItem, Modifiers, NativeWindow, PixelLayout, Point, Rect,
    Result, Scheme, bail,
};
use std::{
    ops::Range,
    panic::Location,
    path::PathBuf,
    time::{Duration, Instant},
};

/// GPUI's own number for a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle(pub u64);

/// Each feature that is off in the app's copy of GPUI, with the hook that found no place.
/// `vendor/patches/rules.toml` names the features.
#[derive(Clone, Copy, Debug, Default)]
pub struct MissingHooks(pub &'static [(&'static str, &'static str)]);

impl MissingHooks {
    /// Refuses what needs a feature that is off.
    pub fn need(self, feature: &str) -> Result<()> {
        if let Some((_, hook)) = self.0.iter().find(|(off, _)| *off == feature) {
            bail!(
                Unsupported,
                "the hook `{hook}` did not fit the app's GPUI, so the feature {feature} is off; \
                 update gpui-mcp, and in a wired app run `gpui-mcp init`. `gpui-mcp doctor` lists all that is off"
            );
        }
        Ok(())
    }
}

/// The app.
pub trait Host {
    /// The GPUI crate and its version.
    fn gpui(&self) -> &'static str;
    fn missing_hooks(&self) -> MissingHooks;
    fn windows(&self) -> Vec<Handle>;
    fn window(&self, handle: Handle) -> Option<Box<dyn Backend>>;
    /// Asks for a frame later, without touching the app now.
    fn request_frame_after(&self, handle: Handle, delay: Duration);
    fn desktop(&self) -> &dyn Desktop;
    fn clock(&self) -> &dyn Clock;
    /// Nothing if the app cannot load new code.
    fn main_address(&self) -> Option<u64>;
    /// Every view is then owed a draw.
    fn load(&self, code: NewCode) -> Result<(), String>;
}

/// A hot patch: a library with the app's crate compiled anew.
pub struct NewCode {
    pub library: PathBuf,
    /// The address of `main` in the library's file.
    pub main: u64,
    /// Each function's address in the running program, and in the library's file.
    pub jumps: Vec<(u64, u64)>,
}

/// What lies around the app's windows.
pub trait Desktop {
    /// Holds the app's effects from now until the person's next input.
    fn hold_effects(&self);
    /// Opens the held file dialogs for the person, if there can be one.
    fn hand_over_dialogs(&self);
    fn set_clipboard(&self, text: String);
    fn set_appearance(&self, scheme: Scheme);
    fn menus(&self, window: Option<Handle>) -> Vec<MenuItem>;
    /// `places` lead to an item of [`Desktop::menus`].
    fn click_menu(&self, window: Option<Handle>, places: &[usize]);
}

/// The clock of GPUI's timers and animations.
pub trait Clock {
    fn set_paused(&self, paused: bool);
    /// How far off it is.
    fn next_timer(&self) -> Option<Duration>;
    /// Ends the timers that are then due.
    fn advance(&self, by: Duration);
    /// Waits for the background tasks that those have set off so far. False if there were none.
    fn await_tasks(&self) -> bool;
}

/// One window.
pub trait Backend: Window + Dispatch + Accessibility {}
impl<T: Window + Dispatch + Accessibility> Backend for T {}

#[derive(Clone, Debug, Default)]
pub struct Status {
    pub title: String,
    /// The content's place on the surface. All other coordinates start at its corner.
    pub content: Rect,
    pub scale: f32,
    /// It has the desktop's focus.
    pub active: bool,
    /// The window that it keeps all input from, as a modal one does.
    pub blocks: Option<Handle>,
    /// The newest held dialog that blocks it.
    pub dialog: Option<Dialog>,
    /// Counts draws. Nothing while the last one was not observed.
    pub draws: Option<u64>,
    pub dirty: bool,
    /// Callbacks wait for the next frame.
    pub animating: bool,
    pub chord_pending: bool,
    pub pointer: Point,
}

pub trait Window {
    /// Nothing once the window has closed.
    fn status(&mut self) -> Option<Status>;
    fn draw(&mut self);
    fn run_frame_callbacks(&mut self);
    /// The types of the views in the last frame.
    fn views(&mut self) -> Vec<String>;
    /// The places in the source that made the last frame's elements.
    fn makers(&mut self) -> Vec<&'static Location<'static>>;
    fn resize(&mut self, width: f32, height: f32);
    /// Asks as the title bar's button does. False if the app refuses.
    fn close(&mut self) -> bool;
    fn answer(&mut self, dialog: u64, answer: Answer);
    /// Hands the last frame to the display, unless only the system may do that.
    fn present(&mut self);
    /// Keeps the platform from presenting the last frame, or lets it again.
    fn hold_back(&mut self, holds: bool);
    /// The number of the last draw that the display has been given.
    fn presented(&mut self) -> u64;
    /// What the last frame gave the renderer.
    fn painted(&mut self) -> Vec<Primitive>;
    /// Nothing where the renderer cannot give its pixels.
    fn read_back(&mut self) -> Option<(PixelLayout, Vec<u8>)>;
    fn native(&mut self) -> Option<NativeWindow>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    Move { held: Option<Button> },
    Down { button: Button, count: u32 },
    Up { button: Button, count: u32 },
    Wheel { delta: Point },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keystroke {
    pub modifiers: Modifiers,
    pub key: String,
    /// What the key types.
    pub text: Option<String>,
}

pub trait Dispatch {
    fn pointer(&mut self, event: PointerEvent, at: Point, modifiers: Modifiers);
    /// A press whose release follows at once, so that GPUI need not draw its pressed style.
    fn tap(&mut self, press: PointerEvent, at: Point, modifiers: Modifiers);
    /// Begins a drag of files from outside the window.
    fn files_enter(&mut self, at: Point, paths: &[PathBuf]);
    /// Ends it. Says whether a listener took them.
    fn drop_files(&mut self, at: Point) -> bool;
    /// Ignores the real mouse's movement until then.
    fn shield(&mut self, until: Option<Instant>);
    fn modifiers(&mut self, modifiers: Modifiers);
    /// Whether a binding or a listener stopped it.
    fn key_down(&mut self, keystroke: &Keystroke, repeats: bool) -> bool;
    fn key_up(&mut self, keystroke: &Keystroke);
    /// Replaces a range of UTF-16 units, or the selection, through the focus's input
    /// handler. False without one.
    fn insert(&mut self, range: Option<Range<usize>>, text: &str) -> bool;
    /// The names of all actions that the app knows.
    fn action_names(&mut self) -> Vec<String>;
    /// Whether a listener kept it, or nothing when none at the focus listens for it. An
    /// error is for unfit arguments.
    fn action(
        &mut self,
        name: &str,
        arguments: Option<serde_json::Value>,
    ) -> Result<Option<bool>, String>;
    fn actions(&mut self) -> Actions;
    fn focus(&mut self, at: Address) -> bool;
}

/// A frame's records as copied, which any thread can convert.
pub type RawFrame = Box<dyn FnOnce() -> Frame + Send>;

/// What an input handler holds. The selection is in UTF-16 units.
#[derive(Clone, Debug, Default)]
pub struct EditorState {
    pub text: String,
    pub selection: Option<Range<usize>>,
    pub reversed: bool,
}

impl EditorState {
    /// The text before the selection, and after it. With none, the caret is at the end.
    pub fn around_selection(&self) -> (String, String) {
        let units: Vec<u16> = self.text.encode_utf16().collect();
        let Range { start, end } = self.selection.clone().unwrap_or(units.len()..units.len());
        let (head, tail) = (
            units.get(..start).unwrap_or(&units),
            units.get(end..).unwrap_or_default(),
        );
        (
            String::from_utf16_lossy(head),
            String::from_utf16_lossy(tail),
        )
    }
}

pub trait Accessibility {
    fn frame(&mut self) -> Option<RawFrame>;
    /// Draws every view anew, and gives that frame with its elements' looks.
    fn frame_with_styles(&mut self) -> Option<RawFrame>;
    /// An element's input handler, or else the focus's.
    fn editor(&mut self, at: Option<Address>) -> Option<EditorState>;
    fn set_value(&mut self, at: Address, value: &gpui_mcp_protocol::Value) -> bool;
    fn scroll_by(&mut self, at: Address, delta: Point) -> bool;
    fn scroll_to_row(&mut self, at: Address, row: usize) -> bool;
}
