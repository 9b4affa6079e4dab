//! A trace: what a [`Tracer`] has seen, with its secrets masked and all that repeats stored once.

use super::tracer::{Moment, Screen, Tracer};
use crate::{
    call::Dispatch,
    tree::{
        changes::Diff,
        inventory::{Item, area, inventory},
        line::window_line,
        locator::{Ability, Locator},
        secrets::Secrets,
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Node, Rect};
use serde::Serialize;
use serde_json::Value;
use std::{collections::HashMap, sync::Arc};

const MOST_CHANGES: usize = 200;

/// What a run of a flow showed. Numbers in it are places in its lists.
#[derive(Default, Serialize)]
pub struct Trace {
    /// After the launch, and after each step that was begun.
    moments: Vec<Sight>,
    /// For each tree, its elements.
    trees: Vec<Vec<usize>>,
    elements: Vec<Item>,
    /// PNG files.
    #[serde(skip)]
    pub pictures: Vec<Arc<[u8]>>,
}

#[derive(Default, Serialize)]
struct Sight {
    window: Option<Window>,
    picture: Option<usize>,
    /// Why there is no picture, or no window.
    lack: Option<String>,
    /// Since the moment before, if that was of the same window.
    changes: Option<String>,
    log: Value,
    /// Where the step's targets were before it, and where they are now.
    marks: [Vec<[f64; 4]>; 2],
}

#[derive(Serialize)]
struct Window {
    line: String,
    size: [f32; 2],
    tree: usize,
    left_out: usize,
}

#[derive(Default)]
struct Builder {
    trace: Trace,
    /// By their JSON.
    elements: HashMap<String, usize>,
    pictures: HashMap<Arc<[u8]>, usize>,
    /// The last frame, its tree, and how many elements that leaves out.
    last: Option<(Arc<Ui>, usize, usize)>,
}

impl Tracer {
    /// `session` is the one that ran the flow, and so knows all of its secrets.
    pub fn finish(self, session: &dyn Dispatch) -> Trace {
        let (secrets, mut builder) = (&session.state().secrets, Builder::default());
        let mut before = None;
        for moment in &self.moments {
            let sight = builder.sight(moment, before, secrets);
            builder.trace.moments.push(sight);
            before = moment.screen.as_ref().ok();
        }
        builder.trace
    }
}

impl Builder {
    fn sight(&mut self, moment: &Moment, before: Option<&Screen>, secrets: &Secrets) -> Sight {
        let scrub = |text: &str| secrets.scrub_result(text.into(), false);
        let screen = moment.screen.as_ref();
        let picture = screen.and_then(|screen| screen.picture.as_ref());
        let same_window = before.zip(screen.ok()).filter(|(a, b)| a.place == b.place);
        let changes = same_window.map(|(before, after)| {
            Diff::between(&before.ui, &after.ui, None).text(MOST_CHANGES, "the tree has them")
        });
        Sight {
            window: screen.ok().map(|screen| self.window(screen, secrets)),
            picture: picture.ok().map(|png| {
                *self.pictures.entry(png.clone()).or_insert_with(|| {
                    self.trace.pictures.push(png.clone());
                    self.trace.pictures.len() - 1
                })
            }),
            lack: picture.err().map(|cause| scrub(cause)),
            changes: changes.as_deref().map(scrub),
            log: moment.log.clone(),
            marks: [before, screen.ok()]
                .map(|screen| screen.map_or(Vec::new(), |screen| marks(moment, &screen.ui))),
        }
    }

    fn window(&mut self, Screen { window, ui, .. }: &Screen, secrets: &Secrets) -> Window {
        self.last.take_if(|(last, ..)| !Arc::ptr_eq(last, ui));
        let &mut (_, tree, left_out) = self.last.get_or_insert_with(|| {
            let (items, left_out) = inventory(ui, secrets);
            let place = |item: Item| {
                let json = serde_json::to_string(&item).expect("an item is plain data");
                *self.elements.entry(json).or_insert_with(|| {
                    self.trace.elements.push(item);
                    self.trace.elements.len() - 1
                })
            };
            let tree = items.into_iter().map(place).collect();
            self.trace.trees.push(tree);
            (ui.clone(), self.trace.trees.len() - 1, left_out)
        });
        Window {
            line: secrets.scrub_result(window_line(window), false),
            size: [window.width, window.height],
            tree,
            left_out,
        }
    }
}

/// What the step found. For one that failed before that, what its locators mean in this frame.
fn marks(moment: &Moment, ui: &Ui) -> Vec<[f64; 4]> {
    let again = |aim: &Node| {
        let node = &ui[ui.by_key(aim.key)?];
        // A row that has gone may have handed its key to the next.
        let id = Locator::lasting_id(aim).filter(|id| !id.ends_with(char::is_numeric));
        let is_same = node.name == aim.name || (id.is_some() && node.id == aim.id);
        node.visible().filter(|_| is_same)
    };
    let meant = |locator: &Locator| locator.best(ui, Ability::Anything).unwrap_or_default();
    let mut areas = Vec::from_iter(moment.aims.iter().filter_map(again));
    if moment.aims.is_empty() {
        let found = moment.locators.iter().flat_map(meant);
        areas.extend(found.filter_map(|index| ui[index].visible()));
    }
    if areas.is_empty() {
        let around = |at: &gpui_mcp_protocol::Point| Rect::new(at.x - 4.0, at.y - 4.0, 8.0, 8.0);
        areas.extend(moment.points.iter().map(around));
    }
    areas.into_iter().map(area).collect()
}
