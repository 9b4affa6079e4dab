//! Collects the display list in device pixels. GPUI clips only to rectangles, so what a rounded
//! clip cuts gets the clip's radii, or has its corners replaced by small bitmaps.

use crate::{
    cache::{Bitmaps, Key, MAX_SIDE},
    list::{Bitmap, Item, Shape},
    rounded::{
        Rounded, all_sides, around, center, corners, each_corner, each_side, encloses, enclosing,
        grow, overlap,
    },
    shade::{Ink, Shader, bake, extent},
};
use gpui_mcp_html_layout::host::Glyph;
use gpui_mcp_html_markup::{
    Affine,
    color::Color,
    geometry::{Corners, Point, Rect, Sides},
};
use std::rc::Rc;

/// The longest side of a bitmap that stands in for part of a curve.
const PATCH: f32 = 48.;
/// Up to here an `f32` tells halves of a pixel apart.
const PRECISE: f32 = 4e6;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Clip {
    pub rect: Rect,
    curves: Option<Rc<[Rounded]>>,
}

impl From<Rect> for Clip {
    fn from(rect: Rect) -> Self {
        Self { rect, curves: None }
    }
}

impl Clip {
    pub fn and(&self, shape: &Rounded) -> Self {
        let rect = self.rect.intersection(shape.rect);
        if shape.is_square() || rect.is_empty() {
            let curves = self.curves.clone();
            return Self { rect, curves };
        }
        let curves = self.curves().iter().chain([shape]);
        let curves = Some(curves.filter(|c| !c.encloses(rect)).copied().collect());
        Self { rect, curves }
    }

    /// For a canvas that `matrix` takes to the one that `outer` clips.
    pub fn turned(outer: &Self, matrix: Affine) -> Self {
        let Some(back) = matrix.inverse().filter(|_| !outer.rect.is_empty()) else {
            return Self::default();
        };
        // That holds it at any angle. Only a steep skew would ask for more.
        let half = ((outer.rect.width + outer.rect.height) / 2.).min(MAX_SIDE as f32);
        let Point { x, y } = back.point(center(outer.rect));
        let most = grow(Rect::new(x, y, 0., 0.), half).intersection(grow(Rect::default(), PRECISE));
        enclosing(most.intersection(back.bounds(outer.rect))).into()
    }

    pub fn curves(&self) -> &[Rounded] {
        self.curves.as_deref().unwrap_or_default()
    }
}

/// Glyphs keep their size and positions in CSS pixels, so that layout's are shared and not copied.
pub(crate) struct Canvas<'a> {
    pub scale: f32,
    pub items: Vec<Item>,
    pub clip: Clip,
    /// The items before this one will not stay under those that are drawn now.
    pub floor: usize,
    /// How many items filters have added.
    pub copies: usize,
    pub bitmaps: &'a mut Bitmaps,
}

/// One shape on its way through the curves that cut it.
struct Cut<'a> {
    shape: &'a Shape,
    curves: &'a [Rounded],
    hole: Option<&'a Rounded>,
    visible: Rect,
}

impl<'a> Canvas<'a> {
    pub fn new(bounds: Rect, scale: f32, bitmaps: &'a mut Bitmaps) -> Self {
        Self {
            scale,
            items: Vec::new(),
            clip: bounds.into(),
            floor: 0,
            copies: 0,
            bitmaps,
        }
    }

    pub fn shows(&self, rect: Rect) -> bool {
        !self.clip.rect.is_empty() && overlap(self.clip.rect, rect)
    }

    pub fn within(&mut self, shape: &Rounded, draw: impl FnOnce(&mut Self)) {
        let inner = self.clip.and(shape);
        if !inner.rect.is_empty() {
            let outer = std::mem::replace(&mut self.clip, inner);
            draw(self);
            self.clip = outer;
        }
    }

    pub fn fill(&mut self, shape: &Rounded, color: Color) {
        if color.a <= 0. {
            return;
        }
        let quad = |radii| quad(shape.rect, radii, color);
        match shape.native_radii() {
            Some(radii) => self.draw(quad(radii)),
            None => self.within(shape, |canvas| canvas.draw(quad(Corners::default()))),
        }
    }

    /// A fill with a solid border over it.
    pub fn frame(&mut self, shape: &Rounded, fill: Color, border: Sides<f32>, color: Color) {
        if color.a <= 0. || each_side(&border) == [0.; 4] {
            return self.fill(shape, fill);
        }
        let rect = shape.rect;
        // GPUI gives each border only its own half of the box.
        let halved = border.left.max(border.right) * 2. <= rect.width
            && border.top.max(border.bottom) * 2. <= rect.height;
        match shape.native_radii() {
            Some(radii) if halved => self.draw(Shape::Quad {
                rect,
                radii,
                fill,
                border,
                border_color: color,
            }),
            _ => {
                self.fill(shape, fill);
                let plain = quad(rect, Corners::default(), color);
                self.within(shape, |c| c.draw_outside(&plain, &shape.inset(border)));
            }
        }
    }

    pub fn ring(&mut self, shape: &Rounded, width: f32, color: Color) {
        self.frame(shape, Color::default(), all_sides(width), color);
    }

    pub fn bitmap(&mut self, rect: Rect, bitmap: Rc<Bitmap>) {
        self.draw(Shape::Bitmap {
            rect,
            radii: Corners::default(),
            opacity: 1.,
            bitmap,
        });
    }

    /// `origin` is in device pixels. `size` and the glyphs' positions are not yet scaled by `device`.
    pub fn glyphs(
        &mut self,
        origin: Point,
        size: f32,
        device: Affine,
        color: Color,
        glyphs: &Rc<[Glyph]>,
    ) {
        let [x, _, _, y, ..] = device.0;
        if color.a <= 0. || glyphs.is_empty() || size * x.min(y) < 0.25 {
            return;
        }
        // GPUI keeps each glyph as a bitmap.
        if size * x.min(y) > MAX_SIDE as f32 / 2. {
            return self.bitmaps.exhausted = true;
        }
        let (x, y) = (x / self.scale, y / self.scale);
        let stretch = |glyph: &Glyph| Glyph {
            x: glyph.x * x,
            y: glyph.y * y,
            ..*glyph
        };
        self.draw(Shape::Glyphs {
            origin,
            size: size * x.min(y),
            color,
            glyphs: match (x - 1.).abs() + (y - 1.).abs() < 1e-5 {
                true => glyphs.clone(),
                false => glyphs.iter().map(stretch).collect(),
            },
        });
    }

    pub fn draw(&mut self, mut shape: Shape) {
        let (clip, bounds) = (self.clip.rect, extent(&shape, self.scale));
        // Some glyphs reach well beyond their em.
        let reach = match shape {
            Shape::Glyphs { size, .. } => grow(bounds, size * self.scale),
            _ => bounds,
        };
        let visible = reach.intersection(clip);
        if visible.is_empty() {
            return;
        }
        if shape.is_drawn_by_host() || self.clip.curves.is_none() {
            return self.items.push(Item { clip, shape });
        }
        let curves: Vec<_> = (self.clip.curves().iter())
            .filter(|curve| !curve.encloses(visible) && !take_radii(&mut shape, curve, visible))
            .copied()
            .collect();
        if curves.is_empty() {
            return self.items.push(Item { clip, shape });
        }
        // A plain colour under a rounded clip is the clip's shape under a plain clip.
        if let ([curve], Some((own, color))) = (&curves[..], solid(&shape))
            && own.encloses(visible)
            && let Some(radii) = curve.native_radii()
        {
            let (clip, shape) = (visible, quad(curve.rect, radii, color));
            return self.items.push(Item { clip, shape });
        }
        self.cut(&Cut {
            shape: &shape,
            curves: &curves,
            hole: None,
            visible,
        });
    }

    /// Draws the part of `shape` that is not in `hole`.
    pub fn draw_outside(&mut self, shape: &Shape, hole: &Rounded) {
        let clip = self.clip.clone();
        self.cut(&Cut {
            shape,
            curves: clip.curves(),
            hole: Some(hole).filter(|hole| !hole.rect.is_empty()),
            visible: extent(shape, self.scale).intersection(clip.rect),
        });
    }

    fn cut(&mut self, cut: &Cut) {
        if cut.visible.is_empty() {
            return;
        }
        // Patches are laid out on the whole shape, so that scrolling does not change them.
        let mut rest = vec![extent(cut.shape, self.scale)];
        for curve in cut.curves.iter().chain(cut.hole) {
            for corner in 0..4 {
                let square = curve.corner_box(corner);
                if square.is_empty() || !overlap(square, cut.visible) {
                    continue;
                }
                for part in std::mem::take(&mut rest) {
                    self.cut_corner(cut, part.intersection(square));
                    rest.extend(around(part, square));
                }
            }
        }
        let hole = cut.hole.map_or(Rect::default(), |hole| hole.rect);
        for part in rest.into_iter().flat_map(|part| around(part, hole)) {
            self.push_part(cut, part, cut.shape.clone());
        }
    }

    fn cut_corner(&mut self, cut: &Cut, area: Rect) {
        if area.is_empty() || !overlap(area, cut.visible) || !(area.width * area.height).is_finite()
        {
            return;
        }
        let (middle, reach) = (center(area), area.width.hypot(area.height) / 2. + 1.);
        let misses = |curve: &Rounded| {
            !overlap(curve.rect, area) || curve.distance(middle.x, middle.y) > reach
        };
        if cut.curves.iter().any(misses) || cut.hole.is_some_and(|hole| hole.encloses(area)) {
            return;
        }
        if cut.curves.iter().all(|curve| curve.encloses(area)) && cut.hole.is_none_or(misses) {
            return self.push_part(cut, area, cut.shape.clone());
        }
        if area.width.max(area.height) <= PATCH {
            return self.patch(cut, area);
        }
        let mut half = area;
        match area.width > area.height {
            true => half.width = (area.width / 2.).floor(),
            false => half.height = (area.height / 2.).floor(),
        }
        for part in around(area, half).chain([half]) {
            // Far from the origin, rounding can undo the halving.
            if part.width < area.width || part.height < area.height {
                self.cut_corner(cut, part);
            }
        }
    }

    fn patch(&mut self, cut: &Cut, area: Rect) {
        let Some(shader) = Shader::of(cut.shape) else {
            return;
        };
        let origin = Point {
            x: area.x,
            y: area.y,
        };
        let mut key = Key::new("patch").id(cut.curves.len() as u64);
        for curve in cut.curves.iter().chain(cut.hole) {
            key = key.rounded(curve, origin);
        }
        let size = (area.width as u32, area.height as u32);
        let ink = |x: f32, y: f32| {
            let (x, y) = (x + area.x, y + area.y);
            let mut part = cut.hole.map_or(1., |hole| 1. - hole.coverage(x, y));
            for curve in cut.curves {
                part *= curve.coverage(x, y);
            }
            match part > 0. {
                true => shader.at(x, y).times(part),
                false => Ink::NONE,
            }
        };
        let key = key.shape(cut.shape, origin);
        if let Some(bitmap) = self.bitmaps.get(key, size, || bake(size.0, size.1, ink)) {
            let shape = Shape::Bitmap {
                rect: area,
                radii: Corners::default(),
                opacity: 1.,
                bitmap,
            };
            self.push_part(cut, area, shape);
        }
    }

    fn push_part(&mut self, cut: &Cut, part: Rect, shape: Shape) {
        let clip = part.intersection(cut.visible);
        if !clip.is_empty() {
            self.items.push(Item { clip, shape });
        }
    }
}

pub(crate) fn quad(rect: Rect, radii: Corners<f32>, fill: Color) -> Shape {
    Shape::Quad {
        rect,
        radii,
        fill,
        border: Sides::default(),
        border_color: Color::default(),
    }
}

/// The outline and colour of a quad that has no border.
fn solid(shape: &Shape) -> Option<(Rounded, Color)> {
    match *shape {
        Shape::Quad {
            rect,
            radii,
            fill,
            border,
            ..
        } if border == Sides::default() => Some((Rounded::circular(rect, radii), fill)),
        _ => None,
    }
}

/// Rounds the corners that `shape` shares with `curve`, if that is all the curve does to it.
fn take_radii(shape: &mut Shape, curve: &Rounded, visible: Rect) -> bool {
    let (rect, radii, border) = match shape {
        Shape::Quad {
            rect,
            radii,
            border,
            ..
        } => (*rect, radii, each_side(border)),
        Shape::Bitmap { rect, radii, .. } => (*rect, radii, [0.; 4]),
        _ => return false,
    };
    let Some(wanted) = curve
        .native_radii()
        .filter(|_| encloses(curve.rect, visible))
    else {
        return false;
    };
    let shared = [
        rect.y == curve.rect.y,
        rect.right() == curve.rect.right(),
        rect.bottom() == curve.rect.bottom(),
        rect.x == curve.rect.x,
    ];
    let (mut taken, wanted) = (each_corner(radii), each_corner(&wanted));
    for corner in (0..4).filter(|&corner| curve.corner_cuts(corner, visible)) {
        let before = (corner + 3) % 4;
        if !shared[corner] || !shared[before] {
            return false;
        }
        if taken[corner] < wanted[corner] {
            let fits = wanted[corner] * 2. <= rect.width.min(rect.height);
            if !fits || border[corner] + border[before] > 0. {
                return false;
            }
            taken[corner] = wanted[corner];
        }
    }
    *radii = corners(taken);
    true
}
