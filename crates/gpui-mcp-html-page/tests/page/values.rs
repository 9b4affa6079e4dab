//! Values as text, as truth and as JSON.

use gpui_mcp_html_page::Value;
use serde_json::json;
use std::collections::BTreeMap;

#[test]
fn each_value_has_a_text_and_a_truth() {
    for (value, text, truth) in [
        (Value::Null, "", false),
        (3.0.into(), "3", true),
        ((-0.0).into(), "0", false),
        (0.1f32.into(), "0.1", true),
        (f64::NAN.into(), "NaN", false),
        ("".into(), "", false),
        ("false".into(), "false", true),
        (vec![1, 2].into(), "[1,2]", true),
        (Vec::<Value>::new().into(), "[]", false),
        (json!(u64::MAX).into(), "18446744073709551615", true),
    ] {
        assert_eq!((&*value.to_string(), value.as_bool()), (text, truth));
        assert_eq!(value, value.clone());
    }
}

#[test]
fn a_change_leaves_copies_alone() {
    let original = Value::from(json!([{"id": 1, "tags": ["a"], "part": 0.5}]));
    let mut changed = original.clone();
    changed.list_mut()[0].set("id", 2);
    assert_eq!(changed.as_list()[0].get("id").as_number(), Some(2.));
    assert_eq!(
        serde_json::Value::from(original),
        json!([{"id": 1, "tags": ["a"], "part": 0.5}])
    );
}

#[test]
fn an_apps_own_types_become_values() {
    #[derive(serde::Serialize)]
    struct Task {
        id: u32,
        tags: [&'static str; 1],
        due: Option<bool>,
    }
    let (id, tags, due) = (7, ["a"], None);
    let fields = [
        ("id", Value::from(7)),
        ("tags", vec!["a"].into()),
        ("due", Value::Null),
    ];
    assert_eq!(
        Value::from_serde(&Task { id, tags, due }).unwrap(),
        Value::record(fields)
    );
    let keyed_by_pairs = BTreeMap::from([((1, 2), 3)]);
    assert!(Value::from_serde(&keyed_by_pairs).is_err());
}
