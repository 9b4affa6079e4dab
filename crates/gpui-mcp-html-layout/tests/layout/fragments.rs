//! What the fragments say beyond the boxes of elements, and what the inputs change.

use crate::{Page, numbers};
use gpui_mcp_html_layout::{Content, Kind};
use gpui_mcp_html_markup::{Pseudo, State, geometry::Size};

/// The runs of text, with `…` after one that was cut short.
fn runs(body: &str) -> String {
    let Page { layout, .. } = Page::new(body);
    let runs = layout.fragments().iter().filter_map(|it| match &it.kind {
        Kind::Text(run) if run.truncated => Some(format!("{}…", layout.text(run))),
        Kind::Text(run) => Some(layout.text(run).to_owned()),
        Kind::Bullet(bullet) => Some(format!("{bullet:?}")),
        _ => None,
    });
    runs.collect::<Vec<_>>().join("|")
}

#[test]
fn text_is_cut_into_runs() {
    for (body, expected) in [
        (
            "<p style='width:70px'> one\n two <b>three</b>",
            "one two|three",
        ),
        (
            "<p style='width:70px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis'>one two three <b>four</b>",
            "one t…",
        ),
        (
            "<p style='width:70px;display:-webkit-box;-webkit-line-clamp:1'>one three",
            "one…|three",
        ),
        (
            "<p style='width:70px'>super&shy;fragile",
            "super\u{ad}|fragile",
        ),
        (
            "<ol reversed><li>a<li value=7>b<li>c</ol>",
            "3. |a|7. |b|6. |c",
        ),
        (
            "<ol start=49 style='list-style:upper-roman'><li><ul><li></ul><li style='list-style:lower-alpha'></ol>",
            "XLIX. |Circle|ax. ",
        ),
        ("<details><summary>a</summary>b</details>", "Closed|a"),
        (
            "<input type=password value=abc><input placeholder=hint>",
            "•••|hint",
        ),
        ("<select><option>a<option selected> b  c</select>", "b c"),
        ("<img alt=Hills><input type=reset>", "Hills|Reset"),
    ] {
        assert_eq!(runs(body), expected);
    }
}

#[test]
fn overflow_can_be_scrolled_to() {
    for (style, content, expected) in [
        (
            "",
            "<p style='height:200px;margin:5px'>",
            [0., 0., 120., 230.],
        ),
        (
            "",
            "<p style='width:300px;margin:0 -50px;height:1px'>",
            [0., 0., 260., 120.],
        ),
        (
            "position:relative",
            "<p style='position:absolute;top:200px;margin:0'>a",
            [0., 0., 120., 219.],
        ),
        (
            "",
            "<p style='position:absolute;top:200px'>a",
            [0., 0., 120., 120.],
        ),
        (
            "",
            "<div style='overflow:hidden;height:9px'><p style='height:900px'>",
            [0., 0., 120., 120.],
        ),
        (
            "display:flex;flex-direction:column-reverse",
            "<b style='flex:0 0 150px'>",
            [0., -50., 120., 170.],
        ),
    ] {
        let page = Page::new(&format!(
            "<div id=s style='overflow:auto;width:100px;height:100px;padding:10px;{style}'>{content}"
        ));
        let overflow = page.fragment("s").as_box().unwrap().overflow;
        assert_eq!(numbers(overflow), expected, "{content}");
    }
    let page = Page::new("<p style='height:500px'><b style='position:fixed;top:900px'>a");
    assert_eq!(page.layout.document_rect().height, 532.);
}

#[test]
fn a_sticky_box_stays_in_its_containing_block() {
    let sticky = "id=s style='position:sticky;top:0;align-self:start'";
    for (body, expected) in [
        (
            format!("<div style='padding:5px;height:90px'><div {sticky}>"),
            [5., 5., 390., 90.],
        ),
        (
            format!(
                "<div style='overflow:auto;height:50px'><div {sticky}></div><div style='height:200px'>"
            ),
            [0., 0., 400., 200.],
        ),
        (
            format!(
                "<div style='display:grid;grid-template-rows:10px 50px 70px'><b></b><div {sticky}>"
            ),
            [0., 10., 400., 50.],
        ),
        (
            format!("<table style='width:50px;height:80px'><tr><th {sticky}><tr><td>"),
            [0., 0., 50., 80.],
        ),
    ] {
        let page = Page::new(&body);
        let limit = page.fragment("s").as_box().unwrap().sticky_limit;
        assert_eq!(numbers(limit), expected, "{body}");
    }
}

#[test]
fn collapsed_borders_cover_each_pixel_once() {
    let page = Page::new(
        "<style>td{border:2px solid;padding:0;width:10px;height:10px}</style>\
         <table id=t style='border-collapse:collapse'><tr><td id=c><td><tr><td colspan=2></table>",
    );
    let borders = page.layout.fragments().iter();
    let borders = borders.filter(|it| matches!(it.kind, Kind::CollapsedBorder(_)));
    let area: f32 = borders.map(|it| it.rect.width * it.rect.height).sum();
    assert_eq!(page.rect("t"), [0., 0., 26., 26.]);
    assert_eq!(area, 26. * 26. - 2. * 10. * 10. - 22. * 10.);
    assert_eq!(
        page.fragment("c").as_box().unwrap().content,
        Content::CollapsedPart
    );
}

#[test]
fn images_and_components_have_natural_sizes() {
    let size = Size {
        width: 80.,
        height: 40.,
    };
    for (element, expected) in [
        ("<img id=e>", [80., 40.]),
        ("<img id=e style='height:10px'>", [20., 10.]),
        ("<img id=e style='max-width:10%'>", [40., 20.]),
        ("<img id=e style='max-height:5px'>", [10., 5.]),
        ("<img id=e style='width:100%;aspect-ratio:4'>", [400., 100.]),
        ("<x-card id=e style='padding:1px'>a</x-card>", [82., 42.]),
        ("<x-card id=e style='display:block'></x-card>", [400., 40.]),
    ] {
        let mut page = Page::new(element);
        let node = page.node("e");
        page.inputs.images.insert(node, size);
        if element.starts_with("<x-") {
            page.inputs.components.insert(node);
        }
        page.host.component_size = size;
        page.update();
        assert_eq!(page.rect("e")[2..], expected, "{element}");
    }
}

#[test]
fn a_virtual_list_keeps_room_for_its_other_rows() {
    for display in ["block", "flex;flex-direction:column", "grid", "table"] {
        let row = if display == "table" {
            "table-row"
        } else {
            "block"
        };
        let mut page = Page::new(&format!(
            "<style>b{{display:{row};height:20px}}</style>\
             <div id=l style='display:{display}'><b></b><b id=a></b><b id=z></b><b id=end></b></div>"
        ));
        page.inputs.space_before.insert(page.node("a"), 1000.);
        page.inputs.space_after.insert(page.node("z"), 500.);
        page.update();
        let found = [page.rect("a")[1], page.rect("end")[1], page.rect("l")[3]];
        assert_eq!(found, [1020., 1560., 1580.], "{display}");
    }
}

#[test]
fn a_modal_dialog_lies_over_everything() {
    let mut page = Page::new(
        "<div style='transform:scale(1)'><dialog id=d style='width:100px;height:50px;padding:0;border:0'>",
    );
    let dialog = page.node("d");
    page.dom.set_state(dialog, State::OPEN | State::MODAL, true);
    page.inputs.top_layer.push(dialog);
    page.update();
    let roots = page.layout.roots().map(|it| &page.layout.fragments()[it]);
    let roots: Vec<_> = roots
        .skip(1)
        .map(|it| (it.pseudo, numbers(it.rect)))
        .collect();
    let backdrop = (Some(Pseudo::Backdrop), [0., 0., 400., 300.]);
    assert_eq!(roots, [backdrop, (None, [150., 125., 100., 50.])]);
}
