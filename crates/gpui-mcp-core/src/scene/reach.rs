//! Where a press reaches an element.
//!
//! GPUI gives a press to every hitbox under the pointer, down to the first that blocks.
//! So an element is covered by what blocks, and also by what lies on top and would act
//! on the same press. In a document, whatever lies on top covers.

use super::{Element, Frame, Hitbox, outline::Outline};
use gpui_mcp_protocol::{Point, Rect};

const CELL: f32 = 64.0;
/// Free pieces of an element that are kept track of; the largest win.
const PIECES: usize = 32;

pub struct Reach<'a> {
    frame: &'a Frame,
    outline: &'a Outline,
    columns: usize,
    /// For each cell of the window, the hitboxes on it that could be in the way.
    cells: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    /// Press elsewhere if possible.
    Avoid,
    Covers,
}

impl<'a> Reach<'a> {
    pub fn new(frame: &'a Frame, outline: &'a Outline) -> Self {
        let columns = (frame.width / CELL) as usize + 1;
        let cells = vec![Vec::new(); columns * ((frame.height / CELL) as usize + 1)];
        let mut reach = Self {
            frame,
            outline,
            columns,
            cells,
        };
        let window = Rect::new(0.0, 0.0, frame.width, frame.height);
        for (index, hitbox) in frame.hitboxes.iter().enumerate() {
            let Element { traits, member, .. } = &frame.elements[hitbox.owner];
            let acts = !outline.places[hitbox.owner].hidden
                && (traits.click || traits.press || traits.drag || member.is_some());
            if let Some(rect) = hitbox
                .bounds
                .intersect(&window)
                .filter(|_| hitbox.blocks || acts)
            {
                for cell in reach.cells_of(rect) {
                    reach.cells[cell].push(index as u32);
                }
            }
        }
        reach
    }

    fn cells_of(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let span = |from: f32, to: f32| (from / CELL) as usize..=(to / CELL) as usize;
        let columns = self.columns;
        span(rect.y, rect.bottom()).flat_map(move |row| {
            span(rect.x, rect.right()).map(move |column| row * columns + column)
        })
    }

    fn obstacle(&self, hitbox: &Hitbox, target: usize) -> Option<Obstacle> {
        let Self { frame, outline, .. } = self;
        let element = &frame.elements[target];
        let target = element
            .parent
            .filter(|_| element.kind.is_empty())
            .unwrap_or(target);
        let traits = frame.elements[hitbox.owner].traits;
        let [upper, lower] = [hitbox.owner, target].map(|at| outline.places[at].stacked);
        match upper.zip(lower).filter(|(a, b)| a.0 == b.0 && a.1 != b.1) {
            Some((upper, lower)) if upper < lower => return None,
            Some(_) if outline.holds(target, hitbox.owner) => {
                return traits.click.then_some(Obstacle::Avoid);
            }
            Some(_) => return Some(Obstacle::Covers),
            None if hitbox.owner <= target => return None,
            None => {}
        }
        let same_layer = outline.places[hitbox.owner].layer == outline.places[target].layer;
        let covers = if outline.holds(target, hitbox.owner) {
            // What a container holds does not cover it, but can keep a press from a button.
            hitbox.blocks && element.traits.click && !same_layer
        } else {
            hitbox.blocks || traits.click || (traits.press && traits.background)
        };
        Some(if covers {
            Obstacle::Covers
        } else {
            Obstacle::Avoid
        })
    }

    /// What is in the way at a point, from the top down.
    fn obstacles_at(&self, target: usize, at: Point) -> impl Iterator<Item = (&Hitbox, Obstacle)> {
        let cell = self.cells_of(Rect::new(at.x, at.y, 0.0, 0.0)).next();
        let on_cell = cell
            .and_then(|cell| self.cells.get(cell))
            .into_iter()
            .flatten()
            .rev();
        on_cell
            .map(|&index| &self.frame.hitboxes[index as usize])
            .filter(move |hitbox| hitbox.bounds.contains(at))
            .filter_map(move |hitbox| Some((hitbox, self.obstacle(hitbox, target)?)))
    }

    /// The topmost hitbox that keeps a press at this point from the target.
    pub fn cover_at(&self, target: usize, at: Point) -> Option<&Hitbox> {
        let mut obstacles = self.obstacles_at(target, at);
        obstacles
            .find(|(_, obstacle)| *obstacle == Obstacle::Covers)
            .map(|(hitbox, _)| hitbox)
    }

    /// The best point to press, or the element that covers the target. Only for a
    /// control is it worth looking for a point that reaches nothing else.
    pub fn point(&self, target: usize, visible: Rect, control: bool) -> Result<Point, usize> {
        let center = visible.center();
        let cover = self.cover_at(target, center);
        if cover.is_none() && !(control && self.obstacles_at(target, center).next().is_some()) {
            return Ok(center);
        }
        if let Some(cover) = cover.filter(|cover| cover.bounds.union(&visible) == cover.bounds) {
            return Err(cover.owner);
        }
        let mut near: Vec<u32> = self
            .cells_of(visible)
            .flat_map(|cell| &self.cells[cell])
            .copied()
            .collect();
        near.sort_unstable();
        near.dedup();
        let without = |mut free: Vec<Rect>, kind| {
            for hitbox in near
                .iter()
                .map(|&index| &self.frame.hitboxes[index as usize])
            {
                if self.obstacle(hitbox, target) == Some(kind) {
                    free = subtract(free, hitbox.bounds);
                }
            }
            free
        };
        let uncovered = without(vec![visible], Obstacle::Covers);
        let fallback = match cover {
            None => Ok(center),
            Some(cover) => uncovered.first().map(Rect::center).ok_or(cover.owner),
        };
        // A sliver, such as a border, is a worse place than the middle of what shows.
        let clear = without(uncovered, Obstacle::Avoid);
        let roomy = clear
            .iter()
            .find(|piece| piece.width.min(piece.height) >= 12.0);
        roomy.map_or(fallback, |piece| Ok(piece.center()))
    }
}

/// What is left of the pieces around a hole, largest first.
fn subtract(pieces: Vec<Rect>, hole: Rect) -> Vec<Rect> {
    let mut left = Vec::new();
    for piece in pieces {
        let Some(hole) = piece.intersect(&hole) else {
            left.push(piece);
            continue;
        };
        left.extend([
            Rect {
                height: hole.y - piece.y,
                ..piece
            },
            Rect {
                y: hole.bottom(),
                height: piece.bottom() - hole.bottom(),
                ..piece
            },
            Rect {
                width: hole.x - piece.x,
                ..piece
            },
            Rect {
                x: hole.right(),
                width: piece.right() - hole.right(),
                ..piece
            },
        ]);
    }
    left.retain(|piece| piece.width >= 1.0 && piece.height >= 1.0);
    left.sort_by(|a, b| b.area().total_cmp(&a.area()));
    left.truncate(PIECES);
    left
}
