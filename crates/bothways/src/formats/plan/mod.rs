//! Fleet plans in the formats of LaCAM, CBSH2-RTC, libMultiRobotPlanning and the MAPF tracker. The
//! reader judges the syntax only; [`check_plan`](crate::fleet::check_plan) judges the moves.

pub(crate) mod agent_lines;
pub(crate) mod metres;
mod route;
mod scanner;
pub(crate) mod step_lines;
pub(crate) mod tracker;

use super::error::quote;
use super::{InputError, Lines, Origin, json, yaml};
use crate::fleet::{Initial, Instance, Plan};

/// Reads a plan for `instance` in any format, which is recognised by its content. `origin` picks
/// the row of a tracker file that holds several plans.
pub fn parse(text: &str, instance: &Instance, origin: &Origin) -> Result<Plan, InputError> {
    parse_as(text, instance, origin, [&json::parse_plan, &|it| yaml::parse_schedule(it, instance)])
}

/// Like [`parse`], for an earlier plan, whose agents need not be those of `instance`.
pub fn parse_initial(
    text: &str,
    instance: &Instance,
    origin: &Origin,
) -> Result<Initial, InputError> {
    let initial = parse_as(text, instance, origin, [&json::parse_initial, &yaml::parse_initial])?;
    if initial.is_empty() { Err(InputError::new("it holds no paths")) } else { Ok(initial) }
}

type Reader<'a, T> = &'a dyn Fn(&str) -> Result<T, InputError>;

/// The two formats that have names come with their readers.
fn parse_as<T: From<Plan>>(
    text: &str,
    instance: &Instance,
    origin: &Origin,
    [json, yaml]: [Reader<'_, T>; 2],
) -> Result<T, InputError> {
    let Some(first) = Lines::new(text).filled().next() else {
        return Ok(Plan::new(Vec::new()).into());
    };
    if first.text.starts_with('{') && text.contains("\"paths\"") {
        json(text)
    } else if tracker::is_tracker(text) {
        tracker::parse(text, instance, origin).map(T::from)
    } else if agent_lines::is_agent_line(first) {
        agent_lines::parse(text).map(T::from)
    } else if step_lines::is_step_line(first) || step_lines::is_setting(first) {
        step_lines::parse(text).map(T::from)
    } else if yaml::has_schedule(text) {
        yaml(text)
    } else {
        Err(first.error(format!(
            "{} does not begin a plan; the formats are LaCAM's step lines, CBSH2-RTC's agent \
             lines, libMultiRobotPlanning's YAML, the MAPF tracker's CSV and the JSON result",
            quote(first.text)
        )))
    }
}
