//! Taking the system's frame off a picture of a whole window.

use crate::{Image, Rect};

/// The `content` inside a frame whose left, right and bottom borders are equally thick. The rest
/// of the height is the title bar.
pub(super) fn content(window: Image, content: (u32, u32)) -> Image {
    let width = content.0.clamp(1, window.width);
    let height = content.1.clamp(1, window.height);
    if (width, height) == (window.width, window.height) {
        return window;
    }
    let border = (window.width - width) / 2;
    let y = (window.height - height).saturating_sub(border);
    window.cut(Rect {
        x: border,
        y,
        width,
        height,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the content of a 20x30 window starts, and its size.
    fn trimmed(size: (u32, u32)) -> [u32; 4] {
        let rgb = (0..30)
            .flat_map(|y| (0..20).flat_map(move |x| [x, y, 0]))
            .collect();
        let image = content(
            Image {
                width: 20,
                height: 30,
                rgb,
            },
            size,
        );
        [
            image.rgb[0].into(),
            image.rgb[1].into(),
            image.width,
            image.height,
        ]
    }

    #[test]
    fn the_title_bar_and_borders_go() {
        assert_eq!(trimmed((20, 22)), [0, 8, 20, 22]);
        assert_eq!(trimmed((18, 21)), [1, 8, 18, 21]);
        assert_eq!(trimmed((18, 29)), [1, 0, 18, 29]);
        assert_eq!(trimmed((25, 35)), [0, 0, 20, 30]);
    }
}
