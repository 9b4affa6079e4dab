//! Numbers with and without units, and arithmetic on them.

use crate::{
    css::{
        input::{Context, Input},
        part::Part,
    },
    style::{Calc, Length, LineHeight, finite},
};
use std::{f32::consts, rc::Rc};

#[derive(Clone)]
enum Quantity {
    Number(f32),
    /// A bare percentage too.
    Length(Length),
    Degrees(f32),
    Seconds(f32),
}

impl Quantity {
    fn times(&self, factor: f32) -> Self {
        match self {
            Self::Length(length) => Self::Length(length.times(factor)),
            Self::Number(n) => Self::Number(finite(n * factor)),
            Self::Degrees(n) => Self::Degrees(finite(n * factor)),
            Self::Seconds(n) => Self::Seconds(finite(n * factor)),
        }
    }

    /// Of two quantities of one kind whose sizes are known now.
    fn combine(&self, other: &Self, with: impl Fn(f32, f32) -> f32) -> Option<Self> {
        let with = |a: &f32, b: &f32| finite(with(*a, *b));
        Some(match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(with(a, b)),
            (Self::Degrees(a), Self::Degrees(b)) => Self::Degrees(with(a, b)),
            (Self::Seconds(a), Self::Seconds(b)) => Self::Seconds(with(a, b)),
            (Self::Length(Length::Px(a)), Self::Length(Length::Px(b))) => {
                Self::Length(Length::Px(with(a, b)))
            }
            _ => Self::Length(Length::Percent {
                fraction: with(&self.fraction()?, &other.fraction()?),
                px: 0.,
            }),
        })
    }

    fn fraction(&self) -> Option<f32> {
        match self {
            Self::Length(Length::Percent { fraction, px: 0. }) => Some(*fraction),
            _ => None,
        }
    }

    /// Its size in its own unit.
    fn magnitude(&self) -> Option<f32> {
        match self {
            Self::Number(n) | Self::Degrees(n) | Self::Seconds(n) | Self::Length(Length::Px(n)) => {
                Some(*n)
            }
            Self::Length(_) => self.fraction(),
        }
    }

    fn extreme(self, other: Self, largest: bool) -> Option<Self> {
        let known = self.combine(&other, if largest { f32::max } else { f32::min });
        known.or_else(|| match (self, other) {
            (Self::Length(a), Self::Length(b)) => {
                let calc = if largest {
                    Calc::Max(a, b)
                } else {
                    Calc::Min(a, b)
                };
                Some(Self::Length(Length::Calc(Rc::new(calc))))
            }
            _ => None,
        })
    }
}

fn unit(name: &str, context: &Context) -> Option<Quantity> {
    let viewport = |pick: fn(f32, f32) -> f32| {
        context.used_viewport.set(true);
        let size = context.environment.viewport;
        pick(size.width, size.height) / 100.
    };
    Some(Quantity::Length(Length::Px(match name {
        "px" => 1.,
        "rem" => context.root_font_size,
        "em" => context.font.size,
        "ch" => (context.measure)(&context.font).ch,
        "ex" => (context.measure)(&context.font).ex,
        "lh" => match context.line_height {
            LineHeight::Px(px) => px,
            LineHeight::Number(factor) => factor * context.font.size,
            LineHeight::Normal => (1.164 * context.font.size).round(),
        },
        "vw" | "dvw" | "svw" | "lvw" | "vi" => viewport(|width, _| width),
        "vh" | "dvh" | "svh" | "lvh" | "vb" => viewport(|_, height| height),
        "cqw" | "cqi" => match context.container_width {
            Some(width) => width / 100.,
            None => viewport(|width, _| width),
        },
        "vmin" => viewport(f32::min),
        "vmax" => viewport(f32::max),
        "pt" => 96. / 72.,
        "pc" => 16.,
        "in" => 96.,
        "cm" => 96. / 2.54,
        "mm" => 96. / 25.4,
        "q" => 96. / 101.6,
        "deg" => return Some(Quantity::Degrees(1.)),
        "grad" => return Some(Quantity::Degrees(0.9)),
        "rad" => return Some(Quantity::Degrees(180. / consts::PI)),
        "turn" => return Some(Quantity::Degrees(360.)),
        "s" => return Some(Quantity::Seconds(1.)),
        "ms" => return Some(Quantity::Seconds(0.001)),
        _ => return None,
    })))
}

fn quantity(input: &mut Input) -> Option<Quantity> {
    let context = input.context;
    let plain = input.take(|part| match part {
        Part::Number(number) => Some(Quantity::Number(*number)),
        Part::Percent(fraction) => Some(Quantity::Length(Length::Percent {
            fraction: *fraction,
            px: 0.,
        })),
        Part::Dimension(number, name) => Some(unit(name, context)?.times(*number)),
        _ => None,
    });
    plain.or_else(|| input.call(function))
}

/// Each term may deepen a tree that is later walked by recursion.
const MOST_TERMS: usize = 32;

fn function(name: &str, input: &mut Input) -> Option<Quantity> {
    let radians = |input: &mut Input| match sum(input)? {
        Quantity::Degrees(degrees) => Some(degrees.to_radians()),
        Quantity::Number(radians) => Some(radians),
        _ => None,
    };
    match name {
        "calc" | "-webkit-calc" => sum(input),
        "min" | "max" => {
            let mut all = input
                .commas(sum)
                .filter(|all| all.len() <= MOST_TERMS)?
                .into_iter();
            let first = all.next()?;
            all.try_fold(first, |a, b| a.extreme(b, name == "max"))
        }
        "clamp" => {
            let [least, wanted, most] = input.commas(sum)?.try_into().ok()?;
            least.extreme(wanted.extreme(most, false)?, true)
        }
        "round" | "mod" | "rem" => {
            let rounding = input.word(|word| match word {
                "nearest" => Some((|n| (n + 0.5).floor()) as fn(f32) -> f32),
                "up" => Some(f32::ceil),
                "down" => Some(f32::floor),
                "to-zero" => Some(f32::trunc),
                _ => None,
            });
            if rounding.is_some() && (name != "round" || !input.delim(',')) {
                return None;
            }
            let value = sum(input)?;
            let step = if input.delim(',') {
                sum(input)?
            } else {
                Quantity::Number(1.)
            };
            value.combine(&step, |a, b| match name {
                "mod" => a - b * (a / b).floor(),
                "rem" => a % b,
                _ => rounding.unwrap_or(|n| (n + 0.5).floor())(a / b.abs()) * b.abs(),
            })
        }
        "abs" => sum(input).and_then(|value| value.combine(&value, |a, _| a.abs())),
        "sin" => Some(Quantity::Number(radians(input)?.sin())),
        "cos" => Some(Quantity::Number(radians(input)?.cos())),
        "tan" => Some(Quantity::Number(finite(radians(input)?.tan()))),
        "sqrt" | "pow" => match (name, &*input.commas(sum)?) {
            ("sqrt", [Quantity::Number(n)]) => Some(Quantity::Number(finite(n.sqrt()))),
            ("pow", [Quantity::Number(n), Quantity::Number(power)]) => {
                Some(Quantity::Number(finite(n.powf(*power))))
            }
            _ => None,
        },
        _ => None,
    }
}

fn sum(input: &mut Input) -> Option<Quantity> {
    let mut total = product(input)?;
    for _ in 0..MOST_TERMS {
        let sign = if input.delim('+') {
            1.
        } else if input.delim('-') {
            -1.
        } else {
            break;
        };
        total = match (total, product(input)?.times(sign)) {
            (Quantity::Length(a), Quantity::Length(b)) => Quantity::Length(a.plus(&b)),
            (a, b) => a.combine(&b, |a, b| a + b)?,
        };
    }
    Some(total)
}

fn product(input: &mut Input) -> Option<Quantity> {
    let mut total = factor(input)?;
    for _ in 0..MOST_TERMS {
        total = if input.delim('*') {
            match (total, factor(input)?) {
                (Quantity::Number(n), other) | (other, Quantity::Number(n)) => other.times(n),
                _ => return None,
            }
        } else if input.delim('/') {
            match factor(input)? {
                Quantity::Number(n) => total.times(1. / n),
                divisor => Quantity::Number(total.combine(&divisor, |a, b| a / b)?.magnitude()?),
            }
        } else {
            break;
        };
    }
    Some(total)
}

fn factor(input: &mut Input) -> Option<Quantity> {
    let constant = input.word(|word| match word {
        "pi" => Some(consts::PI),
        "e" => Some(consts::E),
        "infinity" => Some(finite(f32::MAX)),
        "-infinity" => Some(finite(f32::MIN)),
        _ => None,
    });
    constant
        .map(Quantity::Number)
        .or_else(|| input.call(|name, input| name.is_empty().then(|| sum(input))?))
        .or_else(|| quantity(input))
}

fn typed<T>(input: &mut Input, pick: impl FnOnce(Quantity) -> Option<T>) -> Option<T> {
    input.attempt(|input| pick(quantity(input)?))
}

/// A negative literal is invalid where a negative result of `calc()` is raised to zero.
fn starts_negative(input: &Input) -> bool {
    matches!(input.parts.first(), Some(Part::Number(n) | Part::Percent(n) | Part::Dimension(n, _)) if *n < 0.)
}

pub fn number(input: &mut Input) -> Option<f32> {
    typed(input, |quantity| match quantity {
        Quantity::Number(number) => Some(number),
        _ => None,
    })
}

pub fn positive_number(input: &mut Input) -> Option<f32> {
    (!starts_negative(input))
        .then(|| number(input))?
        .map(|n| n.max(0.))
}

pub fn integer(input: &mut Input) -> Option<i32> {
    let broken = matches!(input.parts.first(), Some(Part::Number(n)) if n.fract() != 0.);
    (!broken)
        .then(|| number(input))?
        .map(|n| (n + 0.5).floor() as i32)
}

/// 0.5 for `50%`.
pub fn percentage(input: &mut Input) -> Option<f32> {
    typed(input, |quantity| quantity.fraction())
}

pub fn number_or_percentage(input: &mut Input) -> Option<f32> {
    number(input).or_else(|| percentage(input))
}

pub fn length(input: &mut Input) -> Option<Length> {
    let zero = input.take(|part| (*part == Part::Number(0.)).then_some(Length::ZERO));
    zero.or_else(|| {
        typed(input, |quantity| match quantity {
            Quantity::Length(length) => Some(length),
            _ => None,
        })
    })
}

pub fn positive_length(input: &mut Input) -> Option<Length> {
    (!starts_negative(input))
        .then(|| length(input))?
        .map(|length| length.at_least_zero())
}

pub fn px(input: &mut Input) -> Option<f32> {
    input.attempt(|input| length(input)?.px())
}

pub fn positive_px(input: &mut Input) -> Option<f32> {
    input.attempt(|input| positive_length(input)?.px())
}

/// In degrees.
pub fn angle(input: &mut Input) -> Option<f32> {
    typed(input, |quantity| match quantity {
        Quantity::Degrees(degrees) | Quantity::Number(degrees @ 0.) => Some(degrees),
        _ => None,
    })
}

/// In seconds.
pub fn time(input: &mut Input) -> Option<f32> {
    typed(input, |quantity| match quantity {
        Quantity::Seconds(seconds) => Some(seconds),
        _ => None,
    })
}

pub fn positive_time(input: &mut Input) -> Option<f32> {
    (!starts_negative(input))
        .then(|| time(input))?
        .map(|seconds| seconds.max(0.))
}

/// `16 / 9`, or one number.
pub fn ratio(input: &mut Input) -> Option<f32> {
    let width = positive_number(input)?;
    let height = if input.delim('/') {
        positive_number(input)?
    } else {
        1.
    };
    Some(width / height)
}
