//! The values that are one word of a few. Each type's first variant is its initial value.

/// A type that is read from an identifier.
pub(crate) trait Keyword: Sized + Copy + 'static {
    const WORDS: &[(&str, Self)];

    fn from_word(word: &str) -> Option<Self> {
        let mut words = Self::WORDS.iter();
        words
            .find(|(w, _)| w.eq_ignore_ascii_case(word))
            .map(|w| w.1)
    }
}

macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident {
        $first:ident $($first_word:literal)+ $(, $variant:ident $($word:literal)+)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            #[default]
            $first,
            $($variant,)*
        }

        impl Keyword for $name {
            const WORDS: &[(&str, Self)] =
                &[$(($first_word, Self::$first),)+ $($(($word, Self::$variant),)+)*];
        }
    )*};
}

keywords! {
    Display {
        Inline "inline", None "none", Contents "contents", Block "block",
        FlowRoot "flow-root" "-webkit-box", InlineBlock "inline-block" "-webkit-inline-box",
        ListItem "list-item", Flex "flex" "-webkit-flex", InlineFlex "inline-flex" "-webkit-inline-flex",
        Grid "grid",
        InlineGrid "inline-grid", Table "table", InlineTable "inline-table",
        TableRowGroup "table-row-group", TableHeaderGroup "table-header-group",
        TableFooterGroup "table-footer-group", TableRow "table-row", TableCell "table-cell",
        TableColumnGroup "table-column-group", TableColumn "table-column",
        TableCaption "table-caption"
    }
    Position {
        Static "static", Relative "relative", Absolute "absolute", Fixed "fixed",
        Sticky "sticky" "-webkit-sticky"
    }
    Float { None "none", Left "left", Right "right" }
    Clear { None "none", Left "left", Right "right", Both "both" }
    BoxSizing { ContentBox "content-box", BorderBox "border-box" }
    Overflow {
        Visible "visible", Hidden "hidden", Clip "clip", Scroll "scroll", Auto "auto" "overlay"
    }
    Visibility { Visible "visible", Hidden "hidden", Collapse "collapse" }
    FlexDirection {
        Row "row", RowReverse "row-reverse", Column "column", ColumnReverse "column-reverse"
    }
    FlexWrap { NoWrap "nowrap", Wrap "wrap", WrapReverse "wrap-reverse" }
    /// For all six alignment properties. Only `align-self` and `justify-self` can be `Auto`.
    Align {
        Normal "normal", Auto "auto", Stretch "stretch", Start "start", End "end",
        SelfStart "self-start", SelfEnd "self-end", LastBaseline "last baseline",
        FlexStart "flex-start", FlexEnd "flex-end", Center "center",
        Baseline "baseline", SpaceBetween "space-between", SpaceAround "space-around",
        SpaceEvenly "space-evenly", SafeCenter "safe center", SafeEnd "safe end",
        SafeFlexStart "safe flex-start", SafeFlexEnd "safe flex-end"
    }
    TableLayout { Auto "auto", Fixed "fixed" }
    BorderCollapse { Separate "separate", Collapse "collapse" }
    EmptyCells { Show "show", Hide "hide" }
    BackfaceVisibility { Visible "visible", Hidden "hidden" }
    CaptionSide { Top "top", Bottom "bottom" }
    /// Only an outline can be `Auto`, which is the focus ring.
    BorderStyle {
        None "none", Hidden "hidden", Solid "solid", Dashed "dashed", Dotted "dotted",
        Double "double", Groove "groove", Ridge "ridge", Inset "inset", Outset "outset", Auto "auto"
    }
    ContainerType { Normal "normal", InlineSize "inline-size" }
    Isolation { Auto "auto", Isolate "isolate" }
    /// Only `background-clip` can be `Text`.
    BackgroundBox {
        BorderBox "border-box", PaddingBox "padding-box", ContentBox "content-box", Text "text"
    }
    MaskMode { Alpha "match-source" "alpha", Luminance "luminance" }
    /// The second word of each is that of `-webkit-mask-composite`.
    MaskComposite {
        Add "add" "source-over", Subtract "subtract" "source-out", Intersect "intersect" "source-in",
        Exclude "exclude" "xor"
    }
    Repeat { Repeat "repeat", NoRepeat "no-repeat", Space "space", Round "round" }
    ObjectFit { Fill "fill", Contain "contain", Cover "cover", None "none", ScaleDown "scale-down" }
    RadialExtent {
        FarthestCorner "farthest-corner", FarthestSide "farthest-side",
        ClosestCorner "closest-corner", ClosestSide "closest-side"
    }
    FontStyle { Normal "normal", Italic "italic" "oblique" }
    FontKerning { Normal "auto" "normal", None "none" }
    /// `WebkitCenter`, of `<center>` and `<caption>`, also centres child blocks.
    TextAlign {
        Start "start", End "end", Left "left", Right "right", Center "center", Justify "justify",
        WebkitCenter "-webkit-center"
    }
    TextDirection { Ltr "ltr", Rtl "rtl" }
    UnicodeBidi {
        Normal "normal", Embed "embed", Isolate "isolate", Override "bidi-override",
        IsolateOverride "isolate-override", Plaintext "plaintext"
    }
    TextTransform {
        None "none", Uppercase "uppercase", Lowercase "lowercase", Capitalize "capitalize"
    }
    TextOverflow { Clip "clip", Ellipsis "ellipsis" }
    WhiteSpaceCollapse {
        Collapse "collapse", Preserve "preserve", PreserveBreaks "preserve-breaks",
        BreakSpaces "break-spaces"
    }
    TextWrapMode { Wrap "wrap", NoWrap "nowrap" }
    TextWrapStyle { Auto "auto" "stable", Balance "balance", Pretty "pretty" }
    LineBreak { Normal "auto" "normal", Loose "loose", Strict "strict", Anywhere "anywhere" }
    Hyphens { Manual "manual", None "none" }
    OverflowWrap { Normal "normal", BreakWord "break-word", Anywhere "anywhere" }
    WordBreak { Normal "normal", BreakAll "break-all", KeepAll "keep-all", BreakWord "break-word" }
    DecorationStyle {
        Solid "solid", Double "double", Dotted "dotted", Dashed "dashed", Wavy "wavy"
    }
    /// A string, as in `list-style-type: "- "`, arrives as the `content` of `::marker`.
    ListStyleType {
        Disc "disc", None "none", Circle "circle", Square "square", Decimal "decimal",
        DecimalLeadingZero "decimal-leading-zero", LowerAlpha "lower-alpha" "lower-latin",
        UpperAlpha "upper-alpha" "upper-latin", LowerRoman "lower-roman", UpperRoman "upper-roman",
        DisclosureOpen "disclosure-open", DisclosureClosed "disclosure-closed"
    }
    ListStylePosition { Outside "outside", Inside "inside" }
    Appearance { None "none", Auto "auto" "button" "textfield" "menulist" "checkbox" "radio" }
    ScrollbarWidth { Auto "auto", Thin "thin", None "none" }
    Cursor {
        Auto "auto", Default "default", None "none", Pointer "pointer", Text "text",
        VerticalText "vertical-text", Crosshair "crosshair" "cell", Move "move" "all-scroll",
        Grab "grab", Grabbing "grabbing", NotAllowed "not-allowed" "no-drop",
        Wait "wait" "progress", Help "help", ContextMenu "context-menu", Alias "alias", Copy "copy",
        ColResize "col-resize", RowResize "row-resize", EwResize "ew-resize" "e-resize" "w-resize",
        NsResize "ns-resize" "n-resize" "s-resize", NeswResize "nesw-resize" "ne-resize" "sw-resize",
        NwseResize "nwse-resize" "nw-resize" "se-resize", ZoomIn "zoom-in", ZoomOut "zoom-out"
    }
    PointerEvents { Auto "auto" "all", None "none" }
    UserSelect { Auto "auto", None "none", Text "text", All "all" }
    Resize { None "none", Both "both", Horizontal "horizontal", Vertical "vertical" }
    Overscroll { Auto "auto", Contain "contain" "none" }
    TransitionBehavior { Normal "normal", AllowDiscrete "allow-discrete" }
    Direction {
        Normal "normal", Reverse "reverse", Alternate "alternate",
        AlternateReverse "alternate-reverse"
    }
    FillMode { None "none", Forwards "forwards", Backwards "backwards", Both "both" }
    PlayState { Running "running", Paused "paused" }
    LineCap { Butt "butt", Round "round", Square "square" }
    LineJoin { Miter "miter", Round "round", Bevel "bevel" }
}

impl Align {
    const SAFE: [(Self, Self); 4] = [
        (Self::Center, Self::SafeCenter),
        (Self::End, Self::SafeEnd),
        (Self::FlexStart, Self::SafeFlexStart),
        (Self::FlexEnd, Self::SafeFlexEnd),
    ];

    /// The same after `safe`, which gives way to `start` for what overflows.
    pub(crate) fn safe(self) -> Option<Self> {
        let align = self.for_item(false);
        let pair = Self::SAFE.iter().find(|pair| pair.0 == align);
        pair.map(|pair| pair.1)
            .or((align == Self::Start).then_some(self))
    }

    /// In the container's terms, for an item whose own direction may be `opposed` to it.
    pub fn for_item(self, opposed: bool) -> Self {
        match (self, opposed) {
            (Self::SelfStart, false) | (Self::SelfEnd, true) => Self::Start,
            (Self::SelfStart, true) | (Self::SelfEnd, false) => Self::End,
            _ => self,
        }
    }

    /// The nearest of the basic values: without `safe` or `self-`, and `end` for `last baseline`.
    pub fn plain(self) -> Self {
        let pair = Self::SAFE.iter().find(|pair| pair.1 == self);
        match self {
            Self::LastBaseline => Self::End,
            _ => pair.map_or(self.for_item(false), |pair| pair.0),
        }
    }

    pub fn is_safe(self) -> bool {
        Self::SAFE.iter().any(|pair| pair.1 == self)
    }
}
