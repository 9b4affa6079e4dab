//! Bitmaps that are kept between pictures, within a budget.

use crate::{
    list::{Bitmap, Shape},
    rounded::{Rounded, each_corner, each_side},
};
use gpui_mcp_html_markup::{
    color::Color,
    geometry::{Point, Rect},
};
use rustc_hash::FxHashMap;
use std::{
    hash::{Hash, Hasher},
    rc::{Rc, Weak},
};

/// The longest side of a bitmap. Every GPU takes a texture of this size.
pub(crate) const MAX_SIDE: u32 = 4096;
/// What one picture may use.
const MAX_BYTES: usize = 192 << 20;
/// How many pixels of shapes one picture may draw into new bitmaps of groups.
const MAX_WORK: f32 = 32e6;
/// What is kept of the bitmaps that the last picture did not use.
const SPARE_BYTES: usize = 16 << 20;
const SPARE_COUNT: usize = 1024;

/// Everything that a bitmap's pixels depend on.
#[derive(Clone)]
pub(crate) struct Key {
    kind: &'static str,
    words: Vec<i32>,
    /// Keeps the addresses among the words from being used again.
    sources: Vec<Weak<Bitmap>>,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.words == other.words
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words.hash(state);
    }
}

impl Key {
    pub fn new(kind: &'static str) -> Self {
        Self {
            kind,
            words: Vec::with_capacity(48),
            sources: Vec::new(),
        }
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.words.extend(&other.words);
        self.sources.extend_from_slice(&other.sources);
        self.text(other.kind)
    }

    pub fn id(mut self, id: u64) -> Self {
        self.words.extend([id as i32, (id >> 32) as i32]);
        self
    }

    /// Rounded, since scrolling changes the last bits of a difference of positions.
    pub fn numbers(mut self, numbers: &[f32]) -> Self {
        for number in numbers {
            self.words.push((number * 512.).round() as i32);
        }
        self
    }

    pub fn text(mut self, text: &str) -> Self {
        self.words.extend(text.bytes().map(i32::from));
        self.id(0)
    }

    pub fn color(self, Color { r, g, b, a }: Color) -> Self {
        self.numbers(&[r, g, b, a])
    }

    pub fn rect(self, rect: Rect, origin: Point) -> Self {
        let (x, y) = (rect.x - origin.x, rect.y - origin.y);
        self.numbers(&[x, y, rect.width, rect.height])
    }

    pub fn radii(self, shape: &Rounded) -> Self {
        let [a, b, c, d] = shape.radii;
        self.numbers(&[a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y])
    }

    pub fn rounded(self, shape: &Rounded, origin: Point) -> Self {
        self.rect(shape.rect, origin).radii(shape)
    }

    pub fn bitmap(mut self, bitmap: &Rc<Bitmap>) -> Self {
        self.sources.push(Rc::downgrade(bitmap));
        self.id(Rc::as_ptr(bitmap) as usize as u64)
    }

    pub fn shape(self, shape: &Shape, origin: Point) -> Self {
        match *shape {
            Shape::Quad {
                rect,
                radii,
                fill,
                border,
                border_color,
            } => (self.id(0).rect(rect, origin).numbers(&each_corner(&radii)))
                .color(fill)
                .numbers(&each_side(&border))
                .color(border_color),
            Shape::Shadow {
                rect,
                radii,
                sigma,
                color,
            } => (self.id(1).rect(rect, origin).numbers(&each_corner(&radii)))
                .numbers(&[sigma])
                .color(color),
            Shape::Bitmap {
                rect,
                radii,
                opacity,
                ref bitmap,
            } => (self.id(2).rect(rect, origin).numbers(&each_corner(&radii)))
                .numbers(&[opacity])
                .bitmap(bitmap),
            Shape::Glyphs { .. } | Shape::Component { .. } => self,
        }
    }
}

#[derive(Default)]
pub(crate) struct Bitmaps {
    /// With the picture that last used each.
    entries: FxHashMap<Key, (Rc<Bitmap>, u64)>,
    picture: u64,
    used_bytes: usize,
    work: f32,
    /// Set when something was left out for its size or its cost.
    pub exhausted: bool,
}

impl Bitmaps {
    /// `make` gives a bitmap of this size. It is not called once the budget is spent.
    pub fn get(
        &mut self,
        key: Key,
        size: (u32, u32),
        make: impl FnOnce() -> Bitmap,
    ) -> Option<Rc<Bitmap>> {
        self.get_for(key, size, 0., make)
    }

    /// For a bitmap that takes `work` pixels of shapes to make.
    pub fn get_for(
        &mut self,
        key: Key,
        (width, height): (u32, u32),
        work: f32,
        make: impl FnOnce() -> Bitmap,
    ) -> Option<Rc<Bitmap>> {
        if width == 0 || height == 0 {
            return None;
        }
        let key = key.id(u64::from(width) << 32 | u64::from(height));
        if let Some((bitmap, used)) = self.entries.get_mut(&key) {
            if std::mem::replace(used, self.picture) != self.picture {
                self.used_bytes += bitmap.rgba.len();
            }
            return Some(bitmap.clone());
        }
        let bytes = || width as usize * height as usize * 4;
        if width.max(height) > MAX_SIDE
            || self.used_bytes + bytes() > MAX_BYTES
            || self.work + work > MAX_WORK
        {
            self.exhausted = true;
            return None;
        }
        self.used_bytes += bytes();
        self.work += work;
        let bitmap = Rc::new(make());
        self.entries.insert(key, (bitmap.clone(), self.picture));
        Some(bitmap)
    }

    /// Drops the bitmaps that have waited longest.
    pub fn end_picture(&mut self) {
        let mut spare: Vec<_> = (self.entries.values())
            .filter(|(_, used)| *used != self.picture)
            .map(|(bitmap, used)| (*used, bitmap.rgba.len()))
            .collect();
        let mut bytes: usize = spare.iter().map(|(_, bytes)| bytes).sum();
        if bytes > SPARE_BYTES || spare.len() > SPARE_COUNT {
            spare.sort_unstable();
            let mut oldest = 0;
            for (index, (used, size)) in spare.iter().enumerate() {
                if bytes <= SPARE_BYTES / 2 && spare.len() - index <= SPARE_COUNT / 2 {
                    break;
                }
                (bytes, oldest) = (bytes - size, used + 1);
            }
            self.entries.retain(|_, (_, used)| *used >= oldest);
        }
        (self.picture, self.used_bytes, self.work) = (self.picture + 1, 0, 0.);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(cache: &mut Bitmaps, id: u64, side: u32) -> Option<Rc<Bitmap>> {
        cache.get(Key::new("test").id(id), (side, side), || Bitmap {
            width: side,
            height: side,
            rgba: vec![0; (side * side * 4) as usize],
        })
    }

    #[test]
    fn an_animation_does_not_fill_memory_or_push_out_what_is_in_use() {
        let mut cache = Bitmaps::default();
        let steady = get(&mut cache, 0, 512).unwrap();
        for frame in 1..200 {
            assert!(Rc::ptr_eq(&steady, &get(&mut cache, 0, 512).unwrap()));
            get(&mut cache, frame, 512).unwrap();
            cache.end_picture();
            assert!(cache.entries.len() <= 18);
        }
    }

    #[test]
    fn a_picture_gets_no_more_than_its_budget() {
        let mut cache = Bitmaps::default();
        let given = (0..5).filter_map(|id| get(&mut cache, id, MAX_SIDE));
        assert_eq!(given.count(), 3);
        assert!(cache.exhausted);
    }
}
