//! The requests about what lies outside the windows: held effects, the clipboard and menus.

use super::{
    call::{Call, bounded_wait},
    clock, gesture, person,
    scenes::settle,
};
use crate::{backend::Handle, bridge::Bridge};
use gpui_mcp_protocol::{
    Clipboard, HeldEffects, MenuChoice, MenuItem, Result, Scheme, WindowId, bail, limits,
};

pub fn effects(call: Call, after: Option<u64>, wait_ms: u64) -> HeldEffects {
    let after = call.shared.state().effects.start(after);
    (call.shared).wait(bounded_wait(wait_ms), |state| state.effects.newest > after);
    let mut state = call.shared.state();
    let scenes = state.scenes();
    state.effects.give(after, &scenes)
}

pub fn clipboard(call: Call) -> Result<Clipboard> {
    call.shared.missing.need("clipboard")?;
    let mut state = call.shared.state();
    let scenes = state.scenes();
    Ok(state.effects.clipboard(limits::VALUE_BYTES, &scenes))
}

pub fn set_clipboard(call: Call, text: String, secret: bool) -> Result<()> {
    call.shared.missing.need("clipboard")?;
    call.on_ui(move |bridge| {
        bridge.shared.state().effects.set_clipboard(&text, secret);
        bridge.host.desktop().set_clipboard(text);
        Ok(())
    })
}

pub fn menus(call: Call, window: Option<WindowId>) -> Result<Vec<MenuItem>> {
    call.on_ui(move |bridge| {
        let mut window = window.map(|id| bridge.window(id)).transpose()?;
        if let Some((_, window)) = &mut window {
            settle(&mut **window);
        }
        Ok(bridge
            .host
            .desktop()
            .menus(window.map(|(handle, _)| handle)))
    })
}

pub fn click_menu(bridge: &Bridge, window: Option<Handle>, choice: &MenuChoice) -> Result<()> {
    let menus = bridge.host.desktop().menus(window);
    let (mut items, mut chosen) = (&menus, None);
    for &place in &choice.places {
        chosen = items.get(place).filter(|item| !item.disabled);
        let Some(item) = chosen else { break };
        items = &item.items;
    }
    if !chosen.is_some_and(|item| item.label == choice.label && item.action.is_some()) {
        bail!(Mismatch, "the menu has changed");
    }
    bridge.host.desktop().click_menu(window, &choice.places);
    Ok(())
}

/// Gives the app back to the person: from one driver that has left, or from all.
pub fn release(bridge: &Bridge, only: Option<u64>) {
    gesture::let_go(bridge, only);
    person::end_pick(bridge, only);
    let (holder, actor) = {
        let state = bridge.shared.state();
        (state.clock_holder, state.actor)
    };
    if only.is_none() || only == holder {
        clock::set_holder(bridge, None);
    }
    if only.is_none() || only == actor {
        bridge.host.desktop().hand_over_dialogs();
    }
    if only.is_none() {
        bridge.host.desktop().set_appearance(Scheme::System);
    }
}
