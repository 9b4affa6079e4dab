//! View transitions: the last picture fades into the next, and named boxes move to their new places.

use crate::{
    list::{Item, Shape},
    rounded::{corners, each_corner, each_side, sides},
    shade::Ink,
};
use gpui_mcp_html_layout::host::Glyph;
use gpui_mcp_html_markup::{
    Affine, Styles, ViewTransitionPart as Part,
    color::Color,
    geometry::{Rect, Size},
};
use rustc_hash::FxHashMap;
use std::{collections::VecDeque, ops::Range, rc::Rc, time::Duration};

/// An element with a `view-transition-name`.
#[derive(Clone)]
pub(crate) struct Named {
    pub name: Rc<str>,
    pub items: Range<usize>,
    pub rect: Rect,
}

/// A picture, in CSS pixels. A named element comes before those inside it.
#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    pub items: Rc<[Item]>,
    pub named: Vec<Named>,
    /// The root's name, under which everything else goes.
    pub root: Option<Rc<str>>,
    pub viewport: Rect,
}

struct Group<'a> {
    name: Option<&'a str>,
    rect: Rect,
    items: Vec<Item>,
}

impl Snapshot {
    /// The root's group, then the others.
    fn groups(&self) -> Vec<Group<'_>> {
        let group = |name, rect| Group {
            name,
            rect,
            items: Vec::new(),
        };
        let mut groups = vec![group(self.root.as_deref(), self.viewport)];
        let mut owners = vec![0; self.items.len()];
        for named in &self.named {
            if let Some(owners) = owners.get_mut(named.items.clone()) {
                owners.fill(groups.len());
                groups.push(group(Some(&named.name), named.rect));
            }
        }
        for (item, owner) in self.items.iter().zip(owners) {
            groups[owner].items.push(item.clone());
        }
        groups
    }
}

/// The picture `elapsed` into the transition, unless it has ended.
pub(crate) fn frame(
    old: &Snapshot,
    new: &Snapshot,
    styles: &Styles,
    elapsed: Duration,
) -> Option<Vec<Item>> {
    let mut olds: Vec<_> = old.groups().into_iter().map(Some).collect();
    let mut pairs = Vec::new();
    for (index, new) in new.groups().into_iter().enumerate() {
        let same = |old: &&mut Option<Group>| {
            index == 0 || old.as_ref().is_some_and(|it| it.name == new.name)
        };
        pairs.push((olds.iter_mut().find(same).and_then(Option::take), Some(new)));
    }
    pairs.splice(
        1..1,
        olds.into_iter().flatten().map(|old| (Some(old), None)),
    );

    let (mut items, mut running) = (Vec::new(), false);
    for (old, new) in pairs {
        let (Some(first), Some(last)) =
            (old.as_ref().or(new.as_ref()), new.as_ref().or(old.as_ref()))
        else {
            continue;
        };
        let Some(name) = last.name else {
            items.extend(new.into_iter().flat_map(|new| new.items));
            continue;
        };
        let mut progress = |part| {
            let timing = styles.view_transition(name, part);
            running |= elapsed < timing.end();
            timing.progress(elapsed)
        };
        let (moved, gone, come) = (
            progress(Part::Group),
            progress(Part::Old),
            progress(Part::New),
        );
        let mix =
            |side: fn(Rect) -> f32| side(first.rect) + (side(last.rect) - side(first.rect)) * moved;
        let rect = Rect::new(
            mix(|r| r.x),
            mix(|r| r.y),
            mix(|r| r.width),
            mix(|r| r.height),
        );
        let mut authored = false;
        let mut image = |group: Option<Group>, part, opacity: f32| {
            let Some(mut group) = group else {
                return (Vec::new(), 0.);
            };
            let zoom = (rect.width / group.rect.width.max(1e-3)).max(0.);
            let style = styles.view_transition_style(name, part, elapsed);
            authored |= style.is_some();
            let (width, height) = (rect.width, group.rect.height * zoom);
            let own = style.as_ref().map(|it| it.matrix(Size { width, height }));
            let matrix = Affine::translation(rect.x, rect.y)
                .after(own.map_or(Affine::IDENTITY, |own| own.upright(width, height)))
                .after(Affine::scaling(zoom, zoom))
                .after(Affine::translation(-group.rect.x, -group.rect.y));
            group.items.iter_mut().for_each(|item| carry(item, matrix));
            (
                group.items,
                style.map_or(opacity, |it| it.opacity).clamp(0., 1.),
            )
        };
        let (old, kept) = image(old, Part::Old, 1. - gone);
        let (new, come) = image(new, Part::New, come);
        if authored || (kept + come - 1.).abs() > 1e-3 {
            items.extend(faded(old, kept).chain(faded(new, come)));
        } else {
            cross_fade(old, new, come, &mut items);
        }
    }
    for item in &mut items {
        item.clip = item.clip.intersection(new.viewport);
    }
    running.then_some(items)
}

fn faded(items: impl IntoIterator<Item = Item>, by: f32) -> impl Iterator<Item = Item> {
    let shown = items.into_iter().filter(move |_| by > 0.);
    shown.map(move |mut item| {
        item.shape.fade(by);
        item
    })
}

/// Moves an item and scales its lengths, but for those of its glyphs.
pub(crate) fn place(item: &mut Item, matrix: Affine) {
    let zoom = matrix.0[0].min(matrix.0[3]);
    item.clip = matrix.bounds(item.clip);
    let (rect, radii) = match &mut item.shape {
        Shape::Quad {
            rect,
            radii,
            border,
            ..
        } => {
            *border = sides(each_side(border).map(|it| it * zoom));
            (rect, radii)
        }
        Shape::Shadow {
            rect, radii, sigma, ..
        } => {
            *sigma *= zoom;
            (rect, radii)
        }
        Shape::Bitmap { rect, radii, .. } => (rect, radii),
        Shape::Glyphs { origin, .. } => return *origin = matrix.point(*origin),
        Shape::Component { rect, .. } => return *rect = matrix.bounds(*rect),
    };
    *rect = matrix.bounds(*rect);
    *radii = corners(each_corner(radii).map(|it| it * zoom));
}

fn carry(item: &mut Item, matrix: Affine) {
    place(item, matrix);
    let [x, _, _, y, ..] = matrix.0;
    if let Shape::Glyphs { size, glyphs, .. } = &mut item.shape
        && (x, y) != (1., 1.)
    {
        *size *= x.min(y);
        let stretch = |it: &Glyph| Glyph {
            x: it.x * x,
            y: it.y * y,
            ..*it
        };
        *glyphs = glyphs.iter().map(stretch).collect();
    }
}

/// What an item has in common with its counterpart in the other picture.
fn likeness(item: &Item) -> [i64; 5] {
    let (kind, x, y, width, content) = match &item.shape {
        Shape::Quad { rect, .. } => (0, rect.x, rect.y, rect.width, 0),
        Shape::Shadow { rect, .. } => (1, rect.x, rect.y, rect.width, 0),
        Shape::Bitmap { rect, bitmap, .. } => {
            (2, rect.x, rect.y, rect.width, Rc::as_ptr(bitmap) as i64)
        }
        Shape::Glyphs {
            origin,
            size,
            glyphs,
            ..
        } => {
            let hash = |hash: i64, it: &Glyph| hash.wrapping_mul(1_000_003) ^ i64::from(it.id);
            (3, origin.x, origin.y, *size, glyphs.iter().fold(0, hash))
        }
        Shape::Component { key, .. } => (4, 0., 0., 0., *key as i64),
    };
    let [x, y, width] = [x, y, width].map(|it| (it * 8.).round() as i64);
    [kind, x, y, width, content]
}

/// GPUI cannot add two pictures together. So what both have is drawn once, in the colour between
/// theirs, and only the rest fades.
fn cross_fade(old: Vec<Item>, new: Vec<Item>, part: f32, out: &mut Vec<Item>) {
    let mut places: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
    for (index, item) in old.iter().enumerate() {
        places.entry(likeness(item)).or_default().push_back(index);
    }
    let (mut next, mut arriving) = (0, Vec::new());
    let leaving = |items: &[Item]| {
        // The host draws a component once, in its new place.
        let items = items
            .iter()
            .filter(|it| !matches!(it.shape, Shape::Component { .. }));
        faded(items.cloned().collect::<Vec<_>>(), 1. - part)
    };
    for item in new {
        let candidates = places.get_mut(&likeness(&item));
        let found =
            candidates.and_then(|it| std::iter::from_fn(|| it.pop_front()).find(|&it| it >= next));
        let Some(index) = found else {
            arriving.push(item);
            continue;
        };
        out.extend(leaving(&old[next..index]).chain(faded(arriving.drain(..), part)));
        out.push(between(&old[index], item, part));
        next = index + 1;
    }
    out.extend(leaving(&old[next..]).chain(faded(arriving, part)));
}

fn between(old: &Item, mut new: Item, part: f32) -> Item {
    let mix =
        |from: &Color, to: &mut Color| *to = Ink::of(*from).toward(Ink::of(*to), part).color();
    let slide = |from: f32, to: &mut f32| *to = from + (*to - from) * part;
    match (&old.shape, &mut new.shape) {
        (
            Shape::Quad {
                rect: was,
                fill: from,
                border_color: from_border,
                ..
            },
            Shape::Quad {
                rect,
                fill,
                border_color,
                ..
            },
        ) => {
            slide(was.height, &mut rect.height);
            mix(from, fill);
            mix(from_border, border_color);
        }
        (
            Shape::Shadow {
                rect: was,
                color: from,
                ..
            },
            Shape::Shadow { rect, color, .. },
        ) => {
            slide(was.height, &mut rect.height);
            mix(from, color);
        }
        (Shape::Glyphs { color: from, .. }, Shape::Glyphs { color, .. }) => mix(from, color),
        (Shape::Bitmap { opacity: from, .. }, Shape::Bitmap { opacity, .. }) => {
            slide(*from, opacity)
        }
        _ => {}
    }
    new.clip = new.clip.union(old.clip);
    new
}
