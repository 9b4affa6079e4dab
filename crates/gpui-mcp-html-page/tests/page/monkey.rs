//! Input, data and reloads in a random order, with and without frames in between.

use crate::{
    app::{App, compile},
    dice::Dice,
};
use gpui_mcp_html_markup::geometry::Point;
use gpui_mcp_html_page::{Input, Modifiers, Value};
use serde_json::json;

const HTML: &str = "<form id=form><input id=line size=4 maxlength=9><input type=password size=4><input type=number>
<textarea id=area></textarea><input type=range><input type=date value=2027-01-31><input type=color><input type=file><input dir=auto value=אב><select id=pick><option>A<option>B</select><select multiple><option>C<option>D</select>
<input type=radio name=g checked><input type=radio name=g><button type=reset>R</button></form>
<button commandfor=dialog command=show-modal>Open</button><details id=more><summary>S</summary>Some <b>té xt</b><pre>a\nb</pre><a href=#form>Up</a></details>
<dialog id=dialog closedby=any><form method=dialog><input><button>OK</button></form></dialog>
<div id=view style='height: 120px; overflow: auto'><template id=row><div><label><input id=done type=checkbox>L</label>
<input id=title size=5><template id=tag><select><option>E<option>F</select></template></div></template></div>";
const BINDINGS: [&str; 9] = [
    "line Value a TwoWay",
    "area Value a TwoWay",
    "pick Disabled b",
    "more Open b TwoWay",
    "form Submit",
    "row Repeat list id",
    "done Checked item.done TwoWay",
    "title Value item.title TwoWay",
    "tag Repeat item.tags",
];
const KEYS: &str = "tab tab tab enter space escape left right up down home end pagedown backspace delete a c v x z";
const TEXTS: [&str; 6] = ["a", "é", "👩‍👧", "1.5", "x y\nz", ""];

impl Dice {
    fn input(&mut self) -> Input {
        let at = Point {
            x: self.below(420) as f32 - 10.,
            y: self.below(320) as f32 - 10.,
        };
        let modifiers = Modifiers {
            control: self.below(5) == 0,
            shift: self.below(4) == 0,
            ..Modifiers::default()
        };
        let key = self.pick(&Vec::from_iter(KEYS.split(' '))).into();
        let text = self.pick(&TEXTS).into();
        let range = (self.below(3) == 0).then(|| self.below(8)..self.below(8));
        match self.below(16) {
            0 => Input::PointerMove { at },
            1 | 2 => Input::PointerDown {
                at,
                count: self.pick(&[1, 1, 2, 3]),
                modifiers,
            },
            3 | 4 => Input::PointerUp { at },
            5 => Input::Wheel {
                at,
                delta: Point {
                    x: 0.,
                    y: self.pick(&[-900., -40., 70., 5000.]),
                },
            },
            6 => Input::KeyUp {
                key: "space".into(),
            },
            7 | 8 => Input::Replace { range, text },
            9 => Input::ReplaceAndMark {
                range,
                text,
                selection: Some(self.below(3)..self.below(3)),
            },
            _ => Input::KeyDown { key, modifiers },
        }
    }

    fn list(&mut self) -> Value {
        let (count, shift) = (self.pick(&[0, 3, 7, 201, 900]), self.below(5));
        let item = |id: usize| json!({"id": (id + shift) % count, "done": false, "title": "t", "tags": vec![0; id % 3]});
        (0..count).map(item).collect()
    }
}

#[test]
fn the_page_always_comes_to_rest_with_its_rows_in_view() {
    for seed in 0..4 {
        let mut dice = Dice(seed);
        let mut app = App::with(HTML, &BINDINGS, json!({"a": "", "b": false}));
        for step in 0..300 {
            match dice.below(50) {
                0 | 1 => app.set("list", dice.list()),
                2 => app.set("a", dice.pick(&TEXTS)),
                3 => {
                    let gone = dice.pick(&[
                        "type=password",
                        "<button>OK</button>",
                        "<option>B",
                        "multiple",
                    ]);
                    app.page
                        .replace(compile(&HTML.replace(gone, ""), &BINDINGS));
                    continue;
                }
                roll => {
                    let mut outcome = app.page.input(dice.input());
                    outcome.redraw = false;
                    app.take(outcome);
                    if roll % 2 == 0 {
                        continue;
                    }
                    app.frame()
                }
            };
            assert_eq!(app.frame().next_frame, None, "seed {seed}, step {step}");
            let document = app.page.describe();
            let with_id = |id: &str| {
                document
                    .elements
                    .iter()
                    .find(|it| it.id.as_deref() == Some(id))
            };
            let view = with_id("view").unwrap();
            if let Some((first, _)) = view.scroll.and_then(|it| it.rows) {
                let id = app.sources["list"].as_list()[first as usize].get("id");
                let row = with_id(&format!("row-{id}")).unwrap().bounds;
                let top = view.bounds.y;
                assert!(
                    row.y <= top + 1. && top <= row.bottom(),
                    "seed {seed}, step {step}"
                );
            }
        }
    }
}
