//! Looks at the app after each step of a flow. It keeps frames as they come, and leaves all
//! other work to [`Tracer::finish`], which a flow that passes is spared.

use crate::{
    act::camera::Camera,
    args::arguments::{Field, Object},
    call::{Call, Dispatch},
    control::Control,
    store::{baselines::PNG_BYTES, picture::failure},
    tree::{locator::Locator, ui::Ui},
};
use gpui_mcp_protocol::{Code, Error, Node, Point, Result, WindowId, WindowInfo};
use serde_json::{Value, json};
use std::sync::Arc;

/// Beyond this the oldest steps lose their pictures and trees.
const KEPT_BYTES: usize = 128 << 20;
const NODE_BYTES: usize = 400;
const LOG_ENTRIES: usize = 100;

/// What a run of a flow has shown so far.
#[derive(Default)]
pub struct Tracer {
    /// After the launch, and after each step.
    pub(super) moments: Vec<Moment>,
    camera: Option<(Place, Camera)>,
    /// The last that was taken.
    picture: Option<Arc<[u8]>>,
    /// The id of the last entry of the log that a moment has.
    logged: Value,
    kept_bytes: usize,
    /// So many moments have lost their screens.
    dropped: usize,
}

/// A run of an app, by its target id, and one of its windows.
pub type Place = (String, WindowId);

pub struct Moment {
    pub screen: Result<Screen, String>,
    /// What `get_logs` has given since the moment before.
    pub log: Value,
    /// The elements that the step found.
    pub aims: Vec<Node>,
    /// What it was told to find, and the points that it was given.
    pub locators: Vec<Locator>,
    pub points: Vec<Point>,
    /// What its screen adds to the memory in use.
    bytes: usize,
}

pub struct Screen {
    pub place: Place,
    pub window: WindowInfo,
    pub ui: Arc<Ui>,
    /// A PNG file, or why there is none.
    pub picture: Result<Arc<[u8]>, String>,
}

impl Tracer {
    /// For the step that had these arguments, and has just ended with this error.
    pub(super) fn note(
        &mut self,
        session: &dyn Dispatch,
        control: &Control,
        arguments: &Object,
        error: Option<&Error>,
    ) {
        let aims = session.state().aims.take();
        let mut scope = arguments.clone();
        scope.retain(|name, _| name == "app" || name == "window");
        let screen = match error {
            // Asking would be a second long wait.
            Some(fault) if fault.code == Code::AppUnresponsive => Err(fault.clone()),
            _ => self.look(session, control, &scope),
        };
        let screen = screen.map_err(|fault| fault.message);
        let mut query = json!({"since": self.logged, "limit": LOG_ENTRIES, "format": "json"});
        query["app"] = arguments.get("app").cloned().into();
        let log = session.call("get_logs", query, control).ok();
        let log: Value =
            (log.and_then(|log| serde_json::from_str(&log.text).ok())).unwrap_or_default();
        if log["latest_id"].as_u64() > self.logged.as_u64() {
            self.logged = log["latest_id"].clone();
        }
        let bytes = screen.as_ref().map_or(0, |screen| self.weigh(screen));
        self.moments.push(Moment {
            screen,
            log,
            aims,
            locators: locators(arguments),
            points: points(arguments),
            bytes,
        });
        self.kept_bytes += bytes;
        while self.kept_bytes > KEPT_BYTES && self.dropped + 2 < self.moments.len() {
            let oldest = &mut self.moments[self.dropped];
            oldest.screen = Err("it was dropped to make room for later steps".into());
            self.kept_bytes -= oldest.bytes;
            self.dropped += 1;
        }
    }

    fn look(
        &mut self,
        session: &dyn Dispatch,
        control: &Control,
        scope: &Object,
    ) -> Result<Screen> {
        let call = Call::new(session, control, scope)?;
        let view = match call.view() {
            // The step may have closed the window that it named.
            Err(fault) if fault.code == Code::NotFound && !scope.is_empty() => {
                return self.look(session, control, &Object::new());
            }
            view => view?,
        };
        let place = (view.app.record.target_id.clone(), view.window.id);
        self.camera.take_if(|(pointed_at, _)| *pointed_at != place);
        let last = &mut self.picture;
        let (_, camera) = self.camera.get_or_insert_with(|| {
            let camera = Camera::new(call.state, view.app.clone(), view.window.id);
            (place.clone(), camera)
        });
        let mut shoot = || -> Result<_> {
            // There is no shot while the frame is that of the last.
            if let Some(shot) = camera.glance()?.shot {
                shot.check_drawn()?;
                let png = shot
                    .crop(shot.whole())?
                    .1
                    .to_png(PNG_BYTES)
                    .map_err(failure)?;
                if last.as_deref() != Some(&png) {
                    *last = Some(png.into());
                }
            }
            Ok(last.clone().expect("a camera's first glance has a shot"))
        };
        let picture = shoot().inspect_err(|_| self.camera = None);
        Ok(Screen {
            place,
            picture: picture.map_err(|fault| fault.message),
            window: view.window,
            ui: view.ui,
        })
    }

    /// The size of what a screen does not share with the one before.
    fn weigh(&self, screen: &Screen) -> usize {
        let last = self
            .moments
            .last()
            .and_then(|last| last.screen.as_ref().ok());
        let tree = match last.is_some_and(|last| Arc::ptr_eq(&last.ui, &screen.ui)) {
            true => 0,
            false => screen.ui.all().len() * NODE_BYTES,
        };
        let is_new = last.is_none_or(|last| last.picture != screen.picture);
        tree + (screen.picture.iter().filter(|_| is_new))
            .map(|png| png.len())
            .sum::<usize>()
    }
}

fn locators(arguments: &Object) -> Vec<Locator> {
    let text = |name: &str| arguments.get(name).and_then(Value::as_str);
    let ends = ["from", "to"].into_iter().filter_map(|end| {
        let id = text(&format!("{end}_id")).map(Locator::id);
        id.or(text(&format!("{end}_query")).map(Locator::query))
    });
    let target = Locator::take("", arguments).ok().filter(Locator::is_given);
    target.into_iter().chain(ends).collect()
}

fn points(arguments: &Object) -> Vec<Point> {
    let number = |name: String| Some(arguments.get(&name)?.as_f64()? as f32);
    let point = |start| {
        Some(Point::new(
            number(format!("{start}x"))?,
            number(format!("{start}y"))?,
        ))
    };
    ["", "from_", "to_"].into_iter().filter_map(point).collect()
}
