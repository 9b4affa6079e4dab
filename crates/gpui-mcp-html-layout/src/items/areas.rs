//! The area of a grid that an absolute box names as its containing block.

use super::styles;
use gpui_mcp_html_markup::{ComputedStyle, geometry::Rect};
use taffy::{DetailedGridInfo, Direction};

/// The lines of a grid that has been laid out.
pub(crate) struct GridLines {
    tracks: DetailedGridInfo<String>,
    direction: Direction,
}

impl GridLines {
    pub(super) fn new(tracks: DetailedGridInfo<String>, grid: &ComputedStyle) -> Self {
        let direction = styles::direction(grid);
        Self { tracks, direction }
    }

    /// In the coordinates of the grid's `content` and `padding` boxes. `None` if it names no line.
    pub fn area(&self, style: &ComputedStyle, content: Rect, padding: Rect) -> Option<Rect> {
        let rows = styles::placement(&style.grid_row_start, &style.grid_row_end);
        let columns = styles::placement(&style.grid_column_start, &style.grid_column_end);
        if rows == taffy::Line::default() && columns == rows {
            return None;
        }
        let edges = taffy::Rect {
            left: padding.x - content.x,
            right: padding.right() - content.x,
            top: padding.y - content.y,
            bottom: padding.bottom() - content.y,
        };
        let area = (self.tracks).resolve_absolute_grid_area(rows, columns, self.direction, edges);
        let (width, height) = (area.right - area.left, area.bottom - area.top);
        Some(Rect::new(
            content.x + area.left,
            content.y + area.top,
            width,
            height,
        ))
    }
}
