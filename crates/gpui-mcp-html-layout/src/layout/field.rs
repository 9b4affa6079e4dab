//! Lays out the text of one field again, and leaves the rest of the document as it is.

use super::Layout;
use crate::{
    boxes::Builder,
    emit::emit_field,
    engine::{Engine, Height, Memo},
    fragment::{Content, Fragment, FragmentId, Kind},
    host::Host,
    inputs::Inputs,
    sizing::{Basis, Sizer},
};
use gpui_mcp_html_markup::{ComputedStyle, Dom, NodeId, Styles, style::Overflow};

impl Layout {
    /// For when nothing has changed since the last layout but the text of this `input` or
    /// `textarea`. `None` if that may move something else, and [`Layout::update`] must follow.
    pub fn update_field(
        &mut self,
        (dom, styles, inputs): (&Dom, &Styles, &Inputs),
        node: NodeId,
        host: &mut dyn Host,
    ) -> Option<()> {
        let (id, style) = (self.fragments_of(node).next()?, styles.get(node)?);
        let old = self.fragments()[id].clone();
        let frame = old.as_box().filter(|it| it.content == Content::Field)?;
        let spills = [style.overflow_x, style.overflow_y].contains(&Overflow::Visible);
        if spills || style.aspect_ratio.is_some() || self.fonts.wants_a_pass() {
            return None;
        }
        // Its text goes after all other, in place of what an earlier key left there.
        if let Some((_, start)) = self.last_field.filter(|it| it.0 == node) {
            self.text.truncate(start);
        }
        self.last_field = Some((node, self.text.len()));
        let (text, fonts) = (&mut self.text, &mut self.fonts);
        let mut builder = Builder {
            dom,
            styles,
            inputs,
            initial: &ComputedStyle::default(),
            fonts,
            host,
            text,
            scratch: Default::default(),
        };
        let field = builder.root(node, None)?;
        let memos = vec![Memo::default(); builder.scratch.box_count];
        let mut engine = Engine {
            inputs,
            text,
            fonts,
            host,
            memos,
        };
        let (width, height) = (None, None);
        let sizer = Sizer::new(&field, Basis { width, height });
        let height = Height::Imposed {
            height: old.rect.height,
            definite: false,
        };
        let laid = engine.lay_out(&sizer, old.rect.width, height);
        // A padding in percent needs the box around it.
        if laid.padding != frame.padding {
            return None;
        }
        let mut own = emit_field(engine, &laid, &old);
        let (lines, before) = (own.fields.remove(&node)?, self.field(node)?);
        let [first, last] = [0, usize::MAX].map(|at| lines.caret(at).y == before.caret(at).y);
        // The boxes beside it may stand on its baseline.
        if !first || !(last || field.scrolls) {
            return None;
        }
        self.output.fields.insert(node, lines);
        self.replace_content(id, own.fragments);
        Some(())
    }

    /// `new` is the box at `id`, and then its runs.
    fn replace_content(&mut self, id: FragmentId, new: Vec<Fragment>) {
        let output = &mut self.output;
        let (old_end, end) = (output.fragments[id].end, id + new.len());
        let moved = |other: &mut FragmentId| {
            if *other >= old_end {
                *other = *other + end - old_end;
            }
        };
        if end != old_end {
            for fragment in &mut output.fragments {
                moved(&mut fragment.end);
                fragment.parent.iter_mut().for_each(moved);
                if let Kind::Box(it) = &mut fragment.kind {
                    it.container.iter_mut().for_each(moved);
                }
            }
            for (first, last) in output.by_node.values_mut() {
                moved(first);
                moved(last);
            }
        }
        let mut new = new.into_iter();
        if let (Some(Kind::Box(new)), Kind::Box(own)) =
            (new.next().map(|it| it.kind), &mut output.fragments[id].kind)
        {
            own.overflow = new.overflow;
        }
        let runs = new.map(|run| Fragment {
            parent: Some(id),
            end: id + run.end,
            ..run
        });
        output.fragments.splice(id + 1..old_end, runs);
    }
}
