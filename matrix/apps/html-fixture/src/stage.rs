//! The root view: the loaded document, its state and the events that it gave.

use gpui::{App, Context, Entity, Window, div, prelude::*, px, rgb};
use gpui_mcp_html::{Bundle, ComponentRegistry, Error, HookRegistry, HtmlUi, LiveHtml, State};
use serde_json::{Map, Value, json};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

#[derive(Default)]
pub struct Stage {
    pub view: Option<Entity<LiveHtml>>,
    pub states: BTreeMap<String, State>,
    pub events: Rc<RefCell<Vec<Value>>>,
}

impl Stage {
    pub fn new(
        bundle: Bundle,
        state: Map<String, Value>,
        window: &mut Window,
        cx: &mut App,
    ) -> Result<Self, Error> {
        let mut stage = Self::default();
        let mut hooks = HookRegistry::new();
        for (name, value) in state {
            stage.states.insert(name.clone(), hooks.state(name, value));
        }
        let events = stage.events.clone();
        hooks.on("record", move |event, _, _| {
            events.borrow_mut().push(json!({
                "kind": format!("{:?}", event.kind()),
                "target": event.target(),
                "value": Value::from(event.value()),
                "item_index": event.item_index(),
                "item_key": event.item_key(),
                "item": event.item().map(Value::from),
                "outer_items": Vec::from_iter(event.outer_items().map(Value::from)),
            }));
        });
        let ui = HtmlUi::compile(bundle, hooks, components(stage.events.clone()))?;
        stage.view = Some(cx.new(|cx| LiveHtml::new(ui, window, cx)));
        Ok(stage)
    }
}

/// `<document-card>` has three children, for the areas `title`, `open` and `close`.
fn components(events: Rc<RefCell<Vec<Value>>>) -> ComponentRegistry {
    let mut components = ComponentRegistry::new();
    components.register("document-card", move |card, _, _| {
        let title = card.attribute("title").unwrap_or_default().to_owned();
        let button = |id: &'static str, area, label: &'static str| {
            let events = events.clone();
            let event = json!({"kind": "Click", "target": id, "value": null, "item_index": null});
            let button = div().id(id).h(px(24.)).px_2().bg(rgb(0xdddddd));
            let button = button.on_click(move |_, _, _| events.borrow_mut().push(event.clone()));
            card.in_area(area, button.child(label)).into_any_element()
        };
        vec![
            card.in_area("title", div().child(title)).into_any_element(),
            button("card-open", "open", "Open"),
            button("card-close", "close", "Close"),
        ]
    });
    components
}

impl Render for Stage {
    fn render(&mut self, _: &mut Window, _: &mut Context<Self>) -> impl IntoElement {
        div().size_full().children(self.view.clone())
    }
}
