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
use crate::fleet::{Instance, Plan};

/// Reads a plan for `instance` in any format, which is recognised by its content. `origin` picks
/// the row of a tracker file that holds several plans.
pub fn parse(text: &str, instance: &Instance, origin: &Origin) -> Result<Plan, InputError> {
    let Some(first) = Lines::new(text).filled().next() else { return Ok(Plan::new(Vec::new())) };
    if first.text.starts_with('{') && text.contains("\"paths\"") {
        json::parse_plan(text)
    } else if tracker::is_tracker(text) {
        tracker::parse(text, instance, origin)
    } else if agent_lines::is_agent_line(first) {
        agent_lines::parse(text)
    } else if step_lines::is_step_line(first) || step_lines::is_setting(first) {
        step_lines::parse(text)
    } else if yaml::has_schedule(text) {
        yaml::parse_schedule(text, instance)
    } else {
        Err(first.error(format!(
            "{} does not begin a plan; the formats are LaCAM's step lines, CBSH2-RTC's agent \
             lines, libMultiRobotPlanning's YAML, the MAPF tracker's CSV and the JSON result",
            quote(first.text)
        )))
    }
}
