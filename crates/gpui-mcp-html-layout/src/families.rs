//! Which font a name in `font-family` stands for, by Chromium's rules.

use crate::host::Font;
use gpui_mcp_html_markup::FontFace;
use rustc_hash::FxHashMap;

/// GPUI's own name for the system's font.
const SYSTEM_UI: &str = ".SystemUIFont";
const MAC: bool = cfg!(target_os = "macos");

const SYSTEM: &[&str] = match () {
    _ if MAC => &[SYSTEM_UI],
    _ if cfg!(windows) => &["Segoe UI"],
    _ => &["Noto Sans", "Ubuntu", "Cantarell", "DejaVu Sans"],
};

/// Families with the same metrics, each of which stands in for the others.
const TWINS: [&[&str]; 5] = [
    &["Arial", "Liberation Sans", "Arimo", "Helvetica"],
    &["Times New Roman", "Liberation Serif", "Tinos", "Times"],
    &["Courier New", "Liberation Mono", "Cousine", "Courier"],
    &["Calibri", "Carlito"],
    &["Cambria", "Caladea"],
];

/// What stands in for a name in lower case, best first. Chromium does not know `ui-sans-serif`,
/// `ui-monospace` and their kin, and goes on to the next name.
fn substitutes(name: &str) -> Vec<&'static str> {
    match name {
        "system-ui" => SYSTEM.into(),
        "-apple-system" | "blinkmacsystemfont" if MAC => SYSTEM.into(),
        "sans-serif" => [TWINS[0], &["DejaVu Sans"]].concat(),
        "serif" => [TWINS[1], &["DejaVu Serif"]].concat(),
        "monospace" => vec!["Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono"],
        "cursive" => vec!["Apple Chancery", "Comic Sans MS"],
        "fantasy" => vec!["Papyrus", "Impact"],
        _ => {
            let holds = |twins: &&[&str]| twins.iter().any(|it| it.eq_ignore_ascii_case(name));
            TWINS.into_iter().find(holds).unwrap_or_default().into()
        }
    }
}

/// The fonts that there are to choose from.
#[derive(Debug, Default)]
pub struct Families {
    /// By their names in lower case.
    installed: FxHashMap<String, String>,
    /// The `@font-face` rules whose files the toolkit has loaded.
    pub declared: Vec<FontFace>,
}

impl Families {
    pub fn knows_installed(&self) -> bool {
        !self.installed.is_empty()
    }

    pub fn set_installed(&mut self, names: impl IntoIterator<Item = String>) {
        let by_key = names.into_iter().map(|name| (name.to_lowercase(), name));
        self.installed = by_key.collect();
    }

    /// The toolkit's names for a font's families that exist, in order. There is at least one.
    pub fn resolve(&self, font: &Font) -> Vec<String> {
        let found = font.families.iter().filter_map(|it| self.find(it, font));
        let mut found = Vec::from_iter(found);
        if found.is_empty() {
            let standard = self.first_installed(&[TWINS[1], SYSTEM].concat());
            found.push(standard.unwrap_or(SYSTEM_UI.into()));
        }
        found
    }

    pub fn has(&self, name: &str) -> bool {
        self.faces(name).next().is_some() || self.installed_for(name).is_some()
    }

    fn faces(&self, name: &str) -> impl Iterator<Item = &FontFace> {
        (self.declared.iter()).filter(|face| face.family.eq_ignore_ascii_case(name))
    }

    fn find(&self, name: &str, font: &Font) -> Option<String> {
        let distance = |face: &&FontFace| {
            let (lightest, heaviest) = face.weight;
            let off = (lightest - font.weight).max(font.weight - heaviest).max(0.);
            (face.italic != font.italic, off as u32)
        };
        match self.faces(name).min_by_key(distance) {
            Some(face) => Some(face.name.clone()),
            None => self.installed_for(name),
        }
    }

    fn installed_for(&self, name: &str) -> Option<String> {
        let name = name.to_lowercase();
        let own = self.installed.get(&name).cloned();
        own.or_else(|| self.first_installed(&substitutes(&name)))
    }

    fn first_installed(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|&name| match name {
            SYSTEM_UI => Some(name.to_owned()),
            _ => self.installed.get(&name.to_lowercase()).cloned(),
        })
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn resolved(families: &Families, stack: &str, weight: f32) -> String {
        let font = Font {
            families: stack.split(", ").map(Into::into).collect(),
            size: 16.,
            weight,
            italic: false,
            features: Vec::new(),
        };
        families.resolve(&font).join(", ")
    }

    #[test]
    fn a_stack_resolves_as_in_chromium() {
        let mut families = Families::default();
        let installed = [
            "DejaVu Sans",
            "DejaVu Sans Mono",
            "Liberation Sans",
            "URW Gothic",
        ];
        families.set_installed(installed.map(String::from));
        for (stack, expected) in [
            (
                "-apple-system, BlinkMacSystemFont, urw gothic",
                "URW Gothic",
            ),
            (
                "ui-sans-serif, ui-rounded, ui-serif, URW Gothic",
                "URW Gothic",
            ),
            (
                "ui-monospace, Menlo, URW Gothic, monospace",
                "URW Gothic, DejaVu Sans Mono",
            ),
            ("cursive, fantasy, Times, Courier, URW Gothic", "URW Gothic"),
            ("system-ui, sans-serif", "DejaVu Sans, Liberation Sans"),
            ("Helvetica Neue, Helvetica", "Liberation Sans"),
            ("Nowhere", "DejaVu Sans"),
        ] {
            assert_eq!(resolved(&families, stack, 400.), expected, "{stack}");
        }
        assert!(families.has("arial") && !families.has("Inter"));
    }

    #[test]
    fn a_declared_face_wins_and_is_chosen_by_weight() {
        let mut families = Families::default();
        families.set_installed(["Brand".to_owned()]);
        let face = |(name, weight): (&str, f32)| FontFace {
            family: "brand".into(),
            name: name.into(),
            weight: (weight, weight),
            italic: false,
            data: [].into(),
        };
        families.declared = [("Book", 400.), ("Heavy", 800.)].map(face).into();
        let found = [500., 700.].map(|weight| resolved(&families, "Brand", weight));
        assert_eq!(found, ["Book", "Heavy"]);
    }
}
