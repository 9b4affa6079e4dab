//! A chat box beside a view. A click in the view says what the next message is about.

use gpui::{
    AnyView, Context, FocusHandle, KeyDownEvent, MouseDownEvent, Role, Window, div, prelude::*, px,
    rgb,
};
use gpui_mcp::{AnnotationSpec, Bridge, NewMessage, Sender};

const POINTED_AT: &str = "pointed-at";

pub struct Chat {
    view: AnyView,
    bridge: Bridge,
    focus: FocusHandle,
    draft: String,
    about: Option<String>,
    problem: Option<String>,
}

impl Chat {
    pub fn new(view: AnyView, window: &mut Window, cx: &mut Context<Self>) -> Self {
        let bridge = gpui_mcp::install(cx, Default::default());
        bridge.automation().observe(window);
        let this = cx.weak_entity();
        bridge.on_message(move |message, _, cx| {
            println!("agent: {}", message.text);
            let _ = this.update(cx, |_, cx| cx.notify());
        });
        let focus = cx.focus_handle().tab_stop(true);
        window.focus(&focus, cx);
        Self {
            view,
            bridge,
            focus,
            draft: String::new(),
            about: None,
            problem: None,
        }
    }

    fn point(&mut self, event: &MouseDownEvent, window: &mut Window, cx: &mut Context<Self>) {
        let automation = self.bridge.automation();
        self.about = automation.element_at(event.position, window);
        automation.remove_annotation(POINTED_AT, window);
        if let Some(id) = &self.about {
            let mark = AnnotationSpec::node(id)
                .with_key(POINTED_AT)
                .with_color("#2563EB");
            self.problem = automation
                .annotate(mark, window)
                .err()
                .map(|error| error.message);
        }
        window.focus(&self.focus, cx);
        cx.notify();
    }

    fn key_down(&mut self, event: &KeyDownEvent, window: &mut Window, cx: &mut Context<Self>) {
        match (event.keystroke.key.as_str(), &event.keystroke.key_char) {
            ("enter", _) => self.send(window),
            ("backspace", _) => drop(self.draft.pop()),
            (_, Some(text)) => self.draft.push_str(text),
            _ => return,
        }
        cx.notify();
    }

    fn send(&mut self, window: &mut Window) {
        if self.draft.is_empty() {
            return;
        }
        let mut message = NewMessage::text(&self.draft);
        message.element = self.about.clone();
        self.problem = self
            .bridge
            .post_message(message)
            .err()
            .map(|error| error.message);
        if self.problem.is_none() {
            (self.draft, self.about) = Default::default();
            self.bridge
                .automation()
                .remove_annotation(POINTED_AT, window);
        }
    }
}

impl Render for Chat {
    fn render(&mut self, _: &mut Window, cx: &mut Context<Self>) -> impl IntoElement {
        let messages = self.bridge.messages(0);
        let bubbles = messages[messages.len().saturating_sub(5)..]
            .iter()
            .map(|message| {
                let fill = if message.from == Sender::App {
                    0xdbeafe
                } else {
                    0xf1f5f9
                };
                div()
                    .p_2()
                    .rounded_md()
                    .bg(rgb(fill))
                    .child(message.text.clone())
            });
        let about = self.about.as_ref().map(|id| format!("About #{id}"));
        let hint = self
            .problem
            .clone()
            .or(about)
            .unwrap_or("Click a tile, type, and press Enter.".into());
        let request = div()
            .id("request")
            .role(Role::TextInput)
            .aria_label("Request")
            .track_focus(&self.focus)
            .on_key_down(cx.listener(Self::key_down))
            .min_h(px(40.))
            .p_2()
            .rounded_md()
            .border_1()
            .border_color(rgb(0x64748b))
            .child(self.draft.clone());
        let panel = div()
            .w(px(300.))
            .flex()
            .flex_col()
            .gap_2()
            .p_3()
            .bg(rgb(0xffffff))
            .text_color(rgb(0x0f172a))
            .text_sm()
            .child(
                div()
                    .id("conversation")
                    .role(Role::Log)
                    .flex_1()
                    .flex()
                    .flex_col()
                    .justify_end()
                    .gap_2()
                    .overflow_hidden()
                    .children(bubbles),
            )
            .child(div().id("hint").text_color(rgb(0x475569)).child(hint))
            .child(request);
        div()
            .size_full()
            .flex()
            .child(
                div()
                    .flex_1()
                    .on_any_mouse_down(cx.listener(Self::point))
                    .child(self.view.clone()),
            )
            .child(panel)
    }
}
