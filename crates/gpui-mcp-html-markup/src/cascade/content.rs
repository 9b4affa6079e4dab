//! Fills attributes and counters into generated content.

use super::{Entry, Pseudo};
use crate::{
    ComputedStyle, Dom, NodeId,
    css::value::content::Piece,
    style::{Display, ListStyleType},
};
use std::rc::Rc;

pub fn is_dynamic(style: &ComputedStyle) -> bool {
    style
        .private
        .content
        .iter()
        .any(|piece| !matches!(piece, Piece::Text(_)))
}

/// Tells whether any text changed.
pub fn fill(dom: &Dom, entries: &mut [Option<Entry>]) -> bool {
    let mut walk = Walk {
        dom,
        entries,
        counters: Vec::new(),
        changed: false,
    };
    walk.element(dom.root(), 0);
    walk.changed
}

struct Walk<'a> {
    dom: &'a Dom,
    entries: &'a mut [Option<Entry>],
    /// Those in scope, outermost first.
    counters: Vec<(Rc<str>, i32)>,
    changed: bool,
}

impl Walk<'_> {
    /// The counters from `siblings` on were made by earlier siblings.
    fn count(&mut self, style: &ComputedStyle, siblings: usize) {
        for (name, value) in style.private.counter_reset.iter() {
            match self.counters[siblings..]
                .iter_mut()
                .find(|counter| counter.0 == *name)
            {
                Some(counter) => counter.1 = *value,
                None => self.counters.push((name.clone(), *value)),
            }
        }
        for (name, step) in style.private.counter_increment.iter() {
            let value = self.counter(name);
            *value = value.saturating_add(*step);
        }
        for (name, value) in style.private.counter_set.iter() {
            *self.counter(name) = *value;
        }
    }

    fn counter(&mut self, name: &Rc<str>) -> &mut i32 {
        let at = self
            .counters
            .iter()
            .rposition(|counter| counter.0 == *name)
            .unwrap_or_else(|| {
                self.counters.push((name.clone(), 0));
                self.counters.len() - 1
            });
        &mut self.counters[at].1
    }

    fn element(&mut self, node: NodeId, siblings: usize) {
        let style = self.entries[node.index()]
            .as_ref()
            .map(|entry| entry.own.shown.clone());
        let Some(style) = style.filter(|style| style.display != Display::None) else {
            return;
        };
        let dom = self.dom;
        self.count(&style, siblings);
        if style.display == Display::ListItem {
            let value = self.counter(&"list-item".into());
            *value = value.saturating_add(1);
        }
        let scope = self.counters.len();
        if matches!(dom.tag(node), "ol" | "ul" | "menu") {
            let start = dom
                .attribute(node, "start")
                .and_then(|start| start.parse().ok());
            self.counters
                .push(("list-item".into(), start.unwrap_or(1i32).saturating_sub(1)));
        }
        self.pseudo(node, Pseudo::Marker, scope);
        self.pseudo(node, Pseudo::Before, scope);
        dom.child_elements(node)
            .for_each(|child| self.element(child, scope));
        self.pseudo(node, Pseudo::After, scope);
        self.counters.truncate(scope);
    }

    fn slot(&mut self, node: NodeId, pseudo: Pseudo) -> Option<&mut super::Slot> {
        let pseudos = &mut self.entries[node.index()].as_mut()?.pseudos;
        pseudos
            .iter_mut()
            .find(|(kind, slot)| *kind == pseudo && slot.is_generated(pseudo))
            .map(|(_, slot)| slot)
    }

    fn pseudo(&mut self, node: NodeId, pseudo: Pseudo, siblings: usize) -> Option<()> {
        let style = self.slot(node, pseudo)?.shown.clone();
        self.count(&style, siblings);
        is_dynamic(&style).then_some(())?;
        let text: String = style
            .private
            .content
            .iter()
            .map(|piece| self.text(node, piece))
            .collect();
        if style.content.as_deref() != Some(&text) {
            Rc::make_mut(&mut self.slot(node, pseudo)?.shown).content = Some(text.into());
            self.changed = true;
        }
        Some(())
    }

    fn text(&mut self, node: NodeId, piece: &Piece) -> String {
        match piece {
            Piece::Text(text) => text.to_string(),
            Piece::Attribute(name) => self
                .dom
                .attribute(node, name)
                .unwrap_or_default()
                .to_owned(),
            Piece::Counter {
                name,
                separator,
                style,
            } => {
                let innermost = *self.counter(name);
                let Some(separator) = separator else {
                    return numeral(innermost, *style);
                };
                let all = self.counters.iter().filter(|counter| counter.0 == *name);
                all.map(|counter| numeral(counter.1, *style))
                    .collect::<Vec<_>>()
                    .join(separator)
            }
        }
    }
}

fn numeral(number: i32, style: ListStyleType) -> String {
    use ListStyleType::*;
    match style {
        None => String::new(),
        Disc => "•".into(),
        Circle => "◦".into(),
        Square => "▪".into(),
        DisclosureOpen => "▾".into(),
        DisclosureClosed => "▸".into(),
        DecimalLeadingZero => format!("{number:02}"),
        UpperAlpha => numeral(number, LowerAlpha).to_uppercase(),
        UpperRoman => numeral(number, LowerRoman).to_uppercase(),
        LowerAlpha if number > 0 => {
            let higher = Some((number - 1) / 26).filter(|higher| *higher > 0);
            let mut text = higher
                .map(|higher| numeral(higher, LowerAlpha))
                .unwrap_or_default();
            text.push(char::from(b'a' + ((number - 1) % 26) as u8));
            text
        }
        LowerRoman if (1..4000).contains(&number) => {
            const DIGITS: [&[usize]; 10] = [
                &[],
                &[0],
                &[0, 0],
                &[0, 0, 0],
                &[0, 1],
                &[1],
                &[1, 0],
                &[1, 0, 0],
                &[1, 0, 0, 0],
                &[0, 2],
            ];
            let place = |power: usize| {
                let digit = DIGITS[number as usize / 10usize.pow(power as u32) % 10];
                digit
                    .iter()
                    .map(move |step| char::from(b"ivxlcdm"[2 * power + step]))
            };
            (0..4).rev().flat_map(place).collect()
        }
        _ => number.to_string(),
    }
}
