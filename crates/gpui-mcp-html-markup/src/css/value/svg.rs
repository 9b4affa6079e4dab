//! The properties that matter only inside an `<svg>`.

use super::{
    color::color,
    number::{number, number_or_percentage, positive_number, positive_px, px},
};
use crate::{
    color::Color,
    css::{input::Input, part::Part},
    style::List,
};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    /// Transparent for `none`.
    Color(Color),
    /// `#id` of a gradient or a pattern.
    Server(Rc<str>),
}

/// Each is `None` or empty until a rule sets it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SvgStyle {
    pub fill: Option<Paint>,
    pub stroke: Option<Paint>,
    pub fill_opacity: Option<f32>,
    pub stroke_opacity: Option<f32>,
    pub dashes: List<f32>,
    pub dash_offset: Option<f32>,
    pub stop_color: Option<Color>,
    pub stop_opacity: Option<f32>,
    pub fill_rule: Option<Rc<str>>,
    pub text_anchor: Option<Rc<str>>,
    pub baseline: Option<Rc<str>>,
}

pub fn paint(input: &mut Input) -> Option<Option<Paint>> {
    let server = input.take(|part| match part {
        Part::Url(url) if url.starts_with('#') => Some(Paint::Server(url.clone())),
        _ => None,
    });
    server
        .or_else(|| {
            Some(Paint::Color(
                input.unless("none", color)?.unwrap_or(Color::TRANSPARENT),
            ))
        })
        .map(Some)
}

pub fn width(input: &mut Input) -> Option<f32> {
    positive_number(input).or_else(|| positive_px(input))
}

pub fn offset(input: &mut Input) -> Option<Option<f32>> {
    number(input).or_else(|| px(input)).map(Some)
}

pub fn opacity(input: &mut Input) -> Option<Option<f32>> {
    number_or_percentage(input).map(Some)
}

pub fn dashes(input: &mut Input) -> Option<List<f32>> {
    let groups = input.unless("none", |input| input.commas(|input| input.many(width)))?;
    Some(groups.unwrap_or_default().concat().into())
}

pub fn one_of(input: &mut Input, words: &[&str]) -> Option<Option<Rc<str>>> {
    input.word(|word| words.contains(&word).then(|| Some(word.into())))
}
