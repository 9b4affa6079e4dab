//! What the Rust samples of the docs take for granted. `xtask/src/samples.rs` puts each sample
//! into a function that has these names, the fields of [`Given`], `window` and `cx`.

pub use gpui::{prelude::*, *};
pub use gpui_mcp::{
    AnnotationSpec, AnnotationStyle, Automation, Bridge, BridgeConfig, ContextResource, Form,
    FormError, NewMessage,
};
pub use gpui_mcp_html::{
    Bundle, ComponentRegistry, HookRegistry, HtmlUi, LiveHtml, NativeRoot, Value,
};
pub use schemars::JsonSchema;
pub use serde::{Deserialize, Serialize};

pub struct Given {
    pub bridge: Bridge,
    pub components: ComponentRegistry,
    pub editor: Entity<Model>,
    pub hooks: HookRegistry,
    pub invoices: Entity<Model>,
    pub muted: bool,
    pub offline: bool,
    pub own_logger: &'static dyn log::Log,
    pub reader: Entity<Model>,
    pub speaker_icon: Svg,
    pub writer: Entity<Model>,
}

pub struct Model;

impl Model {
    pub fn open(&mut self, _number: u32, _: &mut Context<Self>) -> Result<(), String> {
        Ok(())
    }

    pub fn profile<P: serde::de::DeserializeOwned>(&self) -> P {
        unreachable!("samples are only compiled")
    }

    pub fn show<P>(&mut self, _profile: P, _: &mut Context<Self>) {}

    pub fn selected_text(&self) -> String {
        String::new()
    }
}

pub async fn fetch(_: &mut AsyncApp) -> Result<u32, String> {
    Ok(0)
}

pub fn save<P>(_profile: P) -> Result<(), String> {
    Ok(())
}

pub fn toggle_mute(_: &ClickEvent, _: &mut Window, _: &mut App) {}
