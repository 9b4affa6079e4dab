//! How wide a box is, and how wide it would like to be.

use crate::{
    boxes::{Control, Identity, Inside, LayoutBox, Role},
    engine::{Engine, Height},
    host::Room,
    sizing::{Basis, Limits, Sizer, across, down, is_percent, resolve},
    stack::deeper,
};
use gpui_mcp_html_markup::{
    ComputedStyle,
    style::{Align, Dimension, FlexDirection, FlexWrap},
};

/// What `width: auto` means.
#[derive(Clone, Copy)]
pub(crate) enum Auto {
    Fill(f32),
    /// Zero gives the min-content width, and infinity the max-content width.
    Fit(f32),
}

impl Auto {
    pub fn room(self) -> f32 {
        let (Self::Fill(room) | Self::Fit(room)) = self;
        room
    }
}

impl<'a> Engine<'a, '_> {
    /// Of the border box. `height` is one that the parent imposes, which an aspect ratio follows.
    pub fn width(&mut self, sizer: &Sizer<'a>, auto: Auto, height: Option<f32>) -> f32 {
        let width = match self.specified_width(sizer, &sizer.of.style.width, auto.room()) {
            Some(width) => width,
            None => self.auto_width(sizer, auto, height),
        };
        self.width_limits(sizer, auto.room()).clamp(width)
    }

    pub fn auto_width(&mut self, sizer: &Sizer<'a>, auto: Auto, height: Option<f32>) -> f32 {
        let of = sizer.of;
        let by_ratio = of.ratio().and_then(|_| height.or_else(|| sizer.height()));
        if let Some(width) = by_ratio.and_then(|height| sizer.width_by_ratio(height)) {
            let holds_content =
                !of.is_image() && !of.scrolls && of.style.min_width == Dimension::Auto;
            return match holds_content {
                true => width.max(self.fit(sizer, 0.)),
                false => width,
            };
        }
        let only_ratio = of.is_image() && !of.shrinks_to_fit();
        let width = match auto {
            Auto::Fit(room) if only_ratio && room.is_finite() => room,
            Auto::Fit(room) => self.natural_widths(sizer, height).clamp(room),
            Auto::Fill(room) => room,
        };
        if of.ratio().is_none() {
            return width;
        }
        let limits = sizer.height_limits();
        let limits = limits.map(|height| sizer.width_by_ratio(height).unwrap_or(width));
        limits.clamp(width)
    }

    pub fn width_limits(&mut self, sizer: &Sizer<'a>, room: f32) -> Limits {
        let style = sizer.of.style;
        let floor = match sizer.of.inside {
            Inside::Table(_) => self.fit(sizer, 0.),
            _ => sizer.frame.width,
        };
        let min = self.specified_width(sizer, &style.min_width, room);
        let max = self.specified_width(sizer, &style.max_width, room);
        Limits {
            min: min.unwrap_or(0.).max(floor),
            max: max.unwrap_or(f32::INFINITY),
        }
    }

    pub fn specified_width(
        &mut self,
        sizer: &Sizer<'a>,
        dimension: &Dimension,
        room: f32,
    ) -> Option<f32> {
        match dimension {
            Dimension::Auto => None,
            Dimension::Length(length) => sizer.width_of(length),
            Dimension::MinContent => Some(self.fit(sizer, 0.)),
            Dimension::MaxContent => Some(self.fit(sizer, f32::INFINITY)),
            Dimension::FitContent => Some(self.fit(sizer, room)),
            Dimension::Stretch => sizer.basis.width.and(room.is_finite().then_some(room)),
        }
    }

    fn fit(&mut self, sizer: &Sizer<'a>, room: f32) -> f32 {
        self.natural_widths(sizer, None).clamp(room)
    }

    fn natural_widths(&mut self, sizer: &Sizer<'a>, imposed: Option<f32>) -> Limits {
        let height = match sizer.of.identity {
            _ if !sizer.of.percent_heights => None,
            Identity::Element => imposed.or_else(|| sizer.height()),
            _ => sizer.basis.height,
        };
        let content = self.content_widths(sizer.of, height.map(|it| it - sizer.frame.height));
        content.map(|it| it + sizer.frame.width)
    }

    /// The min-content and max-content widths that a box asks of its parent, with its margins.
    pub fn contribution(&mut self, of: &'a LayoutBox<'a>, height: Option<f32>) -> Limits {
        self.stretched_contribution(of, height, None)
    }

    fn stretched_contribution(
        &mut self,
        of: &'a LayoutBox<'a>,
        height: Option<f32>,
        imposed: Option<f32>,
    ) -> Limits {
        let sizer = Sizer::new(
            of,
            Basis {
                width: None,
                height,
            },
        );
        let min = match is_compressible(of) {
            true => self.width_limits(&sizer, 0.).min,
            false => self.width(&sizer, Auto::Fit(0.), imposed),
        };
        let max = self.width(&sizer, Auto::Fit(f32::INFINITY), imposed);
        let max = max.min(self.most_asked(of));
        let margin = across(of.margin(0.));
        Limits { min, max }.map(|it| it + margin)
    }

    /// The min-content and max-content widths of the content box. Its height matters to a child with
    /// a percentage height and an aspect ratio.
    pub fn content_widths(&mut self, of: &'a LayoutBox<'a>, height: Option<f32>) -> Limits {
        if of.contains_width() {
            return Limits::exactly(0.);
        }
        if let Some(width) = of.control.and_then(Control::width) {
            return Limits::exactly(width);
        }
        let memo = &self.memos[of.id];
        let known = match height {
            None => memo.content_widths,
            Some(height) => memo
                .widths_by_height
                .iter()
                .find(|it| it.0 == height)
                .map(|it| it.1),
        };
        if let Some(widths) = known {
            return widths;
        }
        let widths = deeper(|| match &of.inside {
            Inside::Blocks(children) => self.widest(children, height),
            Inside::Fieldset(children) => self.widest(&children[..], height),
            Inside::Lines(paragraph) => self.paragraph_widths(paragraph, height),
            Inside::Flex(items) => self.flex_widths(of, items, height),
            Inside::Grid(items) => self.grid_widths(of, items, height),
            Inside::Table(table) => self.table_widths(of, table),
            Inside::Field(field) => Limits::exactly(field.width),
            Inside::Replaced(replaced) => {
                let default = if replaced.ratio.is_some() { 0. } else { 300. };
                Limits::exactly(replaced.width.unwrap_or(default))
            }
            Inside::Component(key) => {
                let mut width = |room| self.component_size(*key, room, Room::MaxContent).width;
                Limits {
                    min: width(Room::MinContent),
                    max: width(Room::MaxContent),
                }
            }
        });
        let widths = widths.widen(Limits::exactly(widths.min.max(0.)));
        let memo = &mut self.memos[of.id];
        match height {
            None => memo.content_widths = Some(widths),
            Some(height) => memo.widths_by_height.push((height, widths)),
        }
        widths
    }

    pub fn widest(&mut self, boxes: &'a [LayoutBox<'a>], height: Option<f32>) -> Limits {
        let in_flow = boxes.iter().filter(|it| it.role != Role::Absolute);
        in_flow.fold(Limits::ZERO, |all, it| {
            all.widen(self.contribution(it, height))
        })
    }

    fn flex_widths(
        &mut self,
        of: &'a LayoutBox<'a>,
        items: &'a [LayoutBox<'a>],
        height: Option<f32>,
    ) -> Limits {
        let style = of.origin.style;
        if let FlexDirection::Column | FlexDirection::ColumnReverse = style.flex_direction {
            let mut widths = self.widest(items, height);
            if style.flex_wrap != FlexWrap::NoWrap {
                widths.max = self.wrapped_columns_width(of, items, height);
            }
            return widths;
        }
        let (mut sum, mut widest, mut gap) = (Limits::ZERO, 0f32, 0.);
        for item in items.iter().filter(|it| it.role != Role::Absolute) {
            let imposed = height.and_then(|height| stretched_height(style, item, height));
            let widths = self.stretched_contribution(item, height, imposed);
            widest = widest.max(widths.min);
            let widths = self.flexible_contribution(item, widths);
            sum.min += widths.min + gap;
            sum.max += widths.max + gap;
            gap = resolve(&style.column_gap, 0.);
        }
        if style.flex_wrap != FlexWrap::NoWrap {
            sum.min = widest;
        }
        sum
    }

    /// The width of a column container's lines, side by side.
    fn wrapped_columns_width(
        &mut self,
        of: &'a LayoutBox<'a>,
        items: &'a [LayoutBox<'a>],
        height: Option<f32>,
    ) -> f32 {
        let (own, style) = (Sizer::new(of, Basis::default()), of.origin.style);
        let own_height = own.height().map(|it| it - own.frame.height);
        let basis = Basis {
            width: None,
            height: height.or(own_height),
        };
        let room = basis
            .height
            .unwrap_or(own.height_limits().max - own.frame.height);
        let row_gap = resolve(&style.row_gap, basis.height.unwrap_or(0.));
        let (mut before, mut line, mut used) = (0., 0f32, None);
        for item in items.iter().filter(|it| it.role != Role::Absolute) {
            let (sizer, margin) = (Sizer::new(item, basis), item.margin(0.));
            let width = self.contribution(item, basis.height).max;
            let size = match sizer.height_of(&item.style.flex_basis) {
                Some(size) => sizer.height_limits().clamp(size),
                None if room.is_infinite() => 0.,
                None => {
                    self.lay_out(&sizer, width - across(margin), Height::Styled)
                        .size
                        .height
                }
            } + down(margin);
            let mut end = used.map_or(size, |used: f32| used + row_gap + size);
            if end > room && used.is_some() {
                before += line + resolve(&style.column_gap, 0.);
                (line, end) = (0., size);
            }
            (line, used) = (line.max(width), Some(end));
        }
        before + line
    }

    /// An item that cannot grow or shrink to the width of its content asks for its basis instead.
    fn flexible_contribution(&mut self, item: &'a LayoutBox<'a>, widths: Limits) -> Limits {
        let style = item.style;
        let sizer = Sizer::new(item, Basis::default());
        let Some(basis) = self.specified_width(&sizer, &style.flex_basis, 0.) else {
            return widths;
        };
        let margin = across(item.margin(0.));
        let mut limits = self.width_limits(&sizer, 0.).map(|it| it + margin);
        if style.min_width == Dimension::Auto && !item.scrolls {
            limits.min = widths.min.min(self.fit(&sizer, 0.) + margin);
        }
        let basis = basis + margin;
        widths.map(|width| {
            let stuck = match width > basis {
                true => style.flex_grow == 0.,
                false => style.flex_shrink == 0.,
            };
            if stuck { limits.clamp(basis) } else { width }
        })
    }
}

/// Of an item in a row whose content box has this height, if the row stretches it.
fn stretched_height(row: &ComputedStyle, item: &LayoutBox, height: f32) -> Option<f32> {
    let style = item.style;
    let align = match style.align_self {
        Align::Auto => row.align_items,
        align => align,
    };
    let stretches = matches!(align, Align::Normal | Align::Stretch)
        && row.flex_wrap == FlexWrap::NoWrap
        && style.height == Dimension::Auto
        && style.margin.top.is_some()
        && style.margin.bottom.is_some();
    let basis = Basis {
        width: None,
        height: Some(height),
    };
    let limits = Sizer::new(item, basis).height_limits();
    stretches.then(|| limits.clamp(height - down(item.margin(0.))))
}

/// An image or field with a percentage for its width does not hold its parent open.
pub(crate) fn is_compressible(of: &LayoutBox) -> bool {
    match of.inside {
        Inside::Replaced(_) => is_percent(&of.style.width) || is_percent(&of.style.max_width),
        Inside::Field(_) => is_percent(&of.style.width),
        _ => of.control.is_some() && is_percent(&of.style.width),
    }
}
