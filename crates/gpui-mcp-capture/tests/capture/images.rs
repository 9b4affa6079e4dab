//! Making, cropping, redacting, scaling and encoding images.

use gpui_mcp_capture::{Image, LogicalRect, PixelOrder, Rect};

use crate::assert_fails;
use crate::pictures::*;

fn area(x: f32, y: f32, width: f32, height: f32) -> LogicalRect {
    LogicalRect {
        x,
        y,
        width,
        height,
    }
}

/// Each pixel holds its own coordinates.
fn ruler() -> Image {
    drawn(200, 200, |x, y| [x as u8, y as u8, 0])
}

fn cropped(area: LogicalRect, scale: f32) -> [u32; 4] {
    let image = ruler().crop(area, scale).unwrap();
    let [x, y, _] = image.pixel(0, 0).unwrap();
    [x.into(), y.into(), image.width(), image.height()]
}

#[test]
fn raw_bytes_follow_their_order_and_stride() {
    let bytes = [1, 2, 3, 4, 9, 9, 5, 6, 7, 8];
    let image = |order| Image::from_raw(1, 2, 6, order, &bytes).unwrap();
    assert_eq!(image(PixelOrder::Rgba).pixel(0, 1), Some([5, 6, 7]));
    assert_eq!(image(PixelOrder::Bgra).pixel(0, 0), Some([3, 2, 1]));
    let raw = |w, h, stride| Image::from_raw(w, h, stride, PixelOrder::Rgba, &bytes);
    assert_fails!(raw(1, 3, 4), InvalidArgument, "do not hold");
    assert_fails!(raw(2, 1, 4), InvalidArgument, "do not hold");
    assert_fails!(raw(1, 3, usize::MAX), InvalidArgument, "do not hold");
    assert_fails!(raw(0, 1, 4), InvalidArgument, "no pixels");
    assert_fails!(raw(u32::MAX, u32::MAX, 4), Limit, "pixels");
}

#[test]
fn crops_are_exact_at_each_scale() {
    assert_eq!(cropped(area(10., 20., 30., 40.), 1.), [10, 20, 30, 40]);
    assert_eq!(cropped(area(10., 20., 30., 40.), 1.5), [15, 30, 45, 60]);
    assert_eq!(cropped(area(10., 20., 30., 40.), 2.), [20, 40, 60, 80]);
    assert_eq!(cropped(area(11., 21., 30., 41.), 1.5), [16, 31, 45, 62]);
    assert_eq!(cropped(area(-5., 190., 20., 1e30), 1.), [0, 190, 15, 10]);
    for x in 0..150 {
        let snapped = Rect {
            x,
            y: x,
            width: 7,
            height: 8,
        }
        .to_logical(1.5);
        assert_eq!(cropped(snapped, 1.5), [x, x, 7, 8]);
    }
}

#[test]
fn bad_areas_are_refused() {
    assert_fails!(
        ruler().crop(area(100., 0., 5., 5.), 2.),
        NotVisible,
        "100x100 window"
    );
    assert_fails!(
        ruler().crop(area(0., 0., -1., 5.), 1.),
        InvalidArgument,
        "negative"
    );
    assert_fails!(
        ruler().crop(area(0., 0., 5., 5.), 0.),
        InvalidArgument,
        "scale"
    );
    assert_fails!(
        ruler().paint_over(area(f32::NAN, 0., 5., 5.), 1.),
        InvalidArgument,
        "finite"
    );
}

#[test]
fn painting_covers_every_pixel_touched_and_no_other() {
    let mut image = flat(30, 30, RED);
    image.paint_over(area(3., 3., 4., 4.), 1.5).unwrap();
    image.paint_over(area(500., 3., 4., 4.), 1.5).unwrap();
    let inside = |x, y| (4..11).contains(&x) && (4..11).contains(&y);
    assert_eq!(
        image,
        drawn(30, 30, |x, y| if inside(x, y) { [0x60; 3] } else { RED })
    );
}

#[test]
fn only_an_all_black_window_is_blank() {
    assert_fails!(flat(9, 9, [0; 3]).check_drawn(), Blank, "drew nothing");
    assert_eq!(
        drawn(9, 9, |x, y| [0, 0, u8::from(x + y == 16)]).check_drawn(),
        Ok(())
    );
}

#[test]
fn fitting_averages_and_gives_the_factor() {
    let stripes = drawn(40, 20, |x, _| if x % 2 == 0 { WHITE } else { [0; 3] });
    assert_eq!(
        stripes.clone().fit(20, 99),
        Ok((flat(20, 10, [128; 3]), 0.5))
    );
    assert_eq!(stripes.clone().fit(40, 20), Ok((stripes.clone(), 1.)));
    assert_fails!(stripes.fit(0, 9), InvalidArgument, "at least 1");
    assert_eq!(
        flat(301, 77, WHITE).fit(200, 50).unwrap().0,
        flat(195, 50, WHITE)
    );
    assert_eq!(flat(5000, 1, RED).fit(1, 1).unwrap().0, flat(1, 1, RED));
}

#[test]
fn png_is_lossless_and_bounded() {
    let image = drawn(61, 47, noise(1));
    let png = image.to_png(1 << 20).unwrap();
    assert_eq!(Image::from_png(&png), Ok(image.clone()));
    assert_fails!(image.to_png(1000), Limit, "max_width");
    assert_fails!(
        Image::from_png(&png[..png.len() / 2]),
        InvalidArgument,
        "PNG"
    );

    let fast = ruler().to_png(usize::MAX).unwrap();
    assert_eq!(
        Image::from_png(&ruler().to_png(fast.len() - 1).unwrap()),
        Ok(ruler())
    );
}

#[test]
fn other_kinds_of_png_are_read() {
    let read = |colour, data: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(colour);
        if colour == png::ColorType::Indexed {
            encoder.set_palette([RED, GREEN].concat());
        }
        encoder
            .write_header()
            .unwrap()
            .write_image_data(data)
            .unwrap();
        Image::from_png(&bytes).unwrap().pixel(0, 0).unwrap()
    };
    assert_eq!(read(png::ColorType::Indexed, &[1]), GREEN);
    assert_eq!(read(png::ColorType::Grayscale, &[7]), [7; 3]);
    assert_eq!(read(png::ColorType::GrayscaleAlpha, &[255, 9]), [9; 3]);
    assert_eq!(read(png::ColorType::Rgba, &[255, 0, 255, 51]), [51, 0, 51]);
}
