//! Buttons, toggles, radios, selects, sliders and pickers.

use crate::{press, refuses, shows};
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

    rig.ok("click_element", json!({"id": "stars/4"}));
    rig.app.noted("stars", &["4"]);
    shows(
        &rig,
        json!({"id": "progress"}),
        json!({"role": "progressbar", "number": 40.0}),
    );

    for id in [
        "locked-button",
        "locked-checkbox",
        "locked-switch",
        "locked-select",
    ] {
        refuses(&rig, "click_element", json!({"id": id}), "disabled");
    }
}

#[test]
fn selects_sliders_and_pickers() {
    let rig = Rig::start(&["choices"]);
    let country = json!({"id": "country"});
    shows(
        &rig,
        country.clone(),
        json!({"role": "combobox", "name": "Country", "value": "Chile", "expanded": false}),
    );
    for value in ["Japan", "Country 40"] {
        rig.ok("set_value", json!({"id": "country", "value": value}));
        assert_eq!(rig.app.last("country"), value);
        shows(&rig, country.clone(), json!({"value": value}));
    }
    rig.ok("set_value", json!({"id": "language", "value": "Go"}));
    assert_eq!(rig.app.last("language"), "Go");

    shows(
        &rig,
        json!({"query": "Volume"}),
        json!({"role": "slider", "number": 20.0, "min": 0.0, "max": 100.0}),
    );
    rig.ok("set_value", json!({"query": "Volume", "value": 75}));
    assert_eq!(rig.app.last("volume"), "75");
    known_failure(
        &["kit-0.7.0"],
        "Kit 0.7 gives no sign that a slider is disabled",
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
        json!({"query": "15", "within": "date", "exact": true}),
    );
    let date = rig.app.last("date");
    assert!(date.ends_with("-15"), "{date}");
    rig.ok("get_ui_tree", json!({"within": "date"}))
        .has("combobox")
        .has("/15");

    press(&rig, "Colour");
    rig.click("featured-color-2");
    // #2563EB, as GPUI prints it after a round trip through HSL.
    rig.app.last("color").has("0x2462eaff");
}
