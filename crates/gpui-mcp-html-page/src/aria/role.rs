//! An element's role, from its `role` attribute or else from its tag.

use crate::{
    Page,
    kind::{Field, Kind, has, lower},
};
use gpui_mcp_html_markup::NodeId;

/// Each is followed by its names in ARIA.
macro_rules! roles {
    ($($role:ident $($written:literal)*,)*) => {
        /// Under AccessKit's names, which tell the kinds of text field apart.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Role { $($role),* }

        impl Role {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$role),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$role => stringify!($role)),* }
            }

            fn written(name: &str) -> Option<Self> {
                match name {
                    $($($written => Some(Self::$role),)*)*
                    _ => None,
                }
            }
        }
    };
}

roles! {
    Alert "alert", AlertDialog "alertdialog", Application "application", Article "article",
    Banner "banner", Blockquote "blockquote", Button "button", Caption "caption", Cell "cell",
    CheckBox "checkbox", Code "code", ColorWell, ColumnHeader "columnheader", ComboBox "combobox",
    Complementary "complementary", ContentInfo "contentinfo", Definition "definition",
    Dialog "dialog", Document "document", EditableComboBox, Feed "feed", Figure "figure",
    Form "form", Grid "grid", GridCell "gridcell", Group "group", Heading "heading",
    Image "img" "image", Label, Link "link", List "list", ListBox "listbox", ListBoxOption "option",
    ListItem "listitem", Log "log", Main "main", Marquee "marquee", Math "math", Menu "menu",
    MenuBar "menubar", MenuItem "menuitem", MenuItemCheckBox "menuitemcheckbox",
    MenuItemRadio "menuitemradio", Meter "meter", MultilineTextInput, Navigation "navigation",
    Note "note", NumberInput, Paragraph "paragraph", PasswordInput,
    ProgressIndicator "progressbar", RadioButton "radio", RadioGroup "radiogroup", Region "region",
    Row "row", RowGroup "rowgroup", RowHeader "rowheader", ScrollBar "scrollbar", Search "search",
    SearchInput "searchbox", Slider "slider", SpinButton "spinbutton", Splitter "separator",
    Status "status", Switch "switch", Tab "tab", Table "table", TabList "tablist",
    TabPanel "tabpanel", Term "term", TextInput "textbox", Timer "timer", Toolbar "toolbar",
    Tooltip "tooltip", Tree "tree", TreeGrid "treegrid", TreeItem "treeitem",
}

const LANDMARKS: [&str; 5] = ["article", "aside", "main", "nav", "section"];

impl Page {
    /// The first word of the `role` attribute, or an empty text.
    pub(crate) fn written_role(&self, node: NodeId) -> String {
        let written = lower(&self.dom, node, "role");
        written.split_whitespace().next().unwrap_or_default().into()
    }

    pub(crate) fn role(&self, node: NodeId) -> Option<Role> {
        let kind = Kind::of(&self.dom, node);
        Some(match (kind, &*self.written_role(node)) {
            (Kind::Field(Field::Password), _) => Role::PasswordInput,
            (Kind::Field(_), "combobox") => Role::EditableComboBox,
            (Kind::Field(Field::Search), _) | (Kind::Field(_), "searchbox") => Role::SearchInput,
            (Kind::Field(Field::Number), _) => Role::NumberInput,
            (Kind::Field(Field::Area), _) => Role::MultilineTextInput,
            (Kind::Field(_), _) => Role::TextInput,
            (_, "none" | "presentation" | "generic") if !kind.is_interactive() => return None,
            // A browser too passes over a role that it does not know.
            (_, written) => Role::written(written).or_else(|| self.native_role(node, kind))?,
        })
    }

    fn native_role(&self, node: NodeId, kind: Kind) -> Option<Role> {
        let dom = &self.dom;
        let named = || has(dom, node, "aria-label") || has(dom, node, "aria-labelledby");
        let of_page = || {
            !dom.ancestors(node)
                .any(|it| LANDMARKS.contains(&dom.tag(it)) || dom.tag(it) == "dialog")
        };
        Some(match (kind, dom.tag(node)) {
            (Kind::Checkbox, _) if has(dom, node, "switch") => Role::Switch,
            (Kind::Checkbox, _) => Role::CheckBox,
            (Kind::Radio, _) => Role::RadioButton,
            (Kind::Range, _) => Role::Slider,
            (Kind::Color, _) => Role::ColorWell,
            (Kind::ListBox, _) => Role::ListBox,
            (Kind::Select, _) => Role::ComboBox,
            (Kind::Option, _) => Role::ListBoxOption,
            (Kind::Button | Kind::File, _) => Role::Button,
            (Kind::Link, _) => Role::Link,
            (Kind::Summary, _) => Role::Button,
            (Kind::Dialog, _) => Role::Dialog,
            (_, "progress") => Role::ProgressIndicator,
            (_, "meter") => Role::Meter,
            (_, "details" | "fieldset" | "optgroup") => Role::Group,
            (_, "h1" | "h2" | "h3" | "h4" | "h5" | "h6") => Role::Heading,
            (_, "ul" | "ol" | "menu") => Role::List,
            (_, "li") => Role::ListItem,
            (_, "table") => Role::Table,
            (_, "tr") => Role::Row,
            (_, "td") => Role::Cell,
            (_, "th") if lower(dom, node, "scope") == "row" => Role::RowHeader,
            (_, "th") => Role::ColumnHeader,
            (_, "img") if dom.attribute(node, "alt") != Some("") => Role::Image,
            (_, "svg") if named() => Role::Image,
            (_, "hr") => Role::Splitter,
            (_, "output") => Role::Status,
            (_, "form") => Role::Form,
            (_, "search") => Role::Search,
            (_, "nav") => Role::Navigation,
            (_, "main") => Role::Main,
            (_, "aside") => Role::Complementary,
            (_, "article") => Role::Article,
            (_, "figure") => Role::Figure,
            (_, "section") if named() => Role::Region,
            (_, "header") if of_page() => Role::Banner,
            (_, "footer") if of_page() => Role::ContentInfo,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Role;

    /// The patch makes a group of a name that it does not list.
    #[test]
    fn the_drawing_patch_knows_every_role() {
        let patch = include_str!("../../../../vendor/patches/modules/drawing.rs");
        let (_, list) = patch.split_once("among! {").unwrap();
        let listed = list.split_whitespace().take_while(|it| *it != "}");
        let ours = Role::ALL.iter().map(|it| it.name());
        assert_eq!(Vec::from_iter(listed), Vec::from_iter(ours));
    }
}
