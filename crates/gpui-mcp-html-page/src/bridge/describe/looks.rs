//! A computed style, as the properties that `get_style` shows.

use gpui_mcp_core::{
    protocol::{Looks, Properties},
    scene::looks::{css, hex},
};
use gpui_mcp_html_markup::{
    color::Color,
    geometry::Sides,
    style::{Breadth, Calc, ComputedStyle, Dimension, Length, LineHeight, TextWrapMode, Track},
};
use std::fmt::Debug;

/// The initial values that are not among the empty ones.
const UNSAID: [(&str, &str); 8] = [
    ("display", "block"),
    ("position", "static"),
    ("box-sizing", "content-box"),
    ("flex-direction", "row"),
    ("flex-wrap", "nowrap"),
    ("flex-grow", "0"),
    ("flex-shrink", "1"),
    ("opacity", "1"),
];
const EMPTY: [&str; 9] = [
    "",
    "0px",
    "0px 0px 0px 0px",
    "#00000000",
    "auto",
    "auto auto auto auto",
    "none",
    "normal",
    "visible",
];

pub fn of(style: &ComputedStyle, parent: Option<&ComputedStyle>, has_box: bool) -> Looks {
    let line_height = match style.line_height {
        LineHeight::Normal => "normal".into(),
        LineHeight::Number(times) => px(times * style.font_size),
        LineHeight::Px(height) => px(height),
    };
    let text = [
        ("color", color(style.color)),
        ("font-family", style.font_family.join(", ")),
        ("font-size", px(style.font_size)),
        ("font-weight", style.font_weight.to_string()),
        ("font-style", word(style.font_style)),
        ("line-height", line_height),
        (
            "white-space",
            if style.text_wrap_mode == TextWrapMode::Wrap {
                "normal"
            } else {
                "nowrap"
            }
            .into(),
        ),
        ("text-align", word(style.text_align)),
        ("direction", word(style.direction)),
        ("text-overflow", word(style.text_overflow)),
        ("line-clamp", word(style.line_clamp)),
    ];
    Looks {
        own: has_box.then(|| own(style, parent)),
        text: text.map(|(name, value)| (name.into(), value)).into(),
        states: Vec::new(),
    }
}

fn own(style: &ComputedStyle, parent: Option<&ComputedStyle>) -> Properties {
    let or_auto = |side: &Option<Length>| side.as_ref().map_or("auto".into(), length);
    let radii = &style.border_radius;
    let radii = [
        &radii.top_left,
        &radii.top_right,
        &radii.bottom_right,
        &radii.bottom_left,
    ];
    let has_border = style.border_width != Sides::default();
    let inherits = parent.is_some_and(|parent| parent.color == style.color);
    let all = [
        ("display", word(style.display)),
        ("visibility", word(style.visibility)),
        ("position", word(style.position)),
        ("inset", sides(&style.inset, or_auto)),
        ("box-sizing", word(style.box_sizing)),
        ("width", dimension(&style.width)),
        ("height", dimension(&style.height)),
        ("min-width", dimension(&style.min_width)),
        ("min-height", dimension(&style.min_height)),
        ("max-width", dimension(&style.max_width)),
        ("max-height", dimension(&style.max_height)),
        ("aspect-ratio", word(style.aspect_ratio)),
        ("margin", sides(&style.margin, or_auto)),
        (
            "border-width",
            sides(&style.border_width, |width| px(*width)),
        ),
        ("padding", sides(&style.padding, length)),
        (
            "overflow-x",
            word(style.overflow_x).replace("auto", "scroll"),
        ),
        (
            "overflow-y",
            word(style.overflow_y).replace("auto", "scroll"),
        ),
        ("flex-direction", word(style.flex_direction)),
        ("flex-wrap", word(style.flex_wrap)),
        ("justify-content", word(style.justify_content)),
        ("align-items", word(style.align_items)),
        ("align-content", word(style.align_content)),
        ("row-gap", length(&style.row_gap)),
        ("column-gap", length(&style.column_gap)),
        (
            "grid-template-columns",
            tracks(&style.grid_template_columns),
        ),
        ("grid-template-rows", tracks(&style.grid_template_rows)),
        ("flex-grow", style.flex_grow.to_string()),
        ("flex-shrink", style.flex_shrink.to_string()),
        ("flex-basis", dimension(&style.flex_basis)),
        ("align-self", word(style.align_self)),
        ("z-index", word(style.z_index)),
        ("opacity", style.opacity.to_string()),
        (
            "border-radius",
            radii.map(|radius| length(&radius.0)).join(" "),
        ),
        ("background", color(style.background_color)),
        (
            "border-color",
            if has_border {
                color(style.border_color.top)
            } else {
                String::new()
            },
        ),
        (
            "color",
            if inherits {
                String::new()
            } else {
                color(style.color)
            },
        ),
    ];
    let is_said = |(name, value): &(&str, String)| {
        let is_zero_size = value == "0px"
            && (name.ends_with("width") || name.ends_with("height") || *name == "flex-basis");
        !UNSAID.contains(&(name, value)) && (is_zero_size || !EMPTY.contains(&value.as_str()))
    };
    all.into_iter()
        .filter(is_said)
        .map(|(name, value)| (name.into(), value))
        .collect()
}

fn word(keyword: impl Debug) -> String {
    css(&format!("{keyword:?}"), 0.).replace("safe-", "safe ")
}

fn px(pixels: f32) -> String {
    css(&format!("{pixels}px"), 0.)
}

fn color(Color { r, g, b, a }: Color) -> String {
    hex([r, g, b, a])
}

fn sides<T>(of: &Sides<T>, each: impl Fn(&T) -> String) -> String {
    [&of.top, &of.right, &of.bottom, &of.left]
        .map(each)
        .join(" ")
}

fn length(of: &Length) -> String {
    match of {
        Length::Px(pixels) => px(*pixels),
        Length::Percent { fraction, px: 0. } => format!("{}%", (fraction * 10_000.).round() / 100.),
        Length::Percent { fraction, px: more } => {
            format!("calc({}% + {})", fraction * 100., px(*more))
        }
        Length::Calc(calc) => match &**calc {
            Calc::Min(a, b) => format!("min({}, {})", length(a), length(b)),
            Calc::Max(a, b) => format!("max({}, {})", length(a), length(b)),
            Calc::Sum(a, b) => format!("calc({} + {})", length(a), length(b)),
            Calc::Scaled(a, factor) => format!("calc({} * {factor})", length(a)),
        },
    }
}

fn dimension(of: &Dimension) -> String {
    match of {
        Dimension::Length(own) => length(own),
        keyword => word(keyword),
    }
}

fn tracks(all: &[Track]) -> String {
    let breadth = |of: &Breadth| match of {
        Breadth::Length(own) => length(own),
        Breadth::Fr(share) => format!("{share}fr"),
        Breadth::FitContent(most) => format!("fit-content({})", length(most)),
        keyword => word(keyword),
    };
    let track = |track: &Track| match track {
        Track::Subgrid(_) => "subgrid".to_owned(),
        Track::Name(name) => format!("[{name}]"),
        Track::Size(size) if size.min == size.max || size.min == Breadth::Auto => {
            breadth(&size.max)
        }
        Track::Size(size) => format!("minmax({}, {})", breadth(&size.min), breadth(&size.max)),
        Track::AutoRepeat { fit, tracks: own } => {
            format!(
                "repeat({}, {})",
                if *fit { "auto-fit" } else { "auto-fill" },
                tracks(own)
            )
        }
    };
    Vec::from_iter(all.iter().map(track)).join(" ")
}
