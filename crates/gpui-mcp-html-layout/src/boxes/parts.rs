//! Controls whose content is boxes: the pseudo-elements of their parts, or their options.

use super::{
    Builder, Child, Control, Inside, Origin, Role,
    build::role_of,
    controls::{SLIDER_THUMB, widget},
};
use gpui_mcp_html_markup::{
    NodeId, Pseudo,
    style::{Appearance, Display},
};

impl<'a> Builder<'a, '_> {
    pub(super) fn control(&mut self, origin: Origin) -> Option<Control> {
        let Origin { node, style, .. } = origin;
        let is_bare = style.appearance == Appearance::None;
        match self.tag(origin) {
            "input" if is_bare && self.input_type(node) == "range" => Some(Control::Slider),
            "input" if self.input_type(node) == "color" => Some(Control::Color),
            "input" if self.input_type(node) == "file" => {
                // Chromium keeps room for this many digits.
                let font = self.font(style);
                let digit = self.fonts.shape(font, "0", self.host).width();
                Some(Control::File((34. * digit).ceil()))
            }
            "select" => self.dom.element(node)?.list_rows().map(Control::List),
            "progress" if is_bare || style.author_decorated => Some(Control::Progress),
            _ => None,
        }
    }

    pub(super) fn parts(&mut self, origin: Origin<'a>) -> Option<Inside<'a>> {
        let node = origin.node;
        Some(match self.control(origin)? {
            Control::Progress => {
                let value = self.part(node, Pseudo::ProgressValue, Vec::new());
                let bar = self.part(node, Pseudo::ProgressBar, value);
                self.flow(origin, bar)
            }
            Control::Color => {
                let swatch = self.part(node, Pseudo::Swatch, Vec::new());
                let wrapper = self.part(node, Pseudo::SwatchWrapper, swatch);
                Inside::Flex(self.items(origin, wrapper))
            }
            Control::File(_) => {
                let button = self.origin(node, Some(Pseudo::FileButton));
                let label = self.dom.element(node)?.file_button_label();
                let label = Vec::from_iter(button.map(|it| Child::generated(it, label)));
                let mut children = self.part(node, Pseudo::FileButton, label);
                let chosen = self.inputs.fields.get(&node).map(|it| it.text.as_str());
                children.push(Child::generated(origin, chosen.unwrap_or("No file chosen")));
                self.flow(origin, children)
            }
            Control::List(_) => {
                let mut options = Vec::new();
                self.add_options(origin, &mut options);
                self.flow(origin, options)
            }
            Control::Slider => {
                let thumb = self.part(node, Pseudo::SliderThumb, Vec::new());
                let track = self.part(node, Pseudo::SliderTrack, thumb);
                Inside::Flex(self.items(origin, track))
            }
        })
    }

    /// The text between the options of a `select` or an `optgroup` does not show.
    pub(super) fn add_options(&mut self, parent: Origin<'a>, into: &mut Vec<Child<'a>>) {
        let dom = self.dom;
        for child in dom.child_elements(parent.node) {
            self.add_node(child, parent, into);
        }
    }

    /// Its box, if it has one.
    fn part(&mut self, node: NodeId, pseudo: Pseudo, children: Vec<Child<'a>>) -> Vec<Child<'a>> {
        let origin = self.origin(node, Some(pseudo));
        let Some(origin) = origin.filter(|it| it.style.display != Display::None) else {
            return Vec::new();
        };
        let inside = match (pseudo, origin.style.appearance) {
            (Pseudo::SliderThumb, Appearance::Auto) => widget(SLIDER_THUMB, SLIDER_THUMB, true),
            _ => self.arrange(origin, children),
        };
        let role = Some(role_of(origin.style)).filter(|it| !it.is_table_part());
        vec![Child::Box(self.styled_box(
            origin,
            role.unwrap_or(Role::Block),
            inside,
        ))]
    }
}
