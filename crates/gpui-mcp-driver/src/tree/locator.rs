//! Which element a caller means, in one frame.

use crate::{
    args::{
        arguments::{Field, Int, Object, Schema, arguments},
        quote::{quote_short, word},
    },
    tree::{
        line::{addressed, brief, obstacle, states},
        matcher::{holds, normalize},
        nearness,
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Error, Flags, Node, Result, Role, bail, error, limits};
use serde::ser::SerializeMap;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, btree_map::Entry},
    fmt,
    ops::Range,
};

const MOST_LISTED: usize = 8;

arguments! {
    /// The arguments that name a target. All may be absent: see [`Locator::is_given`].
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Locator {
        pub id: Option<String>,
        pub query: Option<String>,
        pub role: Option<String>,
        pub exact: Option<bool>,
        pub within: Option<String>,
        pub near: Option<String>,
        pub nth: Option<Int<0, { limits::NODES as u64 }>>,
        pub purpose: Purpose,
    }
}

/// What a query is for. The tool sets it; it is no argument.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    /// Any part of a text will do, since the result names what was found.
    #[default]
    Find,
    /// A match is a verdict, so it must not start inside a word or split a number.
    Check,
}

impl Field for Purpose {
    fn describe(_: &'static str, _: &str, _: &mut Schema) {}

    fn take(_: &'static str, _: &Object) -> Result<Self> {
        Ok(Self::Find)
    }
}

/// What a tool needs of its target. Matches that have it beat those that do not,
/// and a wrapper around exactly one such element stands for that element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ability {
    Anything,
    TextField,
    Value,
    Focus,
    Scrolling,
}

impl Ability {
    pub fn met_by(self, node: &Node) -> bool {
        match self {
            Self::Anything => true,
            Self::TextField => node.is(Flags::EDITABLE),
            Self::Value => {
                node.is(Flags::EDITABLE | Flags::SETTABLE)
                    || node.checked.is_some()
                    || node.number.is_some()
                    || node.value.is_some()
                    || node.role == Role::ComboBox
            }
            Self::Focus => node.is(Flags::FOCUSABLE | Flags::EDITABLE),
            Self::Scrolling => node.scroll.is_some(),
        }
    }

    /// The node, or the one element inside it that meets the need.
    pub fn narrow(self, ui: &Ui, index: usize) -> usize {
        if self.met_by(&ui[index]) {
            return index;
        }
        let meets = |index: &usize| self.met_by(&ui[*index]) && !ui[*index].is(Flags::HIDDEN);
        let inside = ui.descendants(index);
        let first = inside.clone().find(meets);
        let is_only =
            |first: &usize| !(ui.subtree(*first).end..inside.end).any(|other| meets(&other));
        first.filter(is_only).unwrap_or(index)
    }
}

/// How good a match is. Earlier fields count for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub fit: bool,
    /// By a text, and not by the guess that a picture's file name is.
    told: bool,
    pub whole: bool,
    shown: bool,
    reachable: bool,
    control: bool,
}

/// The texts that a query is compared with.
pub fn labels(node: &Node) -> impl Iterator<Item = &str> {
    [&node.name, &node.text, &node.placeholder]
        .into_iter()
        .flatten()
        .map(String::as_str)
}

/// Clients that must fill every argument send empty strings.
fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.trim().is_empty())
}

impl Locator {
    pub fn id(id: impl Into<String>) -> Self {
        Self {
            id: Some(id.into()),
            ..Self::default()
        }
    }

    pub fn query(query: impl Into<String>) -> Self {
        Self {
            query: Some(query.into()),
            ..Self::default()
        }
    }

    /// Whether the caller named a target at all, for tools where that is optional.
    pub fn is_given(&self) -> bool {
        [&self.id, &self.query, &self.role, &self.within, &self.near]
            .into_iter()
            .any(|part| given(part).is_some())
    }

    pub fn is_by_query(&self) -> bool {
        given(&self.query).is_some()
    }

    pub fn validate(&self) -> Result<()> {
        match (given(&self.id), given(&self.query), given(&self.role)) {
            (Some(_), Some(_), _) => bail!(InvalidArgument, "give `id` or `query`, not both"),
            (None, None, None) if given(&self.near).is_some() => {
                bail!(
                    InvalidArgument,
                    "`near` picks among matches; add `query`, `role` or `id`"
                )
            }
            (None, None, None) => bail!(InvalidArgument, "name the element by `id` or `query`"),
            _ => self.role().map(drop),
        }
    }

    /// A mistaken role would match nothing, and so meet every check for absence.
    pub fn role(&self) -> Result<Option<Role>> {
        let parse = |name: &str| {
            name.trim().parse().map_err(|_| {
                let near = gpui_mcp_suggest::did_you_mean(name, Role::names());
                let end = if near.is_empty() { ";" } else { "" };
                error!(
                    InvalidArgument,
                    "there is no role {}{near}{end} get_ui_tree starts each line with one",
                    quote_short(name)
                )
            })
        };
        given(&self.role).map(parse).transpose()
    }

    /// The nodes that `within` leaves to search.
    pub fn scope(&self, ui: &Ui) -> Result<Range<usize>> {
        let Some(within) = given(&self.within) else {
            return Ok(ui.all());
        };
        let ancestor = Self::id(within).resolve(ui, Ability::Anything);
        let ancestor = ancestor
            .map_err(|fault| Error::new(fault.code, format!("`within`: {}", fault.message)))?;
        Ok(ui.descendants(ancestor))
    }

    /// All matches, the best first, and equal ones in the order of the tree.
    pub fn matches(&self, ui: &Ui, need: Ability) -> Result<Vec<(usize, Rank)>> {
        let role = self.role()?;
        let scope = self.scope(ui)?;
        let has_role = |index: &usize| role.is_none_or(|role| ui[*index].role == role);
        // For each match, whether it is whole.
        let mut found = BTreeMap::new();
        let mut guessed = Vec::new();
        let mut add = |index, whole| *found.entry(need.narrow(ui, index)).or_default() |= whole;
        if let Some(id) = given(&self.id) {
            with_id(ui, scope, id)
                .into_iter()
                .filter(has_role)
                .for_each(|index| add(index, true));
        } else if let Some(query) = given(&self.query).map(normalize) {
            for index in scope.clone() {
                let fits = labels(&ui[index])
                    .map(normalize)
                    .filter(|label| match self.purpose {
                        Purpose::Find => label.contains(&query),
                        Purpose::Check => holds(label, &query),
                    });
                let whole = fits.map(|label| label.len() == query.len()).max();
                let Some(whole) = whole.filter(|whole| *whole || self.exact != Some(true)) else {
                    continue;
                };
                let meant = match role {
                    Some(_) => holder(ui, index, has_role),
                    None => Some(owner(ui, index)),
                };
                match meant.filter(|meant| scope.contains(meant)) {
                    Some(meant) => add(meant, whole),
                    None if role.is_none() => add(index, whole),
                    None => {}
                }
            }
            drop_repeats(ui, &mut found, need);
            for index in scope.filter(has_role) {
                let whole = ui[index]
                    .icon
                    .as_deref()
                    .and_then(|file| self.fits_file(file, &query));
                if let (Some(whole), Entry::Vacant(place)) = (whole, found.entry(index)) {
                    place.insert(whole);
                    guessed.push(index);
                }
            }
        } else {
            scope.filter(has_role).for_each(|index| add(index, true));
        }
        if let Some(text) = given(&self.near) {
            let are_named = given(&self.query).or(given(&self.id)).is_some();
            let nearest =
                nearness::nearest(ui, found.keys().copied(), &anchors(ui, text)?, are_named);
            found.retain(|index, _| nearest.contains(index));
        }
        let rank = |(index, whole): (usize, bool)| {
            let node = &ui[index];
            let rank = Rank {
                fit: need.met_by(node),
                told: guessed.binary_search(&index).is_err(),
                whole,
                shown: !node.is(Flags::HIDDEN),
                reachable: ui.is_reachable(index) || (self.nth.is_some() && under_a_bar(ui, index)),
                control: self.is_by_query() && node.is(Flags::CONTROL),
            };
            (index, rank)
        };
        let mut ranked: Vec<_> = found.into_iter().map(rank).collect();
        ranked.sort_by_key(|(_, rank)| Reverse(*rank));
        Ok(ranked)
    }

    /// Whether a query names a picture's file, and if so whether wholly. A check must give the
    /// extension too, so that a guess decides no verdict about a text.
    fn fits_file(&self, file: &str, query: &str) -> Option<bool> {
        let file = normalize(file);
        let words = |text: &str| text.replace(['-', '_'], " ");
        let stem = words(file.rsplit_once('.').map_or(&file, |(stem, _)| stem));
        match self.purpose {
            _ if file == query => Some(true),
            Purpose::Check => None,
            Purpose::Find if stem == words(query) => Some(true),
            Purpose::Find => {
                (self.exact != Some(true) && holds(&stem, &words(query))).then_some(false)
            }
        }
    }

    /// The matches that no other beats, or the `nth` of them.
    pub fn best(&self, ui: &Ui, need: Ability) -> Result<Vec<usize>> {
        let best = self.equals(ui, need)?;
        Ok(match self.nth {
            Some(nth) => best.get(nth.0 as usize).copied().into_iter().collect(),
            None => best,
        })
    }

    fn equals(&self, ui: &Ui, need: Ability) -> Result<Vec<usize>> {
        let ranked = self.matches(ui, need)?;
        let equals = ranked.iter().take_while(|(_, rank)| *rank == ranked[0].1);
        Ok(equals.map(|(index, _)| *index).collect())
    }

    /// The one element that is meant, or `not_found` or `ambiguous`.
    pub fn resolve(&self, ui: &Ui, need: Ability) -> Result<usize> {
        self.validate()?;
        match self.best(ui, need)?[..] {
            [index] => Ok(index),
            [] => Err(self.not_found(ui, need)),
            ref several => bail!(
                Ambiguous,
                "{} elements match {self}; pick one by `id`, or add `near`, `role`, `within` or `nth`:{}",
                several.len(),
                list(ui, several)
            ),
        }
    }

    pub fn not_found(&self, ui: &Ui, need: Ability) -> Error {
        let equals = self.equals(ui, need).unwrap_or_default();
        if !equals.is_empty() {
            let count = equals.len();
            return error!(
                NotFound,
                "nothing matches {self}: `nth` counts from 0, among these {count}:{}",
                list(ui, &equals)
            );
        }
        let near = self.near_misses(ui);
        let advice = if near.is_empty() {
            "; get_ui_tree shows what is there, and scroll with `until` finds rows of long lists"
                .into()
        } else {
            format!("; the nearest are:{}", list(ui, &near))
        };
        error!(NotFound, "nothing matches {self}{advice}")
    }

    /// The nodes whose id or label is most like what was asked for, wherever they are.
    pub fn near_misses(&self, ui: &Ui) -> Vec<usize> {
        let Some(wanted) = given(&self.id).or(given(&self.query)).or(given(&self.role)) else {
            return Vec::new();
        };
        let wanted = wanted.trim_start_matches('#');
        let by_role = given(&self.id).or(given(&self.query)).is_none();
        let score = |index: usize| {
            let node = &ui[index];
            let texts = labels(node)
                .chain(node.icon.as_deref())
                .chain(own_id(node))
                .chain(by_role.then_some(node.role.name()));
            let likeness = |text| gpui_mcp_suggest::likeness(wanted, text);
            Some((texts.filter_map(likeness).reduce(f64::max)?, index))
        };
        let mut scored: Vec<_> = ui.all().filter_map(score).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(5).map(|(_, index)| index).collect()
    }

    /// The elements of this role whose whole label this is.
    pub fn labelled(role: Role, label: &str) -> Self {
        Self {
            role: Some(role.to_string()),
            exact: Some(true),
            ..Self::query(label)
        }
    }

    /// The node's id, if it will be the same in another run.
    pub fn lasting_id(node: &Node) -> Option<&str> {
        let id = node.id.as_deref();
        id.filter(|id| !id.contains('~') && !node.is(Flags::OPAQUE_ID))
    }

    /// What finds this node and no other in another run, if anything does.
    pub fn lasting(ui: &Ui, index: usize) -> Option<Self> {
        let by_tag = Self::id(ui[index].key.tag());
        Some(by_tag.durable(ui, index)).filter(|found| *found != by_tag)
    }

    /// A locator for this node that will find it in another run of the app, where
    /// tags differ. Failing all else it is this one.
    pub fn durable(&self, ui: &Ui, index: usize) -> Self {
        let lasts = |id: &str| !id.contains('~');
        if [&self.id, &self.within]
            .into_iter()
            .flatten()
            .all(|id| lasts(id))
        {
            return self.clone();
        }
        let node = &ui[index];
        if let Some(id) = Self::lasting_id(node) {
            return Self::id(id);
        }
        let query = labels(node)
            .chain(node.icon.as_deref())
            .next()
            .map(String::from);
        let mut locator = Self {
            exact: query.is_some().then_some(true),
            query,
            role: Some(node.role.to_string()),
            ..Self::default()
        };
        let singles_out = |locator: &Self| {
            locator
                .best(ui, Ability::Anything)
                .is_ok_and(|best| best == [index])
        };
        if singles_out(&locator) {
            return locator;
        }
        let by_row = Self {
            near: nearness::text_of_row(ui, index).map(String::from),
            ..locator.clone()
        };
        if singles_out(&by_row) {
            return by_row;
        }
        let mut around = ui
            .ancestors(index)
            .filter(|outer| !ui[*outer].is(Flags::OPAQUE_ID));
        locator.within = around.find_map(|outer| ui[outer].id.clone().filter(|id| lasts(id)));
        locator.nth = Some(Int(0));
        let equals = locator.equals(ui, Ability::Anything).unwrap_or_default();
        match equals.iter().position(|other| *other == index) {
            Some(nth) => Self {
                nth: (equals.len() > 1).then_some(Int(nth as u64)),
                ..locator
            },
            None => self.clone(),
        }
    }
}

/// The elements that show the text of `near`. With none, it must not pass for a lack of matches.
fn anchors(ui: &Ui, text: &str) -> Result<Vec<usize>> {
    let wanted = normalize(text);
    let fit = |index: usize| {
        let texts = labels(&ui[index])
            .chain(ui[index].value.as_deref())
            .map(normalize);
        let whole = texts
            .filter(|own| holds(own, &wanted))
            .map(|own| own.len() == wanted.len());
        Some((ui.is_reachable(index), whole.max()?))
    };
    let best = ui
        .all()
        .filter_map(fit)
        .max_by_key(|&(reachable, whole)| (whole, reachable));
    let Some(best) = best else {
        let fault = Locator::query(text).not_found(ui, Ability::Anything);
        bail!(NotFound, "`near`: {}", fault.message);
    };
    Ok(ui.all().filter(|index| fit(*index) == Some(best)).collect())
}

fn own_id(node: &Node) -> Option<&str> {
    node.own_id.as_deref().or(node.id.as_deref())
}

/// The nodes with this id, tag, id shared by twins, or path of ancestors' ids.
fn with_id(ui: &Ui, scope: Range<usize>, id: &str) -> Vec<usize> {
    let exactly = |id: &str| {
        scope
            .clone()
            .find(|index| ui[*index].id.as_deref() == Some(id))
    };
    let bare = id.strip_prefix('#').unwrap_or(id);
    // An id that is not one plain word is shown in quotes, and may come back in them.
    let unquoted = serde_json::from_str::<String>(bare).ok();
    let bare = unquoted.as_deref().unwrap_or(bare);
    if let Some(index) = exactly(bare).or_else(|| exactly(id)) {
        return vec![index];
    }
    let tag = bare.rfind('~').map(|start| &bare[start..]);
    let fits = |index: &usize| {
        ends_path(ui, *index, bare) || tag.is_some_and(|tag| ui[*index].key.tag() == tag)
    };
    scope.filter(fits).collect()
}

/// Whether `path` is the node's own id, after those of some of its ancestors.
fn ends_path(ui: &Ui, index: usize, path: &str) -> bool {
    let before = |path: &'_ str, index: usize| {
        let rest = path.strip_suffix(own_id(&ui[index])?)?;
        if rest.is_empty() {
            Some(0)
        } else {
            rest.strip_suffix('/').map(str::len)
        }
    };
    let Some(end) = before(path, index) else {
        return false;
    };
    ui.ancestors(index)
        .fold(end, |end, outer| before(&path[..end], outer).unwrap_or(end))
        == 0
}

/// The control whose text this node is, or else the node itself.
fn owner(ui: &Ui, index: usize) -> usize {
    let Some(control) = ui.layer(index).find(|index| ui[*index].is(Flags::CONTROL)) else {
        return index;
    };
    // A panel or list that listens to the mouse does not own all the text in it.
    let text = ui[index].name.as_deref().unwrap_or_default();
    let shows_it = labels(&ui[control]).any(|label| label.contains(text));
    let small = ui.descendants(control).len() <= 8 && ui[control].scroll.is_none();
    let alone = || {
        !ui.descendants(control)
            .any(|inner| ui[inner].is(Flags::CONTROL))
    };
    let widget = !matches!(
        ui[control].role,
        Role::Group | Role::Dialog | Role::AlertDialog
    );
    if small && (shows_it || (widget && alone())) {
        control
    } else {
        index
    }
}

/// The node or its nearest ancestor that passes the test, as a row holds a cell's text.
fn holder(ui: &Ui, index: usize, test: impl Fn(&usize) -> bool) -> Option<usize> {
    ui.layer(index).find(test)
}

/// Keeps one of two matches of which one holds the other, as they show the same text.
fn drop_repeats(ui: &Ui, found: &mut BTreeMap<usize, bool>, need: Ability) {
    let worth = |index: usize, whole: bool| {
        let node = &ui[index];
        (
            need.met_by(node),
            whole,
            !node.is(Flags::HIDDEN),
            node.is(Flags::CONTROL),
            node.role != Role::Text,
        )
    };
    let mut repeats = Vec::new();
    for (&inner, &whole) in found.iter() {
        for outer in ui.layer(inner).skip(1) {
            if let Some(&outer_whole) = found.get(&outer) {
                let outer_wins = worth(outer, outer_whole) > worth(inner, whole);
                repeats.push(if outer_wins { inner } else { outer });
            }
        }
    }
    for index in repeats {
        found.remove(&index);
    }
}

/// Covered only by where it is scrolled to, which must not change what `nth` counts.
fn under_a_bar(ui: &Ui, index: usize) -> bool {
    let floats = |cover: u32| {
        ui.layer(cover as usize)
            .any(|outer| ui[outer].is(Flags::FLOATING))
    };
    ui[index].covered_by.is_some_and(|cover| !floats(cover))
        && ui
            .scrollers(index)
            .next()
            .is_some_and(|area| ui.is_reachable(area))
}

/// Candidates for an error, each on a line with the nearest ancestor that has a name or id.
pub fn list(ui: &Ui, indices: &[usize]) -> String {
    let mut text = String::new();
    for &index in indices.iter().take(MOST_LISTED) {
        text.extend(["\n  ", &located(ui, index)]);
    }
    if indices.len() > MOST_LISTED {
        text += &format!("\n  … and {} more", indices.len() - MOST_LISTED);
    }
    text
}

/// `button #left/remove "Remove" covered in group #left`
pub fn located(ui: &Ui, index: usize) -> String {
    let node = &ui[index];
    let is_named = |outer: &usize| ui.shown_id(*outer).is_some() || ui[*outer].name.is_some();
    let place = ui
        .ancestors(index)
        .find(|outer| is_named(outer) || ui[*outer].is(Flags::INFERRED_ROW));
    let place = match place {
        Some(row) if ui[row].is(Flags::INFERRED_ROW) => {
            nearness::text_of_row(ui, index).map(|text| format!(" near {}", quote_short(text)))
        }
        outer => outer.map(|outer| format!(" in {}", brief(ui, outer))),
    };
    let place = place.unwrap_or_default();
    format!(
        "{}{}{}{place}",
        addressed(ui, index),
        states(node),
        obstacle(node)
    )
}

impl fmt::Display for Locator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = |id: &str| format!("#{}", word(id.trim_start_matches('#')));
        let parts = [
            given(&self.role).map(word),
            given(&self.id).map(id),
            given(&self.query).map(quote_short),
            (self.exact == Some(true)).then(|| "exactly".into()),
            given(&self.within).map(|within| format!("within {}", id(within))),
            given(&self.near).map(|text| format!("near {}", quote_short(text))),
            self.nth.map(|nth| format!("nth={}", nth.0)),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// As the arguments that would give it.
impl serde::Serialize for Locator {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let texts = [
            ("id", &self.id),
            ("query", &self.query),
            ("role", &self.role),
            ("within", &self.within),
            ("near", &self.near),
        ];
        for (name, text) in texts {
            if let Some(text) = given(text) {
                map.serialize_entry(name, text)?;
            }
        }
        if self.exact == Some(true) {
            map.serialize_entry("exact", &true)?;
        }
        if let Some(nth) = self.nth {
            map.serialize_entry("nth", &nth.0)?;
        }
        map.end()
    }
}
