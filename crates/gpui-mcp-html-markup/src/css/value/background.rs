//! Images, and how they are placed.

use super::{
    gradient::gradient,
    number::{length, positive_length, px},
};
use crate::{
    css::{input::Input, part::Part},
    style::{BackgroundBox, BackgroundSize, Image, Length, Repeat},
};
use std::rc::Rc;

pub fn image(input: &mut Input) -> Option<Option<Image>> {
    input.unless("none", |input| {
        let url = input.take(|part| match part {
            Part::Url(url) if !url.starts_with('#') => Some(Image::Url(url.clone())),
            _ => None,
        });
        url.or_else(|| Some(Image::Gradient(Rc::new(input.call(gradient)?))))
    })
}

const HORIZONTAL: [&str; 2] = ["left", "right"];
const VERTICAL: [&str; 2] = ["top", "bottom"];

/// With `offsets`, an edge may be followed by the distance from it.
fn along(input: &mut Input, [near, far]: [&str; 2], offsets: bool) -> Option<Length> {
    if input.eat("center") {
        return Some(Length::percent(50.));
    }
    let Some(from_far) = input.word(|word| (word == near || word == far).then_some(word == far))
    else {
        return length(input);
    };
    let offset = offsets
        .then(|| length(input))
        .flatten()
        .unwrap_or(Length::percent(0.));
    Some(if from_far {
        Length::percent(100.).plus(&offset.times(-1.))
    } else {
        offset
    })
}

pub fn position_x(input: &mut Input) -> Option<Length> {
    along(input, HORIZONTAL, true)
}

pub fn position_y(input: &mut Input) -> Option<Length> {
    along(input, VERTICAL, true)
}

/// The parts for each axis. Those of an axis that is left to be centred are empty.
pub fn position_spans<'a>(input: &mut Input<'a>) -> Option<[&'a [Part]; 2]> {
    let both = |order: [[&'static str; 2]; 2], offsets: bool| {
        let mut rest = *input;
        let first = rest.span(|input| along(input, order[0], offsets))?;
        let second = rest.span(|input| along(input, order[1], offsets))?;
        let named = first[0].as_word().is_some() && second[0].as_word().is_some();
        let in_order = order[0] == HORIZONTAL;
        (named || (in_order && !offsets)).then_some((
            if in_order {
                [first, second]
            } else {
                [second, first]
            },
            rest,
        ))
    };
    let found = both([HORIZONTAL, VERTICAL], true)
        .or_else(|| both([VERTICAL, HORIZONTAL], true))
        .or_else(|| both([HORIZONTAL, VERTICAL], false));
    if let Some((spans, rest)) = found {
        *input = rest;
        return Some(spans);
    }
    let x = input.span(|input| along(input, HORIZONTAL, false));
    x.map(|x| [x, &[]])
        .or_else(|| Some([&[], input.span(|input| along(input, VERTICAL, false))?]))
}

pub fn position(input: &mut Input) -> Option<(Length, Length)> {
    let [x, y] = position_spans(input)?;
    let centre = Length::percent(50.);
    Some((
        position_x(&mut input.within(x)).unwrap_or(centre.clone()),
        position_y(&mut input.within(y)).unwrap_or(centre),
    ))
}

/// A position, and a depth that makes no difference in the plane.
pub fn transform_origin(input: &mut Input) -> Option<(Length, Length)> {
    let origin = position(input)?;
    px(input);
    Some(origin)
}

pub fn size(input: &mut Input) -> Option<BackgroundSize> {
    if input.eat("cover") {
        return Some(BackgroundSize::Cover);
    }
    if input.eat("contain") {
        return Some(BackgroundSize::Contain);
    }
    let width = input.unless("auto", positive_length)?;
    Some(BackgroundSize::Size(
        width,
        input.unless("auto", positive_length).flatten(),
    ))
}

pub fn repeat(input: &mut Input) -> Option<(Repeat, Repeat)> {
    let one_way = input.word(|word| match word {
        "repeat-x" => Some((Repeat::Repeat, Repeat::NoRepeat)),
        "repeat-y" => Some((Repeat::NoRepeat, Repeat::Repeat)),
        _ => None,
    });
    one_way.or_else(|| input.pair(Input::keyword))
}

pub fn origin(input: &mut Input) -> Option<BackgroundBox> {
    input.keyword().filter(|area| *area != BackgroundBox::Text)
}
