//! Places one edit by the best-matching context, and refuses when none stands out.

use std::collections::HashMap;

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

/// A file's words, so that a line of context is compared only with the lines that share one.
pub(super) struct Index {
    lines_with: HashMap<String, Vec<usize>>,
    /// Of each line.
    word_counts: Vec<usize>,
}

impl Index {
    pub fn new(file: &[&str]) -> Index {
        let (mut lines_with, mut word_counts) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (at, line) in file.iter().enumerate() {
            let words = words(line);
            word_counts.push(words.len());
            for word in words {
                let lines = lines_with.entry(word.to_owned()).or_default();
                if lines.last() != Some(&at) {
                    lines.push(at);
                }
            }
        }
        Index {
            lines_with,
            word_counts,
        }
    }
}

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

/// The line of `file` at which `edit`, which is relative to the hunk's `old` lines, belongs,
/// and the share of those lines that was found.
pub(super) fn find(
    file: &[&str],
    index: &Index,
    old: &[&str],
    edit: &Edit,
    heading: Option<&str>,
) -> Result<(usize, f32), String> {
    let mut clues: Vec<_> = old.iter().map(|line| clue(line, file, index)).collect();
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
        if !(0..edit.removed).all(|n| file[at + n].trim_ascii() == old[edit.at + n].trim_ascii()) {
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
        // New lines right at the place go after the hook, which follows what it reads.
        let score = share + if touches_above { GAP } else { 0.0 };
        candidates.push(Candidate {
            at,
            share,
            score,
            matched,
        });
    }

    // Finding a place's item and function is slow, so it is done only while that could matter.
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut highest = 0.0f32;
    for Candidate { at, score, .. } in &mut candidates {
        if item.is_empty() || *score + SAME_ITEM + SAME_FUNCTION + MARGIN < highest {
            break;
        }
        if edit::item(file, *at).is_some_and(|here| here.starts_with(item)) {
            *score += SAME_ITEM;
            if edit::function(file, *at) == Some(function) {
                *score += SAME_FUNCTION;
            }
        }
        highest = highest.max(*score);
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
        _ => Ok((best.at, best.share)),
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

fn clue(line: &str, file: &[&str], index: &Index) -> Clue {
    let own = words(line);
    let mut likeness = vec![0.0; file.len()];
    if own.is_empty() {
        for (at, _) in file.iter().enumerate().filter(|(_, other)| **other == line) {
            likeness[at] = 1.0;
        }
        return Clue {
            weight: 0.15,
            likeness,
        };
    }
    let sharing = own.iter().filter_map(|&word| index.lines_with.get(word));
    let mut sharing: Vec<usize> = sharing.flatten().copied().collect();
    sharing.sort_unstable();
    for shared in sharing.chunk_by(|a, b| a == b) {
        let (at, theirs) = (shared[0], index.word_counts[shared[0]]);
        let dice = 2.0 * shared.len().min(theirs) as f32 / (own.len() + theirs) as f32;
        let end = |line: &str| line.trim_ascii_end().bytes().next_back();
        likeness[at] = match file[at] {
            _ if dice < 0.6 => 0.0,
            other if other == line => 1.0,
            other if other.trim_ascii() == line.trim_ascii() => 0.9,
            // An edited line counts only if it still opens, continues or ends what it did.
            other if end(other) == end(line) => 0.8 * dice,
            _ => 0.0,
        };
    }
    let same = sharing
        .chunk_by(|a, b| a == b)
        .filter(|shared| likeness[shared[0]] >= 0.9);
    let weight = 1.0 / (1.0 + (same.count().max(1) as f32).ln());
    Clue { weight, likeness }
}

fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect()
}
