//! Computed styles: what layout and paint read. Font- and viewport-relative units, variables and
//! `currentColor` are resolved, and motion is applied.

mod decoration;
mod grid;
mod keywords;
mod length;
mod timing;
mod transform;

pub use decoration::*;
pub use grid::*;
pub use keywords::*;
pub use length::*;
pub use timing::*;
pub use transform::*;

use crate::{
    color::Color,
    css::{
        value::{
            content::{Marker, Piece},
            svg::SvgStyle,
        },
        variables::Variables,
    },
    geometry::{Corners, Sides},
};
use std::{rc::Rc, sync::Arc};

/// A list that is cheap to clone, and free when empty.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T>(Option<Rc<[T]>>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or(&[])
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self((!items.is_empty()).then(|| items.into()))
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T: Clone> List<T> {
    /// Lists that go with another, as `background-size` goes with `background-image`, repeat.
    pub(crate) fn cycled(&self, index: usize) -> Option<T> {
        self.get(index.checked_rem(self.len())?).cloned()
    }
}

/// Each field is the CSS property of the same name. `Default` gives the initial values.
#[derive(Clone, Debug, PartialEq)]
pub struct ComputedStyle {
    /// Already blockified for the root, floats, absolute boxes, and flex and grid items.
    pub display: Display,
    /// Whether `display` was inline-level before that.
    pub was_inline: bool,
    pub position: Position,
    pub float: Float,
    pub clear: Clear,
    pub box_sizing: BoxSizing,
    /// `None` is `auto`, here and in `margin` and `z_index`.
    pub inset: Sides<Option<Length>>,
    pub margin: Sides<Option<Length>>,
    pub z_index: Option<i32>,
    pub padding: Sides<Length>,
    pub width: Dimension,
    pub height: Dimension,
    pub min_width: Dimension,
    pub min_height: Dimension,
    /// `Auto` is `none`.
    pub max_width: Dimension,
    pub max_height: Dimension,
    /// Width over height.
    pub aspect_ratio: Option<f32>,
    /// When one axis scrolls, the other is no longer `Visible` or `Clip`.
    pub overflow_x: Overflow,
    pub overflow_y: Overflow,
    pub visibility: Visibility,

    pub flex_direction: FlexDirection,
    pub flex_wrap: FlexWrap,
    pub flex_grow: f32,
    pub flex_shrink: f32,
    /// `content` is `MaxContent`.
    pub flex_basis: Dimension,
    pub order: i32,
    pub justify_content: Align,
    pub justify_items: Align,
    pub justify_self: Align,
    pub align_content: Align,
    pub align_items: Align,
    pub align_self: Align,
    pub row_gap: Length,
    pub column_gap: Length,
    /// Whether the column gap, and the row gap, is `normal`, which in a subgrid is the parent's.
    pub normal_gaps: [bool; 2],

    pub grid_template_columns: Tracks,
    pub grid_template_rows: Tracks,
    pub grid_template_areas: GridAreas,
    /// Empty is `auto`.
    pub grid_auto_columns: List<TrackSize>,
    pub grid_auto_rows: List<TrackSize>,
    pub grid_auto_flow: GridAutoFlow,
    pub grid_row_start: GridLine,
    pub grid_row_end: GridLine,
    pub grid_column_start: GridLine,
    pub grid_column_end: GridLine,

    pub table_layout: TableLayout,
    pub border_collapse: BorderCollapse,
    /// Horizontal, then vertical.
    pub border_spacing: (f32, f32),
    pub caption_side: CaptionSide,
    pub empty_cells: EmptyCells,

    /// Snapped to device pixels, and zero where the style is `None` or `Hidden`.
    pub border_width: Sides<f32>,
    pub border_style: Sides<BorderStyle>,
    pub border_color: Sides<Color>,
    /// Horizontal, then vertical.
    pub border_radius: Corners<(Length, Length)>,
    /// Zero where the style is `None`.
    pub outline_width: f32,
    pub outline_style: BorderStyle,
    pub outline_color: Color,
    pub outline_offset: f32,
    /// The first lies on top.
    pub box_shadow: List<Shadow>,
    pub opacity: f32,
    pub filter: List<Filter>,
    pub backdrop_filter: List<Filter>,
    pub clip_path: Option<Rc<ClipPath>>,
    pub isolation: Isolation,
    pub container_type: ContainerType,
    pub container_name: List<Rc<str>>,
    pub background_color: Color,
    /// See [`ComputedStyle::background_layers`].
    pub background: Background,
    /// See [`ComputedStyle::mask_layers`].
    pub mask: Mask,
    pub object_fit: ObjectFit,
    pub object_position: (Length, Length),

    /// See [`ComputedStyle::matrix`].
    pub transform: List<Transform>,
    pub transform_origin: (Length, Length),
    pub translate: Option<(Length, Length)>,
    /// Degrees, clockwise.
    pub rotate: Option<f32>,
    pub scale: Option<(f32, f32)>,
    pub backface_visibility: BackfaceVisibility,

    pub color: Color,
    /// Where it is set, glyphs have this colour in place of `color`.
    pub text_fill_color: Option<Color>,
    /// Generic families have their CSS names. The initial value is `serif`.
    pub font_family: Arc<[Arc<str>]>,
    pub font_size: f32,
    pub font_weight: f32,
    pub font_style: FontStyle,
    /// As OpenType features. See [`ComputedStyle::font_features`].
    pub font_variant_numeric: List<([u8; 4], u32)>,
    pub font_variant_ligatures: List<([u8; 4], u32)>,
    pub font_feature_settings: List<([u8; 4], u32)>,
    pub font_kerning: FontKerning,
    pub line_height: LineHeight,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    pub direction: TextDirection,
    pub unicode_bidi: UnicodeBidi,
    pub text_align: TextAlign,
    /// `None` is `auto`.
    pub text_align_last: Option<TextAlign>,
    pub text_indent: Length,
    pub text_transform: TextTransform,
    pub text_overflow: TextOverflow,
    /// `white-space` sets this and `text_wrap_mode`.
    pub white_space_collapse: WhiteSpaceCollapse,
    pub text_wrap_mode: TextWrapMode,
    pub text_wrap_style: TextWrapStyle,
    pub overflow_wrap: OverflowWrap,
    pub word_break: WordBreak,
    pub line_break: LineBreak,
    pub hyphens: Hyphens,
    pub tab_size: TabSize,
    /// `display: -webkit-box` is `FlowRoot`, so this applies to block containers.
    pub line_clamp: Option<u32>,
    pub vertical_align: VerticalAlign,
    /// This box's own. Decorations reach the text of descendants without being inherited.
    pub text_decoration_line: DecorationLines,
    pub text_decoration_style: DecorationStyle,
    pub text_decoration_color: Color,
    /// `None` is `auto`, here and in the offset.
    pub text_decoration_thickness: Option<f32>,
    pub text_underline_offset: Option<f32>,
    pub text_shadow: List<Shadow>,
    pub list_style_type: ListStyleType,
    pub list_style_position: ListStylePosition,
    /// Of `::before`, `::after` and `::marker`, with `attr()` and counters filled in.
    pub content: Option<Rc<str>>,

    pub appearance: Appearance,
    /// Whether the author set a background or a border, which takes a control's native look away.
    pub author_decorated: bool,
    /// `None` is `auto`, here and in `caret_color` and `scrollbar_color`.
    pub accent_color: Option<Color>,
    pub caret_color: Option<Color>,
    /// The thumb, then the track.
    pub scrollbar_color: Option<(Color, Color)>,
    pub scrollbar_width: ScrollbarWidth,
    /// Whether the used `color-scheme` is dark.
    pub dark: bool,
    pub cursor: Cursor,
    pub pointer_events: PointerEvents,
    pub user_select: UserSelect,
    pub resize: Resize,
    pub overscroll_behavior_x: Overscroll,
    pub overscroll_behavior_y: Overscroll,
    /// For inline SVG. `None` when no rule sets it, and transparent for `none`.
    pub fill: Option<Color>,
    pub stroke: Option<Color>,
    pub stroke_width: Option<f32>,
    pub stroke_linecap: Option<LineCap>,
    pub stroke_linejoin: Option<LineJoin>,
    pub view_transition_name: Option<Rc<str>>,

    pub(crate) private: Private,
}

/// What only the cascade and motion read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Private {
    pub variables: Variables,
    pub root_font_size: f32,
    /// Whether the font size comes from a keyword, through relative sizes only.
    pub keyword_sized: bool,
    /// Whether the children are flex or grid items.
    pub has_items: bool,
    /// Whether `inherit` was given to a property that does not inherit of itself.
    pub inherits_more: bool,
    /// The border colours that are `currentColor`, which `inherit` hands on as the keyword.
    pub current_borders: [bool; 4],
    pub svg: SvgStyle,
    pub marker: Marker,
    pub content: List<Piece>,
    pub counter_reset: List<(Rc<str>, i32)>,
    pub counter_increment: List<(Rc<str>, i32)>,
    pub counter_set: List<(Rc<str>, i32)>,
    pub transition: TransitionLists,
    pub animation: AnimationLists,
}

impl Default for Private {
    fn default() -> Self {
        Self {
            variables: Variables::default(),
            root_font_size: 16.,
            keyword_sized: true,
            has_items: false,
            inherits_more: false,
            current_borders: [true; 4],
            svg: SvgStyle::default(),
            marker: Marker::Kind(ListStyleType::Disc),
            content: List::default(),
            counter_reset: List::default(),
            counter_increment: List::default(),
            counter_set: List::default(),
            transition: TransitionLists::default(),
            animation: AnimationLists::default(),
        }
    }
}

impl ComputedStyle {
    pub(crate) fn initial() -> Rc<Self> {
        thread_local!(static INITIAL: Rc<ComputedStyle> = Rc::default());
        INITIAL.with(Rc::clone)
    }

    pub fn is_rtl(&self) -> bool {
        self.direction == TextDirection::Rtl
    }

    pub fn font_features(&self) -> Vec<([u8; 4], u32)> {
        let kerning = (self.font_kerning == FontKerning::None).then_some((*b"kern", 0));
        let lists = [
            &self.font_variant_ligatures,
            &self.font_variant_numeric,
            &self.font_feature_settings,
        ];
        let listed = lists.into_iter().flat_map(|list| list.iter().copied());
        kerning.into_iter().chain(listed).collect()
    }
}

pub(crate) fn sides<T: Clone>(value: T) -> Sides<T> {
    Sides {
        top: value.clone(),
        right: value.clone(),
        bottom: value.clone(),
        left: value,
    }
}

impl Default for ComputedStyle {
    fn default() -> Self {
        fn initial<T: Default>() -> T {
            T::default()
        }
        let centre = (Length::percent(50.), Length::percent(50.));
        Self {
            display: initial(),
            position: initial(),
            float: initial(),
            clear: initial(),
            box_sizing: initial(),
            inset: initial(),
            margin: sides(Some(Length::ZERO)),
            z_index: None,
            padding: initial(),
            width: initial(),
            height: initial(),
            min_width: initial(),
            min_height: initial(),
            max_width: initial(),
            max_height: initial(),
            aspect_ratio: None,
            overflow_x: initial(),
            overflow_y: initial(),
            visibility: initial(),
            flex_direction: initial(),
            flex_wrap: initial(),
            flex_grow: 0.,
            flex_shrink: 1.,
            flex_basis: initial(),
            order: 0,
            justify_content: Align::Normal,
            justify_items: Align::Normal,
            justify_self: Align::Auto,
            align_content: Align::Normal,
            align_items: Align::Normal,
            align_self: Align::Auto,
            row_gap: initial(),
            column_gap: initial(),
            normal_gaps: [true; 2],
            grid_template_columns: initial(),
            grid_template_rows: initial(),
            grid_template_areas: initial(),
            grid_auto_columns: initial(),
            grid_auto_rows: initial(),
            grid_auto_flow: initial(),
            grid_row_start: initial(),
            grid_row_end: initial(),
            grid_column_start: initial(),
            grid_column_end: initial(),
            table_layout: initial(),
            border_collapse: initial(),
            border_spacing: (0., 0.),
            caption_side: initial(),
            empty_cells: initial(),
            border_width: sides(0.),
            border_style: initial(),
            border_color: sides(Color::BLACK),
            border_radius: initial(),
            outline_width: 0.,
            outline_style: initial(),
            outline_color: Color::BLACK,
            outline_offset: 0.,
            box_shadow: initial(),
            opacity: 1.,
            isolation: initial(),
            container_type: initial(),
            container_name: initial(),
            background_color: Color::TRANSPARENT,
            background: initial(),
            mask: initial(),
            object_fit: initial(),
            object_position: centre.clone(),
            transform: initial(),
            transform_origin: centre,
            translate: None,
            rotate: None,
            scale: None,
            backface_visibility: initial(),
            color: Color::BLACK,
            font_family: Arc::new(["serif".into()]),
            font_size: 16.,
            font_weight: 400.,
            font_style: initial(),
            font_variant_numeric: initial(),
            font_variant_ligatures: initial(),
            font_feature_settings: initial(),
            font_kerning: initial(),
            line_height: initial(),
            letter_spacing: 0.,
            word_spacing: 0.,
            direction: initial(),
            unicode_bidi: initial(),
            text_align: initial(),
            text_align_last: None,
            text_indent: initial(),
            text_transform: initial(),
            text_overflow: initial(),
            white_space_collapse: initial(),
            text_wrap_mode: initial(),
            text_wrap_style: initial(),
            overflow_wrap: initial(),
            word_break: initial(),
            line_break: initial(),
            hyphens: initial(),
            tab_size: TabSize::Spaces(8.),
            line_clamp: None,
            vertical_align: initial(),
            text_decoration_line: initial(),
            text_decoration_style: initial(),
            text_decoration_color: Color::BLACK,
            text_decoration_thickness: None,
            text_underline_offset: None,
            text_shadow: initial(),
            list_style_type: initial(),
            list_style_position: initial(),
            content: None,
            appearance: initial(),
            author_decorated: false,
            accent_color: None,
            caret_color: None,
            scrollbar_color: None,
            scrollbar_width: initial(),
            dark: false,
            cursor: initial(),
            pointer_events: initial(),
            user_select: initial(),
            resize: initial(),
            overscroll_behavior_x: initial(),
            overscroll_behavior_y: initial(),
            fill: None,
            stroke: None,
            stroke_width: None,
            stroke_linecap: None,
            stroke_linejoin: None,
            view_transition_name: None,
            was_inline: true,
            filter: initial(),
            backdrop_filter: initial(),
            clip_path: None,
            text_fill_color: None,
            private: initial(),
        }
    }
}
