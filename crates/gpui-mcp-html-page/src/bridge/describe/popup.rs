//! The popup of a drop-down or of a colour input.

use super::{Describer, popup_key};
use crate::keys::key_of;
use gpui_mcp_core::{
    protocol::{self, Scroll},
    scene::{Element, Layer, Semantics, Traits},
};
use gpui_mcp_html_paint::{Placed, swatches};

impl Describer<'_> {
    pub(super) fn add_popup(&mut self) -> Option<()> {
        let page = self.page;
        let (select, popup) = (page.open_select()?.node, page.picture.popup.as_ref()?);
        let above = page.picture.regions.len() as u32 + 2;
        let clip = page.picture.geometry.scrollers().first()?.port;
        let down = |y| protocol::Point { x: 0., y };
        let list = Element {
            parent: Some(*self.indices.get(&select)?),
            layer: Some(Layer::Deferred),
            traits: Traits {
                wheel: true,
                ..Traits::default()
            },
            scroll: Some(Scroll {
                offset: down(popup.scroll),
                max: down(popup.max_scroll),
                rows: None,
            }),
            semantics: Some(Box::new(Semantics {
                role: Some(protocol::Role::ListBox.into()),
                ..Semantics::default()
            })),
            ..Element::default()
        };
        let key = popup_key(page.dom.key(select));
        let list = self.add(
            select,
            key,
            above,
            Placed {
                rect: popup.rect,
                clip,
            },
            list,
        );
        self.add_hitbox(list, popup.rect);
        let options = popup.options.iter().map(|&(option, rect)| {
            let semantics = page.semantics(option, page.declared_role(option), &[]);
            (option, page.dom.key(option), rect, semantics)
        });
        let swatches = popup.swatches.iter().enumerate().map(|(index, &rect)| {
            let name = format!("#{:06x}", swatches::color(index));
            let semantics = Semantics {
                role: Some(protocol::Role::Option.into()),
                selected: Some(name == page.text_of(select)),
                label: Some(name),
                ..Semantics::default()
            };
            (select, key_of((key, index)), rect, semantics)
        });
        for (node, key, rect, semantics) in options.chain(swatches) {
            let element = Element {
                parent: Some(list),
                id: self.id(node).filter(|_| node != select),
                traits: Traits {
                    click: true,
                    ..Traits::default()
                },
                semantics: Some(Box::new(semantics)),
                ..Element::default()
            };
            let clip = popup.rect;
            self.add(node, key, above + 1, Placed { rect, clip }, element);
        }
        Some(())
    }
}
