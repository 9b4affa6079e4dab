//! The GPUI Kit example, from the form to its file.

use crate::open;
use gpui_mcp_conformance::*;

#[test]
fn the_form_adds_an_invoice_to_the_list_and_the_file() {
    let desk = Desk::usual();
    let file = desk.home().join("invoices.json");
    let mut command = desk.app_command(example_path("example-gpui-kit"), &[]);
    command.env("INVOICES_FILE", &file);
    let (_app, server) = open(&desk, command, "500 invoices");

    server.ok(
        "click_element",
        json!({"id": "save", "expect": "Enter the customer."}),
    );
    server.ok(
        "set_text",
        json!({"query": "Customer", "text": "Lighthouse Café"}),
    );
    server.ok("type_text", json!({"id": "amount", "text": "1250.5"}));
    server.ok("set_value", json!({"id": "category", "value": "Training"}));
    server
        .ok("type_text", json!({"id": "pin", "text": "918273"}))
        .lacks("918273");
    server.click("paid");
    server.ok("wait_for_state", json!({"id": "paid", "checked": true}));
    server.tree().lacks("918273");

    server.ok(
        "click_element",
        json!({"id": "save", "expect": "$1250.50 for Lighthouse Café"}),
    );
    assert!(
        !file.exists(),
        "nothing is saved before the dialog is confirmed"
    );
    server.ok(
        "click_element",
        json!({"query": "OK", "expect": "501 invoices"}),
    );
    server.ok(
        "wait_for_element",
        json!({"query": "Lighthouse Café", "within": "invoice-1501"}),
    );
    let saved: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    let expected = json!({"number": 1501, "customer": "Lighthouse Café", "category": "Training", "cents": 125_050, "paid": true});
    assert_eq!(
        (&saved[0], saved.as_array().unwrap().len()),
        (&expected, 501)
    );

    server.ok(
        "wait_for_element",
        json!({"query": "Save this invoice?", "absent": true}),
    );
    let picture = server.image("screenshot", json!({}));
    let color_at = |target: Value, dx: f64| {
        let bounds = &server.json("get_element", target)["bounds"];
        let number = |name: &str| bounds[name].as_f64().unwrap();
        let (x, y) = (number("x") + dx, number("y") + number("height") / 2.0);
        picture.pixel(x as u32, y as u32).unwrap()
    };
    assert_eq!(color_at(json!({"id": "sidebar"}), 4.0), [0xf4, 0xf4, 0xf5]);
    assert_eq!(
        color_at(json!({"query": "Paid", "within": "invoice-1501"}), -4.0),
        [0xdc, 0xfc, 0xe7]
    );
    assert_eq!(
        color_at(json!({"query": "Open", "within": "invoice-1499"}), -4.0),
        [0xfe, 0xf3, 0xc7]
    );

    server.click("filter");
    server.ok(
        "click_element",
        json!({"query": "Open", "role": "menuitem", "expect": "167 invoices"}),
    );
    server.ok("scroll", json!({"id": "rows", "until": "1004"}));
}
