//! Buttons, toggles, radios, selects, sliders and pickers.

use crate::{control, is_kit, press, refuses, shows, told_by_kit};
use gpui_mcp_conformance::*;

#[test]
fn buttons_toggles_and_radios() {
    let rig = Rig::start(&["choices"]);
    shows(
        &rig,
        json!({"id": "go"}),
        json!({"role": "button", "name": "Go ahead"}),
    );
    rig.click("go");
    rig.app.noted("click", &["go"]);

    for (id, role, name) in [
        ("agree", "checkbox", "Agree"),
        ("wifi", "switch", "Wi-Fi"),
        ("bold", "button", "Bold"),
    ] {
        if id == "bold" && !is_kit() {
            told_by_kit(|| shows(&rig, json!({"id": id}), json!({"checked": false})));
            rig.click(id);
            rig.app.noted(id, &["true"]);
            continue;
        }
        shows(
            &rig,
            json!({"id": id}),
            json!({"role": role, "name": name, "checked": false}),
        );
        // The second time there is nothing to do.
        for _ in 0..2 {
            rig.ok("set_value", json!({"id": id, "value": true}));
        }
        rig.app.noted(id, &["true"]);
        shows(&rig, json!({"id": id}), json!({"checked": true}));
    }

    press(&rig, "Large");
    rig.app.noted("size", &["2"]);
    shows(
        &rig,
        json!({"query": "Large"}),
        json!({"role": "radio", "checked": true}),
    );
    shows(&rig, json!({"query": "Small"}), json!({"checked": false}));

    if is_kit() {
        rig.ok("click_element", json!({"id": "stars/4"}));
        rig.app.noted("stars", &["4"]);
    }
    let progress = control("progress", "progressbar");
    shows(&rig, progress.clone(), json!({"role": "progressbar"}));
    told_by_kit(|| shows(&rig, progress, json!({"number": 40.0})));

    for target in [
        json!({"id": "locked-button"}),
        json!({"id": "locked-checkbox"}),
        control("locked-select", "combobox"),
    ] {
        refuses(&rig, "click_element", target, "disabled");
    }
    told_by_kit(|| {
        refuses(
            &rig,
            "click_element",
            json!({"id": "locked-switch"}),
            "disabled",
        )
    });
}

#[test]
fn selects_sliders_and_pickers() {
    let rig = Rig::start(&["choices"]);
    let country = control("country", "combobox");
    let choice = if is_kit() { "value" } else { "text" };
    shows(
        &rig,
        country.clone(),
        json!({"role": "combobox", "name": "Country", choice: "Chile", "expanded": false}),
    );
    for value in ["Japan", "Country 40"] {
        rig.ok("set_value", json!({"id": "country", "value": value}));
        assert_eq!(rig.app.last("country"), value);
        shows(&rig, country.clone(), json!({choice: value}));
    }
    if is_kit() {
        rig.ok("set_value", json!({"id": "language", "value": "Go"}));
        assert_eq!(rig.app.last("language"), "Go");
    }

    let volume = json!({"query": "Volume"});
    shows(&rig, volume.clone(), json!({"role": "slider"}));
    rig.ok("click_element", volume.clone());
    assert_eq!(rig.app.last("volume"), "50");
    told_by_kit(|| {
        shows(
            &rig,
            volume,
            json!({"number": 50.0, "min": 0.0, "max": 100.0}),
        );
        rig.ok("set_value", json!({"query": "Volume", "value": 75}));
        assert_eq!(rig.app.last("volume"), "75");
    });
    known_failure(
        &["kit-0.7.0", "component"],
        "it gives no sign that a slider is disabled",
        || {
            refuses(
                &rig,
                "set_value",
                json!({"query": "Locked slider", "value": 75}),
                "disabled",
            );
        },
    );

    press(&rig, "Pick a date");
    rig.ok(
        "click_element",
        json!({"query": "15", "within": "date", "exact": true, "nth": 0}),
    );
    let date = rig.app.last("date");
    assert!(date.ends_with("-15"), "{date}");
    let picker = rig.ok("get_ui_tree", json!({"within": "date"}));
    picker.has("/15");
    told_by_kit(|| {
        picker.has("combobox");
    });

    press(&rig, "Colour");
    // As GPUI prints a colour after a round trip through HSL.
    let (swatch, color) = match is_kit() {
        true => ("featured-color-2", "0x2462eaff"),
        false => ("color-#57534E", "0x57534eff"),
    };
    rig.click(swatch);
    rig.app.last("color").has(color);
}
