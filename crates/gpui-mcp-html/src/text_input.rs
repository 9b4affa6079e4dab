//! Typed text and input methods, for the field that has the focus.

use crate::{runtime::Runtime, units};
use gpui::{App, Bounds, InputHandler, Pixels, Point, UTF16Selection, Window};
use gpui_mcp_html_page::Input;
use std::{ops::Range, rc::Rc};

pub struct TextInput(pub Rc<Runtime>);

impl InputHandler for TextInput {
    fn selected_text_range(
        &mut self,
        _: bool,
        _: &mut Window,
        _: &mut App,
    ) -> Option<UTF16Selection> {
        let state = self.0.page.borrow().text_state()?;
        Some(UTF16Selection {
            range: state.selection,
            reversed: state.reversed,
        })
    }

    fn marked_text_range(&mut self, _: &mut Window, _: &mut App) -> Option<Range<usize>> {
        self.0.page.borrow().text_state()?.marked
    }

    fn text_for_range(
        &mut self,
        range: Range<usize>,
        adjusted: &mut Option<Range<usize>>,
        _: &mut Window,
        _: &mut App,
    ) -> Option<String> {
        let text = self.0.page.borrow().text_state()?.text;
        let units = Vec::from_iter(text.encode_utf16().take(range.end));
        let start = range.start.min(units.len());
        *adjusted = Some(start..units.len());
        Some(String::from_utf16_lossy(&units[start..]))
    }

    fn replace_text_in_range(
        &mut self,
        range: Option<Range<usize>>,
        text: &str,
        window: &mut Window,
        cx: &mut App,
    ) {
        let text = text.into();
        self.0.input(Input::Replace { range, text }, window, cx);
    }

    fn replace_and_mark_text_in_range(
        &mut self,
        range: Option<Range<usize>>,
        text: &str,
        selection: Option<Range<usize>>,
        window: &mut Window,
        cx: &mut App,
    ) {
        let input = Input::ReplaceAndMark {
            range,
            text: text.into(),
            selection,
        };
        self.0.input(input, window, cx);
    }

    fn unmark_text(&mut self, window: &mut Window, cx: &mut App) {
        self.0.input(Input::Unmark, window, cx);
    }

    fn bounds_for_range(
        &mut self,
        range: Range<usize>,
        _: &mut Window,
        _: &mut App,
    ) -> Option<Bounds<Pixels>> {
        let rect = self.0.page.borrow().text_bounds(range)?;
        Some(units::bounds(rect, self.0.origin.get()))
    }

    fn character_index_for_point(
        &mut self,
        at: Point<Pixels>,
        _: &mut Window,
        _: &mut App,
    ) -> Option<usize> {
        self.0.page.borrow().text_offset_at(self.0.local(at))
    }
}
