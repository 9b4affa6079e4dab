//! `gpui-component` 0.5, Kit's forerunner, declares no roles or states. This tells them from
//! each component's type and from how it is built. A state that shows only in colour stays unknown.

use super::{Declared, Element, Frame, Semantics, kit, outline::Outline};
use gpui_mcp_protocol::{Checked, Role};

pub fn declare(frame: &mut Frame, outline: &Outline) {
    let mut declarations = Vec::new();
    for (index, element) in frame.elements.iter().enumerate() {
        let Some(name) = kit::component(element) else {
            continue;
        };
        // Kit is built on that crate, and speaks for itself.
        if element.kind.contains("<gpui_base::") {
            return;
        }
        let parts = Parts {
            frame,
            all: &outline.subtree(index)[1..],
        };
        // What is hidden paints nothing to go by.
        let is_shown = |(at, _): &(usize, _)| !outline.places[*at].hidden;
        declarations.extend(parts.describe(name).filter(is_shown));
    }
    for (index, said) in declarations {
        let own = frame.elements[index].semantics.get_or_insert_default();
        if own.role.is_none() {
            let label = own.label.take();
            **own = Semantics { label, ..said };
        }
    }
}

/// The elements inside a component, in the order of the document.
struct Parts<'a> {
    frame: &'a Frame,
    all: &'a [usize],
}

impl Parts<'_> {
    fn first(&self, test: impl Fn(&Element) -> bool) -> Option<usize> {
        let mut all = self.all.iter().copied();
        all.find(|&at| test(&self.frame.elements[at]))
    }

    fn first_icon(&self) -> Option<&Element> {
        let svg = self.first(|part| part.kind.trim_end_matches('>').ends_with("::Svg"))?;
        Some(&self.frame.elements[svg])
    }

    /// The element that stands for the component, and what it would say.
    fn describe(&self, name: &str) -> Option<(usize, Semantics)> {
        let mut said = Semantics::default();
        let mut at = match name {
            "Progress" => *self.all.first()?,
            "Dialog" | "Sheet" => self.first(|part| part.focus.is_some())?,
            _ => self.first(|part| part.id.is_some())?,
        };
        let element = &self.frame.elements[at];
        // These are given their focus unless they are disabled.
        said.disabled =
            matches!(name, "Button" | "Checkbox" | "Radio" | "Select") && element.focus.is_none();
        let role = match name {
            "Button" | "Toggle" => Role::Button,
            "Checkbox" | "Radio" => {
                // The mark is always there, and has a picture while it is checked.
                let mark = self.first_icon().filter(|_| !self.frame.icons_unknown);
                said.checked = mark.map(|mark| checked(mark.icon.is_some()));
                match name {
                    "Radio" => Role::Radio,
                    _ => Role::CheckBox,
                }
            }
            "Switch" => {
                // Its track and its thumb are all that it fills.
                let mut filled = self.all.iter().map(|&at| &self.frame.elements[at]);
                let mut centre = || {
                    Some(
                        filled
                            .find(|part| part.traits.background)?
                            .bounds
                            .center()
                            .x,
                    )
                };
                said.checked = centre()
                    .zip(centre())
                    .map(|(track, thumb)| checked(thumb > track));
                Role::Switch
            }
            "Select" => {
                said.expanded = Some(self.first(|part| part.layer.is_some()).is_some());
                Role::ComboBox
            }
            "AccordionItem" => {
                let is_chevron = |part: &Element| {
                    (part.icon.as_deref()).is_some_and(|icon| icon.contains("/chevron-"))
                };
                let chevron = self
                    .first(is_chevron)
                    .and_then(|at| self.frame.elements[at].icon.as_deref());
                said.expanded = chevron.map(|icon| icon.ends_with("chevron-up.svg"));
                Role::Button
            }
            "MenuItemElement" if self.first(|part| !part.texts.is_empty()).is_some() => {
                let mark = self.first_icon().and_then(|mark| mark.icon.as_deref());
                said.checked = mark
                    .filter(|icon| icon.ends_with("/check.svg"))
                    .map(|_| Checked::Yes);
                Role::MenuItem
            }
            "BreadcrumbItem" if element.traits.click => Role::Link,
            "NumberInput" => Role::SpinButton,
            "Slider" => Role::Slider,
            "Progress" => Role::ProgressBar,
            "Tab" => Role::Tab,
            "SelectListItem" => Role::Option,
            "ListItem" => Role::ListItem,
            "Dialog" | "Sheet" => Role::Dialog,
            "Notification" => {
                at = self.first(|part| part.traits.background)?;
                Role::Alert
            }
            _ => return None,
        };
        said.role = Some(Declared::from(role));
        Some((at, said))
    }
}

fn checked(on: bool) -> Checked {
    if on { Checked::Yes } else { Checked::No }
}
