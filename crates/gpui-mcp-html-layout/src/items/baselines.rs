//! `last baseline`, which taffy lacks. Such items go to the end, and margins make up the rest.

use super::{Arrangement, Container, alignment, round};
use crate::{
    boxes::Inside,
    fragment::Level,
    laid::{Laid, What},
};
use gpui_mcp_html_markup::style::Align;
use taffy::LengthPercentageAuto;

/// From the top of the border box. That of a flex or grid container is its lowest item's.
fn last_baseline(laid: &Laid) -> Option<f32> {
    if !matches!(laid.of.inside, Inside::Flex(_) | Inside::Grid(_)) {
        return laid.last_baseline().map(|it| match laid.of.scrolls {
            true => it.min(laid.size.height),
            false => it,
        });
    }
    let items = laid.flow.placed.iter().filter_map(|it| match &it.what {
        What::Box(item, _, Level::Item) => Some((it.rect, item)),
        _ => None,
    });
    let (rect, item) = items.reduce(|a, b| if b.0.bottom() > a.0.y { b } else { a })?;
    Some(laid.content_offset().y + rect.y + last_baseline(item).unwrap_or(rect.height))
}

impl Container<'_, '_, '_> {
    /// Call it after a run. Says whether another is needed.
    pub(super) fn align_last_baselines(&mut self) -> bool {
        let (style, arrangement) = (self.of.origin.style, self.arrangement);
        if arrangement == Arrangement::Column {
            return false;
        }
        // Each with the bottom of its line or area, and how far it reaches below its baseline.
        let aligned = self.items.iter_mut().filter_map(|item| {
            let (own, laid) = (item.of.style, item.laid.as_ref()?);
            let is_free = own.margin.top.is_some() && own.margin.bottom.is_some();
            if !is_free || alignment(style, own, arrangement).1 != Align::LastBaseline {
                return None;
            }
            let reach = laid.size.height + item.layout.margin.bottom;
            let below = reach - last_baseline(laid).unwrap_or(laid.size.height);
            Some((round(item.layout.location.y + reach), below, item))
        });
        let mut aligned = Vec::from_iter(aligned);
        aligned.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut moved = false;
        for line in aligned.chunk_by_mut(|a, b| b.0 - a.0 < 0.1) {
            let most = line.iter().fold(f32::MIN, |most, it| most.max(it.1));
            for (_, below, item) in line.iter_mut().filter(|it| it.1 < most) {
                let margin = item.layout.margin.bottom + most - *below;
                item.style.margin.bottom = LengthPercentageAuto::length(margin);
                moved = true;
            }
        }
        moved
    }
}
