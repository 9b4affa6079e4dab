//! Which elements and attributes are supported, ignored or refused.

pub enum Standing {
    Supported,
    /// With the reason.
    Refused(&'static str),
    Unsupported,
    /// It has its box, but only a script could draw in it.
    Blank,
}

pub fn element(tag: &str) -> Standing {
    match tag {
        "script" => Standing::Refused("scripts do not run here; put behaviour in the bindings"),
        "iframe" | "frame" | "frameset" | "fencedframe" | "object" | "embed" | "applet" => {
            Standing::Refused("an interface cannot embed other documents")
        }
        "base" => Standing::Refused("addresses are always relative to the interface's folder"),
        "canvas" => Standing::Blank,
        _ if tag.contains('-') || ELEMENTS.contains(&tag) => Standing::Supported,
        _ => Standing::Unsupported,
    }
}

/// What to do instead, for an attribute that has an effect in a browser and none here.
pub fn ignored_attribute(tag: &str, name: &str, value: &str) -> Option<&'static str> {
    let is = |word: &str| value.eq_ignore_ascii_case(word);
    Some(match (tag, name) {
        ("td" | "th", "align") if matches!(value, "left" | "center" | "right") => return None,
        ("td" | "th" | "tr" | "thead" | "tbody" | "tfoot", "valign")
            if matches!(value, "top" | "middle" | "bottom" | "baseline") =>
        {
            return None;
        }
        (_, "align" | "valign" | "bgcolor" | "background" | "nowrap" | "hspace" | "vspace")
        | ("img", "border")
        | ("table", "rules" | "frame")
        | ("hr", "size" | "width" | "color" | "noshade") => "use CSS",
        (_, "contenteditable") if !is("false") => "use `<textarea>`",
        (_, "draggable") if is("true") => "dragging is not supported",
        (_, "accesskey" | "is") | ("template", "shadowrootmode") | ("a", "download" | "ping") => {
            "it has no effect here"
        }
        ("img", "srcset" | "usemap") => "only `src` is used",
        ("form", "action") | (_, "formaction") => "bind the form's `Submit` event",
        ("input", "accept") => "GPUI's file dialog has no filter, so check the paths in a handler",
        ("input", "list") => "it has no effect here",
        ("input", "type") if !INPUT_TYPES.iter().any(|known| is(known)) => {
            "the field takes plain text"
        }
        _ => return foreign_attribute(name),
    })
}

/// What to do instead, for an attribute of React, Vue, Angular, Svelte, Alpine or htmx. The parser
/// has put it in lower case.
pub fn foreign_attribute(name: &str) -> Option<&'static str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|it| name.starts_with(it));
    // A custom element may have attributes of its own such as `x-axis`.
    const DIRECTIVES: [&str; 11] = [
        "bind", "data", "else", "for", "html", "if", "init", "model", "on", "show", "text",
    ];
    let mut words = name.split(['-', ':', '.']);
    let is_directive = matches!(words.next(), Some("v" | "x"))
        && words.next().is_some_and(|it| DIRECTIVES.contains(&it));
    Some(match name {
        "classname" => "write `class`",
        "htmlfor" => "write `for`",
        "defaultvalue" => "write `value`",
        "defaultchecked" => "write `checked`",
        _ if starts(&["@", "(", "on:", "v-on:", "x-on:", "hx-"]) => {
            "it is another framework's, so bind the event in the bindings"
        }
        _ if is_directive || starts(&[":", "[", "*ng", "ng-", "bind:", "class:"]) => {
            "it is another framework's, so use the bindings"
        }
        _ => return None,
    })
}

pub const INPUT_TYPES: &[&str] = &[
    "",
    "text",
    "password",
    "search",
    "email",
    "url",
    "tel",
    "number",
    "checkbox",
    "radio",
    "range",
    "button",
    "submit",
    "reset",
    "hidden",
    "date",
    "time",
    "datetime-local",
    "month",
    "color",
    "file",
];

/// The commonest come first.
#[rustfmt::skip]
pub const ELEMENTS: &[&str] = &[
    "div", "span", "p", "li", "a", "td", "button", "html", "head", "title", "meta", "link", "style",
    "body", "template", "noscript", "h1", "h2", "h3", "h4", "h5", "h6", "hgroup", "header",
    "footer", "main", "nav", "section", "article", "aside", "address", "search", "blockquote",
    "pre", "figure", "figcaption", "hr", "br", "wbr", "center", "ul", "ol", "menu", "dl", "dt",
    "dd", "b", "strong", "i", "em", "u", "s", "del", "ins", "small", "big", "sub", "sup", "mark",
    "code", "kbd", "samp", "tt", "var", "cite", "dfn", "abbr", "q", "time", "data", "bdi", "bdo", "img",
    "picture", "svg", "table", "caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "th",
    "form", "fieldset", "legend", "label", "input", "textarea", "select", "optgroup", "option",
    "progress", "meter", "output", "details", "summary", "dialog",
];
