//! The grid of colours that a colour input opens.

use crate::{
    OpenSelect, Popup,
    canvas::Canvas,
    popup::{beside, panel},
    rounded::{grow, snapped},
    scene::Scene,
    shade::rgb,
};
use gpui_mcp_html_markup::{Affine, ComputedStyle, geometry::Rect};

pub const COLUMNS: usize = 12;
/// A row of greys, then the hues from light to dark.
pub const COUNT: usize = COLUMNS * (1 + LIGHTNESS.len());

const LIGHTNESS: [f32; 5] = [0.85, 0.7, 0.5, 0.35, 0.2];
const CELL: f32 = 20.;
const MARGIN: f32 = 4.;

/// The colour of a swatch, as `0xrrggbb`.
pub fn color(index: usize) -> u32 {
    let (row, column) = (index / COLUMNS, (index % COLUMNS) as f32);
    let channel = |offset: f32| match row.checked_sub(1).map(|row| LIGHTNESS[row]) {
        None => column / (COLUMNS - 1) as f32,
        // CSS's formula for a saturated `hsl()`, with a column for each 30 degrees.
        Some(light) => {
            let turn = (offset + column) % 12.;
            light - light.min(1. - light) * (turn - 3.).min(9. - turn).clamp(-1., 1.)
        }
    };
    [0., 8., 4.]
        .into_iter()
        .fold(0, |all, it| all << 8 | (channel(it) * 255.).round() as u32)
}

pub(crate) fn paint(
    canvas: &mut Canvas,
    scene: &Scene,
    style: &ComputedStyle,
    anchor: Rect,
    open: &OpenSelect,
) -> Popup {
    let [width, height] = [COLUMNS, COUNT / COLUMNS].map(|it| it as f32 * CELL + 2. * MARGIN);
    let rect = beside(anchor, (width, height), height, scene);
    let edge = panel(canvas, rect, style.dark, None);
    let device = Affine::scaling(scene.scale, scene.scale);
    let swatches = (0..COUNT).map(|index| {
        let [x, y] = [index % COLUMNS, index / COLUMNS].map(|it| MARGIN + it as f32 * CELL);
        let cell = Rect::new(rect.x + x, rect.y + y, CELL, CELL);
        let inside = snapped(device, grow(cell, -2.)).into();
        if open.swatch == Some(index) {
            let mark = rgb(if style.dark { 0xffffff } else { 0 });
            canvas.fill(&snapped(device, cell).into(), mark);
        }
        canvas.fill(&inside, rgb(color(index)));
        canvas.ring(&inside, scene.scale.floor().max(1.), edge);
        cell
    });
    Popup {
        rect,
        options: Vec::new(),
        swatches: swatches.collect(),
        scroll: 0.,
        max_scroll: 0.,
    }
}
