//! The files that show: those that were saved, with the previews of some laid over them.

use gpui_mcp_html_markup::{Bundle, Diagnostic};
use std::{collections::BTreeMap, sync::Arc};

/// For each previewed file, what the folder held under its name when it was previewed.
type Previews = BTreeMap<String, Option<Arc<[u8]>>>;

/// Each change takes a function `show`, which shows a bundle or refuses it. If it refuses, what
/// shows stays as it is.
pub struct Sources {
    /// The folder as it was last read, even if that was refused.
    saved: Bundle,
    shown: Bundle,
    previews: Previews,
    /// By file, until that is previewed again or saved again.
    losses: BTreeMap<String, Diagnostic>,
}

impl Sources {
    pub fn new(bundle: Bundle) -> Self {
        Self {
            saved: bundle.clone(),
            shown: bundle,
            previews: Previews::new(),
            losses: BTreeMap::new(),
        }
    }

    pub fn shown(&self) -> &Bundle {
        &self.shown
    }

    pub fn is_previewed(&self, file: &str) -> bool {
        self.previews.contains_key(file)
    }

    /// A warning for each preview that was discarded.
    pub fn losses(&self) -> impl Iterator<Item = &Diagnostic> {
        self.losses.values()
    }

    /// Lays new texts over what shows.
    pub fn preview<E>(
        &mut self,
        texts: Vec<(String, String)>,
        mut show: impl FnMut(&Bundle) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut bundle = self.shown.clone();
        for (file, text) in &texts {
            bundle.insert(file, text.as_bytes());
        }
        self.switch_to(bundle, &mut show)?;
        for (file, _) in texts {
            self.losses.remove(&file);
            let saved = self.saved.get(&file);
            match saved == self.shown.get(&file) {
                true => self.previews.remove(&file),
                false => self.previews.insert(file, saved.cloned()),
            };
        }
        Ok(())
    }

    /// Takes what the folder holds now. A preview stays unless its own file has changed, or the
    /// saved files are refused together with it.
    pub fn save<E>(
        &mut self,
        folder: Bundle,
        mut show: impl FnMut(&Bundle) -> Result<(), E>,
    ) -> Result<(), E> {
        (self.losses).retain(|file, _| self.saved.get(file) == folder.get(file));
        self.saved = folder.clone();
        let mut unchanged = self.previews.clone();
        unchanged.retain(|file, under| folder.get(file) == under.as_ref());
        let without = |file| {
            let mut rest = unchanged.clone();
            rest.remove(file);
            rest
        };
        let mut trials = vec![unchanged.clone()];
        trials.extend(unchanged.keys().map(without));
        trials.extend((unchanged.len() > 1).then(Previews::new));

        let (before, mut outcome) = (self.shown.clone(), Ok(()));
        for kept in trials {
            let mut bundle = folder.clone();
            for (file, text) in before.files().filter(|it| kept.contains_key(it.0)) {
                bundle.insert(file, text.clone());
            }
            outcome = self.switch_to(bundle, &mut show);
            if outcome.is_ok() {
                self.keep_only(kept, &before, |file| match unchanged.contains_key(file) {
                    true => "it has errors together with the files that were saved",
                    false => "the file was saved with other content",
                });
                break;
            }
        }
        outcome
    }

    /// Takes another bundle in place of all that shows.
    pub fn replace<E>(
        &mut self,
        bundle: Bundle,
        mut show: impl FnMut(&Bundle) -> Result<(), E>,
    ) -> Result<(), E> {
        let before = self.shown.clone();
        self.switch_to(bundle, &mut show)?;
        self.losses.clear();
        self.keep_only(Previews::new(), &before, |_| "the app loaded other files");
        Ok(())
    }

    fn switch_to<E>(
        &mut self,
        bundle: Bundle,
        show: &mut impl FnMut(&Bundle) -> Result<(), E>,
    ) -> Result<(), E> {
        if bundle != self.shown {
            show(&bundle)?;
            self.shown = bundle;
        }
        Ok(())
    }

    fn keep_only(&mut self, kept: Previews, before: &Bundle, why: impl Fn(&str) -> &'static str) {
        for file in std::mem::replace(&mut self.previews, kept).into_keys() {
            if before.text(&file) != self.shown.text(&file) {
                let message = format!("the preview of this file was discarded: {}", why(&file));
                let loss = Diagnostic::warning(&file, 1, 1, message);
                self.losses.insert(file, loss);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder([a, b, c]: [&str; 3]) -> Bundle {
        Bundle::new().with("a", a).with("b", b).with("c", c)
    }

    /// Refuses a file that is `bad`, and `x` together with `y`.
    fn show(bundle: &Bundle) -> Result<(), ()> {
        let has = |text: &str| bundle.files().any(|it| **it.1 == *text.as_bytes());
        (!has("bad") && (!has("x") || !has("y")))
            .then_some(())
            .ok_or(())
    }

    /// With `a` previewed as `x`, and `b` as `p`.
    fn previewing() -> Sources {
        let mut sources = Sources::new(folder(["1", "1", "1"]));
        let texts = [("a", "x"), ("b", "p")].map(|(file, text)| (file.into(), text.into()));
        sources.preview(texts.into(), show).unwrap();
        sources
    }

    fn losses(sources: &Sources) -> String {
        Vec::from_iter(sources.losses().map(ToString::to_string)).join("\n")
    }

    #[test]
    fn a_preview_lasts_until_its_own_file_changes() {
        let lost = "a:1:1: warning: the preview of this file was discarded:";
        for (saved, shown, loss) in [
            (["1", "1", "2"], ["x", "p", "2"], String::new()),
            (["x", "1", "1"], ["x", "p", "1"], String::new()),
            (
                ["2", "1", "1"],
                ["2", "p", "1"],
                format!("{lost} the file was saved with other content"),
            ),
            (
                ["1", "1", "y"],
                ["1", "p", "y"],
                format!("{lost} it has errors together with the files that were saved"),
            ),
        ] {
            let mut sources = previewing();
            sources.save(folder(saved), show).unwrap();
            assert_eq!((sources.shown(), losses(&sources)), (&folder(shown), loss));
            assert_eq!(sources.is_previewed("a"), saved[0] != shown[0]);
        }
    }

    #[test]
    fn what_is_refused_costs_no_preview() {
        let mut sources = previewing();
        assert!(sources.save(folder(["bad", "1", "1"]), show).is_err());
        assert!(
            sources
                .preview(vec![("c".into(), "y".into())], show)
                .is_err()
        );
        sources.save(folder(["1", "1", "2"]), show).unwrap();
        assert_eq!(
            (sources.shown(), &*losses(&sources)),
            (&folder(["x", "p", "2"]), "")
        );
    }

    #[test]
    fn a_loss_is_told_until_its_file_is_edited_again() {
        let mut sources = previewing();
        sources.replace(folder(["3", "3", "3"]), show).unwrap();
        assert_eq!(sources.losses().count(), 2);
        sources
            .preview(vec![("a".into(), "4".into())], show)
            .unwrap();
        assert!(losses(&sources).starts_with("b:1:1"));
        sources.save(folder(["1", "2", "1"]), show).unwrap();
        assert_eq!(
            (sources.shown(), &*losses(&sources)),
            (&folder(["4", "2", "1"]), "")
        );
    }
}
