//! A container and its items, as the tree that taffy walks.

use super::{Arrangement, Container, Measuring, round};
use crate::{
    engine::Height,
    sizing::{Basis, Sizer},
    widths::{Auto, is_compressible},
};
use std::{iter::Map, ops::Range};
use taffy::{
    AvailableSpace, CalcHandle, DetailedGridInfo, LayoutInput, LayoutOutput, NodeId, RequestedAxis,
    RunMode, SizingMode, Style,
};

/// Taffy's node for the container. Those of the items are their indices.
const CONTAINER: NodeId = NodeId::new(u64::MAX);

impl Container<'_, '_, '_> {
    pub(super) fn run(&mut self, input: LayoutInput) -> LayoutOutput {
        match self.arrangement {
            Arrangement::Grid => taffy::compute_grid_layout(self, CONTAINER, input),
            _ => taffy::compute_flexbox_layout(self, CONTAINER, input),
        }
    }

    fn style_of(&self, node: NodeId) -> &Style {
        match node {
            CONTAINER => &self.style,
            _ => &self.items[usize::from(node)].style,
        }
    }
}

impl taffy::TraversePartialTree for Container<'_, '_, '_> {
    type ChildIter<'i>
        = Map<Range<usize>, fn(usize) -> NodeId>
    where
        Self: 'i;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        (0..self.child_count(parent)).map(NodeId::from)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        match parent {
            CONTAINER => self.items.len(),
            _ => 0,
        }
    }

    fn get_child_id(&self, _parent: NodeId, index: usize) -> NodeId {
        index.into()
    }
}

impl taffy::LayoutPartialTree for Container<'_, '_, '_> {
    type CustomIdent = String;
    type CoreContainerStyle<'i>
        = &'i Style
    where
        Self: 'i;

    fn get_core_container_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }

    fn resolve_calc_value(&self, handle: CalcHandle, basis: f32) -> f32 {
        self.calcs.resolve(handle, basis)
    }

    fn set_unrounded_layout(&mut self, node: NodeId, layout: &taffy::Layout) {
        self.items[usize::from(node)].layout = *layout;
    }

    fn compute_child_layout(&mut self, node: NodeId, input: LayoutInput) -> LayoutOutput {
        let item = &mut self.items[usize::from(node)];
        if self.measuring == Measuring::Nothing {
            return LayoutOutput::HIDDEN;
        } else if let Some(size) = item.part.answer(&input) {
            return LayoutOutput::from_outer_size(size);
        }
        let basis = match self.arrangement {
            Arrangement::Grid => Basis {
                width: input.parent_size.width,
                height: input.parent_size.height,
            },
            _ => self.basis,
        };
        let sizer = Sizer::new(item.of, basis);
        let styled = input.sizing_mode == SizingMode::InherentSize;
        let known = input.known_dimensions.map(|it| it.map(round));
        let width = known.width.unwrap_or_else(|| {
            let fills = item.of.is_image() && !item.of.shrinks_to_fit();
            let auto = Auto::Fit(match input.available_space.width {
                AvailableSpace::Definite(room) => round(room),
                AvailableSpace::MinContent => 0.,
                AvailableSpace::MaxContent => {
                    let room = basis.width.filter(|_| fills);
                    room.unwrap_or_else(|| self.engine.most_asked(item.of))
                }
            });
            // In a row of unknown height, taffy offers an item its `max-height` as if it were stretched.
            let is_real = self.arrangement != Arrangement::Row || self.has_height;
            let height = known.height.filter(|_| is_real);
            let compressed = basis.width.is_none() && auto.room() == 0. && is_compressible(item.of);
            match styled {
                true if compressed => self.engine.width_limits(&sizer, 0.).min,
                true => self.engine.width(&sizer, auto, height),
                false => self.engine.auto_width(&sizer, auto, height),
            }
        });
        let size = |height| taffy::Size { width, height };
        if self.measuring == Measuring::Widths
            || input.run_mode == RunMode::ComputeSize
                && (input.axis == RequestedAxis::Horizontal || known.height.is_some())
        {
            return LayoutOutput::from_outer_size(size(known.height.unwrap_or(0.)));
        }
        let height = match known.height {
            Some(height) => Height::Imposed {
                height,
                definite: input.known_dimensions_are_definite.height,
            },
            None if styled => Height::Styled,
            None => Height::Content,
        };
        let laid = self.engine.lay_out(&sizer, width, height);
        let mut output = LayoutOutput::from_outer_size(size(laid.size.height));
        output.baselines.first = laid.first_baseline();
        if input.run_mode == RunMode::PerformLayout {
            item.laid = Some(laid);
            item.area_height = input.parent_size.height;
        }
        output
    }
}

impl taffy::LayoutFlexboxContainer for Container<'_, '_, '_> {
    type FlexboxContainerStyle<'i>
        = &'i Style
    where
        Self: 'i;
    type FlexboxItemStyle<'i>
        = &'i Style
    where
        Self: 'i;

    fn get_flexbox_container_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }

    fn get_flexbox_child_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }
}

impl taffy::LayoutGridContainer for Container<'_, '_, '_> {
    type GridContainerStyle<'i>
        = &'i Style
    where
        Self: 'i;
    type GridItemStyle<'i>
        = &'i Style
    where
        Self: 'i;

    fn get_grid_container_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }

    fn set_detailed_grid_info(&mut self, _node: NodeId, tracks: DetailedGridInfo<String>) {
        self.tracks = Some(tracks);
    }

    fn get_grid_child_style(&self, node: NodeId) -> &Style {
        self.style_of(node)
    }
}
