//! `batch` and `describe_tools`, through which a model reaches the tools that are not listed.

use super::catalog;
use crate::{
    args::{
        arguments::{Nested, Object, arguments},
        quote::counted,
    },
    call::{Call, Output, Tool, output::cut},
    control::Control,
    limits::LONGEST_CALL,
};
use gpui_mcp_protocol::{Delivered, Error, Result, bail, error};
use std::time::Instant;

const MOST_CALLS: usize = 256;
/// Clients refuse a message of more than 10 MiB, and base64 adds a third.
const IMAGE_BYTES: usize = 7 << 20;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("batch", "Run up to 256 calls of any tools, listed or not, in order. Stops at the first error or after 50 seconds, and gives the results so far.", batch)
            .listed().delegates().private(&["calls"]),
        Tool::new("describe_tools", "Name the tools that are not listed, or give the arguments of those in `names`. Call them through batch.", describe_tools)
            .listed().reads().global(),
    ]
}

arguments! {
    /// One call of a batch or a flow.
    #[derive(Clone, Debug)]
    pub struct Step { pub tool: String, pub arguments: Option<Object> }

    struct Batch { calls: Vec<Nested<Step>> }

    struct Describe { names: Option<Vec<String>> }
}

fn batch(call: &Call, Batch { calls }: Batch) -> Result<Output> {
    let total = calls.len();
    if total == 0 {
        bail!(
            InvalidArgument,
            "`calls` is empty; give at least one {{tool, arguments}}"
        );
    }
    if total > MOST_CALLS {
        bail!(
            Limit,
            "a batch holds at most {MOST_CALLS} calls, and this has {total}; split it"
        );
    }
    for (number, Nested(step)) in (1..).zip(&calls) {
        let refused = |fault: Error| {
            Error::new(
                fault.code,
                format!("call {number}: {}. No call was run", fault.message),
            )
        };
        if Tool::find(catalog(), &step.tool).map_err(refused)?.name == "batch" {
            return Err(refused(error!(
                InvalidArgument,
                "a batch cannot hold a batch; put its calls in this one"
            )));
        }
    }
    let ends = call.started + LONGEST_CALL;
    let mut control: Control = call.control.clone();
    control.ends = Some(control.ends.map_or(ends, |outer| outer.min(ends)));
    let (mut texts, mut images) = (Vec::new(), Vec::<Vec<u8>>::new());
    let mut has_acted = false;
    for (number, Nested(Step { tool, arguments })) in (1..).zip(calls) {
        let mut arguments = arguments.unwrap_or_default();
        for (name, value) in [("app", &call.wanted_app), ("window", &call.wanted_window)] {
            if let Some(value) = value {
                arguments
                    .entry(name)
                    .or_insert_with(|| value.as_str().into());
            }
        }
        // A step that asks for a larger result is to get it.
        let asked = arguments
            .get("max_bytes")
            .and_then(|bytes| bytes.as_u64())
            .unwrap_or(0);
        control.report(&format!("call {number} of {total}: {tool}"));
        let result = match Instant::now() < ends {
            true => call.dispatch.call(&tool, arguments.into(), &control),
            false => Err(error!(
                Timeout,
                "it was not begun, as the batch's 50 seconds are over; send the rest in another"
            )),
        };
        let mut output = result.map_err(|fault| {
            let cause = format!(
                "call {number} of {total} ({tool}) failed: {}",
                cut(fault.message, 8000)
            );
            let room = crate::limits::RESULT_BYTES - cause.len() - 100;
            let done = if texts.is_empty() {
                String::new()
            } else {
                format!(
                    "\nthe {} before it:\n{}",
                    counted(texts.len(), "call"),
                    share(&texts, room)
                )
            };
            let acted = fault.delivered != Delivered::No || has_acted;
            let delivered = if acted {
                Delivered::Partly
            } else {
                Delivered::No
            };
            Error::new(fault.code, cause + &done).after(delivered)
        })?;
        has_acted |= !Tool::find(catalog(), &tool)?.read_only;
        if asked > 0 {
            call.reply
                .budget
                .set((call.reply.budget.get() + output.text.len()).min(IMAGE_BYTES));
        }
        for image in output.images {
            if images.iter().chain([&image]).map(Vec::len).sum::<usize>() > IMAGE_BYTES {
                output.text +=
                    "\nits image is left out, as the batch's images are too large; call it alone";
            } else {
                images.push(image);
            }
        }
        texts.push(format!("[{number}] {tool}: {}", output.text));
    }
    Ok(Output {
        text: share(&texts, call.reply.budget.get()),
        images,
    })
}

/// Joins results within a size, cutting the longest and leaving the short ones whole.
fn share(texts: &[String], budget: usize) -> String {
    const NOTE: &str = "\nresults that end in … were cut; call those tools alone for all of them";
    let mut sizes: Vec<_> = texts.iter().map(|text| text.len() + 1).collect();
    if sizes.iter().sum::<usize>() <= budget {
        return texts.join("\n");
    }
    sizes.sort_unstable();
    let (mut room, mut most) = (budget - NOTE.len(), 0);
    for (done, size) in sizes.iter().enumerate() {
        most = room / (sizes.len() - done);
        if *size > most {
            break;
        }
        room -= size;
    }
    let shorten = |text: &String| match text.len() < most {
        true => text.clone(),
        false => {
            let part = &text[..text.floor_char_boundary(most.saturating_sub(5))];
            format!(
                "{} …",
                part.rsplit_once('\n').map_or(part, |(lines, _)| lines)
            )
        }
    };
    texts.iter().map(shorten).collect::<Vec<_>>().join("\n") + NOTE
}

fn describe_tools(_: &Call, Describe { names }: Describe) -> Result<String> {
    let names = names.unwrap_or_default();
    if names.is_empty() {
        let unlisted = catalog().iter().filter(|tool| !tool.listed);
        let lines: Vec<_> = unlisted
            .map(|tool| format!("{}: {}", tool.name, tool.description))
            .collect();
        return Ok(lines.join("\n"));
    }
    let describe = |name: &String| {
        let tool = Tool::find(catalog(), name)?;
        Ok(format!(
            "{}: {}\n  {}",
            tool.name,
            tool.description,
            serde_json::Value::from(tool.schema())
        ))
    };
    Ok(names
        .iter()
        .map(describe)
        .collect::<Result<Vec<_>>>()?
        .join("\n"))
}
