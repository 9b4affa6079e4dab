//! Box shadows.

use crate::{
    cache::Key,
    canvas::{Canvas, quad},
    list::Shape,
    rounded::{Rounded, corners, each_side, enclosing, grow, nearest, sides},
    shade::{Ink, blurred, faded},
};
use gpui_mcp_html_markup::{
    Affine,
    color::Color,
    geometry::{Corners, Point},
    style::Shadow,
};

/// In device pixels, whole ones but for the blur.
pub(crate) fn on_device(shadow: &Shadow, device: Affine) -> Shadow {
    let Point { x, y } = device.stretch();
    let spread = shadow.spread * x.min(y);
    Shadow {
        x: nearest(shadow.x * x),
        y: nearest(shadow.y * y),
        blur: shadow.blur * x.min(y),
        // A ring that is thinner than a pixel is a fainter one.
        spread: if spread > 0. && spread < 1. {
            1.
        } else {
            spread.round()
        },
        color: match spread > 0. && spread < 1. && shadow.blur == 0. {
            true => faded(shadow.color, spread),
            false => shadow.color,
        },
        inset: shadow.inset,
    }
}

/// `covered` says that the box will hide what lies under it.
pub(crate) fn outer(canvas: &mut Canvas, edge: &Rounded, shadow: &Shadow, covered: bool) {
    let shape = edge.spread(shadow.spread).moved(shadow.x, shadow.y);
    let (rect, sigma, color) = (shape.rect, shadow.blur / 2., shadow.color);
    if color.a <= 0. || rect.is_empty() || !canvas.shows(grow(rect, 3. * sigma)) {
        return;
    }
    if sigma == 0. {
        if covered {
            return canvas.fill(&shape, color);
        }
        if shape == edge.grown(shadow.spread) && shadow.spread > 0. {
            return canvas.ring(&shape, shadow.spread, color);
        }
        let plain = quad(rect, Corners::default(), color);
        return canvas.within(&shape, |canvas| canvas.draw_outside(&plain, edge));
    }
    // Under a blur, an ellipse's corner is close to a circle's.
    let most = rect.width.min(rect.height) / 2.;
    let radii = corners(shape.radii.map(|r| ((r.x + r.y) / 2.).min(most)));
    let is_oval = shape
        .radii
        .iter()
        .any(|r| r.x.max(r.y) > r.x.min(r.y).min(most) + sigma);
    // A wider blur has too many pixels to compute, and little shape left.
    if is_oval && sigma <= 32. * canvas.scale {
        let area = enclosing(grow(rect, 3. * sigma));
        let origin = Point {
            x: area.x,
            y: area.y,
        };
        let key = Key::new("oval shadow")
            .rounded(&shape, origin)
            .rounded(edge, origin);
        return canvas.tiled(area, area, key.numbers(&[sigma]).color(color), |x, y| {
            let (x, y) = (x + area.x, y + area.y);
            match 1. - edge.coverage(x, y) {
                0. => Ink::NONE,
                part => Ink::of(color).times(part * blurred(&shape, sigma, x, y)),
            }
        });
    }
    if !covered && sigma <= 32. * canvas.scale {
        return around(canvas, edge, &shape, sigma, color);
    }
    let shape = Shape::Shadow {
        rect,
        radii,
        sigma,
        color,
    };
    match covered {
        true => canvas.draw(shape),
        false => canvas.draw_outside(&shape, edge),
    }
}

/// The part of a blurred shadow that lies outside `edge`. It cannot be GPUI's shadow under clips
/// around the box: most releases drop a shadow when only its blur reaches into the clip.
fn around(canvas: &mut Canvas, edge: &Rounded, shape: &Rounded, sigma: f32, color: Color) {
    let area = enclosing(grow(shape.rect, 3. * sigma));
    let (edge, shape) = (edge.moved(-area.x, -area.y), shape.moved(-area.x, -area.y));
    let margins = |it: &Rounded| {
        let rect = it.rect;
        let (right, bottom) = (area.width - rect.right(), area.height - rect.bottom());
        [rect.y, right, bottom, rect.x]
    };
    let end = |it: &Rounded, side: usize| margins(it)[side] + each_side(&it.reach())[side] + 1.;
    let ends = std::array::from_fn(|side| end(&edge, side).max(end(&shape, side) + 3. * sigma));
    let key = Key::new("outer shadow").radii(&edge).radii(&shape);
    let key = key.numbers(&margins(&edge)).numbers(&margins(&shape));
    let key = key.numbers(&[sigma]).color(color);
    canvas.sliced(area, sides(ends), key, |x, y| {
        match 1. - edge.coverage(x, y) {
            0. => Ink::NONE,
            part => Ink::of(color).times(part * blurred(&shape, sigma, x, y)),
        }
    });
}

/// `edge` is the padding box.
pub(crate) fn inner(canvas: &mut Canvas, edge: &Rounded, shadow: &Shadow) {
    let Shadow {
        x,
        y,
        spread,
        color,
        ..
    } = *shadow;
    let (rect, sigma) = (edge.rect, shadow.blur / 2.);
    if color.a <= 0. || !canvas.shows(rect) {
        return;
    }
    let widths = [spread + y, spread - x, spread - y, spread + x].map(|width| width.max(0.));
    if sigma == 0. && (edge.is_square() || (x, y) == (0., 0.)) {
        return canvas.frame(edge, Color::TRANSPARENT, sides(widths), color);
    }
    let edge = edge.moved(-rect.x, -rect.y);
    let light = edge.grown(-spread).moved(x, y);
    let mut ends = each_side(&edge.reach());
    for (end, width) in ends.iter_mut().zip(widths) {
        *end += width + 3. * sigma + (-spread).max(0.) + 1.;
    }
    let key = Key::new("inset shadow").radii(&edge).color(color);
    let key = key.numbers(&[x, y, spread, sigma]);
    canvas.sliced(rect, sides(ends), key, |x, y| {
        Ink::of(color).times(edge.coverage(x, y) * (1. - blurred(&light, sigma, x, y)))
    });
}
