//! The grammars of the shorthands.

use crate::css::{
    input::Input,
    longhand::Longhand,
    part::{COMMA, Part},
    value::{background as layer, boxes, color::color, font as text, grid as tracks, number},
};

type Shares = Option<Vec<Vec<Part>>>;

fn word(word: &str) -> Vec<Part> {
    vec![Part::word(word)]
}

fn value(input: &mut Input, longhand: Longhand) -> Option<Vec<Part>> {
    input
        .span(|input| longhand.parse(input, None))
        .map(<[Part]>::to_vec)
}

pub fn whole(input: &mut Input, _: &[Longhand]) -> Shares {
    Some(vec![std::mem::take(&mut input.parts).to_vec()])
}

pub fn anything(input: &mut Input, _: &[Longhand]) -> Shares {
    input.parts = &[];
    Some(Vec::new())
}

/// `inherit` and its kin never reach a grammar.
pub fn only_keywords(_: &mut Input, _: &[Longhand]) -> Shares {
    None
}

/// Fills up a list of sides, corners or axes from its start.
pub fn complete<T: Clone>(mut given: Vec<T>, count: usize) -> Option<Vec<T>> {
    while given.len() < count {
        given.push(given.get(given.len().saturating_sub(2))?.clone());
    }
    (given.len() == count).then_some(given)
}

pub fn repeated(input: &mut Input, longhands: &[Longhand]) -> Shares {
    complete(
        longhands
            .iter()
            .map_while(|longhand| value(input, *longhand))
            .collect(),
        longhands.len(),
    )
}

pub fn any_order(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let mut shares = vec![None; longhands.len()];
    while shares
        .iter_mut()
        .zip(longhands)
        .any(|(share, longhand)| input.fill(share, |input| value(input, *longhand)))
    {}
    Some(shares.into_iter().map(Option::unwrap_or_default).collect())
}

/// The longhands are the widths, then the styles, then the colours.
pub fn borders(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let sides = longhands.len() / 3;
    let one_side = any_order(
        input,
        &[longhands[0], longhands[sides], longhands[2 * sides]],
    )?;
    Some(
        one_side
            .into_iter()
            .flat_map(|share| vec![share; sides])
            .collect(),
    )
}

pub fn radii(input: &mut Input, _: &[Longhand]) -> Shares {
    let corners = |input: &mut Input| {
        complete(
            input.many(|input| input.span(number::positive_length).map(<[Part]>::to_vec))?,
            4,
        )
    };
    let horizontal = corners(input)?;
    if !input.delim('/') {
        return Some(horizontal);
    }
    Some(
        horizontal
            .into_iter()
            .zip(corners(input)?)
            .map(|(x, y)| [x, y].concat())
            .collect(),
    )
}

pub fn flex(input: &mut Input, _: &[Longhand]) -> Shares {
    let number = |n| vec![Part::Number(n)];
    if input.eat("none") {
        return Some(vec![number(0.), number(0.), word("auto")]);
    }
    let (mut factors, mut basis) = (None, None);
    while input.fill(&mut factors, |input| {
        Some((
            value(input, Longhand::FlexGrow)?,
            value(input, Longhand::FlexShrink),
        ))
    }) || input.fill(&mut basis, |input| input.span(boxes::flex_basis))
    {}
    let (grow, shrink) = factors.unwrap_or((number(1.), None));
    Some(vec![
        grow,
        shrink.unwrap_or_default(),
        basis.unwrap_or(&[Part::Percent(0.)]).to_vec(),
    ])
}

pub fn grid_lines(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let mut lines = vec![value(input, longhands[0])?];
    for (i, longhand) in longhands.iter().enumerate().skip(1) {
        lines.push(if input.delim('/') {
            value(input, *longhand)?
        } else {
            // Only a bare name carries over to a line that is left out.
            let earlier = &lines[i.saturating_sub(2)];
            if matches!(**earlier, [Part::Word { .. }]) {
                earlier.clone()
            } else {
                Vec::new()
            }
        });
    }
    Some(lines)
}

pub fn grid_template(input: &mut Input, _: &[Longhand]) -> Shares {
    let columns = |input: &mut Input| value(input, Longhand::GridTemplateColumns);
    if !input.parts.iter().any(|part| matches!(part, Part::Text(_))) {
        if input.parts.len() == 1 && input.eat("none") {
            return Some(vec![Vec::new(); 3]);
        }
        let rows = value(input, Longhand::GridTemplateRows)?;
        return Some(vec![
            rows,
            input.delim('/').then(|| columns(input))??,
            Vec::new(),
        ]);
    }
    let (mut rows, mut areas) = (Vec::new(), Vec::new());
    loop {
        if let Some(names) = input.span(tracks::line_names) {
            rows.extend_from_slice(names);
        } else if let Some(row) = input.text() {
            areas.push(Part::Text(row));
            rows.extend(
                input
                    .span(tracks::track_size)
                    .map_or_else(|| word("auto"), <[Part]>::to_vec),
            );
        } else {
            break;
        }
    }
    Some(vec![
        rows,
        if input.delim('/') {
            columns(input)?
        } else {
            Vec::new()
        },
        areas,
    ])
}

pub fn grid(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let mut shares = vec![Vec::new(); longhands.len()];
    if !input
        .parts
        .iter()
        .any(|part| part.as_word() == Some("auto-flow"))
    {
        shares.splice(..3, grid_template(input, longhands)?);
        return Some(shares);
    }
    for (axis, name) in ["row", "column"].into_iter().enumerate() {
        if axis == 1 && !input.delim('/') {
            return None;
        }
        let dense = input.eat("dense");
        if shares[5].is_empty() && input.eat("auto-flow") {
            shares[5] = word(name);
            if dense || input.eat("dense") {
                shares[5].extend(word("dense"));
            }
            shares[3 + axis] = value(input, longhands[3 + axis]).unwrap_or_default();
        } else {
            shares[axis] = value(input, longhands[axis]).filter(|_| !dense)?;
        }
    }
    Some(shares)
}

/// Reads items between commas, and gives each longhand the list of its shares.
fn layered(input: &mut Input, item: impl FnMut(&mut Input) -> Shares) -> Shares {
    input.commas(item)?.into_iter().reduce(|mut lists, item| {
        for (list, share) in lists.iter_mut().zip(item) {
            list.push(COMMA);
            list.extend(share);
        }
        lists
    })
}

fn position(input: &mut Input) -> Shares {
    Some(
        layer::position_spans(input)?
            .map(|axis| {
                if axis.is_empty() {
                    word("center")
                } else {
                    axis.to_vec()
                }
            })
            .into(),
    )
}

pub fn background_position(input: &mut Input, _: &[Longhand]) -> Shares {
    layered(input, position)
}

/// One layer of a background or a mask: its image, position, size, repeat, origin and clip. `other`
/// consumes one of the shorthand's other parts, if it can.
fn image_layer(
    input: &mut Input,
    initial_origin: &str,
    mut other: impl FnMut(&mut Input) -> bool,
) -> Vec<Vec<Part>> {
    let (mut image, mut place, mut repeat, mut origin, mut clip) = (None, None, None, None, None);
    let placed = |input: &mut Input| {
        let mut shares = position(input)?;
        shares.push(if input.delim('/') {
            input.span(layer::size)?.to_vec()
        } else {
            word("auto")
        });
        Some(shares)
    };
    while other(input)
        || input.fill(&mut image, |input| input.span(layer::image))
        || input.fill(&mut place, placed)
        || input.fill(&mut repeat, |input| input.span(layer::repeat))
        || input.fill(&mut origin, |input| input.span(layer::origin))
        || input.fill(&mut clip, |input| {
            input.span(Input::keyword::<crate::style::BackgroundBox>)
        })
    {}
    let or =
        |given: Option<&[Part]>, initial| given.map_or_else(|| word(initial), <[Part]>::to_vec);
    let mut shares = vec![or(image, "none")];
    shares.extend(place.unwrap_or_else(|| ["left", "top", "auto"].map(word).into()));
    shares.extend([
        or(repeat, "repeat"),
        or(origin, initial_origin),
        or(clip.or(origin), "border-box"),
    ]);
    shares
}

pub fn mask(input: &mut Input, _: &[Longhand]) -> Shares {
    use crate::style::{MaskComposite, MaskMode};
    layered(input, |input| {
        let (mut mode, mut composite) = (None, None);
        let mut shares = image_layer(input, "border-box", |input| {
            input.fill(&mut mode, |it| {
                Some(it.span(Input::keyword::<MaskMode>)?.to_vec())
            }) || input.fill(&mut composite, |it| {
                Some(it.span(Input::keyword::<MaskComposite>)?.to_vec())
            })
        });
        shares.extend([
            mode.unwrap_or_else(|| word("alpha")),
            composite.unwrap_or_else(|| word("add")),
        ]);
        Some(shares)
    })
}

pub fn background(input: &mut Input, _: &[Longhand]) -> Shares {
    let mut fill: Option<Vec<Part>> = None;
    let mut shares = layered(input, |input| {
        // Only the last layer may have a colour.
        if fill.is_some() {
            return None;
        }
        let mut scroll = None;
        Some(image_layer(input, "padding-box", |input| {
            input.fill(&mut fill, |input| Some(input.span(color)?.to_vec()))
                || input.fill(&mut scroll, |input| input.eat("scroll").then_some(()))
        }))
    })?;
    // The usual case, a colour alone, then costs no lists.
    if shares[0] == word("none") && shares[6] == word("border-box") {
        shares.fill(Vec::new());
    }
    shares.push(fill.unwrap_or_default());
    Some(shares)
}

pub fn font(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let (mut style, mut weight) = (None, None);
    while input.eat("normal")
        || input.fill(&mut style, |input| value(input, Longhand::FontStyle))
        || input.fill(&mut weight, |input| value(input, Longhand::FontWeight))
    {}
    let size = input.span(text::size)?.to_vec();
    let height = if input.delim('/') {
        value(input, Longhand::LineHeight)?
    } else {
        Vec::new()
    };
    let mut shares = vec![
        style.unwrap_or_default(),
        weight.unwrap_or_default(),
        size,
        height,
        value(input, Longhand::FontFamily)?,
    ];
    shares.resize(longhands.len(), Vec::new());
    Some(shares)
}

pub fn white_space(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let classic = input.word(|name| match name {
        "normal" => Some(["collapse", "wrap"]),
        "pre" => Some(["preserve", "nowrap"]),
        "pre-wrap" => Some(["preserve", "wrap"]),
        "pre-line" => Some(["preserve-breaks", "wrap"]),
        _ => None,
    });
    classic
        .map(|words| words.map(word).into())
        .or_else(|| any_order(input, longhands))
}

pub fn container(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let names = value(input, longhands[0])?;
    let kind = match input.delim('/') {
        true => value(input, longhands[1])?,
        false => Vec::new(),
    };
    Some(vec![names, kind])
}

pub fn list_style(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let mut shares = any_order(input, longhands)?;
    // A second `none`, or one after the type, is the image.
    if input.eat("none") && shares[0].is_empty() {
        shares[0] = value(input, longhands[0]).unwrap_or_default();
    }
    Some(shares)
}

pub fn transition(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let time = Part::Dimension(0., "s".into());
    timed(
        input,
        longhands,
        &[
            time.clone(),
            time,
            Part::word("ease"),
            Part::word("normal"),
            Part::word("all"),
        ],
    )
}

pub fn animation(input: &mut Input, longhands: &[Longhand]) -> Shares {
    let time = Part::Dimension(0., "s".into());
    let [ease, normal, none, running] = ["ease", "normal", "none", "running"].map(Part::word);
    timed(
        input,
        longhands,
        &[
            time.clone(),
            time,
            ease,
            Part::Number(1.),
            normal,
            none.clone(),
            running,
            none,
        ],
    )
}

/// Every value of these longhands is one part, which goes to the first that accepts it.
fn timed(input: &mut Input, longhands: &[Longhand], initial: &[Part]) -> Shares {
    layered(input, |input| {
        let mut shares = vec![Vec::new(); longhands.len()];
        for part in std::mem::take(&mut input.parts).chunks(1) {
            let accepts =
                |longhand: &Longhand| longhand.parse(&mut input.within(part), None).is_some();
            let (share, _) = shares
                .iter_mut()
                .zip(longhands)
                .find(|(share, longhand)| share.is_empty() && accepts(longhand))?;
            *share = part.to_vec();
        }
        for (share, initial) in shares
            .iter_mut()
            .zip(initial)
            .filter(|(share, _)| share.is_empty())
        {
            share.push(initial.clone());
        }
        Some(shares)
    })
}
