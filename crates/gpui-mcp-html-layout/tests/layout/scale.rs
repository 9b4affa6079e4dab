//! Deep, large and absurd documents.

use crate::Page;

/// Work that doubled with each level would never end, and the thread's stack is small.
#[test]
fn any_depth_that_parses_is_laid_out() {
    for open in [
        "<div style='display:flex;align-items:baseline'>a",
        "<div style='display:flex;flex-direction:column;flex:1;min-height:9px'>a",
        "<div style='display:flex;flex-flow:column wrap;height:90%;align-items:center'>a b",
        "<div style='display:grid;grid-template-columns:auto 1fr;padding:1%'>a b",
        "<div style='display:grid;grid-template-columns:90%;height:90%;justify-self:start'>a b",
        "<div style='display:grid;grid:subgrid/subgrid;grid-area:span 2/span 2;padding:1px'>a",
        "<div style='display:flex;aspect-ratio:9;align-items:last baseline'>a",
        "<div style='display:inline-block'>a",
        "<div style='display:table-cell;height:100%'>a",
        "<div style='position:absolute'>a",
        "<div style='margin-top:1px'><b style='float:left'>a</b>",
        "<span style='vertical-align:top'>a ",
    ] {
        let nested = |depth| Page::parse(&format!("{}<i id=end>a", open.repeat(depth)));
        let page = [1000, 500, 250, 120].into_iter().find_map(nested).unwrap();
        assert!(page.rect("end")[3] > 0., "{open}");
    }
}

#[test]
fn text_is_shaped_once() {
    let mut page = Page::new(&"<p style='display:flex'><b>one two</b> three".repeat(50));
    assert_eq!(page.host.shaped, 2);
    page.update();
    assert_eq!(page.host.shaped, 2);
    page.layout.forget_fonts();
    page.update();
    assert_eq!(page.host.shaped, 4);
}

#[test]
fn absurd_values_give_finite_boxes() {
    let displays = "block inline inline-block flex grid table table-row table-cell list-item";
    for style in [
        "width:1e30px;height:1e30px;margin:-1e30px",
        "width:1e30%;padding:1e30%;gap:1e30%;text-indent:-1e30%",
        "font-size:0;line-height:0;tab-size:0;white-space:pre-wrap",
        "font-size:1e30px;line-height:1e30;letter-spacing:-1e30px",
        "width:0;overflow-wrap:anywhere;text-align:justify;text-wrap:balance",
        "width:0;overflow:hidden;text-overflow:ellipsis;-webkit-line-clamp:1",
        "aspect-ratio:1e-30;flex:1e30 1e30 0;border-spacing:1e30px",
        "float:left;height:1e30px;width:60%;clear:both",
        "grid-template-columns:repeat(auto-fill,0px);grid-column:span 1000",
        "grid:subgrid/subgrid;grid-area:-1000/1000/span 9/span 9;gap:1e30px;margin:-1e30px",
        "visibility:collapse;tab-size:1e30px;white-space:break-spaces;line-break:anywhere",
        "direction:rtl;unicode-bidi:bidi-override;width:0;overflow-wrap:anywhere",
        "direction:rtl;unicode-bidi:plaintext;width:1e30px;margin:-1e30px;white-space:pre-wrap",
        "direction:rtl;width:9px;overflow:hidden;text-overflow:ellipsis;white-space:nowrap",
    ] {
        for display in displays.split(' ') {
            let page = Page::new(&format!(
                "<style>body *{{{style}}}div{{display:{display}}}</style>\
                 <div><div>é\ta b\u{301} שלום<br></div><input><textarea>a\n</textarea><svg viewBox='0 0 0 0'></svg></div>\
                 <table style='border-collapse:collapse'><col span=9999><tr><td colspan=9999 rowspan=9999><tr></table><table></table>"
            ));
            for fragment in page.layout.fragments() {
                let rect = fragment.rect;
                let sum = rect.x + rect.y + rect.width + rect.height;
                assert!(sum.is_finite(), "{display}, {style}: {rect:?}");
            }
        }
    }
}
