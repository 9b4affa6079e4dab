//! Roles: AccessKit's under their ARIA names, and those that an element's behaviour implies.

use super::{Element, Layer};
use std::borrow::Cow;

pub type Role = Cow<'static, str>;

/// Nothing for a role that says nothing.
pub fn declared(element: &Element) -> Option<Role> {
    let name = element.semantics.as_ref()?.role.as_deref()?;
    Some(Cow::Borrowed(match name {
        "GenericContainer" | "Unknown" => return None,
        "Button" | "DefaultButton" | "DisclosureTriangle" => "button",
        "Label" => "text",
        "TextInput" | "MultilineTextInput" | "PasswordInput" | "EmailInput" | "UrlInput"
        | "PhoneNumberInput" | "DateInput" | "DateTimeInput" | "TimeInput" | "WeekInput"
        | "MonthInput" => "textbox",
        "SearchInput" => "searchbox",
        "NumberInput" => "spinbutton",
        "EditableComboBox" => "combobox",
        "RadioButton" => "radio",
        "ListBoxOption" | "MenuListOption" => "option",
        "MenuListPopup" => "listbox",
        "ProgressIndicator" => "progressbar",
        "Splitter" => "separator",
        other => return Some(other.to_lowercase().into()),
    }))
}

/// Whether the declared role is that of a text field.
pub fn declares_field(element: &Element) -> bool {
    let role = element.semantics.as_ref().and_then(|s| s.role.as_deref());
    role.is_some_and(|role| role.ends_with("Input") || role == "EditableComboBox")
}

/// The role of an element that declares none, as far as its type and layer tell.
pub fn of_kind(element: &Element) -> Option<&'static str> {
    match element.layer {
        Some(Layer::Tooltip) => return Some("tooltip"),
        Some(Layer::Prompt) => return Some("dialog"),
        _ => {}
    }
    let kind = element
        .kind
        .strip_prefix("gpui::elements::")?
        .trim_end_matches('>');
    match kind.rsplit(':').next()? {
        "UniformList" | "List" => Some("list"),
        "Img" => Some("image"),
        "Svg" if element.id.is_some() => Some("image"),
        _ => None,
    }
}

/// Whether a person operates things of this role.
pub fn is_control(role: &str) -> bool {
    takes_outer_label(role)
        || matches!(
            role,
            "button"
                | "link"
                | "tab"
                | "option"
                | "treeitem"
                | "menuitem"
                | "menuitemcheckbox"
                | "menuitemradio"
        )
}

/// Whether forms put the name of such a control beside it.
pub fn takes_outer_label(role: &str) -> bool {
    matches!(
        role,
        "textbox"
            | "searchbox"
            | "spinbutton"
            | "combobox"
            | "slider"
            | "checkbox"
            | "radio"
            | "switch"
    )
}

/// Whether the text inside is the name.
pub fn named_by_content(role: &str) -> bool {
    matches!(
        role,
        "button"
            | "link"
            | "tab"
            | "option"
            | "treeitem"
            | "checkbox"
            | "radio"
            | "switch"
            | "menuitem"
            | "menuitemcheckbox"
            | "menuitemradio"
            | "heading"
            | "cell"
            | "gridcell"
            | "columnheader"
            | "rowheader"
            | "tooltip"
            | "text"
    )
}

/// Whether the text inside shows the value.
pub fn valued_by_content(role: &str) -> bool {
    role == "combobox"
}
