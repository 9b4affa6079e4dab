//! The markers of list items, and their numbers.

use super::{Builder, Child, Inside, LayoutBox, Origin, Role};
use crate::{fragment::Bullet, inline::Mode};
use gpui_mcp_html_markup::{
    NodeId, Pseudo,
    style::{ListStylePosition, ListStyleType},
};

#[derive(Clone, Copy)]
pub(crate) struct Numbering {
    next: i32,
    step: i32,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { next: 1, step: 1 }
    }
}

impl<'a> Builder<'a, '_> {
    /// If `node` is a list, starts its numbering and returns that of the list around it.
    pub(super) fn enter_list(&mut self, node: NodeId) -> Option<Numbering> {
        let dom = self.dom;
        let numbering = match dom.tag(node) {
            "ol" if dom.attribute(node, "reversed").is_some() => {
                let items = dom.children(node).filter(|&it| dom.tag(it) == "li");
                Numbering {
                    next: self.number(node, "start").unwrap_or(items.count() as i32),
                    step: -1,
                }
            }
            "ol" => Numbering {
                next: self.number(node, "start").unwrap_or(1),
                step: 1,
            },
            "ul" | "menu" => Numbering::default(),
            _ => return None,
        };
        Some(std::mem::replace(&mut self.scratch.numbering, numbering))
    }

    /// A marker inside the item joins its content. One outside is returned.
    pub(super) fn add_marker(
        &mut self,
        item: Origin<'a>,
        into: &mut Vec<Child<'a>>,
    ) -> Option<Box<LayoutBox<'a>>> {
        let Numbering { next, step } = self.scratch.numbering;
        let number = self.number(item.node, "value").unwrap_or(next);
        if self.tag(item) != "summary" {
            self.scratch.numbering.next = number.saturating_add(step);
        }
        let origin = self.origin(item.node, Some(Pseudo::Marker));
        let origin = origin.filter(|_| item.pseudo.is_none())?;
        let outside = item.style.list_style_position == ListStylePosition::Outside;
        let shape = |bullet| Child::Bullet {
            origin,
            bullet,
            outside,
        };
        let marker = match (&origin.style.content, item.style.list_style_type) {
            (Some(text), _) => Child::generated(origin, &**text),
            (_, ListStyleType::None) => return None,
            (_, ListStyleType::Disc) => shape(Bullet::Disc),
            (_, ListStyleType::Circle) => shape(Bullet::Circle),
            (_, ListStyleType::Square) => shape(Bullet::Square),
            (_, ListStyleType::DisclosureOpen) => shape(Bullet::Open),
            (_, ListStyleType::DisclosureClosed) => shape(Bullet::Closed),
            (_, system) => Child::generated(origin, spell(number, system) + ". "),
        };
        if !outside {
            into.push(marker);
            return None;
        }
        let paragraph = self.paragraph(origin, vec![marker], Mode::Marker);
        let inside = Inside::Lines(Box::new(paragraph));
        Some(Box::new(self.anonymous(origin, Role::Atomic, inside)))
    }
}

fn spell(number: i32, system: ListStyleType) -> String {
    match (system, number) {
        (ListStyleType::DecimalLeadingZero, _) => format!("{number:02}"),
        (ListStyleType::LowerAlpha, 1..) => letters(number),
        (ListStyleType::UpperAlpha, 1..) => letters(number).to_uppercase(),
        (ListStyleType::LowerRoman, 1..4000) => roman(number),
        (ListStyleType::UpperRoman, 1..4000) => roman(number).to_uppercase(),
        _ => number.to_string(),
    }
}

fn letters(mut number: i32) -> String {
    let mut text = String::new();
    while number > 0 {
        text.insert(0, char::from(b'a' + ((number - 1) % 26) as u8));
        number = (number - 1) / 26;
    }
    text
}

fn roman(mut number: i32) -> String {
    let values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let numerals = "m cm d cd c xc l xl x ix v iv i".split(' ');
    let mut text = String::new();
    for (value, numeral) in values.into_iter().zip(numerals) {
        text += &numeral.repeat((number / value) as usize);
        number %= value;
    }
    text
}
