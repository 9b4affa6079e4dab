//! Decides from a crate's source whether a hot patch would carry all of an edit.
//!
//! GPUI calls new code only where it renders a view. So an edit may touch only what is reached
//! from a `render` and from nowhere else, and nothing there that outlasts the frame. Functions are
//! followed by name, which finds too many callers and never too few.

mod lasting;
mod names;
mod outline;

use lasting::Mode;
use names::Names;
use outline::{Kind, Outline, Routine};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

/// A chain of calls is as deep in the syntax tree as it is long.
const STACK: usize = 256 << 20;

/// The Rust files of one crate.
#[derive(Clone)]
pub struct Crate(BTreeMap<PathBuf, Arc<File>>);

struct File {
    text: String,
    outline: OnceLock<Outline>,
}

/// A change that a hot patch carries.
pub struct Edit {
    after: Crate,
    /// The lines, before it, of the functions that it changes.
    replaced: Vec<(PathBuf, RangeInclusive<usize>)>,
    /// It changes what an input does, and not only what is drawn.
    pub changes_handlers: bool,
}

impl Edit {
    pub(crate) fn replaces(&self, path: &Path, line: usize) -> bool {
        (self.replaced.iter()).any(|(file, lines)| file == path && lines.contains(&line))
    }

    pub(crate) fn into_crate(self) -> Crate {
        self.after
    }
}

/// A file, and what in it keeps a patch from being enough.
type Refusal = (PathBuf, String);

impl Crate {
    pub fn new(texts: BTreeMap<PathBuf, String>) -> Self {
        let file = |text| {
            let outline = OnceLock::new();
            Arc::new(File { text, outline })
        };
        Self(
            texts
                .into_iter()
                .map(|(path, text)| (path, file(text)))
                .collect(),
        )
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    /// The edit that gives some of its files these texts.
    pub fn compare(&self, texts: BTreeMap<PathBuf, String>) -> Result<Edit, Refusal> {
        let changed = Vec::from_iter(texts.keys().cloned());
        let mut after = self.clone();
        after.0.extend(Self::new(texts).0);
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK);
            let thread = thread.spawn_scoped(scope, || self.edit(after, &changed));
            let verdict = thread.ok().and_then(|thread| thread.join().ok());
            verdict
                .unwrap_or_else(|| Err((changed[0].clone(), "the edit was not understood".into())))
        })
    }

    fn outline(&self, path: &Path) -> &Outline {
        let file = &self.0[path];
        file.outline.get_or_init(|| Outline::of(&file.text))
    }

    fn edit(&self, after: Crate, changed: &[PathBuf]) -> Result<Edit, Refusal> {
        let reaches = [Reach::of(self), Reach::of(&after)];
        let (mut replaced, mut changes_handlers) = (Vec::new(), false);
        for path in changed {
            let refuse = |why: String| Err((path.clone(), why));
            let (old, new) = (self.outline(path), after.outline(path));
            if old.rest != new.rest {
                let mut items = (new.rest.iter().filter(|item| !old.rest.contains(item)))
                    .chain(old.rest.iter().filter(|item| !new.rest.contains(item)));
                let title = items
                    .next()
                    .map_or("the order of items", |item| &item.title);
                return refuse(format!("{title} changed"));
            }
            for key in BTreeSet::from_iter(old.routines.keys().chain(new.routines.keys())) {
                let forms = [old, new].map(|outline| outline.routines.get(key));
                if forms[0].map(|it| &it.text) == forms[1].map(|it| &it.text) {
                    continue;
                }
                let both =
                    || (forms.iter().zip(&reaches)).filter_map(|(it, reach)| Some(((*it)?, reach)));
                if let Some((routine, _)) = both().find(|(it, reach)| reach.holds(it, path)) {
                    return refuse(format!(
                        "`{}` changed, which start-up code or a stored callback may run",
                        routine.name.trim_start_matches('.')
                    ));
                }
                let lasting = Vec::from_iter(both().map(|(it, reach)| reach.lasting_texts(it)));
                if let ([before, now], Some(routine)) = (&lasting[..], forms[0])
                    && before != now
                {
                    return refuse(format!(
                        "a part of `{}` changed that outlasts the frame",
                        routine.name.trim_start_matches('.')
                    ));
                }
                changes_handlers |= forms[0].map_or(&[][..], |it| &it.handlers)
                    != forms[1].map_or(&[][..], |it| &it.handlers)
                    || both().any(|(it, reach)| reach.handling.contains(&it.name));
                let old = forms[0].filter(|it| it.kind != Kind::Import);
                replaced.extend(old.map(|it| (path.clone(), it.lines.clone())));
            }
        }
        if let Some((path, name)) = reaches[1].statics.first() {
            let why = format!("the static `{name}` would start anew in a patch");
            return Err((path.clone(), why));
        }
        Ok(Edit {
            after,
            replaced,
            changes_handlers,
        })
    }
}

/// The names that each kind of code may call.
#[derive(Default)]
struct Reach {
    /// While a view renders.
    drawing: Names,
    /// In a listener that a frame has set.
    handling: Names,
    /// Code that has run once or is stored, and so stays old.
    held: Names,
    /// What that code names in each file, where an import gives it its meaning.
    held_in: BTreeMap<PathBuf, Names>,
    /// The statics with state that new code may use. It would get copies of its own.
    statics: Vec<(PathBuf, String)>,
}

impl Reach {
    fn of(code: &Crate) -> Self {
        let files = Vec::from_iter(code.0.keys().map(|path| (path, code.outline(path))));
        let routines = || {
            (files.iter())
                .flat_map(|(path, file)| file.routines.values().map(move |it| (*path, it)))
        };
        let mut reach = Self::default();
        for (path, file) in &files {
            reach.hold(path, &file.named_by_rest);
        }
        // A trait's method may be called without its name, as `drop` is.
        let mut patched = Names::new();
        loop {
            let size = |it: &Self| it.drawing.len() + it.handling.len() + it.held.len();
            let before = size(&reach) + patched.len();
            for (path, routine) in routines().filter(|(_, it)| it.kind != Kind::Import) {
                for mode in reach.modes(routine) {
                    let part = routine.part(mode);
                    reach.drawing.extend(part.drawing.iter().cloned());
                    reach.handling.extend(part.handling.iter().cloned());
                    reach.hold(path, &part.held);
                }
                if reach.holds(routine, path) {
                    reach.hold(path, &routine.names);
                }
                if matches!(routine.kind, Kind::Render | Kind::OfTrait)
                    || patched.contains(&routine.name)
                {
                    patched.extend(routine.names.iter().cloned());
                }
            }
            if size(&reach) + patched.len() == before {
                break;
            }
        }
        // What a macro of the crate's names is named wherever it is used.
        patched.extend(
            files
                .iter()
                .flat_map(|(_, file)| file.named_by_macros.iter().cloned()),
        );
        for (path, file) in files {
            let used = file.statics.iter().filter(|name| patched.contains(*name));
            reach
                .statics
                .extend(used.map(|name| (path.clone(), name.clone())));
        }
        reach
    }

    fn hold(&mut self, path: &Path, names: &Names) {
        self.held.extend(names.iter().cloned());
        (self.held_in.entry(path.into()).or_default()).extend(names.iter().cloned());
    }

    fn holds(&self, routine: &Routine, path: &Path) -> bool {
        match routine.kind {
            Kind::Render => false,
            Kind::Plain => self.held.contains(&routine.name),
            Kind::Import => self.held_in[path].contains(&routine.name),
            Kind::OfTrait | Kind::Entry => true,
        }
    }

    fn modes(&self, routine: &Routine) -> Vec<Mode> {
        let draws = routine.kind == Kind::Render || self.drawing.contains(&routine.name);
        let handles = routine.kind != Kind::Render && self.handling.contains(&routine.name);
        let modes = [
            draws.then_some(Mode::Drawing),
            handles.then_some(Mode::Handling),
        ];
        modes.into_iter().flatten().collect()
    }

    fn lasting_texts<'a>(&self, routine: &'a Routine) -> Vec<&'a String> {
        let modes = self.modes(routine).into_iter();
        modes.flat_map(|mode| &routine.part(mode).lasting).collect()
    }
}
