//! The races against Playwright MCP as a bar chart, each pair on a scale of its own.

use crate::report::Row;

const WIDTH: usize = 720;
const LONGEST_BAR: f64 = 450.0;
const TOP: usize = 40;
const PAIR_HEIGHT: usize = 68;
const SIDES: [(&str, &str); 2] = [("gpui-mcp", "#1f6feb"), ("Playwright MCP", "#9aa4af")];

pub fn svg(rows: &[Row]) -> String {
    let races = (rows.iter()).filter_map(|row| Some((&row.measure, row.race.as_ref()?)));
    let height = TOP + PAIR_HEIGHT * races.clone().count();
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="#1f2328">
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="22">From request to reply: median (95th percentile). Shorter is better. Each pair has its own scale.</text>
"##
    );
    for (index, (measure, race)) in races.enumerate() {
        let top = TOP + PAIR_HEIGHT * index;
        let (title, baseline) = (measure.replace('&', "&amp;").replace('<', "&lt;"), top + 12);
        svg += &format!("<text x=\"12\" y=\"{baseline}\" font-weight=\"bold\">{title}</text>\n");
        let slowest = race[0].p50.max(race[1].p50);
        for (side, (spread, (name, colour))) in race.iter().zip(SIDES).enumerate() {
            let (y, length) = (top + 20 + 18 * side, LONGEST_BAR * spread.p50 / slowest);
            let (baseline, end) = (y + 12, 126.0 + length);
            svg += &format!(
                r#"<text x="12" y="{baseline}">{name}</text><rect x="120" y="{y}" width="{length:.1}" height="15" fill="{colour}"/><text x="{end:.1}" y="{baseline}">{spread}</text>
"#
            );
        }
    }
    svg + "</svg>\n"
}
