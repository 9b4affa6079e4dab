//! Container queries, which need styles and layout in turn.

use crate::app::App;

const NESTED: &str = "<style>
    #outer { container: page / inline-size; width: 400px; padding: 20px }
    #outer:focus-within { width: 200px }
    #inner { container-type: inline-size; width: 50% }
    button { display: block; width: 30px }
    </style><div id=outer><div id=inner><button id=b>B</button></div></div>";

fn width(app: &mut App) -> f32 {
    (app.point("b").x - 28.) * 2.
}

#[test]
fn rules_and_units_follow_the_width_of_their_container() {
    for (css, wide, narrow) in [
        (
            "@container (min-width: 200px) { #b { width: 60px } }",
            60.,
            30.,
        ),
        (
            "@container (inline-size < 150px) { #b { width: 60px } }",
            30.,
            60.,
        ),
        (
            "@container page (width >= 25em) { #b { width: 60px } }",
            60.,
            30.,
        ),
        (
            "@container absent (width > 0px) { #b { width: 60px } }",
            30.,
            30.,
        ),
        (
            "@container not (width > 150px) { #b { width: 60px } }",
            30.,
            60.,
        ),
        (
            "@media print { @container (width > 0px) { #b { width: 60px } } }",
            30.,
            30.,
        ),
        ("#b { width: 40cqi }", 80., 40.),
        (
            "@container (width > 300px) { #inner { width: 100% } } #b { width: 40cqw }",
            160.,
            40.,
        ),
        (
            "#inner { width: fit-content; min-width: 20px } #b { width: 200cqw }",
            40.,
            40.,
        ),
    ] {
        let mut app = App::new(&format!("{NESTED}<style>{css}</style>"), &[]);
        assert_eq!(app.warnings(), [""; 0]);
        assert_eq!(width(&mut app), wide, "{css}");
        app.run("click b");
        assert_eq!(width(&mut app), narrow, "{css}");
    }
}

#[test]
fn the_first_measure_of_a_container_starts_no_transition() {
    let css = "#b { transition: width 9s } @container (width > 0px) { #b { width: 60px } }";
    let html = format!("{NESTED}<style>{css}</style>");
    let mut app = App::new(&html, &[]);
    assert_eq!((width(&mut app), app.frame().settling), (60., false));
    app.reload(&html.replace(">B<", ">C<"), &[]);
    assert_eq!((width(&mut app), app.frame().settling), (60., false));
}
