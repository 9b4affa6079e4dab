//! The table of longhand properties: where each is stored, how it is read and what it affects.

use super::{
    input::Input,
    value::{
        background, boxes,
        color::color,
        content, effect, font, grid, motion,
        number::{
            integer, length, number_or_percentage, positive_length, positive_number, positive_px,
            positive_time, px, time,
        },
        svg,
    },
};
use crate::{
    ComputedStyle, Damage,
    motion::Mix,
    style::{Appearance, Private},
};
use std::{rc::Rc, sync::LazyLock};

const PAINT: u8 = 0;
pub const LAYOUT: u8 = 1;
pub const INHERITED: u8 = 1 << 1;
/// Set by the author, it takes a control's native look away.
pub const DECORATES: u8 = 1 << 2;
/// It describes motion, and so does not move itself.
pub const TIMING: u8 = 1 << 3;
const VISIBLE: u8 = 1 << 4;

/// Gives a parser the type of the field that it is for.
fn parse_for<'a, T>(
    _: fn(&ComputedStyle) -> &T,
    input: &mut Input<'a>,
    parse: impl FnOnce(&mut Input<'a>) -> Option<T>,
) -> Option<T> {
    input.attempt(parse)
}

macro_rules! longhands {
    ($($id:ident $name:literal [$($field:tt)+] $flags:expr, $parse:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Longhand {
            $($id,)*
        }

        impl Longhand {
            pub const ALL: &[Self] = &[$(Self::$id,)*];
            pub const NAMES: &[&str] = &[$($name,)*];
            const FLAGS: &[u8] = &[$($flags,)*];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$id),)*
                    _ => None,
                }
            }

            /// Consumes one value, and stores it if there is a style and nothing follows it.
            pub fn parse(self, input: &mut Input, style: Option<&mut ComputedStyle>) -> Option<()> {
                match self {
                    $(Self::$id => {
                        let value = parse_for(|style| &style.$($field)+, input, $parse)?;
                        if let Some(style) = style {
                            style.$($field)+ = input.is_empty().then_some(value)?;
                        }
                    })*
                }
                Some(())
            }

            pub fn copy(self, from: &ComputedStyle, to: &mut ComputedStyle) {
                match self {
                    $(Self::$id => to.$($field)+.clone_from(&from.$($field)+),)*
                }
            }

            pub fn same(self, a: &ComputedStyle, b: &ComputedStyle) -> bool {
                match self {
                    $(Self::$id => a.$($field)+ == b.$($field)+,)*
                }
            }

            pub fn inherit(from: &ComputedStyle, to: &mut ComputedStyle) {
                $(if ($flags) & INHERITED != 0 {
                    to.$($field)+.clone_from(&from.$($field)+);
                })*
            }

            /// The flags of all the longhands that differ, and `VISIBLE` if any can be seen.
            fn differing(a: &ComputedStyle, b: &ComputedStyle) -> u8 {
                let mut flags = 0;
                $(if a.$($field)+ != b.$($field)+ {
                    flags |= $flags | if ($flags) & TIMING == 0 { VISIBLE } else { 0 };
                })*
                flags
            }

            fn mix_field(self, a: &ComputedStyle, b: &ComputedStyle, t: f32, out: &mut ComputedStyle) -> Option<()> {
                match self {
                    $(Self::$id => out.$($field)+ = Mix::mix(&a.$($field)+, &b.$($field)+, t)?,)*
                }
                Some(())
            }
        }
    };
}

impl Longhand {
    pub const COUNT: usize = Self::ALL.len();

    pub fn is(self, flag: u8) -> bool {
        Self::FLAGS[self as usize] & flag != 0
    }

    /// The same for the other side: `margin-right` for `margin-left`.
    pub fn mirrored(self) -> Self {
        static MIRRORED: LazyLock<Vec<Longhand>> = LazyLock::new(|| {
            let mirrored = |(name, own): (&&str, &Longhand)| {
                let (from, to) = if name.contains("left") {
                    ("left", "right")
                } else {
                    ("right", "left")
                };
                Longhand::named(&name.replace(from, to)).unwrap_or(*own)
            };
            Longhand::NAMES
                .iter()
                .zip(Longhand::ALL)
                .map(mirrored)
                .collect()
        });
        MIRRORED[self as usize]
    }

    /// `None`, and nothing stored, where the two values have nothing between them.
    pub fn mix(
        self,
        a: &ComputedStyle,
        b: &ComputedStyle,
        t: f32,
        out: &mut ComputedStyle,
    ) -> Option<()> {
        fn or<T: Mix + Clone>(a: &Option<T>, b: &Option<T>, none: T, t: f32) -> Option<T> {
            a.as_ref()
                .unwrap_or(&none)
                .mix(b.as_ref().unwrap_or(&none), t)
        }
        // For these, unlike `auto` elsewhere, `none` stands for a value.
        match self {
            Self::Translate => {
                out.translate = or(&a.translate, &b.translate, Default::default(), t)
            }
            Self::StrokeDashoffset => {
                out.private.svg.dash_offset = or(
                    &a.private.svg.dash_offset,
                    &b.private.svg.dash_offset,
                    0.,
                    t,
                );
            }
            Self::Rotate => out.rotate = or(&a.rotate, &b.rotate, 0., t),
            Self::Scale => out.scale = or(&a.scale, &b.scale, (1., 1.), t),
            Self::BackgroundPositionX | Self::BackgroundPositionY => {
                let filled = |style: &ComputedStyle| {
                    let mut style = style.clone();
                    for list in [&mut style.background.x, &mut style.background.y] {
                        *list = (0..style.background.image.len().max(1))
                            .map(|i| list.cycled(i).unwrap_or_default())
                            .collect();
                    }
                    style
                };
                self.mix_field(&filled(a), &filled(b), t, out)?;
            }
            _ => self.mix_field(a, b, t, out)?,
        }
        Some(())
    }

    pub fn mixes(self, a: &ComputedStyle, b: &ComputedStyle) -> bool {
        self.mix(a, b, 0.5, &mut a.clone()).is_some()
    }
}

/// How one style differs from another.
#[derive(Clone, Copy, Default)]
pub struct Difference {
    pub damage: Damage,
    pub any: bool,
    /// In something that children take over.
    pub inherited: bool,
}

impl Difference {
    pub fn between(a: &Rc<ComputedStyle>, b: &Rc<ComputedStyle>) -> Self {
        if Rc::ptr_eq(a, b) {
            return Self::default();
        }
        let flags = Longhand::differing(a, b);
        // Transforms and filters contain fixed boxes, and a native control has its own sizes.
        let shape = |s: &ComputedStyle| {
            (
                s.has_transform(),
                s.filter.is_empty(),
                s.backdrop_filter.is_empty(),
                s.was_inline,
                s.normal_gaps,
                s.appearance == Appearance::Auto && s.author_decorated,
            )
        };
        let damage = if flags & LAYOUT != 0 || shape(a) != shape(b) {
            Damage::Layout
        } else if flags & VISIBLE != 0 {
            Damage::Paint
        } else {
            Damage::None
        };
        let (p, q) = (&a.private, &b.private);
        let passed_on = |p: &Private| (p.root_font_size, p.keyword_sized, p.has_items);
        let same_variables = p.variables.passes_on_same(&q.variables);
        Self {
            damage,
            any: flags != 0
                || a.normal_gaps != b.normal_gaps
                || p.current_borders != q.current_borders
                || !p.variables.keeps_same(&q.variables),
            inherited: flags & INHERITED != 0 || passed_on(p) != passed_on(q) || !same_variables,
        }
    }
}

longhands! {
    // The rest depend on these, so they are computed first and in this order.
    Direction "direction" [direction] INHERITED | LAYOUT, Input::keyword;
    ColorScheme "color-scheme" [dark] INHERITED, boxes::color_scheme;
    FontFamily "font-family" [font_family] INHERITED | LAYOUT, font::families;
    FontSize "font-size" [font_size] INHERITED | LAYOUT, font::size;
    FontWeight "font-weight" [font_weight] INHERITED | LAYOUT, font::weight;
    FontStyle "font-style" [font_style] INHERITED | LAYOUT, Input::keyword;
    LineHeight "line-height" [line_height] INHERITED | LAYOUT, font::line_height;
    Color "color" [color] INHERITED, color;

    Display "display" [display] LAYOUT, boxes::display;
    Position "position" [position] LAYOUT, Input::keyword;
    Float "float" [float] LAYOUT, boxes::side;
    Clear "clear" [clear] LAYOUT, boxes::side;
    BoxSizing "box-sizing" [box_sizing] LAYOUT, Input::keyword;
    OverflowX "overflow-x" [overflow_x] LAYOUT, Input::keyword;
    OverflowY "overflow-y" [overflow_y] LAYOUT, Input::keyword;
    Visibility "visibility" [visibility] INHERITED | LAYOUT, Input::keyword;
    ZIndex "z-index" [z_index] PAINT, |i| i.unless("auto", integer);
    Top "top" [inset.top] LAYOUT, boxes::offset;
    Right "right" [inset.right] LAYOUT, boxes::offset;
    Bottom "bottom" [inset.bottom] LAYOUT, boxes::offset;
    Left "left" [inset.left] LAYOUT, boxes::offset;
    MarginTop "margin-top" [margin.top] LAYOUT, boxes::offset;
    MarginRight "margin-right" [margin.right] LAYOUT, boxes::offset;
    MarginBottom "margin-bottom" [margin.bottom] LAYOUT, boxes::offset;
    MarginLeft "margin-left" [margin.left] LAYOUT, boxes::offset;
    PaddingTop "padding-top" [padding.top] LAYOUT, positive_length;
    PaddingRight "padding-right" [padding.right] LAYOUT, positive_length;
    PaddingBottom "padding-bottom" [padding.bottom] LAYOUT, positive_length;
    PaddingLeft "padding-left" [padding.left] LAYOUT, positive_length;
    Width "width" [width] LAYOUT, boxes::size;
    Height "height" [height] LAYOUT, boxes::size;
    MinWidth "min-width" [min_width] LAYOUT, boxes::size;
    MinHeight "min-height" [min_height] LAYOUT, boxes::size;
    MaxWidth "max-width" [max_width] LAYOUT, boxes::max_size;
    MaxHeight "max-height" [max_height] LAYOUT, boxes::max_size;
    AspectRatio "aspect-ratio" [aspect_ratio] LAYOUT, boxes::aspect_ratio;

    FlexDirection "flex-direction" [flex_direction] LAYOUT, Input::keyword;
    FlexWrap "flex-wrap" [flex_wrap] LAYOUT, Input::keyword;
    FlexGrow "flex-grow" [flex_grow] LAYOUT, positive_number;
    FlexShrink "flex-shrink" [flex_shrink] LAYOUT, positive_number;
    FlexBasis "flex-basis" [flex_basis] LAYOUT, boxes::flex_basis;
    Order "order" [order] LAYOUT, integer;
    JustifyContent "justify-content" [justify_content] LAYOUT, |i| boxes::justify(i, i.context.rtl, boxes::align_content);
    JustifyItems "justify-items" [justify_items] LAYOUT, |i| boxes::justify(i, i.context.rtl, boxes::align_items);
    JustifySelf "justify-self" [justify_self] LAYOUT, |i| boxes::justify(i, i.context.parent.is_rtl(), boxes::align_self);
    AlignContent "align-content" [align_content] LAYOUT, boxes::align_content;
    AlignItems "align-items" [align_items] LAYOUT, boxes::align_items;
    AlignSelf "align-self" [align_self] LAYOUT, boxes::align_self;
    RowGap "row-gap" [row_gap] LAYOUT, boxes::gap;
    ColumnGap "column-gap" [column_gap] LAYOUT, boxes::gap;
    GridTemplateColumns "grid-template-columns" [grid_template_columns] LAYOUT, grid::template;
    GridAutoColumns "grid-auto-columns" [grid_auto_columns] LAYOUT, grid::auto_tracks;
    GridTemplateRows "grid-template-rows" [grid_template_rows] LAYOUT, grid::template;
    GridAutoRows "grid-auto-rows" [grid_auto_rows] LAYOUT, grid::auto_tracks;
    GridTemplateAreas "grid-template-areas" [grid_template_areas] LAYOUT, grid::areas;
    GridAutoFlow "grid-auto-flow" [grid_auto_flow] LAYOUT, grid::auto_flow;
    GridRowStart "grid-row-start" [grid_row_start] LAYOUT, grid::line;
    GridRowEnd "grid-row-end" [grid_row_end] LAYOUT, grid::line;
    GridColumnStart "grid-column-start" [grid_column_start] LAYOUT, grid::line;
    GridColumnEnd "grid-column-end" [grid_column_end] LAYOUT, grid::line;
    TableLayout "table-layout" [table_layout] LAYOUT, Input::keyword;
    BorderCollapse "border-collapse" [border_collapse] INHERITED | LAYOUT, Input::keyword;
    BorderSpacing "border-spacing" [border_spacing] INHERITED | LAYOUT, |i| i.pair(positive_px);
    CaptionSide "caption-side" [caption_side] INHERITED | LAYOUT, Input::keyword;
    EmptyCells "empty-cells" [empty_cells] INHERITED, Input::keyword;

    BorderTopWidth "border-top-width" [border_width.top] LAYOUT | DECORATES, boxes::line_width;
    BorderRightWidth "border-right-width" [border_width.right] LAYOUT | DECORATES, boxes::line_width;
    BorderBottomWidth "border-bottom-width" [border_width.bottom] LAYOUT | DECORATES, boxes::line_width;
    BorderLeftWidth "border-left-width" [border_width.left] LAYOUT | DECORATES, boxes::line_width;
    BorderTopStyle "border-top-style" [border_style.top] LAYOUT | DECORATES, boxes::border_style;
    BorderRightStyle "border-right-style" [border_style.right] LAYOUT | DECORATES, boxes::border_style;
    BorderBottomStyle "border-bottom-style" [border_style.bottom] LAYOUT | DECORATES, boxes::border_style;
    BorderLeftStyle "border-left-style" [border_style.left] LAYOUT | DECORATES, boxes::border_style;
    BorderTopColor "border-top-color" [border_color.top] DECORATES, color;
    BorderRightColor "border-right-color" [border_color.right] DECORATES, color;
    BorderBottomColor "border-bottom-color" [border_color.bottom] DECORATES, color;
    BorderLeftColor "border-left-color" [border_color.left] DECORATES, color;
    BorderTopLeftRadius "border-top-left-radius" [border_radius.top_left] DECORATES, boxes::radius;
    BorderTopRightRadius "border-top-right-radius" [border_radius.top_right] DECORATES, boxes::radius;
    BorderBottomRightRadius "border-bottom-right-radius" [border_radius.bottom_right] DECORATES, boxes::radius;
    BorderBottomLeftRadius "border-bottom-left-radius" [border_radius.bottom_left] DECORATES, boxes::radius;
    BackgroundColor "background-color" [background_color] DECORATES, color;
    BackgroundImage "background-image" [background.image] DECORATES, |i| i.list(background::image);
    BackgroundPositionX "background-position-x" [background.x] PAINT, |i| i.list(background::position_x);
    BackgroundPositionY "background-position-y" [background.y] PAINT, |i| i.list(background::position_y);
    BackgroundSize "background-size" [background.size] PAINT, |i| i.list(background::size);
    BackgroundRepeat "background-repeat" [background.repeat] PAINT, |i| i.list(background::repeat);
    BackgroundOrigin "background-origin" [background.origin] PAINT, |i| i.list(background::origin);
    BackgroundClip "background-clip" [background.clip] PAINT, |i| i.list(Input::keyword);
    OutlineWidth "outline-width" [outline_width] PAINT, boxes::line_width;
    OutlineStyle "outline-style" [outline_style] PAINT, boxes::outline_style;
    OutlineColor "outline-color" [outline_color] PAINT, color;
    OutlineOffset "outline-offset" [outline_offset] PAINT, px;
    BoxShadow "box-shadow" [box_shadow] PAINT, effect::box_shadows;
    Opacity "opacity" [opacity] PAINT, number_or_percentage;
    Filter "filter" [filter] PAINT, effect::filters;
    BackdropFilter "backdrop-filter" [backdrop_filter] PAINT, effect::filters;
    ClipPath "clip-path" [clip_path] PAINT, effect::clip_path;
    MaskImage "mask-image" [mask.images.image] PAINT, |i| i.list(background::image);
    MaskPositionX "mask-position-x" [mask.images.x] PAINT, |i| i.list(background::position_x);
    MaskPositionY "mask-position-y" [mask.images.y] PAINT, |i| i.list(background::position_y);
    MaskSize "mask-size" [mask.images.size] PAINT, |i| i.list(background::size);
    MaskRepeat "mask-repeat" [mask.images.repeat] PAINT, |i| i.list(background::repeat);
    MaskOrigin "mask-origin" [mask.images.origin] PAINT, |i| i.list(background::origin);
    MaskClip "mask-clip" [mask.images.clip] PAINT, |i| i.list(background::origin);
    MaskMode "mask-mode" [mask.mode] PAINT, |i| i.list(Input::keyword);
    MaskComposite "mask-composite" [mask.composite] PAINT, |i| i.list(Input::keyword);
    ContainerType "container-type" [container_type] LAYOUT, Input::keyword;
    ContainerName "container-name" [container_name] PAINT, boxes::container_names;
    Isolation "isolation" [isolation] PAINT, Input::keyword;
    ObjectFit "object-fit" [object_fit] PAINT, Input::keyword;
    ObjectPosition "object-position" [object_position] PAINT, background::position;
    Transform "transform" [transform] PAINT, effect::transforms;
    TransformOrigin "transform-origin" [transform_origin] PAINT, background::transform_origin;
    Translate "translate" [translate] PAINT, effect::translate;
    Rotate "rotate" [rotate] PAINT, effect::rotate;
    Scale "scale" [scale] PAINT, effect::scale;
    BackfaceVisibility "backface-visibility" [backface_visibility] PAINT, Input::keyword;

    FontVariantNumeric "font-variant-numeric" [font_variant_numeric] INHERITED | LAYOUT, font::numeric;
    FontVariantLigatures "font-variant-ligatures" [font_variant_ligatures] INHERITED | LAYOUT, font::ligatures;
    FontFeatureSettings "font-feature-settings" [font_feature_settings] INHERITED | LAYOUT, font::feature_settings;
    FontKerning "font-kerning" [font_kerning] INHERITED | LAYOUT, Input::keyword;
    LetterSpacing "letter-spacing" [letter_spacing] INHERITED | LAYOUT, font::spacing;
    WordSpacing "word-spacing" [word_spacing] INHERITED | LAYOUT, font::spacing;
    UnicodeBidi "unicode-bidi" [unicode_bidi] LAYOUT, Input::keyword;
    TextAlign "text-align" [text_align] INHERITED | LAYOUT, font::align;
    TextAlignLast "text-align-last" [text_align_last] INHERITED | LAYOUT, |i| i.unless("auto", font::align);
    TextIndent "text-indent" [text_indent] INHERITED | LAYOUT, length;
    TextTransform "text-transform" [text_transform] INHERITED | LAYOUT, Input::keyword;
    WhiteSpaceCollapse "white-space-collapse" [white_space_collapse] INHERITED | LAYOUT, Input::keyword;
    TextWrapMode "text-wrap-mode" [text_wrap_mode] INHERITED | LAYOUT, Input::keyword;
    TextWrapStyle "text-wrap-style" [text_wrap_style] INHERITED | LAYOUT, Input::keyword;
    OverflowWrap "overflow-wrap" [overflow_wrap] INHERITED | LAYOUT, Input::keyword;
    WordBreak "word-break" [word_break] INHERITED | LAYOUT, Input::keyword;
    ListStylePosition "list-style-position" [list_style_position] INHERITED | LAYOUT, Input::keyword;
    TextOverflow "text-overflow" [text_overflow] LAYOUT, Input::keyword;
    TabSize "tab-size" [tab_size] INHERITED | LAYOUT, font::tab_size;
    LineBreak "line-break" [line_break] INHERITED | LAYOUT, Input::keyword;
    Hyphens "hyphens" [hyphens] INHERITED | LAYOUT, Input::keyword;
    LineClamp "line-clamp" [line_clamp] LAYOUT, font::line_clamp;
    VerticalAlign "vertical-align" [vertical_align] LAYOUT, font::vertical_align;
    TextDecorationLine "text-decoration-line" [text_decoration_line] PAINT, font::decoration_lines;
    TextDecorationStyle "text-decoration-style" [text_decoration_style] PAINT, Input::keyword;
    TextDecorationColor "text-decoration-color" [text_decoration_color] PAINT, color;
    TextDecorationThickness "text-decoration-thickness" [text_decoration_thickness] PAINT, font::decoration_length;
    TextUnderlineOffset "text-underline-offset" [text_underline_offset] INHERITED, font::decoration_length;
    TextShadow "text-shadow" [text_shadow] INHERITED, effect::text_shadows;
    TextFillColor "-webkit-text-fill-color" [text_fill_color] INHERITED, |i| color(i).map(Some);
    ListStyleType "list-style-type" [private.marker] INHERITED | LAYOUT, content::marker;
    Content "content" [private.content] LAYOUT, content::content;
    CounterReset "counter-reset" [private.counter_reset] LAYOUT, |i| content::counters(i, 0);
    CounterIncrement "counter-increment" [private.counter_increment] LAYOUT, |i| content::counters(i, 1);
    CounterSet "counter-set" [private.counter_set] LAYOUT, |i| content::counters(i, 0);

    Appearance "appearance" [appearance] LAYOUT, Input::keyword;
    AccentColor "accent-color" [accent_color] INHERITED, |i| i.unless("auto", color);
    CaretColor "caret-color" [caret_color] INHERITED, |i| i.unless("auto", color);
    ScrollbarColor "scrollbar-color" [scrollbar_color] INHERITED, |i| i.unless("auto", |i| Some((color(i)?, color(i)?)));
    ScrollbarWidth "scrollbar-width" [scrollbar_width] PAINT, Input::keyword;
    Cursor "cursor" [cursor] INHERITED, Input::keyword;
    PointerEvents "pointer-events" [pointer_events] INHERITED, Input::keyword;
    UserSelect "user-select" [user_select] INHERITED, Input::keyword;
    Resize "resize" [resize] PAINT, Input::keyword;
    OverscrollBehaviorX "overscroll-behavior-x" [overscroll_behavior_x] PAINT, Input::keyword;
    OverscrollBehaviorY "overscroll-behavior-y" [overscroll_behavior_y] PAINT, Input::keyword;
    Fill "fill" [private.svg.fill] INHERITED, svg::paint;
    FillOpacity "fill-opacity" [private.svg.fill_opacity] INHERITED, svg::opacity;
    FillRule "fill-rule" [private.svg.fill_rule] INHERITED, |i| svg::one_of(i, &["nonzero", "evenodd"]);
    StopColor "stop-color" [private.svg.stop_color] PAINT, |i| color(i).map(Some);
    StopOpacity "stop-opacity" [private.svg.stop_opacity] PAINT, svg::opacity;
    TextAnchor "text-anchor" [private.svg.text_anchor] INHERITED, |i| svg::one_of(i, &["start", "middle", "end"]);
    DominantBaseline "dominant-baseline" [private.svg.baseline] INHERITED, |i| svg::one_of(i, &["auto", "middle", "central", "hanging"]);
    Stroke "stroke" [private.svg.stroke] INHERITED, svg::paint;
    StrokeOpacity "stroke-opacity" [private.svg.stroke_opacity] INHERITED, svg::opacity;
    StrokeDasharray "stroke-dasharray" [private.svg.dashes] INHERITED, svg::dashes;
    StrokeDashoffset "stroke-dashoffset" [private.svg.dash_offset] INHERITED, svg::offset;
    StrokeWidth "stroke-width" [stroke_width] INHERITED, |i| svg::width(i).map(Some);
    StrokeLinecap "stroke-linecap" [stroke_linecap] INHERITED, |i| i.keyword().map(Some);
    StrokeLinejoin "stroke-linejoin" [stroke_linejoin] INHERITED, |i| i.keyword().map(Some);
    ViewTransitionName "view-transition-name" [view_transition_name] PAINT, |i| i.unless("none", Input::name);

    TransitionProperty "transition-property" [private.transition.property] TIMING, |i| i.list(motion::transition_property);
    TransitionDuration "transition-duration" [private.transition.duration] TIMING, |i| i.list(positive_time);
    TransitionTimingFunction "transition-timing-function" [private.transition.easing] TIMING, |i| i.list(motion::easing);
    TransitionDelay "transition-delay" [private.transition.delay] TIMING, |i| i.list(time);
    TransitionBehavior "transition-behavior" [private.transition.behavior] TIMING, |i| i.list(Input::keyword);
    AnimationName "animation-name" [private.animation.name] TIMING, |i| i.list(motion::animation_name);
    AnimationDuration "animation-duration" [private.animation.duration] TIMING, |i| i.list(positive_time);
    AnimationTimingFunction "animation-timing-function" [private.animation.easing] TIMING, |i| i.list(motion::easing);
    AnimationDelay "animation-delay" [private.animation.delay] TIMING, |i| i.list(time);
    AnimationIterationCount "animation-iteration-count" [private.animation.iterations] TIMING, |i| i.list(motion::iterations);
    AnimationDirection "animation-direction" [private.animation.direction] TIMING, |i| i.list(Input::keyword);
    AnimationFillMode "animation-fill-mode" [private.animation.fill] TIMING, |i| i.list(Input::keyword);
    AnimationPlayState "animation-play-state" [private.animation.play] TIMING, |i| i.list(Input::keyword);
}
