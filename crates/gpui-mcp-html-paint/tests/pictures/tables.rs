//! The backgrounds of a table's parts.

use crate::stage::{BLUE, RED, WHITE, check};

const CELLS: &str = "<style>table { border-spacing: 10px } td { padding: 10px }</style>";

#[test]
fn a_column_shows_only_behind_its_cells() {
    let table = "<table><col style='background: red'><tr><td><tr><td></table>";
    check(
        &format!("{CELLS}{table}"),
        &[(20, 20, RED), (20, 35, WHITE), (20, 50, RED)],
    );
}

#[test]
fn an_empty_cell_can_be_hidden() {
    let table = "<table style='empty-cells: hide'><tr>\
        <td style='background: red'><td style='background: red'><div></div></table>";
    check(
        &format!("{CELLS}{table}"),
        &[(20, 20, WHITE), (50, 20, RED)],
    );
}

#[test]
fn an_inner_shadow_reaches_a_collapsed_border() {
    let table = "<table style='border-collapse: collapse'><tr>\
        <td style='border: 1px solid blue; box-shadow: inset 0 0 0 99px red'></table>";
    let pixels = [(10, 0, BLUE), (10, 1, RED), (10, 20, RED), (10, 21, BLUE)];
    check(&format!("{CELLS}{table}"), &pixels);
}

#[test]
fn an_image_lies_under_collapsed_borders() {
    let table = "<table style='border-collapse: collapse; background: linear-gradient(red, red)'>\
        <tr><td style='border: 8px solid transparent'></table>";
    check(&format!("{CELLS}{table}"), &[(20, 1, RED), (1, 20, RED)]);
}
