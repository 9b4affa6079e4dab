//! The rules by which one property's computed value depends on others.

use super::{
    Pseudo,
    compute::{Request, Role},
};
use crate::{
    ComputedStyle,
    css::{
        input::SizeBasis,
        part::Part,
        value::{
            content::{Marker, Piece},
            svg::Paint,
        },
    },
    style::{
        Align, Appearance, BorderStyle, Dimension, Display, FlexDirection, Float, LineHeight,
        ListStyleType, Overflow, Position, sides,
    },
};

/// Browsers' `medium` is 13px for the bare `monospace` family, and 16px for all others.
pub fn font_size(style: &mut ComputedStyle, parent: &ComputedStyle, basis: SizeBasis) {
    let medium = |style: &ComputedStyle| {
        if matches!(&*style.font_family, [only] if &**only == "monospace") {
            13.
        } else {
            16.
        }
    };
    let derived_from = match basis {
        SizeBasis::Keyword => Some(16.),
        SizeBasis::Parent => parent.private.keyword_sized.then(|| medium(parent)),
        SizeBasis::Absolute => None,
    };
    style.private.keyword_sized = derived_from.is_some();
    let keywords = [(9., 9.), (10., 10.), (13., 12.), (18., 16.), (24., 20.)];
    let smaller = keywords
        .into_iter()
        .find(|(usual, _)| *usual == style.font_size);
    style.font_size = match smaller {
        Some((_, size)) if basis == SizeBasis::Keyword && medium(style) < 16. => size,
        _ => style.font_size * derived_from.map_or(1., |from| medium(style) / from),
    };
}

/// A flex column has no left or right along its axis, so both mean its start.
pub fn sides_of_column(style: &mut ComputedStyle, justify_content: &[Part]) {
    let word = justify_content.last().and_then(Part::as_word);
    if matches!(word, Some("left" | "right"))
        && matches!(style.display, Display::Flex | Display::InlineFlex)
        && matches!(
            style.flex_direction,
            FlexDirection::Column | FlexDirection::ColumnReverse
        )
    {
        style.justify_content = Align::Start;
    }
}

/// An easing may carry a value past its ends, and so out of its range.
pub fn overshoot(style: &mut ComputedStyle) {
    let (padding, radius) = (&mut style.padding, &mut style.border_radius);
    let corners = [
        &mut radius.top_left,
        &mut radius.top_right,
        &mut radius.bottom_right,
        &mut radius.bottom_left,
    ];
    let sizes = [
        &mut style.width,
        &mut style.height,
        &mut style.min_width,
        &mut style.min_height,
        &mut style.max_width,
        &mut style.max_height,
        &mut style.flex_basis,
    ];
    let sizes = sizes.into_iter().filter_map(|size| match size {
        Dimension::Length(length) => Some(length),
        _ => None,
    });
    let spaces = [
        &mut padding.top,
        &mut padding.right,
        &mut padding.bottom,
        &mut padding.left,
        &mut style.row_gap,
        &mut style.column_gap,
    ];
    for length in sizes
        .chain(spaces)
        .chain(corners.into_iter().flat_map(|(x, y)| [x, y]))
    {
        *length = length.at_least_zero();
    }
    for number in [
        &mut style.font_size,
        &mut style.flex_grow,
        &mut style.flex_shrink,
    ] {
        *number = number.max(0.);
    }
    style.font_weight = style.font_weight.clamp(1., 1000.);
}

pub fn finish(style: &mut ComputedStyle, request: &Request) {
    display(style, request);
    if [style.overflow_x, style.overflow_y]
        .iter()
        .any(|overflow| !matches!(overflow, Overflow::Visible | Overflow::Clip))
    {
        for overflow in [&mut style.overflow_x, &mut style.overflow_y] {
            *overflow = match *overflow {
                Overflow::Visible => Overflow::Auto,
                Overflow::Clip => Overflow::Hidden,
                other => other,
            };
        }
    }
    let scale = request.environment.pixel_ratio();
    let (widths, styles) = (&mut style.border_width, style.border_style);
    for (width, line) in [
        (&mut widths.top, styles.top),
        (&mut widths.right, styles.right),
        (&mut widths.bottom, styles.bottom),
        (&mut widths.left, styles.left),
        (&mut style.outline_width, style.outline_style),
    ] {
        let drawn = *width > 0. && !matches!(line, BorderStyle::None | BorderStyle::Hidden);
        *width = if drawn {
            (*width * scale + 1e-3).floor().max(1.) / scale
        } else {
            0.
        };
    }
    style.opacity = style.opacity.clamp(0., 1.);
    let plain = |paint: &Option<Paint>| match paint {
        Some(Paint::Color(color)) => Some(*color),
        _ => None,
    };
    (style.fill, style.stroke) = (
        plain(&style.private.svg.fill),
        plain(&style.private.svg.stroke),
    );
    native_control(style, request.role);
    content(style, request.role);
}

/// What Chromium takes away from a control that it draws itself.
fn native_control(style: &mut ComputedStyle, role: Role) {
    match role {
        _ if style.appearance == Appearance::None => {}
        Role::Toggle => {
            (
                style.padding,
                style.border_width,
                style.border_style,
                style.border_radius,
            ) = Default::default();
            style.border_color = sides(style.color);
        }
        Role::Pseudo(Pseudo::SliderThumb) => {
            (style.width, style.height, style.padding, style.border_width) = Default::default();
            (style.background, style.background_color) = Default::default();
        }
        Role::Select => style.line_height = LineHeight::Normal,
        _ => {}
    }
}

fn display(style: &mut ComputedStyle, request: &Request) {
    use Display::*;
    let in_container = request.parent.private.has_items
        && matches!(
            request.role,
            Role::Element
                | Role::Toggle
                | Role::Select
                | Role::Control
                | Role::Pseudo(Pseudo::Before | Pseudo::After)
        );
    let absolute = matches!(style.position, Position::Absolute | Position::Fixed);
    if absolute || in_container {
        style.float = Float::None;
    }
    style.was_inline = matches!(
        style.display,
        Inline | InlineBlock | InlineFlex | InlineGrid | InlineTable
    );
    let root = request.role == Role::Root;
    if request.role == Role::Hidden {
        style.display = None;
    } else if root || absolute || in_container || style.float != Float::None {
        style.display = match style.display {
            InlineFlex => Flex,
            InlineGrid => Grid,
            InlineTable => Table,
            Contents if !root => Contents,
            kept @ (None | FlowRoot | ListItem | Flex | Grid | Table) => kept,
            _ => Block,
        };
    }
    if style.display == Inline
        && matches!(request.role, Role::Toggle | Role::Select | Role::Control)
    {
        style.display = InlineBlock;
    }
    style.private.has_items = match style.display {
        Contents => request.parent.private.has_items,
        other => matches!(other, Flex | InlineFlex | Grid | InlineGrid),
    };
}

/// Content with attributes or counters in it is filled in later, for each element.
fn content(style: &mut ComputedStyle, role: Role) {
    let (kind, marker) = match &style.private.marker {
        Marker::Kind(kind) => (*kind, None),
        Marker::Text(text) => (ListStyleType::Disc, Some(text.clone())),
    };
    style.list_style_type = kind;
    style.content = match (role, &*style.private.content) {
        (Role::Pseudo(Pseudo::Marker), []) => marker,
        (Role::Pseudo(_), pieces @ [_, ..]) => {
            let texts = pieces.iter().map(|piece| {
                if let Piece::Text(text) = piece {
                    Some(&**text)
                } else {
                    None
                }
            });
            texts.collect::<Option<String>>().map(Into::into)
        }
        _ => None,
    };
}
