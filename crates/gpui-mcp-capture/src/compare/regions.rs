//! Grouping changed pixels into a few rectangles.

use std::cmp::Reverse;

use super::Mask;
use crate::Rect;

const MAX_REGIONS: usize = 16;

/// Changes in neighbouring cells of a grid belong together. The cells start as wide as the gap
/// between words, and double until few enough groups are left.
pub(super) fn find(mask: &Mask) -> Vec<Rect> {
    let mut cell = 8;
    let mut groups = group(mask, cell);
    while groups.len() > MAX_REGIONS {
        cell *= 2;
        groups = group(mask, cell);
    }
    let mut regions: Vec<Rect> = Vec::new();
    for mut rect in groups {
        while let Some(index) = regions.iter().position(|&other| overlap(rect, other)) {
            rect = union(rect, regions.remove(index));
        }
        regions.push(rect);
    }
    regions.sort_by_key(|rect| Reverse(rect.width * rect.height));
    regions
}

fn group(mask: &Mask, cell: usize) -> Vec<Rect> {
    let columns = (mask.width as usize).div_ceil(cell);
    let rows = (mask.height as usize).div_ceil(cell);
    let mut cells: Vec<Option<Rect>> = vec![None; columns * rows];
    for (y, row) in mask.changed.chunks(mask.width as usize).enumerate() {
        for (x, _) in row.iter().enumerate().filter(|(_, changed)| **changed) {
            let pixel = Rect {
                x: x as u32,
                y: y as u32,
                width: 1,
                height: 1,
            };
            let bounds = &mut cells[y / cell * columns + x / cell];
            *bounds = Some(bounds.map_or(pixel, |bounds| union(bounds, pixel)));
        }
    }

    let mut groups = Vec::new();
    for seed in 0..cells.len() {
        let Some(mut bounds) = cells[seed].take() else {
            continue;
        };
        let mut open = vec![(seed % columns, seed / columns)];
        while let Some((column, row)) = open.pop() {
            for row in row.saturating_sub(1)..(row + 2).min(rows) {
                for column in column.saturating_sub(1)..(column + 2).min(columns) {
                    if let Some(neighbour) = cells[row * columns + column].take() {
                        bounds = union(bounds, neighbour);
                        open.push((column, row));
                    }
                }
            }
        }
        groups.push(bounds);
    }
    groups
}

fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let right = (a.x + a.width).max(b.x + b.width);
    let bottom = (a.y + a.height).max(b.y + b.height);
    Rect {
        x,
        y,
        width: right - x,
        height: bottom - y,
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    let both = union(a, b);
    both.width < a.width + b.width && both.height < a.height + b.height
}
