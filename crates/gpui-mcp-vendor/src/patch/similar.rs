//! Places one edit by the best-matching context, and refuses when none stands out.

use super::edit::{self, Edit};

/// The share of the context's weight that must be found.
const ENOUGH: f32 = 0.45;
/// How far the best place must be ahead of any other.
const MARGIN: f32 = 0.15;
/// What it adds to be under the item that the hunk's header names.
const SAME_ITEM: f32 = 0.2;
/// What it adds to be, as well, in the function that the header names.
const SAME_FUNCTION: f32 = 0.25;
/// How many lines on each side of a place are searched for its context.
const REACH: usize = 80;
/// The cost of new lines amid the context: once for each run, and for each line.
const GAP: f32 = 0.03;
const GAP_LINE: f32 = 0.001;

/// A line of context: how much finding it says, and how alike each line of the file is.
struct Clue {
    weight: f32,
    likeness: Vec<f32>,
}

struct Candidate {
    at: usize,
    share: f32,
    score: f32,
    /// Pairs of an index into the hunk's lines and one into the file's.
    matched: Vec<(usize, usize)>,
}

/// The line of `file` at which `edit`, which is relative to the hunk's `old` lines, belongs.
pub(super) fn find(
    file: &[&str],
    old: &[&str],
    edit: &Edit,
    heading: Option<&str>,
) -> Result<usize, String> {
    let words_of_file: Vec<_> = file.iter().map(|line| words(line)).collect();
    let mut clues: Vec<_> = old
        .iter()
        .map(|line| clue(line, file, &words_of_file))
        .collect();
    for (index, clue) in clues.iter_mut().enumerate() {
        let distance = edit
            .at
            .saturating_sub(index + 1)
            .max(index.saturating_sub(edit.end()));
        clue.weight /= 1.0 + 0.3 * distance as f32;
    }
    let total: f32 = clues.iter().map(|clue| clue.weight).sum();
    clues.iter_mut().for_each(|clue| clue.weight /= total);

    let above: Vec<_> = (0..edit.at).rev().collect();
    let below: Vec<_> = (edit.end()..old.len()).collect();
    let heading = heading.unwrap_or("").trim();
    let (item, function) = heading
        .split_once(edit::IN_FUNCTION)
        .unwrap_or((heading, ""));
    let mut candidates = Vec::new();
    for at in 0..(file.len() + 1).saturating_sub(edit.removed) {
        let end = at + edit.removed;
        // What is removed must be there word for word.
        if !(0..edit.removed).all(|n| file[at + n].trim() == old[edit.at + n].trim()) {
            continue;
        }
        let touches_above = at > 0
            && above
                .first()
                .is_some_and(|&n| clues[n].likeness[at - 1] > 0.0);
        let touches_below =
            end < file.len() && below.first().is_some_and(|&n| clues[n].likeness[end] > 0.0);
        if edit.removed == 0 && !touches_above && !touches_below {
            continue;
        }
        let mut matched: Vec<_> = (0..edit.removed).map(|n| (edit.at + n, at + n)).collect();
        let mut share: f32 = matched.iter().map(|&(n, _)| clues[n].weight).sum();
        share += align(&clues, &above, (0..at).rev(), &mut matched);
        share += align(&clues, &below, end..file.len(), &mut matched);
        let mut score = share;
        if share >= ENOUGH - MARGIN - SAME_ITEM - SAME_FUNCTION {
            if !item.is_empty() && edit::item(file, at).is_some_and(|here| here.starts_with(item)) {
                score += SAME_ITEM;
                if edit::function(file, at) == Some(function) {
                    score += SAME_FUNCTION;
                }
            }
            // New lines right at the place go after the hook, which follows what it reads.
            if touches_above {
                score += GAP;
            }
            candidates.push(Candidate {
                at,
                share,
                score,
                matched,
            });
        }
    }

    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    let Some(best) = candidates.first().filter(|best| best.share >= ENOUGH) else {
        return Err(match edit.removed {
            0 => "the lines around it are gone".to_owned(),
            _ => "the lines that it replaces have changed".to_owned(),
        });
    };
    // Candidates that rest mostly on the same lines are one place, a line or two apart.
    let elsewhere = |other: &&Candidate| {
        let shared = other
            .matched
            .iter()
            .filter(|pair| best.matched.contains(pair));
        shared.map(|&(n, _)| clues[n].weight).sum::<f32>() < other.share * 0.75
    };
    match candidates[1..].iter().find(elsewhere) {
        Some(rival) if best.score - rival.score < MARGIN => Err(format!(
            "it is ambiguous, since lines {} and {} fit about equally well",
            best.at.min(rival.at) + 1,
            best.at.max(rival.at) + 1
        )),
        _ => Ok(best.at),
    }
}

/// The best in-order match of the `context` clues to `lines`, both leading away from the place.
fn align(
    clues: &[Clue],
    context: &[usize],
    lines: impl Iterator<Item = usize>,
    matched: &mut Vec<(usize, usize)>,
) -> f32 {
    struct Step {
        clue: usize,
        line: usize,
        /// How many lines are used up after this step.
        used: usize,
        score: f32,
        previous: Option<usize>,
    }
    let gap = |lines: usize| {
        if lines == 0 {
            0.0
        } else {
            GAP + GAP_LINE * lines as f32
        }
    };
    let lines: Vec<_> = lines.take(REACH).collect();
    let mut steps: Vec<Step> = Vec::new();
    for &clue in context {
        let earlier = steps.len();
        for (offset, &line) in lines.iter().enumerate() {
            let gain = clues[clue].weight * clues[clue].likeness[line];
            if gain == 0.0 {
                continue;
            }
            let (mut score, mut previous) = (-gap(offset), None);
            for (index, step) in steps[..earlier].iter().enumerate() {
                if step.used <= offset && step.score - gap(offset - step.used) > score {
                    (score, previous) = (step.score - gap(offset - step.used), Some(index));
                }
            }
            steps.push(Step {
                clue,
                line,
                used: offset + 1,
                score: score + gain,
                previous,
            });
        }
    }
    let last = steps
        .iter()
        .filter(|step| step.score > 0.0)
        .max_by(|a, b| a.score.total_cmp(&b.score));
    let path = std::iter::successors(last, |step| step.previous.map(|index| &steps[index]));
    matched.extend(path.map(|step| (step.clue, step.line)));
    last.map_or(0.0, |step| step.score)
}

fn clue(line: &str, file: &[&str], words_of_file: &[Vec<&str>]) -> Clue {
    let own = words(line);
    let likeness = |(other, theirs): (&&str, &Vec<&str>)| {
        if *other == line {
            return 1.0;
        }
        if own.is_empty() {
            return 0.0;
        }
        if other.trim() == line.trim() {
            return 0.9;
        }
        // An edited line counts only if it still opens, continues or ends what it did.
        if other.trim_end().chars().next_back() != line.trim_end().chars().next_back() {
            return 0.0;
        }
        let shared = own
            .iter()
            .filter(|word| theirs.contains(word))
            .count()
            .min(theirs.len());
        let dice = 2.0 * shared as f32 / (own.len() + theirs.len()) as f32;
        if dice >= 0.6 { 0.8 * dice } else { 0.0 }
    };
    let likeness: Vec<f32> = file.iter().zip(words_of_file).map(likeness).collect();
    let repeats = likeness
        .iter()
        .filter(|&&likeness| likeness >= 0.9)
        .count()
        .max(1);
    let weight = if own.is_empty() {
        0.15
    } else {
        1.0 / (1.0 + (repeats as f32).ln())
    };
    Clue { weight, likeness }
}

fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect()
}
