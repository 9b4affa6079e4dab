//! A task board. Drag a card to another column, or focus it with Tab and press an arrow key.

use gpui::{
    App, Application, Bounds, Context, FocusHandle, FontWeight, KeyDownEvent, Role,
    TitlebarOptions, Window, WindowBounds, WindowOptions, div, prelude::*, px, rgb, size,
};

const COLUMNS: [(&str, &str); 3] = [("todo", "To do"), ("doing", "Doing"), ("done", "Done")];

#[derive(Clone, Copy)]
struct Card {
    id: &'static str,
    title: &'static str,
    column: usize,
}

/// Also what follows the pointer during a drag.
impl Render for Card {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        div()
            .p_3()
            .rounded_md()
            .bg(rgb(0x4f46e5))
            .text_color(rgb(0xffffff))
            .child(self.title)
    }
}

struct Board {
    cards: Vec<Card>,
    focus: FocusHandle,
}

impl Board {
    fn place(&mut self, id: &str, column: usize, cx: &mut Context<Self>) {
        for card in self.cards.iter_mut().filter(|card| card.id == id) {
            card.column = column;
            println!("{} is in {}", card.title, COLUMNS[column].1);
        }
        cx.notify();
    }

    fn card(card: Card, cx: &mut Context<Self>) -> impl IntoElement + use<> {
        let by_key =
            move |board: &mut Self,
                  event: &KeyDownEvent,
                  _: &mut Window,
                  cx: &mut Context<Self>| match event.keystroke.key.as_str() {
                "left" => board.place(card.id, card.column.saturating_sub(1), cx),
                "right" => board.place(card.id, (card.column + 1).min(COLUMNS.len() - 1), cx),
                _ => {}
            };
        div()
            .id(card.id)
            .role(Role::ListItem)
            .tab_index(0)
            .p_3()
            .rounded_md()
            .border_2()
            .border_color(rgb(0x334155))
            .bg(rgb(0x334155))
            .focus(|style| style.border_color(rgb(0xa5b4fc)))
            .cursor_grab()
            .on_drag(card, |card, _, _, cx| cx.new(|_| *card))
            .on_key_down(cx.listener(by_key))
            .child(card.title)
    }

    fn column(&self, column: usize, cx: &mut Context<Self>) -> impl IntoElement + use<> {
        let (id, title) = COLUMNS[column];
        let cards: Vec<Card> = self
            .cards
            .iter()
            .filter(|card| card.column == column)
            .copied()
            .collect();
        div()
            .id(id)
            .role(Role::List)
            .aria_label(title)
            .flex_1()
            .flex()
            .flex_col()
            .gap_2()
            .p_3()
            .rounded_lg()
            .bg(rgb(0x1e293b))
            .drag_over::<Card>(|style, _, _, _| style.bg(rgb(0x312e81)))
            .on_drop(cx.listener(move |board, card: &Card, _, cx| board.place(card.id, column, cx)))
            .child(
                div()
                    .font_weight(FontWeight::BOLD)
                    .child(format!("{title} ({})", cards.len())),
            )
            .children(cards.into_iter().map(|card| Self::card(card, cx)))
    }
}

impl Render for Board {
    fn render(&mut self, _: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        div()
            .track_focus(&self.focus)
            .on_key_down(|event, window, _| match event.keystroke.key.as_str() {
                "tab" if event.keystroke.modifiers.shift => window.focus_prev(),
                "tab" => window.focus_next(),
                _ => {}
            })
            .size_full()
            .flex()
            .gap_3()
            .p_4()
            .bg(rgb(0x0f172a))
            .text_color(rgb(0xf1f5f9))
            .children((0..COLUMNS.len()).map(|column| self.column(column, cx)))
    }
}

fn main() {
    Application::new().run(|cx: &mut App| {
        #[cfg(feature = "mcp")]
        gpui_mcp::install(cx, Default::default());

        let cards = [
            ("docs", "Write the docs", 0),
            ("icons", "Draw the icons", 0),
            ("login", "Fix the login", 1),
            ("plan", "Plan the release", 2),
        ];
        let options = WindowOptions {
            window_bounds: Some(WindowBounds::Windowed(Bounds::centered(
                None,
                size(px(720.), px(400.)),
                cx,
            ))),
            titlebar: Some(TitlebarOptions {
                title: Some("Board".into()),
                ..Default::default()
            }),
            ..Default::default()
        };
        cx.open_window(options, |window, cx| {
            let focus = cx.focus_handle();
            window.focus(&focus);
            cx.new(|_| Board {
                cards: cards
                    .map(|(id, title, column)| Card { id, title, column })
                    .into(),
                focus,
            })
        })
        .expect("the window opens");
    });
}
