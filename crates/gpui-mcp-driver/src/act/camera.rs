//! Gets a window's pixels: from its renderer where that is patched, else from the system.

use crate::{
    call::State,
    limits::PATIENCE,
    link::app::App,
    store::picture::failure,
    tree::{secrets::Secrets, ui::Ui},
};
use gpui_mcp_capture::{self as capture, Capturer, Image, LogicalRect, PixelOrder, Target};
use gpui_mcp_protocol::{
    Flags, NativeWindow, Node, Pointer, Present, Presented, Rect, Request, Result, WindowId, bail,
    error,
};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// `native` here leaves the renderer alone, so that tests can reach the other path.
const PATH_VARIABLE: &str = "GPUI_MCP_CAPTURE";
const STABILITY_DEADLINE: Duration = Duration::from_secs(1);
/// A software renderer on a busy machine takes this long over a large window.
const RENDERING: Duration = Duration::from_secs(10);
const PAINT: Duration = Duration::from_secs(2);
/// Nothing announces that the system has presented a frame.
const REFRESH: Duration = Duration::from_millis(8);

/// Takes any number of shots of one window, on any thread.
pub struct Camera {
    app: Arc<App>,
    window: WindowId,
    secrets: Arc<Secrets>,
    read_back: bool,
    stability_deadline: Duration,
    capturer: Option<Capturer>,
    /// The frame of the last shot, and the revision of the secrets that it hid.
    known: Option<(u64, u64)>,
    /// The tree in which secrets were last looked for.
    ui: Arc<Ui>,
}

/// One frame, with all that is secret painted over.
pub struct Shot {
    /// With the shadow of client-side decorations.
    surface: Image,
    content: Rect,
    pub scale: f32,
    blank: Option<capture::Error>,
}

/// What a camera finds when it looks again.
#[cfg_attr(not(feature = "video"), expect(dead_code))]
pub struct Glance {
    /// Nothing when the frame is that of the last shot.
    pub shot: Option<Shot>,
    pub scale: f32,
    pub pointer: Pointer,
}

impl Camera {
    pub fn new(state: &State, app: Arc<App>, window: WindowId) -> Self {
        let deadline = state.options.capture_stability_deadline;
        let ui = app.windows().frames.get(&window).cloned();
        Self {
            app,
            window,
            secrets: state.secrets.clone(),
            read_back: std::env::var_os(PATH_VARIABLE).is_none_or(|path| path != "native"),
            stability_deadline: deadline.unwrap_or(STABILITY_DEADLINE),
            capturer: None,
            known: None,
            ui: ui.unwrap_or_else(|| Arc::new(Ui::blank())),
        }
    }

    /// The newest frame. One that the renderer left blank is an error.
    pub fn shoot(&mut self) -> Result<Shot> {
        self.known = None;
        let shot = self.glance()?.shot;
        let shot = shot.ok_or_else(|| error!(Io, "the app gave no frame; try again"))?;
        shot.check_drawn()?;
        Ok(shot)
    }

    pub fn glance(&mut self) -> Result<Glance> {
        // A capturer that has failed may have lost its connection.
        self.look().inspect_err(|_| self.capturer = None)
    }

    fn look(&mut self) -> Result<Glance> {
        self.app.learn_secrets(&self.secrets, None)?;
        let revision = self.secrets.revision();
        let known = self.known.filter(|known| known.1 == revision);
        let known = known.map(|known| known.0);
        // Pixels and tree come in separate answers, so the trees on both sides count.
        let mut hidden = self.secret_places()?;
        if let Some(capturer) = &mut self.capturer {
            capturer.prepare().map_err(failure)?;
        }
        let (mut presented, bytes) = self.present(known, None)?;
        let mut shot = None;
        if Some(presented.frame) != known {
            let mut surface = match presented.pixels {
                Some(layout) => {
                    let order = match layout.blue_first {
                        true => PixelOrder::Bgra,
                        false => PixelOrder::Rgba,
                    };
                    let stride = layout.width as usize * 4;
                    Image::from_raw(layout.width, layout.height, stride, order, &bytes)
                        .map_err(|cause| error!(Io, "the app's pixels are damaged: {cause}"))?
                }
                None => self.grab(&mut presented)?,
            };
            let blank = surface.check_drawn().err();
            hidden.extend(self.secret_places()?);
            hidden.append(&mut presented.redacted);
            let Presented { content, scale, .. } = presented;
            for place in hidden {
                let place = logical(place.moved(content.x, content.y));
                surface.paint_over(place, scale).map_err(failure)?;
            }
            self.known = Some((presented.frame, revision));
            shot = Some(Shot {
                surface,
                content,
                scale,
                blank,
            });
        }
        Ok(Glance {
            shot,
            scale: presented.scale,
            pointer: presented.pointer,
        })
    }

    fn exchange<R: Request>(&self, request: &R) -> Result<(R::Reply, Vec<u8>)> {
        self.app.exchange(request, PATIENCE, RENDERING)
    }

    fn present(&self, known: Option<u64>, since: Option<u64>) -> Result<(Presented, Vec<u8>)> {
        self.exchange(&Present {
            window: self.window,
            known,
            since,
            read_back: self.read_back && self.capturer.is_none(),
        })
    }

    /// Waits until the display has been given the frame, where only the system may do that.
    fn await_display(&self, presented: &Presented) -> Result<()> {
        let (deadline, mut shown) = (Instant::now() + PAINT, presented.still_shown);
        while shown.is_some_and(|shown| shown < presented.frame) {
            if Instant::now() >= deadline {
                bail!(
                    NotVisible,
                    "the display still shows an old frame, as it does while the window is covered or the \
                     display sleeps; bring the window to the front. `gpui-mcp doctor` says why the app's \
                     renderer gives no pixels"
                );
            }
            std::thread::sleep(REFRESH);
            shown = self.present(Some(presented.frame), None)?.0.still_shown;
        }
        Ok(())
    }

    /// Takes the pixels from the window system. They may be of any frame that is drawn
    /// meanwhile, so `redacted` gains the places of each.
    fn grab(&mut self, presented: &mut Presented) -> Result<Image> {
        let mut capturer = match self.capturer.take() {
            Some(capturer) => capturer,
            None => {
                let mut capturer = Capturer::open(&self.target(presented)?).map_err(failure)?;
                capturer.prepare().map_err(failure)?;
                let mut earlier = std::mem::replace(presented, self.present(None, None)?.0);
                presented.redacted.append(&mut earlier.redacted);
                capturer
            }
        };
        self.await_display(presented)?;
        let painted = capturer.wait_for_paint(PAINT).map_err(failure)?;
        let device = |side: f32| (side * presented.scale).round() as u32;
        let Rect { width, height, .. } = presented.content;
        let image = capturer.grab((device(width), device(height)));
        let image = image.map_err(failure)?;
        if !painted {
            image.check_drawn().map_err(failure)?;
            bail!(
                Timeout,
                "the app's frame did not reach the display in {} ms; try again",
                PAINT.as_millis()
            );
        }
        self.capturer = Some(capturer);
        let (mut later, _) = self.present(Some(presented.frame), Some(presented.frame))?;
        presented.redacted.append(&mut later.redacted);
        Ok(image)
    }

    fn target(&self, presented: &Presented) -> Result<Target> {
        let record = &self.app.record;
        let window = match presented.native {
            Some(NativeWindow::X11 { id }) => capture::NativeWindow::X11 {
                display: record.display.clone().ok_or_else(|| {
                    error!(Unsupported, "the app has no DISPLAY; start it with one")
                })?,
                authority: record.xauthority.clone(),
                id,
            },
            Some(NativeWindow::Windows { hwnd }) => capture::NativeWindow::Win32 { hwnd },
            Some(NativeWindow::MacOs { number }) => capture::NativeWindow::AppKit { number },
            Some(NativeWindow::Wayland) => bail!(
                Unsupported,
                "on Wayland only the app's renderer can give its pixels, and this one cannot. Run \
                 `gpui-mcp init` in the app to patch the renderer, or run the app under XWayland \
                 by starting it with `env -u WAYLAND_DISPLAY`"
            ),
            Some(NativeWindow::Unknown) | None => bail!(
                Unsupported,
                "the app's renderer gives no pixels, and its window has no native handle to \
                 capture; run `gpui-mcp doctor` in the app"
            ),
        };
        Ok(Target {
            window,
            pid: record.pid,
            stability_deadline: self.stability_deadline,
        })
    }

    /// Where the window shows text that was typed as a secret.
    fn secret_places(&mut self) -> Result<Vec<Rect>> {
        if self.secrets.revision() == 0 {
            return Ok(Vec::new());
        }
        let (mut seen, _) = self.exchange(&self.ui.next(self.window))?;
        if let Some(ui) = self.ui.after(&mut seen)? {
            self.ui = Arc::new(ui);
        }
        let shows_secret = |node: &&Node| {
            let texts = [
                node.text.as_ref().or(node.name.as_ref()),
                node.value.as_ref(),
            ];
            node.is(Flags::REDACTED)
                || texts
                    .into_iter()
                    .flatten()
                    .any(|text| self.secrets.shows_in(text))
        };
        let nodes = self.ui.tree.nodes.iter();
        Ok(nodes
            .filter(shows_secret)
            .filter_map(Node::visible)
            .collect())
    }
}

impl Shot {
    pub fn check_drawn(&self) -> Result<()> {
        self.blank
            .clone()
            .map_or(Ok(()), |blank| Err(failure(blank)))
    }

    /// All of the content, in its own coordinates.
    pub fn whole(&self) -> Rect {
        Rect::new(0.0, 0.0, self.content.width, self.content.height)
    }

    /// The part of an area that lies in the content, and its pixels.
    pub fn crop(&self, area: Rect) -> Result<(Rect, Image)> {
        let Rect { width, height, .. } = self.content;
        let Some(area) = area.intersect(&self.whole()) else {
            bail!(
                NotVisible,
                "the area lies outside the {width}x{height} window; choose one inside it"
            );
        };
        let place = logical(area.moved(self.content.x, self.content.y));
        Ok((area, self.surface.crop(place, self.scale).map_err(failure)?))
    }
}

fn logical(rect: Rect) -> LogicalRect {
    let [x, y, width, height] = rect.into();
    LogicalRect {
        x,
        y,
        width,
        height,
    }
}
