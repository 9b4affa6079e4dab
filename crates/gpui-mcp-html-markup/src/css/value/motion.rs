//! The values of `transition-*` and `animation-*`.

use super::number::{integer, number, percentage, positive_number};
use crate::{
    css::input::Input,
    style::{Easing, List},
};
use std::rc::Rc;

pub fn easing(input: &mut Input) -> Option<Easing> {
    let named = input.word(|word| {
        Some(match word {
            "ease" => Easing::default(),
            "linear" => Easing::Linear(List::default()),
            "ease-in" => Easing::Bezier(0.42, 0., 1., 1.),
            "ease-out" => Easing::Bezier(0., 0., 0.58, 1.),
            "ease-in-out" => Easing::Bezier(0.42, 0., 0.58, 1.),
            "step-start" => Easing::Steps {
                count: 1,
                jump_start: true,
                jump_end: false,
            },
            "step-end" => Easing::Steps {
                count: 1,
                jump_start: false,
                jump_end: true,
            },
            _ => return None,
        })
    });
    named.or_else(|| {
        input.call(|name, input| match name {
            "cubic-bezier" => {
                let [x1, y1, x2, y2] = input.commas(number)?.try_into().ok()?;
                [x1, x2]
                    .iter()
                    .all(|x| (0.0..=1.).contains(x))
                    .then_some(Easing::Bezier(x1, y1, x2, y2))
            }
            "steps" => steps(input),
            "linear" => polyline(input),
            _ => None,
        })
    })
}

fn steps(input: &mut Input) -> Option<Easing> {
    let count = u32::try_from(integer(input)?).ok()?;
    let (jump_start, jump_end) = match if input.delim(',') {
        input.word(Some)?
    } else {
        "end"
    } {
        "start" | "jump-start" => (true, false),
        "end" | "jump-end" => (false, true),
        "jump-both" => (true, true),
        "jump-none" if count > 1 => (false, false),
        _ => return None,
    };
    (count > 0).then_some(Easing::Steps {
        count,
        jump_start,
        jump_end,
    })
}

fn polyline(input: &mut Input) -> Option<Easing> {
    let mut written: Vec<(Option<f32>, f32)> = Vec::new();
    input.commas(|input| {
        let output = number(input)?;
        written.push((percentage(input), output));
        written.extend(percentage(input).map(|second| (Some(second), output)));
        Some(())
    })?;
    written.first_mut()?.0.get_or_insert(0.);
    written.last_mut()?.0.get_or_insert(1.);
    let mut points: Vec<(f32, f32)> = Vec::new();
    for run in written.split_inclusive(|point| point.0.is_some()) {
        let end = run.last()?.0?;
        let start = points.last().map_or(end, |point| point.0);
        let step = (end - start).max(0.) / run.len() as f32;
        points.extend(
            (1..)
                .zip(run)
                .map(|(i, point)| (start + step * i as f32, point.1)),
        );
    }
    (points.len() > 1).then(|| Easing::Linear(points.into()))
}

pub fn transition_property(input: &mut Input) -> Option<Rc<str>> {
    input.name().map(|name| name.to_ascii_lowercase().into())
}

pub fn animation_name(input: &mut Input) -> Option<Option<Rc<str>>> {
    input.unless("none", |input| input.name().or_else(|| input.text()))
}

pub fn iterations(input: &mut Input) -> Option<f32> {
    Some(
        input
            .unless("infinite", positive_number)?
            .unwrap_or(f32::INFINITY),
    )
}
